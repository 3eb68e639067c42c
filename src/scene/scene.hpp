#pragma once

#include "core/json/json.hpp"
#include "image/image.hpp"
#include "troupe/core/finding.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_precision.hpp>
#include <glm/mat4x4.hpp>

#include <array>
#include <map>

/// 3D data in glTF's conventions: metres, radians, seconds, Y up, right-handed, anticlockwise front faces,
/// and cameras that look down −Z. It knows no game.
namespace troupe::scene {

/// A position in one of the Scene's lists, or none.
using Link = std::optional<std::size_t>;

struct Transform {
    glm::vec3 translation{0};
    glm::quat rotation{1, 0, 0, 0};
    glm::vec3 scale{1};
};

struct Node {
    std::string name;
    Link parent;
    Transform local;
    Link mesh;
    Link skin;
    Link camera;
    Json extras;
};

/// Offsets from the primitive's own vertices. `normals` may be empty.
struct MorphTarget {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
};

/// Triangles. Each attribute is empty, or as long as `positions`.
struct Primitive {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec2> uvs;
    std::vector<glm::vec2> second_uvs;
    std::vector<glm::vec4> colors;
    std::vector<glm::u16vec4> joints; ///< Positions in the skin's `joints`.
    std::vector<glm::vec4> weights;
    std::vector<std::uint32_t> indices; ///< Three a triangle.
    std::vector<MorphTarget> targets;   ///< One for each of the mesh's `target_names`.
    Link material;
};

struct Mesh {
    std::string name;
    std::vector<Primitive> primitives;
    std::vector<std::string> target_names;
    Json extras;
};

enum class Alpha { opaque, mask, blend };

/// What a picture shows outside the UVs 0 to 1.
enum class Wrap { repeat, clamp, mirror };

struct Material {
    std::string name;
    glm::vec4 color{1};
    Link image;
    Alpha alpha = Alpha::opaque;
    bool double_sided = false;
    Json extras;
    std::string missing_image;  ///< Why the picture that its file gives it couldn't be read.
    std::array<Wrap, 2> wrap{}; ///< Along u and v.
    float alpha_cutoff = 0.5F;  ///< For `Alpha::mask`: less is clear.
    bool unlit = false;         ///< Its colours already hold their light.
};

struct Skin {
    std::string name;
    std::vector<std::size_t> joints;      ///< Nodes.
    std::vector<glm::mat4> inverse_binds; ///< One for each joint.
};

struct Camera {
    std::string name;
    float yfov = glm::radians(45.0F);
    std::optional<float> aspect;
    float znear = 0.1F;
    std::optional<float> zfar;
    Json extras;
};

/// `yfov` animates the node's camera, through KHR_animation_pointer.
enum class Property { translation, rotation, scale, weights, yfov };

enum class Interpolation { step, linear, cubic };

/// Keys for one property of one node. A value is 3 floats, 4 for a rotation (x, y, z, w), one for each morph
/// target, or 1 for `yfov`. A cubic key has three values: in-tangent, value and out-tangent.
struct Track {
    std::size_t node = 0;
    Property property = Property::translation;
    Interpolation interpolation = Interpolation::linear;
    std::vector<float> times; ///< Ascending, and never empty.
    std::vector<float> values;
};

struct Clip {
    std::string name;
    std::vector<Track> tracks;
    Json extras;
};

/// In one that `read_gltf` returns, every link and index is in range, every number is finite, and no node
/// is its own ancestor. A parent may come after its child.
struct Scene {
    std::string name;
    std::string generator; ///< The program that wrote the file.
    std::vector<Node> nodes;
    std::vector<Mesh> meshes;
    std::vector<Material> materials;
    std::vector<image::Image> images;
    std::vector<Skin> skins;
    std::vector<Camera> cameras;
    std::vector<Clip> clips;
    Json extras;
    Findings findings; ///< What its file holds and it doesn't. Whoever reads a file reports these.
};

/// What a point would have been, had Blender's +Y Up been on. No file says whether it was, so each engine compares.
[[nodiscard]] inline glm::vec3 from_z_up(glm::vec3 point) {
    return {point.x, point.z, -point.y};
}

inline constexpr std::string_view z_up_advice =
    "its up axis is Z, but glTF's is Y: tick Transform > +Y Up when you export from Blender";

/// A colour as a screen shows it, which is how games store it, in the linear light of glTF's factors and vertex
/// colours.
[[nodiscard]] glm::vec4 from_srgb(glm::vec4 color);

[[nodiscard]] glm::mat4 to_matrix(const Transform& transform);

/// Shear is dropped, and a mirror goes into the scale's x.
[[nodiscard]] Transform to_transform(const glm::mat4& matrix);

[[nodiscard]] inline glm::quat rotation_of(const glm::mat4& matrix) {
    return to_transform(matrix).rotation;
}

/// Exact for small angles too, which an arc cosine is not.
template <class T> [[nodiscard]] T degrees_between(const glm::qua<T>& a, const glm::qua<T>& b) {
    const glm::qua<T> turn = glm::conjugate(a) * b;
    return glm::degrees(2 * std::atan2(glm::length(glm::vec<3, T>(turn.x, turn.y, turn.z)), std::abs(turn.w)));
}

/// The track's value at a time, by glTF's rules: held before the first key and after the last.
[[nodiscard]] std::vector<float> sample(const Track& track, double seconds);

/// Sets the part of a transform that a track drives, if any, to its value at a time.
void apply_track(const Track& track, double seconds, Transform& transform);

/// The times of a clip's first and last keys.
[[nodiscard]] float start_time(const Clip& clip);
[[nodiscard]] float end_time(const Clip& clip);

/// Every node's world matrix, at rest or as a clip poses it.
[[nodiscard]] std::vector<glm::mat4> world_matrices(const Scene& scene);
[[nodiscard]] std::vector<glm::mat4> world_matrices(const Scene& scene, const Clip& clip, double seconds);

/// The names in their order, without repeats. The meshes of one face have the same morph targets.
[[nodiscard]] std::vector<std::string> each_once(std::vector<std::string> names);

/// Adds all of `other` to `scene`, and returns the position of its first node there.
std::size_t append(Scene& scene, Scene other);

} // namespace troupe::scene
