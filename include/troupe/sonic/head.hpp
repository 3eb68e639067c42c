#pragma once

#include "troupe/core/file.hpp"
#include "troupe/core/finding.hpp"
#include "troupe/sonic/face.hpp"

/// SA Tools' `.sa1mdl` models and `.saanim` motions. An event head is one of each.
/// Documents are equal if their content is, bit for bit, wherever in the file it was stored.
namespace troupe::sonic {

struct Vector {
    float x = 0;
    float y = 0;
    float z = 0;

    bool operator==(const Vector& other) const;
};

/// X, Y and Z, where 0x10000 is a full turn.
using Angles = std::array<std::int32_t, 3>;

/// Metadata other than labels, such as `AUTH` and `DESC`.
struct Chunk {
    std::string tag; ///< Four bytes.
    Bytes body;

    bool operator==(const Chunk&) const = default;
};

/// Where a file kept everything. Writing follows it while the content still fits, and otherwise starts afresh.
struct Layout {
    /// One structure. Two with the same offset are stored once.
    struct Block {
        std::string part; ///< A JSON Pointer to it; empty for a label on something that nothing points to.
        std::uint32_t offset = 0;
        std::uint32_t size = 0;
        std::string label; ///< Unless the part holds its own.
    };

    /// Bytes that belong to no structure.
    struct Gap {
        std::uint32_t offset = 0;
        Bytes bytes;
    };

    std::uint8_t version = 0;
    std::uint32_t data_end = 0; ///< 0 if the document came from no such file.
    bool has_metadata = true;
    std::optional<std::uint32_t> label_chunk; ///< How many chunks come before the labels.
    std::vector<Block> blocks;                ///< The labelled ones are in the order of the label table.
    std::vector<Gap> gaps;
    Bytes tail; ///< After the metadata.
};

/// `NJS_MATERIAL`. Colours are ARGB.
struct Material {
    std::uint32_t diffuse = 0xffffffff;
    std::uint32_t specular = 0xffffffff;
    float exponent = 0;
    std::uint32_t texture = 0;
    std::uint32_t flags = 0x94002400;

    bool operator==(const Material& other) const;
};

enum class PolygonType : std::uint8_t { triangles, quads, ngons, strips };

struct Polygon {
    std::vector<std::uint16_t> indices; ///< In strip order.
    bool reversed = false;              ///< Only n-gons and strips can be.

    bool operator==(const Polygon&) const = default;
};

/// `NJS_MESHSET`. Each of the last three lists is empty or complete.
struct MeshSet {
    PolygonType type = PolygonType::triangles;
    std::uint16_t material = 0;
    std::uint32_t attributes = 0;
    std::vector<Polygon> polygons;
    std::vector<Vector> normals;                  ///< One a polygon.
    std::vector<std::uint32_t> colors;            ///< One a corner.
    std::vector<std::array<std::int16_t, 2>> uvs; ///< One a corner; 255 is the texture's width.

    bool operator==(const MeshSet&) const = default;
};

/// `NJS_MODEL`, which SA Tools calls an attach.
struct Attach {
    std::string label;
    std::vector<Vector> points;
    std::vector<Vector> normals; ///< One a point, or none.
    std::vector<MeshSet> mesh_sets;
    std::vector<Material> materials;
    Vector center;
    float radius = 0;

    bool operator==(const Attach& other) const;
};

/// `NJS_OBJECT`
struct Node {
    std::string label;
    std::optional<std::size_t> parent;
    std::uint32_t flags = 0;
    Vector position;
    Angles rotation{};
    Vector scale{1, 1, 1};
    std::optional<Attach> attach;

    bool operator==(const Node&) const = default;
};

struct Model {
    std::vector<Node> nodes; ///< In tree order: a node, all below it, then its sibling.
    std::vector<Chunk> chunks;
    Layout layout;

    bool operator==(const Model& other) const { return nodes == other.nodes && chunks == other.chunks; }
};

template <class Value> struct Key {
    std::uint32_t frame = 0;
    Value value{};

    bool operator==(const Key&) const = default;
};

/// A vector for each of a model's points. The face code picks an expression by position, whatever its `frame`.
using ShapeKey = Key<std::vector<Vector>>;

struct NodeMotion {
    std::vector<Key<Vector>> position;
    std::vector<Key<Angles>> rotation;
    std::vector<Key<Vector>> scale;
    std::vector<ShapeKey> points;
    std::vector<ShapeKey> normals;

    bool operator==(const NodeMotion&) const = default;
};

/// `NJS_MOTION`
struct Motion {
    enum Channel : std::uint16_t { position = 1, rotation = 2, scale = 4, points = 0x10, normals = 0x20 };

    std::string label;
    std::uint32_t frames = 0;
    std::uint16_t channels = points | normals;
    std::uint16_t flags = 2;      ///< The number of channels, and from bit 6 the interpolation.
    bool short_rotations = false; ///< Rotation keys are stored in 16 bits.
    std::vector<NodeMotion> nodes;
    std::vector<Chunk> chunks;
    Layout layout;

    bool operator==(const Motion& other) const;
};

struct Head {
    Model model;
    Motion motion;
};

[[nodiscard]] Model read_model(const File& file);
[[nodiscard]] Bytes write_model(const Model& model);

/// A motion doesn't store how many points a key has, so that is inferred from the room that each key takes.
[[nodiscard]] Motion read_motion(const File& file);
[[nodiscard]] Bytes write_motion(const Motion& motion);

/// A character's event head from `CHRMODELS.dll` or `1ST_READ.BIN`, or Tikal's from `sonic.exe`.
[[nodiscard]] Head read_head(const File& executable, Character character);

[[nodiscard]] Findings check(const Model& model);
[[nodiscard]] Findings check(const Motion& motion);

/// Whether the motion fits the model, and has the expressions that the character uses. Places are in the motion.
[[nodiscard]] Findings check_fit(const Model& model, const Motion& motion, std::optional<Character> character = {});

} // namespace troupe::sonic
