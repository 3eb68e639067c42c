#include "disc/space.hpp"

#include "core/bytes/bits.hpp"

namespace troupe::disc {

void Space::take(Extent range) {
    auto gap = gaps_.upper_bound(range.offset);
    while (range.size > 0 && gap != gaps_.end() && gap->second < range.end()) {
        if (gap->second < range.offset) {
            gaps_.emplace(range.offset, gap->second);
        }
        if (gap->first > range.end()) {
            gap->second = range.end();
            return;
        }
        gap = gaps_.erase(gap);
    }
}

bool Space::is_free(Extent range) const {
    const auto gap = gaps_.lower_bound(range.end());
    return gap != gaps_.end() && gap->second <= range.offset;
}

std::optional<std::uint64_t> Space::find(std::uint64_t size, std::size_t alignment, std::uint64_t from) const {
    for (auto gap = gaps_.lower_bound(from); gap != gaps_.end(); ++gap) {
        if (const std::uint64_t start = round_up(std::max(gap->second, from), alignment); start + size <= gap->first) {
            return start;
        }
    }
    return std::nullopt;
}

std::vector<Extent> Space::gaps() const {
    std::vector<Extent> all;
    all.reserve(gaps_.size());
    for (const auto& [end, start] : gaps_) {
        all.push_back({start, end - start});
    }
    return all;
}

Space unused_space(const Disc& disc, std::uint64_t size) {
    Space space(size);
    for (const Extent& part : disc.reserved) {
        space.take(part);
    }
    for (const Entry& file : disc.files) {
        space.take(file.data);
    }
    return space;
}

} // namespace troupe::disc
