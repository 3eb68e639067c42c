#include "core/text/unicode.hpp"
#include "sonic/face/cues.hpp"
#include "sonic/face/source.hpp"
#include "sonic/face/table.hpp"
#include "sonic/head/head.hpp"
#include "sonic/rules.hpp"
#include "sonic/subtitles/tables.hpp"
#include "sonic/verbs/inputs.hpp"
#include "sonic/verbs/verbs.hpp"

namespace troupe::sonic::verbs {
namespace {

using Rows = std::vector<std::vector<std::string>>;

std::string steps_text(const std::optional<Steps>& steps) {
    return steps ? format_steps(*steps) : "unknown";
}

/// Labels may be in any encoding, and JSON only in UTF-8.
std::string label_text(const std::string& label) {
    return is_utf8(label) ? label : printable(label);
}

Description describe_table(const FaceTable& table) {
    Rows rows{{"ID", "Letter", "Ticks", "Used", "Steps (ticks:expression)", "Looks like"}};
    for (std::size_t id = 0; id < animation_count; ++id) {
        const AnimationInfo& info = animations()[id];
        const bool changed = stock_table()[id] && table[id] != stock_table()[id];
        rows.push_back({std::to_string(id), std::string(1, info.letter), std::to_string(animation_ticks(table, id)),
                        std::string(name_of(uses, info.use)), steps_text(table[id]),
                        changed ? fmt::format("changed; was {}", info.description) : std::string(info.description)});
    }
    std::string text = "31 face animations\n" + format_table(rows);
    if (std::count(table.begin(), table.end(), std::nullopt) > 0) {
        text += "Q's steps are unknown. Read them from your own game with --table sonic.exe.\n";
    }
    return {text, {{"animations", to_json(table)["animations"]}}};
}

Description describe_expressions(Character character) {
    const CharacterInfo& info = info_of(character);
    Rows rows{{"No.", "Name", "Mouth", "Looks like"}};
    Json list = Json::array();
    for (std::size_t i = 0; i < info.openings.size(); ++i) {
        const ExpressionInfo expression = expressions(character).at(i);
        rows.push_back({std::to_string(i), std::string(expression.name), fmt::format("{:.2f}", info.openings[i]),
                        std::string(expression.description)});
        list.push_back({{"id", i},
                        {"name", expression.name},
                        {"opening", info.openings[i]},
                        {"description", expression.description}});
    }
    return {fmt::format("{} has {}{}{}\n{}", info.title, counted(list.size(), "expression"),
                        info.note.empty() ? "" : "; ", info.note, list.empty() ? "" : format_table(rows)),
            {{"character", info.name}, {"expressions", list}}};
}

Description describe_cast() {
    Json cast = Json::array();
    for (const CharacterInfo& info : characters()) {
        cast.push_back(
            {{"name", info.name}, {"title", info.title}, {"expressions", info.openings.size()}, {"note", info.note}});
    }
    Rows rows;
    Json list = Json::array();
    for (const Trigger& trigger : triggers) {
        rows.push_back({std::string(trigger.name), std::string(1, animations()[trigger.value].letter),
                        std::string(trigger.description)});
        list.push_back({{"name", trigger.name}, {"animation", trigger.value}, {"description", trigger.description}});
    }
    return {"Gameplay triggers, for --gameplay\n" + format_table(rows), {{"characters", cast}, {"triggers", list}}};
}

Description describe_string(std::string_view string, Character character, const FaceTable& table) {
    Rows rows{{"Tick", "Letter", "Steps (ticks:expression)", "Looks like"}};
    Json letters = Json::array();
    std::int64_t tick = 0;
    for (const char letter : string) {
        const auto id = static_cast<std::size_t>(animation_number(letter));
        if (id >= animation_count) {
            break;
        }
        const AnimationInfo& info = animations()[id];
        rows.push_back(
            {std::to_string(tick), std::string(1, info.letter), steps_text(table[id]), std::string(info.description)});
        letters.push_back({{"tick", tick}, {"letter", std::string(1, info.letter)}, {"id", id}});
        tick += animation_ticks(table, id);
    }
    Json faults = Json::array();
    for (const LetterFault& fault : letter_faults(string, character, table)) {
        faults.push_back({{"position", fault.position}, {"severity", to_string(fault.severity)}, {"code", fault.code}});
    }
    return {fmt::format("{}: {}, {:.2f} s in a cutscene\n{}", in_quotes(string),
                        counted(static_cast<std::uint64_t>(tick), "tick"), static_cast<double>(tick) / event_rate,
                        format_table(rows)),
            {{"string", printable(string)}, {"ticks", tick}, {"letters", letters}, {"faults", faults}}};
}

Description describe_model(const Model& model) {
    Rows rows{{"Node", "Parent", "Points", "Mesh sets", "Triangles", "Label"}};
    Json nodes = Json::array();
    std::size_t points = 0;
    for (const Node& node : model.nodes) {
        std::size_t triangles = 0;
        std::size_t polygons = 0;
        const auto sets = node.attach ? std::span(node.attach->mesh_sets) : std::span<const MeshSet>{};
        for (const MeshSet& set : sets) {
            triangles += triangles_of(set).size();
            polygons += set.polygons.size();
        }
        rows.push_back({std::to_string(nodes.size()), node.parent ? std::to_string(*node.parent) : "",
                        std::to_string(point_count(node)), std::to_string(sets.size()), std::to_string(triangles),
                        node.label});
        nodes.push_back({{"label", label_text(node.label)},
                         {"parent", node.parent ? Json(*node.parent) : Json()},
                         {"points", point_count(node)},
                         {"mesh_sets", sets.size()},
                         {"polygons", polygons},
                         {"triangles", triangles}});
        points += point_count(node);
    }
    return {fmt::format("SA Tools model with {} and {}\n{}", counted(nodes.size(), "node"), counted(points, "point"),
                        format_table(rows)),
            {{"points", points}, {"nodes", nodes}}};
}

Description describe_motion(const Motion& motion) {
    Json nodes = Json::array();
    Rows rows{{"Node", "Point keys", "Points"}};
    std::size_t keys = 0;
    for (const NodeMotion& entry : motion.nodes) {
        Json counts = Json::object();
        for_each_channel(entry, [&](Motion::Channel, std::string_view name, const auto& list) {
            counts[fmt::format("{}_keys", name)] = list.size();
            keys += list.size();
        });
        if (!entry.points.empty()) {
            counts["points"] = entry.points.front().value.size();
            rows.push_back({std::to_string(nodes.size()), std::to_string(entry.points.size()),
                            std::to_string(entry.points.front().value.size())});
        }
        nodes.push_back(std::move(counts));
    }
    const std::size_t shapes = expression_count(motion);
    const std::string summary =
        fmt::format("SA Tools motion {} with {}, {} and {}", in_quotes(motion.label), counted(nodes.size(), "node"),
                    counted(motion.frames, "frame"), counted(keys, "key"));
    return {shapes == 0 ? summary
                        : fmt::format("{}: {}\n{}", summary, counted(shapes, "expression"), format_table(rows)),
            {{"label", label_text(motion.label)},
             {"frames", motion.frames},
             {"keys", keys},
             {"expressions", shapes},
             {"nodes", nodes}}};
}

Description describe_program(const Input& input) {
    const Executable program(input);
    std::vector<std::string> heads;
    for (const Character character : heads_in(program)) {
        heads.emplace_back(info_of(character).name);
    }
    Description description{program.is_windows() ? "Windows program\n" : "Dreamcast program\n", {{"heads", heads}}};
    if (!heads.empty()) {
        description.text += fmt::format("  Event heads, for --character: {}\n", joined(heads, ", "));
    }
    description.json["has_subtitles"] = has_subtitles(program);
    description.text += has_subtitles(program) ? "  Subtitles in five languages, for --to text\n" : "";
    if (const std::optional<StoredTable> stored = find_face_table(program)) {
        const Description table = describe_table(stored->table);
        description.text += fmt::format("  At {:#x}: {}", stored->address, table.text);
        description.json["table_address"] = stored->address;
        description.json.update(table.json);
    }
    return description;
}

Description describe_cues(const CueSheet& sheet) {
    Rows rows{{"Tick", "Character", "Call", "Plays", "Voice"}};
    for (const FaceCue& cue : sheet.cues) {
        const std::string plays = cue.call == Call::change  ? std::string(1, animations().at(cue.animation).letter)
                                  : cue.call == Call::steps ? counted(cue.steps.size(), "step")
                                                            : cue.string;
        rows.push_back({std::to_string(cue.tick), std::string(info_of(cue.character).name),
                        std::string(name_of(calls, cue.call)), plays, cue.voice});
    }
    return {fmt::format("cue sheet with {} at {} ticks a second\n{}", counted(sheet.cues.size(), "call"), sheet.rate,
                        format_table(rows)),
            {{"rate", sheet.rate}, {"cues", to_json(sheet)["cues"]}}};
}

Description describe_lines(std::span<const FaceLine> lines) {
    return {fmt::format("faces for {}\n{}", counted(lines.size(), "voice"), lines_table(lines)),
            {{"voices", to_json(lines, true)["voices"]}}};
}

Description describe_source(const Input& input, const FaceTable& table) {
    Rows rows{{"Line", "Target", "Ticks", "String"}};
    Json list = Json::array();
    for (const SourceCall& call : find_face_calls(read_text(input))) {
        const std::int64_t ticks = string_ticks(call.string, table);
        rows.push_back({std::to_string(call.line), call.target, std::to_string(ticks), call.string});
        list.push_back({{"line", call.line},
                        {"target", printable(call.target)},
                        {"string", printable(call.string)},
                        {"ticks", ticks},
                        {"character", call.character ? Json(info_of(*call.character).name) : Json()}});
    }
    return {fmt::format("C or C++ source with {}\n{}", counted(list.size(), "face string"),
                        list.empty() ? "" : format_table(rows)),
            {{"strings", list}}};
}

Description describe_input(const Input& input, const FaceTable& table) {
    if (input.format == model_format) {
        return describe_model(load_model(input));
    }
    if (input.format == motion_format) {
        return describe_motion(load_motion(input));
    }
    if (input.format == table_format) {
        return describe_table(load_table(input));
    }
    if (input.format == cues_format) {
        return describe_cues(load_cues(input));
    }
    if (input.format == lines_format) {
        return describe_lines(load_lines(input));
    }
    return input.format == program_format ? describe_program(input) : describe_source(input, table);
}

void append_description(Job& job, const Description& description) {
    job.report.text += (job.report.text.empty() ? "" : "\n") + description.text;
    job.report.json.update(description.json);
}

} // namespace

void info(Job& job) {
    const FaceTable table = table_option(job);
    for (const Input& input : job.inputs) {
        const Description description = describe_input(input, table);
        job.describe(input, description.text, description.json);
    }
    const Character character = job.options.get(option::character).value_or(Character::sonic);
    if (const std::string face = job.options.get(option::face).value_or(""); !face.empty()) {
        append_description(job, describe_string(face, character, table));
        Findings findings = check_string(face, character, table);
        std::erase_if(findings, [](const Finding& finding) { return finding.code == rules::no_reset.code; });
        job.add_findings(std::move(findings), "--face");
    } else if (job.options.has(option::face) || job.inputs.empty()) {
        append_description(job, describe_table(table));
        append_description(job, describe_expressions(character));
        append_description(job, describe_cast());
    }
}

} // namespace troupe::sonic::verbs
