#pragma once

#include "disc/disc.hpp"

#include <map>

namespace troupe::disc {

/// The parts of a disc that nothing uses yet.
class Space {
public:
    explicit Space(std::uint64_t size) : gaps_{{size, 0}} {}

    /// Marks a range as used. Parts of it may be used already.
    void take(Extent range);

    [[nodiscard]] bool is_free(Extent range) const;

    /// The first multiple of `alignment`, at or after `from`, where `size` bytes are free.
    [[nodiscard]] std::optional<std::uint64_t> find(std::uint64_t size, std::size_t alignment,
                                                    std::uint64_t from = 0) const;

    [[nodiscard]] std::vector<Extent> gaps() const;

private:
    std::map<std::uint64_t, std::uint64_t> gaps_; ///< Each gap's start, by its end.
};

/// What the disc's files and tables leave of its first `size` bytes.
[[nodiscard]] Space unused_space(const Disc& disc, std::uint64_t size);

} // namespace troupe::disc
