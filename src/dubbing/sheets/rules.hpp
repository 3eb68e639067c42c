#pragma once

#include "core/rule.hpp"

/// The findings on a translation that all games share. docs/translating.md lists the same.
namespace troupe::dubbing::sheets::rules {

using namespace severities;

inline constexpr Rule damaged_id{
    error, "sheet.damaged-id",
    "Export the sheet again and copy the row's ID and name from there. In the spreadsheet, format IDs as text."};
inline constexpr Rule no_such_text{warning, "sheet.no-such-text",
                                   "Correct the row's archive and ID, or give the whole game as the base."};
inline constexpr Rule other_archive{warning, "sheet.other-archive", "To use those rows too, give the whole game."};
inline constexpr Rule other_text{
    warning, "sheet.other-text",
    "Check that the columns weren't sorted apart, and that the base is the game that the sheet was made from."};
inline constexpr Rule two_rows{error, "sheet.two-rows", "Remove one of the two."};
inline constexpr Rule formula{
    error, "sheet.formula", "Type it again with an apostrophe (') in front, so that the spreadsheet keeps it as text."};
inline constexpr Rule lost_letters{warning, "sheet.lost-letters",
                                   "If letters were lost, save the spreadsheet again as \"CSV UTF-8\"."};
inline constexpr Rule draft{warning, "sheet.draft", "Clear their \"Needs work\" mark to use them."};

inline constexpr Rule tag_dropped{warning, "text.tag-dropped", "Copy the tag from the original, exactly as it is."};
inline constexpr Rule tag_added{warning, "text.tag-added", "Remove the tag, or spell it as the original does."};
inline constexpr Rule tag_order{warning, "text.tag-order", "Put these tags in the original's order."};

inline constexpr Rule missing_letter{warning, "text.missing-letter", ""};
inline constexpr Rule painted{note, "font.painted", "Give players the font's archive together with the texts."};
inline constexpr Rule displaced{warning, "font.displaced",
                                "Give the whole game as the base, and translate all that uses those letters."};
inline constexpr Rule too_few_cells{
    error, "font.too-few-cells",
    "Translate the remaining texts, so that their letters become free, or do without some rare letters."};
inline constexpr Rule no_font{note, "font.not-found",
                              "Give the whole game, or put the font beside the text's archive."};

} // namespace troupe::dubbing::sheets::rules
