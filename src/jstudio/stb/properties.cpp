#include "jstudio/stb/properties.hpp"

#include "jstudio/stb/paragraph.hpp"
#include "jstudio/stb/pointers.hpp"

#include <algorithm>

namespace troupe::jstudio {
namespace {

template <class... Kinds> constexpr unsigned on(Kinds... each) {
    return ((1U << static_cast<unsigned>(each)) | ...);
}

constexpr unsigned bodies = on(Kind::actor, Kind::particle);
constexpr unsigned placed = on(Kind::camera, Kind::light, Kind::sound);
constexpr unsigned aimed = on(Kind::camera, Kind::light);
constexpr unsigned colored = on(Kind::ambient_light, Kind::fog, Kind::light, Kind::particle);
constexpr unsigned emitters = on(Kind::sound, Kind::particle);
constexpr unsigned children = on(Kind::actor, Kind::camera, Kind::particle, Kind::sound);
constexpr unsigned actors = on(Kind::actor);
constexpr unsigned cameras = on(Kind::camera);
constexpr unsigned lights = on(Kind::light);
constexpr unsigned fogs = on(Kind::fog);
constexpr unsigned sounds = on(Kind::sound);
constexpr unsigned particles = on(Kind::particle);

constexpr Property vector_of(std::uint8_t number, std::string_view name, unsigned objects, std::uint8_t components,
                             std::uint8_t first) {
    return {number, name, Form::value, objects, {}, Game::wind_waker, components, first};
}

constexpr auto property_table = std::to_array<Property>({
    {9, "translation.x", Form::value, bodies, "units"},
    {10, "translation.y", Form::value, bodies, "units"},
    {11, "translation.z", Form::value, bodies, "units"},
    vector_of(12, "translation", bodies, 3, 9),
    {13, "rotation.x", Form::value, bodies, "degrees"},
    {14, "rotation.y", Form::value, bodies, "degrees"},
    {15, "rotation.z", Form::value, bodies, "degrees"},
    vector_of(16, "rotation", bodies, 3, 13),
    {17, "scale.x", Form::value, bodies},
    {18, "scale.y", Form::value, bodies},
    {19, "scale.z", Form::value, bodies},
    vector_of(20, "scale", bodies, 3, 17),
    {21, "position.x", Form::value, placed, "units"},
    {22, "position.y", Form::value, placed, "units"},
    {23, "position.z", Form::value, placed, "units"},
    vector_of(24, "position", placed, 3, 21),
    {25, "target.x", Form::value, aimed, "units"},
    {26, "target.y", Form::value, aimed, "units"},
    {27, "target.z", Form::value, aimed, "units"},
    vector_of(28, "target", aimed, 3, 25),
    {29, "color.r", Form::value, colored},
    {30, "color.g", Form::value, colored},
    {31, "color.b", Form::value, colored},
    {32, "color.a", Form::value, colored},
    vector_of(33, "color.rgb", colored, 3, 29),
    vector_of(34, "color", colored, 4, 29),
    {35, "angles.theta", Form::value, lights, "degrees"},
    {36, "angles.phi", Form::value, lights, "degrees"},
    vector_of(37, "angles", lights, 2, 35),
    {38, "roll", Form::value, cameras, "degrees"},
    {39, "fov", Form::value, cameras, "degrees"},
    {40, "near", Form::value, cameras, "units"},
    {41, "far", Form::value, cameras, "units"},
    vector_of(42, "near_far", cameras, 2, 40),
    {43, "range.start", Form::value, fogs, "units"},
    {44, "range.end", Form::value, fogs, "units"},
    vector_of(45, "range", fogs, 2, 43),
    {46, "fade_in", Form::fade, emitters},
    {47, "fade_out", Form::fade, emitters},
    {48, "parent", Form::name, children},
    {49, "parent_node", Form::node, children},
    {50, "parent_enabled", Form::boolean, children},
    {51, "relation", Form::name, actors},
    {52, "relation_node", Form::node, actors},
    {53, "relation_enabled", Form::boolean, actors},
    {54, "enabled", Form::boolean, lights},
    {55, "light_type", Form::mode, lights},
    {56, "positional", Form::boolean, sounds},
    {57, "shape", Form::id, actors},
    {58, "animation", Form::id, actors},
    {59, "animation_frame", Form::value, actors, "frames"},
    {60, "sound", Form::id, sounds},
    {61, "volume", Form::value, sounds},
    {62, "pan", Form::value, sounds},
    {63, "pitch", Form::value, sounds},
    {64, "tempo", Form::value, sounds},
    {65, "effects_mix", Form::value, sounds},
    {66, "message", Form::id, on(Kind::message)},
    {67, "animation_mode", Form::mode, actors},
    {68, "particle", Form::id, particles},
    {69, "color2.r", Form::value, particles},
    {70, "color2.g", Form::value, particles},
    {71, "color2.b", Form::value, particles},
    {72, "color2.a", Form::value, particles},
    // The engine writes these two to the first colour.
    vector_of(73, "color2.rgb", particles, 3, 29),
    vector_of(74, "color2", particles, 4, 29),
    {75, "transition", Form::value, actors, "frames"},
    {76, "texture_animation", Form::id, actors},
    {78, "texture_animation_mode", Form::mode, actors},
    {79, "begin", Form::trigger, emitters, {}, Game::pikmin2},
    {80, "end", Form::trigger, emitters, {}, Game::pikmin2},
    {81, "parent_function", Form::mode, actors | cameras | particles, {}, Game::pikmin2},
    {82, "target_parent", Form::name, cameras, {}, Game::pikmin2},
    {83, "target_parent_node", Form::node, cameras, {}, Game::pikmin2},
    {84, "target_parent_enabled", Form::boolean, cameras, {}, Game::pikmin2},
    {85, "keep_on_exit", Form::boolean, emitters, {}, Game::twilight_princess},
    {86, "repeat", Form::boolean, emitters, {}, Game::twilight_princess},
    {87, "continuous", Form::boolean, sounds, {}, Game::twilight_princess},
});

/// Properties that one kind of object got later than the others.
struct Latecomer {
    Kind kind;
    std::uint8_t first;
    std::uint8_t last;
    Game since;
};

constexpr auto latecomers = std::to_array<Latecomer>({
    {Kind::sound, property::parent, property::parent_enabled, Game::pikmin2},
    {Kind::particle, property::parent_function, property::parent_function, Game::twilight_princess},
});

bool follows_curve(Operation operation) {
    return operation == Operation::curve || operation == Operation::curve_name;
}

} // namespace

Game game_of(const Stb& stb) {
    const auto* row = std::find_if(games.begin(), games.end() - 1,
                                   [&](const GameRow& game) { return stb.version <= game.newest_version; });
    return row->value;
}

std::span<const Property> properties() {
    return property_table;
}

const Property* find_property(std::uint32_t number) {
    const auto* found = std::lower_bound(property_table.begin(), property_table.end(), number,
                                         [](const Property& row, std::uint32_t wanted) { return row.value < wanted; });
    return found != property_table.end() && found->value == number ? found : nullptr;
}

bool has_property(Kind kind, const Property& property, Game game) {
    const bool too_early = std::any_of(latecomers.begin(), latecomers.end(), [&](const Latecomer& late) {
        return late.kind == kind && property.value >= late.first && property.value <= late.last && game < late.since;
    });
    // Pikmin 2 reads both of a particle's colours from the first.
    const bool unread =
        game == Game::pikmin2 && property.first >= property::color2_r && property.first < property::transition;
    return (property.objects & on(kind)) != 0 && game >= property.since && !too_early && !unread;
}

bool Assignment::is_allowed(Game game) const {
    switch (property->form) {
    case Form::value:
        return drives(game);
    case Form::boolean:
    case Form::fade:
        return drives(game) || operation == Operation::immediate;
    case Form::mode:
        return operation == Operation::immediate;
    case Form::id:
        return operation == Operation::id;
    case Form::name:
        return operation == Operation::name;
    case Form::node:
        return operation == Operation::name || operation == Operation::id;
    case Form::trigger:
        return operation == Operation::stop;
    }
    return false;
}

bool Assignment::drives(Game game) const {
    if (property->form == Form::value || (property->form == Form::fade && game == Game::wind_waker)) {
        const bool is_plain = operation >= Operation::stop && operation <= Operation::rate;
        return is_plain || operation == Operation::curve || (follows_curve(operation) && property->components == 1);
    }
    return property->form == Form::boolean && follows_curve(operation);
}

std::size_t Assignment::payload_size() const {
    if (operation == Operation::stop || operation == Operation::curve_name) {
        return 0;
    }
    return operation == Operation::name ? 1 : 4U * property->components;
}

std::optional<Assignment> assignment_of(const Paragraph& paragraph) {
    const Property* property = find_property(paragraph.type >> 5U);
    if (property == nullptr) {
        return std::nullopt;
    }
    return Assignment{property, static_cast<Operation>(paragraph.type & 31U), &paragraph};
}

std::optional<Assignment> effective_assignment(const Paragraph& paragraph, Kind kind, Game game) {
    const std::optional<Assignment> assignment = assignment_of(paragraph);
    const bool acts = assignment && has_property(kind, *assignment->property, game) && assignment->is_allowed(game) &&
                      paragraph.content.size() >= assignment->payload_size();
    return acts ? assignment : std::nullopt;
}

Paragraph id_paragraph(property::Id property, std::size_t id) {
    return {paragraph_type(property, Operation::id), to_word(static_cast<std::uint32_t>(id))};
}

std::vector<std::uint32_t> messages_in(const Stb& stb) {
    std::vector<std::uint32_t> references;
    for_each_object(stb, [&](std::size_t /*block*/, const Object& object) {
        for (const Command& command : object.sequence) {
            for (const Paragraph& paragraph : command.paragraphs) {
                if (paragraph.type == paragraph_type(property::message, Operation::id) &&
                    paragraph.content.size() >= 4) {
                    references.push_back(word_of(paragraph));
                }
            }
        }
    });
    return references;
}

} // namespace troupe::jstudio
