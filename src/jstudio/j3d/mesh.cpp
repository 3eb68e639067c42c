#include "jstudio/j3d/mesh.hpp"

#include "jstudio/j3d/bake.hpp"

#include <glm/gtc/matrix_inverse.hpp>

#include <algorithm>

namespace troupe::jstudio::j3d {
namespace {

/// What a draw matrix does to its vertices.
struct Binding {
    glm::mat4 to_model{1};
    glm::mat3 for_normals{1};
    glm::u16vec4 joints{0};
    glm::vec4 weights{1, 0, 0, 0};
};

bool can_invert(const glm::dmat4& matrix) {
    return std::abs(glm::determinant(matrix)) > 1e-18;
}

/// A Scene holds four joints for each vertex. Of more, the strongest share the whole weight.
Binding binding_of(const DrawMatrix& matrix, std::span<const glm::dmat4> binds) {
    std::map<std::uint16_t, float> by_joint;
    for (const Influence& influence : matrix.influences) {
        by_joint[influence.joint] += influence.weight;
    }
    std::vector<std::pair<std::uint16_t, float>> strongest(by_joint.begin(), by_joint.end());
    std::stable_sort(strongest.begin(), strongest.end(),
                     [](const auto& a, const auto& b) { return a.second > b.second; });
    Binding binding;
    for (std::size_t i = 0; i < std::min<std::size_t>(strongest.size(), 4) && strongest[i].second > 1e-6F; ++i) {
        binding.joints[static_cast<int>(i)] = strongest[i].first;
        binding.weights[static_cast<int>(i)] = strongest[i].second;
    }
    binding.weights /= binding.weights.x + binding.weights.y + binding.weights.z + binding.weights.w;
    if (matrix.is_rigid) {
        binding.to_model = binds[binding.joints.x];
        binding.for_normals = glm::inverseTranspose(glm::mat3(binding.to_model));
    }
    return binding;
}

class PrimitiveBuilder {
public:
    PrimitiveBuilder(const Model& model, const Shape& shape, const Baked& baked)
        : model_(model), shape_(shape), baked_(baked) {}

    scene::Primitive build(std::span<const Binding> bindings, bool is_skinned) {
        std::map<std::array<std::uint16_t, 5>, std::uint32_t> known;
        std::vector<std::uint32_t> vertices;
        for (const Corner& corner : shape_.corners) {
            const std::array key{corner.indices[attribute::position], corner.indices[attribute::normal],
                                 corner.indices[attribute::color], corner.indices[uv_list()], corner.matrix};
            const auto [vertex, is_new] = known.try_emplace(key, static_cast<std::uint32_t>(known.size()));
            if (is_new) {
                add_vertex(corner, bindings[corner.matrix], is_skinned);
            }
            vertices.push_back(vertex->second);
        }
        const bool shows_backs = model_.materials[shape_.material].cull == Cull::front;
        for (std::size_t i = 0; i < shape_.triangles.size(); ++i) {
            primitive_.indices.push_back(vertices[shape_.triangles[shows_backs ? i : i / 3 * 3 + 2 - i % 3]]);
        }
        primitive_.material = baked_.material;
        return std::move(primitive_);
    }

private:
    [[nodiscard]] std::size_t uv_list() const { return attribute::uv + baked_.coordinates.uv_set.value_or(0); }

    void add_vertex(const Corner& corner, const Binding& binding, bool is_skinned) {
        const auto value = [&](std::size_t list) { return model_.lists[list][corner.indices[list]]; };
        primitive_.positions.emplace_back(binding.to_model * glm::vec4(glm::vec3(value(attribute::position)), 1));
        if (shape_.has[attribute::normal]) {
            primitive_.normals.push_back(binding.for_normals * glm::vec3(value(attribute::normal)));
        }
        if (baked_.coordinates.uv_set) {
            primitive_.uvs.push_back(baked_.coordinates.matrix * glm::vec3(glm::vec2(value(uv_list())), 1));
        }
        if (baked_.has_vertex_colors || baked_.has_vertex_alpha) {
            const glm::vec4 color = scene::from_srgb(value(attribute::color));
            primitive_.colors.emplace_back(baked_.has_vertex_colors ? glm::vec3(color) : glm::vec3(1),
                                           baked_.has_vertex_alpha ? color.a : 1);
        }
        if (is_skinned) {
            primitive_.joints.push_back(binding.joints);
            primitive_.weights.push_back(binding.weights);
        }
    }

    const Model& model_;
    const Shape& shape_;
    const Baked& baked_;
    scene::Primitive primitive_;
};

} // namespace

std::vector<glm::dmat4> bind_matrices(const Model& model) {
    std::vector<glm::dmat4> binds = matrices_of(model.skeleton, model.skeleton.rest());
    for (const auto& [joint, inverse_bind] : model.inverse_binds) {
        binds[joint] = can_invert(inverse_bind) ? glm::affineInverse(inverse_bind) : binds[joint];
    }
    // A joint that rests at a scale of 0 may still grow in a clip.
    std::replace_if(
        binds.begin(), binds.end(), [](const glm::dmat4& bind) { return !can_invert(bind); }, glm::dmat4(1));
    return binds;
}

std::vector<scene::Primitive> primitives_of(const Model& model, scene::Scene& scene, bool is_skinned) {
    const std::vector<glm::dmat4> binds = bind_matrices(model);
    std::vector<Binding> bindings(model.matrices.size());
    std::transform(model.matrices.begin(), model.matrices.end(), bindings.begin(),
                   [&](const DrawMatrix& matrix) { return binding_of(matrix, binds); });
    Baker baker(model, scene);
    std::vector<scene::Primitive> primitives;
    for (const Shape& shape : model.shapes) {
        if (!shape.triangles.empty()) {
            const Baked baked = baker.bake(shape);
            primitives.push_back(PrimitiveBuilder(model, shape, baked).build(bindings, is_skinned));
        }
    }
    return primitives;
}

void fasten(std::vector<scene::Primitive>& primitives, std::size_t joint, const glm::dmat4& bind) {
    for (scene::Primitive& primitive : primitives) {
        for (glm::vec3& position : primitive.positions) {
            position = bind * glm::dvec4(position, 1);
        }
        for (glm::vec3& normal : primitive.normals) {
            normal = bind * glm::dvec4(normal, 0);
        }
        primitive.joints.assign(primitive.positions.size(), glm::u16vec4(joint, 0, 0, 0));
        primitive.weights.assign(primitive.positions.size(), glm::vec4(1, 0, 0, 0));
    }
}

} // namespace troupe::jstudio::j3d
