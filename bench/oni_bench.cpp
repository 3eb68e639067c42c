#include "oni/math.hpp"
#include "support/support.hpp"

#include <benchmark/benchmark.h>

namespace troupe::oni {
namespace {

/// Calls `pose_frame` on one frame after another of a real animation.
template <class Work> void on_every_frame(benchmark::State& state, Work pose_frame) {
    const Body body = read_body(read_instances(test::sample("oni/oni/TRBSTCTFsuper_agent_body.oni")));
    const Motion motion = read_motion(read_instances(test::sample("oni/oni/TRAMMURCOMpunch_heavy.oni")).instances[0]);
    std::size_t frame = 0;
    for ([[maybe_unused]] const auto round : state) {
        pose_frame(body, motion, frame);
        frame = (frame + 1) % motion.frames;
    }
    state.SetItemsProcessed(state.iterations());
}

void oni_pose(benchmark::State& state) {
    std::array<Quat, character_bones> rotations{};
    std::array<BonePose, character_bones> world{};
    on_every_frame(state, [&](const Body& body, const Motion& motion, std::size_t frame) {
        sample(motion, frame, rotations);
        pose(body, motion.root[frame], rotations, world);
        benchmark::DoNotOptimize(world);
    });
}

/// The usual way, with GLM's slerp and matrices, and without even looking the keys up.
void oni_pose_baseline(benchmark::State& state) {
    std::array<glm::mat4, character_bones> world{};
    on_every_frame(state, [&](const Body& body, const Motion& motion, std::size_t frame) {
        for (const std::size_t bone : body.order) {
            const std::vector<Key>& keys = motion.tracks[bone];
            const float t = static_cast<float>(frame) / static_cast<float>(motion.frames);
            glm::mat4 local =
                glm::mat4_cast(glm::slerp(to_glm(keys[0].rotation), to_glm(keys[keys.size() / 2].rotation), t));
            local[3] = glm::vec4(to_glm(body.bones[bone].translation), 1);
            world.at(bone) = bone == 0 ? local : world.at(body.bones[bone].parent) * local;
        }
        benchmark::DoNotOptimize(world);
    });
}

BENCHMARK(oni_pose);
BENCHMARK(oni_pose_baseline);

} // namespace
} // namespace troupe::oni
