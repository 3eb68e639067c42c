#pragma once

#include "troupe/core/file.hpp"
#include "troupe/jstudio/stb.hpp"

/// The text files that describe Pikmin 2's maps and creatures. Each reader takes what `bytes_of_text` gives.
namespace troupe::jstudio::pikmin2 {

/// An area above ground, from `stages.txt`.
struct Course {
    std::string name;
    std::string folder;     ///< Of its models and its ground.
    std::string abe_folder; ///< Of the lists of its objects.
    Origin start;           ///< Where a day begins.
};

[[nodiscard]] bool is_course_list(const File& file);
[[nodiscard]] std::vector<Course> read_courses(std::string_view text);

/// The ship or an Onion, from `defaultgen.txt`.
struct Landmark {
    std::string creature;         ///< As a scene names it, without the `*`.
    bool is_landing_site = false; ///< Otherwise it is where that Onion is first found.
    Origin place;
};

[[nodiscard]] bool is_object_list(const File& file);
[[nodiscard]] std::vector<Landmark> read_landmarks(std::string_view text);

/// Where the pod can land in a cave's room, from `layout.txt`.
[[nodiscard]] std::vector<Origin> read_pod_spots(std::string_view text);

/// One of a creature's own motions, from `animmgr.txt`.
struct ListedMotion {
    std::string file;
    std::optional<std::array<std::uint32_t, 2>> loop; ///< Its first and last frame.
};

[[nodiscard]] std::vector<ListedMotion> read_motion_list(std::string_view text);

} // namespace troupe::jstudio::pikmin2
