#pragma once

#include "core/text/encoding.hpp"
#include "troupe/core/file.hpp"
#include "troupe/core/finding.hpp"

#include <functional>

namespace troupe {

/// How one command reads the user's files. Each File that the command opens carries it,
/// so a reader at any depth can follow the user's choices, and can say what it noticed.
struct Reading {
    /// What `--encoding` names, or null.
    const TextEncoding* encoding = nullptr;

    /// As `Request::decode_audio`. It may be empty.
    std::function<File(const File&, std::string_view)> decode_audio;

    /// Several threads may call it at once, and a file that is read twice is reported twice.
    std::function<void(Finding)> report = [](const Finding&) {};
};

} // namespace troupe
