#include "audio/dsp_adpcm.hpp"
#include "audio/vag.hpp"
#include "audio/xbox_adpcm.hpp"
#include "support/support.hpp"
#include "troupe/audio/pcm.hpp"

#include <benchmark/benchmark.h>

namespace troupe {
namespace {

/// Counts samples of speech.
template <class Encode> void time_encoder(benchmark::State& state, const Encode& encode) {
    const audio::Pcm voice = audio::read_audio(test::project_file("examples/evilengine/hello.wav"), 32000);
    for ([[maybe_unused]] auto iteration : state) {
        benchmark::DoNotOptimize(encode(voice.samples));
    }
    state.SetItemsProcessed(state.iterations() * std::ssize(voice.samples));
}

void encode_dsp(benchmark::State& state) {
    time_encoder(state, audio::encode_dsp);
}
BENCHMARK(encode_dsp);

void encode_xbox_adpcm(benchmark::State& state) {
    time_encoder(state, audio::encode_xbox_adpcm);
}
BENCHMARK(encode_xbox_adpcm);

void encode_vag(benchmark::State& state) {
    time_encoder(state, [](audio::SampleView samples) { return audio::encode_vag(samples, false); });
}
BENCHMARK(encode_vag);

} // namespace
} // namespace troupe
