#include "dubbing/letters/shapes.hpp"

#include "dubbing/letters/spelling.hpp"

#include <cmath>

namespace troupe::dubbing::letters {
namespace {

enum class Side { above, beside, below, below_right, through };

struct Accent {
    char32_t mark; ///< Unicode's combining character.
    Side side;
    std::vector<std::vector<Point>> strokes; ///< From -1 to 1 across, and from 0 to 1 downwards.
};

constexpr char32_t slash_mark = 0x0337;
constexpr char32_t bar_mark = 0x0335;
constexpr char32_t apostrophe_mark = 0x0315;

const Accent* accent_for(char32_t mark) {
    static const std::vector<Accent> accents{
        {0x0300, Side::above, {{{-0.6F, 0}, {0.2F, 1}}}},
        {0x0301, Side::above, {{{0.6F, 0}, {-0.2F, 1}}}},
        {0x0302, Side::above, {{{-0.9F, 1}, {0, 0}, {0.9F, 1}}}},
        {0x0303, Side::above, {{{-1.1F, 0.9F}, {-0.5F, 0.1F}, {0.5F, 0.9F}, {1.1F, 0.1F}}}},
        {0x0304, Side::above, {{{-0.9F, 0.7F}, {0.9F, 0.7F}}}},
        {0x0306, Side::above, {{{-0.9F, 0}, {-0.5F, 0.9F}, {0.5F, 0.9F}, {0.9F, 0}}}},
        {0x0307, Side::above, {{{0, 0.4F}, {0, 0.8F}}}},
        {0x0308, Side::above, {{{-0.7F, 0.4F}, {-0.7F, 0.8F}}, {{0.7F, 0.4F}, {0.7F, 0.8F}}}},
        {0x0309, Side::above, {{{-0.3F, 0}, {0.4F, 0.2F}, {0, 1}}}},
        {0x030A, Side::above, {{{0, -0.1F}, {0.6F, 0.6F}, {0, 1.3F}, {-0.6F, 0.6F}, {0, -0.1F}}}},
        {0x030B, Side::above, {{{-0.2F, 0}, {-0.8F, 1}}, {{1.1F, 0}, {0.5F, 1}}}},
        {0x030C, Side::above, {{{-0.9F, 0}, {0, 1}, {0.9F, 0}}}},
        {0x0323, Side::below, {{{0, 0.8F}, {0, 1}}}},
        {0x0326, Side::below, {{{0.1F, 0.7F}, {-0.2F, 1.1F}}}},
        {0x0327, Side::below, {{{0, 0}, {0.3F, 0.6F}, {-0.4F, 1}}}},
        {0x0328, Side::below_right, {{{0, 0}, {-0.4F, 0.7F}, {0.3F, 1}}}},
        {apostrophe_mark, Side::beside, {{{0.15F, 0}, {-0.15F, 1}}}},
        {slash_mark, Side::through, {{{-1.1F, 1}, {1.1F, 0}}}},
        {bar_mark, Side::through, {{{-1.2F, 0.5F}, {0.1F, 0.5F}}}},
    };
    const auto found =
        std::find_if(accents.begin(), accents.end(), [&](const Accent& accent) { return accent.mark == mark; });
    return found != accents.end() ? &*found : nullptr;
}

/// Unicode doesn't take the struck letters apart, and the caron of a tall small letter is written as an apostrophe.
Symbols base_and_accents(char32_t letter) {
    constexpr std::u32string_view struck = U"łŁøØđĐ";
    constexpr std::u32string_view bases = U"lLoOdD";
    if (const std::size_t at = struck.find(letter); at != Symbols::npos) {
        return {bases[at], small(letter) == U'đ' ? bar_mark : slash_mark};
    }
    Symbols parts = parts_of(letter);
    if (letter == U'ď' || letter == U'ľ' || letter == U'ť') {
        parts.back() = apostrophe_mark;
    }
    return parts;
}

/// The letter without the dot that an i or j has. Some fonts give their capital I one too.
Area below_dot(const Ink& ink) {
    Area body = ink.bounds();
    const int lowest = body.y + body.height * 2 / 5;
    float widest = 0;
    for (int y = body.y; y <= lowest; ++y) {
        if (ink.in_row(y) < widest / 2 && ink.in_row(y + 1) > ink.in_row(y)) {
            body.height -= y + 1 - body.y;
            body.y = y + 1;
            break;
        }
        widest = std::max(widest, ink.in_row(y));
    }
    return body;
}

/// Where the middles of an accent's strokes lie. `x` is their centre, and `width` reaches to either side.
Frame place_of(const Accent& accent, Frame body, const Style& style, float radius, float taken) {
    const float size = style.capitals.height;
    const Frame usual{body.x + body.width / 2, 0, 0.2F * size, 0.13F * size};
    const float lowest = static_cast<float>(style.cell.height) - 0.5F - radius;
    const float foot = std::min(body.y + body.height, lowest - 1);
    switch (accent.side) {
    case Side::above:
        return {usual.x, body.y - taken - 0.9F - radius - usual.height, usual.width, usual.height};
    case Side::beside:
        return {
            std::min(body.x + body.width + 1 + radius, static_cast<float>(style.cell.width) - style.margin - radius),
            style.capitals.y, usual.width, 0.22F * size};
    case Side::below:
        return {usual.x, foot, usual.width, std::min(0.2F * size, lowest - foot)};
    case Side::below_right:
        return {body.x + body.width - style.stem / 2, foot, usual.width, std::min(0.2F * size, lowest - foot)};
    case Side::through:
        break;
    }
    return {usual.x, body.y, body.width / 2, body.height};
}

std::optional<Ink> with_accents(char32_t letter, const OwnLetters& own, const Style& style) {
    const Symbols parts = base_and_accents(letter);
    std::vector<const Accent*> accents(parts.size() - 1);
    std::transform(parts.begin() + 1, parts.end(), accents.begin(), accent_for);
    const std::optional<Ink> base = own(parts.front());
    if (!base || accents.empty() || std::count(accents.begin(), accents.end(), nullptr) > 0) {
        return std::nullopt;
    }
    const float radius = std::clamp(0.28F * style.stem, 0.55F, 1.1F);
    const float each = 0.13F * style.capitals.height + 2 * radius + 0.9F;
    const auto above =
        std::count_if(accents.begin(), accents.end(), [](const Accent* accent) { return accent->side == Side::above; });
    const bool has_dot = small(parts.front()) == U'i' || small(parts.front()) == U'j';
    Area part = base->bounds(0);
    if (const Area stem = below_dot(*base); above > 0 && has_dot) {
        part = {part.x, stem.y, part.width, part.y + part.height - stem.y};
    }
    // A tall letter is made shorter, so that its accents have room.
    Frame body = frame_of(part);
    const float top = std::max(body.y, std::floor(static_cast<float>(above) * each + 0.5F));
    body = {body.x, top, body.width, body.y + body.height - top};

    Ink ink(base->width(), base->height());
    ink.stamp(*base, part, body);
    body = frame_of(ink.bounds());
    float taken = 0;
    for (const Accent* accent : accents) {
        Frame place = place_of(*accent, body, style, radius, taken);
        if (small(letter) == U'ł') {
            place = {body.x + style.stem / 2 + 0.5F, body.y + 0.35F * body.height, style.stem, 0.25F * body.height};
        }
        if (letter == U'đ') {
            place = {body.x + body.width + 0.5F, body.y, 0.55F * body.width, 0.25F * body.height};
        }
        taken += accent->side == Side::above ? each : 0;
        for (std::vector<Point> points : accent->strokes) {
            for (Point& point : points) {
                point = {place.x + point.x * place.width, place.y + point.y * place.height};
            }
            ink.stroke(points, radius);
        }
    }
    return ink;
}

Ink turned_over(const Ink& sign) {
    const Ink turned = sign.turned();
    Ink ink(sign.width(), sign.height());
    ink.stamp(turned, turned.bounds(0), frame_of(sign.bounds(0)));
    return ink;
}

Ink raised(const Ink& letter, const Style& style) {
    const Area part = letter.bounds();
    const float height = 0.55F * style.capitals.height;
    const float width = height * static_cast<float>(part.width) / static_cast<float>(std::max(part.height, 1));
    Ink ink(letter.width(), letter.height());
    ink.stamp(letter, part, {static_cast<float>(part.x), style.capitals.y, width, height});
    return ink;
}

Ink without_dot(const Ink& letter) {
    Ink ink(letter.width(), letter.height());
    ink.stamp(letter, below_dot(letter), frame_of(below_dot(letter)));
    return ink;
}

Ink semicolon(Ink comma, const Ink& colon) {
    Area dot = colon.bounds(0);
    dot.height /= 2;
    comma.stamp(colon, dot, frame_of({comma.bounds(0).x, dot.y, dot.width, dot.height}));
    return comma;
}

} // namespace

Style style_of(const Ink& model) {
    const Area bounds = model.bounds(0.5F);
    return {.cell = {0, 0, model.width(), model.height()},
            .capitals = frame_of(bounds),
            .stem = model.in_row(bounds.y + bounds.height / 4) / 2};
}

std::optional<Ink> build_letter(char32_t letter, const OwnLetters& own, const Style& style) {
    if (letter == U'¿' || letter == U'¡') {
        const std::optional<Ink> sign = own(letter == U'¿' ? U'?' : U'!');
        return sign ? std::optional(turned_over(*sign)) : std::nullopt;
    }
    if (letter == U'ª' || letter == U'º') {
        const std::optional<Ink> base = own(letter == U'ª' ? U'a' : U'o');
        return base ? std::optional(raised(*base, style)) : std::nullopt;
    }
    if (letter == U'ı') {
        const std::optional<Ink> base = own(U'i');
        return base ? std::optional(without_dot(*base)) : std::nullopt;
    }
    if (letter == U';') {
        const std::optional<Ink> comma = own(U',');
        const std::optional<Ink> colon = own(U':');
        return comma && colon ? std::optional(semicolon(*comma, *colon)) : std::nullopt;
    }
    return with_accents(letter, own, style);
}

} // namespace troupe::dubbing::letters
