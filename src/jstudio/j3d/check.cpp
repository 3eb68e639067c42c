#include "jstudio/j3d/check.hpp"

#include "core/text/text.hpp"
#include "jstudio/rules.hpp"

#include <cmath>

namespace troupe::jstudio::j3d {

Findings check(const Model& model) {
    Findings findings;
    if (model.has_old_materials) {
        findings.push_back(
            rules::old_materials.at("", "its materials have the old layout MAT2, so troupe shows them white"));
    }
    const auto is_uneven = [](const DrawMatrix& matrix) {
        float sum = 0;
        for (const Influence& influence : matrix.influences) {
            sum += influence.weight;
        }
        return std::abs(sum - 1) > 0.01F;
    };
    if (std::any_of(model.matrices.begin(), model.matrices.end(), is_uneven)) {
        findings.push_back(rules::weights.at(
            "", "the weights of some vertices don't add up to 1, so the game moves them out of place"));
    }
    for (const Texture& texture : model.textures) {
        const Findings more = check(texture);
        findings.insert(findings.end(), more.begin(), more.end());
    }
    return findings;
}

Findings check(const Texture& texture) {
    constexpr std::uint32_t largest_side = 1024;
    const image::GxPicture& picture = texture.picture;
    const std::string name = texture.name.empty() ? "it" : "the texture " + in_quotes(texture.name);
    Findings findings;
    if (std::max(picture.width, picture.height) > largest_side) {
        findings.push_back(rules::texture_size.at("", "{} is {} by {}, but the console draws at most {} by {}", name,
                                                  picture.width, picture.height, largest_side, largest_side));
    }
    if (image::palette_size(picture.format) > 0 && picture.palette.empty()) {
        findings.push_back(
            rules::no_palette.at("", "{} has the format {}, but no palette", name, to_string(picture.format)));
    }
    return findings;
}

Findings check(const Clip& clip) {
    for (std::size_t track = 0; track < clip.tracks.size() && clip.is_keyed; ++track) {
        const std::span<const float> keys = clip.numbers(track);
        const std::size_t width = keys.size() > 1 ? keys.size() / clip.tracks[track].count : 1;
        for (std::size_t at = width; at < keys.size(); at += width) {
            if (keys[at] < keys[at - width]) {
                return {rules::clip_key_order.at("",
                                                 "joint {} has a key for frame {} after one for frame {}, so the game "
                                                 "plays other values than were meant",
                                                 track / tracks_a_joint, keys[at], keys[at - width])};
            }
        }
    }
    return {};
}

} // namespace troupe::jstudio::j3d
