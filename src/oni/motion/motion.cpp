#include "oni/motion/motion.hpp"

#include "oni/math.hpp"
#include "oni/motion/keys.hpp"
#include "oni/templates/fields.hpp"

namespace troupe::oni {
namespace {

/// Where the engine holds the pelvis in an animation without heights.
constexpr float default_height = 6;

/// An overlay fades in, and out again, over this many frames.
constexpr float overlay_fade = 6;

std::vector<Key> decode_stream(const Stream& stream, std::size_t key_size, std::size_t frames) {
    if (stream.back().frame + 1 != frames) {
        fail("its key gaps add up to {}, but the last frame is {}", stream.back().frame, frames - 1);
    }
    std::vector<Key> track;
    track.reserve(stream.size());
    for (const StoredKey& key : stream) {
        track.push_back({key.frame, decode_key(key_size, key.values)});
        if (!std::isnormal(glm::length(to_glm(track.back().rotation)))) {
            fail("its key on frame {} is no rotation", key.frame);
        }
    }
    return track;
}

} // namespace

std::vector<Vec3> read_root(const Instance& tram) {
    const auto frames = static_cast<std::size_t>(integer_of(tram, "frames"));
    std::vector<float> heights = values_of<float>(tram, "heights");
    std::vector<Vec2> velocities = values_of<Vec2>(tram, "velocities");
    heights.resize(frames + 1, heights.empty() ? default_height : heights.back());
    velocities.resize(frames + 1);

    std::vector<Vec3> root;
    Vec2 location{};
    for (std::size_t frame = 0; frame <= frames; ++frame) {
        root.push_back({location[0], heights[frame], location[1]});
        location = {location[0] + velocities[frame][0], location[1] + velocities[frame][1]};
    }
    if (!all_finite(root)) {
        fail("a height or a velocity isn't a finite number");
    }
    return root;
}

Motion read_motion(const Instance& tram) {
    Motion motion{.frames = static_cast<std::size_t>(integer_of(tram, "frames")),
                  .duration = static_cast<std::size_t>(integer_of(tram, "duration")),
                  .root = read_root(tram),
                  .added_bones = static_cast<std::uint32_t>(integer_of(tram, "used_bones")),
                  .replaced_bones = static_cast<std::uint32_t>(integer_of(tram, "replaced_bones"))};
    const std::vector<Stream> streams = read_rotations(tram).streams;
    if (motion.frames == 0 || streams.empty()) {
        fail("it has no {}", motion.frames == 0 ? "frames" : "rotations");
    }
    for (const Stream& stream : streams) {
        within(bone_name(motion.tracks.size(), streams.size()),
               [&] { motion.tracks.push_back(decode_stream(stream, key_format(tram).size, motion.frames)); });
    }
    return motion;
}

void require_fit(const Body& body, const Motion& motion) {
    if (motion.tracks.size() != body.bones.size()) {
        fail("it moves {}, but the body has {}", counted(motion.tracks.size(), "bone"), body.bones.size());
    }
}

Quat sample_track(std::span<const Key> track, std::size_t frame) {
    const auto next = std::upper_bound(track.begin() + 1, track.end(), frame,
                                       [](std::size_t wanted, const Key& key) { return wanted < key.frame; });
    const Key& key = *(next - 1);
    if (key.frame == frame || next == track.end()) {
        return key.rotation;
    }
    const float t = static_cast<float>(frame - key.frame) / static_cast<float>(next->frame - key.frame);
    return to_quat(nlerp(to_glm(key.rotation), to_glm(next->rotation), t));
}

void sample(const Motion& motion, std::size_t frame, std::span<Quat> rotations) {
    for (std::size_t bone = 0; bone < std::min(rotations.size(), motion.tracks.size()); ++bone) {
        rotations[bone] = sample_track(motion.tracks[bone], frame);
    }
}

void apply_overlay(const Motion& overlay, std::size_t frame, std::span<Quat> rotations) {
    if (frame >= std::min(overlay.frames, overlay.duration)) {
        return;
    }
    const auto played = static_cast<float>(frame);
    const auto left = static_cast<float>(overlay.duration - frame);
    const float weight = std::min(played < overlay_fade ? played : left, overlay_fade) / overlay_fade;
    constexpr std::size_t mask_width = 32;
    for (std::size_t bone = 0; bone < std::min({rotations.size(), overlay.tracks.size(), mask_width}); ++bone) {
        const glm::quat base = to_glm(rotations[bone]);
        const glm::quat over = to_glm(sample_track(overlay.tracks[bone], frame));
        if ((overlay.replaced_bones >> bone & 1U) != 0) {
            rotations[bone] = to_quat(nlerp(base, over, weight));
        } else if ((overlay.added_bones >> bone & 1U) != 0) {
            rotations[bone] = to_quat(base * nlerp({1, 0, 0, 0}, over, weight));
        }
    }
}

void pose(const Body& body, const Vec3& root, std::span<const Quat> rotations, std::span<BonePose> world) {
    const BonePose origin{root};
    for (const std::size_t index : body.order) {
        const Bone& bone = body.bones[index];
        const BonePose& parent = index == 0 ? origin : world[bone.parent];
        const glm::quat turn = to_glm(parent.rotation);
        world[index] = {to_vec3(to_glm(parent.position) + turn * to_glm(bone.translation)),
                        to_quat(turn * to_glm(rotations[index]))};
    }
}

} // namespace troupe::oni
