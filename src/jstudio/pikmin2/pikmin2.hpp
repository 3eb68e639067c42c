#pragma once

#include "jstudio/player/performance.hpp"

/// What Pikmin 2 makes of JStudio's objects.
namespace troupe::jstudio::pikmin2 {

/// An actor's first character decides what it is.
enum class Role { none, creature, effect, game, model };

[[nodiscard]] Role role_of(const Object& object);

/// A number with a name for JSON, and words for the script.
struct Meaning {
    std::uint32_t value;
    std::string_view name;
    std::string_view text;
};

/// What a creature's `shape` means.
inline constexpr auto placements = std::to_array<Meaning>({
    {0, "none", "stays where it is"},
    {1, "position", "is placed by the scene"},
    {2, "position_on_ground", "is placed by the scene, on the ground"},
    {3, "position_and_yaw", "is placed and turned by the scene"},
    {5, "origin", "is pinned to the origin"},
});
inline constexpr std::uint32_t halting_placement = 4;

/// The creature commands that take a number from the data that follows.
inline constexpr std::uint32_t play_motion = 0;
inline constexpr std::uint32_t play_clip = 1;

/// A creature command with its number, which follows as data.
[[nodiscard]] std::vector<Paragraph> command_with(std::uint32_t command, std::uint16_t argument);

/// An effect's `shape` holds its group above this, and its ID in the low 16 bits.
inline constexpr unsigned effect_group_shift = 24;

/// What `animation` means to a creature or a `+` actor.
[[nodiscard]] std::span<const Meaning> commands_of(const Object& actor);

/// Whether the game binds a camera with this name to the view.
[[nodiscard]] bool is_view(const Object& camera);

/// The area to which an effect's name confines it, or nothing.
[[nodiscard]] std::string_view area_of(std::string_view effect);

/// A creature's name without its selector.
[[nodiscard]] std::string_view species_of(std::string_view name);

enum class Lookup { found, absent, halts };

/// What the game does with a creature's name, given without its first character.
[[nodiscard]] Lookup look_up_creature(std::string_view name);

/// `; did you mean …?` for a name that it doesn't know.
[[nodiscard]] std::string creature_hint(std::string_view name);

/// The findings that are Pikmin 2's own.
[[nodiscard]] Findings check(const Stb& stb, const Setting& setting, const Performance& performance);

} // namespace troupe::jstudio::pikmin2
