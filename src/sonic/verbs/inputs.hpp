#pragma once

#include "job/job.hpp"
#include "sonic/documents.hpp"
#include "sonic/executable/executable.hpp"
#include "sonic/planner/planner.hpp"
#include "sonic/verbs/options.hpp"

/// A job's files and options as documents.
namespace troupe::sonic::verbs {

/// These take a game file or its JSON form.
[[nodiscard]] Model load_model(const Input& input);
[[nodiscard]] Motion load_motion(const Input& input);
[[nodiscard]] FaceTable load_table(const Input& input, const FaceTable& base = stock_table());
[[nodiscard]] CueSheet load_cues(const Input& input);
[[nodiscard]] std::vector<FaceLine> load_lines(const Input& input);

/// `--table`, or else the stock table.
[[nodiscard]] FaceTable table_option(const Job& job);

/// `--face`, `--gameplay` and `--character` as a sheet of one cue; nothing without the first two.
[[nodiscard]] std::optional<CueSheet> cue_options(const Job& job);

/// The findings of that sheet, placed at the option that made it.
[[nodiscard]] Findings check_options_sheet(const Job& job, const CueSheet& sheet, const FaceTable& table);

/// The other half of a head: the file beside this one with the same name and the other format.
[[nodiscard]] std::optional<Input> partner_of(const Job& job, const Input& half);

/// The head among these files: a character's in a program, or a model with the motion given or found beside it.
/// A model that has no shape motion gets an empty one.
[[nodiscard]] Head load_head(const Job& job, std::span<const Input> files);

/// `load_head` of `--base` and the inputs, which may be the folder of a game.
[[nodiscard]] Head head_of_job(const Job& job);

/// A recording's curve, by `--style` and `--gate` where the verb has them.
[[nodiscard]] Voice load_voice(const Job& job, const File& recording);

/// The recording that a cue sheet or a table of lines names, if it is in or below that file's folder.
[[nodiscard]] std::optional<File> voice_beside(const Job& job, const Input& owner, std::string_view name);

/// The lines of a table or a dub that `--select` names by file name or voice ID; all of them without it.
[[nodiscard]] std::vector<FaceLine> selected_lines(const Job& job, const Input& input);

/// A channel of the voice's curve, or of how far these poses open the mouth, cut or padded to `ticks`.
[[nodiscard]] Channel voice_channel(const Voice& voice, std::size_t ticks);
[[nodiscard]] Channel mouth_channel(std::string name, std::span<const Pose> poses, Character character,
                                    std::size_t ticks);

} // namespace troupe::sonic::verbs
