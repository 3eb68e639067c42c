#include "core/fail.hpp"
#include "sonic/head/blocks.hpp"
#include "sonic/head/head.hpp"
#include "troupe/core/limits.hpp"

#include <set>

namespace troupe::sonic {
namespace {

constexpr std::size_t motion_bytes = 12;
constexpr std::uint32_t node_count_offset = 16;
constexpr std::uint32_t short_rotations_bit = 0x80000000;
constexpr std::uint16_t known_channels =
    Motion::position | Motion::rotation | Motion::scale | Motion::points | Motion::normals;

// The parts that aren't keys, as the layout names them.
const std::string motion_part = "/motion";
const std::string entries_part = "/nodes";
const std::string old_label_part = "/label";

std::size_t entry_bytes(const Motion& motion) {
    return static_cast<std::size_t>(std::popcount(motion.channels)) * 8;
}

/// The keys of one channel of one node, as its entry points to them.
struct KeyList {
    std::string part;
    std::uint32_t address = 0;
    std::uint32_t count = 0;
};

/// Shape keys that know where their vectors are, but not yet how many there are.
struct UnreadShapes {
    std::string part;
    std::size_t node = 0;
    std::vector<ShapeKey>* keys = nullptr;
    std::vector<std::uint32_t> addresses;
};

class MotionReader {
public:
    MotionReader(BlockReader& blocks, std::uint32_t address) : blocks_(&blocks) {
        ByteReader reader = blocks.block(motion_part, address, motion_bytes);
        entries_ = reader.u32();
        motion_.frames = reader.u32();
        motion_.channels = reader.u16();
        motion_.flags = reader.u16();
        starts_ = {address, entries_};
        if ((motion_.channels & ~known_channels) != 0) {
            fail("the motion's channels are {:#x}; troupe reads positions, rotations, scales, points and normals",
                 motion_.channels);
        }
    }

    /// For a file that doesn't say: SA Tools stores the entries just before the motion.
    [[nodiscard]] std::size_t nodes_before(std::uint32_t address) const {
        return entries_ < address && motion_.channels != 0 ? (address - entries_) / entry_bytes(motion_) : 0;
    }

    void read_entries(std::size_t count, bool short_rotations) {
        check_limit(count, limits::sonic_nodes, "nodes");
        motion_.short_rotations = short_rotations;
        motion_.nodes.resize(count);
        if (entries_ == 0 && count * entry_bytes(motion_) == 0) {
            return;
        }
        ByteReader reader = blocks_->block(entries_part, entries_, count * entry_bytes(motion_));
        for (std::size_t node = 0; node < count; ++node) {
            ByteReader addresses = reader.take(entry_bytes(motion_) / 2, "the entry");
            for_each_channel(motion_.nodes[node], [&](Motion::Channel channel, std::string_view name, auto& keys) {
                if ((motion_.channels & channel) != 0) {
                    const KeyList list{fmt::format("/nodes/{}/{}", node, name), addresses.u32(), reader.u32()};
                    starts_.insert(list.address);
                    read_keys(list, node, keys);
                }
            });
        }
    }

    /// The vectors that fit before the next structure, in the tightest of these keys.
    [[nodiscard]] std::size_t room_for(const UnreadShapes& shapes, std::uint32_t data_end) const {
        std::optional<std::size_t> least;
        for (const std::uint32_t address : shapes.addresses) {
            const auto next = starts_.upper_bound(address);
            const std::uint32_t end = next == starts_.end() ? data_end : std::min(*next, data_end);
            if (address != 0 && address >= end) {
                fail("{} has a key at {:#x}, outside the data", shapes.part, address);
            }
            const std::size_t room = address == 0 ? 0 : (end - address) / vector_bytes;
            least = std::min(least.value_or(room), room);
        }
        return least.value_or(0);
    }

    Motion finish(const std::function<std::size_t(const UnreadShapes&)>& point_count) {
        for (const UnreadShapes& shapes : unread_) {
            const std::size_t count = point_count(shapes);
            for (std::size_t k = 0; k < shapes.addresses.size(); ++k) {
                (*shapes.keys)[k].value = blocks_->list(fmt::format("{}/{}", shapes.part, k), shapes.addresses[k],
                                                        count, vector_bytes, read_vector);
            }
        }
        return std::move(motion_);
    }

private:
    void read_keys(const KeyList& list, std::size_t /*node*/, std::vector<Key<Vector>>& keys) {
        keys = blocks_->list(list.part, list.address, list.count, 4 + vector_bytes, [](ByteReader& r) {
            return Key<Vector>{r.u32(), read_vector(r)};
        });
    }

    void read_keys(const KeyList& list, std::size_t /*node*/, std::vector<Key<Angles>>& keys) {
        const bool is_short = motion_.short_rotations;
        keys = blocks_->list(list.part, list.address, list.count, is_short ? 8 : 16, [&](ByteReader& r) {
            return is_short ? Key<Angles>{r.u16(), {r.i16(), r.i16(), r.i16()}}
                            : Key<Angles>{r.u32(), {r.i32(), r.i32(), r.i32()}};
        });
    }

    void read_keys(const KeyList& list, std::size_t node, std::vector<ShapeKey>& keys) {
        UnreadShapes shapes{list.part, node, &keys};
        keys = blocks_->list(list.part, list.address, list.count, 8, [&](ByteReader& r) {
            ShapeKey key{r.u32()};
            shapes.addresses.push_back(r.u32());
            return key;
        });
        starts_.insert(shapes.addresses.begin(), shapes.addresses.end());
        unread_.push_back(std::move(shapes));
    }

    BlockReader* blocks_;
    Motion motion_;
    std::uint32_t entries_ = 0;
    std::set<std::uint32_t> starts_;
    std::vector<UnreadShapes> unread_;
};

/// Before version 2, the header points at the motion's label where it later points at the metadata.
std::string read_old_label(ContainerReader& file) {
    const std::uint32_t address = file.header_word(metadata_pointer_offset);
    if (address == 0) {
        return {};
    }
    std::string label = file.blocks().peek(old_label_part, address).c_string();
    (void)file.blocks().block(old_label_part, address, label.size() + 1);
    return label;
}

Motion motion_from_bytes(ByteView bytes) {
    ContainerReader file(bytes, motion_container);
    const std::uint32_t root = file.header_word(root_pointer_offset);
    MotionReader reader(file.blocks(), root);
    const std::uint32_t count = file.version() > 0 ? file.header_word(node_count_offset)
                                                   : static_cast<std::uint32_t>(reader.nodes_before(root));
    reader.read_entries(count & ~short_rotations_bit, (count & short_rotations_bit) != 0);

    Motion motion = reader.finish([&](const UnreadShapes& shapes) { return reader.room_for(shapes, file.data_end()); });
    if (file.version() < first_version_with_chunks) {
        motion.label = read_old_label(file);
    }
    motion.chunks = file.chunks();
    motion.layout = file.finish([&](const std::string& part) { return part == motion_part ? &motion.label : nullptr; });
    return motion;
}

class MotionWriter {
public:
    MotionWriter(ContainerWriter& file, const Motion& motion) : file_(&file), motion_(&motion) {}

    void write_entry(std::size_t node, ByteWriter& entries) {
        ByteWriter counts(Endian::little);
        for_each_channel(motion_->nodes[node], [&](Motion::Channel channel, std::string_view name, const auto& keys) {
            if ((motion_->channels & channel) == 0) {
                return;
            }
            const std::string part = fmt::format("/nodes/{}/{}", node, name);
            ByteWriter list(Endian::little);
            for (std::size_t k = 0; k < keys.size(); ++k) {
                write_key(list, keys[k], part, k);
            }
            entries.u32(file_->put(part, list.finish()));
            counts.u32(narrow<std::uint32_t>(keys.size(), "a key count"));
        });
        entries.bytes(counts.finish());
    }

private:
    static void write_key(ByteWriter& list, const Key<Vector>& key, std::string_view /*part*/, std::size_t /*k*/) {
        list.u32(key.frame);
        write_vector(list, key.value);
    }

    void write_key(ByteWriter& list, const Key<Angles>& key, std::string_view /*part*/, std::size_t /*k*/) const {
        const bool is_short = motion_->short_rotations;
        is_short ? list.u16(narrow<std::uint16_t>(key.frame, "a short rotation's frame")) : list.u32(key.frame);
        for (const std::int32_t angle : key.value) {
            is_short ? list.i16(narrow<std::int16_t>(angle, "a short rotation")) : list.i32(angle);
        }
    }

    /// The arrays go back to back with their list after them, since SA Tools counts points by that.
    void write_key(ByteWriter& list, const ShapeKey& key, std::string_view part, std::size_t k) {
        list.u32(key.frame);
        list.u32(file_->put(fmt::format("{}/{}", part, k), vectors_as_bytes(key.value)));
    }

    ContainerWriter* file_;
    const Motion* motion_;
};

void write_motion_blocks(ContainerWriter& file, const Motion& motion) {
    ByteWriter entries(Endian::little);
    for (std::size_t node = 0; node < motion.nodes.size(); ++node) {
        MotionWriter(file, motion).write_entry(node, entries);
    }
    ByteWriter writer(Endian::little);
    writer.u32(file.put(entries_part, entries.finish()));
    writer.u32(motion.frames);
    writer.u16(motion.channels);
    writer.u16(motion.flags);
    file.set_header_word(root_pointer_offset, file.put(motion_part, writer.finish(), &motion.label));

    if (file.version() > 0) {
        const auto count = static_cast<std::uint32_t>(motion.nodes.size());
        file.set_header_word(node_count_offset, count | (motion.short_rotations ? short_rotations_bit : 0));
    }
    if (file.version() < first_version_with_chunks && !motion.label.empty()) {
        file.set_header_word(metadata_pointer_offset, file.put(old_label_part, to_bytes(motion.label + '\0')));
    }
}

} // namespace

bool Motion::operator==(const Motion& other) const {
    return label == other.label && frames == other.frames && channels == other.channels && flags == other.flags &&
           short_rotations == other.short_rotations && nodes == other.nodes && chunks == other.chunks;
}

Motion read_motion_of(const Model& model, BlockReader& blocks, std::uint32_t address) {
    MotionReader reader(blocks, address);
    reader.read_entries(model.nodes.size(), false);
    Motion motion = reader.finish([&](const UnreadShapes& shapes) { return point_count(model.nodes[shapes.node]); });
    validate(motion);
    return motion;
}

void validate(const Motion& motion) {
    validate(motion.chunks);
    check_limit(motion.nodes.size(), limits::sonic_nodes, "nodes");
    if ((motion.channels & ~known_channels) != 0) {
        fail("/channels: {:#x} has channels that troupe can't write", motion.channels);
    }
    for (std::size_t i = 0; i < motion.nodes.size(); ++i) {
        for_each_channel(motion.nodes[i], [&](Motion::Channel channel, std::string_view name, const auto& keys) {
            if (!keys.empty() && (motion.channels & channel) == 0) {
                fail("/nodes/{}/{}: the motion's channels don't include this one", i, name);
            }
        });
        for (const std::vector<ShapeKey>* keys : {&motion.nodes[i].points, &motion.nodes[i].normals}) {
            for (const ShapeKey& key : *keys) {
                if (key.value.size() != keys->front().value.size()) {
                    fail("/nodes/{}: the key of frame {} has {} vectors, but the first has {}", i, key.frame,
                         key.value.size(), keys->front().value.size());
                }
            }
        }
    }
}

Motion read_motion(const File& file) {
    return within(file.path(), [&] { return motion_from_bytes(file.read()); });
}

Bytes write_motion(const Motion& motion) {
    validate(motion);
    return write_container(motion, motion_container, write_motion_blocks, motion_from_bytes);
}

} // namespace troupe::sonic
