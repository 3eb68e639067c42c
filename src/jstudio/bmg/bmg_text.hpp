#pragma once

#include "jstudio/bmg/tags.hpp"

#include <functional>

namespace troupe::jstudio {

/// The length of the text that `bytes` opens with: up to the first NUL outside a tag. A broken tag is an Error.
[[nodiscard]] std::size_t text_length(std::string_view bytes, Encoding encoding);

/// Gives the parts of a stored text in order: the bytes between its tags, which may be none, and the tags.
void visit_text(std::string_view stored, Encoding encoding, const std::function<void(std::string_view)>& on_words,
                const std::function<void(const MessageTag&)>& on_tag);

[[nodiscard]] std::string stored_tag(const MessageTag& tag, Encoding encoding);

/// From a file's first 16 bytes.
[[nodiscard]] bool is_little_endian_bmg(ByteView head);

/// Words, or else the picture of a button, by its name on the GameCube's controller.
struct TextPart {
    std::string words;
    std::string_view button;
};

/// A message of Pikmin 2 as its text box shows it, page by page. Lines are joined with spaces.
[[nodiscard]] std::vector<std::vector<TextPart>> pages_of(const Bmg& bmg, const Message& message);

[[nodiscard]] bool has_ids(const Bmg& bmg);

} // namespace troupe::jstudio
