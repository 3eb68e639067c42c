#include "audio/adx.hpp"

#include "core/bytes/byte_reader.hpp"
#include "core/fail.hpp"
#include "troupe/core/limits.hpp"

#include <cmath>
#include <numbers>

namespace troupe::audio {
namespace {

constexpr std::uint16_t adx_signature = 0x8000;
constexpr std::string_view adx_copyright = "(c)CRI";
constexpr std::size_t adx_header_bytes = 20;
constexpr std::uint8_t adx_standard_encoding = 3;
constexpr std::size_t adx_block_bytes = 18;
constexpr std::size_t adx_block_samples = 32;
constexpr std::uint16_t adx_end_mark = 0x8000; // In place of a block's scale.
constexpr int adx_fraction_bits = 12;

struct AdxHeader {
    std::size_t audio_offset = 0;
    std::uint32_t channels = 0;
    std::uint32_t rate = 0;
    std::uint16_t cutoff = 0;
};

AdxHeader read_adx_header(ByteReader& reader) {
    AdxHeader header;
    reader.skip(sizeof adx_signature);
    header.audio_offset = reader.u16() + std::size_t{4};
    const std::uint8_t encoding = reader.u8();
    const std::uint8_t block_bytes = reader.u8();
    const std::uint8_t bits = reader.u8();
    header.channels = reader.u8();
    header.rate = reader.u32();
    reader.skip(4); // The sample count: as in FFmpeg, whole blocks are decoded up to the end mark instead.
    header.cutoff = reader.u16();
    reader.skip(1); // The version decides only where the loop points stand.
    const bool encrypted = reader.u8() != 0;

    if (encoding != adx_standard_encoding || block_bytes != adx_block_bytes || bits != 4) {
        fail("this ADX has encoding {} with {}-bit samples in {}-byte blocks; troupe reads the standard kind, "
             "encoding 3 with 4-bit samples in 18-byte blocks",
             encoding, bits, block_bytes);
    }
    if (encrypted) {
        fail("this ADX is encrypted; convert it to WAV with a tool that has its key");
    }
    if (header.channels == 0 || header.rate < limits::lowest_sample_rate) {
        fail("the ADX header claims {} channels at {} Hz", header.channels, header.rate);
    }
    check_limit(header.channels, limits::audio_channels, "channels");
    check_limit(header.rate, limits::highest_sample_rate, "Hz");
    return header;
}

/// One channel's second-order predictor, whose weights follow from the encoder's high-pass cutoff.
class AdxPredictor {
public:
    explicit AdxPredictor(const AdxHeader& header) {
        const double a = std::numbers::sqrt2 - std::cos(2 * std::numbers::pi * header.cutoff / header.rate);
        const double b = std::numbers::sqrt2 - 1;
        const double c = (a - std::sqrt(std::max(0.0, (a + b) * (a - b)))) / b;
        last_weight_ = static_cast<int>(std::lround(2 * c * (1 << adx_fraction_bits)));
        older_weight_ = static_cast<int>(std::lround(-c * c * (1 << adx_fraction_bits)));
    }

    std::int16_t next(int nibble, int scale) {
        const int residual = ((nibble ^ 8) - 8) * scale;
        const int predicted = (last_weight_ * last_ + older_weight_ * older_) >> adx_fraction_bits;
        older_ = last_;
        last_ = std::clamp(residual + predicted, -32768, 32767);
        return static_cast<std::int16_t>(last_);
    }

private:
    int last_weight_ = 0;
    int older_weight_ = 0;
    int last_ = 0;
    int older_ = 0;
};

/// Decodes one block of every channel into `out`, interleaved. False at the stream's end mark.
bool decode_adx_blocks(ByteReader& reader, std::vector<AdxPredictor>& channels, std::int16_t* out) {
    const std::size_t stride = channels.size();
    for (AdxPredictor& channel : channels) {
        const std::uint16_t scale = reader.u16();
        if ((scale & adx_end_mark) != 0) {
            return false;
        }
        std::size_t at = 0;
        for (const std::uint8_t pair : reader.bytes(adx_block_samples / 2)) {
            out[at] = channel.next(pair >> 4, scale);
            out[at + stride] = channel.next(pair & 15, scale);
            at += 2 * stride;
        }
        ++out;
    }
    return true;
}

} // namespace

bool is_adx(const File& file) {
    if (file.size() < adx_header_bytes) {
        return false;
    }
    const Bytes start = file.head(4);
    ByteReader reader(start, Endian::big);
    const bool signed_as_adx = reader.u16() == adx_signature;
    const std::size_t audio_offset = reader.u16() + std::size_t{4};
    return signed_as_adx && audio_offset >= adx_header_bytes + adx_copyright.size() && audio_offset <= file.size() &&
           as_text(file.read(audio_offset - adx_copyright.size(), adx_copyright.size())) == adx_copyright;
}

Pcm read_adx(const File& file) {
    return within(file.path(), [&] {
        if (!is_adx(file)) {
            fail("not an ADX file: its header doesn't end in {}", adx_copyright);
        }
        const Bytes bytes = file.read();
        ByteReader reader(bytes, Endian::big);
        const AdxHeader header = read_adx_header(reader);
        reader.seek(header.audio_offset);

        const std::size_t frames = reader.remaining() / (adx_block_bytes * header.channels) * adx_block_samples;
        check_limit(std::uint64_t{frames} * header.channels, limits::pcm_samples, "samples");

        Pcm pcm{.rate = header.rate, .channels = header.channels};
        pcm.samples.resize(frames * header.channels);
        std::vector<AdxPredictor> channels(header.channels, AdxPredictor(header));
        std::size_t done = 0;
        while (done < frames && decode_adx_blocks(reader, channels, &pcm.samples[done * header.channels])) {
            done += adx_block_samples;
        }
        pcm.samples.resize(done * header.channels);
        return pcm;
    });
}

} // namespace troupe::audio
