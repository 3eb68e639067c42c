#pragma once

#include "core/bytes/bits.hpp"

#include <string>

namespace troupe {

/// A cursor that can't leave its bytes: reading past the end is an Error that says where.
/// `what` names the bytes in messages ("the table"), and must outlive the reader.
class ByteReader {
public:
    ByteReader(ByteView data, Endian endian, std::string_view what = "the file")
        : data_(data), endian_(endian), what_(what) {}

    template <class T> T read() {
        T value;
        std::memcpy(&value, bytes(sizeof value).data(), sizeof value);
        return in_order(value, endian_);
    }

    std::uint8_t u8() { return read<std::uint8_t>(); }
    std::uint16_t u16() { return read<std::uint16_t>(); }
    std::uint32_t u32() { return read<std::uint32_t>(); }
    std::uint64_t u64() { return read<std::uint64_t>(); }
    std::int16_t i16() { return read<std::int16_t>(); }
    std::int32_t i32() { return read<std::int32_t>(); }
    float f32() { return bit_cast<float>(u32()); }

    ByteView bytes(std::uint64_t count) {
        if (count > remaining()) {
            fail_short(count);
        }
        const ByteView view = data_.subspan(position_, static_cast<std::size_t>(count));
        position_ += view.size();
        return view;
    }

    ByteView rest() { return bytes(remaining()); }

    /// Exactly `count` bytes, NULs included.
    std::string text(std::uint64_t count) { return std::string(as_text(bytes(count))); }

    /// Up to the next NUL, which is consumed.
    std::string c_string();

    /// Consumes a signature, or fails with what stands there instead.
    void expect(std::string_view magic);

    void skip(std::uint64_t count) { bytes(count); }
    void seek(std::uint64_t position);
    void align(std::size_t multiple) { skip(round_up(position_, multiple) - position_); }

    /// Returns `claimed` if that many `items` of `item_size` bytes fit in what remains. Call it before allocating.
    [[nodiscard]] std::size_t count(std::uint64_t claimed, std::size_t item_size, std::string_view items) const;

    /// A reader over a range of this one. Its positions count from 0, and its messages from the outermost start.
    [[nodiscard]] ByteReader slice(std::uint64_t offset, std::uint64_t size, std::string_view what) const;

    /// Consumes `size` bytes, as a slice.
    ByteReader take(std::uint64_t size, std::string_view what);

    /// Throws an Error that opens with the present offset.
    [[noreturn]] void fail(std::string_view cause) const;

    [[nodiscard]] std::size_t position() const { return position_; }
    [[nodiscard]] std::size_t size() const { return data_.size(); }
    [[nodiscard]] std::size_t remaining() const { return data_.size() - position_; }
    [[nodiscard]] bool at_end() const { return remaining() == 0; }
    [[nodiscard]] Endian endian() const { return endian_; }
    void set_endian(Endian endian) { endian_ = endian; }

private:
    [[noreturn]] void fail_short(std::uint64_t wanted) const;

    ByteView data_;
    Endian endian_;
    std::string_view what_;
    std::size_t position_ = 0;
    std::size_t origin_ = 0;
};

} // namespace troupe
