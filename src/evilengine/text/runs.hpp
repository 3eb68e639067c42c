#pragma once

#include "troupe/evilengine/archive.hpp"

/// Following a text's tags to its sounds.
namespace troupe::evilengine {

/// Plain text and the tag that follows it, as in `words{name:argument;option=value}`.
struct TextRun {
    std::string_view words;
    std::string name; ///< In small letters.
    std::string_view argument;
    std::string_view options;

    [[nodiscard]] bool ends_page() const { return name == "pb" || name == "page_break"; }
    [[nodiscard]] bool ends_line() const { return name == "n" || name == "newline" || ends_page(); }
};

/// Takes it off the front of `text`.
[[nodiscard]] TextRun next_run(std::string_view& text);

/// The value of one of a run's `options`, or nothing.
[[nodiscard]] std::string_view option_in(std::string_view options, std::string_view name);

/// From the Movie game on, a sound tag names a `SGRP` asset, which lists the sounds.
[[nodiscard]] std::vector<AssetId> sounds_in_group(const Asset& asset, Endian endian);

} // namespace troupe::evilengine
