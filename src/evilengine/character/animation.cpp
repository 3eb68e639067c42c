#include "evilengine/character/animation.hpp"

#include "core/fail.hpp"
#include "evilengine/renderware/geometry.hpp"

#include <cmath>

namespace troupe::evilengine {
namespace {

constexpr std::size_t animation_key_bytes = 16;

std::vector<float> read_key_times(ByteReader& in, std::size_t count) {
    std::vector<float> times(count);
    float last = 0;
    for (float& time : times) {
        time = in.f32();
        if (!renderware::is_sane(time) || time < last) {
            in.fail("the clip's times don't rise from 0");
        }
        last = time;
    }
    return times;
}

BoneKeys read_bone_keys(ByteReader in, std::span<const float> times, glm::vec3 scale) {
    constexpr float unit = 32767;
    BoneKeys keys;
    keys.times.reserve(in.size() / animation_key_bytes);
    keys.poses.reserve(in.size() / animation_key_bytes);
    while (!in.at_end()) {
        const std::size_t time = in.u16();
        const glm::vec4 q{in.i16(), in.i16(), in.i16(), in.i16()};
        const glm::vec3 translation{in.i16(), in.i16(), in.i16()};
        if (time >= times.size() || glm::length(q) < unit / 2) {
            in.fail(time >= times.size() ? "a key lies after the clip's last time" : "a key's rotation is no rotation");
        }
        if (keys.times.empty() || times[time] > keys.times.back()) {
            keys.times.push_back(times[time]);
            keys.poses.push_back({glm::quat(q.w, q.x, q.y, q.z) / unit, translation * scale});
        }
    }
    return keys;
}

} // namespace

ByteReader open_signed(ByteView asset, std::string_view signature, std::string_view what) {
    const bool is_reversed = as_text(asset).starts_with(std::string(signature.rbegin(), signature.rend()));
    if (!is_reversed && !as_text(asset).starts_with(signature)) {
        fail("{} doesn't begin with {}", what, signature);
    }
    ByteReader in(asset, is_reversed ? Endian::big : Endian::little, what);
    in.skip(signature.size());
    return in;
}

Animation read_animation(ByteView asset) {
    ByteReader in = open_signed(asset, "SKB1", "the clip");
    in.skip(sizeof(std::uint32_t));
    const std::size_t bone_count = in.u16();
    const std::size_t time_count = in.u16();
    const std::uint64_t key_count = in.u32();
    const auto scale = renderware::read_vector<glm::vec3>(in);
    const std::uint64_t expected = key_count * animation_key_bytes + time_count * sizeof(float) +
                                   std::uint64_t{bone_count} * (time_count - 1) * sizeof(std::uint16_t);
    // Ratatouille's clips have the same signature and another layout. Editors pad to at most 32 bytes.
    if (time_count == 0 || in.remaining() < expected || in.remaining() >= expected + 32) {
        fail("the clip has {} bytes, which doesn't fit its {} bones, {} times and {} keys", asset.size(), bone_count,
             time_count, key_count);
    }
    if (!renderware::is_sane(glm::length(scale))) {
        in.fail("the clip's scale is no number");
    }
    const ByteReader keys = in.take(key_count * animation_key_bytes, "the clip's keys");
    const std::vector<float> times = read_key_times(in, time_count);

    // For each interval between two times, a row says which key of each bone is in force.
    ByteReader last_row = in;
    last_row.skip(time_count < 2 ? 0 : bone_count * (time_count - 2) * sizeof(std::uint16_t));
    Animation animation{.duration = times.back()};
    for (std::size_t bone = 0; bone < bone_count; ++bone) {
        const std::size_t first = time_count == 1 ? bone : in.u16();
        const std::size_t last = time_count == 1 ? bone : last_row.u16() + 1U;
        if (last < first || last - first >= 2 * time_count || last >= key_count) {
            fail("bone {} uses the keys {} to {}, but the clip has {} keys at {} times", bone, first, last, key_count,
                 time_count);
        }
        animation.bones.push_back(read_bone_keys(
            keys.slice(first * animation_key_bytes, (last - first + 1) * animation_key_bytes, "the clip's keys"), times,
            scale));
    }
    return animation;
}

BonePose blend(const BonePose& from, const BonePose& to, float weight) {
    constexpr float nearly_parallel = 0.99999F;
    if (weight <= 0 || weight >= 1) {
        return weight <= 0 ? from : to;
    }
    const float dot = glm::dot(from.rotation, to.rotation);
    float from_share = 1 - weight;
    float to_share = weight;
    if (std::abs(dot) < nearly_parallel) {
        const float angle = std::acos(std::abs(dot));
        const float sine = std::sin(angle);
        from_share = std::sin(from_share * angle) / sine;
        to_share = std::sin(to_share * angle) / sine;
    }
    return {from.rotation * from_share + to.rotation * (dot < 0 ? -to_share : to_share),
            from.translation + weight * (to.translation - from.translation)};
}

BonePose pose_at(const BoneKeys& keys, float seconds) {
    const auto after =
        static_cast<std::size_t>(std::upper_bound(keys.times.begin(), keys.times.end(), seconds) - keys.times.begin());
    if (after == 0 || after == keys.times.size()) {
        return after == 0 ? keys.poses.front() : keys.poses.back();
    }
    const float start = keys.times[after - 1];
    return blend(keys.poses[after - 1], keys.poses[after], (seconds - start) / (keys.times[after] - start));
}

} // namespace troupe::evilengine
