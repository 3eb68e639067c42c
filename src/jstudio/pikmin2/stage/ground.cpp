#include "jstudio/pikmin2/stage/ground.hpp"

#include "core/fail.hpp"
#include "jstudio/j3d/sections.hpp"

#include <algorithm>

namespace troupe::jstudio::pikmin2 {

Ground::Ground(ByteView grid) {
    constexpr std::size_t triangle_size = 76;
    constexpr std::uint64_t largest_grid = 32U << 20U;
    check_limit(grid.size(), largest_grid, "bytes of ground");
    ByteReader in(grid, Endian::big);
    points_.resize(in.count(in.u32(), sizeof(glm::vec3), "points"));
    for (glm::vec3& point : points_) {
        point = {j3d::read_number(in), j3d::read_number(in), j3d::read_number(in)};
        least_x_ = std::min(least_x_, point.x);
        most_x_ = std::max(most_x_, point.x);
    }
    for (std::size_t left = in.count(in.u32(), triangle_size, "triangles"); left > 0; --left) {
        Floor floor{{in.u32(), in.u32(), in.u32()}};
        if (*std::max_element(floor.corners.begin(), floor.corners.end()) >= points_.size()) {
            in.fail(fmt::format("a triangle names a point past the {} that there are", points_.size()));
        }
        for (glm::vec4& plane : floor.planes) {
            plane = {in.f32(), in.f32(), in.f32(), in.f32()};
        }
        if (floor.planes[0].y > 0) {
            const auto [west, east] =
                std::minmax({points_[floor.corners[0]].x, points_[floor.corners[1]].x, points_[floor.corners[2]].x});
            for (std::size_t strip = strip_at(west - 1); strip <= strip_at(east + 1); ++strip) {
                strips_[strip].push_back(static_cast<std::uint32_t>(floors_.size()));
            }
            floors_.push_back(floor);
        }
    }
}

std::size_t Ground::strip_at(float x) const {
    const float share = (x - least_x_) / (most_x_ - least_x_ + 1);
    return share > 0 ? static_cast<std::size_t>(std::min(share, 1.0F) * static_cast<float>(strips_.size() - 1)) : 0;
}

std::optional<float> Ground::height_at(float x, float z) const {
    constexpr float on_the_edge = 1e-3F;
    std::optional<float> highest;
    for (const std::uint32_t index : strips_[strip_at(x)]) {
        const std::array<glm::vec4, 4>& planes = floors_[index].planes;
        const float y = (planes[0].w - planes[0].x * x - planes[0].z * z) / planes[0].y;
        const auto is_inside = [&](const glm::vec4& edge) {
            return edge.x * x + edge.y * y + edge.z * z - edge.w <= on_the_edge;
        };
        if (std::abs(y) < 1e9F && (!highest || y > *highest) &&
            std::all_of(planes.begin() + 1, planes.end(), is_inside)) {
            highest = y;
        }
    }
    return highest;
}

scene::Primitive Ground::triangles() const {
    scene::Primitive primitive{.positions = points_};
    for (const auto& [corners, planes] : floors_) {
        const glm::vec3& first = points_[corners[0]];
        const bool faces_up = glm::cross(points_[corners[1]] - first, points_[corners[2]] - first).y > 0;
        primitive.indices.insert(primitive.indices.end(),
                                 {corners[0], corners[faces_up ? 1 : 2], corners[faces_up ? 2 : 1]});
    }
    return primitive;
}

} // namespace troupe::jstudio::pikmin2
