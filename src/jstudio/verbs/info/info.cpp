#include "jstudio/bmg/bmg_words.hpp"
#include "jstudio/documents.hpp"
#include "jstudio/player/origin.hpp"
#include "jstudio/texts/message.hpp"
#include "jstudio/verbs/info/info_timeline.hpp"
#include "jstudio/verbs/stage/models.hpp"
#include "jstudio/verbs/stage/staged_scene.hpp"
#include "jstudio/verbs/verbs.hpp"

namespace troupe::jstudio::verbs {
namespace {

/// A person gets the first few messages, and a program all of them.
Description describe_text(const Bmg& bmg) {
    constexpr std::size_t most_shown = 10;
    std::vector<std::vector<std::string>> rows{{"index", "id", "text"}};
    Json messages = Json::array();
    for (std::size_t i = 0; i < bmg.messages.size(); ++i) {
        const std::string id = id_text(bmg, bmg.messages[i]);
        std::string text = plain_text(bmg, bmg.messages[i]);
        if (const std::vector<std::string> words = words_of(bmg, bmg.messages[i]);
            text.empty() && words != std::vector<std::string>(words.size())) {
            text = joined(words, ", ");
        }
        messages.push_back({{"index", i}, {"id", id}, {"text", text}});
        if (i < most_shown) {
            if (texts::is_pikmin2_text(bmg)) {
                text = texts::named_markup(bmg, bmg.messages[i]);
            }
            rows.push_back({std::to_string(i), id, in_quotes(text)});
        }
    }
    const std::size_t hidden = bmg.messages.size() - (rows.size() - 1);
    return {fmt::format("BMG text, {} in group {}\n{}{}", counted(bmg.messages.size(), "message"), bmg.group,
                        format_table(rows),
                        hidden > 0 ? fmt::format("  and {} more, which --json lists\n", hidden) : ""),
            {{"group", bmg.group}, {"messages", std::move(messages)}}};
}

Description describe_demos(const Input& input) {
    std::vector<std::vector<std::string>> rows{{"folder", "map", "origin"}};
    Json entries = Json::array();
    for (const Demo& demo : read_demos(as_demos_txt(input))) {
        const Origin& at = demo.origin;
        rows.push_back({demo.folder, demo.map, demo.has_origin() ? origin_text(at) : "chosen by the game"});
        entries.push_back({{"folder", demo.folder},
                           {"name", demo.name},
                           {"map", demo.map},
                           {"position_flag", demo.position_flag},
                           {"origin", numbers_of(at)}});
    }
    return {fmt::format("Pikmin 2 scene list, {}\n{}", counted(entries.size(), "entry", "entries"), format_table(rows)),
            {{"demos", entries}}};
}

Description describe_listing(const Json& files) {
    std::vector<std::vector<std::string>> rows{{"entry", "id", "bytes", "name"}};
    Json members = Json::array();
    std::size_t entry = 0;
    for (const JsonView file : JsonView(files).items()) {
        if (const std::optional<JsonView> size = file.find("size")) {
            rows.push_back({std::to_string(entry), std::to_string(file.get("id", 0)),
                            std::to_string(size->as<std::uint32_t>()), file["name"].as<std::string>()});
            members.push_back({{"entry", entry}});
            members.back().update(file.json());
            members.back().erase("document");
        }
        ++entry;
    }
    return {fmt::format("{}\n{}", counted(members.size(), "file"), format_table(rows)), {{"members", members}}};
}

Description describe_cutscene(Job& job, const Input& input, const Stb& stb, const Setting& setting) {
    Description description = script_of(stb, setting);
    if (job.options.has(option::timeline)) {
        Description timeline = timeline_of(stb, setting);
        description.text += "\n" + timeline.text;
        description.json["timeline"] = std::move(timeline.json);
    }
    if (const std::optional<std::string> path = job.options.get(option::stage)) {
        pikmin2::GameFolder game(job.files, *path);
        const Package package = package_of(input);
        const StagedScene staged(job, game, input.path(), package, stb, setting);
        Description stage = staged.describe();
        description.text += "\n" + stage.text;
        description.json["stage"] = std::move(stage.json);
        job.add_findings(staged.staging().findings, input.path());
    } else if (job.options.has(option::demo) || job.options.has(option::demos) || job.options.has(option::origin)) {
        fail_usage("info uses --demo, --demos and --origin only together with --stage");
    }
    return description;
}

/// Adds a scene or a text to what is said of its file.
void add_part(Description& whole, std::string_view format, const std::string& member, const Description& part) {
    whole.text += (whole.text.empty() ? "" : "\n") + (member.empty() ? "" : printable(member) + ": ") + part.text;
    Json entry{{"member", member}};
    entry.update(part.json);
    whole.json[format == "stb" ? "scenes" : "texts"].push_back(std::move(entry));
}

Description describe_package(Job& job, const Input& input, const Settings& settings) {
    const Package package = open_package(input);
    Description whole;
    if (package.rarc) {
        whole = describe_listing(package.listing());
        whole.text.insert(0, package.yaz0 ? "RARC archive in Yaz0, " : "RARC archive, ");
    } else if (package.yaz0) {
        whole.text = fmt::format("Yaz0, {} unpacked\n", counted(package.bare.size(), "byte"));
    }
    whole.json["compressed"] = package.yaz0.has_value();
    for (const Package::Part& part : chosen_parts(job, package)) {
        if (part.format == "stb") {
            const OpenScene scene = open_scene(package, part);
            add_part(whole, part.format, part.name,
                     describe_cutscene(job, input, scene.stb, settings.of(input, scene)));
        } else {
            const Bmg text = open_text(job, package, part);
            job.add_findings(check_encoding(text), input.path(), part.name);
            add_part(whole, part.format, part.name, describe_text(text));
        }
    }
    describe_assets(job, input, package, whole);
    return whole;
}

Description describe(Job& job, const Input& input, const Settings& settings) {
    if (input.format == "demos") {
        return describe_demos(input);
    }
    if (!input.is_json) {
        return describe_package(job, input, settings);
    }
    Description whole;
    if (input.format == "stb") {
        const OpenScene scene = open_scene(job, input);
        add_part(whole, input.format, "", describe_cutscene(job, input, scene.stb, settings.of(input, scene)));
    } else if (input.format == "bmg") {
        add_part(whole, input.format, "", describe_text(open_text(job, input)));
    } else {
        const Json json = read_json(input);
        whole = describe_listing(JsonView(json)["files"].json());
        whole.text.insert(0, "Listing of an archive, ");
    }
    return whole;
}

} // namespace

void info(Job& job) {
    const Settings settings(job);
    for (const Input& input : job.inputs) {
        const Description description = within(input.path(), [&] { return describe(job, input, settings); });
        job.describe(input, description.text, description.json);
    }
}

} // namespace troupe::jstudio::verbs
