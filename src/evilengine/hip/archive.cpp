#include "troupe/evilengine/archive.hpp"

#include "core/bytes/byte_reader.hpp"
#include "core/bytes/byte_writer.hpp"
#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "core/text/unicode.hpp"
#include "evilengine/filler.hpp"
#include "evilengine/hip/archive_blocks.hpp"
#include "troupe/core/limits.hpp"

#include <tuple>

namespace troupe::evilengine {
namespace {

constexpr std::size_t tag_bytes = 4;
constexpr std::size_t block_header_bytes = 8;

/// The blocks that hold nothing but other blocks, each with its parent.
bool is_container(std::string_view parent, std::string_view tag) {
    return parent.empty() ? tag == "PACK" || tag == "DICT" || tag == "STRM"
                          : parent == "DICT" && (tag == "ATOC" || tag == "LTOC");
}

/// A string ends with one NUL or two, whichever makes its length even.
void write_label(ByteWriter& out, std::string_view label) {
    const std::string text = to_windows_1252(label);
    out.c_string(text);
    out.fill(1 - text.size() % 2);
}

class ArchiveReader {
public:
    explicit ArchiveReader(const File& file) : file_(file) {}

    Archive read() {
        if (!is_archive(file_)) {
            fail("at 0x0: this is not a HIP/HOP archive: it doesn't start with \"HIPA\"");
        }
        check_limit(file_.size(), limits::file_bytes, "bytes");
        archive_.blocks = read_outer_blocks({0, file_.size()}, "");
        for (const std::string_view tag : {"ATOC", "LTOC"}) {
            if (find_block(archive_.blocks, "DICT", tag) == nullptr) {
                fail("the file ends at {:#x} without the directory's {} block", file_.size(), tag);
            }
        }
        if (!archive_.layout) {
            fail("the file ends at {:#x} without the DPAK block, which holds the assets' data", file_.size());
        }
        attach_data(*archive_.layout);
        detect_origin(archive_);
        return std::move(archive_);
    }

private:
    /// The file's own blocks and those of `STRM`, read a header at a time so that the assets' data stays unread.
    std::vector<Block> read_outer_blocks(Extent area, std::string_view parent) {
        std::vector<Block> blocks;
        for (std::uint64_t at = area.start; at < area.end;) {
            if (parent.empty() && archive_.layout && !opens_tag(at)) {
                archive_.trailer = file_.read(at, area.end - at);
                break;
            }
            Block block;
            const Extent body = read_header({at, area.end}, parent, block.tag);
            const bool is_first = is_first_of(block.tag, parent);
            if (is_first && block.tag == "STRM" && parent.empty()) {
                block.children = read_outer_blocks(body, "STRM");
            } else if (is_first && block.tag == "DPAK" && !parent.empty()) {
                // Its padding count is wrong in most modded archives, so it is kept but never used.
                block.fields = file_.read(body.start, std::min<std::uint64_t>(4, body.end - body.start));
                archive_.layout = DataArea{static_cast<std::uint32_t>(body.start + block.fields.size()),
                                           static_cast<std::uint32_t>(body.end)};
            } else if (is_first && is_container(parent, block.tag)) {
                head_ = file_.read(0, body.end);
                const ByteReader in(head_, Endian::big);
                block.children = read_blocks(in.slice(body.start, body.end - body.start, "the block"), block.tag);
            } else {
                block.fields = file_.read(body.start, body.end - body.start);
            }
            blocks.push_back(std::move(block));
            at = body.end;
        }
        return blocks;
    }

    [[nodiscard]] bool opens_tag(std::uint64_t at) const {
        const std::uint8_t first = file_.read(at, 1)[0];
        return (first >= 'A' && first <= 'Z') || (first >= 'a' && first <= 'z');
    }

    Extent read_header(Extent rest, std::string_view parent, std::string& tag) {
        const std::string_view whole = parent.empty() ? "the file" : parent;
        if (rest.end - rest.start < block_header_bytes) {
            fail("at {:#x}: {} ends inside a block's header", rest.start, whole);
        }
        const Bytes header = file_.read(rest.start, block_header_bytes);
        ByteReader in(header, Endian::big);
        tag = in.text(tag_bytes);
        const Extent body{rest.start + block_header_bytes, rest.start + block_header_bytes + in.u32()};
        if (body.end > rest.end) {
            fail("at {:#x}: block {} runs to {:#x}, past the end of {} at {:#x}; the file is cut short or damaged",
                 rest.start, in_quotes(tag), body.end, whole, rest.end);
        }
        return body;
    }

    /// Counts a block. The engine reads one directory and one data area, so a second is kept unread.
    bool is_first_of(const std::string& tag, std::string_view parent) {
        constexpr std::size_t blocks_a_member = 3;
        check_limit(++block_count_, blocks_a_member * limits::members, "blocks");
        const bool matters = is_container(parent, tag) || (parent == "STRM" && tag == "DPAK");
        return matters && ++seen_[tag] == 1;
    }

    std::vector<Block> read_blocks(ByteReader in, std::string_view parent) {
        std::vector<Block> blocks;
        std::size_t entries = 0;
        while (!in.at_end()) {
            Block block{.tag = in.text(tag_bytes), .entries_before = entries};
            // Quoting takes long, and a directory has thousands of blocks with a few tags.
            std::string& what = block_titles_[block.tag];
            if (what.empty()) {
                what = "block " + in_quotes(block.tag);
            }
            ByteReader body = in.take(in.u32(), what);
            const bool is_first = is_first_of(block.tag, parent);
            if (parent == "ATOC" && block.tag == "AHDR") {
                within(fmt::format("asset {}", entries++), [&] { read_asset(body); });
            } else if (parent == "LTOC" && block.tag == "LHDR") {
                within(fmt::format("layer {}", entries++), [&] { read_layer(body); });
            } else {
                if (is_first) {
                    block.children = read_blocks(body, block.tag);
                } else {
                    if (parent == "AHDR" && block.tag == "ADBG" && find_block(blocks, "ADBG") == nullptr) {
                        read_asset_label(body, archive_.assets.back());
                    }
                    block.fields = to_bytes(body.rest());
                }
                blocks.push_back(std::move(block));
            }
        }
        return blocks;
    }

    void read_asset(ByteReader in) {
        check_limit(archive_.assets.size() + 1, limits::members, "assets");
        Asset& asset = archive_.assets.emplace_back();
        asset.id = in.u32();
        asset.type = from_windows_1252(in.text(tag_bytes));
        asset.offset = in.u32();
        extents_.push_back({asset.offset, std::uint64_t{asset.offset} + in.u32()});
        asset.plus = in.u32();
        asset.flags = in.u32();
        asset.blocks = read_blocks(in, "AHDR");
    }

    std::string read_label(ByteReader& in) {
        const std::string text = in.c_string();
        const ByteView padding = in.bytes(1 - text.size() % 2);
        if (!padding.empty() && padding.front() != 0) {
            label_filler_.push_back({static_cast<std::uint32_t>(padding.data() - head_.data()), to_bytes(padding)});
        }
        return from_windows_1252(text);
    }

    void read_asset_label(ByteReader& in, Asset& asset) {
        asset.alignment = in.i32();
        asset.name = read_label(in);
        asset.source_file = read_label(in);
        asset.checksum = in.u32();
    }

    void read_layer(ByteReader in) {
        Layer layer{.type = in.u32()};
        layer.assets.resize(in.count(in.u32(), sizeof(AssetId), "asset IDs"));
        std::generate(layer.assets.begin(), layer.assets.end(), [&] { return in.u32(); });
        layer.blocks = read_blocks(in, "LHDR");
        archive_.layers.push_back(std::move(layer));
    }

    void attach_data(DataArea& area) {
        std::uint64_t total = 0;
        for (std::size_t i = 0; i < extents_.size(); ++i) {
            const auto [start, end, index] = extents_[i];
            Asset& asset = archive_.assets[i];
            if (start == end) {
                continue;
            }
            if (start < area.start || end > area.end) {
                fail("{}: its data, from {:#x} to {:#x}, lies outside the archive's data area, from {:#x} to {:#x}",
                     printable(label_of(asset)), start, end, area.start, area.end);
            }
            total += end - start;
            asset.data = file_.slice(file_.path(), start, end - start);
        }
        check_limit(total, limits::file_bytes, "bytes of overlapping assets");
        area.filler = find_filler(file_, {area.start, area.end}, extents_, archive_padding);
        area.filler.insert(area.filler.begin(), label_filler_.begin(), label_filler_.end());
    }

    const File& file_;
    Bytes head_; ///< The file up to the end of the block in hand, so that offsets count from its start.
    Archive archive_;
    std::vector<Extent> extents_;
    std::vector<Filler> label_filler_;
    std::map<std::string, int> seen_;
    std::map<std::string, std::string> block_titles_;
    std::size_t block_count_ = 0;
};

/// Writes all blocks, around a data area that holds only padding.
class DirectoryWriter {
public:
    DirectoryWriter(const Archive& archive, std::size_t data_size) : archive_(archive), data_size_(data_size) {
        for (const std::string_view tag : {"ATOC", "LTOC"}) {
            if (find_block(archive.blocks, "DICT", tag) == nullptr) {
                fail("the archive has no {} block", tag);
            }
        }
        constexpr std::size_t room_for_last_blocks = 4096;
        out_.reserve((archive.layout ? archive.layout->end : 0) + room_for_last_blocks);
        write_blocks(archive.blocks);
        out_.bytes(archive.trailer);
        if (data_start_ == 0) {
            fail("the archive has no DPAK block");
        }
    }

    [[nodiscard]] std::size_t data_start() const { return data_start_; }
    [[nodiscard]] Bytes finish() { return out_.finish(); }

private:
    template <class Body> void write_block(std::string_view tag, const Body& write_body) {
        write_tag(tag);
        out_.u32(0);
        const std::size_t start = out_.size();
        write_body();
        out_.patch(start - sizeof(std::uint32_t), narrow<std::uint32_t>(out_.size() - start, "a block's length"));
    }

    void write_tag(std::string_view tag) {
        if (tag.size() != tag_bytes) {
            fail("{} must have four characters", in_quotes(tag));
        }
        out_.text(tag);
    }

    void write_blocks(std::span<const Block> blocks) {
        for (const Block& block : blocks) {
            write_block(block.tag, [&] { write_contents(block); });
        }
    }

    void write_contents(const Block& block) {
        out_.bytes(block.fields);
        if (&block == asset_list_) {
            write_entries(block.children, archive_.assets);
        } else if (&block == layer_list_) {
            write_entries(block.children, archive_.layers);
        } else if (&block == data_) {
            data_start_ = out_.size();
            out_.fill(data_size_, archive_padding);
        } else {
            write_blocks(block.children);
        }
    }

    template <class Entry> void write_entries(std::span<const Block> others, const std::vector<Entry>& entries) {
        for (std::size_t i = 0; i < entries.size(); ++i) {
            for (; !others.empty() && others.front().entries_before <= i; others = others.subspan(1)) {
                write_blocks(others.first(1));
            }
            write_entry(entries[i]);
        }
        write_blocks(others);
    }

    void write_entry(const Asset& asset) {
        write_block("AHDR", [&] {
            out_.u32(asset.id);
            write_tag(to_windows_1252(asset.type));
            out_.u32(asset.offset);
            out_.u32(narrow<std::uint32_t>(asset.data.size(), "an asset's size"));
            out_.u32(asset.plus);
            out_.u32(asset.flags);
            const Block* label = find_block(asset.blocks, "ADBG");
            for (const Block& block : asset.blocks) {
                write_block(block.tag, [&] {
                    if (&block == label) {
                        write_asset_label(asset);
                    }
                    write_contents(block);
                });
            }
        });
    }

    void write_asset_label(const Asset& asset) {
        out_.i32(asset.alignment);
        write_label(out_, asset.name);
        write_label(out_, asset.source_file);
        out_.u32(asset.checksum);
    }

    void write_entry(const Layer& layer) {
        write_block("LHDR", [&] {
            out_.u32(layer.type);
            out_.u32(narrow<std::uint32_t>(layer.assets.size(), "a layer's asset count"));
            for (const AssetId id : layer.assets) {
                out_.u32(id);
            }
            write_blocks(layer.blocks);
        });
    }

    const Archive& archive_;
    const Block* asset_list_ = find_block(archive_.blocks, "DICT", "ATOC");
    const Block* layer_list_ = find_block(archive_.blocks, "DICT", "LTOC");
    const Block* data_ = find_block(archive_.blocks, "STRM", "DPAK");
    std::size_t data_size_;
    std::size_t data_start_ = 0;
    ByteWriter out_{Endian::big};
};

Bytes write_laid_out(const Archive& archive, const DataArea& area) {
    DirectoryWriter writer(archive, area.end - area.start);
    Bytes bytes = writer.finish();
    const auto is_outside = [&](const Asset& asset) {
        return asset.data.size() > 0 && (asset.offset < area.start || asset.offset + asset.data.size() > area.end);
    };
    if (writer.data_start() != area.start || !put_filler(area.filler, bytes) ||
        std::any_of(archive.assets.begin(), archive.assets.end(), is_outside)) {
        fail("the archive has changed since it was laid out");
    }
    for (const Asset& asset : archive.assets) {
        if (const auto size = static_cast<std::size_t>(asset.data.size()); size > 0) {
            asset.data.read_into(0, std::span(bytes).subspan(asset.offset, size));
        }
    }
    return bytes;
}

} // namespace

bool Asset::operator==(const Asset& other) const {
    const auto fields = [](const Asset& a) {
        return std::tie(a.id, a.type, a.name, a.source_file, a.flags, a.alignment, a.checksum, a.offset, a.plus,
                        a.blocks);
    };
    return fields(*this) == fields(other) && data.read() == other.data.read();
}

const Asset* Archive::find(AssetId id) const {
    const auto found = std::find_if(assets.begin(), assets.end(), [&](const Asset& asset) { return asset.id == id; });
    return found == assets.end() ? nullptr : &*found;
}

std::string label_of(const Asset& asset) {
    return asset.name.empty() ? format_id(asset.id) : asset.name;
}

bool is_archive(const File& file) {
    return file.starts_with("HIPA");
}

Archive read_archive(const File& file) {
    return within(file.path(), [&] { return ArchiveReader(file).read(); });
}

std::uint64_t data_area_start(const Archive& archive) {
    return DirectoryWriter(archive, 0).data_start();
}

Bytes write_archive(const Archive& archive) {
    if (archive.layout) {
        return write_laid_out(archive, *archive.layout);
    }
    Archive placed = archive;
    lay_out(placed);
    return write_archive(placed);
}

} // namespace troupe::evilengine
