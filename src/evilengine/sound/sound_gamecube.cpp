// The GameCube sound table of Scooby-Doo and Battle for Bikini Bottom: a standard DSP header for each sound.

#include "audio/dsp_adpcm.hpp"
#include "core/bytes/byte_reader.hpp"
#include "core/bytes/byte_writer.hpp"
#include "core/fail.hpp"
#include "evilengine/sound/sound_table.hpp"
#include "troupe/core/limits.hpp"

namespace troupe::evilengine {
namespace {

constexpr std::size_t dsp_header_bytes = 0x60;
constexpr std::size_t dsp_entry_bytes = dsp_header_bytes + sizeof(AssetId);
constexpr std::size_t dsp_identity_bytes = 12; ///< Samples, nibbles and rate.
constexpr std::uint32_t first_sample_address = 2;

/// Some editors import a `.dsp` file with its header, and again each time that it is exported and imported.
void skip_dsp_headers(Sound& sound, const File& data, ByteView header) {
    constexpr std::uint64_t most_copies = 64;
    const Bytes identity = to_bytes(header.first(dsp_identity_bytes));
    while (sound.stray_bytes < most_copies * dsp_header_bytes &&
           sound.stray_bytes + dsp_header_bytes + coded_bytes(sound) <= data.size() &&
           data.read(sound.stray_bytes, identity.size()) == identity) {
        sound.stray_bytes += dsp_header_bytes;
    }
    sound.data = data.slice(data.path(), sound.stray_bytes, data.size() - sound.stray_bytes);
}

Sound read_dsp_entry(ByteView entry, const SoundTable& table) {
    ByteReader in(entry, Endian::big);
    Sound sound{.codec = Codec::dsp, .frames = in.u32()};
    in.u32(); // The nibble count, which follows from the samples.
    sound.rate = in.u32();
    sound.loops = in.u16() != 0;
    if (const std::uint16_t format = in.u16(); format != 0) {
        sound.codec = Codec::unknown;
        sound.unknown_layout = fmt::format("a GameCube sound of format {}", format);
    }
    in.skip(3 * sizeof(std::uint32_t)); // The loop's ends and the first position.
    sound.dsp_channels = to_bytes(in.bytes(dsp_channel_bytes));
    in.seek(dsp_header_bytes);
    sound.id = in.u32();
    if (const std::optional<File> data = table.data_of(sound.id)) {
        skip_dsp_headers(sound, *data, entry);
    }
    return sound;
}

Bytes write_dsp_header(const Sound& sound) {
    const auto nibbles = narrow<std::uint32_t>(audio::dsp_nibbles(sound.frames), "the sound's length");
    ByteWriter out(Endian::big);
    out.u32(static_cast<std::uint32_t>(sound.frames));
    out.u32(nibbles);
    out.u32(sound.rate);
    out.u16(sound.loops ? 1 : 0);
    out.u16(0);
    out.u32(first_sample_address);
    out.u32(nibbles - 1);
    out.u32(first_sample_address);
    out.bytes(sound.dsp_channels);
    out.align(dsp_header_bytes); // With zeros: the engine gives the first of these bytes a meaning.
    return out.finish();
}

/// The sounds in memory and the streams, or else the cutscenes' tracks, which follow them.
std::vector<SoundEntry> read_dsp_table(const SoundTable& table, bool wants_tracks = false) {
    ByteReader in(table.bytes, Endian::big, "the sound table");
    const std::uint64_t in_memory = in.u32();
    in.u32(); // Never initialised.
    const std::uint64_t streams = in.u32();
    const std::uint64_t tracks = table.archive.game == Game::scooby ? 0 : in.u32();
    std::vector<SoundEntry> entries = read_dsp_entries(in, in_memory + streams, table);
    for (std::size_t i = 0; i < entries.size(); ++i) {
        entries[i].sound.streamed = i >= in_memory;
    }
    return wants_tracks ? read_dsp_entries(in, tracks, table) : entries;
}

} // namespace

std::vector<SoundEntry> read_dsp_entries(ByteReader& in, std::uint64_t claimed, const SoundTable& table) {
    const std::size_t count = in.count(claimed, dsp_entry_bytes, "sounds");
    check_limit(count, limits::members, "sounds");
    std::vector<SoundEntry> entries(count);
    for (SoundEntry& entry : entries) {
        entry.offset = in.position();
        entry.sound = read_dsp_entry(in.bytes(dsp_entry_bytes), table);
    }
    return entries;
}

const SoundLayout gamecube_sounds{
    .read = [](const SoundTable& table) { return sounds_of(read_dsp_table(table)); },
    .update =
        [](const SoundTable& table, const NewSounds& sounds) {
            return update_entries(table, read_dsp_table(table), sounds, write_dsp_header);
        },
    .read_tracks = [](const SoundTable& table) { return read_dsp_table(table, true); },
};

} // namespace troupe::evilengine
