#pragma once

#include "dubbing/review/review.hpp"
#include "dubbing/takes/choice.hpp"
#include "evilengine/verbs/dub/voices.hpp"
#include "evilengine/verbs/edits.hpp"

/// A dub, from choosing the takes to the summary.
namespace troupe::evilengine::verbs {

/// A copy of a line that a take replaces.
struct DubbedCopy {
    Voice old;
    Sound fresh;        ///< Unless it was encoded, only its rate and length.
    double seconds = 0; ///< Without the silence that fills up a cutscene's track.
    std::optional<dubbing::LoudnessChange> loudness;
    bool is_unedited = false;   ///< The take is an export of the old sound.
    bool is_left_alone = false; ///< So it isn't stored.
};

/// One take, and what becomes of it.
struct DubTake : dubbing::UsedTake {
    std::optional<std::size_t> channel; ///< For one side of a cutscene, from a take that has both.
    std::vector<DubbedCopy> copies;
    Bytes openings;

    [[nodiscard]] bool is_speech() const { return line.kind == dubbing::LineKind::speech; }
};

struct DubPlan {
    dubbing::Choice choice; ///< What is refused or passed over later is added to it.
    std::vector<DubTake> takes;

    /// The audio that the mod has for a voice, where an earlier run dubbed it.
    std::map<const Sound*, Sound> in_mod;
};

struct DubSettings {
    lipsync::Settings mouth;
    dubbing::FitSettings fit;
    std::uint32_t rate = 0; ///< 0 keeps each old sound's.
    bool encodes = true;
    bool keeps_unedited = false;
};

/// What the steps of a dub work on.
struct DubGame {
    std::span<const Input> files; ///< With those that are no archives.
    std::span<const OpenArchive> companions;
    const Voices& voices;
    const dubbing::Script& script;
    const Edits& edits;
};

/// Gives each copy of a line its take. Nothing is decoded yet.
[[nodiscard]] DubPlan plan_dub(const Job& job, std::span<const Input> files, const DubGame& game);

/// Fits and encodes the takes, and makes their curves. Those that can't be used move to `refused`.
void prepare_takes(const Job& job, DubPlan& plan, const DubSettings& settings);

/// The review and the summary. It describes the archives as they were, so call it before writing them.
void report_dub(Job& job, const DubGame& game, const DubPlan& plan, const DubSettings& settings);

} // namespace troupe::evilengine::verbs
