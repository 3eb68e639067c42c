#include "jstudio/j3d/model.hpp"

#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "jstudio/j3d/shapes.hpp"
#include "troupe/core/limits.hpp"

#include <numeric>

namespace troupe::jstudio::j3d {
namespace {

glm::vec3 read_point(ByteReader& in) {
    return {read_number(in), read_number(in), read_number(in)};
}

std::vector<Joint> read_joints(const Section& section) {
    constexpr std::size_t entry_size = 0x40;
    std::vector<Joint> joints;
    for (std::string& name : section.names(0x14, section.count())) {
        ByteReader in = section.entry(0x0C, 0x10, joints.size(), entry_size);
        Joint& joint = joints.emplace_back(Joint{.name = std::move(name), .compensates = in.bytes(4)[2] == 1});
        joint.rest.scale = read_point(in);
        joint.rest.rotation = glm::vec3{in.i16(), in.i16(), in.i16()} * degrees_per_unit;
        in.skip(2);
        joint.rest.translation = read_point(in);
    }
    if (joints.empty()) {
        fail("it has no joints");
    }
    return joints;
}

/// Gives the joints their parents, and returns the shapes with their materials.
std::vector<ShapeUse> read_tree(const Section& section, Skeleton& skeleton) {
    enum Node : std::uint16_t { end, open, close, joint = 0x10, material, shape };
    const unsigned rule = section.at(0x08).u16() & 0xFU;
    skeleton.rule = rule <= static_cast<unsigned>(ScaleRule::maya) ? static_cast<ScaleRule>(rule) : ScaleRule::basic;

    ByteReader in = section.table(0x14);
    std::vector<scene::Link> stack{std::nullopt};
    std::vector<std::size_t> depths(skeleton.joints.size());
    scene::Link current;
    std::size_t latest_material = 0;
    std::vector<ShapeUse> uses;
    for (std::uint16_t type = in.u16(); type != end; type = in.u16()) {
        const std::size_t index = in.u16();
        if (type == open) {
            stack.push_back(current);
        } else if (type == close && stack.size() > 1) {
            current = stack.back();
            stack.pop_back();
        } else if (type == joint) {
            const scene::Link parent = stack.back();
            if (index >= depths.size() || depths[index] != 0 || (parent && *parent >= index)) {
                in.fail(fmt::format("the tree's joint {} is missing, stands twice or comes before its parent", index));
            }
            depths[index] = parent ? depths[*parent] + 1 : 1;
            check_limit(depths[index], limits::nesting / 2, "levels of joints");
            skeleton.joints[index].parent = parent;
            current = index;
        } else if (type == material) {
            latest_material = index;
        } else if (type == shape) {
            uses.push_back({index, latest_material});
        } else {
            in.fail(fmt::format("the tree can't have a node of type {:#x} here", type));
        }
    }
    return uses;
}

std::uint16_t read_joint_number(ByteReader& in, const Model& model) {
    const std::uint16_t joint = in.u16();
    if (joint >= model.skeleton.joints.size()) {
        in.fail(fmt::format("joint {} moves a vertex, but there are {}", joint, model.skeleton.joints.size()));
    }
    return joint;
}

glm::dmat4 read_inverse_bind(ByteReader in) {
    glm::dmat4 matrix(1);
    for (int i = 0; i < 12; ++i) {
        matrix[i % 4][i / 4] = read_number(in);
    }
    return matrix;
}

std::vector<DrawMatrix> read_envelopes(const Section& section, Model& model) {
    constexpr std::size_t inverse_bind_size = 48;
    std::vector<DrawMatrix> envelopes(section.count(), DrawMatrix{false});
    std::size_t at = 0;
    for (std::size_t i = 0; i < envelopes.size(); ++i) {
        for (std::size_t end = at + section.table(0x0C, i, 1).u8(); at < end; ++at) {
            ByteReader joints = section.table(0x10, at, 2);
            ByteReader weights = section.table(0x14, at, 4);
            const Influence influence{read_joint_number(joints, model), read_number(weights)};
            envelopes[i].influences.push_back(influence);
            if (!model.inverse_binds.contains(influence.joint)) {
                model.inverse_binds[influence.joint] =
                    read_inverse_bind(section.table(0x18, influence.joint, inverse_bind_size));
            }
        }
    }
    return envelopes;
}

void read_draw_matrices(const Sections& sections, Model& model) {
    const std::optional<Section> weights = sections.find("EVP1");
    const std::vector<DrawMatrix> envelopes = weights ? read_envelopes(*weights, model) : std::vector<DrawMatrix>{};
    const Section section = sections["DRW1"];
    std::uint64_t influences = 0;
    for (std::size_t i = 0; i < section.count(); ++i) {
        ByteReader value = section.table(0x10, i, 2);
        if (section.table(0x0C, i, 1).u8() == 0) {
            model.matrices.push_back({true, {{read_joint_number(value, model)}}});
        } else if (const std::size_t envelope = value.u16(); envelope < envelopes.size()) {
            model.matrices.push_back(envelopes[envelope]);
        } else {
            value.fail(fmt::format("a matrix uses envelope {}, but there are {}", envelope, envelopes.size()));
        }
        check_limit(influences += model.matrices.back().influences.size(), limits::body_elements, "weights");
    }
}

std::vector<Texture> read_textures(const Section& section) {
    std::vector<Texture> textures;
    std::uint64_t pixels = 0;
    for (std::string& name : section.names(0x10, section.count())) {
        Texture texture = within("texture " + in_quotes(name), [&] {
            return read_texture(section.table(0x0C, textures.size(), texture_header_size));
        });
        // Headers may share their data, so a small file could ask for many large pictures.
        pixels += std::uint64_t{texture.picture.width} * texture.picture.height + texture.picture.palette.size();
        check_limit(pixels, most_texture_pixels, "pixels");
        texture.name = std::move(name);
        textures.push_back(std::move(texture));
    }
    return textures;
}

} // namespace

std::size_t Model::triangles() const {
    return std::accumulate(shapes.begin(), shapes.end(), std::size_t{0},
                           [](std::size_t sum, const Shape& shape) { return sum + shape.triangles.size() / 3; });
}

Model read_model(ByteView bytes) {
    Model model{.is_bdl = as_text(bytes).starts_with("J3D2bdl")};
    ByteReader(bytes, Endian::big).expect(model.is_bdl ? "J3D2bdl" : "J3D2bmd");
    const Sections sections(bytes);
    model.skeleton.joints = read_joints(sections["JNT1"]);
    std::vector<ShapeUse> uses = read_tree(sections["INF1"], model.skeleton);
    read_draw_matrices(sections, model);
    if (const std::optional<Section> textures = sections.find("TEX1")) {
        model.textures = read_textures(*textures);
    }
    model.has_old_materials = !sections.find("MAT3") && sections.find("MAT2");
    model.materials = model.has_old_materials ? std::vector<Material>(sections["MAT2"].count())
                                              : read_materials(sections["MAT3"], model.textures.size());
    for (const ShapeUse& use : uses) {
        if (use.material >= model.materials.size()) {
            fail("shape {} uses material {}, but there are {}", use.shape, use.material, model.materials.size());
        }
    }
    std::stable_partition(uses.begin(), uses.end(),
                          [&](const ShapeUse& use) { return !model.materials[use.material].is_drawn_last; });
    read_geometry(model, sections, uses);
    return model;
}

} // namespace troupe::jstudio::j3d
