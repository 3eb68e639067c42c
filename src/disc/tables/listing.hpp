#pragma once

#include "disc/disc.hpp"

/// What reading any console's table needs: names that are safe, limits, and the check that nothing overlaps.
namespace troupe::disc {

/// A disc's text, which is nearly always ASCII, as UTF-8. It ends at the first NUL.
/// Japanese studios left names in Shift-JIS on the discs of every region.
[[nodiscard]] std::string text_of(ByteView bytes, bool may_be_japanese = true);

/// Makes the paths of one table's files and folders, within troupe's limits.
class PathMaker {
public:
    /// Refuses a name that would lead out of its folder. `at` is the entry's offset, for the message.
    [[nodiscard]] std::string make(const std::string& folder, ByteView name, std::uint64_t at);

private:
    std::size_t count_ = 0;
    std::uint64_t bytes_ = 0;
};

/// A range of the image, and what a message calls it.
struct Use {
    Extent range;
    std::string what;
};

/// Refuses parts that overlap, or that reach past the image's end.
void check_uses(const File& image, std::vector<Use> tables, std::span<const Entry> files);

/// The file with this path in any letter case, or null.
[[nodiscard]] const Entry* find_entry(std::span<const Entry> files, std::string_view path);

} // namespace troupe::disc
