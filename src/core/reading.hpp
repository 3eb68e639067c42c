#pragma once

#include "core/rule.hpp"
#include "core/text/encoding.hpp"
#include "troupe/core/file.hpp"

#include <functional>

namespace troupe {

inline constexpr Rule guessed_encoding{
    severities::warning, "text.not-utf-8",
    "If the letters are wrong, save the file as UTF-8, or name its encoding, such as --encoding windows-1251."};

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
