#include "jstudio/font/bfn.hpp"

#include "core/bytes/byte_reader.hpp"
#include "core/fail.hpp"
#include "dubbing/letters/ink.hpp"
#include "image/gamecube.hpp"
#include "troupe/core/limits.hpp"

#include <array>
#include <optional>

namespace troupe::jstudio {
namespace {

namespace letters = dubbing::letters;

constexpr int font_outline = 3;

struct GlyphSheets {
    std::size_t offset = 0; ///< Of the first sheet, in the file.
    std::size_t count = 0;
    std::uint16_t first_cell = 0;
    std::uint16_t last_cell = 0;
    std::uint16_t cell_width = 0;
    std::uint16_t cell_height = 0;
    std::uint32_t bytes = 0;
    std::uint16_t across = 0;
    std::uint16_t down = 0;
    std::uint16_t width = 0;
    std::uint16_t height = 0;
};

/// Where the parts of a font lie.
struct BfnLayout {
    std::uint16_t usual_width = 0;
    std::optional<GlyphSheets> sheets;
    std::array<std::optional<std::uint16_t>, 256> cells; ///< By code.
    std::array<bool, 256> is_decided{};
    std::vector<std::pair<std::size_t, std::pair<std::uint16_t, std::uint16_t>>> widths; ///< Offset and range of cells.

    /// Of the cell's two bytes in WID1, or 0.
    [[nodiscard]] std::size_t width_offset(std::uint16_t cell) const {
        for (const auto& [offset, range] : widths) {
            if (cell >= range.first && cell <= range.second) {
                return offset + 2 * static_cast<std::size_t>(cell - range.first);
            }
        }
        return 0;
    }
};

GlyphSheets read_glyph_sheets(ByteReader in, std::size_t start) {
    constexpr std::size_t header_bytes = 0x18;
    GlyphSheets sheets{.offset = start + header_bytes,
                       .first_cell = in.u16(),
                       .last_cell = in.u16(),
                       .cell_width = in.u16(),
                       .cell_height = in.u16(),
                       .bytes = in.u32()};
    if (const image::GxFormat format = image::gx_format(in.u16()); format != image::GxFormat::ia4) {
        fail("the font's pixels are {}, but troupe paints only IA4, as Pikmin 2's fonts have", to_string(format));
    }
    sheets.across = in.u16();
    sheets.down = in.u16();
    sheets.width = in.u16();
    sheets.height = in.u16();
    in.skip(2);
    const std::size_t in_sheet = std::size_t{sheets.across} * sheets.down;
    if (in_sheet == 0 || sheets.last_cell < sheets.first_cell || sheets.cell_width == 0 || sheets.cell_height == 0 ||
        sheets.cell_width > 128 || sheets.cell_height > 128 || sheets.across * sheets.cell_width > sheets.width ||
        sheets.down * sheets.cell_height > sheets.height ||
        sheets.bytes < image::tiling_of(image::GxFormat::ia4).size_of(sheets.width, sheets.height)) {
        in.fail("the font's cells don't fit into its sheets");
    }
    sheets.count = in.count((sheets.last_cell - sheets.first_cell) / in_sheet + 1, sheets.bytes, "sheets");
    check_limit(std::uint64_t{sheets.count} * sheets.bytes, limits::image_pixels / 16, "pixels in a font");
    return sheets;
}

/// The first section whose range holds a code decides.
void read_code_map(ByteReader in, BfnLayout& layout) {
    const std::uint16_t method = in.u16();
    const std::size_t first = in.u16();
    const std::size_t last = std::min<std::size_t>(in.u16(), layout.cells.size() - 1);
    std::vector<std::uint16_t> entries(in.count(in.u16() * (method == 3 ? 2U : 1U), 2, "entries"));
    std::generate(entries.begin(), entries.end(), [&] { return in.u16(); });
    for (std::size_t at = 0; method == 3 && at < entries.size(); at += 2) {
        if (entries[at] >= first && entries[at] <= last && !layout.is_decided.at(entries[at])) {
            layout.cells.at(entries[at]) = entries[at + 1];
        }
    }
    for (std::size_t code = first; code <= last; ++code) {
        if (!std::exchange(layout.is_decided.at(code), true) &&
            (method == 0 || (method == 2 && code - first < entries.size()))) {
            layout.cells.at(code) = method == 0 ? static_cast<std::uint16_t>(code - first) : entries[code - first];
        }
    }
}

BfnLayout read_bfn_layout(ByteView bytes) {
    constexpr std::size_t section_header = 8;
    ByteReader in(bytes, Endian::big, "the font");
    in.expect("FONTbfn1");
    in.skip(4);
    const std::uint32_t count = in.u32();
    check_limit(count, limits::nesting, "sections");
    in.skip(16);
    BfnLayout layout;
    for (std::uint32_t i = 0; i < count; ++i) {
        const std::string tag = in.text(4);
        const std::uint32_t size = in.u32();
        const std::size_t start = in.position();
        ByteReader body = in.take(std::max<std::size_t>(size, section_header) - section_header, "the section");
        if (tag == "INF1") {
            body.skip(6);
            layout.usual_width = body.u16();
        } else if (tag == "GLY1" && layout.sheets) {
            fail("the font has several GLY1 sections, but troupe paints only fonts with one");
        } else if (tag == "GLY1") {
            layout.sheets = read_glyph_sheets(body, start);
        } else if (tag == "MAP1") {
            read_code_map(body, layout);
        } else if (tag == "WID1") {
            const std::pair range{body.u16(), body.u16()};
            body.skip(range.second < range.first ? 0 : 2 * (range.second - range.first + 1U));
            layout.widths.emplace_back(start + 4, range);
        }
    }
    if (!layout.sheets) {
        fail("the font lacks its GLY1 section");
    }
    return layout;
}

} // namespace

letters::Typeface read_bfn(ByteView bytes) {
    const BfnLayout layout = read_bfn_layout(bytes);
    const GlyphSheets& sheets = *layout.sheets;
    letters::Typeface typeface{
        {.width = sheets.width, .height = static_cast<std::uint32_t>(sheets.height * sheets.count)}};
    typeface.outline = font_outline;
    for (std::size_t i = 0; i < sheets.count; ++i) {
        const Bytes pixels = image::decode_gx(bytes.subspan(sheets.offset + i * sheets.bytes),
                                              {image::GxFormat::ia4, sheets.width, sheets.height})
                                 .rgba;
        typeface.picture.rgba.insert(typeface.picture.rgba.end(), pixels.begin(), pixels.end());
    }
    for (std::size_t code = ' '; code < layout.cells.size(); ++code) {
        const std::optional<std::uint16_t> number = layout.cells.at(code);
        if (!number || *number < sheets.first_cell || *number > sheets.last_cell) {
            continue;
        }
        const int index = *number - sheets.first_cell;
        const int row = index / sheets.across;
        const std::size_t widths = layout.width_offset(*number);
        typeface.cells.push_back({.code = static_cast<std::uint8_t>(code),
                                  .area = {index % sheets.across * sheets.cell_width,
                                           row / sheets.down * sheets.height + row % sheets.down * sheets.cell_height,
                                           sheets.cell_width, sheets.cell_height},
                                  .left = widths != 0 ? bytes[widths] : 0,
                                  .advance = widths != 0 ? bytes[widths + 1] : layout.usual_width});
    }
    return typeface;
}

void repaint_bfn(Bytes& bytes, const letters::Typeface& typeface, std::span<const std::uint8_t> codes) {
    const BfnLayout layout = read_bfn_layout(bytes);
    const GlyphSheets& sheets = *layout.sheets;
    const image::Tiling tiling = image::tiling_of(image::GxFormat::ia4);
    const auto nibble = [](unsigned byte) { return (byte + 8) / 17; };
    for (std::uint32_t y = 0; y < typeface.picture.height; ++y) {
        for (std::uint32_t x = 0; x < typeface.picture.width; ++x) {
            const auto pixel = letters::pixel_at(typeface.picture, static_cast<int>(x), static_cast<int>(y));
            const auto [tile, within_tile] = tiling.place_of(x, y % sheets.height, sheets.width);
            bytes[sheets.offset + std::size_t{y / sheets.height} * sheets.bytes + tile + within_tile] =
                static_cast<std::uint8_t>(nibble(pixel[3]) << 4U | nibble((pixel[0] + pixel[1] + pixel[2]) / 3U));
        }
    }
    // The stock letters leave this much room beside their white.
    for (const std::uint8_t code : codes) {
        const std::size_t widths = layout.width_offset(layout.cells.at(code).value());
        const letters::Area white = letters::Ink(typeface.picture, typeface.cell_of(code)->area).bounds(0.45F);
        if (widths != 0 && white.width > 0) {
            bytes[widths] = static_cast<std::uint8_t>(std::max(white.x - font_outline, 0));
            bytes[widths + 1] = static_cast<std::uint8_t>(white.x + white.width + font_outline - 1 - bytes[widths]);
        }
    }
}

} // namespace troupe::jstudio
