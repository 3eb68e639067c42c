// The PlayStation 2 sound table: a little-endian VAG header for each sound.

#include "audio/vag.hpp"
#include "core/bytes/byte_reader.hpp"
#include "core/bytes/byte_writer.hpp"
#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "evilengine/hip/archive_blocks.hpp"
#include "evilengine/rules.hpp"
#include "evilengine/sound/sound_table.hpp"
#include "troupe/core/limits.hpp"

namespace troupe::evilengine {
namespace {

constexpr std::size_t vag_entry_bytes = 48;
constexpr std::size_t vag_id_offset = 0x08;
constexpr std::size_t vag_size_offset = 0x0C;

/// The table has no loop flag, but the last frames of the audio show one.
bool data_loops(const File& data) {
    constexpr std::uint64_t tail_bytes = 4 * audio::vag_frame_bytes;
    const std::uint64_t end = data.size() - data.size() % audio::vag_frame_bytes;
    return audio::vag_loops(data.read(end - std::min(end, tail_bytes), std::min(end, tail_bytes)));
}

Sound read_vag_entry(ByteReader in, const SoundTable& table) {
    in.seek(vag_id_offset);
    Sound sound{.id = in.u32(), .codec = Codec::vag};
    sound.frames = std::uint64_t{in.u32()} / audio::vag_frame_bytes * audio::vag_frame_samples;
    sound.rate = in.u32();
    const std::uint32_t interleave_size = in.u32();
    const std::uint32_t interleave_count = in.u32();
    sound.data = table.data_of(sound.id);
    if (interleave_size != 0 || interleave_count != 0) {
        sound.codec = Codec::unknown;
        sound.unknown_layout = "an interleaved PS2 stream";
    } else if (sound.data) {
        sound.loops = data_loops(sound.data->slice("", 0, std::min(sound.data->size(), coded_bytes(sound))));
    }
    return sound;
}

Bytes write_vag_size_and_rate(const Sound& sound) {
    ByteWriter out(Endian::little);
    out.u32(narrow<std::uint32_t>(coded_bytes(sound), "the sound's size"));
    out.u32(sound.rate);
    return out.finish();
}

std::vector<SoundEntry> read_vag_entries(const SoundTable& table) {
    ByteReader in(table.bytes, Endian::little, "the sound table");
    if (in.u32() != table.asset.id) { // Only The Incredibles and later open with the table's own ID.
        in.seek(0);
    }
    const std::uint64_t in_memory = in.u32();
    const std::size_t count = in.count(in_memory + in.u32(), vag_entry_bytes, "sounds");
    check_limit(count, limits::members, "sounds");
    std::vector<SoundEntry> entries;
    while (entries.size() < count) {
        entries.push_back(
            {in.position() + vag_size_offset, read_vag_entry(in.take(vag_entry_bytes, "an entry"), table)});
        entries.back().sound.streamed = entries.size() > in_memory;
    }
    return entries;
}

Findings check_vag_order(const SoundTable& table) {
    std::map<AssetId, std::size_t> positions;
    for (const std::vector<std::size_t>& members : assets_by_layer(table.archive)) {
        for (const std::size_t index : members) {
            positions.emplace(table.archive.assets[index].id, positions.size());
        }
    }
    std::size_t last = 0;
    for (const SoundEntry& entry : read_vag_entries(table)) {
        if (const auto position = positions.find(entry.sound.id); position != positions.end()) {
            if (std::exchange(last, position->second) > position->second) {
                return {rules::table_order.at(
                    "",
                    "the entry for {} is out of the order of the sounds in their layer, so the PS2 "
                    "may play the wrong audio",
                    format_id(entry.sound.id))};
            }
        }
    }
    return {};
}

} // namespace

const SoundLayout ps2_sounds{
    .read = [](const SoundTable& table) { return sounds_of(read_vag_entries(table)); },
    .update =
        [](const SoundTable& table, const NewSounds& sounds) {
            return update_entries(table, read_vag_entries(table), sounds, write_vag_size_and_rate);
        },
    .check = check_vag_order,
};

} // namespace troupe::evilengine
