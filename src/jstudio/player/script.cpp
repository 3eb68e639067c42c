#include "jstudio/player/script.hpp"

#include "core/text/names.hpp"
#include "jstudio/archive/resources.hpp"
#include "jstudio/pikmin2/pikmin2.hpp"
#include "jstudio/stb/pointers.hpp"
#include "jstudio/stb/records.hpp"
#include "jstudio/stb/sequence.hpp"

namespace troupe::jstudio {
namespace {

std::string meaning_of(std::span<const pikmin2::Meaning> table, std::uint32_t number, std::string_view what) {
    const auto found = std::find_if(table.begin(), table.end(), [&](const auto& row) { return row.value == number; });
    return found != table.end() ? std::string(found->text) : fmt::format("{} {}", what, number);
}

std::string describe_data(const Paragraph& paragraph) {
    const GameData data = data_of(paragraph).value_or(GameData{.bytes = paragraph.content});
    std::vector<std::string> parts;
    for (const Record& record : read_records(data.bytes).value_or(std::vector<Record>{{0, {to_bytes(data.bytes)}}})) {
        for (std::size_t i = 0; i < record.elements.size(); ++i) {
            const Bytes& element = record.elements[i];
            if (record.is_text()) {
                parts.push_back('"' + text_before_nul(as_text(element)) + '"');
            } else {
                parts.push_back(record.is_integer() ? std::to_string(record.integer(i)) : to_hex(element));
            }
        }
    }
    return fmt::format("data{}: {}", data.id ? fmt::format(" {}", data.number()) : "", joined(parts, ", "));
}

CueValue value_of(const Event& event, const Assignment& assignment) {
    const Paragraph& paragraph = *event.paragraph;
    if (event.fired) {
        return *event.fired;
    }
    if (assignment.operation == Operation::name) {
        return text_before_nul(as_text(paragraph.content));
    }
    if (assignment.operation == Operation::stop) {
        return {};
    }
    return assignment.property->form == Form::fade ? CueValue(word_of<float>(paragraph))
                                                   : CueValue(std::int64_t{word_of(paragraph)});
}

std::string spoken(const CueValue& value) {
    if (const auto* number = std::get_if<std::int64_t>(&value)) {
        return fmt::format(" {}", *number);
    }
    const auto* text = std::get_if<std::string>(&value);
    return text != nullptr ? " " + *text : "";
}

std::string describe_fade(const Event& event, const Assignment& assignment) {
    const float frames = std::get<float>(value_of(event, assignment));
    const bool begins = event.property() == property::fade_in;
    if (frames == 0) {
        return begins ? "starts" : "stops";
    }
    return fmt::format("fades {} over {} frames", begins ? "in" : "out", format_float(frames));
}

} // namespace

const Event* Script::neighbour(std::size_t event, std::uint32_t property, bool after) const {
    constexpr std::size_t reach = 8;
    const Event& from = events_[event];
    for (std::size_t step = 1; step <= reach && (after ? event + step < events_.size() : step <= event); ++step) {
        const Event& other = events_[after ? event + step : event - step];
        if (other.block != from.block || other.tick != from.tick || other.property() == from.property()) {
            break;
        }
        if (other.paragraph != nullptr && other.property() == property) {
            return &other;
        }
    }
    return nullptr;
}

std::string Script::file_name(std::int64_t position) const {
    const Resource* resource = resource_at(setting_, position);
    return resource != nullptr ? resource->name : fmt::format("entry {}", position);
}

std::string Script::describe_message(std::uint32_t reference) const {
    const Bmg* bmg = game_ == Game::pikmin2 ? setting_.messages : nullptr;
    const Message* message = bmg != nullptr ? find_message(*bmg, reference) : nullptr;
    if (message == nullptr) {
        return fmt::format("message {}", reference);
    }
    const std::string id = id_text(*bmg, *message);
    return fmt::format("message {}{}: \"{}\"", reference, id.empty() ? "" : " (" + id + ")",
                       plain_text(*bmg, *message));
}

std::string Script::describe_sound(std::size_t event) const {
    std::string text = fmt::format("sound {:#06x}", word_of(*events_[event].paragraph));
    for (const auto& [part, word] : {std::pair{property::parent, "from"}, std::pair{property::parent_node, "at"}}) {
        if (const Event* named = neighbour(event, part, false)) {
            text += fmt::format(" {}{}", word, spoken(value_of(*named, *assignment_of(*named->paragraph))));
        }
    }
    if (const Event* fade = neighbour(event, property::fade_in, true); fade != nullptr && game_ != Game::wind_waker) {
        text += " " + describe_fade(*fade, *assignment_of(*fade->paragraph));
    }
    return text;
}

std::string Script::describe_creature(std::size_t event) const {
    const Event& it = events_[event];
    if (it.is_data()) {
        return neighbour(event, property::animation, false) != nullptr ? "" : describe_data(*it.paragraph);
    }
    const std::uint32_t number = word_of(*it.paragraph);
    if (it.property() == property::shape) {
        return meaning_of(pikmin2::placements, number, "placement");
    }
    const Event* data = neighbour(event, 0, true);
    const std::optional<std::int64_t> argument = data != nullptr ? integer_in(*data->paragraph) : std::nullopt;
    if (argument && number == pikmin2::play_clip) {
        return "plays " + file_name(*argument);
    }
    if (argument && number == pikmin2::play_motion) {
        return fmt::format("plays its own motion {}", *argument);
    }
    return meaning_of(pikmin2::commands_of(object_at(stb_, it.block)), number, "command");
}

std::string Script::describe_effect(std::size_t event) const {
    const Event& it = events_[event];
    if (it.is_data() && neighbour(event, property::shape, false) != nullptr) {
        return {};
    }
    const Event* data = it.is_data() ? &it : neighbour(event, 0, true);
    const std::vector<std::string> texts = data != nullptr ? texts_in(*data->paragraph) : std::vector<std::string>{};
    std::string text = "effect";
    if (!it.is_data()) {
        const std::uint32_t id = word_of(*it.paragraph);
        text += fmt::format(" {} of group {}", id & 0xFFFFU, id >> pikmin2::effect_group_shift);
    }
    if (!texts.empty() && texts.front() == "kill") {
        return text + " stops";
    }
    text += it.is_data() ? " goes" : " starts";
    text += texts.empty() ? "" : " on " + texts.front();
    if (texts.size() > 1) {
        text += texts[1] == "@ground" ? ", on the ground" : ", at " + texts[1];
    }
    const std::string name = text_of(object_at(stb_, it.block).name);
    const std::string_view area = pikmin2::area_of(name);
    return area.empty() ? text : fmt::format("{} (only in {})", text, area);
}

std::string Script::describe_actor(const Event& event) const {
    const Object& actor = object_at(stb_, event.block);
    const std::uint32_t number = word_of(*event.paragraph);
    const pikmin2::Role role = game_ == Game::pikmin2 ? pikmin2::role_of(actor) : pikmin2::Role::none;
    if (event.property() == property::shape) {
        return role == pikmin2::Role::model ? "shows " + file_name(number) : fmt::format("shape {}", number);
    }
    if (role == pikmin2::Role::game) {
        return meaning_of(pikmin2::commands_of(actor), number, "command");
    }
    const Resource* clip = clip_of(actor, number, setting_, game_);
    return clip != nullptr ? "plays " + clip->name : fmt::format("animation {}", number);
}

std::string Script::describe(std::size_t event) const {
    const Event& it = events_[event];
    const Object& object = object_at(stb_, it.block);
    if (it.paragraph == nullptr) {
        const std::int32_t change = signed_argument(object.sequence[it.command]);
        return change == 1 && object.kind == Kind::control ? "holds the scene" : fmt::format("suspend {:+}", change);
    }
    const std::uint32_t set = it.property();
    const pikmin2::Role role = game_ == Game::pikmin2 ? pikmin2::role_of(object) : pikmin2::Role::none;
    if (role == pikmin2::Role::creature && (it.is_data() || set == property::shape || set == property::animation)) {
        return describe_creature(event);
    }
    if (role == pikmin2::Role::effect && (it.is_data() || set == property::shape)) {
        return describe_effect(event);
    }
    if (it.is_data()) {
        return describe_data(*it.paragraph);
    }
    const Assignment assignment = *assignment_of(*it.paragraph);
    if (assignment.drives(game_) && !it.fired) {
        return {};
    }
    switch (set) {
    case property::shape:
    case property::animation:
        return describe_actor(it);
    case property::message:
        return describe_message(word_of(*it.paragraph));
    case property::sound:
        return describe_sound(event);
    case property::particle: {
        const std::uint32_t id = word_of(*it.paragraph);
        return fmt::format("particle {} of set {}, in group {}", id & 0xFFFFU, id >> 16U & 0xFFU, id >> 24U);
    }
    case property::fade_in:
        return !it.fired && neighbour(event, property::sound, false) != nullptr ? "" : describe_fade(it, assignment);
    case property::fade_out:
        return describe_fade(it, assignment);
    default:
        return neighbour(event, property::sound, true) != nullptr
                   ? ""
                   : std::string(assignment.property->name) + spoken(value_of(it, assignment));
    }
}

std::optional<Cue> Script::cue(std::size_t event) const {
    const Event& it = events_[event];
    if (it.paragraph == nullptr) {
        return std::nullopt;
    }
    const auto tick = static_cast<std::int64_t>(it.tick);
    if (it.is_data()) {
        const ByteView bytes = data_of(*it.paragraph).value_or(GameData{.bytes = it.paragraph->content}).bytes;
        return Cue{tick, {}, "data", to_hex(bytes), describe_data(*it.paragraph)};
    }
    const Assignment assignment = *assignment_of(*it.paragraph);
    if (assignment.drives(game_) && !it.fired) {
        return std::nullopt;
    }
    Cue cue{tick, {}, std::string(assignment.property->name), value_of(it, assignment), describe(event)};
    if (cue.text == cue.kind + spoken(cue.value)) {
        cue.text.clear();
    }
    return cue;
}

std::vector<Cue> cues_of(const Stb& stb, const Setting& setting, const Performance& performance) {
    const Script script(stb, setting, performance);
    const std::vector<std::string> names = object_names(stb);
    std::vector<Cue> cues;
    std::uint64_t bytes = 0;
    for (std::size_t i = 0; i < performance.events.size(); ++i) {
        if (std::optional<Cue> cue = script.cue(i)) {
            cue->target = names[performance.events[i].block];
            check_limit(bytes += cue->target.size() + cue->text.size(), limits::text_bytes, "bytes of cues");
            cues.push_back(*std::move(cue));
        }
    }
    return cues;
}

std::string_view role_name(const Object& object, Game game) {
    constexpr auto roles = std::to_array<Named<pikmin2::Role>>({
        {pikmin2::Role::creature, "creature"},
        {pikmin2::Role::effect, "effect"},
        {pikmin2::Role::game, "game commands"},
        {pikmin2::Role::model, "model"},
    });
    const bool has_role = game == Game::pikmin2 && object.kind == Kind::actor;
    return has_role ? name_of(roles, pikmin2::role_of(object)) : row_of(object.kind).name;
}

} // namespace troupe::jstudio
