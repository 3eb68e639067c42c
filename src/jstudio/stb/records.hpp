#pragma once

#include "jstudio/stb/paragraph.hpp"

/// Data that a sequence hands to the game: a chain of typed records.
namespace troupe::jstudio {

struct Record {
    enum Tag : std::uint8_t { has_count = 8, signed_kind = 0x20, unsigned_kind = 0x30, text_kind = 0x60 };

    std::uint8_t tag = 0;        ///< Its kind, `has_count`, and the code of its elements' size.
    std::vector<Bytes> elements; ///< Texts come without their NUL.

    [[nodiscard]] bool is_text() const { return (tag & ~has_count) == text_kind; }

    /// Whether the elements are integers of up to 4 bytes.
    [[nodiscard]] bool is_integer() const;
    [[nodiscard]] std::int64_t integer(std::size_t element) const;
};

/// The size of each element, unless they are texts.
[[nodiscard]] std::size_t element_size(std::uint8_t tag);

/// Reads up to the closing zero. Nothing if a record is cut short, or the zero is missing.
[[nodiscard]] std::optional<std::vector<Record>> read_records(ByteView bytes);

/// With the closing zero, and no padding.
[[nodiscard]] Bytes write_records(const std::vector<Record>& records);

/// The parts of a data paragraph.
struct GameData {
    std::optional<Name> id;
    ByteView bytes;
    std::uint16_t unused = 0;

    /// The ID as the game gets it.
    [[nodiscard]] std::uint32_t number() const;
};

/// Nothing if it is no data paragraph, or its ID is cut short. The result borrows the paragraph.
[[nodiscard]] std::optional<GameData> data_of(const Paragraph& paragraph);
[[nodiscard]] Paragraph data_paragraph(const GameData& data);

/// The texts, or the first integer, that a data paragraph opens with.
[[nodiscard]] std::vector<std::string> texts_in(const Paragraph& paragraph);
[[nodiscard]] std::optional<std::int64_t> integer_in(const Paragraph& paragraph);

} // namespace troupe::jstudio
