#pragma once

#include "dubbing/letters/painter.hpp"
#include "evilengine/hip/new_asset.hpp"
#include "evilengine/text/markup.hpp"
#include "troupe/evilengine/archive.hpp"

#include <array>

namespace troupe::evilengine::texts {

/// The `TEXT` asset of `font.HIP` in which troupe keeps the letters that it painted. The game never asks for it.
inline constexpr AssetId letter_map_id = asset_id(letters::letter_map_name);

/// The game's four fonts. Every real text box has font 0. Font 1 is that of system messages.
class Fonts {
public:
    static constexpr std::size_t count = 4;

    /// With the widths of Battle for Bikini Bottom's font 0, and no pictures.
    explicit Fonts(Game game);

    /// From `font.HIP`, which it doesn't keep. A texture that troupe can't repaint is an Error.
    explicit Fonts(const Archive& archive);

    [[nodiscard]] static bool are_in(const Archive& archive);

    /// By the name of its texture, or by its number. Empty is 0.
    [[nodiscard]] static std::size_t number_of(std::string_view name);

    [[nodiscard]] letters::GameFont& operator[](std::size_t font) { return fonts_.at(font); }
    [[nodiscard]] const letters::GameFont& operator[](std::size_t font) const { return fonts_.at(font); }

    /// Null if the font draws nothing for the code.
    [[nodiscard]] const letters::Cell* cell(std::size_t font, char32_t code) const;

    /// In character widths.
    [[nodiscard]] float advance(std::size_t font, char32_t code) const;

    /// Gives font 1 the letters that font 0 got at these codes, so that system messages show them too.
    void follow_font_0(std::span<const std::uint8_t> codes, const Fonts& model, const letters::FontFile* file);

    /// Stores a font's picture in its texture's format, and measures its letters again.
    void store(std::size_t font);

    /// The textures that were stored, and the map of letters.
    [[nodiscard]] std::vector<NewAsset> assets(Endian endian) const;

private:
    void measure(std::size_t font);

    std::array<letters::GameFont, count> fonts_;
    std::array<std::array<std::uint8_t, 256>, count> cell_numbers_{}; ///< By code, from 1.
    std::map<AssetId, Bytes> textures_;
};

} // namespace troupe::evilengine::texts
