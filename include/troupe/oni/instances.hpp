#pragma once

#include "troupe/core/file.hpp"
#include "troupe/core/finding.hpp"

#include <array>
#include <map>

/// Oni's containers: a `.oni` file, and a level's `.dat` with its `.raw` and `.sep`.
namespace troupe::oni {

/// One structure, such as an animation or an array of points. docs/formats/oni.md lists the fields of each tag.
struct Instance {
    static constexpr std::uint32_t unnamed = 1;
    static constexpr std::uint32_t placeholder = 2; ///< Only a name, which another file has the data for.

    std::string tag;
    std::string name; ///< Beginning with the tag: `TRAMKONCOMidle1`.
    std::uint32_t flags = 0;

    /// The structure. Its ids and the offsets of its parts belong to the container, and are zero here.
    Bytes data;

    /// Its bulk data, by the field's name: `heights`, `pixels`. None is empty.
    std::map<std::string, Bytes, std::less<>> parts;

    [[nodiscard]] bool is_named() const { return (flags & unnamed) == 0; }
    [[nodiscard]] bool is_placeholder() const { return (flags & placeholder) != 0; }
    bool operator==(const Instance&) const = default;
};

/// Runs of bytes, by their offset.
using Filler = std::map<std::uint32_t, Bytes>;

/// Where another tool put everything, and what it left in between. It applies until a name or a size changes.
struct Placement {
    std::uint32_t shape = 0;               ///< A hash of the names and sizes that it was taken from.
    std::array<std::uint32_t, 3> blocks{}; ///< The offsets of the data, name and raw blocks.
    std::array<std::uint32_t, 3> sizes{};  ///< Of the file, its `.raw` and its `.sep`.
    std::vector<std::uint32_t> offsets;    ///< For each instance: its data, its name, then its parts.
    std::array<Filler, 3> filler;

    bool operator==(const Placement&) const = default;
};

enum class Container { oni, level };

/// The Mac layout, which the PC demo shares, keeps pixels in the `.sep`.
enum class Layout { pc, mac };

struct InstanceFile {
    Container container = Container::oni;
    Layout layout = Layout::pc;
    std::uint32_t level_id = 0;
    std::vector<Instance> instances;    ///< In a `.oni`, the first is the subject.
    std::optional<Placement> placement; ///< None if troupe would lay the file out the same way.

    bool operator==(const InstanceFile&) const = default;
};

/// A `.oni` or a `.dat`, and the `.raw` and `.sep` of a level that has them. Those that it lacks are empty.
using FileSet = std::array<Bytes, 3>;

[[nodiscard]] InstanceFile read_instances(const File& file, const std::optional<File>& raw = {},
                                          const std::optional<File>& sep = {});

/// Refuses to move an instance whose offsets aren't known.
[[nodiscard]] FileSet write_instances(const InstanceFile& file);

/// Joins files into one plug-in, in which their links meet by name. Of two with the same name, the first is
/// kept. `path` gives the level's id, so it must be like `level0_Addon.dat`. Refuses a sound in the other layout.
[[nodiscard]] InstanceFile pack_level(std::span<const InstanceFile> files, std::string_view path, Layout layout);

/// What would break the game in any of the instances.
[[nodiscard]] Findings check(const InstanceFile& file);

} // namespace troupe::oni
