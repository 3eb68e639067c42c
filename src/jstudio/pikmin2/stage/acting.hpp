#pragma once

#include "jstudio/archive/package.hpp"
#include "jstudio/j3d/clip.hpp"
#include "jstudio/stb/scene/pose.hpp"

#include <map>

/// Where the game puts a model on each tick of a scene, and which frame of which clip it shows there.
namespace troupe::jstudio::pikmin2 {

enum class Body {
    walker, ///< A captain, a Pikmin or a target.
    vessel, ///< The ship, an Onion or the pod. A scene can't turn it.
    prop,   ///< A model of the scene's archive.
};

inline constexpr auto body_names =
    std::to_array<Named<Body>>({{Body::walker, "walker"}, {Body::vessel, "vessel"}, {Body::prop, "prop"}});

/// One of a creature's own motions.
struct Motion {
    Bytes stored;
    j3d::Clip clip;
    std::optional<std::array<std::uint32_t, 2>> loop;
};

/// A part of the ship that follows a motion of its own.
struct FreePart {
    std::size_t joint = 0;
    std::uint32_t motion = 0;
    bool runs = true;
};

/// All that decides how one model moves, apart from the scene.
struct Figure {
    std::string name;
    std::string object; ///< The scene's actor. Empty for what only stands there.
    Body body = Body::walker;
    float scale = 1;
    Origin home;             ///< Where it stands until the scene places it.
    std::uint32_t entry = 0; ///< A prop's model.
    j3d::Skeleton skeleton;

    std::uint32_t idle = 0; ///< The motion that it plays until it gets a command.
    bool idles_still = false;
    std::map<std::uint32_t, Motion> motions; ///< Those that the scene needs.
    std::vector<FreePart> free_parts;
    std::vector<float> heights; ///< By tick, from 1: the ground under it, if the scene ever puts it on that.
};

/// A stretch of ticks that one command, or none, gives one clip.
struct Stint {
    std::size_t first_tick = 1;
    std::size_t last_tick = 0;
    bool is_scene_clip = false;
    std::uint32_t number = 0;       ///< An entry of the archive, or else a motion.
    std::uint32_t first_frame = 1;  ///< The one that a scene's clip shows on the first tick.
    const Event* command = nullptr; ///< For a prop without a clip, the one that gave it its model.
    const Event* data = nullptr;    ///< A creature's number.
};

/// The clips of a scene's archive, by entry. Each is read once. It borrows the package.
class SceneClips {
public:
    explicit SceneClips(const Package& package) : package_(package), parts_(package.parts()) {}

    /// Null if the entry is no file.
    [[nodiscard]] const Package::Part* part(std::uint32_t entry) const;

    /// The same, but a missing file is an Error.
    [[nodiscard]] const Package::Part& needed_part(std::uint32_t entry) const;

    /// An Error if it is missing or damaged, or has fewer joints.
    [[nodiscard]] const j3d::Clip& clip(std::uint32_t entry, std::size_t joints);

private:
    const Package& package_;
    std::vector<Package::Part> parts_;
    std::map<std::uint32_t, j3d::Clip> clips_;
};

/// The values of `placements`.
enum class Mode : std::uint8_t { none, position, on_ground, position_and_yaw, origin = 5 };

struct Moment {
    Placement place; ///< In the scene's own space.
    Mode mode = Mode::none;
    bool is_shown = true;
};

/// By tick, from 1. A prop is a tick ahead of the camera, so it has the values of the next one.
[[nodiscard]] std::vector<Moment> moments_of(const Figure& figure, std::optional<std::size_t> block,
                                             const Performance& performance, const Origin& origin);

/// They cover every tick, in order. They borrow the performance.
[[nodiscard]] std::vector<Stint> stints_of(const Figure& figure, std::optional<std::size_t> block,
                                           const Performance& performance);

struct Acting {
    std::vector<j3d::JointPoses> poses; ///< By tick, from 1. Without a clip that can be played, the joints rest.
    std::vector<std::uint32_t> frames;
    std::vector<std::string> problems; ///< Why a clip of the scene couldn't be played.
};

/// Also corrects the first frames of a prop's stints, which depend on the lengths of its clips.
[[nodiscard]] Acting act(const Figure& figure, std::span<Stint> stints, SceneClips& clips);

/// A creature stops a frame before its clip's length, and a prop on it.
[[nodiscard]] std::uint32_t last_frame_of(const j3d::Clip& clip, Body body);

} // namespace troupe::jstudio::pikmin2
