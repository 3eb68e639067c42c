#include "jstudio/stb/json/sequence_json.hpp"

#include "jstudio/stb/json/assignment_json.hpp"
#include "jstudio/stb/json/data_json.hpp"
#include "jstudio/stb/json/order.hpp"
#include "jstudio/stb/json/values.hpp"
#include "jstudio/stb/paragraph.hpp"
#include "jstudio/stb/sequence.hpp"

namespace troupe::jstudio {
namespace {

constexpr std::int32_t largest_signed_argument = argument_mask / 2;

constexpr auto flag_operations = std::to_array<Named<FlagOperation>>({
    {FlagOperation::set, "or"},
    {FlagOperation::keep, "and"},
    {FlagOperation::toggle, "xor"},
});

std::optional<Json> flags_json(std::uint32_t argument) {
    const Json operation = named_json(flag_operations, argument >> 16U);
    if (!operation.is_string()) {
        return std::nullopt;
    }
    return Json{{operation.get<std::string>(), argument & 0xFFFFU}};
}

std::uint32_t flags_from_json(JsonView json) {
    json.allow_keys({"or", "and", "xor"});
    const auto members = json.members();
    if (members.size() != 1) {
        json.fail(R"(expected one of "or", "and" and "xor")");
    }
    const auto operation = static_cast<std::uint32_t>(find_named(flag_operations, members.front().first)->value);
    return operation << 16U | members.front().second.as<std::uint16_t>();
}

class SequenceWriter {
public:
    SequenceWriter(const Object& object, std::span<const std::string> curve_ids, const Shorthand& shorthand)
        : object_(object), curve_ids_(curve_ids), shorthand_(shorthand), offsets_(object.sequence) {}

    Json write() {
        const std::vector<Command>& sequence = object_.sequence;
        Json steps = Json::array();
        for (step_ = 0; step_ < sequence.size(); ++step_) {
            steps.push_back(step_json(sequence[step_]));
        }
        for (const auto& [step, label] : labels_) {
            Json labelled{{"label", label}};
            labelled.update(steps[step]);
            steps[step] = std::move(labelled);
        }
        const std::size_t count = sequence.size();
        const bool follows_end = count > 1 && sequence[count - 2].code == Code::end;
        if (count > 0 && sequence.back() == Command{} && !labels_.contains(count - 1) && !follows_end) {
            steps.erase(count - 1);
        }
        return steps;
    }

private:
    Json jump_json(std::int32_t distance) {
        const std::optional<std::size_t> target = offsets_.target(step_, distance);
        if (!target) {
            return {{"bytes", distance}};
        }
        return labels_.emplace(*target, fmt::format("label{}", labels_.size() + 1)).first->second;
    }

    Json step_json(const Command& command) {
        if (command == Command{}) {
            return {{"end", true}};
        }
        if (command.code == Code::wait) {
            return {{"wait", command.argument}};
        }
        if (command.code == Code::jump) {
            return {{"jump", jump_json(signed_argument(command))}};
        }
        if (command.code == Code::suspend) {
            return {{"suspend", signed_argument(command)}};
        }
        if (command.code == Code::run) {
            Json step{{"set", run_json(command.paragraphs)}};
            add_unusual(step, "order", order_of(step["set"]), Json());
            return step;
        }
        if (const std::optional<Json> flags =
                command.code == Code::flags ? flags_json(command.argument) : std::nullopt) {
            return {{"flags", *flags}};
        }
        Json unknown{{"code", static_cast<int>(command.code)}};
        add_unusual(unknown, "argument", command.argument, 0);
        add_hex(unknown, "hex", command.payload);
        return {{"unknown", unknown}};
    }

    /// One object, or a list of them if a key has to stand twice.
    Json run_json(std::span<const Paragraph> run) {
        Json groups = Json::array({Json::object()});
        const auto add = [&](const std::string& key, Json value) {
            if (groups.back().contains(key)) {
                groups.push_back(Json::object());
            }
            groups.back()[key] = std::move(value);
        };
        while (!run.empty()) {
            const Paragraph& paragraph = run.front();
            std::optional<Shorthand::Entry> entry = shorthand_.write(object_, run);
            entry = entry ? entry : entry_of(paragraph);
            add(entry ? entry->key : "unknown", entry ? entry->value : raw_json(paragraph));
            if (entry && paragraph.long_header) {
                add("long_header", true);
            }
            if (entry && paragraph.padding) {
                add("padding", to_hex(*paragraph.padding));
            }
            run = run.subspan(entry ? entry->paragraphs : 1);
        }
        return groups.size() == 1 ? groups.front() : groups;
    }

    std::optional<Shorthand::Entry> entry_of(const Paragraph& paragraph) {
        const auto entry = [](std::string_view key, const std::optional<Json>& value) {
            return value ? std::optional(Shorthand::Entry{std::string(key), *value}) : std::nullopt;
        };
        if (const std::optional<Assignment> assignment = assignment_of(paragraph)) {
            return entry(assignment->property->name, assignment_json(*assignment, curve_ids_));
        }
        switch (paragraph.content.size() == 4 ? paragraph.type : reserved::data) {
        case reserved::flags:
            return entry("flags", flags_json(word_of(paragraph)));
        case reserved::wait:
            return entry("wait", Json(word_of(paragraph)));
        case reserved::jump:
            return entry("jump", jump_json(word_of<std::int32_t>(paragraph)));
        default:
            return entry("data", data_json(paragraph));
        }
    }

    const Object& object_;
    std::span<const std::string> curve_ids_;
    const Shorthand& shorthand_;
    Offsets offsets_;
    std::size_t step_ = 0;
    std::map<std::size_t, std::string> labels_;
};

const std::vector<std::string>& run_keys() {
    static const std::vector<std::string> keys = [] {
        std::vector<std::string> all = names_in(properties());
        all.insert(all.end(), Shorthand::keys.begin(), Shorthand::keys.end());
        all.insert(all.end(), {"data", "wait", "jump", "flags", "unknown", "long_header", "padding"});
        return all;
    }();
    return keys;
}

class SequenceReader {
public:
    SequenceReader(const Object& object, CurveReader& curves, const Shorthand& shorthand)
        : object_(object), curves_(curves), shorthand_(shorthand) {}

    std::vector<Command> read(const std::vector<JsonView>& steps, bool terminated) {
        for (const JsonView step : steps) {
            sequence_.push_back(read_step(step));
        }
        if (terminated && (sequence_.empty() || sequence_.back().code != Code::end)) {
            sequence_.emplace_back();
        }
        const Offsets offsets(sequence_);
        for (const Jump& jump : jumps_) {
            const std::int64_t distance = distance_of(jump, offsets);
            if (jump.paragraph) {
                sequence_[jump.step].paragraphs[*jump.paragraph].content =
                    to_word(static_cast<std::uint32_t>(distance));
            } else if (distance < -largest_signed_argument - 1 || distance > largest_signed_argument) {
                jump.target.fail("the jump is too long for its 24 bits");
            } else {
                sequence_[jump.step].argument = static_cast<std::uint32_t>(distance) & argument_mask;
            }
        }
        return std::move(sequence_);
    }

private:
    /// One whose distance is filled in once every step has its size.
    struct Jump {
        JsonView target;
        std::size_t step = 0;
        std::optional<std::size_t> paragraph;
    };

    [[nodiscard]] std::int64_t distance_of(const Jump& jump, const Offsets& offsets) const {
        if (jump.target.json().is_object()) {
            jump.target.allow_keys({"bytes"});
            return jump.target["bytes"].as<std::int32_t>();
        }
        const auto label = jump.target.as<std::string>();
        if (!labels_.contains(label)) {
            std::vector<std::string> known;
            std::transform(labels_.begin(), labels_.end(), std::back_inserter(known),
                           [](const auto& row) { return row.first; });
            jump.target.fail("this object has " + no_such("label", label, known));
        }
        return offsets.distance(jump.step, labels_.at(label));
    }

    static void refuse_properties(JsonView step) {
        for (const auto& [key, value] : step.members()) {
            const bool is_step = key == "wait" || key == "jump" || key == "flags" || key == "unknown" || key == "end";
            if (!is_step && std::find(run_keys().begin(), run_keys().end(), key) != run_keys().end()) {
                value.fail(fmt::format(R"(a property goes inside "set": {{"set": {{"{}": …}}}})", key));
            }
        }
    }

    Command read_step(JsonView step) {
        refuse_properties(step);
        step.allow_keys({"set", "wait", "suspend", "jump", "flags", "end", "unknown", "label", "order"});
        auto members = step.members();
        if (const std::optional<JsonView> label = step.find("label")) {
            if (!labels_.emplace(label->as<std::string>(), sequence_.size()).second) {
                label->fail("an earlier step has this label too");
            }
        }
        std::erase_if(members, [](const auto& member) { return member.first == "label" || member.first == "order"; });
        if (members.size() != 1) {
            step.fail(R"(a step does one thing, such as {"wait": 30} or {"set": {…}}, and may also have a "label")");
        }
        const auto& [key, value] = members.front();
        if (key == "set") {
            return {.code = Code::run, .paragraphs = read_run(value, step.find("order"))};
        }
        if (key == "wait") {
            return {Code::wait, static_cast<std::uint32_t>(value.integer(0, argument_mask))};
        }
        if (key == "suspend") {
            const std::int64_t change = value.integer(-largest_signed_argument - 1, largest_signed_argument);
            return {Code::suspend, static_cast<std::uint32_t>(change) & argument_mask};
        }
        if (key == "jump") {
            jumps_.push_back({value, sequence_.size()});
            return {Code::jump};
        }
        if (key == "flags") {
            return {Code::flags, flags_from_json(value)};
        }
        if (key == "end" && !value.as<bool>()) {
            value.fail("\"end\" can only be true");
        }
        return key == "end" ? Command{} : read_unknown(value);
    }

    static Command read_unknown(JsonView json) {
        Command command{static_cast<Code>(json["code"].as<std::uint8_t>())};
        if (command.code == Code::run) {
            json.fail("code 128 is a run of paragraphs; write it as \"set\"");
        }
        json.allow_keys({"code", command.code < Code::run ? "argument" : "hex"});
        command.argument =
            json.find("argument") ? static_cast<std::uint32_t>(json["argument"].integer(0, argument_mask)) : 0;
        command.payload = hex_or_none(json, "hex");
        return command;
    }

    std::vector<Paragraph> read_run(JsonView json, const std::optional<JsonView>& order) {
        const std::vector<JsonView> groups = json.json().is_array() ? json.items() : std::vector{json};
        for (const JsonView group : groups) {
            group.allow_keys(run_keys());
        }
        std::vector<Paragraph> run;
        for (const auto& [key, value] : members_in_order(groups, order)) {
            read_entry(run, key, value);
        }
        return run;
    }

    void read_entry(std::vector<Paragraph>& run, std::string_view key, JsonView value) {
        if (const Property* property = find_named(properties(), key)) {
            run.push_back(assignment_from_json(*property, value, curves_));
        } else if (key == "data") {
            run.push_back(data_from_json(value));
        } else if (key == "wait") {
            run.push_back({reserved::wait, to_word(value.as<std::uint32_t>())});
        } else if (key == "flags") {
            run.push_back({reserved::flags, to_word(flags_from_json(value))});
        } else if (key == "jump") {
            jumps_.push_back({value, sequence_.size(), run.size()});
            run.push_back({reserved::jump, to_word(0)});
        } else if (key == "unknown") {
            run.push_back(raw_from_json(value));
        } else if (key != "long_header" && key != "padding") {
            const std::vector<Paragraph> meant = shorthand_.read(object_, key, value);
            run.insert(run.end(), meant.begin(), meant.end());
        } else if (run.empty()) {
            value.fail("it must follow the property that it applies to");
        } else if (key == "padding") {
            run.back().padding = value.hex();
        } else {
            run.back().long_header = value.as<bool>();
        }
    }

    const Object& object_;
    CurveReader& curves_;
    const Shorthand& shorthand_;
    std::vector<Command> sequence_;
    std::map<std::string, std::size_t> labels_;
    std::vector<Jump> jumps_;
};

} // namespace

Json sequence_json(const Object& object, std::span<const std::string> curve_ids, const Shorthand& shorthand) {
    return SequenceWriter(object, curve_ids, shorthand).write();
}

std::vector<Command> sequence_from_json(const Object& object, const std::vector<JsonView>& steps, bool terminated,
                                        CurveReader& curves, const Shorthand& shorthand) {
    return SequenceReader(object, curves, shorthand).read(steps, terminated);
}

} // namespace troupe::jstudio
