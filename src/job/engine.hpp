#pragma once

#include "job/container.hpp"
#include "job/job.hpp"

namespace troupe {

/// A kind of file that an engine reads. Its JSON form has the schema `troupe.<name>/<version>`.
struct Format {
    std::string_view name;  ///< Unique among all engines: `hip`.
    std::string_view title; ///< `HIP/HOP archive`

    /// In lower case. They pick the engine for an output, and for a file too damaged to match.
    std::vector<std::string_view> extensions;

    /// Whether the content is of this format; it should read little. Null if it exists only as JSON.
    bool (*matches)(const File& file) = nullptr;
};

struct Example {
    Verb verb;
    std::string_view arguments; ///< What follows the verb on the command line.
    std::string_view purpose;
};

/// All that the toolkit knows of an engine. A verb that the engine doesn't offer is null.
///
/// A request goes to the engine that owns an input, or else the base; failing that, to the one with the
/// given `--game`, with an option that no other has, or with the output's extension.
struct Engine {
    std::string_view name;
    std::string_view title;
    std::vector<std::string_view> games; ///< Every value of `--game` that it takes.
    std::vector<Format> formats;
    std::vector<OptionSpec> options; ///< Beyond the common ones.
    std::vector<Example> examples;

    void (*info)(Job& job) = nullptr;  ///< Calls `describe` for each input.
    void (*check)(Job& job) = nullptr; ///< Calls `add_findings`, inside `check_each`.
    Take (*play)(Job& job) = nullptr;
    void (*convert)(Job& job) = nullptr;
    std::vector<Member> (*members)(Job& job, const Input& archive) = nullptr; ///< For `extract`.
    void (*put)(Job& job) = nullptr;                                          ///< The first input is the archive.
    void (*lipsync)(Job& job) = nullptr;
    void (*dub)(Job& job) = nullptr;

    /// The files beside the job's one input that it links to. `troupe studio` puts them into the page too.
    std::vector<File> (*companions)(Job& job) = nullptr;
};

} // namespace troupe
