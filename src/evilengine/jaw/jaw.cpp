#include "troupe/evilengine/jaw.hpp"

#include "core/bytes/byte_reader.hpp"
#include "core/bytes/byte_writer.hpp"
#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "evilengine/filler.hpp"
#include "evilengine/jaw/jaw_record.hpp"
#include "troupe/core/limits.hpp"

namespace troupe::evilengine {
namespace {

constexpr std::size_t jaw_count_bytes = 4;
constexpr std::size_t jaw_entry_bytes = 12;
constexpr unsigned speaker_shift = 6;
constexpr std::uint8_t last_speaker = 3;

constexpr std::uint64_t directory_bytes(std::uint64_t entries) {
    return jaw_count_bytes + entries * jaw_entry_bytes;
}

/// The word at `offset`, or nothing past the end.
std::optional<std::uint32_t> word_at(ByteView bytes, std::uint64_t offset, Endian endian) {
    if (offset + sizeof(std::uint32_t) > bytes.size()) {
        return std::nullopt;
    }
    return ByteReader(bytes.subspan(static_cast<std::size_t>(offset)), endian).u32();
}

/// A classic record's count is little-endian on every platform.
Endian count_endian(JawFormat format, bool big_endian_count) {
    if (format.variant == JawVariant::speaker) {
        return format.endian;
    }
    return big_endian_count ? Endian::big : Endian::little;
}

/// Whether a record's count, read as the format has it or as the GameCube also takes it, gives its entry's length.
bool count_agrees(ByteView record, std::uint32_t length, JawFormat format, bool big_endian_count) {
    const std::optional<std::uint32_t> count = word_at(record, 0, count_endian(format, big_endian_count));
    return count && std::uint64_t{*count} + record_header_bytes(format.variant) == length;
}

bool length_agrees(ByteView record, std::uint32_t length, JawFormat format) {
    return count_agrees(record, length, format, false) ||
           count_agrees(record, length, format, format.endian == Endian::big);
}

/// How well the bytes fit a format: first whether the directory fits, then how many lengths agree.
std::int64_t format_score(ByteView bytes, JawFormat format) {
    ByteReader in(bytes, format.endian, "the table");
    const std::uint32_t count = in.u32();
    if (directory_bytes(count) > bytes.size()) {
        return -std::int64_t{count}; // The smaller count is the likelier one to be meant.
    }
    const ByteView records = bytes.subspan(static_cast<std::size_t>(directory_bytes(count)));
    std::int64_t score = 0;
    for (std::uint32_t i = 0; i < count; ++i) {
        in.u32();
        const std::uint32_t start = in.u32();
        const std::uint32_t length = in.u32();
        score += start < records.size() && length_agrees(records.subspan(start), length, format) ? 1 : 0;
    }
    return score;
}

constexpr std::array<JawFormat, 4> jaw_formats{{{JawVariant::classic, Endian::big},
                                                {JawVariant::classic, Endian::little},
                                                {JawVariant::speaker, Endian::big},
                                                {JawVariant::speaker, Endian::little}}};

JawFormat detect_format(ByteView bytes, JawFormat likely) {
    // Among equals, the likely format wins, and then its variant in the other byte order.
    JawFormat best = likely;
    const auto rank = [&](JawFormat format) {
        return std::pair(format_score(bytes, format), format.variant == likely.variant);
    };
    for (const JawFormat format : jaw_formats) {
        best = rank(format) > rank(best) ? format : best;
    }
    return best;
}

bool has_big_endian_count(ByteView record, std::uint32_t length, JawFormat format) {
    if (format != JawFormat{JawVariant::classic, Endian::big} || count_agrees(record, length, format, false)) {
        return false;
    }
    const std::uint32_t little = word_at(record, 0, Endian::little).value_or(0);
    const std::uint32_t big = word_at(record, 0, Endian::big).value_or(0);
    return count_agrees(record, length, format, true) || (little > record.size() && big <= jaw_frame_limit);
}

/// `record` runs to the end of the table.
void read_record(ByteView record, std::uint32_t length, JawFormat format, JawCurve& curve) {
    curve.big_endian_count = has_big_endian_count(record, length, format);
    ByteReader in(record, count_endian(format, curve.big_endian_count));
    const std::uint32_t frames = in.u32();
    curve.flags = format.variant == JawVariant::speaker ? in.u32() : 0;
    if (frames > in.remaining()) {
        fail("it has {} frames, but the table ends after {} of them", frames, in.remaining());
    }
    curve.openings = to_bytes(in.bytes(frames));
    if (format.variant == JawVariant::speaker) {
        for (std::uint8_t& sample : curve.openings) {
            curve.speakers.push_back(sample >> speaker_shift);
            sample &= widest_opening(JawVariant::speaker);
        }
    }
}

Bytes write_record(const JawCurve& curve, JawFormat format) {
    ByteWriter out(count_endian(format, curve.big_endian_count));
    out.u32(narrow<std::uint32_t>(curve.openings.size(), "a curve's length"));
    if (format.variant == JawVariant::classic) {
        out.bytes(curve.openings);
        return out.finish();
    }
    out.u32(curve.flags);
    for (std::size_t i = 0; i < curve.openings.size(); ++i) {
        const std::uint8_t speaker = i < curve.speakers.size() ? curve.speakers[i] : 0;
        if (curve.openings[i] > widest_opening(format.variant) || speaker > last_speaker) {
            fail("curve {}: frame {} needs an opening up to 63 and a speaker up to 3", format_id(curve.sound), i);
        }
        out.u8(static_cast<std::uint8_t>(speaker << speaker_shift | curve.openings[i]));
    }
    return out.finish();
}

JawLayout usual_layout(const JawTable& table) {
    JawLayout layout;
    std::uint64_t start = 0;
    for (const JawCurve& curve : table.curves) {
        const std::uint64_t length = record_header_bytes(table.format.variant) + curve.openings.size();
        check_limit(start + length, limits::file_bytes, "bytes of curves");
        layout.entries.push_back({static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(length),
                                  static_cast<std::uint32_t>(curve.openings.size())});
        start += round_up(length, jaw_record_alignment);
    }
    layout.size = narrow<std::uint32_t>(directory_bytes(table.curves.size()) + start, "the table's size");
    return layout;
}

/// Nothing if the curves no longer fit the layout.
std::optional<Bytes> write_with(const JawTable& table, const JawLayout& layout) {
    const std::uint64_t first_record = directory_bytes(table.curves.size());
    if (layout.entries.size() != table.curves.size() || layout.size < first_record) {
        return std::nullopt;
    }
    check_limit(layout.size, limits::file_bytes, "bytes of table");
    ByteWriter out(table.format.endian);
    out.u32(static_cast<std::uint32_t>(table.curves.size()));
    for (std::size_t i = 0; i < table.curves.size(); ++i) {
        out.u32(table.curves[i].sound);
        out.u32(layout.entries[i].start);
        out.u32(layout.entries[i].length);
    }
    out.fill(layout.size - out.size());
    Bytes bytes = out.finish();

    std::vector<Filler> records;
    for (std::size_t i = 0; i < table.curves.size(); ++i) {
        const std::uint64_t offset = first_record + layout.entries[i].start;
        if (layout.entries[i].frames != table.curves[i].openings.size() || offset > layout.size) {
            return std::nullopt;
        }
        records.push_back({static_cast<std::uint32_t>(offset), write_record(table.curves[i], table.format)});
    }
    const auto in_directory = [&](const Filler& part) { return part.offset < first_record; };
    // Entries may share bytes, which an edit to one of them would change for the others.
    const auto survived = [&](const Filler& record) {
        return std::equal(record.bytes.begin(), record.bytes.end(), bytes.begin() + record.offset);
    };
    if (std::any_of(layout.filler.begin(), layout.filler.end(), in_directory) || !put_filler(layout.filler, bytes) ||
        !put_filler(records, bytes) || !std::all_of(records.begin(), records.end(), survived)) {
        return std::nullopt;
    }
    return bytes;
}

} // namespace

const JawCurve* JawTable::find(AssetId sound) const {
    const auto found =
        std::find_if(curves.begin(), curves.end(), [&](const JawCurve& curve) { return curve.sound == sound; });
    return found == curves.end() ? nullptr : &*found;
}

bool is_jaw(const File& file) {
    const Bytes head = file.head(static_cast<std::size_t>(directory_bytes(1)));
    return head.size() == directory_bytes(1) &&
           std::any_of(jaw_formats.begin(), jaw_formats.end(), [&](JawFormat format) {
               ByteReader in(head, format.endian);
               const std::uint32_t count = in.u32();
               in.u32();
               const std::uint64_t start = directory_bytes(count) + in.u32();
               const std::uint32_t length = in.u32();
               return count > 0 && length >= record_header_bytes(format.variant) && start + length <= file.size() &&
                      length_agrees(file.read(start, sizeof(std::uint32_t)), length, format);
           });
}

JawTable read_jaw(ByteView bytes, JawFormat likely) {
    JawTable table{.format = detect_format(bytes, likely)};
    ByteReader in(bytes, table.format.endian, "the table");
    const std::size_t count = in.count(in.u32(), jaw_entry_bytes, "entries");
    check_limit(count, limits::members, "curves");

    JawLayout layout{.size = narrow<std::uint32_t>(bytes.size(), "the table's size")};
    const std::uint32_t header = record_header_bytes(table.format.variant);
    std::vector<Extent> extents;
    std::uint64_t frames = 0;
    for (std::size_t i = 0; i < count; ++i) {
        JawCurve curve{.sound = in.u32()};
        JawLayout::Entry entry{.start = in.u32(), .length = in.u32()};
        const std::uint64_t offset = directory_bytes(count) + entry.start;
        if (offset + header > bytes.size()) {
            fail("entry {} starts at {:#x}, {} the end of the table ({:#x} bytes)", i, offset,
                 offset < bytes.size() ? "too near" : "past", bytes.size());
        }
        within(fmt::format("entry {} at {:#x}", i, offset), [&] {
            read_record(bytes.subspan(static_cast<std::size_t>(offset)), entry.length, table.format, curve);
        });
        entry.frames = static_cast<std::uint32_t>(curve.openings.size());
        frames += entry.frames;
        check_limit(frames, std::min<std::uint64_t>(limits::take_values, limits::jaw_frames_a_byte * bytes.size()),
                    "frames in all");
        extents.push_back({offset, offset + header + entry.frames});
        layout.entries.push_back(entry);
        table.curves.push_back(std::move(curve));
    }
    layout.filler = find_filler(File("", to_bytes(bytes)), {directory_bytes(count), bytes.size()}, extents, 0);
    if (layout != usual_layout(table)) {
        table.layout = std::move(layout);
    }
    return table;
}

Bytes write_jaw(const JawTable& table) {
    std::optional<Bytes> bytes = table.layout ? write_with(table, *table.layout) : std::nullopt;
    return bytes ? *std::move(bytes) : write_with(table, usual_layout(table)).value();
}

} // namespace troupe::evilengine
