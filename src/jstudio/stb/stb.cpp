#include "troupe/jstudio/stb.hpp"

#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "jstudio/stb/curve.hpp"
#include "jstudio/stb/paragraph.hpp"
#include "jstudio/stb/properties.hpp"
#include "jstudio/stb/sequence.hpp"
#include "troupe/core/limits.hpp"

namespace troupe::jstudio {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view stb_magic = "STB\0\xFE\xFF"sv; // Each with its byte-order mark.
constexpr std::string_view fvb_magic = "FVB\0\xFE\xFF"sv;
constexpr std::string_view ctb_magic = "CTB\0\xFE\xFF"sv;
constexpr std::string_view target_name = "jstudio\0"sv;
constexpr std::size_t stated_size_at = 8;
constexpr std::size_t smallest_block = 8;

/// Consumes something that opens with its own size, and returns a reader just past that size.
ByteReader read_sized(ByteReader& in, std::string_view what) {
    const std::uint32_t size = ByteReader(in).u32();
    if (size < smallest_block) {
        in.fail(fmt::format("{} claims {}, fewer than its own header", what, counted(size, "byte")));
    }
    ByteReader part = in.take(size, what);
    part.skip(4);
    return part;
}

template <class Write> void write_sized(ByteWriter& out, Write write) {
    const std::size_t start = out.size();
    out.u32(0);
    write();
    out.patch(start, narrow<std::uint32_t>(out.size() - start, "a block's size"));
}

std::optional<std::uint32_t> unless_true(std::uint32_t stated_size, const ByteReader& in) {
    return stated_size == in.position() ? std::nullopt : std::optional(stated_size);
}

Name read_sized_name(ByteReader& in) {
    return read_name(in, in.u16());
}

void write_sized_name(ByteWriter& out, const Name& name, bool is_last) {
    out.u16(narrow<std::uint16_t>(name.bytes.size(), "a name's size"));
    write_name(out, name, is_last);
}

Command read_command(ByteReader& in) {
    const std::uint32_t word = in.u32();
    Command command{static_cast<Code>(word >> 24U)};
    if (command.code < Code::run) {
        command.argument = word & argument_mask;
    } else if (command.code == Code::run) {
        for (ByteReader run = in.take(word & argument_mask, "the run of paragraphs"); !run.at_end();) {
            command.paragraphs.push_back(read_paragraph(run));
        }
    } else {
        command.payload = to_bytes(in.bytes(word & argument_mask));
    }
    return command;
}

void write_command(ByteWriter& out, const Command& command) {
    const std::size_t argument = command.code < Code::run ? command.argument : stored_size(command) - 4;
    if (argument > argument_mask) {
        fail("a command's argument or size is {}, but the format holds only 24 bits", argument);
    }
    out.u32(static_cast<std::uint32_t>(command.code) << 24U | static_cast<std::uint32_t>(argument));
    for (const Paragraph& paragraph : command.paragraphs) {
        write_paragraph(out, paragraph, &paragraph == &command.paragraphs.back());
    }
    out.bytes(command.payload);
}

Object read_object(ByteReader& in, Kind kind) {
    Object object{.kind = kind, .flags = in.u16(), .name = read_sized_name(in)};
    for (bool has_end = false; !in.at_end();) {
        ByteReader before = in;
        try {
            object.sequence.push_back(read_command(in));
        } catch (const Error&) {
            if (!has_end) {
                throw;
            }
            object.trailing = to_bytes(before.rest());
            break;
        }
        has_end |= object.sequence.back().code == Code::end;
    }
    return object;
}

void write_block(ByteWriter& out, const Object& object) {
    out.text(row_of(object.kind).tag);
    out.u16(object.flags);
    write_sized_name(out, object.name, object.sequence.empty() && object.trailing.empty());
    for (const Command& command : object.sequence) {
        write_command(out, command);
    }
    out.bytes(object.trailing);
}

void read_entry(ByteReader& in, Curve& curve) {
    curve.type = static_cast<CurveType>(in.u16());
    curve.name = read_sized_name(in);
    read_curve_body(in, curve);
}

void write_entry(ByteWriter& out, const Curve& curve) {
    ByteWriter body(Endian::big);
    write_curve_body(body, curve);
    out.u16(static_cast<std::uint16_t>(curve.type));
    write_sized_name(out, curve.name, body.size() == 0);
    out.bytes(body.finish());
}

void read_entry(ByteReader& in, OriginEntry& entry) {
    entry = {in.u16(), read_sized_name(in), to_bytes(in.rest())};
}

void write_entry(ByteWriter& out, const OriginEntry& entry) {
    out.u16(entry.type);
    write_sized_name(out, entry.name, entry.content.empty());
    out.bytes(entry.content);
}

template <class Table> Table read_table(ByteReader in, std::string_view magic) {
    in.expect(magic);
    Table table{.version = in.u16()};
    const std::uint32_t stated_size = in.u32();
    const std::size_t count = in.count(in.u32(), smallest_block, "entries");
    check_limit(count, limits::members, "entries");
    for (std::size_t i = 0; i < count; ++i) {
        within(fmt::format("entry {}", i), [&] {
            ByteReader entry = read_sized(in, "the entry");
            read_entry(entry, table.entries.emplace_back());
        });
    }
    table.stated_size = unless_true(stated_size, in);
    table.trailing = to_bytes(in.rest());
    return table;
}

template <class Table> void write_table(ByteWriter& out, const Table& table, std::string_view magic) {
    const std::size_t start = out.size();
    out.text(magic);
    out.u16(table.version);
    out.u32(0);
    out.u32(narrow<std::uint32_t>(table.entries.size(), "the number of entries"));
    for (const auto& entry : table.entries) {
        write_sized(out, [&] { write_entry(out, entry); });
    }
    out.patch(start + stated_size_at, table.stated_size.value_or(static_cast<std::uint32_t>(out.size() - start)));
    out.bytes(table.trailing);
}

void write_block(ByteWriter& out, const CurveTable& table) {
    out.text("JFVB");
    write_table(out, table, fvb_magic);
}

void write_block(ByteWriter& out, const OriginTable& table) {
    out.text("JCTB");
    write_table(out, table, ctb_magic);
}

void write_block(ByteWriter& out, const UnknownBlock& block) {
    if (block.tag.size() != 4) {
        fail("the block type {} must have four bytes", in_quotes(block.tag));
    }
    out.text(block.tag);
    out.bytes(block.content);
}

Block read_block(ByteReader in) {
    std::string tag = in.text(4);
    if (tag == "JFVB") {
        return read_table<CurveTable>(in.take(in.remaining(), "the block"), fvb_magic);
    }
    if (tag == "JCTB") {
        return read_table<OriginTable>(in.take(in.remaining(), "the block"), ctb_magic);
    }
    for (const KindRow& row : kinds) {
        if (row.tag == tag) {
            return read_object(in, row.value);
        }
    }
    return UnknownBlock{std::move(tag), to_bytes(in.rest())};
}

} // namespace

std::optional<Origin> origin_of(const OriginEntry& entry) {
    ByteReader in(entry.content, Endian::big);
    if (entry.type != 1 || in.size() < 16) {
        return std::nullopt;
    }
    return Origin{in.f32(), in.f32(), in.f32(), in.f32()};
}

Stb read_stb(ByteView bytes) {
    ByteReader in(bytes, Endian::big);
    in.expect(stb_magic);
    Stb stb{.container_version = in.u16()};
    const std::uint32_t stated_size = in.u32();
    const std::uint32_t claimed = in.u32();
    in.expect(target_name);
    std::copy_n(in.bytes(stb.reserved.size()).begin(), stb.reserved.size(), stb.reserved.begin());
    stb.version = in.u16();

    const std::size_t count = in.count(claimed, smallest_block, "blocks");
    check_limit(count, limits::cutscene_blocks, "blocks");
    for (std::size_t i = 0; i < count; ++i) {
        stb.blocks.push_back(
            within(fmt::format("block {}", i), [&] { return read_block(read_sized(in, "the block")); }));
    }
    stb.stated_size = unless_true(stated_size, in);
    stb.trailing = to_bytes(in.rest());
    return stb;
}

Bytes write_stb(const Stb& stb) {
    check_limit(stb.blocks.size(), limits::cutscene_blocks, "blocks");
    ByteWriter out(Endian::big);
    out.text(stb_magic);
    out.u16(stb.container_version);
    out.u32(0);
    out.u32(static_cast<std::uint32_t>(stb.blocks.size()));
    out.text(target_name);
    out.bytes(stb.reserved);
    out.u16(stb.version);
    for (const Block& block : stb.blocks) {
        write_sized(out, [&] { std::visit([&](const auto& content) { write_block(out, content); }, block); });
    }
    out.patch(stated_size_at, stb.stated_size.value_or(narrow<std::uint32_t>(out.size(), "the file's size")));
    out.bytes(stb.trailing);
    return out.finish();
}

} // namespace troupe::jstudio
