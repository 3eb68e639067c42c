#include "core/bytes/bits.hpp"
#include "core/bytes/byte_writer.hpp"
#include "core/bytes/compare.hpp"
#include "core/bytes/pieces.hpp"
#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "sonic/voices/layout.hpp"

#include <algorithm>
#include <tuple>

namespace troupe::sonic {
namespace {

struct BankRange {
    std::uint64_t start = 0;
    std::uint64_t end = 0;
};

/// New content in place of a range of the old file.
struct BankCut {
    BankRange old;
    std::size_t entry = 0;
    std::uint64_t padding_before = 0;
    std::uint64_t padding_after = 0;
    std::uint64_t new_start = 0;
    std::uint64_t new_end = 0;
};

/// All that the directory points to, so that a cut can stay clear of it.
class BankRanges {
public:
    explicit BankRanges(const Bank& bank) {
        for (const BankEntry& entry : bank.entries) {
            add(entry.offset, entry.size);
            if (entry.name_offset != 0) {
                const Bytes name = bank.file.read(
                    entry.name_offset, std::min<std::uint64_t>(longest_dat_name, bank.file.size() - entry.name_offset));
                add(entry.name_offset, before_nul(as_text(name)).size() + 1);
            }
        }
        if (bank.names_offset != 0) {
            add(bank.names_offset, afs_name_record_bytes * bank.entries.size());
            add(bank.names_pointer, afs_pointer_bytes);
        }
        std::sort(starts_.begin(), starts_.end());
        std::sort(ends_.begin(), ends_.end());
    }

    /// Whether nothing but the entry itself has bytes in its range or, if it is empty, on both sides of it.
    [[nodiscard]] bool is_alone(BankRange range) const {
        const auto begun = std::lower_bound(starts_.begin(), starts_.end(), range.end) - starts_.begin();
        const auto ended = std::upper_bound(ends_.begin(), ends_.end(), range.start) - ends_.begin();
        return begun - ended == (range.end > range.start ? 1 : 0);
    }

    [[nodiscard]] std::uint64_t next_start(std::uint64_t from, std::uint64_t otherwise) const {
        const auto next = std::lower_bound(starts_.begin(), starts_.end(), from);
        return next != starts_.end() ? *next : otherwise;
    }

private:
    void add(std::uint64_t start, std::uint64_t size) {
        if (size > 0) {
            starts_.push_back(start);
            ends_.push_back(start + size);
        }
    }

    std::vector<std::uint64_t> starts_;
    std::vector<std::uint64_t> ends_;
};

/// An empty entry's offset may be anything. New content goes where the entries' order puts it: before the next one that
/// has bytes, or else before the table of names.
std::vector<std::uint64_t> places_of_entries(const Bank& bank) {
    std::vector<std::uint64_t> places(bank.entries.size());
    std::uint64_t next = bank.file.size();
    const auto lies_before_names = [&](const BankEntry& entry) {
        return entry.size == 0 || entry.offset < bank.names_offset;
    };
    if (bank.names_offset != 0 && std::all_of(bank.entries.begin(), bank.entries.end(), lies_before_names)) {
        next = bank.names_offset;
    }
    for (std::size_t i = places.size(); i-- > 0;) {
        next = places[i] = bank.entries[i].size > 0 ? bank.entries[i].offset : next;
    }
    return places;
}

/// An entry keeps its place if it has that to itself, and otherwise goes to the end. What follows stays aligned.
std::vector<BankCut> plan_cuts(const Bank& bank, const std::map<std::size_t, File>& changes) {
    const BankLayout layout = layout_of_bank(bank.kind);
    const BankRanges ranges(bank);
    const std::uint64_t file_end = bank.file.size();
    const std::uint64_t first_free =
        std::max<std::uint64_t>(layout.directory_end(bank.entries.size()), bank.names_pointer + 1);
    const std::vector<std::uint64_t> places = places_of_entries(bank);
    std::vector<BankCut> cuts;
    for (const auto& change : changes) {
        const BankEntry& entry = bank.entries.at(change.first);
        BankRange old{places[change.first], places[change.first] + entry.size};
        if (old.start < first_free || !ranges.is_alone(old)) {
            old = {file_end, file_end};
        } else if (entry.size > 0) {
            old.end = std::min(round_up(old.end, layout.alignment), ranges.next_start(old.end, file_end));
        }
        cuts.push_back({old, change.first});
    }
    std::sort(cuts.begin(), cuts.end(), [](const BankCut& a, const BankCut& b) {
        return std::tie(a.old.start, a.old.end, a.entry) < std::tie(b.old.start, b.old.end, b.entry);
    });
    std::uint64_t old_end = 0;
    std::uint64_t new_end = 0;
    for (BankCut& cut : cuts) {
        new_end += cut.old.start - old_end;
        cut.new_start = cut.old.start == file_end ? round_up(new_end, layout.alignment) : new_end;
        cut.padding_before = cut.new_start - new_end;
        const std::uint64_t data_end = cut.new_start + changes.at(cut.entry).size();
        const std::uint64_t remainder = cut.old.end == file_end ? 0 : cut.old.end % layout.alignment;
        cut.padding_after = (remainder + layout.alignment - data_end % layout.alignment) % layout.alignment;
        cut.new_end = data_end + cut.padding_after;
        old_end = cut.old.end;
        new_end = cut.new_end;
    }
    return cuts;
}

std::uint32_t moved_offset(std::span<const BankCut> cuts, std::uint32_t offset) {
    const auto after =
        std::partition_point(cuts.begin(), cuts.end(), [&](const BankCut& cut) { return cut.old.end <= offset; });
    return after == cuts.begin() ? offset
                                 : narrow<std::uint32_t>((after - 1)->new_end + offset - (after - 1)->old.end,
                                                         "a member's place in the archive");
}

Bytes new_directory(const Bank& bank, std::span<const BankCut> cuts, const std::map<std::size_t, File>& changes) {
    std::vector<BankEntry> entries = bank.entries;
    for (BankEntry& entry : entries) {
        entry.offset = entry.offset <= bank.file.size() ? moved_offset(cuts, entry.offset) : entry.offset;
        entry.name_offset = moved_offset(cuts, entry.name_offset);
    }
    for (const BankCut& cut : cuts) {
        entries[cut.entry].offset = narrow<std::uint32_t>(cut.new_start, "a member's place in the archive");
        entries[cut.entry].size = narrow<std::uint32_t>(changes.at(cut.entry).size(), "a member's size");
    }
    ByteWriter writer(Endian::little);
    writer.bytes(bank.file.head(layout_of_bank(bank.kind).entries_offset));
    for (const BankEntry& entry : entries) {
        if (bank.kind != BankKind::afs) {
            writer.u32(entry.name_offset);
        }
        writer.u32(entry.offset);
        writer.u32(entry.size);
    }
    return writer.finish();
}

} // namespace

File write_bank(const Bank& bank, const std::map<std::size_t, File>& changes) {
    // A member that comes back as it was keeps its packing and its padding.
    std::map<std::size_t, File> contents = changes;
    std::erase_if(contents, [&](const auto& change) {
        try {
            return have_same_bytes(bank.member(change.first), change.second);
        } catch (const Error&) {
            return false; // A damaged member can still be replaced.
        }
    });
    const std::vector<BankCut> cuts = plan_cuts(bank, contents);
    Pieces pieces;
    pieces.append(new_directory(bank, cuts, contents));
    std::uint64_t copied = pieces.size();
    const auto copy_until = [&](std::uint64_t end) { pieces.append(bank.file, copied, end - copied); };
    if (bank.names_offset != 0) {
        ByteWriter pointer(Endian::little);
        pointer.u32(moved_offset(cuts, bank.names_offset));
        copy_until(bank.names_pointer);
        pieces.append(pointer.finish());
        copied = pieces.size();
    }
    for (const BankCut& cut : cuts) {
        copy_until(cut.old.start);
        pieces.append_zeros(cut.padding_before);
        pieces.append(contents.at(cut.entry));
        pieces.append_zeros(cut.padding_after);
        copied = cut.old.end;
    }
    copy_until(bank.file.size());
    return pieces.file(bank.file.path());
}

} // namespace troupe::sonic
