#pragma once

#include "core/json/json_view.hpp"
#include "troupe/oni/instances.hpp"

/// The two parts that aren't arrays of one element. `instance` gives their counts and formats.
namespace troupe::oni {

/// Each bone's keys, by its name: `[frame, heading, pitch, bank]` in degrees, or the frame and the stored numbers.
[[nodiscard]] Json rotations_to_json(const Instance& tram);
[[nodiscard]] Bytes rotations_from_json(const Instance& tram, JsonView json);

/// Each mipmap's rows, or rows of blocks, in hexadecimal.
[[nodiscard]] Json pixels_to_json(const Instance& txmp);
[[nodiscard]] Bytes pixels_from_json(const Instance& txmp, JsonView json);

} // namespace troupe::oni
