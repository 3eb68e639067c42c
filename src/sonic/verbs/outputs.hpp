#pragma once

#include "job/job.hpp"
#include "sonic/head/scene.hpp"
#include "sonic/planner/lines.hpp"

/// The outputs that `convert` and `lipsync` both make.
namespace troupe::sonic::verbs {

[[nodiscard]] bool is_header(std::string_view extension);

/// Writes the job's `.h`, `.csv` or `.json`. `as_list` is that of the lines' JSON form.
void write_lines(Job& job, std::span<const FaceLine> lines, bool as_list);

/// Two clips a line: its steps, under the voice's name, and its string. A dub's line has no string.
[[nodiscard]] std::vector<FaceClip> line_clips(std::span<const FaceLine> lines, const FaceTable& table);

/// Writes the job's `.glb` or `.gltf`.
void write_head_scene(Job& job, const Head& head, std::vector<FaceClip> clips);

} // namespace troupe::sonic::verbs
