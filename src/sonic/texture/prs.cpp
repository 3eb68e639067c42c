#include "sonic/texture/prs.hpp"

#include "core/bytes/bits.hpp"
#include "core/fail.hpp"

#include <utility>

namespace troupe::sonic {
namespace {

// A near copy takes one byte, and a far copy two, or three if it is long.
constexpr std::size_t near_window = 256;
constexpr std::size_t longest_near_copy = 5;
constexpr std::size_t far_window = 8192;
constexpr std::size_t longest_short_copy = 9;
constexpr std::size_t longest_copy = 256;

struct PrsCopy {
    std::size_t length = 0;
    std::size_t distance = 0;
};

/// Control bits and bytes share the stream. A control byte comes only when a bit is needed and none is left.
class PrsReader {
public:
    explicit PrsReader(ByteView stream) : stream_(stream) {}

    std::uint8_t byte() {
        if (at_ == stream_.size()) {
            fail("the PRS data has no end mark in its {} bytes; the file is cut short, or it isn't PRS", at_);
        }
        return stream_[at_++];
    }

    unsigned bit() {
        if (bits_ == 1) {
            bits_ = byte() | 0x100U;
        }
        const unsigned lowest = bits_ & 1U;
        bits_ >>= 1U;
        return lowest;
    }

    /// Its length is 0 at the end mark.
    PrsCopy copy() {
        if (bit() == 0) {
            const unsigned high = bit();
            const std::size_t length = 2 * high + bit() + 2;
            return {length, near_window - byte()};
        }
        const unsigned low = byte();
        const unsigned word = low | unsigned{byte()} << 8U;
        if (word == 0) {
            return {};
        }
        return {(word & 7U) != 0 ? (word & 7U) + 2 : byte() + 1U, far_window - (word >> 3U)};
    }

    [[nodiscard]] std::size_t position() const { return at_; }

private:
    ByteView stream_;
    std::size_t at_ = 0;
    unsigned bits_ = 1; ///< The unread ones, below a set bit.
};

class PrsWriter {
public:
    void literal(std::uint8_t value) {
        bits({1});
        byte(value);
    }

    void copy(PrsCopy copy) {
        if (copy.distance <= near_window && copy.length <= longest_near_copy) {
            bits({0, 0, (copy.length - 2) / 2, copy.length % 2});
            byte(near_window - copy.distance);
            return;
        }
        const bool is_long = copy.length > longest_short_copy;
        far_copy((far_window - copy.distance) << 3U | (is_long ? 0 : copy.length - 2));
        if (is_long) {
            byte(copy.length - 1);
        }
    }

    Bytes finish() {
        far_copy(0);
        return std::move(stream_);
    }

private:
    void byte(std::size_t value) { stream_.push_back(static_cast<std::uint8_t>(value)); }

    void bits(std::initializer_list<std::size_t> values) {
        for (const std::size_t value : values) {
            if (bit_count_ % 8 == 0) {
                control_ = stream_.size();
                byte(0);
            }
            stream_[control_] |= static_cast<std::uint8_t>(value << bit_count_++ % 8);
        }
    }

    void far_copy(std::size_t word) {
        bits({0, 1});
        byte(word);
        byte(word >> 8U);
    }

    Bytes stream_;
    std::size_t control_ = 0;
    std::size_t bit_count_ = 0;
};

/// Chains the positions that open with the same two bytes, from new to old.
class PrsMatcher {
public:
    explicit PrsMatcher(ByteView data) : data_(data) {}

    /// The longest copy that saves room, or one of length 0. `at` must never fall from one call to the next.
    PrsCopy find(std::size_t at) {
        constexpr int most_tries = 48;
        const std::size_t most = std::min(longest_copy, data_.size() - at);
        if (most < 2) {
            return {};
        }
        for (; chained_ <= at; ++chained_) {
            std::size_t& newest = newest_[data_[chained_] | unsigned{data_[chained_ + 1]} << 8U];
            older_[chained_ % far_window] = std::exchange(newest, chained_ + 1);
        }
        PrsCopy best;
        std::size_t link = older_[at % far_window];
        // The whole window's distance could be written as the end mark, so it is never used.
        for (int tries = 0; tries < most_tries && link != 0 && at - (link - 1) < far_window && best.length < most;
             ++tries) {
            const std::size_t from = link - 1;
            const std::uint8_t* here = &data_[at];
            const auto length = static_cast<std::size_t>(std::mismatch(here, here + most, &data_[from]).first - here);
            if (length > best.length && (length > 2 || at - from <= near_window)) {
                best = {length, at - from};
            }
            link = older_[from % far_window];
        }
        return best;
    }

private:
    ByteView data_;
    // Both hold a position plus one, and 0 for none.
    std::vector<std::size_t> newest_ = std::vector<std::size_t>(1U << 16U);
    std::vector<std::size_t> older_ = std::vector<std::size_t>(far_window);
    std::size_t chained_ = 0;
};

} // namespace

Bytes unpack_prs(ByteView stream) {
    PrsReader reader(stream);
    Bytes data;
    while (data.size() <= most_prs_bytes) {
        if (reader.bit() != 0) {
            data.push_back(reader.byte());
            continue;
        }
        const PrsCopy copy = reader.copy();
        if (copy.length == 0) {
            return data;
        }
        if (copy.distance > data.size()) {
            fail("at {:#x}: a PRS copy reaches back {} bytes, before the start of the data; the file is damaged, or it "
                 "isn't PRS",
                 reader.position(), copy.distance);
        }
        data.resize(data.size() + copy.length);
        std::uint8_t* const end = data.data() + data.size();
        for (std::uint8_t* to = end - copy.length; to != end; ++to) {
            *to = *(to - copy.distance);
        }
    }
    fail("it unpacks to more than troupe's limit of {} bytes", most_prs_bytes);
}

Bytes pack_prs(ByteView data) {
    check_limit(data.size(), most_prs_bytes, "bytes in a PRS file");
    PrsMatcher matcher(data);
    PrsWriter writer;
    for (std::size_t at = 0; at < data.size();) {
        const PrsCopy copy = matcher.find(at);
        copy.length == 0 ? writer.literal(data[at]) : writer.copy(copy);
        at += std::max<std::size_t>(copy.length, 1);
    }
    return writer.finish();
}

std::string prs_signature(ByteView start) {
    constexpr unsigned four_literals = 0xF;
    return start.size() > 4 && (start[0] & four_literals) == four_literals ? std::string(as_text(start.subspan(1, 4)))
                                                                           : "";
}

} // namespace troupe::sonic
