#include "jstudio/j3d/bake.hpp"

#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "jstudio/j3d/shading.hpp"
#include "troupe/core/limits.hpp"

#include <algorithm>
#include <numeric>

namespace troupe::jstudio::j3d {
namespace {

/// The light that Pikmin 2 gives sunlit ground. Its materials brighten that again.
constexpr float daylight = 0.6F;

/// The game draws a copy of the screen in this texture's place.
constexpr std::string_view screen_copy = "fbtex_dummy";
constexpr Color water_color{0.25F, 0.45F, 0.6F, 0.45F};

using Texel = std::array<std::uint8_t, 4>;

bool is_shadow_map(const Texture& texture) {
    const std::string name = lower_case(texture.name);
    return name.find("shadow") != std::string::npos || name.starts_with("kage");
}

bool can_fail(const AlphaTest& test) {
    for (unsigned alpha = 0; alpha <= 255; ++alpha) {
        if (!test.passes(alpha)) {
            return true;
        }
    }
    return false;
}

Color color_of(const Texel& texel) {
    constexpr float step = 1.0F / 255;
    return {texel[0] * step, texel[1] * step, texel[2] * step, texel[3] * step};
}

std::uint8_t byte_of(float value) {
    return static_cast<std::uint8_t>(std::clamp(value, 0.0F, 1.0F) * 255 + 0.5F); // NOLINT(*-incorrect-roundings)
}

/// Applies the alpha test. glTF can only cover what is behind, so adding light and darkening become that.
Texel finish_texel(const Material& material, Color color) {
    const bool is_kept = material.cull != Cull::all && material.test.passes(byte_of(color[3]));
    const float brightest = std::clamp(std::max({color[0], color[1], color[2]}), 1e-3F, 1.0F);
    if (material.blend == Blend::adds) {
        color = {color[0] / brightest, color[1] / brightest, color[2] / brightest, color[3] * brightest};
    } else if (material.blend == Blend::multiplies) {
        color = {0, 0, 0, 1 - brightest};
    } else if (material.blend == Blend::replaces) {
        color[3] = 1;
    }
    return {byte_of(color[0]), byte_of(color[1]), byte_of(color[2]), byte_of(is_kept ? color[3] : 0)};
}

/// One material's work. Some of its stages have a picture that changes from texel to texel.
struct Recipe {
    const Material& material;
    Color channel;
    std::vector<Color> texels; ///< By stage.
    std::vector<const image::Image*> pictures{};
    std::vector<std::pair<std::size_t, std::size_t>> readers{}; ///< A stage, and its picture.

    void read(std::size_t stage, const image::Image& picture) {
        readers.emplace_back(stage, std::find(pictures.begin(), pictures.end(), &picture) - pictures.begin());
        pictures.resize(std::max(pictures.size(), readers.back().second + 1), &picture);
    }

    Texel run(std::span<const Texel> inputs) {
        for (const auto& [stage, picture] : readers) {
            texels[stage] = color_of(inputs[picture]);
        }
        return finish_texel(material, shade(material, channel, texels));
    }
};

/// Most textures have few colours, so the results for the latest ones are kept.
image::Image bake_picture(Recipe& recipe, std::uint32_t width, std::uint32_t height) {
    struct Known {
        std::uint64_t inputs = 0;
        Texel result{};
        bool is_set = false;
    };
    const unsigned bits = std::uint64_t{width} * height > 4096 ? 15 : 8;
    std::vector<Known> known(std::size_t{1} << bits);
    std::vector<Texel> inputs(std::max<std::size_t>(recipe.pictures.size(), 2));
    const bool has_whole_key = inputs.size() == 2;

    image::Image baked{.width = width, .height = height, .rgba = Bytes(std::size_t{4} * width * height)};
    std::uint8_t* to = baked.rgba.data();
    for (std::uint32_t y = 0; y < height; ++y) {
        for (std::uint32_t x = 0; x < width; ++x, to += 4) {
            Texel* input = inputs.data();
            for (const image::Image* picture : recipe.pictures) {
                const std::uint32_t row = picture->height == height ? y : y * picture->height / height;
                const std::uint32_t column = picture->width == width ? x : x * picture->width / width;
                std::memcpy(input++, picture->rgba.data() + 4 * (std::size_t{row} * picture->width + column), 4);
            }
            std::uint64_t key = 0;
            std::memcpy(&key, inputs.data(), sizeof key);
            Known& slot = known[static_cast<std::size_t>(key * 0x9E3779B97F4A7C15U >> (64 - bits))];
            if (!slot.is_set || slot.inputs != key) {
                slot = {key, recipe.run(inputs), has_whole_key};
            }
            std::memcpy(to, &slot.result, 4);
        }
    }
    return baked;
}

glm::vec4 linear_color(const Color& color) {
    return scene::from_srgb({color[0], color[1], color[2], color[3]});
}

} // namespace

const image::Image& Baker::decoded(std::size_t texture) {
    const auto [place, is_new] = decoded_.try_emplace(texture);
    if (is_new) {
        place->second = image_of(model_.textures[texture]);
    }
    return place->second;
}

Color Baker::mean_of(std::size_t texture) {
    if (is_shadow_map(model_.textures[texture])) {
        return white;
    }
    const auto [mean, is_new] = means_.try_emplace(texture);
    if (is_new) {
        const Bytes& bytes = decoded(texture).rgba;
        std::array<std::uint64_t, 4> sums{};
        for (std::size_t i = 0; i < bytes.size(); ++i) {
            sums[i % 4] += bytes[i];
        }
        const float most = 255.0F / 4 * static_cast<float>(bytes.size());
        std::transform(sums.begin(), sums.end(), mean->second.begin(),
                       [&](std::uint64_t sum) { return static_cast<float>(sum) / most; });
    }
    return mean->second;
}

/// The stage with the largest texture of the lowest UV set.
const ShadingStage* Baker::leading_stage(const Shape& shape) const {
    const auto rank = [&](const ShadingStage& stage) {
        const image::GxPicture& picture = model_.textures[*stage.texture].picture;
        return std::pair(*stage.coordinates.uv_set, -std::int64_t{picture.width} * picture.height);
    };
    const ShadingStage* best = nullptr;
    for (const ShadingStage& stage : model_.materials[shape.material].stages) {
        const bool counts = stage.texture && stage.coordinates.uv_set &&
                            shape.has[attribute::uv + *stage.coordinates.uv_set] &&
                            !is_shadow_map(model_.textures[*stage.texture]);
        best = counts && (best == nullptr || rank(stage) < rank(*best)) ? &stage : best;
    }
    return best;
}

Color Baker::channel_of(const Shape& shape, bool shows_alpha) const {
    const Material& material = model_.materials[shape.material];
    Color channel = material.has_vertex_colors ? white : material.color;
    std::transform(channel.begin(), channel.end(), channel.begin(),
                   [&](float component) { return material.is_lit ? component * daylight : component; });
    channel[3] = material.has_vertex_alpha ? 1 : material.color[3];
    // An opaque material uses the alpha of its vertices to fade between two textures.
    if (material.has_vertex_alpha && !shows_alpha && shape.has[attribute::color]) {
        double sum = 0;
        for (const Corner& corner : shape.corners) {
            sum += model_.lists[attribute::color][corner.indices[attribute::color]].a;
        }
        channel[3] = static_cast<float>(sum / static_cast<double>(shape.corners.size()));
    }
    return channel;
}

std::size_t Baker::add_image(image::Image picture) {
    std::vector<image::Image>& images = scene_.images;
    const auto same = std::find_if(images.begin(), images.end(), [&](const image::Image& other) {
        return other.name == picture.name && other.width == picture.width && other.rgba == picture.rgba;
    });
    const auto index = static_cast<std::size_t>(same - images.begin());
    if (same == images.end()) {
        images.push_back(std::move(picture));
        const auto add = [](std::uint64_t sum, const image::Image& each) { return sum + each.rgba.size() / 4; };
        check_limit(std::accumulate(images.begin(), images.end(), std::uint64_t{0}, add), 2 * most_texture_pixels,
                    "pixels in one scene");
    }
    return index;
}

Baked Baker::bake(const Shape& shape) {
    const Material& material = model_.materials[shape.material];
    const bool is_water = std::any_of(material.stages.begin(), material.stages.end(), [&](const ShadingStage& stage) {
        return stage.texture && model_.textures[*stage.texture].name == screen_copy;
    });
    scene::Material result{.name = material.name, .double_sided = material.cull == Cull::none};
    result.unlit = !material.is_lit;
    Baked baked{scene_.materials.size()};
    if (is_water) {
        result.color = linear_color(water_color);
        result.alpha = scene::Alpha::blend;
        scene_.materials.push_back(std::move(result));
        return baked;
    }
    if (material.blend != Blend::replaces) {
        result.alpha = scene::Alpha::blend;
        result.extras = material.writes_depth ? Json{{writes_depth_extra, true}} : Json();
    } else if (can_fail(material.test) || material.cull == Cull::all) {
        result.alpha = scene::Alpha::mask;
    }
    const bool shows_alpha = result.alpha != scene::Alpha::opaque;
    baked.has_vertex_colors = material.has_vertex_colors && shape.has[attribute::color];
    baked.has_vertex_alpha =
        shows_alpha && material.has_vertex_alpha && shape.has[attribute::color] && reads_channel_alpha(material);

    const ShadingStage* leading = leading_stage(shape);
    Recipe recipe{material, channel_of(shape, shows_alpha), std::vector(material.stages.size(), white)};
    for (std::size_t i = 0; i < material.stages.size(); ++i) {
        const ShadingStage& stage = material.stages[i];
        if (stage.texture && leading != nullptr && stage.coordinates == leading->coordinates) {
            recipe.read(i, decoded(*stage.texture));
        } else if (stage.texture) {
            recipe.texels[i] = mean_of(*stage.texture);
        }
    }
    if (leading != nullptr) {
        const Texture& texture = model_.textures[*leading->texture];
        check_limit(pixels_ += std::uint64_t{texture.picture.width} * texture.picture.height, limits::image_pixels,
                    "pixels of materials");
        image::Image picture = bake_picture(recipe, texture.picture.width, texture.picture.height);
        picture.name = texture.name;
        result.image = add_image(std::move(picture));
        result.wrap = texture.wrap;
        if (texture.levels == 1) {
            result.extras[no_mipmaps_extra] = true;
        }
        baked.coordinates = leading->coordinates;
    } else {
        result.color = linear_color(color_of(recipe.run({})));
    }
    scene_.materials.push_back(std::move(result));
    return baked;
}

} // namespace troupe::jstudio::j3d
