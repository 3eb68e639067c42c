#pragma once

#include "job/job.hpp"

namespace troupe::option {

inline constexpr Option<double> fps{
    .name = "fps",
    .unit = "N",
    .help = "Frames a second of your animation. The default is 24 for .dat files, and 60 for an avatar",
    .range = {1, 240}};

} // namespace troupe::option

namespace troupe::toolkit {

/// Where each recording's output goes: to `-o` itself, or into that folder under the recording's own name.
[[nodiscard]] std::vector<std::string> paths_for_voices(const Job& job, std::string_view extension);

void warn_of_silence(Job& job, const Input& voice);

} // namespace troupe::toolkit
