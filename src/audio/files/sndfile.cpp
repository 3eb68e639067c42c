#include "audio/files/decoders.hpp"
#include "audio/vector/kernels.hpp"
#include "core/fail.hpp"
#include "troupe/core/limits.hpp"

#include <sndfile.h>

#include <algorithm>
#include <mutex>

namespace troupe::audio {
namespace {

/// Serves libsndfile's many small reads from a window onto the file.
class FileCursor {
public:
    explicit FileCursor(File file) : file_(std::move(file)) {}

    [[nodiscard]] bool is_at_end() const { return position_ >= size(); }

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

/// The size of a sample, if the file has plain little-endian ones of 16 or 24 bits, as nearly all takes do. Or else 0.
std::size_t plain_sample_bytes(const Decoder& decoder) {
    const int container = decoder.info.format & SF_FORMAT_TYPEMASK;
    const int encoding = decoder.info.format & SF_FORMAT_SUBMASK;
    if ((container != SF_FORMAT_WAV && container != SF_FORMAT_WAVEX && container != SF_FORMAT_RF64) ||
        sf_command(decoder.handle.get(), SFC_RAW_DATA_NEEDS_ENDSWAP, nullptr, 0) == SF_TRUE) {
        return 0;
    }
    return encoding == SF_FORMAT_PCM_16 ? 2 : encoding == SF_FORMAT_PCM_24 ? 3 : 0;
}

class DecodedStream : public Stream {
public:
    DecodedStream(Decoder decoder, std::uint64_t file_size)
        : Stream(static_cast<std::uint32_t>(decoder.info.samplerate), static_cast<std::uint32_t>(decoder.info.channels),
                 std::min(static_cast<std::uint64_t>(decoder.info.frames), file_size / decoder.info.channels)),
          decoder_(std::move(decoder)), block_(std::size_t{block_frames} * channels()),
          plain_(block_.size() * plain_sample_bytes(decoder_)) {}

    std::span<const float> next() override {
        // Reading on past a FLAC's last frame would take any padding there for damage.
        const sf_count_t wanted = has_length() ? std::min(block_frames, decoder_.info.frames - frames_) : block_frames;
        const sf_count_t count = wanted == 0 ? 0 : read(wanted);
        decoder_.cursor->rethrow_failure();
        frames_ += count;
        check_decoding(count, wanted);
        const std::span samples(block_.data(), static_cast<std::size_t>(count) * channels());
        const int encoding = decoder_.info.format & SF_FORMAT_SUBMASK;
        if (encoding == SF_FORMAT_FLOAT || encoding == SF_FORMAT_DOUBLE) {
            tame(samples);
        }
        return samples;
    }

private:
    static constexpr sf_count_t block_frames = 4096;

    /// libsndfile takes several times as long to convert plain samples itself.
    sf_count_t read(sf_count_t frames) {
        if (plain_.empty()) {
            return sf_readf_float(decoder_.handle.get(), block_.data(), frames);
        }
        const sf_count_t frame_bytes = std::ssize(plain_) / block_frames;
        const sf_count_t count = sf_read_raw(decoder_.handle.get(), plain_.data(), frames * frame_bytes) / frame_bytes;
        const auto convert = plain_.size() == 2 * block_.size() ? kernels().from_16_bits : kernels().from_24_bits;
        convert(plain_.data(), std::span(block_).first(static_cast<std::size_t>(count) * channels()));
        return count;
    }

    /// A floating-point file can hold any bits.
    static void tame(std::span<float> samples) {
        constexpr float loudest = 65536;
        for (float& sample : samples) {
            sample = sample >= -loudest && sample <= loudest ? sample : 0;
        }
    }

    [[nodiscard]] bool is_flac() const { return (decoder_.info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_FLAC; }

    /// Only FLAC's length is exact, and a stream may leave it out.
    [[nodiscard]] bool has_length() const { return is_flac() && decoder_.info.frames != SF_COUNT_MAX; }

    void check_decoding(sf_count_t count, sf_count_t wanted) const {
        const double seconds = static_cast<double>(frames_) / rate();
        const bool ran_out = count < wanted && decoder_.cursor->is_at_end();
        if (has_length() && count < wanted && (ran_out || count == 0)) {
            fail_cut_short(seconds, static_cast<double>(decoder_.info.frames) / rate());
        }
        if (sf_error(decoder_.handle.get()) != SF_ERR_NO_ERROR && !(is_flac() && ran_out)) {
            fail("at {:.2f} s: the sound is damaged", seconds);
        }
    }

    Decoder decoder_;
    std::vector<float> block_;
    Bytes plain_;
    sf_count_t frames_ = 0;
};

} // namespace

std::unique_ptr<Stream> open_with_sndfile(const File& file) {
    return std::make_unique<DecodedStream>(open_decoder(file), file.size());
}

} // namespace troupe::audio
