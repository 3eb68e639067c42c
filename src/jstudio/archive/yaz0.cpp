#include "core/bytes/byte_reader.hpp"
#include "core/bytes/byte_writer.hpp"
#include "core/fail.hpp"
#include "troupe/core/limits.hpp"
#include "troupe/jstudio/archive.hpp"

namespace troupe::jstudio {
namespace {

constexpr std::size_t yaz0_header_size = 16;
constexpr std::size_t yaz0_alignment = 32;
constexpr std::size_t window = 4096;
constexpr std::size_t shortest_match = 3;
constexpr std::size_t long_match = 18; // From here on, the length has a byte of its own.
constexpr std::size_t longest_match = long_match + 255;
constexpr std::size_t copy_chunk = 16;

struct Match {
    std::size_t length = 0;
    std::size_t distance = 0;
};

/// May write up to `copy_chunk` bytes too many.
void copy_match(std::uint8_t* to, Match match) {
    const std::uint8_t* from = to - match.distance;
    if (match.distance >= copy_chunk) {
        for (std::size_t i = 0; i < match.length; i += copy_chunk) {
            std::memcpy(to + i, from + i, copy_chunk);
        }
    } else {
        for (std::size_t i = 0; i < match.length; ++i) {
            to[i] = from[i];
        }
    }
}

/// Also gives the bytes of the stream that it used.
std::pair<Bytes, std::size_t> unpack(ByteView stream, std::size_t size) {
    Bytes data(size + longest_match + copy_chunk);
    std::uint8_t* const out = data.data();
    std::size_t at = 0;
    std::size_t done = 0;
    const auto next = [&]() -> std::size_t {
        if (at == stream.size()) {
            fail("the Yaz0 stream ends after {} of its {} bytes; the file is cut short", done, size);
        }
        return stream[at++];
    };

    while (done < size) {
        const std::size_t flags = next();
        for (std::size_t bit = 0x80; bit != 0 && done < size; bit >>= 1U) {
            if ((flags & bit) != 0) {
                out[done] = static_cast<std::uint8_t>(next());
                ++done;
                continue;
            }
            const std::size_t high = next();
            const std::size_t distance = ((high & 0xFU) << 8U | next()) + 1;
            const std::size_t length = high >> 4U != 0 ? (high >> 4U) + 2 : next() + long_match;
            if (distance > done) {
                fail("at {:#x}: a Yaz0 match reaches back {} bytes, before the start of the data",
                     yaz0_header_size + at, distance);
            }
            copy_match(out + done, {length, distance});
            done += length;
        }
    }
    data.resize(size);
    return {std::move(data), at};
}

/// Finds the longest match in the window, and of those the farthest.
///
/// Positions that open with the same three bytes are chained from old to new. A longer match must share every
/// three bytes of the one found, so the search moves to the shortest such chain as the match grows.
class MatchFinder {
public:
    explicit MatchFinder(ByteView data) : data_(data) {}

    /// `at` must never fall from one call to the next.
    Match find(std::size_t at) {
        const std::size_t most = std::min(longest_match, data_.size() - at);
        if (most < shortest_match) {
            return {};
        }
        chain_up_to(at + most - shortest_match);

        Match best{shortest_match - 1, 0};
        std::size_t shift = 0;
        std::size_t untried = 0;
        for (std::size_t place = link(at).oldest; place < at + shift;) {
            const std::size_t from = place - std::min(place, shift);
            const bool promising = place >= untried + shift && data_[from + best.length] == data_[at + best.length];
            place = link(place).newer;
            const std::size_t length = promising ? common_length(from, at, most) : 0;
            if (length <= best.length) {
                continue;
            }
            const std::size_t rarest = length < most ? rarest_shift(at, shift, best.length - 1, length - 2) : shift;
            best = {length, at - from};
            untried = from + 1;
            if (length == most) {
                break;
            }
            if (rarest != shift) {
                shift = rarest;
                place = link(at + shift).oldest;
            }
        }
        return best.distance != 0 ? best : Match{};
    }

private:
    struct Link {
        std::uint32_t newer = 0;
        std::uint32_t oldest = 0; ///< Of its chain, within this position's own window.
        std::uint32_t count = 0;
    };

    struct Chain {
        std::uint32_t oldest = 0;
        std::uint32_t newest = 0;
        std::uint32_t count = 0;
    };

    static constexpr std::size_t ring = 2 * window;
    static constexpr unsigned hash_bits = 14;

    Link& link(std::size_t at) { return links_[at % ring]; }

    Chain& chain(std::size_t at) {
        const std::uint32_t three = data_[at] << 16U | data_[at + 1] << 8U | data_[at + 2];
        return chains_[three * 2654435761U >> (32 - hash_bits)];
    }

    void chain_up_to(std::size_t last) {
        for (; chained_ <= last; ++chained_) {
            if (chained_ > window) {
                Chain& expired = chain(chained_ - window - 1);
                expired.oldest = link(chained_ - window - 1).newer;
                --expired.count;
            }
            Chain& joined = chain(chained_);
            (joined.count == 0 ? joined.oldest : link(joined.newest).newer) = chained_;
            joined.newest = chained_;
            link(chained_) = {0, joined.oldest, joined.count++};
        }
    }

    std::size_t rarest_shift(std::size_t at, std::size_t rarest, std::size_t first, std::size_t last) {
        for (std::size_t shift = first; shift <= last; ++shift) {
            rarest = link(at + shift).count < link(at + rarest).count ? shift : rarest;
        }
        return rarest;
    }

    [[nodiscard]] std::size_t common_length(std::size_t from, std::size_t at, std::size_t most) const {
        std::size_t length = 0;
        while (length + 8 <= most && std::memcmp(&data_[from + length], &data_[at + length], 8) == 0) {
            length += 8;
        }
        while (length < most && data_[from + length] == data_[at + length]) {
            ++length;
        }
        return length;
    }

    ByteView data_;
    std::vector<Link> links_ = std::vector<Link>(ring);
    std::vector<Chain> chains_ = std::vector<Chain>(1U << hash_bits);
    std::uint32_t chained_ = 0;
};

/// Writes literals and matches in groups of eight, each after its byte of flags.
class GroupWriter {
public:
    explicit GroupWriter(Bytes& out) : out_(&out) {}

    void literal(std::uint8_t byte) {
        open_item();
        (*out_)[flags_at_] |= bit_;
        out_->push_back(byte);
    }

    void match(Match match) {
        open_item();
        const std::size_t nibble = match.length < long_match ? match.length - 2 : 0;
        out_->push_back(static_cast<std::uint8_t>(nibble << 4U | (match.distance - 1) >> 8U));
        out_->push_back(static_cast<std::uint8_t>(match.distance - 1));
        if (nibble == 0) {
            out_->push_back(static_cast<std::uint8_t>(match.length - long_match));
        }
    }

    /// Opens the next group if this one is full.
    void spare_flags() { open_item(); }

private:
    void open_item() {
        bit_ >>= 1U;
        if (bit_ == 0) {
            bit_ = 0x80;
            flags_at_ = out_->size();
            out_->push_back(0);
        }
    }

    Bytes* out_;
    std::size_t flags_at_ = 0;
    std::uint8_t bit_ = 0;
};

void pack(const Yaz0& yaz0, Bytes& out) {
    const ByteView data = yaz0.data;
    MatchFinder finder(data);
    GroupWriter groups(out);
    for (std::size_t at = 0; at < data.size();) {
        Match match = finder.find(at);
        if (match.length == 0) {
            groups.literal(data[at++]);
            continue;
        }
        // Nintendo's encoder looks one byte ahead, and no further once that has paid.
        if (const Match later = finder.find(at + 1); later.length >= match.length + 2) {
            groups.literal(data[at++]);
            match = later;
        }
        groups.match(match);
        at += match.length;
    }
    if (yaz0.spare_flags) {
        groups.spare_flags();
    }
}

} // namespace

Yaz0 read_yaz0(ByteView bytes) {
    ByteReader in(bytes, Endian::big);
    in.expect("Yaz0");
    const std::uint32_t size = in.u32();
    Yaz0 yaz0{.padded = bytes.size() % yaz0_alignment == 0};
    std::copy_n(in.bytes(yaz0.reserved.size()).begin(), yaz0.reserved.size(), yaz0.reserved.begin());

    constexpr std::uint64_t best_ratio = longest_match / 3;
    if (size > in.remaining() * best_ratio) {
        fail("the Yaz0 header claims {} bytes, which the {} that follow it can't hold", size, in.remaining());
    }
    check_limit(size, limits::file_bytes, "unpacked bytes");
    auto [data, used] = unpack(in.rest(), size);
    yaz0.data = std::move(data);
    yaz0.spare_flags = bytes.size() - yaz0_header_size - used == (yaz0.padded ? yaz0_alignment : 1);
    return yaz0;
}

Bytes write_yaz0(const Yaz0& yaz0) {
    check_limit(yaz0.data.size(), limits::file_bytes, "unpacked bytes");
    ByteWriter header(Endian::big);
    header.text("Yaz0");
    header.u32(static_cast<std::uint32_t>(yaz0.data.size()));
    header.bytes(yaz0.reserved);

    Bytes out = header.finish();
    pack(yaz0, out);
    out.resize(round_up(out.size(), yaz0.padded ? yaz0_alignment : 1));
    return out;
}

} // namespace troupe::jstudio
