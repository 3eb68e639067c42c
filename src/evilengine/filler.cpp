#include "evilengine/filler.hpp"

#include <algorithm>

namespace troupe::evilengine {
namespace {

void sort_extents(std::vector<Extent>& records) {
    std::erase_if(records, [](const Extent& record) { return record.start == record.end; });
    std::stable_sort(records.begin(), records.end(),
                     [](const Extent& a, const Extent& b) { return a.start < b.start; });
}

} // namespace

std::vector<Filler> find_filler(const File& file, Extent area, std::vector<Extent> records, std::uint8_t padding) {
    sort_extents(records);
    records.push_back({area.end, area.end});
    std::vector<Filler> filler;
    std::uint64_t covered = area.start;
    for (const Extent& record : records) {
        if (record.start > covered) {
            Bytes gap = file.read(covered, record.start - covered);
            if (std::any_of(gap.begin(), gap.end(), [&](std::uint8_t byte) { return byte != padding; })) {
                filler.push_back({static_cast<std::uint32_t>(covered), std::move(gap)});
            }
        }
        covered = std::max(covered, record.end);
    }
    return filler;
}

bool put_filler(std::span<const Filler> filler, std::span<std::uint8_t> bytes) {
    for (const Filler& part : filler) {
        if (std::uint64_t{part.offset} + part.bytes.size() > bytes.size()) {
            return false;
        }
        std::copy(part.bytes.begin(), part.bytes.end(), bytes.begin() + part.offset);
    }
    return true;
}

std::vector<std::pair<std::size_t, std::size_t>> find_overlaps(std::vector<Extent> records) {
    sort_extents(records);
    std::vector<std::pair<std::size_t, std::size_t>> overlaps;
    Extent furthest;
    for (const Extent& record : records) {
        if (record.start < furthest.end) {
            overlaps.emplace_back(record.index, furthest.index);
        }
        furthest = record.end > furthest.end ? record : furthest;
    }
    return overlaps;
}

} // namespace troupe::evilengine
