#include "oni/body/body.hpp"

#include "oni/body/strips.hpp"
#include "oni/math.hpp"
#include "oni/templates/fields_json.hpp"
#include "troupe/core/limits.hpp"

namespace troupe::oni {
namespace {

glm::vec3 face_direction(const Geometry& geometry, const Triangle& triangle) {
    const glm::vec3 a = to_glm(geometry.points[triangle[0]]);
    return glm::cross(to_glm(geometry.points[triangle[1]]) - a, to_glm(geometry.points[triangle[2]]) - a);
}

void require_count(std::size_t count, std::string_view what, std::size_t wanted, std::string_view of) {
    if (count != wanted) {
        fail("it has {} {}, but {} {}", count, what, wanted, of);
    }
}

std::vector<Bone> read_bones(const InstanceFile& file, const Instance& trcm, std::vector<std::size_t>& order) {
    const auto count = static_cast<std::size_t>(integer_of(trcm, "bone_count"));
    const std::vector<Vec3> translations = values_of<Vec3>(require(file, trcm, "translations"), "translations");
    const std::vector<TreeEntry> tree = read_tree(require(file, trcm, "hierarchy"));
    require_count(translations.size(), "translations", count, "bones");
    require_count(tree.size(), "entries in its hierarchy", count, "bones");
    if (!all_finite(translations)) {
        fail("a bone's translation isn't a finite number");
    }
    std::vector<Bone> bones(count);
    for (const TreeStep& step : walk_tree(tree)) {
        order.push_back(step.bone);
        bones[step.bone] = {step.parent, translations[step.bone]};
    }
    return bones;
}

std::uint32_t add_instance(InstanceFile& file, std::string_view tag, const Json& fields) {
    Instance instance = new_instance(tag);
    set_fields(instance, fields);
    file.instances.push_back(std::move(instance));
    return id_of(file.instances.size() - 1);
}

Json tree_to_json(const Body& body) {
    std::vector<TreeEntry> tree(body.bones.size());
    for (std::size_t bone = tree.size() - 1; bone > 0; --bone) {
        TreeEntry& parent = tree[body.bones[bone].parent];
        tree[bone].parent = static_cast<std::uint8_t>(body.bones[bone].parent);
        tree[bone].sibling = std::exchange(parent.child, static_cast<std::uint8_t>(bone));
    }
    Json bones = Json::array();
    for (const TreeEntry& entry : tree) {
        bones.push_back({{"parent", entry.parent}, {"child", entry.child}, {"sibling", entry.sibling}});
    }
    return bones;
}

std::uint32_t add_geometry(InstanceFile& file, const Geometry& geometry) {
    if (geometry.points.size() > most_points || geometry.triangles.size() > most_triangles) {
        fail("it has {} points and {} triangles, but the engine takes {} and {} for a bone; simplify the mesh",
             geometry.points.size(), geometry.triangles.size(), most_points, most_triangles);
    }
    const std::vector<std::uint32_t> strips = make_strips(geometry.triangles);
    std::vector<Vec3> face_normals;
    std::vector<std::uint32_t> face_indices;
    for (const Triangle& triangle : triangles_of(strips)) {
        face_indices.push_back(static_cast<std::uint32_t>(face_normals.size()));
        face_normals.push_back(to_vec3(unit_or(face_direction(geometry, triangle), {0, 1, 0})));
    }
    const Bounds bounds = bounds_of(geometry.points);
    Json mesh;
    mesh["points"] = add_instance(file, "PNTA",
                                  {{"min", bounds.min},
                                   {"max", bounds.max},
                                   {"center", bounds.center},
                                   {"radius", bounds.radius},
                                   {"points", geometry.points}});
    mesh["normals"] = add_instance(file, "VCRA", {{"vectors", geometry.normals}});
    mesh["face_normals"] = add_instance(file, "VCRA", {{"vectors", face_normals}});
    mesh["uvs"] = add_instance(file, "TXCA", {{"uvs", geometry.uvs}});
    mesh["strips"] = add_instance(file, "IDXA", {{"indices", strips}});
    mesh["face_normal_indices"] = add_instance(file, "IDXA", {{"indices", face_indices}});
    return add_instance(file, "M3GM", mesh);
}

} // namespace

std::string bone_name(std::size_t bone, std::size_t bones) {
    return bones == character_bones && bone < bones ? std::string(bone_names()[bone].name)
                                                    : fmt::format("bone_{}", bone);
}

std::vector<TreeEntry> read_tree(const Instance& tria) {
    return values_of<TreeEntry, std::uint8_t>(tria, "bones");
}

std::vector<TreeStep> walk_tree(std::span<const TreeEntry> tree) {
    if (tree.empty()) {
        fail("it has no bones");
    }
    std::vector<TreeStep> steps;
    std::vector<bool> seen(tree.size());
    std::vector<TreeStep> pending{{0, 0}};
    while (!pending.empty()) {
        const TreeStep step = pending.back();
        pending.pop_back();
        if (step.bone >= tree.size()) {
            fail("its hierarchy leads to bone {}, but there are only {}", step.bone, tree.size());
        }
        if (seen[step.bone]) {
            fail("its hierarchy has a cycle: it reaches {} twice", bone_name(step.bone, tree.size()));
        }
        seen[step.bone] = true;
        steps.push_back(step);
        for (const TreeStep next :
             {TreeStep{tree[step.bone].sibling, step.parent}, TreeStep{tree[step.bone].child, step.bone}}) {
            if (next.bone != 0) {
                pending.push_back(next);
            }
        }
    }
    if (const auto lost = std::find(seen.begin(), seen.end(), false); lost != seen.end()) {
        fail("its hierarchy never reaches {}", bone_name(static_cast<std::size_t>(lost - seen.begin()), tree.size()));
    }
    return steps;
}

Bounds bounds_of(std::span<const Vec3> points) {
    glm::vec3 low = points.empty() ? glm::vec3(0) : to_glm(points.front());
    glm::vec3 high = low;
    for (const Vec3& point : points) {
        low = glm::min(low, to_glm(point));
        high = glm::max(high, to_glm(point));
    }
    const glm::vec3 center = (low + high) / 2.0F;
    float radius = 0;
    for (const Vec3& point : points) {
        radius = std::max(radius, glm::distance(center, to_glm(point)));
    }
    return {to_vec3(low), to_vec3(high), to_vec3(center), radius};
}

Geometry read_geometry(const InstanceFile& file, const Instance& m3gm) {
    const auto indices = [&](std::string_view key) { return integers_of(require(file, m3gm, key), "indices"); };
    Geometry geometry{values_of<Vec3>(require(file, m3gm, "points"), "points"),
                      values_of<Vec3>(require(file, m3gm, "normals"), "vectors"),
                      values_of<Vec2>(require(file, m3gm, "uvs"), "uvs"), triangles_of(indices("strips")),
                      follow(file, m3gm, "texture")};
    const std::vector<Vec3> face_normals = values_of<Vec3>(require(file, m3gm, "face_normals"), "vectors");
    const std::vector<std::uint32_t> face_indices = indices("face_normal_indices");
    require_count(geometry.normals.size(), "normals", geometry.points.size(), "points");
    require_count(geometry.uvs.size(), "UVs", geometry.points.size(), "points");
    require_count(face_indices.size(), "face normal indices", geometry.triangles.size(), "triangles in its strips");
    if (!all_finite(geometry.points) || !all_finite(geometry.uvs)) {
        fail("a point or a UV isn't a finite number");
    }
    for (std::size_t i = 0; i < face_indices.size(); ++i) {
        Triangle& triangle = geometry.triangles[i];
        if (const std::uint32_t last = std::max({triangle[0], triangle[1], triangle[2]});
            last >= geometry.points.size()) {
            fail("triangle {} uses point {}, but there are only {}", i, last, geometry.points.size());
        }
        if (face_indices[i] >= face_normals.size()) {
            fail("triangle {} uses face normal {}, but there are only {}", i, face_indices[i], face_normals.size());
        }
        // The engine culls by the face normal, whatever the order of the points.
        if (glm::dot(face_direction(geometry, triangle), to_glm(face_normals[face_indices[i]])) < 0) {
            std::swap(triangle[0], triangle[2]);
        }
    }
    return geometry;
}

const Instance& level_of_detail(const InstanceFile& file, std::size_t index, std::size_t lod) {
    const Instance& body = file.instances.at(index);
    if (body.tag != "TRBS" && body.tag != "TRCM") {
        fail("a {} is no body: that would be a TRBS or a TRCM", printable(body.tag));
    }
    return body.tag == "TRCM" ? body : require(file, integers_of(body, "levels").at(lod), "TRCM");
}

Body read_body(const InstanceFile& file, std::size_t index, std::size_t lod) {
    Body body;
    body.bones = read_bones(file, level_of_detail(file, index, levels_of_detail - 1), body.order);
    const std::vector<std::uint32_t> meshes =
        integers_of(require(file, level_of_detail(file, index, lod), "geometry"), "meshes");
    require_count(meshes.size(), "meshes", body.bones.size(), "bones");
    std::uint64_t elements = 0;
    for (std::size_t bone = 0; bone < meshes.size(); ++bone) {
        Geometry& geometry = body.bones[bone].geometry;
        within(bone_name(bone, meshes.size()),
               [&] { geometry = read_geometry(file, require(file, meshes[bone], "M3GM")); });
        elements += geometry.points.size() + geometry.triangles.size();
        check_limit(elements, limits::body_elements, "points and triangles");
    }
    return body;
}

std::uint32_t add_body(InstanceFile& file, const Body& body, std::span<const std::uint32_t> kept_meshes) {
    std::vector<std::uint32_t> meshes(kept_meshes.begin(), kept_meshes.end());
    meshes.resize(body.bones.size());
    std::vector<Vec3> translations;
    for (std::size_t bone = 0; bone < meshes.size(); ++bone) {
        if (meshes[bone] == 0) {
            within(bone_name(bone, meshes.size()),
                   [&] { meshes[bone] = add_geometry(file, body.bones[bone].geometry); });
        }
        translations.push_back(body.bones[bone].translation);
    }
    Json trcm{{"bone_count", meshes.size()}};
    trcm["geometry"] = add_instance(file, "TRGA", {{"meshes", meshes}});
    trcm["translations"] = add_instance(file, "TRTA", {{"translations", translations}});
    trcm["hierarchy"] = add_instance(file, "TRIA", {{"bones", tree_to_json(body)}});
    return add_instance(file, "TRCM", trcm);
}

std::size_t triangle_count(const Body& body) {
    std::size_t count = 0;
    for (const Bone& bone : body.bones) {
        count += bone.geometry.triangles.size();
    }
    return count;
}

} // namespace troupe::oni
