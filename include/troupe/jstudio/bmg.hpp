#pragma once

#include "troupe/core/bytes.hpp"
#include "troupe/core/finding.hpp"

#include <array>
#include <optional>
#include <string>
#include <string_view>

/// BMG files, which hold the text that a cutscene's messages refer to.
namespace troupe::jstudio {

enum class Encoding : std::uint8_t { unspecified, windows_1252, utf_16, shift_jis, utf_8 };

struct Message {
    std::optional<std::string> text; ///< As stored, with its tags. Nothing if it points at the pool's opening NUL.
    Bytes attributes;                ///< The rest of its INF1 entry.
    std::uint32_t id = 0;            ///< From MID1.
    std::uint32_t offset = 0;        ///< In `Bmg::pool`. A text that isn't there is appended on writing.

    bool operator==(const Message&) const = default;
};

struct BmgSection {
    std::string tag;
    bool derived = false;       ///< It is written from the messages: INF1, DAT1 or MID1.
    std::optional<Bytes> bytes; ///< Its content; in a derived one, what stands in place of the usual padding.

    bool operator==(const BmgSection&) const = default;
};

struct Bmg {
    Encoding encoding = Encoding::windows_1252;
    std::uint16_t group = 0;
    std::uint16_t attribute_size = 4;
    std::vector<Message> messages;
    std::vector<BmgSection> sections;

    std::uint8_t id_order = 0x10; ///< With a high nibble, the game takes the IDs to be sorted.
    std::uint8_t id_form = 0;     ///< 1 for `number << 8 | variant`.

    /// The texts' bytes as read, kept only if they don't simply follow one another.
    std::optional<std::string> pool;

    bool size_in_blocks = false; ///< The header counts 32-byte blocks.
    std::uint32_t uncounted = 0; ///< Bytes that the header's size leaves out: Twilight Princess's flow sections.
    std::uint32_t cut_short = 0; ///< Bytes that the last section claims past the end of the file.
    std::array<std::uint8_t, 21> reserved{}; ///< The unused bytes of the header (15), INF1 (2) and MID1 (4).
    Bytes trailing;

    /// What the text really is, where `encoding` is unspecified. It is not stored in the file.
    Encoding assumed_encoding = Encoding::unspecified;

    [[nodiscard]] Encoding text_encoding() const {
        return encoding == Encoding::unspecified ? assumed_encoding : encoding;
    }

    bool operator==(const Bmg&) const = default;
};

[[nodiscard]] Bmg read_bmg(ByteView bytes);
[[nodiscard]] Bytes write_bmg(const Bmg& bmg);
[[nodiscard]] Findings check(const Bmg& bmg);

/// A stored text as UTF-8 with its tags in braces, such as `{color 1}`, and back without loss.
[[nodiscard]] std::string to_markup(std::string_view stored, Encoding encoding);
[[nodiscard]] std::string from_markup(std::string_view markup, Encoding encoding);

/// A message's words on one line. A button becomes its name, as in `{button A}`, and other tags are left out.
[[nodiscard]] std::string plain_text(const Bmg& bmg, const Message& message);

/// A message's ID as modders write it, such as `1001_00`. Empty if the file has no IDs.
[[nodiscard]] std::string id_text(const Bmg& bmg, const Message& message);

/// The message that a Pikmin 2 scene means by `group << 16 | index`, or null.
[[nodiscard]] const Message* find_message(const Bmg& bmg, std::uint32_t reference);

} // namespace troupe::jstudio
