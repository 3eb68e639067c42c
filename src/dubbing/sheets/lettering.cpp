#include "dubbing/sheets/lettering.hpp"

#include "core/paths.hpp"
#include "dubbing/letters/spelling.hpp"
#include "dubbing/sheets/rules.hpp"

namespace troupe::dubbing::sheets {

Lettering::Lettering(letters::GameFont& font, const letters::GameFont& model, std::string path,
                     const Settings& settings)
    : painter(font), font_(font), model_(model), path_(std::move(path)), settings_(settings),
      alphabet_(font.typeface, font.map) {
    if (settings.font_file != nullptr && !font.typeface.has_picture()) {
        fail("--font: troupe can't paint letters without the game's {}. Give the whole game, or put that file beside "
             "the base",
             name_of_file(path_));
    }
    if (settings.font_file != nullptr && !settings.may_paint) {
        fail_usage("--font changes {} too, so -o must be a folder, such as mod/", name_of_file(path_));
    }
}

std::vector<std::uint8_t> Lettering::paint(Findings& findings) {
    if (!settings_.may_paint || !font_.typeface.has_picture()) {
        return {};
    }
    const letters::Painting painting = painter.paint(letters::LetterSource(model_, settings_.font_file));
    alphabet_ = letters::Alphabet(font_.typeface, font_.map);
    lacks_cells_ = painting.lacking > 0;
    if (lacks_cells_) {
        findings.push_back(
            rules::too_few_cells.in({path_}, "{} missing: the translation needs {}, and the font has {} free",
                                    counted(painting.lacking, "cell is", "cells are"),
                                    counted(painting.needed, "new letter"), painting.needed - painting.lacking));
    } else if (painting.needed > 0) {
        letters::Symbols painted;
        for (const std::uint8_t code : std::span(painting.codes).last(painting.needed)) {
            painted += font_.map.painted.at(code).letter;
        }
        findings.push_back(rules::painted.in({path_}, "the font lacks {}, so troupe paints {} into free cells",
                                             letters::listed(painted), painted.size() == 1 ? "it" : "them"));
    }
    if (!painting.displaced.empty()) {
        findings.push_back(rules::displaced.in(
            {path_},
            "new letters take the cells of {}. No text in hand needs those, but any other would show the wrong letters",
            letters::listed(painting.displaced)));
    }
    return painting.codes;
}

std::string Lettering::advice(const letters::Symbols& missing) const {
    if (missing.find_first_of(U"{}") != letters::Symbols::npos) {
        return "Check that each tag has both of its braces.";
    }
    if (!font_.typeface.has_picture()) {
        return fmt::format("Give the whole game, or put {} beside the base, so that troupe can paint letters.",
                           name_of_file(path_));
    }
    if (!settings_.may_paint) {
        return fmt::format("Write to a folder, such as mod/, so that troupe can paint letters into {}.",
                           name_of_file(path_));
    }
    return settings_.font_file != nullptr ? "Use another sign, or give a --font that has this one."
                                          : "Give a font file that has them, with --font.";
}

letters::Symbols Lettering::encode(const letters::Symbols& text, const letters::Symbols& original, const Place& place,
                                   Findings& findings) {
    letters::Encoded encoded = alphabet_.encode(text, original);
    const letters::Symbols missing = encoded.unstored + encoded.undrawn;
    if (!missing.empty() && !lacks_cells_) {
        const bool is_lost = !encoded.unstored.empty();
        findings.push_back(rules::missing_letter.as(is_lost ? Severity::error : Severity::warning)
                               .advising(advice(missing))
                               .in(place, "the font lacks {}, so the game can't show {}", letters::listed(missing),
                                   missing.size() == 1 ? "it" : "them"));
    }
    if (settings_.may_paint && font_.typeface.has_picture() && alphabet_.remember(text, encoded.codes)) {
        font_.map = alphabet_.map();
    }
    return std::move(encoded.codes);
}

} // namespace troupe::dubbing::sheets
