#include "jstudio/stb/records.hpp"

#include "core/fail.hpp"
#include "jstudio/bmg/encoding.hpp"
#include "jstudio/stb/sequence.hpp"

namespace troupe::jstudio {
namespace {

Record read_record(ByteReader& in, std::uint8_t tag) {
    Record record{tag};
    const std::size_t count = (tag & Record::has_count) != 0 ? in.u8() : 1;
    if (!record.is_text() && element_size(tag) == 0 && count > 1) {
        in.fail("a record counts elements that have no size");
    }
    for (std::size_t i = 0; i < count; ++i) {
        record.elements.push_back(record.is_text() ? to_bytes(in.c_string()) : to_bytes(in.bytes(element_size(tag))));
    }
    return record;
}

/// The game reads the first record whatever follows it.
std::optional<Record> first_record(const Paragraph& paragraph) {
    const std::optional<GameData> data = data_of(paragraph);
    try {
        ByteReader in(data ? data->bytes : ByteView{}, Endian::big);
        return read_record(in, in.u8());
    } catch (const Error&) {
        return std::nullopt;
    }
}

} // namespace

std::size_t element_size(std::uint8_t tag) {
    return (std::size_t{1} << (tag & 7U)) / 2;
}

bool Record::is_integer() const {
    const int kind = tag & 0xF0;
    return (kind == signed_kind || kind == unsigned_kind) && element_size(tag) >= 1 && element_size(tag) <= 4;
}

std::int64_t Record::integer(std::size_t element) const {
    const Bytes& bytes = elements.at(element);
    std::int64_t value = (tag & 0xF0) == signed_kind && bytes.front() >= 0x80 ? -1 : 0;
    for (const std::uint8_t byte : bytes) {
        value = value * 256 + byte;
    }
    return value;
}

std::optional<std::vector<Record>> read_records(ByteView bytes) {
    std::vector<Record> records;
    try {
        ByteReader in(bytes, Endian::big);
        for (std::uint8_t tag = in.u8(); tag != 0; tag = in.u8()) {
            records.push_back(read_record(in, tag));
        }
    } catch (const Error&) {
        return std::nullopt;
    }
    return records;
}

Bytes write_records(const std::vector<Record>& records) {
    ByteWriter out(Endian::big);
    for (const Record& record : records) {
        out.u8(record.tag);
        if ((record.tag & Record::has_count) != 0) {
            out.u8(narrow<std::uint8_t>(record.elements.size(), "the number of items in a record"));
        }
        for (const Bytes& element : record.elements) {
            out.bytes(element);
            out.fill(record.is_text() ? 1 : 0);
        }
    }
    out.u8(0);
    return out.finish();
}

std::uint32_t GameData::number() const {
    if (!id || id->bytes.empty()) {
        return 0xFFFFFFFF;
    }
    ByteWriter padded(Endian::big);
    write_name(padded, *id, false);
    padded.fill(4);
    return word_of({.content = padded.finish()});
}

std::optional<GameData> data_of(const Paragraph& paragraph) {
    ByteReader in(paragraph.content, Endian::big);
    if (paragraph.type == reserved::data) {
        return GameData{.bytes = in.rest()};
    }
    if (paragraph.type != reserved::data_with_id || in.size() < 4) {
        return std::nullopt;
    }
    const std::uint16_t unused = in.u16();
    const std::uint16_t size = in.u16();
    if (size > in.remaining()) {
        return std::nullopt;
    }
    return GameData{read_name(in, size), in.rest(), unused};
}

Paragraph data_paragraph(const GameData& data) {
    ByteWriter out(Endian::big);
    if (data.id) {
        out.u16(data.unused);
        out.u16(narrow<std::uint16_t>(data.id->bytes.size(), "the size of an ID"));
        write_name(out, *data.id, data.bytes.empty());
    }
    out.bytes(data.bytes);
    return {data.id ? reserved::data_with_id : reserved::data, out.finish()};
}

std::vector<std::string> texts_in(const Paragraph& paragraph) {
    std::vector<std::string> texts;
    if (const std::optional<Record> record = first_record(paragraph); record && record->is_text()) {
        for (const Bytes& element : record->elements) {
            texts.push_back(decode(as_text(element)));
        }
    }
    return texts;
}

std::optional<std::int64_t> integer_in(const Paragraph& paragraph) {
    const std::optional<Record> record = first_record(paragraph);
    if (!record || !record->is_integer() || record->elements.empty()) {
        return std::nullopt;
    }
    return record->integer(0);
}

} // namespace troupe::jstudio
