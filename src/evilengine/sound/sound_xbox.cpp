// The Xbox sound table: a WAV format for each sound.

#include "audio/xbox_adpcm.hpp"
#include "core/bytes/byte_reader.hpp"
#include "core/bytes/byte_writer.hpp"
#include "core/fail.hpp"
#include "evilengine/sound/sound_table.hpp"
#include "troupe/core/limits.hpp"

namespace troupe::evilengine {
namespace {

constexpr std::size_t xbox_entry_bytes = 44;
constexpr std::uint16_t wave_pcm = 1;
constexpr std::uint16_t wave_xbox_adpcm = 0x69;
constexpr std::uint16_t wave_incredibles_pc = 0x6A;
constexpr std::uint32_t xbox_loop_flag = 1;

/// Some editors import a WAV file with its header.
void skip_wave_header(Sound& sound, const File& data) {
    constexpr std::size_t longest_header = 256;
    constexpr std::size_t chunk_header_bytes = 8;
    const Bytes head = data.head(longest_header);
    const std::size_t chunk = as_text(head).starts_with("RIFF") ? as_text(head).find("data") : std::string_view::npos;
    if (chunk != std::string_view::npos && chunk + chunk_header_bytes + coded_bytes(sound) <= data.size()) {
        sound.stray_bytes = chunk + chunk_header_bytes;
    }
    sound.data = data.slice(data.path(), sound.stray_bytes, data.size() - sound.stray_bytes);
}

Sound read_xbox_entry(ByteReader in, const SoundTable& table) {
    const std::uint16_t format = in.u16();
    Sound sound{.channels = in.u16()};
    sound.rate = in.u32();
    in.u32(); // Bytes a second, and the block size: both follow from the rest.
    in.u16();
    const std::uint16_t bits = in.u16();
    in.u32(); // The extra field's size, and samples a block.
    const std::uint64_t size = in.u32();
    sound.id = in.u32();
    sound.loops = (in.u32() & xbox_loop_flag) != 0;

    if (format == wave_pcm && bits == 16 && sound.channels > 0) {
        sound.codec = Codec::pcm16;
        sound.frames = size / sizeof(std::int16_t) / sound.channels;
    } else if (format == wave_xbox_adpcm && sound.channels > 0) {
        sound.codec = Codec::xbox_adpcm;
        sound.frames = size / audio::xbox_block_bytes / sound.channels * audio::xbox_block_samples;
    } else if (format == wave_incredibles_pc) {
        sound.unknown_layout = "a sound of format 0x6A, from the PC port of The Incredibles";
    } else {
        sound.unknown_layout =
            fmt::format("an Xbox sound of format {:#x} with {} bits and {} channels", format, bits, sound.channels);
    }
    if (const std::optional<File> data = table.data_of(sound.id)) {
        skip_wave_header(sound, *data);
    }
    return sound;
}

Bytes write_xbox_format(const Sound& sound) {
    const bool is_adpcm = sound.codec == Codec::xbox_adpcm;
    const std::uint64_t block = (is_adpcm ? audio::xbox_block_bytes : sizeof(std::int16_t)) * sound.channels;
    ByteWriter out(Endian::little);
    out.u16(is_adpcm ? wave_xbox_adpcm : wave_pcm);
    out.u16(static_cast<std::uint16_t>(sound.channels));
    out.u32(sound.rate);
    out.u32(narrow<std::uint32_t>(sound.rate * block / (is_adpcm ? audio::xbox_block_samples : 1), "bytes a second"));
    out.u16(static_cast<std::uint16_t>(block));
    out.u16(is_adpcm ? 4 : 16);
    out.u16(is_adpcm ? sizeof(std::uint16_t) : 0);
    out.u16(is_adpcm ? audio::xbox_block_samples : 0);
    out.u32(narrow<std::uint32_t>(coded_bytes(sound), "the sound's size"));
    return out.finish();
}

std::vector<SoundEntry> read_xbox_entries(const SoundTable& table, bool with_tracks = false) {
    ByteReader in(table.bytes, Endian::little, "the sound table");
    const std::uint64_t in_memory = in.u32();
    const std::uint64_t streams = in.u32();
    const std::uint64_t tracks = in.u32();
    const std::size_t count = in.count(in_memory + streams + (with_tracks ? tracks : 0), xbox_entry_bytes, "sounds");
    check_limit(count, limits::members, "sounds");
    std::vector<SoundEntry> entries;
    while (entries.size() < count) {
        entries.push_back({in.position(), read_xbox_entry(in.take(xbox_entry_bytes, "an entry"), table)});
        entries.back().sound.streamed = entries.size() > in_memory;
    }
    return entries;
}

} // namespace

const SoundLayout xbox_sounds{
    .read = [](const SoundTable& table) { return sounds_of(read_xbox_entries(table)); },
    .update =
        [](const SoundTable& table, const NewSounds& sounds) {
            return update_entries(table, read_xbox_entries(table), sounds, write_xbox_format);
        },
    // The Movie game lists its tracks among the streams.
    .read_tracks = [](const SoundTable& table) { return read_xbox_entries(table, true); },
};

} // namespace troupe::evilengine
