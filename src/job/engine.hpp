#pragma once

#include "job/container.hpp"
#include "job/row.hpp"

namespace troupe {

/// A kind of file that an engine reads. Its JSON form has the schema `troupe.<name>/<version>`.
struct Format {
    std::string_view name;  ///< Unique among all engines: `hip`.
    std::string_view title; ///< `HIP/HOP archive`

    /// In lower case. They tell the game of an output, and the format of a file too damaged to match.
    Kinds extensions;

    /// Whether the content is of this format; it should read little. Null if it exists only as JSON.
    bool (*matches)(const File& file) = nullptr;

    const Container* container = nullptr; ///< Null unless it is an archive.
};

struct Example {
    Verb verb;
    std::string_view arguments; ///< What follows the verb on the command line.
    std::string_view purpose;
};

/// What new files would break in a whole game. Each of `changes` has the path of the game's file that it replaces.
using CheckLimits = Findings (*)(std::span<const File> game, std::span<const File> changes);

/// All that the toolkit knows of an engine.
struct Engine {
    std::string_view name{};
    std::string_view title;
    Kinds games{}; ///< Every value of `--game` that it takes. Messages suggest the first.
    std::vector<Format> formats;
    std::vector<Row> rows;
    std::vector<Example> examples{};

    /// The files beside the job's one input that it links to. `troupe studio` puts them into the page too.
    std::vector<File> (*companions)(Job& job) = nullptr;

    CheckLimits check_limits = nullptr; ///< For `put`, which replaces files of any game.
};

} // namespace troupe
