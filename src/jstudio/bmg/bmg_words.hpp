#pragma once

#include "troupe/jstudio/bmg.hpp"

/// Twilight Princess's `zel_unit.bmg` has its words in a STR1 section, such as "arrow" and "arrows". A message's
/// attributes open with the u16 offsets of two of them.
namespace troupe::jstudio {

inline constexpr std::size_t words_a_message = 2;

/// As UTF-8. Empty if the file has no such section, or the attributes point at no words.
[[nodiscard]] std::vector<std::string> words_of(const Bmg& bmg, const Message& message);

/// A changed word is added to the end of the section, since other messages may share the old one.
void set_words(Bmg& bmg, Message& message, std::span<const std::string> words);

} // namespace troupe::jstudio
