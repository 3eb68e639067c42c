#include "ffmpeg.hpp"

#include "core/bytes/bits.hpp"
#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "disk.hpp"
#include "interrupt.hpp"
#include "troupe/core/limits.hpp"

#include <random>

namespace troupe::cli {
namespace {

#ifdef _WIN32
constexpr std::string_view ffmpeg_advice = "Run `winget install Gyan.FFmpeg` and open a new terminal";
#else
constexpr std::string_view ffmpeg_advice = "On Debian or Ubuntu, run `sudo apt install ffmpeg`";
#endif

/// A new folder that only this user can read. It is removed with all that it holds.
class ScratchFolder {
public:
    ScratchFolder() {
        std::random_device random;
        do {
            path_ = std::filesystem::temp_directory_path() / fmt::format("troupe-{:08x}", random());
        } while (!std::filesystem::create_directory(path_));
        std::filesystem::permissions(path_, std::filesystem::perms::owner_all);
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() { remove(); }

    [[nodiscard]] std::string file(const char* name) const { return path_text(path_ / name); }

    void remove() const {
        std::error_code still_open;
        std::filesystem::remove_all(path_, still_open);
    }

private:
    std::filesystem::path path_;
};

/// FFmpeg's output stays on the disk, since it can be hours long.
class DecodedSound : public Source {
public:
    DecodedSound(const File& recording, std::string_view container) {
        // FFmpeg gets a copy. So the recording may lie in an archive, and its name never reaches a command line.
        const std::string input = folder_.file("recording");
        const std::string output = folder_.file("sound.wav");
        const std::string log = folder_.file("log");
        write_file(input, Access::create, recording);
        // With its container named, a file can't turn out to be a playlist that leads FFmpeg to other files.
        const std::optional<bool> succeeded =
            run_and_wait("ffmpeg",
                         {"-nostdin", "-v", "error", "-xerror", "-protocol_whitelist", "file", "-f",
                          std::string(container), "-i", "file:" + input, "-map", "0:a:0", "-t",
                          std::to_string(limits::audio_seconds + 1), "-rf64", "auto", "file:" + output},
                         log);
        stop_if_interrupted();
        if (!succeeded) {
            fail("troupe reads it with the free program FFmpeg, which is not installed. {}. Or save the recording as "
                 "WAV",
                 ffmpeg_advice);
        }
        if (wav_ = open_file(output, Access::read); !*succeeded || !wav_) {
            fail("FFmpeg can't read it, so it may be damaged or hold no sound. FFmpeg says {}",
                 complaint_in(log, input));
        }
        size_ = status_of(wav_.get()).size;
        folder_.remove(); // Where an open file can be removed, nothing is left even if troupe is killed.
    }

    [[nodiscard]] std::uint64_t size() const override { return size_; }

    void read(std::uint64_t offset, std::span<std::uint8_t> into) const override {
        const std::lock_guard lock(reading_);
        if (!seek_file(wav_.get(), offset) || std::fread(into.data(), 1, into.size(), wav_.get()) != into.size()) {
            fail("the sound that FFmpeg made from it can't be read");
        }
    }

private:
    /// The first line, without the name of the copy or of FFmpeg's own part.
    static std::string complaint_in(const std::string& log, const std::string& input) {
        const Bytes bytes = Disk().open(log).head(1024);
        std::string_view line = trimmed(split(as_text(bytes), '\n').front());
        for (const std::string& prefix_end : {input + ": ", std::string("] ")}) {
            if (const std::size_t at = line.find(prefix_end); at != std::string_view::npos) {
                line.remove_prefix(at + prefix_end.size());
            }
        }
        return in_quotes(line);
    }

    ScratchFolder folder_;
    OpenFile wav_;
    std::uint64_t size_ = 0;
    mutable std::mutex reading_;
};

} // namespace

File decode_with_ffmpeg(const File& recording, std::string_view container) {
    return {recording.path(), std::make_shared<DecodedSound>(recording, container)};
}

} // namespace troupe::cli
