#include "audio/header.hpp"

#include "audio/adx.hpp"
#include "core/bytes/byte_reader.hpp"
#include "core/fail.hpp"
#include "troupe/core/limits.hpp"

namespace troupe::audio {
namespace {

// The first halves of ASF's GUIDs.
constexpr std::string_view asf_header_guid = "\x30\x26\xB2\x75\x8E\x66\xCF\x11";
constexpr std::string_view asf_file_guid = "\xA1\xDC\xAB\x8C\x47\xA9\xCF\x11";

// From the start of an ASF object.
constexpr std::size_t asf_size_offset = 16;
constexpr std::size_t asf_body_offset = 24;
constexpr std::size_t asf_first_object_offset = 30;
constexpr std::size_t asf_file_size_offset = 40;
constexpr std::size_t asf_play_time_offset = 64;
constexpr std::size_t asf_preroll_offset = 80;

constexpr std::uint32_t asf_broadcast_flag = 1;
constexpr std::uint64_t longest_asf_header = 16U << 20U; // It may hold a cover picture.

std::optional<double> asf_seconds(ByteReader object, std::uint64_t file_size) {
    object.seek(asf_file_size_offset);
    const std::uint64_t promised = object.u64();
    object.seek(asf_play_time_offset);
    const double played = static_cast<double>(object.u64()) / 1e7;
    object.seek(asf_preroll_offset);
    const double preroll = static_cast<double>(object.u64()) / 1e3;
    if ((object.u32() & asf_broadcast_flag) != 0 || played <= preroll) {
        return std::nullopt;
    }
    if (promised > file_size) {
        fail("the WMA should have {} bytes, but has {}; it was cut short", promised, file_size);
    }
    return played - preroll;
}

std::optional<double> wma_seconds(const File& file) {
    const Bytes opening = file.head(asf_first_object_offset);
    ByteReader start(opening, Endian::little);
    start.seek(asf_size_offset);
    const std::uint64_t size = start.u64();
    check_limit(size, longest_asf_header, "bytes in a WMA's header");
    const Bytes bytes = file.head(static_cast<std::size_t>(size));
    ByteReader reader(bytes, Endian::little, "the WMA's header");
    reader.seek(asf_first_object_offset);

    for (std::uint32_t left = start.u32(); left > 0; --left) {
        ByteReader ahead = reader;
        const std::string guid = ahead.text(asf_size_offset);
        const std::uint64_t length = ahead.u64();
        if (length < asf_body_offset) {
            reader.fail(fmt::format("an object of the WMA's header claims {} bytes", length));
        }
        const ByteReader object = reader.take(length, "an object of the WMA's header");
        if (guid.starts_with(asf_file_guid)) {
            return asf_seconds(object, file.size());
        }
    }
    return std::nullopt;
}

std::optional<double> adx_seconds(const File& file) {
    constexpr std::size_t channels_offset = 7;
    constexpr std::uint64_t block_bytes = 18;
    constexpr std::uint64_t block_samples = 32;
    const Bytes bytes = file.head(16);
    ByteReader reader(bytes, Endian::big);
    reader.seek(channels_offset);
    const std::uint64_t channels = reader.u8();
    const std::uint32_t rate = reader.u32();
    const std::uint32_t samples = reader.u32();
    const bool is_sound = channels > 0 && rate >= limits::lowest_sample_rate && samples > 0 &&
                          samples <= file.size() / (block_bytes * channels) * block_samples;
    return is_sound ? std::optional(static_cast<double>(samples) / rate) : std::nullopt;
}

} // namespace

std::optional<double> seconds_in_header(const File& file) {
    return within(file.path(), [&] {
        const bool is_wma = file.starts_with(asf_header_guid);
        const std::optional<double> seconds =
            is_wma ? wma_seconds(file) : (is_adx(file) ? adx_seconds(file) : std::nullopt);
        check_limit(static_cast<std::uint64_t>(seconds.value_or(0)), limits::audio_seconds, "seconds of sound");
        return seconds;
    });
}

} // namespace troupe::audio
