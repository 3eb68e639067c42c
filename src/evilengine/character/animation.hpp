#pragma once

#include "core/bytes/byte_reader.hpp"

#include <glm/gtc/quaternion.hpp>

namespace troupe::evilengine {

inline constexpr std::string_view animation_type = "ANIM";

/// A bone's whole transform within its parent. As in the engine, the rotation is only nearly of unit length.
struct BonePose {
    glm::quat rotation{1, 0, 0, 0};
    glm::vec3 translation{0};
};

struct BoneKeys {
    std::vector<float> times; ///< Rising, and never empty.
    std::vector<BonePose> poses;
};

/// An `ANIM` asset: a skeletal clip. Its count of bones may differ from its model's.
struct Animation {
    float duration = 0;
    std::vector<BoneKeys> bones;
};

[[nodiscard]] Animation read_animation(ByteView asset);

/// The engine's mix of two poses, by a weight from 0 to 1.
[[nodiscard]] BonePose blend(const BonePose& from, const BonePose& to, float weight);

/// Held before the first key and after the last.
[[nodiscard]] BonePose pose_at(const BoneKeys& keys, float seconds);

/// A reader past an asset's four-letter signature, which is reversed in the big-endian form.
[[nodiscard]] ByteReader open_signed(ByteView asset, std::string_view signature, std::string_view what);

} // namespace troupe::evilengine
