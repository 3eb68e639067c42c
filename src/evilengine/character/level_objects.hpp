#pragma once

#include "core/bytes/byte_reader.hpp"
#include "evilengine/hip/asset_pool.hpp"

/// The few fields of a level's objects that lead from a text to the character who says it.
namespace troupe::evilengine {

/// What a `DYNA` object is.
enum class DynamicKind : AssetId {
    npc = 0xC92170B2,
    task_box = 0xE9D2C1BB,
    talk_box = 0x0934B196,
    text_box = 0x442E1337
};

/// An object that is too short for a field reads as if that field were 0.
class ObjectFields {
public:
    explicit ObjectFields(const PooledAsset& object) : bytes_(object.asset->data.read()), endian_(object.endian()) {}

    template <class T = AssetId> [[nodiscard]] T at(std::size_t offset) const {
        return offset + sizeof(T) <= bytes_.size() ? ByteReader(ByteView(bytes_).subspan(offset), endian_).read<T>()
                                                   : 0;
    }
    [[nodiscard]] float number(std::size_t offset) const { return bit_cast<float>(at(offset)); }
    [[nodiscard]] std::size_t size() const { return bytes_.size(); }

    [[nodiscard]] DynamicKind kind() const { return static_cast<DynamicKind>(at(kind_offset)); }

    /// The links are the object's last bytes.
    [[nodiscard]] std::size_t link_count() const { return at<std::uint8_t>(link_count_offset); }
    static constexpr std::size_t link_bytes = 32;

private:
    static constexpr std::size_t link_count_offset = 5;
    static constexpr std::size_t kind_offset = 8;

    Bytes bytes_;
    Endian endian_;
};

/// A `VIL `, the `PLYR`, or the Movie game's talking `DYNA`.
struct Villager {
    std::string name;
    AssetId model = 0; ///< A `MINF`.
    std::vector<AssetId> task_boxes;
    bool is_player = false;
};

/// The one with this ID or, for a `GRUP`, its first visible one.
[[nodiscard]] std::optional<Villager> find_villager(const AssetPool& pool, AssetId id);

[[nodiscard]] std::vector<Villager> villagers_in(const AssetPool& pool);

/// A text that a task box shows.
struct TaskText {
    AssetId text;
    AssetId talk_box;
    std::string_view stage; ///< `begin`, `description`, `reminder`, `success`, `failure` or `end`.
};

/// Of these task boxes and of those that follow them, in the order in which a player meets them.
[[nodiscard]] std::vector<TaskText> texts_of_tasks(const AssetPool& pool, std::span<const AssetId> task_boxes);

/// After how many seconds a talk box turns its page by itself. Nothing if it waits for something else, or isn't there.
[[nodiscard]] std::optional<float> page_timer(const AssetPool& pool, AssetId talk_box);

} // namespace troupe::evilengine
