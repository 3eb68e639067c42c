#pragma once

#include "dubbing/sheets/game.hpp"

namespace troupe::dubbing::sheets {

/// The part of `TextGame::translate` that is about letters. First give the `painter` every text, then `paint`, and then
/// `encode` the new ones.
class Lettering {
public:
    /// `font` is painted, with `model` as the source of the game's own letters. `path` is that of its archive.
    Lettering(letters::GameFont& font, const letters::GameFont& model, std::string path, const Settings& settings);

    letters::Painter painter;

    /// Returns the codes of the cells that it painted.
    std::vector<std::uint8_t> paint(Findings& findings);

    /// The codes for a text, with findings for the letters that won't be seen.
    [[nodiscard]] letters::Symbols encode(const letters::Symbols& text, const letters::Symbols& original,
                                          const Place& place, Findings& findings);

private:
    [[nodiscard]] std::string advice(const letters::Symbols& missing) const;

    letters::GameFont& font_;
    const letters::GameFont& model_;
    std::string path_;
    Settings settings_;
    letters::Alphabet alphabet_;
    bool lacks_cells_ = false;
};

} // namespace troupe::dubbing::sheets
