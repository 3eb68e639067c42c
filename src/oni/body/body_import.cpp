#include "oni/body/body_import.hpp"

#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "oni/rules.hpp"
#include "troupe/core/limits.hpp"

namespace troupe::oni {
namespace {

struct Vertex {
    glm::vec3 point;
    glm::vec3 normal;
    glm::vec2 uv;
};

using Face = std::array<Vertex, 3>;

/// Collects one bone's triangles, and shares the vertices that are equal.
struct MeshBuilder {
    Geometry geometry;
    std::map<std::array<float, 8>, std::uint32_t> vertices;
    std::map<scene::Link, std::size_t> material_uses;

    void add(const Face& face, scene::Link material) {
        std::array<std::uint32_t, 3> triangle{};
        for (std::size_t corner = 0; corner < face.size(); ++corner) {
            const auto& [p, n, uv] = face.at(corner);
            const std::array key{p.x, p.y, p.z, n.x, n.y, n.z, uv.x, uv.y};
            if (!is_finite(key)) {
                fail("a vertex lies too far away");
            }
            const auto [entry, is_new] = vertices.emplace(key, static_cast<std::uint32_t>(geometry.points.size()));
            if (is_new) {
                geometry.points.push_back(to_vec3(p));
                geometry.normals.push_back(to_vec3(n));
                geometry.uvs.push_back({uv.x, uv.y});
            }
            triangle.at(corner) = entry->second;
        }
        geometry.triangles.push_back(triangle);
        ++material_uses[material];
    }
};

/// From the bind pose, in metres, to a bone's own frame, in units.
glm::mat4 bind_to_bone(const Rig::Joint& joint) {
    return glm::inverse(scene::to_matrix({glm::vec3(joint.bind[3]), joint.rest, glm::vec3(metres_per_unit)}));
}

/// The weight of a joint that is no Oni bone, such as a finger, goes to the bone that it hangs from.
std::size_t dominant_bone(const scene::Primitive& primitive, std::span<const std::uint32_t> corners,
                          const scene::Skin& skin, const Rig& rig) {
    std::vector<float> weights(rig.joints.size());
    for (const std::uint32_t vertex : corners) {
        for (int i = 0; i < 4; ++i) {
            if (const std::size_t joint = primitive.joints[vertex][i]; joint < skin.joints.size()) {
                weights[rig.bone_of[skin.joints[joint]].value_or(0)] += primitive.weights[vertex][i];
            }
        }
    }
    return static_cast<std::size_t>(std::max_element(weights.begin(), weights.end()) - weights.begin());
}

Face make_face(const scene::Primitive& primitive, std::span<const std::uint32_t> corners, const glm::mat4& matrix) {
    const glm::mat3 normal_matrix = glm::transpose(glm::inverse(glm::mat3(matrix)));
    Face face{};
    for (std::size_t corner = 0; corner < face.size(); ++corner) {
        const std::uint32_t i = corners[corner];
        face.at(corner) = {matrix * glm::vec4(primitive.positions[i], 1),
                           primitive.normals.empty() ? glm::vec3(0) : normal_matrix * primitive.normals[i],
                           primitive.uvs.empty() ? glm::vec2(0) : primitive.uvs[i]};
    }
    if (glm::determinant(matrix) < 0) {
        std::swap(face[0], face[2]);
    }
    const glm::vec3 flat = unit_or(glm::cross(face[1].point - face[0].point, face[2].point - face[0].point), {0, 1, 0});
    for (Vertex& vertex : face) {
        vertex.normal = unit_or(vertex.normal, flat);
    }
    return face;
}

/// Returns false for a mesh that belongs to no bone.
bool add_node(const scene::Scene& scene, const Rig& rig, std::span<const glm::mat4> rest, std::size_t index,
              std::vector<MeshBuilder>& builders) {
    const scene::Node& node = scene.nodes[index];
    const auto is_bone = [&](std::size_t joint) { return rig.bone_of[joint].has_value(); };
    if (node.skin &&
        std::none_of(scene.skins[*node.skin].joints.begin(), scene.skins[*node.skin].joints.end(), is_bone)) {
        return false;
    }
    std::vector<glm::mat4> to_bone;
    for (const Rig::Joint& joint : rig.joints) {
        to_bone.push_back(bind_to_bone(joint) * (node.skin
                                                     ? rig.skin_to_bind[*node.skin]
                                                     : joint.bind * glm::inverse(rest[joint.node]) * rest[index]));
    }
    for (const scene::Primitive& primitive : scene.meshes[*node.mesh].primitives) {
        const bool is_skinned = node.skin && !primitive.joints.empty() && !primitive.weights.empty();
        if (!is_skinned && !rig.bone_of[index]) {
            return false;
        }
        for (std::size_t i = 0; i + 3 <= primitive.indices.size(); i += 3) {
            const std::span<const std::uint32_t> corners = std::span(primitive.indices).subspan(i, 3);
            const std::size_t bone =
                is_skinned ? dominant_bone(primitive, corners, scene.skins[*node.skin], rig) : *rig.bone_of[index];
            builders[bone].add(make_face(primitive, corners, to_bone[bone]), primitive.material);
        }
    }
    return true;
}

void finish_bone(ImportedBody& imported, const Rig& rig, std::size_t bone, MeshBuilder& builder) {
    const Rig::Joint& joint = rig.joints[bone];
    const std::string name = bone_name(bone, rig.joints.size());
    const glm::vec3 translation = bind_to_bone(rig.joints[joint.parent]) * joint.bind[3];
    imported.body.bones.push_back(
        {joint.parent, bone == 0 ? rig.notes.pelvis_offset : to_vec3(translation), std::move(builder.geometry)});

    const auto& uses = builder.material_uses;
    const auto most =
        std::max_element(uses.begin(), uses.end(), [](const auto& a, const auto& b) { return a.second < b.second; });
    imported.materials.push_back(uses.empty() ? scene::Link() : most->first);
    if (uses.empty()) {
        imported.findings.push_back(
            rules::empty_bone.in({}, "no triangle belongs to {}, so it will be invisible", name));
    } else if (uses.size() > 1) {
        imported.findings.push_back(rules::several_materials.in(
            {}, "{} has {} materials, but the game gives a bone only one texture. It gets the one that is used most",
            name, uses.size()));
    }
}

std::vector<Face> faces_of(const Geometry& geometry) {
    std::vector<Face> faces;
    for (const auto& triangle : geometry.triangles) {
        Face& face = faces.emplace_back();
        for (std::size_t corner = 0; corner < face.size(); ++corner) {
            const std::uint32_t i = triangle.at(corner);
            face.at(corner) = {to_glm(geometry.points[i]),
                               unit_or(to_glm(geometry.normals[i]), {0, 1, 0}),
                               {geometry.uvs[i][0], geometry.uvs[i][1]}};
        }
    }
    return faces;
}

constexpr float point_noise = 1e-3F;

bool same_face(const Face& a, const Face& b) {
    constexpr float uv_noise = 1e-4F;
    constexpr float normal_noise = 0.05F;
    const auto same_vertex = [&](const Vertex& v, const Vertex& w) {
        return glm::distance(v.point, w.point) < point_noise && glm::distance(v.uv, w.uv) < uv_noise &&
               glm::distance(v.normal, w.normal) < normal_noise;
    };
    Face turned = b;
    for (std::size_t turn = 0; turn < turned.size(); ++turn) {
        if (std::equal(a.begin(), a.end(), turned.begin(), same_vertex)) {
            return true;
        }
        std::rotate(turned.begin(), turned.begin() + 1, turned.end());
    }
    return false;
}

} // namespace

ImportedBody import_body(const scene::Scene& scene, const Rig& rig) {
    ImportedBody imported{.body = {.order = rig.order}};
    const std::vector<glm::mat4> rest = scene::world_matrices(scene);
    std::vector<MeshBuilder> builders(rig.joints.size());
    std::uint64_t corners = 0;
    for (std::size_t index = 0; index < scene.nodes.size(); ++index) {
        const scene::Node& node = scene.nodes[index];
        if (!node.mesh) {
            continue;
        }
        for (const scene::Primitive& primitive : scene.meshes[*node.mesh].primitives) {
            check_limit(corners += primitive.indices.size(), limits::body_elements, "corners of triangles");
        }
        if (!add_node(scene, rig, rest, index, builders)) {
            imported.findings.push_back(rules::loose_mesh.in(
                {}, "the mesh {} is left out, because it belongs to no bone of the body", in_quotes(node.name)));
        } else if (!scene.meshes[*node.mesh].target_names.empty()) {
            imported.findings.push_back(rules::shape_keys.in(
                {}, "the shape keys of the mesh {} are left out, because Oni has none", in_quotes(node.name)));
        }
    }
    for (std::size_t bone = 0; bone < builders.size(); ++bone) {
        finish_bone(imported, rig, bone, builders[bone]);
    }
    return imported;
}

bool same_geometry(const Geometry& a, const Geometry& b) {
    // Triangles are looked up by a sum of their coordinates, which doesn't depend on the corner they start at.
    const auto sum = [](const Face& face) {
        return glm::dot(face[0].point + face[1].point + face[2].point, glm::vec3(0.3F, 0.5F, 0.7F));
    };
    constexpr float window = 3 * point_noise;
    std::multimap<float, Face> unmatched;
    for (const Face& face : faces_of(b)) {
        unmatched.emplace(sum(face), face);
    }
    for (const Face& face : faces_of(a)) {
        const auto end = unmatched.upper_bound(sum(face) + window);
        const auto match = std::find_if(unmatched.lower_bound(sum(face) - window), end,
                                        [&](const auto& other) { return same_face(face, other.second); });
        if (match == end) {
            return false;
        }
        unmatched.erase(match);
    }
    return unmatched.empty();
}

} // namespace troupe::oni
