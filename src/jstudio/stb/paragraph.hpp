#pragma once

#include "core/bytes/byte_reader.hpp"
#include "core/bytes/byte_writer.hpp"
#include "troupe/jstudio/stb.hpp"

/// The pieces that sequences, curves and origins share.
namespace troupe::jstudio {

// A file may leave out padding where nothing follows. So what is written says whether it `is_last` in its block,
// run or paragraph: anywhere else, short padding is filled up.

[[nodiscard]] Name read_name(ByteReader& in, std::size_t size);
void write_name(ByteWriter& out, const Name& name, bool is_last);

[[nodiscard]] Paragraph read_paragraph(ByteReader& in);
void write_paragraph(ByteWriter& out, const Paragraph& paragraph, bool is_last);

/// The bytes that `write_paragraph` writes.
[[nodiscard]] std::size_t stored_size(const Paragraph& paragraph, bool is_last);

/// The text of Shift-JIS bytes, up to their first NUL.
[[nodiscard]] std::string text_before_nul(std::string_view bytes);

/// The `index`th four bytes of a paragraph, which must have them.
template <class T = std::uint32_t> [[nodiscard]] T word_of(const Paragraph& paragraph, std::size_t index = 0) {
    ByteReader in(paragraph.content, Endian::big, "the paragraph");
    in.skip(4 * index);
    return bit_cast<T>(in.u32());
}

template <class T> [[nodiscard]] Bytes to_words(const std::vector<T>& values) {
    ByteWriter out(Endian::big);
    for (const T value : values) {
        out.u32(bit_cast<std::uint32_t>(value));
    }
    return out.finish();
}

[[nodiscard]] inline Bytes to_word(std::uint32_t value) {
    return to_words<std::uint32_t>({value});
}

} // namespace troupe::jstudio
