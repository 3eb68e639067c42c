#include "disc/patch/copies.hpp"

#include "core/bytes/bits.hpp"
#include "core/bytes/pieces.hpp"

namespace troupe::disc {
namespace {

/// The bytes by which a place in the old file is found. Archives put their assets on multiples of this.
constexpr std::size_t key_bytes = 16;

/// Shorter copies cost the patch more than the bytes would.
constexpr std::size_t shortest_copy = 8;

/// Reads a file here and there, and keeps at most `slots` pages of it, which is a power of two.
class Pages {
public:
    Pages(const File& file, std::size_t slots) : file_(file), size_(file.size()), slots_(slots) {}

    [[nodiscard]] std::uint64_t size() const { return size_; }

    /// Bytes from `offset` on: `key_bytes` or more, unless the file ends. They last until the next call.
    ByteView at(std::uint64_t offset) {
        if (offset >= size_) {
            return {};
        }
        const std::uint64_t number = offset / page_bytes;
        Slot& slot = slots_[static_cast<std::size_t>(number & (slots_.size() - 1))];
        if (slot.bytes.empty() || slot.number != number) {
            const std::uint64_t start = number * page_bytes;
            slot.bytes.resize(static_cast<std::size_t>(std::min(page_bytes + key_bytes, size_ - start)));
            file_.read_into(start, slot.bytes);
            slot.number = number;
        }
        return ByteView(slot.bytes).subspan(static_cast<std::size_t>(offset % page_bytes));
    }

private:
    static constexpr std::uint64_t page_bytes = 32U << 10U;

    struct Slot {
        std::uint64_t number = 0;
        Bytes bytes;
    };

    const File& file_;
    std::uint64_t size_;
    std::vector<Slot> slots_;
};

/// Finds the first place in a file that opens with a key. The places are `spacing` apart, or more in a large file.
class KeyIndex {
public:
    KeyIndex(Pages& file, std::uint64_t spacing) : stride_(round_up(file.size() / most_keys + 1, spacing)) {
        std::size_t slots = 2;
        while (slots < 2 * (file.size() / stride_ + 1)) {
            slots *= 2;
        }
        slots_.resize(slots);
        seen_.resize(slots);
        // The table is too large for the processor's cache, so its slots are fetched in batches.
        constexpr std::uint32_t batch = 32;
        const auto places = static_cast<std::uint32_t>((file.size() + stride_ - key_bytes) / stride_);
        std::array<std::uint64_t, batch> hashes{};
        for (std::uint32_t first = 0; first < places; first += batch) {
            const std::uint32_t count = std::min(batch, places - first);
            for (std::uint32_t i = 0; i < count; ++i) {
                hashes[i] = hash_of(file.at((first + i) * stride_));
                __builtin_prefetch(&slots_[home_of(hashes[i])]);
                seen_[home_of(hashes[i])] |= bit_of(hashes[i]);
            }
            for (std::uint32_t i = 0; i < count; ++i) {
                if (Slot& slot = slots_[slot_for(hashes[i])]; slot.tag == 0) {
                    slot = {tag_of(hashes[i]), first + i};
                }
            }
        }
    }

    /// Much quicker than `find`, and false for nearly all the keys that it wouldn't find.
    [[nodiscard]] bool may_have(ByteView key) const {
        const std::uint64_t hash = hash_of(key);
        return (seen_[home_of(hash)] & bit_of(hash)) != 0;
    }

    /// Very rarely, other bytes stand there.
    [[nodiscard]] std::optional<std::uint64_t> find(ByteView key) const {
        const Slot& slot = slots_[slot_for(hash_of(key))];
        return slot.tag == 0 ? std::nullopt : std::optional(slot.place * stride_);
    }

private:
    static constexpr std::uint64_t most_keys = (1U << 21U) - 2;

    struct Slot {
        std::uint32_t tag = 0; ///< 0 while it is empty.
        std::uint32_t place = 0;
    };

    static std::uint64_t hash_of(ByteView key) {
        std::array<std::uint64_t, 2> words{};
        std::memcpy(words.data(), key.data(), key_bytes);
        std::uint64_t hash = 0;
        for (const std::uint64_t word : words) {
            hash = (hash ^ word) * 0x9E37'79B9'7F4A'7C15U;
            hash = (hash ^ (hash >> 32U)) * 0xD6E8'FEB8'6659'FD93U;
        }
        return hash ^ (hash >> 32U);
    }

    static std::uint32_t tag_of(std::uint64_t hash) { return static_cast<std::uint32_t>(hash >> 32U) | 1U; }

    static std::uint8_t bit_of(std::uint64_t hash) { return static_cast<std::uint8_t>(1U << (hash >> 61U)); }

    [[nodiscard]] std::size_t home_of(std::uint64_t hash) const {
        return static_cast<std::size_t>(hash) & (slots_.size() - 1);
    }

    [[nodiscard]] std::size_t slot_for(std::uint64_t hash) const {
        std::size_t at = home_of(hash);
        while (slots_[at].tag != 0 && slots_[at].tag != tag_of(hash)) {
            at = home_of(at + 1);
        }
        return at;
    }

    std::uint64_t stride_;
    std::vector<Slot> slots_;
    Bytes seen_; ///< A bit for each key, in the byte of its first slot.
};

class CopyFinder {
public:
    CopyFinder(const File& old, const File& fresh, std::uint64_t spacing)
        : old_(old, 512), fresh_(fresh, 4), index_(old_, spacing) {}

    std::vector<Copy> find() {
        std::vector<Copy> copies;
        Copy last;
        for (std::uint64_t at = 0; at + shortest_copy <= fresh_.size();) {
            const std::optional<Copy> copy = copy_at(at, last);
            if (!copy) {
                at = next_chance(at + 1, last);
                continue;
            }
            last = extended_back(*copy, last.to + last.size);
            copies.push_back(last);
            at = last.to + last.size;
        }
        return copies;
    }

private:
    /// A table in which only some fields changed goes on where the last copy would. Anything else is looked up.
    std::optional<Copy> copy_at(std::uint64_t at, const Copy& last) {
        Copy best = measured(at, last.from + (at - last.to));
        if (const ByteView key = fresh_.at(at); key.size() >= key_bytes) {
            if (const std::optional<std::uint64_t> from = index_.find(key); from && *from != best.from) {
                const Copy other = measured(at, *from);
                best = other.size > best.size ? other : best;
            }
        }
        return best.size >= shortest_copy ? std::optional(best) : std::nullopt;
    }

    /// Passes quickly over new bytes, to a place where `copy_at` may find something, or to the end of a page.
    std::uint64_t next_chance(std::uint64_t at, const Copy& last) {
        const ByteView a = fresh_.at(at);
        const ByteView b = old_.at(last.from + (at - last.to));
        const std::size_t size = b.empty() ? a.size() : std::min(a.size(), b.size());
        std::size_t i = 0;
        while (i + key_bytes <= size && !index_.may_have(a.subspan(i)) &&
               (b.empty() || std::memcmp(&a[i], &b[i], shortest_copy) != 0)) {
            ++i;
        }
        return at + i;
    }

    Copy measured(std::uint64_t to, std::uint64_t from) {
        for (Copy copy{to, from};;) {
            const ByteView a = fresh_.at(to + copy.size);
            const ByteView b = old_.at(from + copy.size);
            const std::size_t count = std::min(a.size(), b.size());
            if (count == 0 || a[0] != b[0]) {
                return copy;
            }
            copy.size +=
                std::memcmp(a.data(), b.data(), count) == 0
                    ? count
                    : static_cast<std::size_t>(std::mismatch(a.data(), a.data() + count, b.data()).first - a.data());
        }
    }

    Copy extended_back(Copy copy, std::uint64_t limit) {
        while (copy.to > limit && copy.from > 0 && fresh_.at(copy.to - 1)[0] == old_.at(copy.from - 1)[0]) {
            copy = {copy.to - 1, copy.from - 1, copy.size + 1};
        }
        return copy;
    }

    Pages old_;
    Pages fresh_;
    KeyIndex index_;
};

} // namespace

std::vector<Copy> find_copies(const File& old, const File& fresh) {
    return CopyFinder(old, fresh, key_bytes).find();
}

File sharing_with(const File& old, const File& fresh) {
    constexpr std::uint64_t worth_a_read = 4096;
    Pieces pieces;
    const auto hold_up_to = [&](std::uint64_t end) { pieces.append(fresh.read(pieces.size(), end - pieces.size())); };
    // A long copy has several of these few keys in it.
    for (const Copy& copy : CopyFinder(old, fresh, worth_a_read / 8).find()) {
        if (copy.size >= worth_a_read) {
            hold_up_to(copy.to);
            pieces.append(old, copy.from, copy.size);
        }
    }
    hold_up_to(fresh.size());
    return pieces.file(fresh.path());
}

} // namespace troupe::disc
