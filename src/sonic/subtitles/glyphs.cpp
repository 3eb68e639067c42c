#include "sonic/subtitles/glyphs.hpp"

#include "core/fail.hpp"

#include <bit>

namespace troupe::sonic {
namespace {

constexpr std::size_t glyph_record_bytes = 88;
constexpr std::size_t glyph_rows_offset = 16;
constexpr std::size_t glyph_row_bytes = 3;
constexpr int glyphs_across = 16;

constexpr std::uint32_t glyph_pixel(int x) {
    return 1U << static_cast<unsigned>(glyph_size - 1 - x);
}

std::size_t glyph_row_offset(std::size_t code, std::size_t row) {
    return glyph_record_bytes * code + glyph_rows_offset + glyph_row_bytes * row;
}

} // namespace

Bytes read_font_file(const std::optional<File>& file) {
    if (file && file->size() != glyph_count * glyph_record_bytes) {
        fail("{}: it has {} bytes, but the game's font has {}. Copy it from the game again", file->path(), file->size(),
             glyph_count * glyph_record_bytes);
    }
    return file ? file->read() : Bytes();
}

Glyph glyph_in(ByteView font, std::size_t code) {
    Glyph glyph{};
    for (std::size_t row = 0; !font.empty() && row < glyph.size(); ++row) {
        for (const std::uint8_t byte : font.subspan(glyph_row_offset(code, row), glyph_row_bytes)) {
            glyph.at(row) = glyph.at(row) << 8U | byte;
        }
    }
    return glyph;
}

void set_glyph(Bytes& font, std::size_t code, const Glyph& glyph) {
    for (std::size_t row = 0; row < glyph.size(); ++row) {
        for (std::size_t i = 0; i < glyph_row_bytes; ++i) {
            font.at(glyph_row_offset(code, row) + i) =
                static_cast<std::uint8_t>(glyph.at(row) >> (8 * (glyph_row_bytes - 1 - i)));
        }
    }
}

letters::Area columns_of(const Glyph& glyph) {
    std::uint32_t all = 0;
    for (const std::uint32_t row : glyph) {
        all |= row;
    }
    const int left = glyph_size - static_cast<int>(std::bit_width(all));
    return all != 0 ? letters::Area{left, 0, glyph_size - std::countr_zero(all) - left, glyph_size} : letters::Area{};
}

Glyph starting_at(Glyph glyph, int column) {
    const letters::Area ink = columns_of(glyph);
    const auto left = static_cast<unsigned>(std::min(column, glyph_size - ink.width));
    for (std::uint32_t& row : glyph) {
        row = row << static_cast<unsigned>(ink.x) >> left;
    }
    return glyph;
}

letters::Area area_of_glyph(std::size_t code) {
    const int place = static_cast<int>(code);
    return {place % glyphs_across * glyph_size, place / glyphs_across * glyph_size, glyph_size, glyph_size};
}

image::Image picture_of_font(ByteView font, bool is_centred) {
    constexpr std::uint32_t side = glyphs_across * glyph_size;
    if (font.empty()) {
        return {};
    }
    image::Image picture{.width = side, .height = side, .rgba = Bytes(std::size_t{4} * side * side, 255)};
    for (std::size_t code = 0; code < glyph_count; ++code) {
        Glyph glyph = glyph_in(font, code);
        glyph = is_centred ? starting_at(glyph, (glyph_size - columns_of(glyph).width) / 2) : glyph;
        const letters::Area area = area_of_glyph(code);
        for (int y = 0; y < glyph_size; ++y) {
            const auto first = letters::pixel_at(picture, area.x, area.y + y);
            for (int x = 0; x < glyph_size; ++x) {
                first.data()[4 * x + 3] = (glyph.at(static_cast<std::size_t>(y)) & glyph_pixel(x)) != 0 ? 255 : 0;
            }
        }
    }
    return picture;
}

Glyph glyph_of_ink(const letters::Ink& ink) {
    Glyph glyph{};
    for (int y = 0; y < glyph_size; ++y) {
        for (int x = 0; x < glyph_size; ++x) {
            glyph.at(static_cast<std::size_t>(y)) |= ink.at(x, y) > 0.45F ? glyph_pixel(x) : 0;
        }
    }
    return glyph;
}

} // namespace troupe::sonic
