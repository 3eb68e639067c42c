#include "oni/body/strips.hpp"

#include <map>

namespace troupe::oni {
namespace {

constexpr std::uint32_t strip_start = 0x80000000;

struct Corner {
    std::size_t triangle;
    std::uint32_t point;
};

/// For each directed edge, the corners that face it.
using Edges = std::multimap<std::pair<std::uint32_t, std::uint32_t>, Corner>;

/// Extends a strip of three indices for as long as a free triangle adjoins it, and returns those that it took.
std::vector<std::size_t> extend_strip(std::vector<std::uint32_t>& strip, const Edges& edges, std::vector<bool>& used) {
    std::vector<std::size_t> taken;
    for (bool grew = true; grew;) {
        const std::uint32_t a = strip[strip.size() - 2];
        const std::uint32_t b = strip.back();
        auto [edge, end] = edges.equal_range(strip.size() % 2 == 0 ? std::pair(a, b) : std::pair(b, a));
        while (edge != end && used[edge->second.triangle]) {
            ++edge;
        }
        grew = edge != end;
        if (grew) {
            used[edge->second.triangle] = true;
            taken.push_back(edge->second.triangle);
            strip.push_back(edge->second.point);
        }
    }
    return taken;
}

} // namespace

std::vector<Triangle> triangles_of(std::span<const std::uint32_t> strips) {
    std::vector<Triangle> triangles;
    std::size_t start = 0;
    for (std::size_t i = 0; i < strips.size(); ++i) {
        start = (strips[i] & strip_start) != 0 ? i : start;
        if (i >= start + 2) {
            const std::uint32_t a = strips[i - 2] & ~strip_start;
            const std::uint32_t b = strips[i - 1];
            triangles.push_back((i - start) % 2 == 0 ? Triangle{a, b, strips[i]} : Triangle{b, a, strips[i]});
        }
    }
    return triangles;
}

std::vector<std::uint32_t> make_strips(std::span<const Triangle> triangles) {
    Edges edges;
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        for (std::size_t turn = 0; turn < 3; ++turn) {
            edges.insert({{triangles[i][turn], triangles[i][(turn + 1) % 3]}, {i, triangles[i][(turn + 2) % 3]}});
        }
    }
    std::vector<std::uint32_t> strips;
    std::vector<bool> used(triangles.size());
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        if (used[i]) {
            continue;
        }
        used[i] = true;
        // A strip can leave its first triangle by any of three edges: try each, and keep the longest.
        std::vector<std::uint32_t> best;
        for (std::size_t turn = 0; turn < 3; ++turn) {
            std::vector strip{triangles[i][turn], triangles[i][(turn + 1) % 3], triangles[i][(turn + 2) % 3]};
            for (const std::size_t taken : extend_strip(strip, edges, used)) {
                used[taken] = false;
            }
            best = strip.size() > best.size() ? strip : best;
        }
        best.resize(3);
        extend_strip(best, edges, used);
        best.front() |= strip_start;
        strips.insert(strips.end(), best.begin(), best.end());
    }
    return strips;
}

} // namespace troupe::oni
