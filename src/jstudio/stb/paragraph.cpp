#include "jstudio/stb/paragraph.hpp"

#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "jstudio/bmg/encoding.hpp"

namespace troupe::jstudio {
namespace {

constexpr std::uint32_t long_header_bit = 0x8000;

std::size_t padding_after(std::size_t size) {
    return round_up(size, 4) - size;
}

std::optional<Bytes> read_padding(ByteReader& in, std::size_t size) {
    const Bytes padding = to_bytes(in.bytes(std::min(padding_after(size), in.remaining())));
    return padding == Bytes(padding_after(size)) ? std::nullopt : std::optional(padding);
}

/// Padding that an edit has made too long is cut.
Bytes padding_for(std::size_t size, const std::optional<Bytes>& padding, bool is_last) {
    Bytes bytes = padding.value_or(Bytes(padding_after(size)));
    bytes.resize(is_last ? std::min(bytes.size(), padding_after(size)) : padding_after(size));
    return bytes;
}

bool needs_long_header(const Paragraph& paragraph) {
    return paragraph.content.size() >= long_header_bit || paragraph.type > 0xFFFF;
}

} // namespace

std::string text_before_nul(std::string_view bytes) {
    return decode(before_nul(bytes));
}

Name make_name(std::string_view text) {
    return {encode(text) + '\0'};
}

std::string text_of(const Name& name) {
    return text_before_nul(name.bytes);
}

Name read_name(ByteReader& in, std::size_t size) {
    return {in.text(size), read_padding(in, size)};
}

void write_name(ByteWriter& out, const Name& name, bool is_last) {
    out.text(name.bytes);
    out.bytes(padding_for(name.bytes.size(), name.padding, is_last));
}

Paragraph read_paragraph(ByteReader& in) {
    std::uint32_t size = in.u16();
    const bool is_long = (size & long_header_bit) != 0;
    if (is_long) {
        size = (size & ~long_header_bit) << 16U | in.u16();
    }
    Paragraph paragraph{.type = is_long ? in.u32() : in.u16()};
    paragraph.content = to_bytes(in.bytes(size));
    paragraph.long_header = is_long && !needs_long_header(paragraph);
    paragraph.padding = read_padding(in, size);
    return paragraph;
}

void write_paragraph(ByteWriter& out, const Paragraph& paragraph, bool is_last) {
    const auto size = static_cast<std::uint32_t>(narrow<std::int32_t>(paragraph.content.size(), "a paragraph's size"));
    if (paragraph.long_header || needs_long_header(paragraph)) {
        out.u32(size | long_header_bit << 16U);
        out.u32(paragraph.type);
    } else {
        out.u32(size << 16U | paragraph.type);
    }
    out.bytes(paragraph.content);
    out.bytes(padding_for(size, paragraph.padding, is_last));
}

std::size_t stored_size(const Paragraph& paragraph, bool is_last) {
    const std::size_t size = paragraph.content.size();
    return (paragraph.long_header || needs_long_header(paragraph) ? 8 : 4) + size +
           padding_for(size, paragraph.padding, is_last).size();
}

} // namespace troupe::jstudio
