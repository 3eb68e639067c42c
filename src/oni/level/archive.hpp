#pragma once

#include "oni/level/parts.hpp"

#include <set>

namespace troupe::oni {

/// The container's fixed numbers.
namespace header {
inline constexpr std::size_t size = 0x40;
inline constexpr std::size_t descriptor_size = 0x14;
inline constexpr std::size_t template_size = 0x10;
inline constexpr std::size_t name_entry_size = 0x08;
inline constexpr std::uint64_t pc_layout = 0x0003BCDF33DC271F;
inline constexpr std::uint64_t mac_layout = 0x0003BCDF23C13061;
inline constexpr std::string_view level_version = "13RV";
inline constexpr std::string_view oni_version = "23RV";
inline constexpr std::string_view swapped_version = "VR31";
} // namespace header

/// Blocks, instances and parts start on multiples of this, and bulk data leaves its first such run unused.
inline constexpr std::size_t alignment = 32;

/// Positions in a Placement's blocks.
enum Block : std::size_t { data_block, name_block, raw_block };

inline constexpr auto layouts = std::to_array<Named<Layout>>({{Layout::pc, "pc"}, {Layout::mac, "mac"}});

struct Descriptor {
    Instance head; ///< Its tag, name and flags.
    std::uint32_t offset = 0;
    std::uint32_t name_offset = 0;
    std::uint32_t size = 0;
};

struct TemplateEntry {
    std::string tag;
    std::uint64_t checksum = 0;
    std::uint32_t count = 0;
};

/// As `TRAMKONCOMidle1`, or `PNTA #12`, for a message.
[[nodiscard]] std::string label_of(const Instance& instance, std::size_t index);

/// The `.raw` or `.sep` beside a level.
[[nodiscard]] std::optional<File> find_bulk(const File& file, const FileStore& files, FileSlot slot);

/// A container of which only the tables have been read, so that a level costs no more than what is taken from it.
class Archive {
public:
    Archive(File file, std::optional<File> raw, std::optional<File> sep);

    /// Takes a level's `.raw` and `.sep` from beside it.
    Archive(const File& file, const FileStore& files);

    /// One instance, or only its structure. `part_offsets` gets the offset of each part that it has.
    [[nodiscard]] Instance load(std::size_t index, std::vector<std::uint32_t>* part_offsets = nullptr) const;
    [[nodiscard]] Instance load_structure(std::size_t index) const;

    /// Everything, with the placement that gives the same bytes again; or without it, to be laid out anew.
    [[nodiscard]] InstanceFile load_all(bool keeps_placement = true) const;

    /// The id that its instances carry.
    [[nodiscard]] std::uint32_t level_id() const;

    /// Of all its files.
    [[nodiscard]] std::uint64_t total_size() const;

    [[nodiscard]] const std::optional<File>& file(FileSlot slot) const { return files_.at(slot); }

    Container container = Container::oni;
    Layout layout = Layout::pc;
    std::vector<Descriptor> descriptors;
    std::vector<std::uint32_t> name_index;
    std::vector<TemplateEntry> templates;
    std::array<std::uint32_t, 3> blocks{};
    std::array<std::uint32_t, 3> block_sizes{};

private:
    void read_tables();
    [[nodiscard]] Bytes load_part(const Instance& instance, const PartSite& site, std::uint32_t offset) const;
    [[nodiscard]] std::uint64_t next_part_after(FileSlot slot, std::uint32_t offset) const;

    std::array<std::optional<File>, 3> files_;

    /// Where every part starts. Only a part of unknown length needs them.
    mutable std::optional<std::set<std::pair<FileSlot, std::uint32_t>>> part_starts_;
};

/// Completes a placement that has its offsets, so that writing `file` gives `original`; or drops it as needless.
void keep_placement(InstanceFile& file, Placement placement, const FileSet& original);

/// The runs in which `original` differs from `rebuilt`, which has the same size. Those up to `join` apart are joined.
[[nodiscard]] Filler differences(ByteView original, ByteView rebuilt, std::size_t join);

/// A tag as it is stored, which is backwards.
[[nodiscard]] std::string stored_tag(const std::string& tag);

/// Refuses an instance whose parts don't agree with its offsets and counts, since the game would read the wrong bytes.
void require_parts(const Instance& instance, Layout layout);

/// FNV-1a, continued from `hash`.
[[nodiscard]] std::uint32_t checksum(ByteView bytes, std::uint32_t hash = 0x811C9DC5);

} // namespace troupe::oni
