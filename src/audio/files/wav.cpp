#include "audio/files/decoders.hpp"
#include "core/bytes/byte_reader.hpp"
#include "core/bytes/pieces.hpp"
#include "core/fail.hpp"
#include "core/reading.hpp"
#include "core/rule.hpp"
#include "troupe/core/limits.hpp"

namespace troupe::audio {
namespace {

constexpr Rule unread_sound{severities::warning, "audio.unread",
                            "If sound is missing at the end, import the file in Audacity as raw data, and export it."};

constexpr int most_wav_chunks = 1000;

struct WavChunk {
    std::string id;
    std::uint64_t start = 0; ///< Of its content.
    std::uint32_t size = 0;

    [[nodiscard]] std::uint64_t end() const { return start + size; }
};

std::optional<WavChunk> wav_chunk_at(const File& file, std::uint64_t at) {
    if (at + 8 > file.size()) {
        return std::nullopt;
    }
    const Bytes header = file.read(at, 8);
    ByteReader in(header, Endian::little);
    const std::string id(in.text(4));
    return WavChunk{id, at + 8, in.u32()};
}

std::optional<WavChunk> find_wav_chunk(const File& file, std::string_view id) {
    std::optional<WavChunk> chunk = wav_chunk_at(file, 12);
    for (int count = 0; chunk && chunk->id != id; ++count) {
        chunk = count < most_wav_chunks ? wav_chunk_at(file, chunk->end() + chunk->size % 2) : std::nullopt;
    }
    return chunk;
}

/// Where the chunks that follow `at` end, which is also where another WAV would start.
std::uint64_t end_of_wav_chunks(const File& file, std::uint64_t at) {
    for (int count = 0; count < most_wav_chunks; ++count) {
        // A chunk of an odd size should be followed by a zero, but not every program writes it.
        at += at % 2 == 1 && at < file.size() && file.read(at, 1).front() == 0 ? 1 : 0;
        const std::optional<WavChunk> chunk = wav_chunk_at(file, at);
        if (!chunk || chunk->id == "RIFF" || chunk->end() > file.size() ||
            !std::all_of(chunk->id.begin(), chunk->id.end(), [](char c) { return c >= ' ' && c <= '~'; })) {
            break;
        }
        at = chunk->end();
    }
    return at;
}

/// A program that writes to a pipe can't go back to fill in the size. It leaves 0, or a huge number.
bool is_open_ended(const File& file, const WavChunk& data) {
    constexpr std::uint32_t surely_made_up = 2'000'000'000;
    const std::uint64_t present = file.size() - data.start;
    return data.size == 0 ? end_of_wav_chunks(file, data.start) < file.size()
                          : data.size > present && (data.size >= surely_made_up ||
                                                    (data.size >= limits::file_bytes && present < data.size / 4));
}

/// The file with the true size of its sound, which runs to the end, in the field of `Size` at `size_at`.
template <class Size> File with_true_size(const File& file, const WavChunk& data, std::uint64_t size_at) {
    const File sound = without_trailing_tags(rest_of(file, data.start));
    const auto size = static_cast<Size>(std::min<std::uint64_t>(sound.size(), std::numeric_limits<Size>::max()));
    Pieces mended;
    mended.append(file, 0, size_at);
    mended.append(to_bytes(troupe::bit_cast<std::array<std::uint8_t, sizeof size>>(in_order(size, Endian::little))));
    mended.append(file, mended.size(), data.start - mended.size());
    mended.append(sound);
    return mended.file(file.path());
}

/// RF64 keeps the sound's size in a chunk of its own, where a program that writes to a pipe leaves 0.
File mended_rf64(const File& file, const WavChunk& data) {
    const std::optional<WavChunk> sizes = find_wav_chunk(file, "ds64");
    const bool is_zero = sizes && sizes->start + 16 < data.start && file.read(sizes->start + 8, 8) == Bytes(8);
    return is_zero ? with_true_size<std::uint64_t>(file, data, sizes->start + 8) : file;
}

bool holds_mpeg(const File& file) {
    const std::optional<WavChunk> format = find_wav_chunk(file, "fmt ");
    const File codec = rest_of(file, format ? format->start : file.size());
    return codec.starts_with({"\x55\0", 2}) || codec.starts_with({"\x50\0", 2});
}

/// A recorder that was stopped can leave a size that is too small.
void report_unread(const File& rest) {
    constexpr std::size_t least_that_matters = 1024;
    const File unread = without_trailing_tags(rest);
    const Bytes opening = unread.head(1U << 16U);
    if (opening.size() >= least_that_matters &&
        std::any_of(opening.begin(), opening.end(), [](std::uint8_t byte) { return byte != 0; })) {
        rest.reading().report(unread_sound.in(
            {.file = rest.path()},
            "the last {} bytes were not read, because the WAV header says that the sound ends before them",
            unread.size()));
    }
}

/// Takes the first WAV from `rest`, and leaves the one that follows it, if any.
File take_wav(std::optional<File>& rest) {
    File file = *std::exchange(rest, std::nullopt);
    const std::optional<WavChunk> data = find_wav_chunk(file, "data");
    if (!data) {
        return file;
    }
    if (file.starts_with("RF64")) {
        return mended_rf64(file, *data);
    }
    if (is_open_ended(file, *data)) {
        return with_true_size<std::uint32_t>(file, *data, data->start - 4);
    }
    // libsndfile would play what there is, and a dub would lose its last words unnoticed.
    if (data->end() > file.size()) {
        fail("at {:#x}: the sound should have {} bytes, but the file ends after {}; it was cut short", data->start - 8,
             data->size, file.size() - data->start);
    }
    const std::uint64_t end = end_of_wav_chunks(file, data->end());
    if (File after = without_leading_tags(rest_of(file, end)); after.starts_with("RIFF")) {
        rest = std::move(after);
    } else {
        report_unread(after);
    }
    return file.slice(file.path(), 0, end);
}

} // namespace

Parts wav_parts(const File& file) {
    std::optional rest(file);
    if (const std::optional<WavChunk> data = find_wav_chunk(file, "data"); data && holds_mpeg(file)) {
        return mp3_parts(rest_of(take_wav(rest), data->start));
    }
    return [rest]() mutable { return rest ? open_with_sndfile(take_wav(rest)) : nullptr; };
}

} // namespace troupe::audio
