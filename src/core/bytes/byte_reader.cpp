#include "core/bytes/byte_reader.hpp"

#include "core/fail.hpp"
#include "core/text/text.hpp"

namespace troupe {

std::string ByteReader::c_string() {
    const std::size_t length = as_text(data_.subspan(position_)).find('\0');
    if (length == std::string_view::npos) {
        fail(fmt::format("a string runs past the end of {}", what_));
    }
    std::string result = text(length);
    skip(1);
    return result;
}

void ByteReader::expect(std::string_view magic) {
    const std::string found = text(magic.size());
    if (found != magic) {
        position_ -= magic.size();
        fail(fmt::format("expected {}, but found {}", in_quotes(magic), in_quotes(found)));
    }
}

void ByteReader::seek(std::uint64_t position) {
    if (position > size()) {
        fail(fmt::format("offset {:#x} is past the end of {} ({:#x} bytes)", position, what_, size()));
    }
    position_ = static_cast<std::size_t>(position);
}

std::size_t ByteReader::count(std::uint64_t claimed, std::size_t item_size, std::string_view items) const {
    if (claimed > remaining() / item_size) {
        fail(fmt::format("{} {} can't fit in the {} bytes left of {}", claimed, items, remaining(), what_));
    }
    return static_cast<std::size_t>(claimed);
}

ByteReader ByteReader::slice(std::uint64_t offset, std::uint64_t size, std::string_view what) const {
    if (offset > data_.size() || size > data_.size() - offset) {
        troupe::fail("{} takes {:#x} bytes from {:#x}, past the end of {} at {:#x}", what, size, origin_ + offset,
                     what_, origin_ + data_.size());
    }
    ByteReader part(data_.subspan(static_cast<std::size_t>(offset), static_cast<std::size_t>(size)), endian_, what);
    part.origin_ = origin_ + static_cast<std::size_t>(offset);
    return part;
}

ByteReader ByteReader::take(std::uint64_t size, std::string_view what) {
    ByteReader part = slice(position_, size, what);
    position_ += part.size();
    return part;
}

void ByteReader::fail(std::string_view cause) const {
    troupe::fail("at {:#x}: {}", origin_ + position_, cause);
}

void ByteReader::fail_short(std::uint64_t wanted) const {
    fail(fmt::format("needs {}, but {} ends at {:#x}", counted(wanted, "more byte"), what_, origin_ + size()));
}

} // namespace troupe
