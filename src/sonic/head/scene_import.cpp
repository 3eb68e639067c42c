#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "sonic/head/head.hpp"
#include "sonic/head/scene.hpp"
#include "sonic/rules.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

namespace troupe::sonic {
namespace {

/// A step's expression is a signed byte.
constexpr std::int64_t last_expression = 127;

/// Distances that matching by position may measure, which is a few seconds' work.
constexpr std::uint64_t most_comparisons = 400'000'000;

/// One of the shapes that a primitive's vertices have.
struct MeshShape {
    std::size_t expression;
    std::size_t target;
};

/// The number that a shape key's name opens with: 4 for `04_eh`. Without a name, it counts from 1.
std::optional<std::size_t> expression_named(std::string_view name, std::size_t target) {
    const auto number = name.empty() ? static_cast<std::int64_t>(target) + 1
                                     : parse_integer(name.substr(0, name.find_first_not_of("0123456789")));
    return number && *number <= last_expression ? std::optional(static_cast<std::size_t>(*number)) : std::nullopt;
}

glm::vec3 transformed(const glm::mat4& matrix, glm::vec3 point) {
    return matrix * glm::vec4(point, 1);
}

/// A node, and three of its points in ascending order.
using PointTriangle = std::array<std::size_t, 4>;

PointTriangle point_triangle(std::size_t node, std::array<std::size_t, 3> points) {
    std::sort(points.begin(), points.end());
    return {node, points[0], points[1], points[2]};
}

std::set<PointTriangle> point_triangles(const Model& model) {
    std::set<PointTriangle> triangles;
    for (std::size_t node = 0; node < model.nodes.size(); ++node) {
        const std::optional<Attach>& attach = model.nodes[node].attach;
        for (const MeshSet& set : attach ? std::span(attach->mesh_sets) : std::span<const MeshSet>{}) {
            for (const auto& [a, b, c] : triangles_of(set)) {
                triangles.insert(point_triangle(node, {a.point, b.point, c.point}));
            }
        }
    }
    return triangles;
}

/// What a motion alone tells of its model: the points of the nodes that it animates.
Model model_implied_by(const Motion& motion) {
    Model model;
    for (const NodeMotion& entry : motion.nodes) {
        Node& node = model.nodes.emplace_back();
        if (!entry.points.empty()) {
            node.attach = Attach{.points = entry.points.front().value};
        }
    }
    return model;
}

class Importer {
public:
    Importer(const Head& head, const scene::Scene& scene, float tolerance)
        : head_(&head), scene_(&scene), tolerance_(tolerance), triangles_(point_triangles(head.model)) {
        scene::Scene rest;
        for (const Node& node : head.model.nodes) {
            rest.nodes.push_back({.parent = node.parent, .local = transform_of(node, true)});
        }
        for (const glm::mat4& world : scene::world_matrices(rest)) {
            world_to_node_.push_back(glm::inverse(world));
        }
    }

    void read_meshes() {
        result_.findings = scene_->findings;
        const std::vector<glm::mat4> worlds = scene::world_matrices(*scene_);
        for (std::size_t i = 0; i < scene_->nodes.size(); ++i) {
            if (const scene::Link mesh = scene_->nodes[i].mesh) {
                const std::vector<MeshShape> shapes = shapes_of(scene_->meshes[*mesh]);
                for (const scene::Primitive& primitive : scene_->meshes[*mesh].primitives) {
                    read_primitive(primitive, shapes, worlds[i]);
                }
            }
        }
        if (matched_ <= mistagged_) {
            fail("its vertices aren't this head's points; sculpt troupe's export of the same head, add no vertices, "
                 "and keep its second UV map");
        }
        if (unmatched_ > 0) {
            result_.findings.push_back(rules::unmatched_vertices.at(
                "", "{} left out, being no point of this head", counted(unmatched_, "vertex was", "vertices were")));
        }
    }

    Sculpting apply_to(Head& head) {
        refuse_z_up();
        warn_of_missing_expressions();
        add_missing_keys(head);
        std::size_t torn = 0;
        for (const auto& [where, seen] : sightings_) {
            const auto [node, expression, point] = where;
            if (glm::distance(seen.furthest, original(node, expression, point)) <= tolerance_) {
                continue;
            }
            std::vector<ShapeKey>& keys = head.motion.nodes[node].points;
            std::optional<Attach>& attach = head.model.nodes[node].attach;
            if (!keys.empty()) {
                move_point(keys[expression].value[point], seen.furthest);
                ++result_.moved_by_expression[expression];
            } else if (attach && expression == 0) {
                move_point(attach->points[point], seen.furthest);
                ++result_.moved_in_model;
            }
            torn += seen.torn ? 1 : 0;
        }
        if (torn > 0) {
            result_.findings.push_back(rules::torn_seam.at(
                "", "the vertices that show one point moved apart in {}; the one that moved most was taken",
                counted(torn, "place")));
        }
        return std::move(result_);
    }

private:
    /// Where the vertices of one point are in one expression. Seams give a point several.
    struct Sighting {
        glm::vec3 furthest;
        bool torn = false;
    };

    /// In glTF's axes. An expression that the head lacks starts as its neutral face.
    [[nodiscard]] glm::vec3 original(std::size_t node, std::size_t expression, std::size_t point) const {
        const std::vector<ShapeKey>& keys = head_->motion.nodes[node].points;
        const std::optional<Attach>& attach = head_->model.nodes[node].attach;
        if (keys.empty()) {
            return attach ? upright(to_glm(attach->points[point])) : glm::vec3{0};
        }
        return upright(to_glm(keys[expression < keys.size() ? expression : 0].value[point]));
    }

    /// With Blender's +Y Up off, every point has made a quarter turn.
    void refuse_z_up() const {
        std::size_t same = 0;
        std::size_t turned = 0;
        for (const auto& [where, seen] : sightings_) {
            const glm::vec3 was = original(where[0], where[1], where[2]);
            same += glm::distance(seen.furthest, was) <= tolerance_ ? 1U : 0U;
            turned += glm::distance(scene::from_z_up(seen.furthest), was) <= tolerance_ ? 1U : 0U;
        }
        if (turned > 2 * same && turned > sightings_.size() / 10) {
            fail("{}", scene::z_up_advice);
        }
    }

    void warn_of_missing_expressions() {
        std::set<std::pair<std::size_t, std::size_t>> seen;
        for (const auto& sighting : sightings_) {
            seen.emplace(sighting.first[0], sighting.first[1]);
        }
        std::set<std::size_t> missing;
        for (std::size_t node = 0; node < head_->motion.nodes.size(); ++node) {
            for (std::size_t expression = 1; expression < head_->motion.nodes[node].points.size(); ++expression) {
                if (seen.contains({node, 0}) && !seen.contains({node, expression})) {
                    missing.insert(expression);
                }
            }
        }
        if (!missing.empty()) {
            result_.findings.push_back(rules::missing_shape_key.at(
                "", "it has no shape key for {} {}, so nothing changes there",
                missing.size() > 1 ? "the expressions" : "expression", fmt::join(missing, ", ")));
        }
    }

    std::vector<MeshShape> shapes_of(const scene::Mesh& mesh) {
        std::vector<MeshShape> shapes;
        std::set<std::size_t> taken{0};
        for (std::size_t target = 0; target < mesh.target_names.size(); ++target) {
            const std::string& name = mesh.target_names[target];
            const std::optional<std::size_t> expression = expression_named(name, target);
            if (expression && taken.insert(*expression).second) {
                shapes.push_back({*expression, target});
            } else {
                result_.findings.push_back(rules::unknown_shape_key.at(
                    "", "the shape key {} was left out: its name doesn't start with an expression number of its own",
                    in_quotes(name)));
            }
        }
        return shapes;
    }

    [[nodiscard]] std::optional<PointTag> tag_of(const scene::Primitive& primitive, std::size_t vertex) const {
        for (const std::vector<glm::vec2>* uvs : {&primitive.second_uvs, &primitive.uvs}) {
            const std::optional<PointTag> tag = uvs->empty() ? std::nullopt : tag_in((*uvs)[vertex]);
            if (tag && tag->node < head_->model.nodes.size()) {
                return tag;
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] bool in_range(const PointTag& tag) const {
        return tag.point < point_count(head_->model.nodes[tag.node]) &&
               tag.expression < std::max<std::size_t>(head_->motion.nodes[tag.node].points.size(), 1);
    }

    /// Which vertices lie in one of the head's own triangles; all of them, if its triangles aren't known. The others'
    /// tags are false: they are another head's, or were blended from their neighbours' when the vertex was added.
    [[nodiscard]] std::vector<bool> in_known_triangles(const scene::Primitive& primitive) const {
        std::vector<bool> known(primitive.positions.size(), triangles_.empty());
        for (std::size_t i = 0; i + 2 < primitive.indices.size(); i += 3) {
            const std::uint32_t* corners = &primitive.indices[i];
            const auto a = tag_of(primitive, corners[0]);
            const auto b = tag_of(primitive, corners[1]);
            const auto c = tag_of(primitive, corners[2]);
            if (a && b && c && triangles_.count(point_triangle(a->node, {a->point, b->point, c->point})) != 0) {
                known[corners[0]] = known[corners[1]] = known[corners[2]] = true;
            }
        }
        return known;
    }

    /// The vertices that show a point of the head, each with that point.
    std::vector<std::pair<std::size_t, PointTag>> match(const scene::Primitive& primitive,
                                                        std::span<const MeshShape> shapes) {
        const std::vector<bool> known = in_known_triangles(primitive);
        std::vector<std::pair<std::size_t, PointTag>> vertices;
        for (std::size_t vertex = 0; vertex < primitive.positions.size(); ++vertex) {
            std::optional<PointTag> tag = tag_of(primitive, vertex);
            if (tag && tag->point == pupil_point) {
                result_.has_pupils = true;
                continue;
            }
            if (tag && !head_->model.nodes[tag->node].attach) {
                continue; // A still part of a model that wasn't given.
            }
            if (tag && !(known[vertex] && in_range(*tag))) {
                ++mistagged_;
                tag.reset();
            } else if (!tag && primitive.second_uvs.empty()) {
                tag = point_like(primitive, shapes, vertex);
            }
            if (tag) {
                vertices.emplace_back(vertex, *tag);
            }
            ++(tag ? matched_ : unmatched_);
        }
        return vertices;
    }

    /// For a mesh that has lost its tags: the point at the same neutral position. Shut lips have several there,
    /// and then the one that moves most like the vertex is taken.
    std::optional<PointTag> point_like(const scene::Primitive& primitive, std::span<const MeshShape> shapes,
                                       std::size_t vertex) {
        const glm::vec3 position = primitive.positions[vertex];
        std::optional<PointTag> best;
        float least = 0;
        for (std::size_t node = 0; node < head_->model.nodes.size(); ++node) {
            const std::size_t points = point_count(head_->model.nodes[node]);
            check_limit(comparisons_ += points, most_comparisons, "comparisons of untagged vertices");
            for (std::size_t point = 0; point < points; ++point) {
                float error = glm::distance(original(node, 0, point), position);
                if (!(error <= tolerance_)) {
                    continue;
                }
                comparisons_ += shapes.size();
                for (const MeshShape& shape : shapes) {
                    error += glm::distance(original(node, shape.expression, point),
                                           position + primitive.targets[shape.target].positions[vertex]);
                }
                if (!best || error < least) {
                    best = PointTag{node, point};
                    least = error;
                }
            }
        }
        return best;
    }

    void read_primitive(const scene::Primitive& primitive, std::span<const MeshShape> shapes, const glm::mat4& world) {
        const std::vector<std::pair<std::size_t, PointTag>> vertices = match(primitive, shapes);

        // Moving an object leaves its vertices as they were, but joining objects or applying a transform rewrites
        // them. Of the two readings, the one that leaves the mesh nearer to the head is meant.
        double local_error = 0;
        double world_error = 0;
        for (const auto& [vertex, tag] : vertices) {
            const glm::vec3 position = primitive.positions[vertex];
            const glm::vec3 was = original(tag.node, tag.expression, tag.point);
            local_error += glm::distance(position, was);
            world_error += glm::distance(transformed(world_to_node_[tag.node] * world, position), was);
        }
        for (const auto& [vertex, tag] : vertices) {
            const glm::mat4 to_node = world_error < local_error / 2 ? world_to_node_[tag.node] * world : glm::mat4{1};
            const glm::vec3 position = primitive.positions[vertex];
            see(tag, tag.expression, transformed(to_node, position));
            for (const MeshShape& shape : shapes) {
                see(tag, shape.expression,
                    transformed(to_node, position + primitive.targets[shape.target].positions[vertex]));
            }
        }
    }

    void see(const PointTag& tag, std::size_t expression, glm::vec3 position) {
        if (glm::any(glm::isnan(position)) || glm::any(glm::isinf(position))) {
            fail("point {} of node {} has no finite position", tag.point, tag.node);
        }
        Sighting& seen = sightings_.try_emplace({tag.node, expression, tag.point}, Sighting{position}).first->second;
        const glm::vec3 was = original(tag.node, expression, tag.point);
        seen.torn = seen.torn || glm::distance(seen.furthest, position) > tolerance_;
        if (glm::distance(position, was) > glm::distance(seen.furthest, was)) {
            seen.furthest = position;
        }
    }

    /// A new shape key adds expressions to every animated node, and makes a still node an animated one.
    void add_missing_keys(Head& head) const {
        const std::size_t had = expression_count(head.motion);
        std::size_t count = had;
        std::set<std::size_t> sculpted;
        for (const auto& sighting : sightings_) {
            const auto [node, expression, point] = sighting.first;
            count = std::max(count, expression + 1);
            if (expression != 0) {
                sculpted.insert(node);
            }
        }
        for (std::size_t node = 0; node < head.motion.nodes.size(); ++node) {
            std::vector<ShapeKey>& keys = head.motion.nodes[node].points;
            const std::optional<Attach>& attach = head.model.nodes[node].attach;
            if (keys.empty() && attach && sculpted.count(node) != 0) {
                keys.push_back({0, attach->points});
            }
            while (!keys.empty() && keys.size() < count) {
                keys.push_back({keys.back().frame + 1, keys.front().value});
            }
        }
        if (count > had) {
            head.motion.frames = std::max(head.motion.frames, static_cast<std::uint32_t>(count));
        }
    }

    /// A coordinate that only rounding has touched keeps its bits.
    void move_point(Vector& point, glm::vec3 to) const {
        const glm::vec3 moved = upright(to);
        const auto settle = [&](float& was, float now) { was = std::abs(now - was) > tolerance_ / 2 ? now : was; };
        settle(point.x, moved.x);
        settle(point.y, moved.y);
        settle(point.z, moved.z);
    }

    const Head* head_;
    const scene::Scene* scene_;
    float tolerance_;
    std::set<PointTriangle> triangles_;
    std::vector<glm::mat4> world_to_node_;
    std::map<std::array<std::size_t, 3>, Sighting> sightings_; ///< By node, expression and point.
    std::size_t matched_ = 0;
    std::size_t unmatched_ = 0;
    std::size_t mistagged_ = 0; ///< Among the unmatched.
    std::uint64_t comparisons_ = 0;
    Sculpting result_;
};

} // namespace

Sculpting apply_scene(Head& head, const scene::Scene& scene, float tolerance) {
    if (head.model.nodes.empty()) {
        head.model = model_implied_by(head.motion);
    }
    require_fit(head);
    const Head before = head;
    Importer importer(before, scene, tolerance);
    importer.read_meshes();
    return importer.apply_to(head);
}

} // namespace troupe::sonic
