#pragma once

#include "troupe/jstudio/bmg.hpp"

#include <vector>

/// The tags inside a message, and how people write them.
namespace troupe::jstudio {

struct MessageTag {
    std::uint8_t group = 0;
    std::uint16_t code = 0;
    Bytes arguments;

    [[nodiscard]] bool is(std::uint8_t other_group, std::uint16_t other_code) const {
        return group == other_group && code == other_code;
    }

    bool operator==(const MessageTag&) const = default;
};

/// As JSON has it: `{tag 2 0}`, or `{color 1}`.
[[nodiscard]] std::string format_tag(const MessageTag& tag);

/// By its name in Pikmin 2, such as `{page}` or `{button A}`. One without a name is written as above.
[[nodiscard]] std::string format_named_tag(const MessageTag& tag);

/// Reads what stands between the braces, in either spelling.
[[nodiscard]] MessageTag parse_tag(std::string_view inside);

/// Empty for any other tag. These are the GameCube's buttons, and the Wii has others in their places.
[[nodiscard]] std::string_view button_name(const MessageTag& tag);

} // namespace troupe::jstudio
