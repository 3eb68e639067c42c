#pragma once

#include "core/text/names.hpp"
#include "troupe/sonic/face.hpp"

/// What is known of the animations, expressions and characters beyond what the game stores.
namespace troupe::sonic {

enum class Use { cutscenes, gameplay, both, unused };

inline constexpr auto uses = std::to_array<Named<Use>>({
    {Use::cutscenes, "cutscenes"},
    {Use::gameplay, "gameplay"},
    {Use::both, "both"},
    {Use::unused, "unused"},
});

struct AnimationInfo {
    char letter;
    std::string_view steps; ///< As `ticks:expression`; empty if unknown.
    Use use;
    std::string_view description;
};

[[nodiscard]] const std::array<AnimationInfo, animation_count>& animations();

/// All that is known of Q, the one animation whose steps aren't.
inline constexpr int unknown_animation_ticks = 32;
inline constexpr std::size_t unknown_animation_steps = 9;
inline constexpr int unknown_animation_top_expression = 17;

/// The animation's steps, or an Error that says how to supply them.
[[nodiscard]] const Steps& steps_of(const FaceTable& table, std::size_t id);

/// These take an ID in the table, and allow for an unknown animation and for one that idles because it is empty.
[[nodiscard]] int animation_ticks(const FaceTable& table, std::size_t id);
[[nodiscard]] int top_expression(const FaceTable& table, std::size_t id);

[[nodiscard]] int top_expression(std::span<const Step> steps);

/// The game's reading of a character: negative to stop, else an animation ID, which may lie past the table.
[[nodiscard]] int animation_number(char character);

/// The ID that a letter or a number stands for, or an Error.
[[nodiscard]] std::size_t parse_animation(std::string_view text);

/// As `4:7 6:6 6:5`.
[[nodiscard]] std::string format_steps(std::span<const Step> steps);

struct ExpressionInfo {
    std::string_view name;
    std::string_view description;
};

inline constexpr std::size_t stock_expression_count = 20;

/// What each expression looks like on this character. Those that its head lacks have their usual names.
[[nodiscard]] std::array<ExpressionInfo, stock_expression_count> expressions(Character character);

struct CharacterInfo {
    Character value;
    std::string_view name;
    std::string_view title;
    std::span<const float> openings; ///< One for each expression.
    std::string_view note;
};

[[nodiscard]] const std::array<CharacterInfo, 9>& characters();
[[nodiscard]] const CharacterInfo& info_of(Character character);

/// A place where the stock game calls `PFaceChange`.
struct Trigger {
    std::size_t value; ///< The animation.
    std::string_view name;
    std::string_view description;
};

inline constexpr auto triggers = std::to_array<Trigger>({
    {8, "hurt", "Sonic, Tails, Knuckles or Amy takes damage"},
    {30, "frozen", "requested on every tick while frozen, and cancelled on thawing"},
    {8, "icecap", "the opening of Icecap's third act"},
});

} // namespace troupe::sonic
