#pragma once

#include "dubbing/takes/delivery.hpp"
#include "dubbing/takes/names.hpp"

#include <set>

/// From what the actors sent to one take for each line.
namespace troupe::dubbing {

/// What only the game knows of its lines.
struct GameLines {
    const Script& script;
    FindLine find;

    /// The message for a title that names no line, with a hint.
    std::function<std::string(const std::string& title)> no_such;

    /// Whether the file is the line's own audio, as troupe exported it.
    std::function<bool(const File&, LineId)> is_export;

    /// Takes of one line are rivals only if this is the same for them. So a game can have a take for each copy.
    std::function<std::string(const Input&, LineId)> aim = [](const Input&, LineId) { return ""; };

    /// For a name that stands alone, in a work list or after `--as`. There a game may allow more than among the words
    /// of a take's name.
    FindLine find_alone = find;

    bool has_other_takes = false; ///< So these files need not hold any.
};

struct ChosenTake {
    Recording recording;
    LineId line = 0;
};

/// A work list's row, for the columns that are the game's own.
struct DirectedLine {
    Place place;
    LineId line = 0;
    std::map<std::string, std::string> cells;
};

struct Choice {
    std::vector<ChosenTake> takes;       ///< In the order of `Delivery::recordings`.
    std::vector<ChosenTake> passed_over; ///< Another take was chosen for the line, or its original.
    std::set<LineId> kept;               ///< The lines for which a work list says "original".
    std::vector<DirectedLine> directed;
    std::vector<Refused> refused;
    std::vector<LabelledFile> labelled;
    std::vector<std::string> side_files;
    Findings findings;
};

/// Follows `--as`, the work lists and `--pick`, in that order. What is still open then is refused, and never guessed.
[[nodiscard]] Choice choose_takes(const Job& job, std::span<const Input> files, const GameLines& game);

/// Throws an Error that names all that was refused, so that one run shows all there is to mend. With
/// `--skip-unmatched` it does so only if nothing else is left.
void stop_at_refused(const Job& job, std::span<const Refused> refused, bool has_other_work);

} // namespace troupe::dubbing
