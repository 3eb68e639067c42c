#pragma once

#include "oni/body/rig.hpp"
#include "oni/motion/motion.hpp"

/// A throw is two animations. The thrower's says where the victim stands, and the type of the victim's.
namespace troupe::oni {

/// The node above the victim's pelvis, and the start of its channels' names.
inline constexpr std::string_view victim_name = "victim";

struct ThrowPart {
    Vec3 position{};
    float angle = 0; ///< Radians about +Y, from the thrower's facing.
    std::int64_t target_type = 0;
};

[[nodiscard]] std::optional<ThrowPart> throw_of(const Instance& tram);

/// As `Thrown1`.
[[nodiscard]] std::string type_name(std::int64_t type);

/// Both bodies, for as long as either moves. The one that ends first holds its last pose.
[[nodiscard]] Take play_throw(const Body& thrower, const Instance& source, const Staging& staging, const Body& victim,
                              const Instance& target);

/// Adds the victim to the thrower's scene. Each has one clip, and those become one.
void add_victim(scene::Scene& scene, scene::Scene victim, const ThrowPart& part);

/// Where a body stands in its scene.
struct Standpoint {
    glm::vec3 place{}; ///< In the game's units.
    float facing = 0;
};

[[nodiscard]] bool is_victim(const Rig& rig);

/// Moves the body to the origin, facing forward, and returns where it stood when the clip began.
[[nodiscard]] Standpoint take_standpoint(scene::Scene& scene, const scene::Clip& clip);

/// Sets the throw's position and angle from the two standpoints. Returns whether either changed.
bool place_victim(Instance& source, const Standpoint& thrower, const Standpoint& victim);

/// Finds the throws that lack their other half, among all the animations and collections that it is shown.
class ThrowSurvey {
public:
    void add(const InstanceFile& file, std::size_t index, const std::string& name, const Place& place);
    [[nodiscard]] Findings finish() const;

private:
    struct Move {
        Place place;
        std::int64_t type = 0;
        bool is_combat = false;
        std::optional<std::int64_t> target_type;
    };
    struct Collection {
        std::string parent;
        std::vector<std::string> moves;
    };

    /// The moves of a collection and its parents. `missing` gets a name that isn't at hand.
    [[nodiscard]] std::vector<std::string> moves_of(std::string collection, std::string& missing) const;
    void judge(const std::string& name, std::span<const std::string> among, const std::string& where,
               const std::string& missing, Findings& findings) const;

    std::map<std::string, Move> moves_;
    std::map<std::string, Collection> collections_;
};

} // namespace troupe::oni
