#include "dubbing/fitting/measures.hpp"
#include "support/support.hpp"

#include <benchmark/benchmark.h>

namespace troupe {
namespace {

/// What the review costs, which every dub pays. It counts samples at 48 kHz.
void measure_take(benchmark::State& state) {
    const dubbing::Wave take =
        dubbing::WaveReader(test::project_file("examples/evilengine/hello.wav"), 1).read({}).converted(48000, 1);
    for ([[maybe_unused]] auto iteration : state) {
        benchmark::DoNotOptimize(dubbing::measure(take));
    }
    state.SetItemsProcessed(state.iterations() * std::ssize(take.samples));
}
BENCHMARK(measure_take);

} // namespace
} // namespace troupe
