#pragma once

#include "scene/scene.hpp"

namespace troupe::jstudio::pikmin2 {

/// What creatures stand on: the triangles of a map's `grid.bin` that face up.
class Ground {
public:
    Ground() = default;
    explicit Ground(ByteView grid);

    /// The highest ground above or below a point. Nothing outside the map.
    [[nodiscard]] std::optional<float> height_at(float x, float z) const;

    /// For an editor to put things on.
    [[nodiscard]] scene::Primitive triangles() const;

private:
    struct Floor {
        std::array<std::uint32_t, 3> corners;
        std::array<glm::vec4, 4> planes; ///< Its own, and one through each edge. Each is a normal and a distance.
    };

    [[nodiscard]] std::size_t strip_at(float x) const;

    std::vector<glm::vec3> points_;
    std::vector<Floor> floors_;
    float least_x_ = 0;
    float most_x_ = 0;
    std::array<std::vector<std::uint32_t>, 32> strips_; ///< The floors that reach into each stretch of x.
};

} // namespace troupe::jstudio::pikmin2
