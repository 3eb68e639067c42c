#include "evilengine/sound/fsb_bank.hpp"

#include "core/bytes/byte_writer.hpp"
#include "core/fail.hpp"
#include "evilengine/sound/sound_table.hpp"
#include "troupe/core/limits.hpp"

namespace troupe::evilengine {
namespace {

constexpr std::uint32_t fsb_short_headers = 2;
constexpr std::uint32_t fsb_big_endian_pcm = 8;

/// Within a full sample header.
constexpr std::size_t fsb_frames_offset = 0x20;
constexpr std::size_t fsb_size_offset = 0x24;
constexpr std::size_t fsb_loop_start_offset = 0x28;
constexpr std::size_t fsb_loop_end_offset = 0x2C;
constexpr std::size_t fsb_mode_offset = 0x30;
constexpr std::size_t fsb_rate_offset = 0x34;
constexpr std::size_t fsb_channels_offset = 0x3E;
constexpr std::size_t fsb_dsp_offset = 0x50;

constexpr std::uint32_t fsb_mode_dsp = 0x02000000;
/// 8-bit, MPEG, IMA ADPCM, VAG and XMA.
constexpr std::uint32_t fsb_mode_other_codecs = 0x8 | 0x200 | 0x400000 | 0x800000 | 0x1000000;

template <class T> T fsb_field(ByteView header, std::size_t offset) {
    ByteReader in(header, Endian::little, "the sample header");
    in.seek(offset);
    return in.read<T>();
}

void set_fsb_field(Bytes& header, std::size_t offset, std::uint32_t value) {
    const auto bytes = bit_cast<std::array<std::uint8_t, sizeof value>>(in_order(value, Endian::little));
    std::copy(bytes.begin(), bytes.end(), header.data() + offset);
}

/// Sets what a short header holds. A loop then takes in the whole sample.
void set_fsb_audio(Bytes& header, std::uint32_t frames, std::uint32_t size, ByteView dsp_channels) {
    set_fsb_field(header, fsb_frames_offset, frames);
    set_fsb_field(header, fsb_size_offset, size);
    set_fsb_field(header, fsb_loop_start_offset, 0);
    set_fsb_field(header, fsb_loop_end_offset, std::max(frames, 1U) - 1);
    std::copy(dsp_channels.begin(), dsp_channels.end(), header.data() + fsb_dsp_offset);
}

Sound describe_sample(ByteView header, std::uint32_t bank_flags) {
    Sound sound{.codec = (bank_flags & fsb_big_endian_pcm) != 0 ? Codec::pcm16_big_endian : Codec::pcm16,
                .rate = fsb_field<std::uint32_t>(header, fsb_rate_offset),
                .channels = fsb_field<std::uint16_t>(header, fsb_channels_offset),
                .frames = fsb_field<std::uint32_t>(header, fsb_frames_offset)};
    check_limit(sound.channels, limits::audio_channels, "channels");
    const auto mode = fsb_field<std::uint32_t>(header, fsb_mode_offset);
    ByteReader in(header, Endian::little, "the sample header");
    in.seek(fsb_dsp_offset);
    if ((mode & fsb_mode_dsp) != 0) {
        sound.codec = Codec::fsb3_dsp;
        sound.dsp_channels = to_bytes(in.bytes(dsp_channel_bytes * sound.channels));
    } else if ((mode & fsb_mode_other_codecs) != 0) {
        sound.codec = Codec::unknown;
        sound.unknown_layout = fmt::format("an FSB3 sample of mode {:#x}", mode);
    }
    return sound;
}

Bytes read_full_header(ByteReader& in) {
    const std::uint16_t size = ByteReader(in).u16();
    return to_bytes(in.bytes(size));
}

Bytes read_short_header(ByteReader& in, const FsbSample& first) {
    Bytes header = to_bytes(ByteView(first.header).first(fsb_dsp_offset + first.sound.dsp_channels.size()));
    header[0] = static_cast<std::uint8_t>(header.size());
    header[1] = static_cast<std::uint8_t>(header.size() >> 8U);
    const std::uint32_t frames = in.u32();
    const std::uint32_t size = in.u32();
    set_fsb_audio(header, frames, size, in.bytes(first.sound.dsp_channels.size()));
    return header;
}

} // namespace

FsbBank read_fsb(ByteReader in, const File& file) {
    constexpr std::size_t most_samples = 256; // The table's records pick one with a byte.
    in.expect("FSB3");
    const std::uint32_t count = in.u32();
    const std::uint32_t header_bytes = in.u32();
    in.u32(); // The size of all data, which the samples' own sizes give again.
    FsbBank bank{.version = in.u32(), .flags = in.u32()};
    if (count > most_samples) {
        in.fail(fmt::format("the bank has {} samples, but the game can reach only {}", count, most_samples));
    }
    ByteReader headers = in.take(header_bytes, "the list of sample headers");
    while (bank.samples.size() < count) {
        const bool is_short = (bank.flags & fsb_short_headers) != 0 && !bank.samples.empty();
        FsbSample sample{is_short ? read_short_header(headers, bank.samples.front()) : read_full_header(headers)};
        sample.sound = describe_sample(sample.header, bank.flags);
        const std::size_t start = in.position();
        const ByteView data = in.bytes(fsb_field<std::uint32_t>(sample.header, fsb_size_offset));
        sample.sound.data = file.slice(file.path(), start, data.size());
        bank.samples.push_back(std::move(sample));
    }
    return bank;
}

Bytes write_fsb(const FsbBank& bank) {
    const bool is_short = (bank.flags & fsb_short_headers) != 0 &&
                          std::all_of(bank.samples.begin(), bank.samples.end(), [&](const FsbSample& sample) {
                              return sample.sound.rate == bank.samples.front().sound.rate;
                          });
    ByteWriter headers(Endian::little);
    ByteWriter data(Endian::little);
    for (const FsbSample& sample : bank.samples) {
        if (is_short && headers.size() > 0) {
            headers.bytes(ByteView(sample.header).subspan(fsb_frames_offset, 2 * sizeof(std::uint32_t)));
            headers.bytes(sample.sound.dsp_channels);
        } else {
            headers.bytes(sample.header);
        }
        data.bytes(sample.sound.data.value().read());
    }

    ByteWriter out(Endian::little);
    out.text("FSB3");
    out.u32(static_cast<std::uint32_t>(bank.samples.size()));
    out.u32(narrow<std::uint32_t>(headers.size(), "the size of a bank's headers"));
    out.u32(narrow<std::uint32_t>(data.size(), "the size of a bank's data"));
    out.u32(bank.version);
    out.u32(is_short ? bank.flags : bank.flags & ~fsb_short_headers);
    out.bytes(headers.finish());
    out.bytes(data.finish());
    return out.finish();
}

void replace_sample(FsbSample& sample, const Sound& sound) {
    if (sound.dsp_channels.size() != sample.sound.dsp_channels.size()) {
        fail("the new sound has other channels than the one that it replaces");
    }
    sample.sound = sound;
    set_fsb_audio(sample.header, narrow<std::uint32_t>(sound.frames, "the sound's length"),
                  narrow<std::uint32_t>(sound.data.value().size(), "the sound's size"), sound.dsp_channels);
    set_fsb_field(sample.header, fsb_rate_offset, sound.rate);
}

} // namespace troupe::evilengine
