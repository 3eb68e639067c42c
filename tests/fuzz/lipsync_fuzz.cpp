#include "audio/stream.hpp"
#include "lipsync/cues/cues.hpp"
#include "support/fuzz.hpp"
#include "troupe/lipsync/lipsync.hpp"

/// libsndfile 1.2 leaks a few kilobytes when it refuses a damaged Vorbis header.
extern "C" const char*
__lsan_default_suppressions() { // NOLINT(bugprone-reserved-identifier,readability-identifier-naming)
    return "leak:vorbis_info_init";
}

namespace troupe::fuzz {
namespace {

/// Audio files, of which troupe itself parses ADX, tags, a WAV's chunks and Ogg's pages.
void recording(ByteView input) {
    static_cast<void>(accepted([&] { return audio::is_audio(as_file(input, "input.mp3")); }));
    const auto sound = accepted([&] { return audio::read_audio(as_file(input)); });
    if (!sound) {
        return;
    }
    require(audio::read_audio(as_file(audio::write_wav(*sound))) == *sound, "a sound reads back equal");
    const auto style = input.size() % 8 == 0 ? lipsync::Style::natural : lipsync::Style::game;
    require(lipsync::mouth_curve(as_file(input), {style}).size() == sound->frames() * 60 / sound->rate,
            "a curve has a frame for each sixtieth of a second");
    if (input.size() % 8 == 4) {
        const lipsync::Cues made = lipsync::mouth_cues(as_file(input));
        require(made.cues.front().start == 0 && made.cues.back().start <= made.end, "the cues cover the sound");
    }
}

} // namespace

std::vector<Target> targets() {
    return {{"audio", recording}};
}

} // namespace troupe::fuzz
