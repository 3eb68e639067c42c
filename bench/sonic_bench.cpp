#include "sonic/planner/planner.hpp"
#include "support/support.hpp"

#include <benchmark/benchmark.h>

namespace troupe::sonic {
namespace {

/// Plans a line of `range(0)` seconds, made by repeating the example voice. An item is a second of speech.
void sonic_plan(benchmark::State& state) {
    const lipsync::Speech voice = analyse_voice(test::project_file("examples/sonic/voices/0001.wav"), {});
    lipsync::Speech speech;
    for (std::int64_t frame = 0; frame < state.range(0) * lipsync::frames_per_second; ++frame) {
        const std::size_t at = static_cast<std::size_t>(frame) % voice.openings.size();
        speech.openings.push_back(voice.openings[at]);
        speech.shapes.push_back(voice.shapes[at]);
    }
    for ([[maybe_unused]] auto iteration : state) {
        benchmark::DoNotOptimize(plan_face(speech, {.mood = static_cast<Mood>(state.range(1))}, stock_table()));
    }
    state.SetItemsProcessed(state.iterations() * state.range(0));
}

BENCHMARK(sonic_plan)->Args({60, 0})->Args({600, 0})->Args({60, 1});

} // namespace
} // namespace troupe::sonic
