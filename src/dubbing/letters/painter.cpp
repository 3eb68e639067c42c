#include "dubbing/letters/painter.hpp"

#include "core/fail.hpp"
#include "dubbing/letters/spelling.hpp"

namespace troupe::dubbing::letters {
namespace {

bool is_same_cell(const image::Image& a, const image::Image& b, Area cell) {
    for (int i = 0; i < cell.width * cell.height; ++i) {
        const auto ours = pixel_at(a, cell.x + i % cell.width, cell.y + i / cell.width);
        const auto theirs = pixel_at(b, cell.x + i % cell.width, cell.y + i / cell.width);
        if (!std::equal(ours.begin(), ours.end(), theirs.begin())) {
            return false;
        }
    }
    return true;
}

} // namespace

LetterSource::LetterSource(const GameFont& model, const FontFile* file)
    : model_(model), file_(file), alphabet_(model.typeface, model.map) {
    const std::optional<Ink> capital_h = own_letter(U'H');
    style_ = style_of(capital_h ? *capital_h : own_letter(U'0').value_or(Ink(0, 0)));
    style_.margin = static_cast<float>(std::max(model.typeface.outline - 1, 1));
}

std::optional<Ink> LetterSource::own_letter(char32_t letter) const {
    const Cell* cell = model_.typeface.cell_of(alphabet_.code_of(letter).value_or(0));
    if (cell == nullptr || !model_.typeface.has_picture()) {
        return std::nullopt;
    }
    Ink ink(model_.typeface.picture, cell->area);
    return ink.bounds().width > 0 ? std::optional(std::move(ink)) : std::nullopt;
}

std::optional<LetterSource::Shape> LetterSource::draw(char32_t letter) const {
    const auto stock_letter = [&](char32_t part) {
        const auto painted = model_.map.painted.find(alphabet_.code_of(part).value_or(0));
        const bool is_from_file = painted != model_.map.painted.end() && painted->second.maker == Maker::font_file;
        return is_from_file && file_ != nullptr ? std::nullopt : own_letter(part);
    };
    std::optional<Ink> ink = stock_letter(letter);
    if (!ink) {
        ink = build_letter(letter, stock_letter, style_);
    }
    if (ink) {
        return Shape{*std::move(ink), Maker::accents};
    }
    ink = file_ != nullptr ? file_->draw(letter, style_) : std::nullopt;
    return ink ? std::optional(Shape{*std::move(ink), Maker::font_file}) : std::nullopt;
}

void Painter::keep(const Symbols& codes) {
    for (const char32_t code : codes) {
        if (code < used_.size()) {
            used_.set(code);
        }
    }
}

void Painter::need(const Symbols& text, const Symbols& original) {
    const Encoded encoded = alphabet_.encode(text, original);
    for (const char32_t code : encoded.codes) {
        if (code < used_.size() &&
            encoded.undrawn.find(western_letter(static_cast<std::uint8_t>(code))) == Symbols::npos) {
            used_.set(code);
        }
    }
    for (const char32_t letter : encoded.undrawn + encoded.unstored) {
        // A brace that opens no tag is a slip of the hand.
        if (letter != U'{' && letter != U'}') {
            missing_.insert(font_.typeface.capitals_only ? capital(letter) : letter);
        }
    }
}

std::vector<const Cell*> Painter::free_cells() const {
    // An archive that isn't in hand may still use a letter that was painted earlier.
    const auto rank = [&](const Cell* cell) {
        return std::pair(
            std::max(cell->spare, font_.map.painted.contains(cell->code) ? Spare::reluctantly : Spare::first),
            !font_.map.painted.contains(cell->code));
    };
    std::vector<const Cell*> cells;
    for (const Cell& cell : font_.typeface.cells) {
        if (cell.spare != Spare::never && !used_[cell.code] && (cell.lower_code == 0 || !used_[cell.lower_code])) {
            cells.push_back(&cell);
        }
    }
    std::stable_sort(cells.begin(), cells.end(), [&](const Cell* a, const Cell* b) { return rank(a) < rank(b); });
    return cells;
}

Painting Painter::paint(const LetterSource& source) {
    constexpr std::size_t most_drawn = 512; // Past any font's cells, so the rest need only be counted.
    std::vector<std::pair<char32_t, LetterSource::Shape>> shapes;
    Painting painting;
    for (const char32_t letter : missing_) {
        if (shapes.size() >= most_drawn) {
            ++painting.needed;
        } else if (std::optional<LetterSource::Shape> shape = source.draw(letter)) {
            shapes.emplace_back(letter, *std::move(shape));
            ++painting.needed;
        }
    }
    std::vector<const Cell*> cells = free_cells();
    if (painting.needed > cells.size()) {
        painting.lacking = painting.needed - cells.size();
        return painting;
    }
    for (const auto& [code, painted] : font_.map.painted) {
        const Cell* cell = font_.typeface.cell_of(code);
        const bool is_redone = painted.maker == Maker::font_file && cell != nullptr && used_[code];
        if (const auto shape = is_redone ? source.draw(painted.letter) : std::nullopt;
            shape && shape->maker == Maker::font_file) {
            paint_cell(font_.typeface, cell->area, shape->ink);
            painting.codes.push_back(code);
        }
    }
    // A letter whose own code is free takes that, so that other tools read it too.
    const auto cell_meant_for = [&](char32_t letter) {
        return std::find_if(cells.begin(), cells.end(), [&](const Cell* cell) { return cell->meant_for == letter; });
    };
    std::stable_partition(shapes.begin(), shapes.end(),
                          [&](const auto& shape) { return cell_meant_for(shape.first) != cells.end(); });
    for (const auto& [letter, shape] : shapes) {
        const std::uint8_t own_code = western_code(letter).value_or(0);
        const auto has_own_code = [&](const Cell* cell) { return cell->code == own_code; };
        auto chosen = cell_meant_for(letter);
        chosen = chosen != cells.end() ? chosen : std::find_if(cells.begin(), cells.end(), has_own_code);
        chosen = chosen != cells.end() ? chosen : cells.begin();
        const Cell& cell = **chosen;
        cells.erase(chosen);
        if (const auto old = font_.map.painted.find(cell.code); old != font_.map.painted.end()) {
            painting.displaced += old->second.letter;
        } else if (cell.spare == Spare::reluctantly) {
            painting.displaced += cell.letter;
        }
        paint_cell(font_.typeface, cell.area, shape.ink);
        font_.map.painted[cell.code] = {letter, shape.maker};
        painting.codes.push_back(cell.code);
    }
    return painting;
}

std::vector<std::uint8_t> take_picture(GameFont& font, const image::Image& picture) {
    image::Image& old = font.typeface.picture;
    if (picture.width != old.width || picture.height != old.height) {
        fail("the picture has {} × {} pixels, but the font has {} × {}. Export the font again, and keep its size",
             picture.width, picture.height, old.width, old.height);
    }
    if (image::is_opaque(picture) && !image::is_opaque(old)) {
        fail("the picture has no transparency, so every letter would be a block. Save it with its alpha channel");
    }
    // Paint programs give clear pixels any colour, but a game may read that colour.
    image::Image next = picture;
    for (std::size_t at = 0; at < next.rgba.size(); at += 4) {
        if (next.rgba[at + 3] == 0) {
            const std::uint8_t clear = font.typeface.outline > 0 ? 0 : 255;
            for (std::size_t channel = 0; channel < 3; ++channel) {
                next.rgba[at + channel] = old.rgba[at + 3] == 0 ? old.rgba[at + channel] : clear;
            }
        }
    }
    std::vector<std::uint8_t> changed;
    for (const Cell& cell : font.typeface.cells) {
        if (!is_same_cell(old, next, cell.area)) {
            changed.push_back(cell.code);
            if (const auto painted = font.map.painted.find(cell.code); painted != font.map.painted.end()) {
                painted->second.maker = Maker::artist;
            }
        }
    }
    old.rgba = std::move(next.rgba);
    return changed;
}

} // namespace troupe::dubbing::letters
