#pragma once

#include "troupe/core/file.hpp"
#include "troupe/jstudio/play.hpp"

/// Where a scene stands in the world.
namespace troupe::jstudio {

using Vector = std::array<float, 3>;

/// The maths is in 32 bits, as in the engine.
[[nodiscard]] Vector to_world(const Origin& origin, const Vector& point);
[[nodiscard]] Vector to_local(const Origin& origin, const Vector& point);

/// The setting's origin, or else the first of a Twilight Princess scene's own.
[[nodiscard]] std::optional<Origin> origin_for(const Stb& stb, const Setting& setting);

/// An entry of Pikmin 2's `demos.txt`.
struct Demo {
    std::string folder;
    std::string name;
    std::string map;
    std::uint32_t position_flag = 0;
    Origin origin;
    int line = 0;

    /// Otherwise the game chooses the place as it runs, or uses none.
    [[nodiscard]] bool has_origin() const { return position_flag == 2; }
};

[[nodiscard]] bool is_demo_list(const File& file);

/// The entries that the game reads: as many as the number at the top says.
[[nodiscard]] std::vector<Demo> read_demos(const File& file);

/// The game keeps each scene as `<folder>/demo.szs`, and a copy is usually named after that folder.
[[nodiscard]] std::string folder_name_of(std::string path);

/// Checks the list's count, and compares it with the scenes at these paths and those in the folders beside it.
[[nodiscard]] Findings check_demos(const File& file, std::span<const std::string> scenes, const FileStore& files);

} // namespace troupe::jstudio
