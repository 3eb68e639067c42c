#include "audio/adx.hpp"
#include "audio/files/decoders.hpp"
#include "audio/resample.hpp"
#include "core/bytes/bits.hpp"
#include "core/fail.hpp"
#include "core/paths.hpp"
#include "core/reading.hpp"
#include "troupe/core/limits.hpp"

namespace troupe::audio {
namespace {

/// A kind of recording that the app may decode for the library.
struct ForeignAudio {
    std::string_view name;
    std::string_view container; ///< As FFmpeg names it.
    std::size_t mark_at = 0;
    std::string_view mark;
};

constexpr auto foreign_kinds = std::to_array<ForeignAudio>({
    {"MP4 or M4A", "mov", 4, "ftyp"},
    {"WMA", "asf", 0, "\x30\x26\xB2\x75"},
    {"WebM or Matroska", "matroska", 0, "\x1A\x45\xDF\xA3"},
    {"AAC", "aac", 0, "\xFF\xF1"},
    {"AAC", "aac", 0, "\xFF\xF9"},
    {"AMR", "amr", 0, "#!AMR"},
});

constexpr ForeignAudio other_ogg{"Ogg without Vorbis, Opus or FLAC", "ogg"};

constexpr std::size_t telling_bytes = 12;

const ForeignAudio* foreign_kind(std::string_view head) {
    const auto* found = std::find_if(foreign_kinds.begin(), foreign_kinds.end(), [&](const ForeignAudio& kind) {
        return head.size() >= telling_bytes && head.substr(kind.mark_at).starts_with(kind.mark);
    });
    return found == foreign_kinds.end() ? nullptr : found;
}

/// An MPEG layer II or III frame. Its sync word is short, so the reserved values of its fields are ruled out too.
bool opens_with_mpeg_frame(ByteView head) {
    return head.size() >= 3 && head[0] == 0xFF && ((head[1] & 0xE6U) == 0xE2 || (head[1] & 0xE6U) == 0xE4) &&
           (head[1] & 0x18U) != 0x08 && (head[2] & 0xF0U) != 0xF0 && (head[2] & 0x0CU) != 0x0C;
}

bool is_for_sndfile(std::string_view head) {
    const std::string_view form = head.substr(std::min<std::size_t>(8, head.size()));
    return form == "WAVE" || form == "AIFF" || form == "AIFC" || head.starts_with("riff");
}

/// A sound that had to be decoded whole.
class HeldStream : public Stream {
public:
    explicit HeldStream(Pcm sound) : Stream(sound.rate, sound.channels, sound.frames()), sound_(std::move(sound)) {}

    std::span<const float> next() override { return stream_->next(); }

private:
    Pcm sound_;
    std::unique_ptr<Stream> stream_ = stream_of(sound_);
};

/// All the parts of a recording, at the rate and with the channels of the first.
class JoinedStream : public Stream {
public:
    JoinedStream(std::string path, std::unique_ptr<Stream> first, Parts parts)
        : Stream(first->rate(), first->channels(), first->likely_frames()), path_(std::move(path)),
          part_(std::move(first)), parts_(std::move(parts)) {}

    std::span<const float> next() override {
        return within(path_, [&] {
            std::span<const float> block;
            while (part_ && (block = part_->next()).empty()) {
                open_next_part();
            }
            samples_ += block.size();
            check_limit(samples_ / channels() / rate(), limits::audio_seconds, "seconds of sound");
            return block;
        });
    }

private:
    void open_next_part() {
        part_ = parts_();
        if (part_) {
            check_limit(++part_count_, limits::audio_parts, "joined recordings");
            part_ = with_rate(with_channels(std::move(part_), channels()), rate(), Quality::listening);
        }
    }

    std::string path_;
    std::unique_ptr<Stream> part_;
    Parts parts_;
    std::size_t part_count_ = 1;
    std::uint64_t samples_ = 0;
};

Parts only_part(const File& file) {
    return [file, opened = false]() mutable { return std::exchange(opened, true) ? nullptr : open_with_sndfile(file); };
}

Parts foreign_parts(const File& file, const ForeignAudio& kind) {
    if (!file.reading().decode_audio) {
        fail("is {} audio, which can't be read here; save it as WAV first, with Audacity or FFmpeg", kind.name);
    }
    return only_part(within(fmt::format("is {} audio", kind.name),
                            [&] { return file.reading().decode_audio(file, kind.container); }));
}

Parts parts_of(const File& tagged) {
    const File file = without_leading_tags(tagged);
    const Bytes bytes = file.head(telling_bytes);
    const std::string_view head = as_text(bytes);
    if (const ForeignAudio* kind = foreign_kind(head)) {
        return foreign_parts(file, *kind);
    }
    if (head.starts_with("RIFF") || head.starts_with("RF64")) {
        return wav_parts(file);
    }
    if (head.starts_with("fLaC")) {
        return flac_parts(file);
    }
    if (head.starts_with("OggS")) {
        return has_known_ogg_codec(file) ? ogg_parts(file) : foreign_parts(file, other_ogg);
    }
    const bool may_be_mp3 =
        opens_with_mpeg_frame(bytes) || file.size() < tagged.size() || extension_of(file.path()) == "mp3";
    return may_be_mp3 && !is_for_sndfile(head) ? mp3_parts(file) : only_part(file);
}

/// An MP3 may start with padding, or in the middle of a frame. Its name is then the best sign.
bool is_padded_mp3(const File& file) {
    if (extension_of(file.path()) != "mp3") {
        return false;
    }
    const Bytes opening = file.head(1U << 16U);
    return std::any_of(opening.begin(), opening.end(), [&](const std::uint8_t& byte) {
        return opens_with_mpeg_frame({&byte, opening.data() + opening.size()});
    });
}

} // namespace

void fail_cut_short(double seconds, double promised) {
    fail("at {:.2f} s: the sound should last {:.2f} s; it was cut short", seconds, promised);
}

bool is_audio(const File& file) {
    const Bytes bytes = file.head(telling_bytes);
    const std::string_view head = as_text(bytes);
    return is_for_sndfile(head) || head.starts_with("fLaC") || head.starts_with("OggS") || head.starts_with("ID3") ||
           opens_with_mpeg_frame(bytes) || foreign_kind(head) != nullptr || is_adx(file) || is_padded_mp3(file);
}

std::unique_ptr<Stream> open_audio(const File& file) {
    return within(file.path(), [&]() -> std::unique_ptr<Stream> {
        if (is_adx(file)) {
            return std::make_unique<HeldStream>(read_adx(file));
        }
        Parts parts = parts_of(file);
        std::unique_ptr<Stream> first = parts();
        return std::make_unique<JoinedStream>(file.path(), std::move(first), std::move(parts));
    });
}

} // namespace troupe::audio
