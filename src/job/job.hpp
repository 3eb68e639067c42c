#pragma once

#include "core/json/json.hpp"
#include "job/options.hpp"
#include "troupe/core/finding.hpp"
#include "troupe/core/take.hpp"

namespace troupe {

/// A file that a verb was given, with what it turned out to be.
struct Input : File {
    /// An engine's `Format::name`; "audio", "gltf", "png" or "csv"; or empty if nothing knows it.
    std::string_view format;
    bool is_json = false;     ///< It is the format's JSON form, by its `schema`.
    std::size_t argument = 0; ///< Which of the request's inputs brought it in.
    std::string in_folder;    ///< Its path below that input if that was a folder; otherwise empty.

    /// Its path below the folder that brought it in, or else its file name. That is its place in an output folder.
    [[nodiscard]] std::string place() const;
};

/// The same facts about a file, for a person and for a program.
struct Description {
    std::string text;
    Json json = Json::object();
};

/// An error's message, less the path of the file that it opens with.
[[nodiscard]] std::string cause_in(std::string_view error, const Input& file);

/// Runs `work`, and returns the message of the Error that it throws, or nothing.
template <class Work> [[nodiscard]] std::string error_of(const Work& work) {
    try {
        work();
        return {};
    } catch (const Error& error) {
        return error.what();
    }
}

/// What a verb has to say so far. The toolkit turns it into a Result.
struct Report {
    std::string text;
    Json json = Json::object(); ///< Members for the verb's JSON document.
    Findings findings;
    std::optional<Take> take;
    std::vector<Output> outputs;
};

/// One verb at work: all that an engine gets from the toolkit, and all that it gives back.
struct Job {
    const Request& request;
    const FileStore& files;
    Report& report;
    Input (*identify)(const File& file);
    std::function<void(const File& output)> store;

    Options options{request};

    /// The request's inputs in order, with each folder replaced by those of its files that the row takes.
    std::vector<Input> inputs;

    std::optional<Input> base; ///< `--base`, unless that is a folder.
    std::string target;        ///< `--to`, or else the output's extension, in lower case. Empty for a folder.

    /// Opens and identifies a file that an option names, or a neighbour of an input.
    [[nodiscard]] Input open(const std::string& path) const { return identify(files.open(path)); }

    /// The inputs that have one of these formats.
    [[nodiscard]] std::vector<Input> inputs_of(std::initializer_list<std::string_view> formats) const;

    /// Whether `-o` is a folder that exists, or ends in a slash.
    [[nodiscard]] bool writes_folder() const {
        return request.output.ends_with('/') || files.is_folder(request.output);
    }

    /// The same, or `-o` has no extension. A job that makes several files takes such a name for a new folder.
    [[nodiscard]] bool may_write_folder() const;

    /// Warns that these inputs were not used.
    void leave_out(std::span<const Input> unused);

    /// Adds one file's entry to `info`. `text` stands under the file's name; `details` is a JSON object.
    void describe(const Input& input, std::string_view text, const Json& details);

    /// Adds findings, and gives this file and member to those that name none.
    void add_findings(Findings findings, std::string_view file, std::string_view member = {});

    void add(Finding finding) { report.findings.push_back(std::move(finding)); }
    void warn(std::string code, Place place, std::string message, std::string fix);

    /// As `add_findings`, for an output: it is written all the same, so an error is only a warning.
    void warn_of(Findings findings, std::string_view file, std::string_view member = {});

    /// Adds the findings, unless some are errors. Those become an Error, so that nothing is written.
    void refuse_errors(Findings findings);

    /// Runs one file's part of `check`. An Error becomes a finding, so that the other files are still checked.
    void check_file(const Input& input, const std::function<void()>& check);

    /// `check_file` for each of these, with progress.
    void check_each(std::span<const Input> chosen, const std::function<void(const Input&)>& check);

    /// Hands over the output that `-o` names, or another one. Nothing is committed unless the verb succeeds.
    void write(Bytes bytes) { write(request.output, std::move(bytes)); }
    void write(std::string path, Bytes bytes);
    void write(std::string path, const File& content); ///< It is read only when the app stores it.

    /// Throws Cancelled if the app asks to stop.
    void progress(std::string_view task, std::size_t done, std::size_t total) const;

    /// Calls `work(i)` for every i below `count`, on all cores or on `--jobs` of them, and reports progress.
    /// `work` must not touch the Job. If several calls throw, the one with the lowest i is rethrown.
    void in_parallel(std::string_view task, std::size_t count, const std::function<void(std::size_t)>& work) const;

    /// Refuses `target` where a row takes any name, and lists the extensions that `source` can become.
    [[noreturn]] void fail_target(std::string_view source, std::string_view possible) const;
};

} // namespace troupe
