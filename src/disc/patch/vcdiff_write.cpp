#include "core/bytes/byte_writer.hpp"
#include "core/bytes/checksum.hpp"
#include "core/bytes/pieces.hpp"
#include "disc/patch/vcdiff.hpp"
#include "disc/patch/vcdiff_codes.hpp"

namespace troupe::disc {
namespace {

/// xdelta3 takes pieces of up to 16 MiB, and counts through a segment with 32 bits.
constexpr std::uint64_t written_window_bytes = 8U << 20U;
constexpr std::uint64_t widest_segment = 0x7000'0000;

/// Seven bits in each byte, the highest first. All bytes but the last have the top bit set.
void write_number(ByteWriter& out, std::uint64_t number) {
    unsigned shift = 0;
    while (number >> shift >= 0x80) {
        shift += 7;
    }
    for (; shift > 0; shift -= 7) {
        out.u8(static_cast<std::uint8_t>(number >> shift | 0x80U));
    }
    out.u8(static_cast<std::uint8_t>(number & 0x7FU));
}

/// One window's share of the target and of the copies.
struct WindowPlan {
    std::uint64_t start = 0;
    std::uint64_t end = 0;
    std::uint64_t segment_start = 0;
    std::uint64_t segment_end = 0;
    std::vector<Copy> copies;
};

/// Takes from `copies` those that end within the window.
WindowPlan plan_window(std::uint64_t start, std::uint64_t target_bytes, std::span<const Copy>& copies) {
    WindowPlan plan{start, std::min(start + written_window_bytes, target_bytes)};
    for (; !copies.empty() && copies.front().to < plan.end; copies = copies.subspan(1)) {
        const Copy& whole = copies.front();
        const std::uint64_t to = std::max(whole.to, start);
        const Copy part{to, whole.from + (to - whole.to), std::min(whole.to + whole.size, plan.end) - to};
        const std::uint64_t low = plan.copies.empty() ? part.from : std::min(plan.segment_start, part.from);
        const std::uint64_t high = std::max(plan.segment_end, part.from + part.size);
        if (high - low > widest_segment) {
            plan.end = to;
            break;
        }
        plan.segment_start = low;
        plan.segment_end = high;
        plan.copies.push_back(part);
        if (whole.to + whole.size > plan.end) {
            break;
        }
    }
    return plan;
}

class WindowWriter {
public:
    /// `piece` has the window's bytes of `target`.
    WindowWriter(const WindowPlan& plan, const File& target, ByteView piece)
        : plan_(plan), target_(target), piece_(piece) {
        std::size_t done = 0;
        for (const Copy& copy : plan.copies) {
            const auto at = static_cast<std::size_t>(copy.to - plan.start);
            write_new_bytes(done, at);
            write_copy(copy.from - plan.segment_start, copy.size);
            done = at + static_cast<std::size_t>(copy.size);
        }
        write_new_bytes(done, piece.size());
        data_.append(short_data_.finish());
    }

    void append_to(Pieces& patch) {
        ByteWriter sizes(Endian::big);
        write_number(sizes, piece_.size());
        sizes.u8(0); // No section is compressed.
        write_number(sizes, data_.size());
        write_number(sizes, instructions_.size());
        write_number(sizes, addresses_.size());
        sizes.u32(adler32(piece_));

        ByteWriter header(Endian::big);
        header.u8(plan_.copies.empty() ? vcdiff::has_checksum : vcdiff::has_checksum | vcdiff::copies_source);
        if (!plan_.copies.empty()) {
            write_number(header, plan_.segment_end - plan_.segment_start);
            write_number(header, plan_.segment_start);
        }
        write_number(header, sizes.size() + data_.size() + instructions_.size() + addresses_.size());
        header.bytes(sizes.finish());
        patch.append(header.finish());
        patch.append(data_.file(""));
        patch.append(instructions_.finish());
        patch.append(addresses_.finish());
    }

private:
    void write_new_bytes(std::size_t start, std::size_t end) {
        constexpr std::size_t shortest_run = 16;
        for (std::size_t at = start, run_end = start; at < end; at = run_end) {
            while (run_end < end && piece_[run_end] == piece_[at]) {
                ++run_end;
            }
            if (run_end - at >= shortest_run) {
                write_add(start, at);
                instructions_.u8(vcdiff::run_code);
                write_number(instructions_, run_end - at);
                short_data_.u8(piece_[at]);
                start = run_end;
            }
        }
        write_add(start, end);
    }

    void write_add(std::size_t start, std::size_t end) {
        constexpr std::size_t longest_in_code = 17;
        constexpr std::size_t worth_a_read = 4096;
        const std::size_t size = end - start;
        if (size > longest_in_code) {
            instructions_.u8(vcdiff::add_code);
            write_number(instructions_, size);
        } else if (size > 0) {
            instructions_.u8(static_cast<std::uint8_t>(vcdiff::add_code + size));
        }
        if (size >= worth_a_read) {
            data_.append(short_data_.finish());
            data_.append(target_, plan_.start + start, size);
        } else {
            short_data_.bytes(piece_.subspan(start, size));
        }
    }

    void write_copy(std::uint64_t address, std::uint64_t size) {
        std::size_t mode = vcdiff::start_mode;
        std::uint64_t distance = address;
        for (std::size_t i = 0; i < cache_.nearby.size(); ++i) {
            if (cache_.nearby[i] <= address && address - cache_.nearby[i] < distance) {
                mode = vcdiff::first_near_mode + i;
                distance = address - cache_.nearby[i];
            }
        }
        cache_.remember(address);
        instructions_.u8(static_cast<std::uint8_t>(vcdiff::copy_code + mode * vcdiff::codes_a_mode));
        write_number(instructions_, size);
        write_number(addresses_, distance);
    }

    const WindowPlan& plan_;
    const File& target_;
    ByteView piece_;
    vcdiff::AddressCache cache_;
    Pieces data_;
    ByteWriter short_data_{Endian::big}; ///< What follows `data_`.
    ByteWriter instructions_{Endian::big};
    ByteWriter addresses_{Endian::big};
};

} // namespace

File write_vcdiff(const File& target, std::span<const Copy> copies, std::string_view comment,
                  const OnProgress& on_progress) {
    ByteWriter header(Endian::big);
    header.text(vcdiff::magic);
    header.u8(comment.empty() ? 0 : vcdiff::has_comment);
    if (!comment.empty()) {
        write_number(header, comment.size());
        header.text(comment);
    }
    Pieces patch;
    patch.append(header.finish());

    Bytes piece;
    for (std::uint64_t done = 0; done < target.size();) {
        const WindowPlan plan = plan_window(done, target.size(), copies);
        piece.resize(static_cast<std::size_t>(plan.end - plan.start));
        target.read_into(plan.start, piece);
        WindowWriter(plan, target, piece).append_to(patch);
        on_progress(done = plan.end, target.size());
    }
    return patch.file(target.path());
}

} // namespace troupe::disc
