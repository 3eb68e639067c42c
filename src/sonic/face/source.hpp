#pragma once

#include "troupe/core/finding.hpp"
#include "troupe/sonic/face.hpp"

namespace troupe::sonic {

/// A string literal that a mod's C or C++ source passes to `EV_SetFace`.
struct SourceCall {
    int line = 0;
    std::string target; ///< The first argument, without spaces.
    std::string string;
    std::optional<Character> character; ///< If the target is a variable named after one.
    bool followed = false;              ///< A later `EV_ClrFace` or `EV_SetFace` has the same target.
};

/// Skips comments, joins adjacent literals, and gives both literals of a conditional. It expands no macro.
[[nodiscard]] std::vector<SourceCall> find_face_calls(std::string_view source);

/// `usual` is the character of the calls that don't name their own.
[[nodiscard]] Findings check(std::span<const SourceCall> calls_found, Character usual, const FaceTable& table);

} // namespace troupe::sonic
