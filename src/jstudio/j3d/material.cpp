#include "jstudio/j3d/material.hpp"

#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "jstudio/j3d/skeleton.hpp"

#include <cmath>

namespace troupe::jstudio::j3d {
namespace {

/// A material's entry holds indices into tables. This says where they stand, and where the table's offset does.
struct Lookup {
    std::size_t index_at;
    std::size_t index_size;
    std::size_t table_at;
    std::size_t element_size;
};

namespace lookup {
constexpr Lookup cull{0x01, 1, 0x1C, 4};
constexpr Lookup stage_count{0x04, 1, 0x58, 1};
constexpr Lookup depth{0x06, 1, 0x74, 4};
constexpr Lookup color{0x08, 2, 0x20, 4};
constexpr Lookup channel{0x0C, 2, 0x28, 8};
constexpr Lookup coordinates{0x28, 2, 0x38, 4};
constexpr Lookup texture_matrix{0x48, 2, 0x40, 100};
constexpr Lookup texture{0x84, 2, 0x48, 2};
constexpr Lookup constant{0x94, 2, 0x54, 4};
constexpr Lookup stage_inputs{0xBC, 2, 0x4C, 4};
constexpr Lookup registers{0xDC, 2, 0x50, 8};
constexpr Lookup stage{0xE4, 2, 0x5C, 20};
constexpr Lookup swizzle_choice{0x104, 2, 0x60, 4};
constexpr Lookup swizzle{0x124, 2, 0x64, 4};
constexpr Lookup test{0x146, 2, 0x6C, 8};
constexpr Lookup blend{0x148, 2, 0x70, 4};
} // namespace lookup

constexpr std::size_t material_size = 0x14C;
constexpr std::size_t color_selectors_at = 0x9C;
constexpr std::size_t alpha_selectors_at = 0xAC;
constexpr std::size_t most_stages = 16;
constexpr std::size_t texture_slots = 8;

template <class T> Color read_color(ByteReader in) {
    Color color{};
    for (float& component : color) {
        component = static_cast<float>(in.read<T>()) / 255;
    }
    return color;
}

Combiner read_combiner(ByteReader& in) {
    constexpr std::array biases{0.0F, 0.5F, -0.5F, 0.0F};
    constexpr std::array scales{1.0F, 2.0F, 4.0F, 0.5F};
    const auto bits = [&](unsigned mask) { return static_cast<std::uint8_t>(in.u8() & mask); };
    return {bits(15), bits(15), bits(15), bits(15), bits(15), biases[bits(3)], scales[bits(3)], in.u8() != 0, bits(3)};
}

/// Turns and scales about a centre, and then moves.
glm::mat3x2 read_texture_matrix(ByteReader in) {
    const auto pair = [&] { return glm::vec2{read_number(in), read_number(in)}; };
    in.skip(4);
    const glm::vec2 centre = pair();
    in.skip(4);
    const glm::vec2 scale = pair();
    const float angle = glm::radians(static_cast<float>(in.i16()) * degrees_per_unit);
    in.skip(2);
    const glm::vec2 u = scale * glm::vec2(std::cos(angle), std::sin(angle));
    const glm::vec2 v = scale * glm::vec2(-std::sin(angle), std::cos(angle));
    return {u, v, centre + pair() - u * centre.x - v * centre.y};
}

Blend read_blend(ByteReader in) {
    enum Factor { zero, one, other_color };
    const bool is_on = in.u8() == 1;
    const unsigned source = in.u8();
    const unsigned behind = in.u8();
    if (!is_on || (source == one && behind == zero)) {
        return Blend::replaces;
    }
    if ((source == zero && behind == other_color) || (source == other_color && behind == zero)) {
        return Blend::multiplies;
    }
    return behind == one ? Blend::adds : Blend::covers;
}

class MaterialReader {
public:
    MaterialReader(const Section& section, std::size_t index, std::size_t textures)
        : section_(section), start_(section.entry(0x0C, 0x10, index, material_size).position()), textures_(textures) {}

    [[nodiscard]] Material read() const {
        constexpr std::uint8_t second_pass = 4;
        Material material{.is_drawn_last = section_.at(start_).u8() == second_pass};
        if (auto in = find(lookup::cull)) {
            material.cull = static_cast<Cull>(in->u32() & 3U);
        }
        if (auto in = find(lookup::depth)) {
            material.writes_depth = in->bytes(3)[2] != 0;
        }
        if (const auto in = find(lookup::color)) {
            material.color = read_color<std::uint8_t>(*in);
        }
        if (auto in = find(lookup::channel, 0)) {
            material.is_lit = in->u8() != 0;
            material.has_vertex_colors = in->u8() == 1;
        }
        if (auto in = find(lookup::channel, 1)) {
            material.has_vertex_alpha = in->bytes(2)[1] == 1;
        }
        for (std::size_t i = 0; i < 4; ++i) {
            const auto in = find(lookup::registers, i);
            material.registers[(i + 1) % 4] = in ? read_color<std::int16_t>(*in) : Color{};
        }
        if (auto in = find(lookup::test)) {
            const ByteView test = in->bytes(5);
            material.test = {{test[0], test[3]}, {test[1], test[4]}, test[2]};
        }
        if (const auto in = find(lookup::blend)) {
            material.blend = read_blend(*in);
        }
        auto count = find(lookup::stage_count);
        for (std::size_t i = 0, end = count ? count->u8() : 0; i < std::min(end, most_stages); ++i) {
            if (const auto in = find(lookup::stage, i)) {
                material.stages.push_back(read_stage(*in, i));
            }
        }
        return material;
    }

private:
    /// The table's element, unless the entry's index is all ones.
    [[nodiscard]] std::optional<ByteReader> find(const Lookup& lookup, std::size_t nth = 0) const {
        ByteReader in = section_.at(start_ + lookup.index_at + nth * lookup.index_size);
        const unsigned index = lookup.index_size == 1 ? in.u8() : in.u16();
        if (index == (lookup.index_size == 1 ? 0xFFU : 0xFFFFU) || section_.offset(lookup.table_at) == 0) {
            return std::nullopt;
        }
        return section_.table(lookup.table_at, index, lookup.element_size);
    }

    /// Eighths; the whole of a constant; or one of its components.
    [[nodiscard]] Color constant(std::size_t selector_at) const {
        const unsigned selector = section_.at(start_ + selector_at).u8() & 31U;
        const auto in = find(lookup::constant, selector & 3U);
        const Color stored = in ? read_color<std::uint8_t>(*in) : white;
        if (selector >= 8 && selector < 16) {
            return stored;
        }
        const float grey = selector < 8 ? static_cast<float>(8 - selector) / 8 : stored[(selector - 16) >> 2U];
        return {grey, grey, grey, grey};
    }

    [[nodiscard]] Swizzle swizzle(unsigned number) const {
        Swizzle result{0, 1, 2, 3};
        if (auto in = find(lookup::swizzle, number & 3U)) {
            std::generate(result.begin(), result.end(), [&] { return static_cast<std::uint8_t>(in->u8() & 3U); });
        }
        return result;
    }

    [[nodiscard]] Coordinates coordinates(std::size_t number) const {
        constexpr std::size_t first_uv = 4;
        constexpr std::uint8_t no_matrix = 60;
        auto in = number < texture_slots ? find(lookup::coordinates, number) : std::nullopt;
        const ByteView generator = in ? in->bytes(3) : ByteView();
        if (generator.empty() || generator[1] < first_uv || generator[1] >= first_uv + texture_slots) {
            return {};
        }
        const auto matrix = generator[2] != no_matrix ? find(lookup::texture_matrix, number) : std::nullopt;
        return {generator[1] - first_uv, matrix ? read_texture_matrix(*matrix) : glm::mat3x2(1)};
    }

    [[nodiscard]] ShadingStage read_stage(ByteReader in, std::size_t number) const {
        constexpr std::uint8_t first_channel = 4;
        in.skip(1);
        ShadingStage stage{read_combiner(in), read_combiner(in)};
        stage.constant = constant(color_selectors_at + number);
        stage.constant[3] = constant(alpha_selectors_at + number)[3];
        if (auto choice = find(lookup::swizzle_choice, number)) {
            stage.channel_swizzle = swizzle(choice->u8());
            stage.texture_swizzle = swizzle(choice->u8());
        }
        if (auto inputs = find(lookup::stage_inputs, number)) {
            stage.coordinates = coordinates(inputs->u8());
            const std::size_t slot = inputs->u8();
            stage.has_channel = inputs->u8() == first_channel;
            if (auto texture = slot < texture_slots ? find(lookup::texture, slot) : std::nullopt) {
                stage.texture = texture->u16();
                if (*stage.texture >= textures_) {
                    texture->fail(fmt::format("it uses texture {}, but there are {}", *stage.texture, textures_));
                }
            }
        }
        return stage;
    }

    const Section& section_;
    std::size_t start_;
    std::size_t textures_;
};

} // namespace

bool AlphaTest::passes(unsigned alpha) const {
    // A comparison's three bits stand for less, equal and greater.
    const auto holds = [&](std::size_t i) {
        return (comparisons[i] & (alpha < references[i] ? 1U : alpha == references[i] ? 2U : 4U)) != 0;
    };
    const std::array joined{holds(0) && holds(1), holds(0) || holds(1), holds(0) != holds(1), holds(0) == holds(1)};
    return joined[join % joined.size()];
}

std::vector<Material> read_materials(const Section& section, std::size_t textures) {
    std::vector<Material> materials;
    for (std::string& name : section.names(0x14, section.count())) {
        materials.push_back(within("material " + in_quotes(name),
                                   [&] { return MaterialReader(section, materials.size(), textures).read(); }));
        materials.back().name = std::move(name);
    }
    return materials;
}

} // namespace troupe::jstudio::j3d
