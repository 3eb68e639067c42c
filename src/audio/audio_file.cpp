#include "audio/adx.hpp"
#include "audio/stream.hpp"
#include "core/bytes/byte_reader.hpp"
#include "core/fail.hpp"
#include "troupe/core/limits.hpp"

#include <sndfile.h>

#include <mutex>
#include <numeric>

namespace troupe::audio {
namespace {

/// The name of a common kind of recording that libsndfile doesn't decode, or nothing.
std::string_view foreign_codec(std::string_view head) {
    if (head.starts_with("\x30\x26\xB2\x75")) {
        return "WMA";
    }
    if (head.starts_with("\x1A\x45\xDF\xA3")) {
        return "WebM or Matroska";
    }
    return head.size() >= 8 && head.substr(4, 4) == "ftyp" ? "MP4 or M4A" : "";
}

/// An MPEG layer III frame. Its sync word is short, so the reserved values of its fields are ruled out too.
bool opens_with_mp3_frame(ByteView head) {
    return head.size() >= 3 && head[0] == 0xFF && (head[1] & 0xE6U) == 0xE2 && (head[1] & 0x18U) != 0x08 &&
           (head[2] & 0xF0U) != 0xF0 && (head[2] & 0x0CU) != 0x0C;
}

/// libsndfile plays what there is of a WAV that was cut short. A dub would lose its last words unnoticed.
void refuse_cut_wav(const File& file) {
    // Programs that write to a pipe can't go back to fill in the size, and leave a huge one.
    constexpr std::uint32_t open_ended = 0x7F000000;
    constexpr int most_chunks = 1000;
    std::uint64_t at = 12;
    for (int chunk = 0; chunk < most_chunks && at + 8 <= file.size(); ++chunk) {
        const Bytes header = file.read(at, 8);
        ByteReader in(header, Endian::little);
        const bool is_data = in.text(4) == "data";
        const std::uint32_t size = in.u32();
        if (is_data && size < open_ended && size > file.size() - at - 8) {
            fail("at {:#x}: the sound should have {} bytes, but the file ends after {}; it was cut short", at, size,
                 file.size() - at - 8);
        }
        at = is_data ? file.size() : at + 8 + round_up<std::uint64_t>(size, 2);
    }
}

/// The same for Ogg, whose last page must end within the file.
void refuse_cut_ogg(const File& file) {
    constexpr std::size_t largest_page = 65307;
    constexpr std::size_t segment_count_at = 26;
    const std::uint64_t tail_start = file.size() - std::min<std::uint64_t>(file.size(), largest_page);
    const Bytes tail = file.read(tail_start, file.size() - tail_start);
    const std::size_t page = as_text(tail).rfind(std::string_view("OggS\0", 5));
    if (page == std::string_view::npos) {
        return;
    }
    const ByteView rest = ByteView(tail).subspan(std::min(page + segment_count_at, tail.size()));
    const std::size_t header = rest.empty() ? 1 : 1 + rest.front();
    if (header > rest.size() || std::accumulate(rest.data() + 1, rest.data() + header, header) > rest.size()) {
        fail("at {:#x}: the last page runs past the end of the file; it was cut short", tail_start + page);
    }
}

/// The same for MP3, where the encoder has noted the stream's size in its first frame.
void refuse_cut_mp3(const File& file) {
    constexpr std::size_t tag_header_bytes = 10;
    constexpr std::size_t searched = 64;
    constexpr std::uint32_t has_frames_and_bytes = 3;
    std::uint64_t start = 0;
    if (file.starts_with("ID3") && file.size() >= tag_header_bytes) {
        for (const std::uint8_t digit : file.read(tag_header_bytes - 4, 4)) {
            start = start << 7U | (digit & 0x7FU);
        }
        start += tag_header_bytes;
    }
    if (start + searched > file.size()) {
        return;
    }
    const Bytes frame = file.read(start, searched);
    const std::size_t note = std::min(as_text(frame).find("Xing"), as_text(frame).find("Info"));
    if (!opens_with_mp3_frame(frame) || note > searched - 4 * sizeof(std::uint32_t)) {
        return;
    }
    ByteReader in(ByteView(frame).subspan(note + 4), Endian::big);
    const bool has_size = (in.u32() & has_frames_and_bytes) == has_frames_and_bytes;
    in.u32();
    const std::uint32_t size = in.u32();
    constexpr std::uint64_t slack = 512; // Some encoders count a tag that has since been removed.
    if (has_size && size > file.size() - start + slack) {
        fail("at {:#x}: the sound should have {} bytes, but the file ends after {}; it was cut short", start, size,
             file.size() - start);
    }
}

/// Serves libsndfile's many small reads from a window onto the file.
class FileCursor {
public:
    explicit FileCursor(File file) : file_(std::move(file)) {}

    [[nodiscard]] const File& file() const { return file_; }

    static SF_VIRTUAL_IO callbacks() {
        return {
            [](void* self) { return static_cast<FileCursor*>(self)->size(); },
            [](sf_count_t offset, int whence, void* self) {
                return static_cast<FileCursor*>(self)->seek(offset, whence);
            },
            [](void* into, sf_count_t count, void* self) { return static_cast<FileCursor*>(self)->read(into, count); },
            nullptr, [](void* self) { return static_cast<FileCursor*>(self)->position_; }};
    }

    /// An exception can't pass through the C library, so it waits here.
    void rethrow_failure() const {
        if (failure_) {
            std::rethrow_exception(failure_);
        }
    }

private:
    static constexpr sf_count_t window_size = 256 << 10;

    [[nodiscard]] sf_count_t size() const { return static_cast<sf_count_t>(file_.size()); }

    sf_count_t seek(sf_count_t offset, int whence) {
        constexpr sf_count_t farthest = sf_count_t{1} << 60;
        const sf_count_t from = whence == SEEK_END ? size() : whence == SEEK_CUR ? position_ : 0;
        if (offset < -from || offset > farthest - from) {
            return -1;
        }
        return position_ = from + offset;
    }

    sf_count_t read(void* into, sf_count_t count) noexcept {
        sf_count_t done = 0;
        try {
            while (done < count && position_ < size()) {
                if (position_ < window_start_ || position_ >= window_start_ + std::ssize(window_)) {
                    window_start_ = position_;
                    window_.resize(static_cast<std::size_t>(std::min(window_size, size() - position_)));
                    file_.read_into(static_cast<std::uint64_t>(position_), window_);
                }
                const sf_count_t skipped = position_ - window_start_;
                const sf_count_t part = std::min(count - done, std::ssize(window_) - skipped);
                std::copy_n(window_.data() + skipped, part, static_cast<std::uint8_t*>(into) + done);
                done += part;
                position_ += part;
            }
        } catch (...) {
            failure_ = std::current_exception();
        }
        return done;
    }

    File file_;
    Bytes window_;
    sf_count_t window_start_ = 0;
    sf_count_t position_ = 0;
    std::exception_ptr failure_;
};

struct Decoder {
    std::unique_ptr<FileCursor> cursor;
    SF_INFO info{};
    std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> handle{nullptr, sf_close};
};

Decoder open_decoder(const File& file) {
    // libsndfile keeps the cause of a failed open in a global.
    static std::mutex opening;
    const std::lock_guard lock(opening);

    Decoder decoder{std::make_unique<FileCursor>(file)};
    SF_VIRTUAL_IO callbacks = FileCursor::callbacks();
    decoder.handle.reset(sf_open_virtual(&callbacks, SFM_READ, &decoder.info, decoder.cursor.get()));
    decoder.cursor->rethrow_failure();
    if (!decoder.handle) {
        fail("its header can't be read as WAV, FLAC, Ogg, Opus or MP3: {}",
             file.size() == 0 ? "the file is empty" : sf_strerror(nullptr));
    }
    const auto rate = static_cast<std::uint32_t>(decoder.info.samplerate);
    if (rate < limits::lowest_sample_rate || rate > limits::highest_sample_rate) {
        fail("its header gives a sample rate of {} Hz; troupe takes {} to {}", rate, limits::lowest_sample_rate,
             limits::highest_sample_rate);
    }
    check_limit(static_cast<std::uint64_t>(decoder.info.channels), limits::audio_channels, "channels");
    return decoder;
}

class DecodedStream : public Stream {
public:
    explicit DecodedStream(Decoder decoder)
        : Stream(static_cast<std::uint32_t>(decoder.info.samplerate),
                 static_cast<std::uint32_t>(decoder.info.channels)),
          decoder_(std::move(decoder)), block_(block_frames * channels()) {}

    std::span<const float> next() override {
        return within(decoder_.cursor->file().path(), [&] {
            const sf_count_t count = sf_readf_float(decoder_.handle.get(), block_.data(), block_frames);
            decoder_.cursor->rethrow_failure();
            frames_ += count;
            check_decoding(count == 0);
            const std::span samples(block_.data(), static_cast<std::size_t>(count) * channels());
            const int encoding = decoder_.info.format & SF_FORMAT_SUBMASK;
            if (encoding == SF_FORMAT_FLOAT || encoding == SF_FORMAT_DOUBLE) {
                tame(samples);
            }
            return samples;
        });
    }

private:
    static constexpr std::size_t block_frames = 4096;

    /// A floating-point file can hold any bits.
    static void tame(std::span<float> samples) {
        constexpr float loudest = 65536;
        for (float& sample : samples) {
            sample = sample >= -loudest && sample <= loudest ? sample : 0;
        }
    }

    void check_decoding(bool at_end) const {
        const double seconds = static_cast<double>(frames_) / rate();
        check_limit(static_cast<std::uint64_t>(seconds), limits::audio_seconds, "seconds of sound");
        if (sf_error(decoder_.handle.get()) != SF_ERR_NO_ERROR) {
            fail("at {:.2f} s: the sound is damaged: {}", seconds, sf_strerror(decoder_.handle.get()));
        }
        // Only FLAC's length is exact, and a stream may leave it out.
        const bool has_length =
            (decoder_.info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_FLAC && decoder_.info.frames != SF_COUNT_MAX;
        if (at_end && has_length && frames_ < decoder_.info.frames) {
            fail("at {:.2f} s: the sound should last {:.2f} s; it was cut short", seconds,
                 static_cast<double>(decoder_.info.frames) / rate());
        }
    }

    Decoder decoder_;
    std::vector<float> block_;
    sf_count_t frames_ = 0;
};

/// A sound that had to be decoded whole.
class HeldStream : public Stream {
public:
    explicit HeldStream(Pcm sound) : Stream(sound.rate, sound.channels), sound_(std::move(sound)) {}

    std::span<const float> next() override { return stream_->next(); }

private:
    Pcm sound_;
    std::unique_ptr<Stream> stream_ = stream_of(sound_);
};

} // namespace

bool is_audio(const File& file) {
    const Bytes bytes = file.head(12);
    const std::string_view head = as_text(bytes);
    const std::string_view form = head.substr(std::min<std::size_t>(8, head.size()));
    return form == "WAVE" || form == "AIFF" || form == "AIFC" || head.starts_with("riff") || head.starts_with("fLaC") ||
           head.starts_with("OggS") || head.starts_with("ID3") || opens_with_mp3_frame(bytes) ||
           !foreign_codec(head).empty() || is_adx(file);
}

std::unique_ptr<Stream> open_audio(const File& file) {
    return within(file.path(), [&]() -> std::unique_ptr<Stream> {
        if (is_adx(file)) {
            return std::make_unique<HeldStream>(read_adx(file));
        }
        if (const std::string_view codec = foreign_codec(as_text(file.head(12))); !codec.empty()) {
            fail("is {} audio, which troupe doesn't read; convert it to WAV first, with Audacity or FFmpeg", codec);
        }
        if (file.starts_with("RIFF")) {
            refuse_cut_wav(file);
        } else if (file.starts_with("OggS")) {
            refuse_cut_ogg(file);
        } else {
            refuse_cut_mp3(file);
        }
        return std::make_unique<DecodedStream>(open_decoder(file));
    });
}

} // namespace troupe::audio
