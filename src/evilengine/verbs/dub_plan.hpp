#pragma once

#include "evilengine/sound/loudness.hpp"
#include "evilengine/verbs/edits.hpp"

/// A dub, from matching the takes to the summary.
namespace troupe::evilengine::verbs {

/// A sound of one archive that a take replaces.
struct DubbedLine {
    std::size_t archive = 0;
    const Sound* old = nullptr;
    Sound fresh; ///< In a dry run, only its rate and length.
    std::optional<LoudnessChange> loudness;
    bool is_speech = true;      ///< A sound effect gets no curve.
    bool is_unedited = false;   ///< The take is an export of the old sound.
    bool is_left_alone = false; ///< So `convert --base` doesn't store it.
};

/// One recording, and what becomes of it.
struct DubTake {
    Input file;
    std::vector<DubbedLine> lines;
    Bytes openings;
    bool is_silent = false;
    std::string error; ///< Why it can't be used, beginning with its path.
};

/// The recordings among `files`, each with the sounds that its name matches or else an error.
[[nodiscard]] std::vector<DubTake> match_takes(const Job& job, std::span<const Input> files,
                                               std::span<const OpenArchive> archives);

/// The summary, for people and as JSON. It describes the archives as they were, so call it before writing them.
void report_dub(Job& job, std::span<const OpenArchive> archives, std::span<const DubTake> takes, const Edits& edits);

} // namespace troupe::evilengine::verbs
