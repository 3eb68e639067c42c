#include "troupe/audio/pcm.hpp"

#include "audio/resample.hpp"
#include "core/bytes/byte_writer.hpp"
#include "core/fail.hpp"
#include "troupe/core/limits.hpp"

namespace troupe::audio {

Pcm read_audio(const File& file, std::uint32_t rate, std::uint32_t channels) {
    return within(file.path(), [&] {
        std::unique_ptr<Stream> stream = open_audio(file);
        Pcm sound{rate != 0 ? rate : stream->rate(), channels != 0 ? channels : stream->channels()};
        check_limit(sound.rate, limits::highest_sample_rate, "Hz");
        check_limit(sound.channels, limits::audio_channels, "channels");
        stream = with_rate(with_channels(std::move(stream), sound.channels), sound.rate, Quality::listening);

        for (std::span<const float> block = stream->next(); !block.empty(); block = stream->next()) {
            check_limit(sound.samples.size() + block.size(), limits::pcm_samples, "samples in one sound");
            append_as_16_bits(sound.samples, block);
        }
        return sound;
    });
}

Bytes write_wav(const Pcm& pcm) {
    constexpr std::size_t header_after_size = 36;
    constexpr std::uint32_t format_size = 16;
    constexpr std::uint16_t integer_pcm = 1;
    const std::size_t data_size = pcm.samples.size() * 2;

    ByteWriter out(Endian::little);
    out.reserve(8 + header_after_size + data_size);
    out.text("RIFF");
    out.u32(narrow<std::uint32_t>(header_after_size + data_size, "the WAV file's size"));
    out.text("WAVEfmt ");
    out.u32(format_size);
    out.u16(integer_pcm);
    out.u16(narrow<std::uint16_t>(pcm.channels, "the number of channels"));
    out.u32(pcm.rate);
    out.u32(pcm.rate * pcm.channels * 2);
    out.u16(static_cast<std::uint16_t>(pcm.channels * 2));
    out.u16(16);
    out.text("data");
    out.u32(static_cast<std::uint32_t>(data_size));
    static_assert(std::endian::native == std::endian::little);
    out.bytes({reinterpret_cast<const std::uint8_t*>(pcm.samples.data()), data_size});
    return out.finish();
}

} // namespace troupe::audio
