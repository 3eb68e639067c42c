#pragma once

#include "dubbing/sheets/game.hpp"
#include "evilengine/text/store.hpp"

namespace troupe::evilengine::texts {

/// Texts with the font whose codes they have.
struct Wording {
    TextStore store;
    Fonts fonts;

    /// As letters. The alphabet is that of font 0.
    [[nodiscard]] Markup letters_of(std::size_t text, const letters::Alphabet& alphabet) const;
    [[nodiscard]] letters::Alphabet alphabet() const { return {fonts[0].typeface, fonts[0].map}; }

    /// The box that shows a text, or else that of conversations.
    [[nodiscard]] Showing showing(std::size_t text, const Boxes& boxes) const;
    [[nodiscard]] Layout layout(std::size_t text, const TextBox& box) const;
};

/// Changes `now` as the rows say, and checks the result against the `original`, whose texts stand in the same order.
/// A row without a translation brings its original back.
[[nodiscard]] Findings translate(Wording& now, const Wording& original, const Boxes& boxes,
                                 const std::string& font_path, const dubbing::sheets::Matching& matching,
                                 const dubbing::sheets::Settings& settings);

} // namespace troupe::evilengine::texts
