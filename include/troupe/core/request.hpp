#pragma once

#include "troupe/core/file.hpp"

#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace troupe {

enum class Verb { info, check, play, convert, extract, put, lipsync, dub };

/// A file that a verb made. The app commits it.
struct Output {
    std::string path;
    Bytes bytes;
};

struct Progress {
    std::string_view task;
    std::size_t done = 0;
    std::size_t total = 0;
};

/// One command, as the command line would give it.
struct Request {
    Verb verb = Verb::info;
    std::vector<std::string> inputs; ///< Files and folders.
    std::string output;              ///< `-o`

    /// By long name, without dashes: `{"select", "SBDB027"}`. A flag's value is empty.
    std::multimap<std::string, std::string, std::less<>> options;

    /// Called from one thread at a time. Returning false ends the verb with Cancelled.
    std::function<bool(const Progress&)> on_progress;

    /// Takes each output as it is made, so that a large job never holds them all. They must not be
    /// committed before the verb returns. Without it, they are collected in the Result.
    std::function<void(Output)> on_output;

    /// Takes each output in place of `on_output`, as a File with the output's path. It may be far larger than
    /// memory, and may be made of ranges of the inputs, so read it in parts, and before an input is replaced.
    std::function<void(const File&)> on_file;

    /// Gives as WAV a recording that the library can't decode, such as M4A or WMA. It is told the container by
    /// FFmpeg's name for it, such as `mov`. Without it, such a recording is an Error. Threads may call it at once.
    std::function<File(const File& recording, std::string_view container)> decode_audio;

    /// The absolute path of the folder that relative paths start from, if the app has one.
    std::string working_folder;
};

} // namespace troupe
