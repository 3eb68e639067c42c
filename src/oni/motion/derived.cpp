#include "oni/motion/derived.hpp"

#include "oni/body/body.hpp"
#include "oni/math.hpp"
#include "oni/motion/keys.hpp"
#include "oni/motion/motion.hpp"
#include "oni/templates/fields_json.hpp"

namespace troupe::oni {
namespace {

constexpr std::int64_t all_round = 5;

/// The x and z of each direction: none, forward, backward, left and right.
constexpr auto direction_axes = std::to_array<Vec2>({{0, 1}, {0, 1}, {0, -1}, {1, 0}, {-1, 0}});

/// An attacking point counts for the ring's entries within this many degrees.
constexpr float ring_spread = 30;

/// In doubles, as is every angle here: the last bit of a float's hypot or atan2 differs between platforms.
float ground_distance(const glm::vec3& offset) {
    return static_cast<float>(glm::length(glm::dvec2(offset.x, offset.z)));
}

float distance_along(std::int64_t direction, const glm::vec3& offset) {
    if (direction >= all_round) {
        return ground_distance(offset);
    }
    const Vec2& axis = direction_axes.at(static_cast<std::size_t>(direction));
    return axis[0] * offset.x + axis[1] * offset.z;
}

std::int64_t direction_of(const Instance& tram) {
    const std::int64_t given = integer_of(tram, "direction");
    return given != 0 ? given : integer_of(tram, "computed_direction");
}

float angle_of(const glm::vec3& offset) {
    const double angle = std::atan2(double{offset.x}, double{offset.z});
    return static_cast<float>(angle < 0 ? angle + 2 * pi : angle);
}

/// A length in hundredths, held to what the field can store.
template <class T> int hundredths(float length) {
    const double value = std::isnan(length) ? 0 : std::round(length * 100.0);
    return static_cast<int>(std::clamp<double>(value, std::numeric_limits<T>::min(), std::numeric_limits<T>::max()));
}

Json bound_to_json(const Extent& extent, const Vec3& root) {
    constexpr std::size_t last_index = 255;
    return {{"frame", extent.frame}, {"attack", extent.attack}, {"extent", std::min(extent.index, last_index)},
            {"x", root[0]},          {"minus_z", -root[2]},     {"height", root[1]},
            {"reach", extent.reach}, {"min_y", extent.min_y},   {"max_y", extent.max_y},
            {"angle", extent.angle}};
}

/// The body in one of a motion's poses.
class PosedBody {
public:
    PosedBody(const Body& body, Motion motion)
        : body_(body), motion_(std::move(motion)), rotations_(body.bones.size()), world_(body.bones.size()) {
        require_fit(body, motion_);
        for (const Bone& bone : body.bones) {
            bounds_.push_back(bounds_of(bone.geometry.points));
        }
    }

    [[nodiscard]] const Motion& motion() const { return motion_; }

    [[nodiscard]] Stature stature(std::size_t frame) {
        go_to(frame);
        float lowest = std::numeric_limits<float>::max();
        float highest = -lowest;
        for (std::size_t bone = 0; bone < world_.size(); ++bone) {
            const float y = place(bone, to_glm(bounds_[bone].center)).y;
            lowest = std::min(lowest, y - bounds_[bone].radius);
            highest = std::max(highest, y + bounds_[bone].radius);
        }
        return {highest - lowest, lowest};
    }

    /// The corners of these bones' boxes.
    [[nodiscard]] std::vector<glm::vec3> corners(std::size_t frame, std::int64_t bones) {
        go_to(frame);
        std::vector<glm::vec3> points;
        for (std::size_t bone = 0; bone < std::min(world_.size(), most_bones); ++bone) {
            for (unsigned corner = 0; corner < 8 && (bones >> bone & 1) != 0; ++corner) {
                const glm::bvec3 high((corner & 1U) != 0, (corner & 2U) != 0, (corner & 4U) != 0);
                points.push_back(place(bone, glm::mix(to_glm(bounds_[bone].min), to_glm(bounds_[bone].max), high)));
            }
        }
        return points;
    }

private:
    void go_to(std::size_t frame) {
        sample(motion_, frame, rotations_);
        pose(body_, motion_.root[frame], rotations_, world_);
    }

    [[nodiscard]] glm::vec3 place(std::size_t bone, const glm::vec3& point) const {
        return to_glm(world_[bone].position) + to_glm(world_[bone].rotation) * point;
    }

    const Body& body_;
    Motion motion_;
    std::vector<Quat> rotations_;
    std::vector<BonePose> world_;
    std::vector<Bounds> bounds_;
};

void widen_ring(AttackRing& ring, std::span<const glm::vec3> points) {
    for (const glm::vec3& point : points) {
        const float degrees = glm::degrees(angle_of(point));
        for (std::size_t k = 0; k < ring.size(); ++k) {
            if (std::abs(std::remainder(degrees - 10.0F * static_cast<float>(k), 360.0F)) <= ring_spread) {
                ring.at(k) = std::max(ring.at(k), ground_distance(point));
            }
        }
    }
}

Extent measure_extent(Extent extent, std::span<const glm::vec3> points, const Vec3& root, std::int64_t direction) {
    for (const glm::vec3& point : points) {
        const bool is_first = &point == points.data();
        const glm::vec3 offset = point - to_glm(root);
        if (const float reach = distance_along(direction, offset); is_first || reach > extent.reach) {
            extent.reach = reach;
            extent.angle = angle_of(offset);
        }
        extent.min_y = is_first ? point.y : std::min(extent.min_y, point.y);
        extent.max_y = is_first ? point.y : std::max(extent.max_y, point.y);
    }
    extent.reach = std::max(extent.reach, 0.0F);
    return extent;
}

} // namespace

void write_positions(Instance& tram, std::span<const Stature> statures, const Vec2& offset) {
    const std::vector<Vec3> root = read_root(tram);
    Json positions = Json::array();
    for (const Stature& stature : statures) {
        const Vec3& location = root[std::min(positions.size(), root.size() - 1)];
        positions.push_back({{"x", hundredths<std::int16_t>(location[0] + offset[0])},
                             {"z", hundredths<std::int16_t>(location[2] + offset[1])},
                             {"height", hundredths<std::uint16_t>(stature[0])},
                             {"lowest", hundredths<std::int16_t>(stature[1])}});
    }
    set_fields(tram, Json{{"positions", positions}});
}

void write_extents(Instance& tram, std::span<const Extent> extents, const AttackRing& ring) {
    const std::vector<Vec3> root = read_root(tram);
    const auto root_at = [&](const Extent& extent) { return root[std::min(extent.frame, root.size() - 1)]; };
    const auto full_reach = [&](const Extent& extent) {
        return extent.reach + distance_along(direction_of(tram), to_glm(root_at(extent)));
    };
    const Json no_bound = get_field(new_instance("TRAM"), "first_attack");
    Json fields{{"attack_ring", ring},      {"attack_reach", *std::max_element(ring.begin(), ring.end())},
                {"attack_min_y", 1e9F},     {"attack_max_y", -1e9F},
                {"first_attack", no_bound}, {"farthest_attack", no_bound},
                {"extents", Json::array()}};
    const Extent* farthest = extents.data();
    for (const Extent& extent : extents) {
        fields["extents"].push_back(
            {{"frame", extent.frame},
             {"angle", static_cast<int>(steps_from_degrees(std::isfinite(extent.angle) ? extent.angle * 180 / pi : 0))},
             {"reach", hundredths<std::uint16_t>(extent.reach)},
             {"min_y", hundredths<std::int16_t>(extent.min_y)},
             {"max_y", hundredths<std::int16_t>(extent.max_y)}});
        fields["attack_min_y"] = std::min(fields["attack_min_y"].get<float>(), extent.min_y);
        fields["attack_max_y"] = std::max(fields["attack_max_y"].get<float>(), extent.max_y);
        farthest = full_reach(extent) > full_reach(*farthest) ? &extent : farthest;
    }
    if (!extents.empty()) {
        fields["first_attack"] = bound_to_json(extents.front(), root_at(extents.front()));
        fields["farthest_attack"] = bound_to_json(*farthest, root_at(*farthest));
    }
    set_fields(tram, fields);
}

void recompute_derived(Instance& tram, const Body& body) {
    PosedBody posed(body, read_motion(tram));
    const Motion& motion = posed.motion();
    std::vector<Stature> statures;
    for (std::size_t frame = 0; frame < motion.frames; ++frame) {
        statures.push_back(posed.stature(frame));
    }
    write_positions(tram, statures);

    const Field& bones_field = member_of(field_of("TRAM", "attacks"), "bones");
    Json attacks = get_field(tram, "attacks");
    std::vector<Extent> extents;
    AttackRing ring{};
    for (std::size_t i = 0; i < attacks.size(); ++i) {
        attacks[i]["first_extent"] = extents.size();
        const JsonView attack(attacks[i]);
        const std::int64_t bones = integer_from_json(bones_field, attack["bones"]);
        const auto start = attack["start"].as<std::uint32_t>();
        const std::size_t end = std::min<std::size_t>(attack["end"].as<std::uint32_t>() + 1, motion.frames);
        for (std::size_t frame = start; frame < end; ++frame) {
            const std::vector<glm::vec3> points = posed.corners(frame, bones);
            widen_ring(ring, points);
            extents.push_back(
                measure_extent({frame, i, frame - start}, points, motion.root[frame], direction_of(tram)));
        }
    }
    set_fields(tram, Json{{"attacks", attacks}});
    write_extents(tram, extents, ring);
}

} // namespace troupe::oni
