#include "support/support.hpp"
#include "troupe/jstudio/play.hpp"

#include <benchmark/benchmark.h>
#include <zlib.h>

namespace troupe::jstudio {
namespace {

/// One of the game's scene archives, in every form that is measured.
struct SceneArchive {
    Bytes packed;
    Yaz0 unpacked;
    Bytes deflated;
    Stb scene;
};

Bytes deflate_at_level_6(ByteView data) {
    uLongf size = compressBound(data.size());
    Bytes deflated(size);
    compress2(deflated.data(), &size, data.data(), data.size(), 6);
    deflated.resize(size);
    return deflated;
}

const std::vector<SceneArchive>& scene_archives() {
    static const std::vector<SceneArchive> all = [] {
        std::vector<SceneArchive> archives;
        for (const std::string& path : test::samples_in("jstudio/pikmin2", {"szs"})) {
            SceneArchive& archive = archives.emplace_back();
            archive.packed = test::sample(path).read();
            archive.unpacked = read_yaz0(archive.packed);
            archive.deflated = deflate_at_level_6(archive.unpacked.data);
            for (const RarcEntry& entry : read_rarc(archive.unpacked.data).entries) {
                if (entry.name.bytes == "demo.stb") {
                    archive.scene = read_stb(entry.data);
                }
            }
        }
        return archives;
    }();
    return all;
}

/// `work` returns how many items it has done.
template <class Work> void over_scene_archives(benchmark::State& state, Work work) {
    const std::vector<SceneArchive>& archives = scene_archives();
    std::size_t items = 0;
    while (state.KeepRunning()) {
        for (const SceneArchive& archive : archives) {
            items += work(archive);
        }
    }
    state.SetItemsProcessed(static_cast<std::int64_t>(items));
}

void yaz0_decode(benchmark::State& state) {
    over_scene_archives(state, [](const SceneArchive& archive) { return read_yaz0(archive.packed).data.size(); });
}

void zlib_inflate(benchmark::State& state) {
    over_scene_archives(state, [](const SceneArchive& archive) {
        Bytes data(archive.unpacked.data.size());
        uLongf size = data.size();
        uncompress(data.data(), &size, archive.deflated.data(), archive.deflated.size());
        return size;
    });
}

void yaz0_encode(benchmark::State& state) {
    over_scene_archives(state, [](const SceneArchive& archive) {
        benchmark::DoNotOptimize(write_yaz0(archive.unpacked));
        return archive.unpacked.data.size();
    });
}

void zlib_deflate(benchmark::State& state) {
    over_scene_archives(state, [](const SceneArchive& archive) {
        benchmark::DoNotOptimize(deflate_at_level_6(archive.unpacked.data));
        return archive.unpacked.data.size();
    });
}

void stb_play(benchmark::State& state) {
    over_scene_archives(state, [](const SceneArchive& archive) { return play(archive.scene, {.hold = 4}).take.ticks; });
}

BENCHMARK(yaz0_decode);
BENCHMARK(zlib_inflate);
BENCHMARK(yaz0_encode);
BENCHMARK(zlib_deflate);
BENCHMARK(stb_play);

} // namespace
} // namespace troupe::jstudio
