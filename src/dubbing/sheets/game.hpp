#pragma once

#include "dubbing/letters/pages.hpp"
#include "dubbing/letters/painter.hpp"
#include "dubbing/sheets/matching.hpp"
#include "job/job.hpp"

namespace troupe::dubbing::sheets {

struct Settings {
    const letters::FontFile* font_file = nullptr;
    bool may_paint = true; ///< The output has room for the font's archive.
    bool wrap = false;
};

/// What a game brings to a translation: its texts, its rules, its font and its files.
class TextGame {
public:
    virtual ~TextGame() = default;

    /// As the game's own files have them. They don't change.
    [[nodiscard]] virtual std::span<const GameText> texts() const = 0;

    /// With the speakers and contexts, which take longer to find.
    [[nodiscard]] virtual std::vector<GameText> described_texts() const = 0;

    /// Whether a text is worth a row.
    [[nodiscard]] virtual bool is_listed(const GameText& /*text*/) const { return true; }

    /// Puts the translations in, paints the letters that they need, and checks them. Nothing is written yet.
    [[nodiscard]] virtual Findings translate(const Matching& matching, const Settings& settings) = 0;

    /// One of `texts`, as it is now.
    [[nodiscard]] virtual letters::Pages pages(std::size_t text) const = 0;

    /// The font with this name, or the one that texts use. It is an Error if there is no such font in hand.
    [[nodiscard]] virtual letters::GameFont& font(std::string_view name) = 0;

    /// Call it when those cells of that font were painted.
    virtual void store_font(std::string_view name, std::span<const std::uint8_t> codes) = 0;

    /// A note if the font's archive isn't in hand, so that the stock font stands in.
    [[nodiscard]] virtual Findings font_findings() const = 0;

    /// Writes the files that changed to `-o`.
    virtual void write(Job& job) = 0;
};

} // namespace troupe::dubbing::sheets
