#include "jstudio/stb/json/shorthand.hpp"

#include "jstudio/archive/resources.hpp"
#include "jstudio/pikmin2/pikmin2.hpp"
#include "jstudio/stb/json/values.hpp"
#include "jstudio/stb/records.hpp"

namespace troupe::jstudio {
namespace {

using pikmin2::Role;

} // namespace

Shorthand::Shorthand(Game game, Setting setting) : game_(game), setting_(std::move(setting)) {
    for (std::size_t i = 0; setting_.resources && i < setting_.resources->size(); ++i) {
        positions_.emplace(lower_case((*setting_.resources)[i].name), i);
    }
}

Json Shorthand::file_json(std::int64_t position) const {
    const Resource* resource = resource_at(setting_, position);
    return resource != nullptr ? Json(resource->name) : Json(position);
}

std::size_t Shorthand::position_of(JsonView file) const {
    if (!file.json().is_string() && game_ == Game::pikmin2) {
        return file.as<std::uint16_t>();
    }
    const auto name = file.as<std::string>();
    if (!setting_.resources) {
        file.fail(
            fmt::format("to name {}, give its archive as --base, or list the archive's \"files\"", in_quotes(name)));
    }
    const auto found = positions_.find(lower_case(name));
    if (found == positions_.end()) {
        file.fail(fmt::format("the archive has {} (--base gives the original archive, and --with adds a file)",
                              no_such("file", name, names_in(*setting_.resources))));
    }
    return found->second;
}

std::optional<Shorthand::Entry> Shorthand::propose_command(const Object& object, std::span<const Paragraph> run) const {
    const std::uint32_t command = word_of(run.front());
    const bool takes_number =
        pikmin2::role_of(object) == Role::creature && command <= pikmin2::play_clip && run.size() > 1;
    const std::int64_t argument = takes_number ? integer_in(run[1]).value_or(-1) : -1;
    if (!std::in_range<std::uint16_t>(argument)) {
        return Entry{"command", named_json(pikmin2::commands_of(object), command)};
    }
    return command == pikmin2::play_clip ? Entry{"clip", file_json(argument), 2} : Entry{"motion", argument, 2};
}

std::optional<Shorthand::Entry> Shorthand::propose(const Object& object, std::span<const Paragraph> run) const {
    const bool is_shape = run.front().type == paragraph_type(property::shape, Operation::id);
    const bool is_animation = run.front().type == paragraph_type(property::animation, Operation::id);
    if (object.kind != Kind::actor || (!is_shape && !is_animation) || run.front().content.size() != 4) {
        return std::nullopt;
    }
    const std::uint32_t id = word_of(run.front());
    const Role role = game_ == Game::pikmin2 ? pikmin2::role_of(object) : Role::none;
    if (is_animation && (role == Role::creature || role == Role::game)) {
        return propose_command(object, run);
    }
    if (const Resource* clip = is_animation ? clip_of(object, id, setting_, game_) : nullptr) {
        return Entry{"clip", clip->name};
    }
    if (is_shape && role == Role::creature) {
        return Entry{"placement", named_json(pikmin2::placements, id)};
    }
    if (is_shape && role == Role::effect) {
        return Entry{"effect", {{"group", id >> pikmin2::effect_group_shift}, {"id", id & 0xFFFFU}}};
    }
    if (is_shape && role == Role::model && resource_at(setting_, id) != nullptr) {
        return Entry{"model", file_json(id)};
    }
    return std::nullopt;
}

std::optional<Shorthand::Entry> Shorthand::write(const Object& object, std::span<const Paragraph> run) const {
    std::optional<Entry> entry = propose(object, run);
    if (!entry) {
        return std::nullopt;
    }
    const std::vector<Paragraph> meant = read(object, entry->key, JsonView(entry->value));
    return std::equal(meant.begin(), meant.end(), run.begin()) ? entry : std::nullopt;
}

std::vector<Paragraph> Shorthand::read(const Object& object, std::string_view key, JsonView value) const {
    const Role role = game_ == Game::pikmin2 ? pikmin2::role_of(object) : Role::none;
    const auto require = [&](bool fits, std::string_view whom) {
        if (!fits) {
            value.fail(fmt::format("\"{}\" is for {}, which {} is not", key, whom, in_quotes(text_of(object.name))));
        }
    };
    if (key == "clip" && game_ != Game::pikmin2) {
        require(object.kind == Kind::actor, "an actor");
        const std::size_t position = position_of(value);
        return {id_paragraph(property::animation, own_archive_bit | (*setting_.resources)[position].id)};
    }
    if (key == "clip") {
        require(role == Role::creature || role == Role::model, "a creature or a model");
        const std::size_t position = position_of(value);
        return role == Role::model ? std::vector{id_paragraph(property::animation, position)}
                                   : pikmin2::command_with(pikmin2::play_clip, static_cast<std::uint16_t>(position));
    }
    if (key == "command") {
        require(role == Role::creature || role == Role::game, "a Pikmin 2 actor whose name starts with * or +");
        return {
            id_paragraph(property::animation, named_from_json(value, pikmin2::commands_of(object), "such command as"))};
    }
    if (key == "effect") {
        require(role == Role::effect, "a Pikmin 2 actor whose name starts with @");
        value.allow_keys({"group", "id"});
        const std::uint32_t group = value["group"].as<std::uint8_t>();
        return {id_paragraph(property::shape, group << pikmin2::effect_group_shift | value["id"].as<std::uint16_t>())};
    }
    if (key == "model") {
        require(role == Role::model, "a Pikmin 2 actor whose name starts with none of *, @ and +");
        return {id_paragraph(property::shape, position_of(value))};
    }
    require(role == Role::creature, "a Pikmin 2 actor whose name starts with *");
    if (key == "motion") {
        return pikmin2::command_with(pikmin2::play_motion, value.as<std::uint16_t>());
    }
    return {id_paragraph(property::shape, named_from_json(value, pikmin2::placements, "placement"))};
}

} // namespace troupe::jstudio
