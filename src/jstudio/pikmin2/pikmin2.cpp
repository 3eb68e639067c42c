#include "jstudio/pikmin2/pikmin2.hpp"

#include "core/text/names.hpp"
#include "jstudio/stb/records.hpp"

namespace troupe::jstudio::pikmin2 {
namespace {

constexpr auto captain_commands = std::to_array<Meaning>({
    {100, "send_pikmin_home", "sends the Pikmin home"},
    {102, "send_pikmin_into_hole", "sends the Pikmin into the hole"},
    {103, "send_pikmin_onto_geyser", "sends the Pikmin onto the geyser"},
    {104, "shadow_off", "loses its shadow"},
    {105, "effects_off", "turns its effects off"},
    {106, "effects_on", "turns its effects on"},
    {107, "shadow_on", "gets its shadow back"},
});

constexpr auto vessel_commands = std::to_array<Meaning>({
    {100, "emit_sprout", "emits a sprout"},
    {101, "spotlight_a", "switches its spotlight (101)"},
    {102, "spotlight_b", "switches its spotlight (102)"},
    {103, "start_propeller", "starts its propeller"},
    {104, "stop_propeller", "stops its propeller"},
    {105, "emit_sprout_b", "emits a sprout (105)"},
});

constexpr auto target_commands = std::to_array<Meaning>({{100, "appear", "appears, if it is a hole or a geyser"}});

constexpr auto game_commands = std::to_array<Meaning>({
    {0, "lose_cave_treasure", "the cave's treasure is lost"},
    {1, "spawn_day_end_enemies", "the day-end enemies appear"},
    {2, "falling_pikmin_sound", "the sound of falling Pikmin plays"},
    {3, "first_day_pikmin_home", "the first day's Pikmin go home"},
    {101, "start_close_camera", "the close camera starts"},
    {102, "finish_close_camera", "the close camera finishes"},
    {201, "treasure_screen", "the treasure screen opens"},
    {203, "treasure_screen_b", "the treasure screen opens (203)"},
    {204, "nothing", "command 204, which does nothing"},
    {301, "fade_out", "the screen fades out"},
    {302, "fade_in", "the screen fades in"},
});

struct Creature {
    std::string_view name;
    std::span<const Meaning> commands;
    std::string_view selectors = {}; ///< Empty if it takes none.
    Lookup otherwise = Lookup::absent;
};

constexpr auto creatures = std::to_array<Creature>({
    {"theOrima", captain_commands},
    {"theLouie", captain_commands},
    {"orima", captain_commands},
    {"player", captain_commands},
    {"orimaAlive", captain_commands, "12", Lookup::halts},
    {"orimaDead", captain_commands, "12", Lookup::halts},
    {"onyon", vessel_commands, "RBY012"},
    {"ufo", vessel_commands},
    {"pod", vessel_commands},
    {"target", target_commands},
    {"pikmin", {}},
});

const Creature* find_creature(std::string_view name) {
    const Creature* row = find_named(creatures, species_of(name));
    return row != nullptr && row->name == species_of(name) ? row : nullptr;
}

} // namespace

Role role_of(const Object& object) {
    if (object.kind != Kind::actor) {
        return Role::none;
    }
    switch (object.name.bytes.empty() ? '\0' : object.name.bytes.front()) {
    case '*':
        return Role::creature;
    case '@':
        return Role::effect;
    case '+':
        return Role::game;
    default:
        return Role::model;
    }
}

std::vector<Paragraph> command_with(std::uint32_t command, std::uint16_t argument) {
    constexpr std::uint8_t u16_tag = Record::unsigned_kind | 2;
    const Bytes data{u16_tag, static_cast<std::uint8_t>(argument >> 8U), static_cast<std::uint8_t>(argument), 0};
    return {id_paragraph(property::animation, command), data_paragraph({.bytes = data})};
}

std::span<const Meaning> commands_of(const Object& actor) {
    if (role_of(actor) == Role::game) {
        return game_commands;
    }
    const std::string_view name = actor.name.bytes.c_str();
    const Creature* creature = role_of(actor) == Role::creature ? find_creature(name.substr(1)) : nullptr;
    return creature != nullptr ? creature->commands : std::span<const Meaning>{};
}

bool is_view(const Object& camera) {
    const std::string name = text_of(camera.name);
    return name == "camera" || name == "MyCamera";
}

std::string_view area_of(std::string_view effect) {
    for (const std::string_view area : {"@tutorial", "@forest", "@yakushima", "@last"}) {
        if (effect.ends_with(area) && effect != area) {
            return area.substr(1);
        }
    }
    return {};
}

std::string_view species_of(std::string_view name) {
    return name.substr(0, name.find_first_of("_0123456789"));
}

Lookup look_up_creature(std::string_view name) {
    const Creature* creature = find_creature(name);
    if (creature == nullptr) {
        return Lookup::absent;
    }
    std::string_view selector = name.substr(creature->name.size());
    selector.remove_prefix(selector.starts_with('_') ? 1 : 0);
    const bool selects = !selector.empty() && creature->selectors.find(selector.front()) != std::string_view::npos;
    return selects || creature->selectors.empty() ? Lookup::found : creature->otherwise;
}

std::string creature_hint(std::string_view name) {
    if (const Creature* creature = find_creature(name)) {
        return fmt::format("; it needs one of the selectors {}", creature->selectors);
    }
    return did_you_mean(species_of(name), names_in(creatures));
}

} // namespace troupe::jstudio::pikmin2
