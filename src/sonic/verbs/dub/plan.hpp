#pragma once

#include "dubbing/review/review.hpp"
#include "dubbing/takes/choice.hpp"
#include "sonic/dub/mouth.hpp"
#include "sonic/game/game.hpp"
#include "sonic/mod/mod_output.hpp"

/// A dub, from sorting its arguments to the summary.
namespace troupe::sonic::verbs {

/// A mod whose voices are to get moving mouths.
struct VoiceMod {
    std::string folder;
    std::map<std::string, Input> files; ///< By their places.
    ModVoices voices;
    bool is_output = false;
    std::optional<std::string> other_dll;
};

struct DubInputs {
    std::optional<Game> game;
    std::optional<VoiceMod> voice_mod;
    std::vector<Input> takes; ///< With their labels and work lists.
};

struct DubSettings {
    VoiceLanguage language = VoiceLanguage::english;
    lipsync::Settings mouth;
    dubbing::FitSettings fit;
    std::uint32_t rate = 0;  ///< 0 keeps each take's.
    bool refits_mod = false; ///< Whether the voice mod's own files are fitted too.
};

/// One take, and what becomes of it.
struct DubTake : dubbing::UsedTake {
    VoiceSlot slot;
    Direction direction;
    StockVoice stock;
    bool keeps_file = false; ///< It is a mod's voice already, and stays byte for byte.

    std::size_t recorded_frames = 0;
    DubVoice entry;
    double added_silence = 0;
    bool is_silent = false;
    std::string unmatched_because; ///< Why its loudness wasn't matched, although that was asked for.

    /// The seconds that a cutscene allows for the line, if that is known.
    [[nodiscard]] std::optional<double> scene_time() const;
};

/// What the steps of a dub work on.
struct Dub {
    Job& job;
    const DubInputs& inputs;
    const DubSettings& settings;
    const dubbing::Script& script;
    ModOutput& mod;

    // The mod as it will be.
    ModVoices voices{};
    VoiceEntries entries{};

    dubbing::Choice choice{}; ///< What is refused later is added to it.
    std::vector<DubTake> takes{};

    /// Stores a voice in the place of those that the mod has for its slot.
    void store(VoiceSlot slot, const File& wav);
};

[[nodiscard]] DubInputs sort_dub_inputs(Job& job);

/// Gives each line its take and its direction. Nothing is decoded yet.
void plan_dub(Dub& dub);

/// Fits and stores the takes, and plans their mouths. Those that can't be used move to `refused`.
void prepare_takes(Dub& dub);

/// The review and the summary.
void report_dub(Dub& dub, bool has_dll);

/// What `dub` and `info` say of a mod's line in their JSON.
[[nodiscard]] Json dubbed_line_json(const DubVoice& entry, const std::string& file);

} // namespace troupe::sonic::verbs
