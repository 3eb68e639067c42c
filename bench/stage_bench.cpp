#include "scene/gltf/gltf.hpp"
#include "troupe/toolkit/workspace.hpp"

#include <benchmark/benchmark.h>

#include <fstream>
#include <iterator>

namespace troupe::jstudio {
namespace {

/// Compresses the pictures of the `shot.glb` that stage_figures.py has left in the current folder.
void stage_pictures(benchmark::State& state) {
    std::ifstream stream("shot.glb", std::ios::binary);
    if (!stream) {
        state.SkipWithError("there is no shot.glb here");
        return;
    }
    const File file("shot.glb", Bytes(std::istreambuf_iterator<char>(stream), {}));
    const scene::Scene shot = scene::read_gltf(file, Workspace());
    while (state.KeepRunning()) {
        for (const image::Image& picture : shot.images) {
            benchmark::DoNotOptimize(image::write_quick_png(picture));
        }
    }
    state.SetItemsProcessed(state.iterations());
}

BENCHMARK(stage_pictures);

} // namespace
} // namespace troupe::jstudio
