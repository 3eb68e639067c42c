#pragma once

#include "core/bytes/bits.hpp"

#include <utility>

namespace troupe {

/// ByteReader's mirror. Pass sizes and counts through `narrow`, so that none is cut short silently.
class ByteWriter {
public:
    explicit ByteWriter(Endian endian) : endian_(endian) {}

    template <class T> void write(T value) {
        fill(sizeof value);
        patch(size() - sizeof value, value);
    }

    void u8(std::uint8_t value) { data_.push_back(value); }
    void u16(std::uint16_t value) { write(value); }
    void u32(std::uint32_t value) { write(value); }
    void u64(std::uint64_t value) { write(value); }
    void i16(std::int16_t value) { write(value); }
    void i32(std::int32_t value) { write(value); }
    void f32(float value) { write(bit_cast<std::uint32_t>(value)); }

    void bytes(ByteView bytes) { data_.insert(data_.end(), bytes.begin(), bytes.end()); }
    void text(std::string_view text) { bytes(as_bytes(text)); }

    void c_string(std::string_view string) {
        text(string);
        u8(0);
    }

    void fill(std::size_t count, std::uint8_t value = 0) { data_.resize(size() + count, value); }
    void align(std::size_t multiple, std::uint8_t value = 0) { data_.resize(round_up(size(), multiple), value); }

    /// Overwrites a number that is already written: a size or offset that wasn't known then.
    template <class T> void patch(std::size_t position, T value) {
        value = in_order(value, endian_);
        std::memcpy(&data_.at(position + sizeof value - 1) - (sizeof value - 1), &value, sizeof value);
    }

    void reserve(std::size_t capacity) { data_.reserve(capacity); }
    void set_endian(Endian endian) { endian_ = endian; }
    [[nodiscard]] Endian endian() const { return endian_; }
    [[nodiscard]] std::size_t size() const { return data_.size(); }

    /// Hands the bytes over, and leaves the writer empty.
    [[nodiscard]] Bytes finish() { return std::exchange(data_, {}); }

private:
    Bytes data_;
    Endian endian_;
};

} // namespace troupe
