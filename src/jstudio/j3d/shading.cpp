#include "jstudio/j3d/shading.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::jstudio::j3d {
namespace {

/// What a stage can read. The first four are the registers.
enum Source : std::uint8_t {
    texture_source = 4,
    channel_source,
    constant_source,
    zero_source,
    half_source,
    one_source
};
using Sources = std::array<Color, one_source + 1>;

constexpr std::size_t alpha_component = 3;
constexpr std::uint8_t first_alpha_free_input = 12;

/// A colour's inputs name each source and then its alpha. After those come one, half, the constant and zero.
float color_input(const Sources& sources, std::uint8_t input, std::size_t component) {
    constexpr std::array<std::uint8_t, 4> others{one_source, half_source, constant_source, zero_source};
    return input < first_alpha_free_input ? sources[input / 2U][input % 2 == 0 ? component : alpha_component]
                                          : sources[others[input - first_alpha_free_input]][component];
}

float combine(const Sources& sources, const Combiner& combiner, std::size_t component) {
    constexpr std::uint8_t first_comparison = 8;
    constexpr std::uint8_t first_of_own_component = 14;
    const auto input = [&](std::uint8_t number) {
        return component == alpha_component ? sources[number & 7U][component] : color_input(sources, number, component);
    };
    float a = input(combiner.a);
    float b = input(combiner.b);
    const float c = input(combiner.c);
    float result = input(combiner.d);
    if (combiner.operation < first_comparison) {
        const float mixed = a + c * (b - a);
        result = (result + (combiner.operation == 1 ? -mixed : mixed) + combiner.bias) * combiner.scale;
    } else {
        if (combiner.operation < first_of_own_component && component != alpha_component) {
            a = color_input(sources, combiner.a, 0);
            b = color_input(sources, combiner.b, 0);
        }
        const bool is_equal = std::abs(a - b) < 0.5F / 255;
        result += (combiner.operation % 2 == 1 ? is_equal : a > b && !is_equal) ? c : 0;
    }
    return combiner.clamps ? std::clamp(result, 0.0F, 1.0F) : std::clamp(result, -4.0F, 4.0F);
}

Color swizzled(const Color& color, const Swizzle& swizzle) {
    return {color[swizzle[0]], color[swizzle[1]], color[swizzle[2]], color[swizzle[3]]};
}

} // namespace

Color shade(const Material& material, const Color& channel, std::span<const Color> texels) {
    Sources sources{};
    std::copy(material.registers.begin(), material.registers.end(), sources.begin());
    sources[half_source].fill(0.5F);
    sources[one_source].fill(1);
    Color result = channel;
    for (std::size_t i = 0; i < material.stages.size(); ++i) {
        const ShadingStage& stage = material.stages[i];
        sources[texture_source] = swizzled(texels[i], stage.texture_swizzle);
        sources[channel_source] = stage.has_channel ? swizzled(channel, stage.channel_swizzle) : Color{};
        sources[constant_source] = stage.constant;
        result = {combine(sources, stage.color, 0), combine(sources, stage.color, 1), combine(sources, stage.color, 2),
                  combine(sources, stage.alpha, alpha_component)};
        std::copy_n(result.begin(), 3, sources[stage.color.output].begin());
        sources[stage.alpha.output][alpha_component] = result[alpha_component];
    }
    return result;
}

bool reads_channel_alpha(const Material& material) {
    return std::any_of(material.stages.begin(), material.stages.end(), [](const ShadingStage& stage) {
        const Combiner& alpha = stage.alpha;
        const std::array inputs{alpha.a, alpha.b, alpha.c, alpha.d};
        return stage.has_channel && std::find(inputs.begin(), inputs.end(), channel_source) != inputs.end();
    });
}

} // namespace troupe::jstudio::j3d
