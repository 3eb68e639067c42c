#include "core/bytes/byte_reader.hpp"
#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "evilengine/filler.hpp"
#include "evilengine/hip/archive_blocks.hpp"
#include "evilengine/rules.hpp"

#include <set>

namespace troupe::evilengine {
namespace {

struct HeaderCounts {
    std::uint32_t assets = 0;
    std::uint32_t layers = 0;
};

HeaderCounts header_counts(const Archive& archive) {
    const Block* block = find_block(archive.blocks, "PACK", "PCNT");
    if (block == nullptr || block->fields.size() < sizeof(HeaderCounts)) {
        return {};
    }
    ByteReader in(block->fields, Endian::big);
    return {in.u32(), in.u32()};
}

class ArchiveChecker {
public:
    explicit ArchiveChecker(const Archive& archive) : archive_(archive) {}

    Findings run() {
        check_ids();
        check_layer_lists();
        if (archive_.layout) {
            check_counts();
            check_placement();
        }
        check_checksums();
        return std::move(findings_);
    }

private:
    [[nodiscard]] std::string name(std::size_t index) const { return in_quotes(label_of(archive_.assets[index])); }
    static std::string asset_pointer(std::size_t index) { return fmt::format("/assets/{}", index); }

    void check_ids() {
        for (std::size_t i = 0; i < archive_.assets.size(); ++i) {
            if (const std::size_t first = indices_.at(archive_.assets[i].id); first != i) {
                findings_.push_back(rules::duplicate_id.at(
                    asset_pointer(i), "{} has the ID {}, as {} does; the game finds only one of them", name(i),
                    format_id(archive_.assets[i].id), name(first)));
            }
        }
    }

    void check_layer_lists() {
        std::set<AssetId> listed;
        for (std::size_t i = 0; i < archive_.layers.size(); ++i) {
            const std::vector<AssetId>& ids = archive_.layers[i].assets;
            for (std::size_t k = 0; k < ids.size() && findings_.size() < most_findings; ++k) {
                const std::string pointer = fmt::format("/layers/{}/assets/{}", i, k);
                if (!indices_.contains(ids[k])) {
                    findings_.push_back(
                        rules::missing_asset
                            .advising(
                                fmt::format("Add the asset with `troupe put --as {}`, or go back to an earlier copy.",
                                            format_id(ids[k])))
                            .at(pointer, "layer {} lists {}, which no asset has; the game follows a null pointer", i,
                                format_id(ids[k])));
                } else if (!listed.insert(ids[k]).second) {
                    findings_.push_back(rules::listed_twice.at(
                        pointer, "layer {} lists {} again, so the game may load the wrong bytes after it", i,
                        name(indices_.at(ids[k]))));
                }
            }
        }
        for (const std::size_t index : layers_.back()) {
            if (!listed.contains(archive_.assets[index].id)) {
                findings_.push_back(rules::no_layer.at(asset_pointer(index),
                                                       "{} is in no layer, so the game never loads it", name(index)));
            }
        }
    }

    void check_counts() {
        if (counts_.assets != archive_.assets.size() || counts_.layers != archive_.layers.size()) {
            const bool overruns = counts_.assets < archive_.assets.size() || counts_.layers < archive_.layers.size();
            findings_.push_back(
                rules::wrong_count.as(overruns ? Severity::error : Severity::warning)
                    .at("",
                        "the header counts {} and {}, but there are {} and {}; the game sizes its tables by the "
                        "header",
                        counted(counts_.assets, "asset"), counted(counts_.layers, "layer"), archive_.assets.size(),
                        archive_.layers.size()));
        }
    }

    void check_placement() {
        for (std::size_t layer = 0; layer < archive_.layers.size(); ++layer) {
            check_layer_is_contiguous(layer);
        }
        std::vector<Extent> extents;
        for (const Asset& asset : archive_.assets) {
            extents.push_back({asset.offset, asset.offset + asset.data.size(), extents.size()});
        }
        for (const auto& [index, other] : find_overlaps(extents)) {
            findings_.push_back(rules::overlap.at(asset_pointer(index),
                                                  "{} starts inside {}, so one of them probably has the wrong data",
                                                  name(index), name(other)));
        }
    }

    void check_layer_is_contiguous(std::size_t layer) {
        const std::vector<std::size_t>& members = layers_[layer];
        for (std::size_t k = 1; k < members.size(); ++k) {
            const Asset& before = archive_.assets[members[k - 1]];
            const std::uint64_t expected = before.offset + before.data.size() + before.plus;
            if (const std::uint32_t offset = archive_.assets[members[k]].offset; offset != expected) {
                findings_.push_back(rules::layer_gap.at(
                    asset_pointer(members[k]),
                    "{} starts at {:#x}, but layer {} expects it at {:#x}; the game reads a layer in one "
                    "piece, and may take the wrong bytes for it",
                    name(members[k]), offset, layer, expected));
                return;
            }
        }
    }

    void check_checksums() {
        std::vector<std::size_t> stale;
        for (std::size_t i = 0; i < archive_.assets.size(); ++i) {
            const Asset& asset = archive_.assets[i];
            if (has_checksum(asset) && asset.data.size() > 0 && asset_checksum(asset.data.read()) != asset.checksum) {
                stale.push_back(i);
            }
        }
        if (stale.empty()) {
            return;
        }
        findings_.push_back(rules::stale_checksum.at(
            asset_pointer(stale.front()),
            "the checksum of {}{} doesn't match the data, which has been changed since; the game doesn't "
            "test it",
            name(stale.front()), stale.size() > 1 ? " and " + counted(stale.size() - 1, "other asset") : ""));
    }

    /// A damaged layer can list millions of IDs.
    static constexpr std::size_t most_findings = 1000;

    const Archive& archive_;
    std::map<AssetId, std::size_t> indices_ = index_assets(archive_);
    std::vector<std::vector<std::size_t>> layers_ = assets_by_layer(archive_);
    HeaderCounts counts_ = header_counts(archive_);
    Findings findings_;
};

} // namespace

Findings check(const Archive& archive) {
    return ArchiveChecker(archive).run();
}

} // namespace troupe::evilengine
