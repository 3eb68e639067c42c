#include "dubbing/letters/font_file.hpp"

#include "core/bytes/byte_reader.hpp"
#include "core/fail.hpp"
#include "core/text/text.hpp"

#include <cmath>

// The library's own copy would abort on a bad font, so it is compiled here.
#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#define STBTT_assert(holds) ((holds) ? void() : troupe::fail("the font is damaged"))
#include <stb_truetype.h>

namespace troupe::dubbing::letters {
namespace {

/// Letters are drawn with capitals of this many pixels, and then made smaller.
constexpr float drawn_height = 64;

std::uint32_t checksum_of(ByteView table) {
    std::uint32_t sum = 0;
    for (std::size_t i = 0; i < table.size(); ++i) {
        sum += static_cast<std::uint32_t>(table[i]) << (24 - i % 4 * 8);
    }
    return sum;
}

/// stb_truetype trusts its input. So the tables that it follows must be whole. Returns where the font starts.
std::uint32_t check_tables(ByteView bytes) {
    ByteReader in(bytes, Endian::big, "the font");
    const std::string_view magic = as_text(bytes).substr(0, 4);
    if (magic == "ttcf") {
        in.skip(12);
        in.seek(in.u32());
    } else if (magic != std::string_view("\0\1\0\0", 4) && magic != "OTTO" && magic != "true") {
        fail("this is no TrueType or OpenType font. Give a .ttf or .otf file");
    }
    const auto start = static_cast<std::uint32_t>(in.position());
    in.skip(4);
    const std::uint16_t count = in.u16();
    in.skip(6);
    for (std::uint16_t i = 0; i < count; ++i) {
        const std::string tag = in.text(4);
        const std::uint32_t checksum = in.u32();
        const std::uint32_t offset = in.u32();
        const ByteView table = in.slice(offset, in.u32(), "a table").rest();
        const bool is_followed = tag == "cmap" || tag == "loca" || tag == "glyf" || tag == "CFF " || tag == "maxp";
        if (is_followed && checksum_of(table) != checksum) {
            fail("the font is damaged: its table {} has a wrong checksum", in_quotes(tag));
        }
    }
    return start;
}

struct Drawn {
    Ink ink;
    int top = 0; ///< Below the baseline.
};

} // namespace

struct FontFile::Outlines {
    Bytes bytes;
    stbtt_fontinfo info{};
    float scale = 0;
    Style model;

    [[nodiscard]] std::optional<Drawn> draw(char32_t letter) const {
        constexpr int largest = 512;
        const int glyph = stbtt_FindGlyphIndex(&info, static_cast<int>(letter));
        int left = 0;
        int top = 0;
        int right = 0;
        int bottom = 0;
        stbtt_GetGlyphBitmapBox(&info, glyph, scale, scale, &left, &top, &right, &bottom);
        const int width = right - left;
        const int height = bottom - top;
        if (glyph == 0 || width <= 0 || height <= 0 || width > largest || height > largest) {
            return std::nullopt;
        }
        Bytes pixels(static_cast<std::size_t>(width * height));
        stbtt_MakeGlyphBitmap(&info, pixels.data(), width, height, width, scale, scale, glyph);
        Drawn drawn{Ink(width, height), top};
        for (int i = 0; i < width * height; ++i) {
            drawn.ink.add(i % width, i / width, static_cast<float>(pixels[static_cast<std::size_t>(i)]) / 255);
        }
        return drawn;
    }
};

FontFile::FontFile(const File& file) : path_(file.path()) {
    constexpr std::size_t longest_short_offset = 1U << 19U;
    const auto outlines = std::make_shared<Outlines>();
    within(path_, [&] {
        outlines->bytes = file.read();
        const std::uint32_t start = check_tables(outlines->bytes);
        outlines->bytes.resize(outlines->bytes.size() + longest_short_offset);
        if (stbtt_InitFont(&outlines->info, outlines->bytes.data(), static_cast<int>(start)) == 0) {
            fail("the font has no outlines of Unicode letters");
        }
        // A font for one alphabet may have no Latin letters.
        for (const char32_t letter : std::u32string_view(U"HНΗ0")) {
            int top = 0;
            const int glyph = stbtt_FindGlyphIndex(&outlines->info, static_cast<int>(letter));
            if (glyph != 0 && stbtt_GetGlyphBox(&outlines->info, glyph, nullptr, nullptr, nullptr, &top) != 0 &&
                top > 0) {
                outlines->scale = drawn_height / static_cast<float>(top);
                outlines->model = style_of(outlines->draw(letter).value_or(Drawn{Ink(0, 0)}).ink);
                break;
            }
        }
        if (outlines->model.capitals.width == 0) {
            fail("the font has neither an H nor a 0, which troupe needs to find the size of its letters");
        }
    });
    outlines_ = outlines;
}

std::optional<Ink> FontFile::draw(char32_t letter, const Style& style) const {
    const std::optional<Drawn> drawn = within(path_, [&] { return outlines_->draw(letter); });
    if (!drawn || style.capitals.height < 1) {
        return std::nullopt;
    }
    const Style& model = outlines_->model;
    const float down = style.capitals.height / drawn_height;
    const float across = std::clamp(style.capitals.width / model.capitals.width, 0.75F * down, down);
    // More weight than this would close the gaps of a letter with three strokes.
    const int bolder =
        static_cast<int>(std::clamp(style.stem / across - model.stem, 0.0F, 18 - std::min(model.stem, 18.0F)));
    const Ink shape = drawn->ink.thickened(bolder, bolder / 2);

    const Frame cell = frame_of(style.cell);
    const float baseline = style.capitals.y + style.capitals.height;
    const float top = std::max(std::round(baseline + static_cast<float>(drawn->top) * down), 1.0F);
    const float bottom = std::clamp(std::round(baseline + static_cast<float>(drawn->top + drawn->ink.height()) * down),
                                    std::min(top + 1, cell.height - 1), cell.height - 1);
    const float width = std::min(std::max(std::floor(static_cast<float>(shape.width()) * across - 0.3F), 1.0F),
                                 cell.width - 2 * style.margin - 1);
    // A game may set letters edge to edge, so each gets a faint column on either side.
    Ink ink(style.cell.width, style.cell.height);
    ink.stamp(shape, {0, 0, shape.width(), shape.height()},
              {std::floor((cell.width - width) / 2) - 0.25F, top, width + 0.5F, bottom - top});
    return ink;
}

} // namespace troupe::dubbing::letters
