#include "evilengine/renderware/texture.hpp"
#include "support/support.hpp"
#include "troupe/evilengine/archive.hpp"

#include <benchmark/benchmark.h>

namespace troupe {
namespace {

/// Counts pictures. Each of these speakers has only the one.
void speaker_picture(benchmark::State& state, const char* archive_path, const char* texture) {
    using namespace evilengine;
    const Archive archive = read_archive(test::sample(archive_path));
    const image::Image picture = renderware::decode_texture(archive.find(renderware::texture_id(texture))->data.read());
    for ([[maybe_unused]] auto iteration : state) {
        benchmark::DoNotOptimize(image::write_quick_png(picture));
    }
    state.SetItemsProcessed(state.iterations());
}
BENCHMARK_CAPTURE(speaker_picture, Patrick, "heavy-iron/bfbb-gamecube/db06.HOP", "patrick_texture");
BENCHMARK_CAPTURE(speaker_picture, SpongeBob, "heavy-iron-characters/bfbb-gamecube/boot.HIP", "chr_sb05");

} // namespace
} // namespace troupe
