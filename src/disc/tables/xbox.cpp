// An Xbox disc (XDVDFS): each folder is a binary tree of entries.

#include "core/bytes/byte_reader.hpp"
#include "core/bytes/compare.hpp"
#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "core/text/unicode.hpp"
#include "disc/storage/blocks.hpp"
#include "disc/tables/listing.hpp"
#include "disc/tables/tables.hpp"

#include <set>

namespace troupe::disc {
namespace {

constexpr std::string_view xbox_magic = "MICROSOFT*XBOX*MEDIA";
constexpr std::uint64_t xbox_descriptor = 0x10000;
constexpr std::uint64_t two_layer_dvd_bytes = 8'543'666'176;

std::optional<std::uint64_t> xbox_base(const File& image) {
    constexpr std::uint64_t in_full_dump = 0x1830'0000;
    for (const std::uint64_t base : {std::uint64_t{0}, in_full_dump}) {
        if (has_at(image, base + xbox_descriptor, xbox_magic)) {
            return base;
        }
    }
    return std::nullopt;
}

class XboxReader {
public:
    explicit XboxReader(Disc& disc) : disc_(disc) {}

    void read() {
        const Extent descriptor{disc_.base + xbox_descriptor, sector_bytes};
        const Bytes bytes = read_part(disc_.image.plain, descriptor.offset, descriptor.size, "its descriptor");
        ByteReader in(bytes, Endian::little);
        in.expect(xbox_magic);
        tables_.push_back({descriptor, "the descriptor"});
        read_folder("", read_extent(in));
        check_uses(disc_.image.plain, tables_, disc_.files);
        for (const Use& table : tables_) {
            disc_.reserved.push_back(table.range);
        }
    }

private:
    struct Node {
        std::size_t left = 0;
        std::size_t right = 0;
        bool is_folder = false;
        Entry entry;
    };

    Extent read_extent(ByteReader& in) const { return {disc_.base + std::uint64_t{in.u32()} * sector_bytes, in.u32()}; }

    Node read_node(const std::string& folder, ByteReader in, std::uint64_t at) {
        constexpr std::uint8_t folder_attribute = 0x10;
        Node node{in.u16() * 4U, in.u16() * 4U};
        node.entry.record = at + 4;
        node.entry.data = read_extent(in);
        node.is_folder = (in.u8() & folder_attribute) != 0;
        node.entry.path = paths_.make(folder, in.bytes(in.u8()), at);
        return node;
    }

    /// A folder's entries, in the tree's order.
    std::vector<Node> read_tree(const std::string& folder, Extent table, const std::string& what) {
        constexpr std::size_t reach_of_links = 0x40000 + sector_bytes;
        const Bytes bytes =
            read_part(disc_.image.plain, table.offset, std::min<std::uint64_t>(table.size, reach_of_links), what);
        std::vector<Node> nodes;
        std::vector<Node> waiting;
        std::set<std::size_t> seen;
        bool has_next = !as_text(bytes).starts_with("\xFF\xFF");
        for (std::size_t next = 0; has_next || !waiting.empty();) {
            if (!has_next) {
                nodes.push_back(std::move(waiting.back()));
                waiting.pop_back();
                next = nodes.back().right;
            } else if (!seen.insert(next).second) {
                fail("at {:#x}: {} is damaged: its entries link to each other in a cycle", table.offset + next, what);
            } else {
                within(fmt::format("{} at {:#x}", what, table.offset), [&] {
                    ByteReader in(bytes, Endian::little, "the folder");
                    in.seek(next);
                    waiting.push_back(read_node(folder, in, table.offset + next));
                });
                next = waiting.back().left;
            }
            has_next = next != 0;
        }
        return nodes;
    }

    void read_folder(const std::string& path, Extent table) {
        if (table.size == 0) {
            return;
        }
        const std::string what = path.empty() ? "the top folder" : "the folder " + printable(path);
        if (!folders_.insert(table.offset).second) {
            fail("at {:#x}: {} is damaged: another folder has the same entries, which makes a cycle", table.offset,
                 what);
        }
        tables_.push_back({table, what});
        for (Node& node : read_tree(path, table, what)) {
            if (node.is_folder) {
                read_folder(node.entry.path, node.entry.data);
            } else {
                disc_.files.push_back(std::move(node.entry));
            }
        }
    }

    Disc& disc_;
    PathMaker paths_;
    std::vector<Use> tables_;
    std::set<std::uint64_t> folders_;
};

/// The game's program has a certificate that names it.
Release read_certificate(const File& program) {
    constexpr std::size_t certificate_bytes = 0xB0;
    constexpr std::size_t title_characters = 40;
    constexpr auto regions = std::to_array<std::string_view>({"America", "Japan", "Europe"}); // One bit each.

    const Bytes header = program.head(0x1000);
    if (header.size() < 0x11C || !as_text(header).starts_with("XBEH")) {
        return {};
    }
    ByteReader in(header, Endian::little);
    const std::uint32_t base_address = in.slice(0x104, 4, "").u32();
    const std::uint64_t offset = in.slice(0x118, 4, "").u32() - base_address;
    if (offset + certificate_bytes > header.size()) {
        return {};
    }
    in.seek(offset + 8);
    Release release{.id = format_id(in.u32())};
    for (ByteReader title = in.take(2 * title_characters, "the title"); !title.at_end();) {
        const char32_t code = title.u16();
        if (code == 0) {
            break;
        }
        append_utf8(release.title, code >= 0xD800 && code < 0xE000 ? U'?' : code);
    }
    in.seek(offset + 0xA0);
    const std::uint32_t region_bits = in.u32();
    for (std::size_t i = 0; i < regions.size(); ++i) {
        if ((region_bits >> i & 1U) != 0) {
            release.region += fmt::format("{}{}", release.region.empty() ? "" : " and ", regions[i]);
        }
    }
    in.skip(4);
    release.number = in.u32() + 1;
    release.revision = in.u32();
    return release;
}

} // namespace

bool is_xbox(const File& image) {
    return xbox_base(image).has_value();
}

Disc read_xbox(const Image& image) {
    Disc disc{.image = image, .console = Console::xbox, .base = xbox_base(image.plain).value_or(0)};
    disc.capacity = std::max(two_layer_dvd_bytes, image.plain.size() - disc.base);
    XboxReader(disc).read();
    if (const Entry* program = find_entry(disc.files, "default.xbe")) {
        disc.release = read_certificate(disc.open(*program));
    }
    return disc;
}

} // namespace troupe::disc
