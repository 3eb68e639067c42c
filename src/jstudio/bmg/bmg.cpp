#include "troupe/jstudio/bmg.hpp"

#include "core/bytes/byte_reader.hpp"
#include "core/bytes/byte_writer.hpp"
#include "core/fail.hpp"
#include "jstudio/bmg/bmg_text.hpp"
#include "jstudio/bmg/encoding.hpp"
#include "troupe/core/limits.hpp"

namespace troupe::jstudio {
namespace {

constexpr std::size_t bmg_alignment = 32;
constexpr std::size_t bmg_size_at = 8;
constexpr std::size_t section_header_size = 8;
constexpr std::size_t text_offset_size = 4;

/// A part of `Bmg::reserved`.
struct Reserved {
    std::size_t at;
    std::size_t size;
};

constexpr Reserved header_reserved{0, 15};
constexpr Reserved info_reserved{15, 2};
constexpr Reserved ids_reserved{17, 4};

void read_reserved(ByteReader& in, Bmg& bmg, Reserved part) {
    std::copy_n(in.bytes(part.size).begin(), part.size, &bmg.reserved[part.at]);
}

void write_reserved(ByteWriter& out, const Bmg& bmg, Reserved part) {
    out.bytes(ByteView(bmg.reserved).subspan(part.at, part.size));
}

/// The content of DAT1, and where each message lies in it.
struct Pool {
    std::string bytes;
    std::vector<std::uint32_t> offsets;
};

Pool lay_out_texts(const Bmg& bmg) {
    const std::string nul(unit_size(bmg.encoding), '\0');
    Pool pool{.bytes = bmg.pool.value_or(nul)};
    for (const Message& message : bmg.messages) {
        const std::string ended = message.text.value_or("") + nul;
        const bool in_place = (bmg.pool || !message.text) && message.offset < pool.bytes.size() &&
                              pool.bytes.compare(message.offset, ended.size(), ended) == 0;
        pool.offsets.push_back(in_place ? message.offset : narrow<std::uint32_t>(pool.bytes.size(), "a text offset"));
        pool.bytes += in_place ? "" : ended;
    }
    return pool;
}

/// Marks a section as derived, of which `used` bytes are understood.
void keep_tail(BmgSection& section, std::size_t used) {
    const Bytes tail = to_bytes(ByteView(*section.bytes).subspan(used));
    const std::size_t size = section_header_size + used;
    section.derived = true;
    section.bytes = tail == Bytes(round_up(size, bmg_alignment) - size) ? std::nullopt : std::optional(tail);
}

BmgSection* find_section(Bmg& bmg, std::string_view tag) {
    const auto found = std::find_if(bmg.sections.begin(), bmg.sections.end(),
                                    [&](const BmgSection& section) { return section.tag == tag; });
    return found != bmg.sections.end() ? &*found : nullptr;
}

void read_sections(ByteReader& in, Bmg& bmg, std::uint32_t claimed) {
    const std::size_t count = in.count(claimed, section_header_size, "sections");
    check_limit(count, limits::nesting, "sections");
    for (std::size_t i = 0; i < count; ++i) {
        BmgSection section{.tag = in.text(4)};
        const std::uint32_t size = in.u32();
        if (size < section_header_size) {
            in.fail(fmt::format("section {} claims {} bytes, fewer than its own header", i, size));
        }
        const std::size_t content = size - section_header_size;
        if (i + 1 == count && content > in.remaining() && content - in.remaining() < bmg_alignment) {
            bmg.cut_short = static_cast<std::uint32_t>(content - in.remaining());
        }
        section.bytes = to_bytes(in.take(content - bmg.cut_short, "the section").rest());
        section.bytes->resize(content);
        bmg.sections.push_back(std::move(section));
    }
    bmg.trailing = to_bytes(in.rest());
}

void read_info(Bmg& bmg, BmgSection& section) {
    ByteReader in(*section.bytes, Endian::big, "INF1");
    const std::uint16_t count = in.u16();
    const std::uint16_t size = in.u16();
    if (size < text_offset_size) {
        fail("INF1's entries have {} bytes, too few for a text offset", size);
    }
    bmg.attribute_size = static_cast<std::uint16_t>(size - text_offset_size);
    bmg.group = in.u16();
    read_reserved(in, bmg, info_reserved);
    bmg.messages.resize(in.count(count, size, "messages"));
    for (Message& message : bmg.messages) {
        message.offset = in.u32();
        message.attributes = to_bytes(in.bytes(bmg.attribute_size));
    }
    keep_tail(section, in.position());
}

void write_info(ByteWriter& out, const Bmg& bmg, const Pool& pool) {
    out.u16(narrow<std::uint16_t>(bmg.messages.size(), "the number of messages"));
    out.u16(narrow<std::uint16_t>(bmg.attribute_size + text_offset_size, "the size of an entry"));
    out.u16(bmg.group);
    write_reserved(out, bmg, info_reserved);
    for (std::size_t i = 0; i < bmg.messages.size(); ++i) {
        const Bytes& attributes = bmg.messages[i].attributes;
        if (attributes.size() != bmg.attribute_size) {
            fail("message {} has {} bytes of attributes, not {}", i, attributes.size(), bmg.attribute_size);
        }
        out.u32(pool.offsets[i]);
        out.bytes(attributes);
    }
}

void read_texts(Bmg& bmg, BmgSection& section) {
    const std::string_view texts = as_text(*section.bytes);
    std::vector<std::uint32_t> offsets;
    std::size_t end = 0;
    std::uint64_t total = 0;
    for (Message& message : bmg.messages) {
        const std::string_view rest = texts.substr(std::min<std::size_t>(message.offset, texts.size()));
        const std::size_t length =
            within(fmt::format("message {}", offsets.size()), [&] { return text_length(rest, bmg.encoding); });
        check_limit(total += length, limits::text_bytes, "bytes of text");
        if (message.offset != 0 || length != 0) {
            message.text = rest.substr(0, length);
        }
        end = std::max(end, message.offset + length + unit_size(bmg.encoding));
        offsets.push_back(std::exchange(message.offset, 0));
    }

    if (const Pool usual = lay_out_texts(bmg); usual.offsets == offsets && texts.starts_with(usual.bytes)) {
        end = usual.bytes.size();
    } else {
        bmg.pool = texts.substr(0, end);
        for (std::size_t i = 0; i < offsets.size(); ++i) {
            bmg.messages[i].offset = offsets[i];
        }
    }
    keep_tail(section, end);
}

/// IDs that don't match the messages one for one stay as bytes.
void read_ids(Bmg& bmg, BmgSection& section) {
    ByteReader in(*section.bytes, Endian::big, "MID1");
    if (in.size() < 8 + 4 * bmg.messages.size() || in.u16() != bmg.messages.size()) {
        return;
    }
    bmg.id_order = in.u8();
    bmg.id_form = in.u8();
    read_reserved(in, bmg, ids_reserved);
    for (Message& message : bmg.messages) {
        message.id = in.u32();
    }
    keep_tail(section, in.position());
}

void write_ids(ByteWriter& out, const Bmg& bmg) {
    out.u16(narrow<std::uint16_t>(bmg.messages.size(), "the number of messages"));
    out.u8(bmg.id_order);
    out.u8(bmg.id_form);
    write_reserved(out, bmg, ids_reserved);
    for (const Message& message : bmg.messages) {
        out.u32(message.id);
    }
}

Bytes write_section(const Bmg& bmg, const BmgSection& section, const Pool& pool) {
    ByteWriter out(Endian::big);
    out.text((section.tag + "    ").substr(0, 4));
    out.u32(0);
    if (section.derived && section.tag == "INF1") {
        write_info(out, bmg, pool);
    } else if (section.derived && section.tag == "DAT1") {
        out.text(pool.bytes);
    } else if (section.derived) {
        write_ids(out, bmg);
    }
    if (section.bytes) {
        out.bytes(*section.bytes);
    } else {
        out.align(bmg_alignment);
    }
    out.patch(4, narrow<std::uint32_t>(out.size(), "a section's size"));
    return out.finish();
}

} // namespace

bool is_little_endian_bmg(ByteView head) {
    constexpr std::size_t count_at = 12;
    const std::string_view text = as_text(head);
    return text.starts_with("GSEM1gmb") || (text.starts_with("MESGbmg1") && text.size() >= count_at + 4 &&
                                            text[count_at] != 0 && text.substr(count_at + 1, 3) == std::string(3, 0));
}

Bmg read_bmg(ByteView bytes) {
    if (is_little_endian_bmg(bytes)) {
        fail(
            "this is a little-endian BMG, as on the Nintendo DS or Switch. troupe reads only the GameCube's and Wii's");
    }
    ByteReader in(bytes, Endian::big);
    in.expect("MESGbmg1");
    const std::uint32_t stated_size = in.u32();
    const std::uint32_t section_count = in.u32();
    Bmg bmg{.encoding = static_cast<Encoding>(in.u8())};
    read_reserved(in, bmg, header_reserved);
    read_sections(in, bmg, section_count);

    const auto size = static_cast<std::uint32_t>(bytes.size() + bmg.cut_short - bmg.trailing.size());
    bmg.size_in_blocks = std::uint64_t{stated_size} * bmg_alignment == size;
    bmg.uncounted = bmg.size_in_blocks ? 0 : size - stated_size;

    BmgSection* info = find_section(bmg, "INF1");
    BmgSection* texts = find_section(bmg, "DAT1");
    if (info == nullptr || texts == nullptr) {
        fail("the file lacks its {} section", info == nullptr ? "INF1" : "DAT1");
    }
    read_info(bmg, *info);
    read_texts(bmg, *texts);
    if (BmgSection* ids = find_section(bmg, "MID1")) {
        read_ids(bmg, *ids);
    }
    return bmg;
}

Bytes write_bmg(const Bmg& bmg) {
    ByteWriter out(Endian::big);
    out.text("MESGbmg1");
    out.u32(0);
    out.u32(narrow<std::uint32_t>(bmg.sections.size(), "the number of sections"));
    out.u8(static_cast<std::uint8_t>(bmg.encoding));
    write_reserved(out, bmg, header_reserved);
    const Pool pool = lay_out_texts(bmg);
    for (const BmgSection& section : bmg.sections) {
        out.bytes(write_section(bmg, section, pool));
    }
    const auto size = narrow<std::uint32_t>(out.size(), "the file's size");
    out.patch<std::uint32_t>(bmg_size_at, bmg.size_in_blocks ? size / bmg_alignment : size - bmg.uncounted);

    Bytes bytes = out.finish();
    // Only padding is cut off, so that an edit can't lose the end of the last section.
    for (std::size_t i = 0; i < std::min<std::size_t>(bmg.cut_short, bmg_alignment - 1) && bytes.back() == 0; ++i) {
        bytes.pop_back();
    }
    bytes.insert(bytes.end(), bmg.trailing.begin(), bmg.trailing.end());
    return bytes;
}

} // namespace troupe::jstudio
