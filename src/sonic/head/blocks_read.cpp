#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "sonic/head/blocks.hpp"
#include "troupe/core/limits.hpp"

#include <set>

namespace troupe::sonic {
namespace {

/// Shared structures are read once for each user. No honest file multiplies its size by this much.
std::uint64_t unfolded_limit(std::size_t stored_bytes) {
    return std::min<std::uint64_t>(std::uint64_t{stored_bytes} * 64 + (64U << 10U), limits::sonic_model_bytes);
}

} // namespace

Vector read_vector(ByteReader& reader) {
    return {reader.f32(), reader.f32(), reader.f32()};
}

BlockReader::BlockReader(Memory memory, std::size_t stored_bytes)
    : memory_(std::move(memory)), allowance_(unfolded_limit(stored_bytes)) {}

ByteReader BlockReader::peek(std::string_view part, std::uint32_t address) const {
    const ByteView rest = memory_(address);
    if (rest.empty()) {
        fail("{} is at {:#x}, outside the data", part, address);
    }
    return {rest, Endian::little, "the data"};
}

ByteReader BlockReader::block(std::string part, std::uint32_t address, std::uint64_t size) {
    const ByteView rest = memory_(address);
    if (size > rest.size()) {
        fail("{} takes {} at {:#x}, outside the data", part, counted(size, "byte"), address);
    }
    const std::uint64_t cost = size + part.size();
    if (cost > allowance_) {
        fail("{}: the structures add up to more than troupe's limit for a file of this size", part);
    }
    allowance_ -= cost;
    blocks_.push_back({std::move(part), address, static_cast<std::uint32_t>(size)});
    return {rest.first(static_cast<std::size_t>(size)), Endian::little, "the structure"};
}

ContainerReader::ContainerReader(ByteView bytes, const ContainerKind& kind)
    : bytes_(bytes), blocks_(
                         [this](std::uint32_t address) {
                             const bool inside = address >= model_container.header_bytes && address < data_end();
                             return inside ? bytes_.subspan(address, data_end() - address) : ByteView{};
                         },
                         bytes.size()) {
    check_limit(bytes.size(), limits::sonic_model_bytes, "bytes");
    ByteReader header(bytes, Endian::little);
    header.expect(kind.magic);
    layout_.version = header.u8();
    if (layout_.version > kind.newest_version) {
        fail("this is version {} of the format, and troupe knows up to {}", layout_.version, kind.newest_version);
    }
    const std::uint32_t metadata = version() >= first_version_with_chunks ? header_word(metadata_pointer_offset) : 0;
    layout_.has_metadata = metadata != 0;
    layout_.data_end = layout_.has_metadata ? metadata : static_cast<std::uint32_t>(bytes.size());
    if (layout_.has_metadata) {
        if (metadata < kind.header_bytes || metadata > bytes.size()) {
            fail("the metadata starts at {:#x}, outside the file ({:#x} bytes)", metadata, bytes.size());
        }
        within("metadata", [&] { read_metadata(kind); });
    }
}

std::uint32_t ContainerReader::header_word(std::uint32_t offset) {
    header_end_ = std::max(header_end_, offset + 4);
    return ByteReader(bytes_, Endian::little).slice(offset, 4, "the header").u32();
}

void ContainerReader::read_metadata(const ContainerKind& kind) {
    const ByteReader file(bytes_, Endian::little);
    ByteReader reader = file;
    reader.seek(data_end());
    while (true) {
        std::string tag = reader.text(4);
        ByteReader body = reader.take(reader.u32(), "the chunk");
        if (tag == end_tag) {
            break;
        }
        if (tag == label_tag) {
            layout_.label_chunk = static_cast<std::uint32_t>(chunks_.size());
            read_labels(body, kind.labels_count_from_file_start(version()) ? file : body);
        } else {
            chunks_.push_back({std::move(tag), to_bytes(body.rest())});
            check_limit(chunks_.size(), limits::members, "chunks");
        }
    }
    layout_.tail = to_bytes(reader.rest());
}

void ContainerReader::read_labels(ByteReader table, const ByteReader& names) {
    for (std::uint32_t offset = table.u32(); offset != last_label_mark; offset = table.u32()) {
        ByteReader name = names;
        name.seek(table.u32());
        labels_.emplace_back(offset, name.c_string());
        check_limit(labels_.back().second.size(), limits::sonic_label_bytes, "bytes in a label");
        check_limit(labels_.size(), limits::members, "labels");
    }
}

Layout ContainerReader::finish(const std::function<std::string*(const std::string& part)>& own_label) {
    std::map<std::uint32_t, std::vector<Layout::Block>> unlabelled;
    for (Layout::Block& block : blocks_.finish()) {
        unlabelled[block.offset].push_back(std::move(block));
    }
    for (const auto& [offset, name] : labels_) {
        auto found = unlabelled.extract(offset);
        for (Layout::Block& block :
             found ? std::move(found.mapped()) : std::vector<Layout::Block>{{.offset = offset}}) {
            std::string* own = own_label(block.part);
            (own != nullptr ? *own : block.label) = name;
            layout_.blocks.push_back(std::move(block));
        }
    }
    for (const auto& [offset, blocks] : unlabelled) {
        layout_.blocks.insert(layout_.blocks.end(), blocks.begin(), blocks.end());
    }
    find_gaps();
    return std::move(layout_);
}

void ContainerReader::find_gaps() {
    std::set<std::pair<std::uint32_t, std::uint32_t>> ranges{{data_end(), 0}};
    for (const Layout::Block& block : layout_.blocks) {
        if (block.size != 0) {
            ranges.emplace(block.offset, block.size);
        }
    }
    std::uint32_t covered = header_end_;
    for (const auto& [offset, size] : ranges) {
        if (offset > covered) {
            const ByteView gap = bytes_.subspan(covered, offset - covered);
            const bool padding = gap.size() < 4 && std::all_of(gap.begin(), gap.end(), [](auto b) { return b == 0; });
            if (!padding) {
                layout_.gaps.push_back({covered, to_bytes(gap)});
            }
        }
        covered = std::max(covered, offset + size);
    }
}

} // namespace troupe::sonic
