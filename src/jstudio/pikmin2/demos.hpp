#pragma once

#include "core/json/json_view.hpp"
#include "troupe/core/finding.hpp"
#include "troupe/jstudio/stb.hpp"

/// Pikmin 2's `demos.txt`, which says where each scene plays.
namespace troupe::jstudio {

/// The map of a scene that plays wherever it is triggered.
inline constexpr std::string_view no_map = "nomap";

struct Demo {
    enum Position : std::uint32_t { nowhere = 1, listed = 2, of_a_creature = 4 | 8 | 16 };

    std::string folder;
    std::string name;
    std::string map{no_map};
    std::uint32_t position_flag = listed;
    Origin origin;
    std::uint32_t skip_flags = 0;
    std::uint32_t draw_flags = 15;
    std::uint32_t fade_flags = 3;
    std::uint32_t message_pauses = 0;

    /// The entry as it was stored, with the comments above it. Writing changes only the words whose values differ.
    std::string source;
    int line = 0;

    /// Otherwise the game chooses the place as it runs, or uses none.
    [[nodiscard]] bool has_origin() const { return (position_flag & (nowhere | of_a_creature)) == 0; }
};

struct DemoList {
    std::vector<Demo> entries;
    std::size_t unread = 0;               ///< How many of the last entries the number at the top leaves out.
    std::string head = "0 \t# entries\n"; ///< As stored, up to the end of that number's line.
    std::string tail;                     ///< What follows the last entry.
};

[[nodiscard]] bool is_demo_list(const File& file);

[[nodiscard]] DemoList read_demo_list(const File& file);
[[nodiscard]] Bytes write_demo_list(const DemoList& list);

/// The entries that the game reads: as many as the number at the top says.
[[nodiscard]] std::vector<Demo> read_demos(const File& file);

/// The JSON form `troupe.demos/1`.
[[nodiscard]] Json to_json(const DemoList& list);
[[nodiscard]] DemoList demo_list_from_json(JsonView json);

/// The game keeps each scene as `<folder>/demo.szs`, and a copy is usually named after that folder.
[[nodiscard]] std::string folder_name_of(std::string path);

/// The entries of a folder; or those that `wanted` picks by a map, a folder, a name or FOLDER/MAP.
[[nodiscard]] std::vector<Demo> demos_for(std::span<const Demo> all, const std::string& folder,
                                          const std::optional<std::string>& wanted);

/// Checks the list's count, and compares it with the scenes at these paths and those in the folders beside it.
[[nodiscard]] Findings check_demos(const File& file, std::span<const std::string> scenes, const FileStore& files);

} // namespace troupe::jstudio
