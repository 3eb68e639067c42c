#include "dubbing/letters/font_file.hpp"

#include "core/bytes/byte_reader.hpp"
#include "core/fail.hpp"
#include "core/text/text.hpp"

#include <cmath>
#include <cstring>
#include <deque>

namespace troupe::dubbing::letters {
namespace {

/// The memory in which one letter is drawn. All of it is freed together, even after an Error.
class Scratch {
public:
    void* take(std::size_t size) {
        constexpr std::size_t most_bytes = 8U << 20U;
        constexpr std::size_t margin = 32; // The library reads one point past an outline that is a lone control point.
        check_limit(taken_ += std::min(size, most_bytes) + margin, most_bytes, "bytes for one letter");
        return blocks_.emplace_back(size + margin).data();
    }

private:
    std::deque<Bytes> blocks_;
    std::size_t taken_ = 0;
};

} // namespace
} // namespace troupe::dubbing::letters

// The library's own copy would abort on a bad font, so it is compiled here. A bad font can also overflow its
// arithmetic, which only gives a wrong shape or a failed assertion.
#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#define STBTT_assert(holds) ((holds) ? void() : troupe::fail("the font is damaged"))
#define STBTT_malloc(size, scratch) (static_cast<troupe::dubbing::letters::Scratch*>(scratch)->take(size))
#define STBTT_free(block, scratch) static_cast<void>(block)
#ifdef __clang__
#pragma clang attribute push(__attribute__((no_sanitize("float-cast-overflow", "signed-integer-overflow"))),           \
                             apply_to = function)
#endif
#include <stb_truetype.h>
#ifdef __clang__
#pragma clang attribute pop
#endif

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

/// Returns where the font starts.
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

// stb_truetype trusts its input. The zeros that follow the font are more than its 16-bit numbers can reach, and the
// next three functions check the wider ones before it follows them.
constexpr std::size_t font_margin = 1U << 20U;

/// The library takes a CFF table to be 512 MB long. So its first steps are tried on the bytes that there are.
void check_cff(stbtt__buf table) {
    constexpr int private_key = 18;
    constexpr int selector_key = 0x125;
    stbtt__buf_skip(&table, 2);
    stbtt__buf_seek(&table, stbtt__buf_get8(&table));
    stbtt__cff_get_index(&table); // The names.
    stbtt__buf top = stbtt__cff_index_get(stbtt__cff_get_index(&table), 0);
    stbtt__cff_get_index(&table); // The strings.
    stbtt__cff_get_index(&table); // The shared routines.

    std::array<stbtt_uint32, 2> size_and_offset{};
    stbtt__dict_get_ints(&top, private_key, 2, size_and_offset.data());
    stbtt__buf_seek(&table, 0);
    for (const stbtt_uint32 step : size_and_offset) {
        stbtt__buf_skip(&table, static_cast<int>(step));
    }
    stbtt__get_subrs(table, top);
    for (const int key :
         {17, 0x124, selector_key}) { // The outlines, the list of subfonts, and which letter is in which.
        stbtt_uint32 offset = 0;
        stbtt__dict_get_ints(&top, key, 1, &offset);
        stbtt__buf_seek(&table, static_cast<int>(offset));
        if (offset != 0 && key != selector_key) {
            stbtt__cff_get_index(&table);
        }
    }
}

void check_character_map(ByteReader in, int offset) {
    constexpr std::size_t group_bytes = 12;
    in.seek(static_cast<std::uint32_t>(offset));
    if (const std::uint16_t format = in.u16(); format == 12 || format == 13) {
        in.skip(10);
        static_cast<void>(in.count(in.u32(), group_bytes, "ranges of letters"));
    }
}

/// A TrueType glyph may be made of others. `count` has those that were met so far.
void check_glyph(const stbtt_fontinfo& info, ByteReader in, int glyph, std::size_t& count) {
    constexpr std::size_t most_parts = 64;
    constexpr unsigned more_follow = 0x20;
    check_limit(++count, most_parts, "parts of one letter");
    const int offset = stbtt__GetGlyfOffset(&info, glyph);
    if (offset == -1) {
        return;
    }
    in.seek(static_cast<std::uint32_t>(offset));
    unsigned flags = in.i16() < 0 ? more_follow : 0;
    in.skip(8);
    while ((flags & more_follow) != 0) {
        flags = in.u16();
        const std::uint16_t part = in.u16();
        check_glyph(info, in, part, count);
        const std::size_t scale_bytes = (flags & 0x08U) != 0 ? 2 : (flags & 0x40U) != 0 ? 4 : (flags & 0x80U) / 16;
        in.skip(((flags & 1U) != 0 ? 4 : 2) + scale_bytes);
    }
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

    [[nodiscard]] ByteReader reader() const {
        return {ByteView(bytes).first(bytes.size() - font_margin), Endian::big, "the font"};
    }

    void open(const File& file) {
        bytes = file.read();
        const std::uint32_t start = check_tables(bytes);
        const std::size_t size = bytes.size();
        bytes.resize(size + font_margin);
        const stbtt_uint32 cff = stbtt__find_table(bytes.data(), start, "CFF ");
        const stbtt__buf rest = stbtt__new_buf(bytes.data() + cff, size - cff);
        if (cff != 0) {
            check_cff(rest);
        }
        if (stbtt_InitFont(&info, bytes.data(), static_cast<int>(start)) == 0) {
            fail("the font has no outlines of Unicode letters");
        }
        if (info.cff.size != 0) {
            info.fdselect.size = std::max(info.fdselect.size - (info.cff.size - rest.size), 0);
            info.cff = rest;
        }
        check_character_map(reader(), info.index_map);
    }

    /// 0 if the font lacks the letter.
    [[nodiscard]] int glyph_of(char32_t letter) const {
        const int glyph = stbtt_FindGlyphIndex(&info, static_cast<int>(letter));
        if (glyph <= 0 || glyph >= info.numGlyphs) {
            return 0;
        }
        if (std::size_t parts = 0; info.cff.size == 0) {
            check_glyph(info, reader(), glyph, parts);
        }
        return glyph;
    }

    [[nodiscard]] std::optional<Drawn> draw(char32_t letter) const {
        constexpr int largest = 512;
        const int glyph = glyph_of(letter);
        if (glyph == 0) {
            return std::nullopt;
        }
        int left = 0;
        int top = 0;
        int right = 0;
        int bottom = 0;
        stbtt_GetGlyphBitmapBox(&info, glyph, scale, scale, &left, &top, &right, &bottom);
        if (right <= left || bottom <= top || std::min(left, top) < -largest || std::max(right, bottom) > largest) {
            return std::nullopt;
        }
        const int width = right - left;
        const int height = bottom - top;
        Bytes pixels(static_cast<std::size_t>(width * height));
        Scratch scratch;
        stbtt_fontinfo font = info;
        font.userdata = &scratch;
        stbtt_MakeGlyphBitmap(&font, pixels.data(), width, height, width, scale, scale, glyph);
        Drawn drawn{Ink(width, height), top};
        for (int i = 0; i < width * height; ++i) {
            drawn.ink.add(i % width, i / width, static_cast<float>(pixels[static_cast<std::size_t>(i)]) / 255);
        }
        return drawn;
    }
};

FontFile::FontFile(const File& file) : path_(file.path()) {
    const auto outlines = std::make_shared<Outlines>();
    within(path_, [&] {
        outlines->open(file);
        // A font for one alphabet may have no Latin letters.
        for (const char32_t letter : std::u32string_view(U"HНΗ0")) {
            int top = 0;
            const int glyph = outlines->glyph_of(letter);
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
