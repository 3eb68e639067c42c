#include "evilengine/cutscene/layout.hpp"

#include "core/bytes/byte_reader.hpp"
#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "core/text/unicode.hpp"
#include "troupe/core/limits.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace troupe::evilengine {
namespace {

constexpr std::size_t header_size_offset = 0x1C;
constexpr std::size_t track_table_offset = 0x30;
constexpr std::size_t cutscene_sector = 2048;
constexpr std::size_t chunk_record_bytes = 16;
constexpr std::size_t slice_alignment = 32;
constexpr std::uint32_t sound_record = 5;

/// Where the track table ends: with two names, or with a row for each language that has names of 28 or 60 bytes.
constexpr std::int64_t two_names_end = 0x50;
constexpr auto track_table_ends = std::to_array<std::int64_t>({two_names_end, 0x830, 0x1030});
constexpr std::size_t language_rows = 32;
constexpr auto language_codes = std::to_array<std::string_view>(
    {"US", "BE", "CH", "CZ", "DE", "DK", "ES", "FI", "FR", "IT", "JP", "KR", "NL", "NO", "PL", "PT",
     "RU", "SE", "SK", "TW", "UK", "21", "22", "23", "24", "25", "26", "27", "28", "29", "30", "31"});

struct CutsceneHeader {
    Bytes bytes;
    std::size_t table_end = 0;
    std::vector<std::uint64_t> chunk_offsets; ///< And the end of the last chunk.
};

struct SoundRecord {
    AssetId id = 0;
    Slice slice;
};

CutsceneHeader read_cutscene_header(const Asset& asset, Endian endian) {
    const Bytes opening = asset.data.head(track_table_offset);
    ByteReader in(opening, endian, "the header");
    if (const std::string magic = in.text(4); magic != "CTSN" && magic != "NSTC") {
        fail("it doesn't open with CTSN");
    }
    if (const AssetId id = in.u32(); id != asset.id) {
        fail("its header has the ID {}, which is not its own", format_id(id));
    }
    const std::int64_t models = in.u32();
    const std::int64_t chunks = in.u32();
    in.seek(header_size_offset);
    const std::int64_t size = in.u32();
    in.u32(); // The visibility records, which the next word measures.
    const std::int64_t visibility_words = in.u32();
    const std::int64_t breaks = in.u32();
    const std::int64_t table_end = size - 16 * models - 4 * (chunks + 1) - 4 * visibility_words - 8 * breaks;
    if (std::count(track_table_ends.begin(), track_table_ends.end(), table_end) == 0) {
        fail("its header's size doesn't fit its counts");
    }
    check_limit(static_cast<std::uint64_t>(chunks), limits::members, "time chunks");

    CutsceneHeader header{asset.data.read(0, static_cast<std::uint64_t>(size)), static_cast<std::size_t>(table_end)};
    in = ByteReader(header.bytes, endian, "the header");
    in.seek(header.table_end);
    std::uint64_t first_chunk = round_up(std::uint64_t{header.bytes.size()}, cutscene_sector);
    for (std::int64_t model = 0; model < models; ++model) {
        in.skip(2 * sizeof(std::uint32_t)); // Its type and ID.
        first_chunk += round_up(std::uint64_t{in.u32()}, cutscene_sector);
        in.u32();
    }
    for (std::int64_t chunk = 0; chunk <= chunks; ++chunk) {
        const std::uint64_t offset = in.u32();
        if (chunk == 0 && offset != first_chunk) {
            fail("its first time chunk is at {:#x}, but the game would read it at {:#x}", offset, first_chunk);
        }
        if (offset % cutscene_sector != 0 || offset > asset.data.size() ||
            (chunk > 0 && offset <= header.chunk_offsets.back())) {
            fail("its time chunks don't follow one another in whole sectors: offset {} is {:#x}", chunk, offset);
        }
        header.chunk_offsets.push_back(offset);
    }
    return header;
}

/// The game reads the copy of the header in `CTOC`, and skips the cutscene's own.
void compare_with_contents(const Archive& archive, const Asset& asset, const CutsceneHeader& header) {
    constexpr std::size_t magic_bytes = 4;
    for (const Asset& other : archive.assets) {
        const Bytes bytes = other.type == "CTOC" ? other.data.read() : Bytes();
        ByteReader in(bytes, endian_of(archive.platform), "the table of cutscenes");
        for (std::uint32_t left = bytes.empty() ? 0 : in.u32(); left > 0; --left) {
            ByteReader fields = in.slice(in.position(), track_table_offset, "a header in the table of cutscenes");
            fields.skip(magic_bytes);
            const AssetId id = fields.u32();
            fields.seek(header_size_offset);
            const ByteView copy = in.bytes(std::max<std::uint64_t>(fields.u32(), track_table_offset));
            if (id == asset.id && as_text(copy).substr(magic_bytes) != as_text(header.bytes).substr(magic_bytes)) {
                fail("its header differs from the copy in CTOC, which the game goes by");
            }
        }
    }
}

class ChunkReader {
public:
    ChunkReader(const Archive& archive, const Asset& asset) : archive_(archive), data_(asset.data) {}

    /// The sound records of one chunk. Only the records' headers are read.
    std::vector<SoundRecord> read(std::size_t index, std::uint64_t start, std::uint64_t end) {
        const auto [begins, ends, count, stored_index] = words_at(start);
        if (stored_index != index) {
            fail("it has the number {}", stored_index);
        }
        const auto time = static_cast<double>(bit_cast<float>(ends));
        if (!(time > 0 && time >= seconds_ && time >= bit_cast<float>(begins) && time < limits::audio_seconds)) {
            fail("it ends at {} s", time);
        }
        seconds_ = time;
        std::vector<SoundRecord> sounds;
        std::uint64_t at = start + chunk_record_bytes;
        for (std::uint32_t record = 0; record < count; ++record) {
            const auto [type, id, size, lead_in] = at < end ? words_at(at) : std::array<std::uint32_t, 4>{};
            const Slice payload{at + chunk_record_bytes, size};
            at = payload.offset + round_up(payload.size, chunk_record_bytes);
            if (at > end) {
                fail("record {} ends outside it", record);
            }
            if (type == sound_record) {
                sounds.push_back({id, slice_in(payload)});
                check_limit(sounds.size(), 2 * language_rows, "sounds");
            }
        }
        return sounds;
    }

    [[nodiscard]] double seconds() const { return seconds_; }

private:
    [[nodiscard]] std::array<std::uint32_t, 4> words_at(std::uint64_t offset) const {
        const Bytes bytes = data_.read(offset, chunk_record_bytes);
        ByteReader in(bytes, endian_of(archive_.platform));
        return {in.u32(), in.u32(), in.u32(), in.u32()};
    }

    /// The sound starts on a multiple of 32, and 16 zeros may bring it there.
    [[nodiscard]] Slice slice_in(const Slice& payload) const {
        if (payload.offset % slice_alignment == 0 || payload.size == 0) {
            return payload;
        }
        const bool is_rule_known = archive_.platform == Platform::gamecube || archive_.game != Game::bfbb;
        if (payload.size < chunk_record_bytes ||
            (!is_rule_known && words_at(payload.offset) != std::array<std::uint32_t, 4>{})) {
            fail("a sound doesn't start on a multiple of 32 bytes");
        }
        return {payload.offset + chunk_record_bytes, payload.size - chunk_record_bytes};
    }

    const Archive& archive_;
    const File& data_;
    double seconds_ = 0;
};

std::string name_in_field(ByteReader& in, std::size_t size) {
    const std::string field = in.text(size);
    return from_windows_1252(before_nul(field));
}

/// Battle for Bikini Bottom plays the first two sounds of each chunk, whatever their IDs.
std::vector<TrackLayout> tracks_by_position(const CutsceneHeader& header,
                                            std::span<const std::vector<SoundRecord>> chunks) {
    constexpr std::size_t name_bytes = 16;
    ByteReader names(ByteView(header.bytes).subspan(track_table_offset), Endian::big);
    std::vector<TrackLayout> tracks(std::min<std::size_t>(chunks.front().size(), 2));
    for (std::size_t i = 0; i < tracks.size(); ++i) {
        tracks[i] = {.id = chunks.front()[i].id, .stored_name = name_in_field(names, name_bytes)};
        tracks[i].side = tracks.size() == 1 ? "" : i == 0 ? "left" : "right";
        for (const std::vector<SoundRecord>& sounds : chunks) {
            if (i < sounds.size()) {
                tracks[i].slices.push_back(sounds[i].slice);
            }
        }
    }
    return tracks;
}

void name_by_rows(std::vector<TrackLayout>& tracks, const CutsceneHeader& header, Endian endian) {
    const std::size_t name_bytes = (header.table_end - track_table_offset) / language_rows / 2 - sizeof(AssetId);
    ByteReader in(ByteView(header.bytes).subspan(track_table_offset), endian);
    for (const std::string_view language : language_codes) {
        const std::array ids{in.u32(), in.u32()};
        for (std::size_t side = 0; side < ids.size(); ++side) {
            const std::string name = name_in_field(in, name_bytes);
            for (TrackLayout& track : tracks) {
                if (track.id == ids[side] && track.language.empty()) {
                    track.stored_name = name;
                    track.language = language;
                    track.side = ids[1] == 0 || ids[1] == ids[0] ? "" : side == 0 ? "left" : "right";
                }
            }
        }
    }
    const std::string_view first = tracks.empty() ? "" : tracks.front().language;
    if (std::all_of(tracks.begin(), tracks.end(), [&](const TrackLayout& track) { return track.language == first; })) {
        std::for_each(tracks.begin(), tracks.end(), [](TrackLayout& track) { track.language = {}; });
    }
}

std::vector<TrackLayout> tracks_by_id(std::span<const std::vector<SoundRecord>> chunks) {
    std::vector<TrackLayout> tracks;
    for (const SoundRecord& first : chunks.front()) {
        TrackLayout track{.id = first.id};
        for (const std::vector<SoundRecord>& sounds : chunks) {
            const auto is_own = [&](const SoundRecord& sound) { return sound.id == first.id; };
            if (std::count_if(sounds.begin(), sounds.end(), is_own) > 1) {
                fail("a time chunk has the track {} twice", format_id(first.id));
            }
            if (const auto found = std::find_if(sounds.begin(), sounds.end(), is_own); found != sounds.end()) {
                track.slices.push_back(found->slice);
            }
        }
        tracks.push_back(std::move(track));
    }
    return tracks;
}

} // namespace

CutsceneLayout read_cutscene_layout(const Archive& archive, const Asset& asset) {
    const Endian endian = endian_of(archive.platform);
    const CutsceneHeader header = read_cutscene_header(asset, endian);
    compare_with_contents(archive, asset, header);

    ChunkReader reader(archive, asset);
    std::vector<std::vector<SoundRecord>> chunks;
    for (std::size_t i = 0; i + 1 < header.chunk_offsets.size(); ++i) {
        chunks.push_back(within(fmt::format("time chunk {}", i),
                                [&] { return reader.read(i, header.chunk_offsets[i], header.chunk_offsets[i + 1]); }));
    }
    if (chunks.empty()) {
        fail("it has no time chunk");
    }
    if (header.table_end == two_names_end) {
        return {reader.seconds(), tracks_by_position(header, chunks)};
    }
    CutsceneLayout layout{reader.seconds(), tracks_by_id(chunks)};
    name_by_rows(layout.tracks, header, endian);
    return layout;
}

} // namespace troupe::evilengine
