#pragma once

#include "evilengine/verbs/outputs.hpp"

/// Curves from any input, and curves to any output: what `convert`, `lipsync` and `play` share.
namespace troupe::evilengine::verbs {

/// The tables of one input, and the names that it gives their sounds.
struct InputTables {
    Input input;
    std::vector<TableAsset> tables;
    AssetNames names;
};

/// From an archive or a table, either as bytes or as JSON; or the one curve of a CSV file or a recording.
[[nodiscard]] InputTables read_input_tables(const Job& job, const Input& input);

/// The same for many inputs, on all cores, keeping only the tables and sounds that `--select` names.
/// What a folder holds besides them is passed over.
[[nodiscard]] std::vector<InputTables> read_selected_tables(const Job& job, std::vector<Input> inputs);

/// Curves on their way to the output.
struct Curves {
    JawTable table;
    AssetNames names;

    /// Whether each was named by a file name alone, and so may be meant for a sound of `--base` that has that name.
    bool named_by_files = false;
};

/// All as one table. Where inputs share a sound, the first is kept and the others get a warning.
[[nodiscard]] Curves combine(Job& job, std::vector<InputTables> inputs);

/// The sources of a job's curves: `convert` reads them, and `lipsync` makes them.
[[nodiscard]] Curves curves_of_files(Job& job);
[[nodiscard]] Curves curves_of_voices(Job& job);

/// Where they go: into new files or `--base`, or on show as the game would play them.
void write_curves(Job& job, Curves curves);
void merge_into_table(Job& job, Curves curves);
void merge_into_archive(Job& job, Curves curves);
void show_curves(Job& job, Curves curves);

/// Names each channel's sound, and gives its words, in a cue on the first tick.
void label_take(Take& take, std::span<const JawTable> tables, const AssetNames& names, const Subtitles& subtitles = {});

} // namespace troupe::evilengine::verbs
