#pragma once

#include "scene/mouth/rig.hpp"

/// Speech as glTF animation.
namespace troupe::scene {

struct SpokenLine {
    std::string name;
    std::vector<MouthPose> poses; ///< At `mouth_frame_rate`. The first and last are at rest.
};

struct SpeechTiming {
    double fps = mouth_frame_rate;   ///< Keys a second.
    double start = 0;                ///< Seconds into the clip.
    std::optional<std::string> clip; ///< One of the model's clips to join. Without it, each line is a clip.
};

/// A drive's value at each key of a line. There is always one key, and the last is at rest.
[[nodiscard]] std::vector<float> key_values(const Drive& drive, const SpokenLine& line, double fps);

/// The same for a control that may be binary.
[[nodiscard]] std::vector<float> key_values(const Control& control, const SpokenLine& line, double fps);

/// The model with these lines on its rig. All else in it is kept.
[[nodiscard]] Bytes add_speech(GltfDocument model, const FileStore& files, const MouthRig& rig,
                               std::span<const SpokenLine> lines, const SpeechTiming& timing, Container container);

[[nodiscard]] bool is_vrm_animation(JsonView root);

/// A VRM animation that has a skeleton in a T-pose, and no movement yet.
[[nodiscard]] GltfDocument empty_vrm_animation();

/// The `.vrma` file with a line in its first clip, which is the one that players take. The rig is of VRM expressions.
[[nodiscard]] Bytes add_speech_to_vrma(GltfDocument animation, const FileStore& files, const MouthRig& rig,
                                       const SpokenLine& line, const SpeechTiming& timing);

} // namespace troupe::scene
