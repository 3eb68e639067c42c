#pragma once

#include "troupe/jstudio/play.hpp"

/// What each kind of object can be told, in each game.
namespace troupe::jstudio {

struct GameRow {
    Game value;
    std::string_view name;
    std::string_view title;
    std::uint16_t newest_version;
};

inline constexpr auto games = std::to_array<GameRow>({
    {Game::wind_waker, "windwaker", "The Wind Waker", 3},
    {Game::pikmin2, "pikmin2", "Pikmin 2", 4},
    {Game::twilight_princess, "twilightprincess", "Twilight Princess", 6},
});

struct KindRow {
    Kind value;
    std::string_view name;
    std::string_view tag;
};

inline constexpr auto kinds = std::to_array<KindRow>({
    {Kind::camera, "camera", "JCMR"},
    {Kind::actor, "actor", "JACT"},
    {Kind::sound, "sound", "JSND"},
    {Kind::message, "message", "JMSG"},
    {Kind::control, "control", "\xFF\xFF\xFF\xFF"},
    {Kind::ambient_light, "ambient_light", "JABL"},
    {Kind::light, "light", "JLIT"},
    {Kind::fog, "fog", "JFOG"},
    {Kind::particle, "particle", "JPTC"},
});

[[nodiscard]] constexpr const GameRow& row_of(Game game) {
    return games.at(static_cast<std::size_t>(game));
}

[[nodiscard]] constexpr const KindRow& row_of(Kind kind) {
    return kinds.at(static_cast<std::size_t>(kind));
}

[[nodiscard]] inline Game game_of(const Stb& stb, const Setting& setting) {
    return setting.game.value_or(game_of(stb));
}

/// The properties that code refers to. A vector's components are the numbers just below its own.
namespace property {
enum Id : std::uint8_t {
    translation_x = 9,
    translation = 12,
    rotation_x,
    rotation_y,
    rotation = 16,
    scale_x,
    scale = 20,
    position_x,
    position = 24,
    target_x,
    target = 28,
    color_r,
    color = 34,
    theta,
    phi,
    roll = 38,
    fov,
    near_plane,
    far_plane,
    near_far,
    fade_in = 46,
    fade_out,
    parent,
    parent_node,
    parent_enabled,
    shape = 57,
    animation,
    animation_frame,
    sound,
    message = 66,
    animation_mode,
    particle,
    color2_r,
    transition = 75,
    parent_function = 81,
    target_parent_enabled = 84,
    count = 88,
};
} // namespace property

enum class Operation : std::uint8_t { stop = 1, immediate, rate, curve_name = 0x10, curve = 0x12, name = 0x18, id };

/// Which operations a property takes.
enum class Form : std::uint8_t {
    value,   ///< A number that is handed over at each update, and may follow a curve.
    boolean, ///< Acts at once, or follows a curve.
    fade,    ///< A number of frames. In The Wind Waker it is a value that fires on update.
    mode,    ///< An integer.
    id,
    name,
    node, ///< A name or an ID.
    trigger,
};

struct Property {
    std::uint8_t value; ///< Its number.
    std::string_view name;
    Form form;
    unsigned objects; ///< A bit for each Kind.
    std::string_view unit = {};
    Game since = Game::wind_waker;
    std::uint8_t components = 1;
    std::uint8_t first = value; ///< The property that takes its first component.
};

[[nodiscard]] std::span<const Property> properties();

/// Null for a number that no game handles.
[[nodiscard]] const Property* find_property(std::uint32_t number);

[[nodiscard]] bool has_property(Kind kind, const Property& property, Game game);

/// A paragraph that speaks to a known property.
struct Assignment {
    const Property* property;
    Operation operation;
    const Paragraph* paragraph;

    /// Whether the property takes this operation.
    [[nodiscard]] bool is_allowed(Game game) const;

    /// Whether it starts or stops driving a value, rather than acting at once.
    [[nodiscard]] bool drives(Game game) const;

    /// The bytes that the engine reads; for a name, the least.
    [[nodiscard]] std::size_t payload_size() const;

    [[nodiscard]] bool covers(std::size_t component) const {
        return component >= property->first && component < property->first + std::size_t{property->components};
    }
};

[[nodiscard]] std::optional<Assignment> assignment_of(const Paragraph& paragraph);

/// The assignment, if the engine carries it out on an object of this kind.
[[nodiscard]] std::optional<Assignment> effective_assignment(const Paragraph& paragraph, Kind kind, Game game);

[[nodiscard]] constexpr std::uint32_t paragraph_type(std::uint32_t property, Operation operation) {
    return property << 5U | static_cast<std::uint32_t>(operation);
}

/// Sets a property that takes an ID, such as an actor's `shape`.
[[nodiscard]] Paragraph id_paragraph(property::Id property, std::size_t id);

/// The references of the messages that a scene has, whether or not they are ever reached.
[[nodiscard]] std::vector<std::uint32_t> messages_in(const Stb& stb);

} // namespace troupe::jstudio
