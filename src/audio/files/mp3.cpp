#include "audio/files/decoders.hpp"
#include "core/fail.hpp"

#include <mpg123.h>

namespace troupe::audio {
namespace {

/// libmpg123 is fed the whole file in order. So it never guesses a length from the file's size,
/// and it passes over the tags and padding between and after the frames.
class Mp3Decoder {
public:
    explicit Mp3Decoder(const File& file) : file_(without_trailing_tags(file)) {
        if (!handle_) {
            throw std::bad_alloc();
        }
        mpg123_param(handle_.get(), MPG123_ADD_FLAGS, MPG123_QUIET | MPG123_GAPLESS | MPG123_SKIP_ID3V2, 0);
        mpg123_param(handle_.get(), MPG123_RESYNC_LIMIT, -1, 0);
        mpg123_format_none(handle_.get());
        mpg123_format2(handle_.get(), 0, MPG123_MONO | MPG123_STEREO, MPG123_ENC_FLOAT_32);
        mpg123_open_feed(handle_.get());
        static_cast<void>(decode());
        if (!format_changed_) {
            fail("it holds no MP3 sound that can be read");
        }
        // This is 0 unless the encoder noted the length in the first frame.
        promised_seconds_ = static_cast<double>(mpg123_length(handle_.get())) / next_rate_;
    }

    /// Moves on to the frames of the next rate and number of channels. False if there are none.
    bool start_part() {
        rate_ = next_rate_;
        channels_ = next_channels_;
        return std::exchange(format_changed_, false);
    }

    [[nodiscard]] std::uint32_t rate() const { return rate_; }
    [[nodiscard]] std::uint32_t channels() const { return channels_; }

    /// The next samples of this part, or none at its end.
    std::span<const float> decode() {
        while (!format_changed_ && !ended_) {
            std::size_t size = 0;
            obey(mpg123_read(handle_.get(), block_.data(), block_.size() * sizeof(float), &size), size);
            if (const std::size_t count = size / sizeof(float); count > 0) {
                seconds_ += static_cast<double>(count) / channels_ / rate_;
                return {block_.data(), count};
            }
        }
        if (constexpr double slack = 0.1; ended_ && seconds_ + slack < promised_seconds_) {
            fail_cut_short(seconds_, promised_seconds_);
        }
        return {};
    }

private:
    void obey(int status, std::size_t decoded) {
        if (status == MPG123_NEW_FORMAT) {
            long rate = 0;
            int channels = 0;
            mpg123_getformat(handle_.get(), &rate, &channels, nullptr);
            next_rate_ = static_cast<std::uint32_t>(rate);
            next_channels_ = static_cast<std::uint32_t>(channels);
            format_changed_ = true;
        } else if (status == MPG123_NEED_MORE || status == MPG123_DONE) {
            const Bytes bytes = file_.read(fed_, std::min<std::uint64_t>(1U << 16U, file_.size() - fed_));
            fed_ += bytes.size();
            ended_ = bytes.empty() && decoded == 0;
            if (!bytes.empty() && mpg123_feed(handle_.get(), bytes.data(), bytes.size()) != MPG123_OK) {
                throw std::bad_alloc();
            }
        } else if (status != MPG123_OK) {
            fail("at {:.2f} s: the sound is damaged", seconds_);
        }
    }

    File file_;
    std::unique_ptr<mpg123_handle, decltype(&mpg123_delete)> handle_{mpg123_new(nullptr, nullptr), mpg123_delete};
    std::vector<float> block_ = std::vector<float>(8192);
    std::uint64_t fed_ = 0;
    std::uint32_t rate_ = 0;
    std::uint32_t channels_ = 0;
    std::uint32_t next_rate_ = 0;
    std::uint32_t next_channels_ = 0;
    bool format_changed_ = false;
    bool ended_ = false;
    double seconds_ = 0;
    double promised_seconds_ = 0;
};

class Mp3Stream : public Stream {
public:
    explicit Mp3Stream(std::shared_ptr<Mp3Decoder> decoder)
        : Stream(decoder->rate(), decoder->channels()), decoder_(std::move(decoder)) {}

    std::span<const float> next() override { return decoder_->decode(); }

private:
    std::shared_ptr<Mp3Decoder> decoder_;
};

} // namespace

Parts mp3_parts(const File& file) {
    return [decoder = std::make_shared<Mp3Decoder>(file)]() -> std::unique_ptr<Stream> {
        return decoder->start_part() ? std::make_unique<Mp3Stream>(decoder) : nullptr;
    };
}

} // namespace troupe::audio
