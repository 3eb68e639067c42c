#include "audio/files/decoders.hpp"
#include "core/bytes/byte_reader.hpp"

namespace troupe::audio {

File rest_of(const File& file, std::uint64_t offset) {
    offset = std::min(offset, file.size());
    return file.slice(file.path(), offset, file.size() - offset);
}

std::uint64_t find_mark(const File& file, std::string_view mark, std::uint64_t from) {
    // The mark is most often right here, so the blocks start small.
    for (std::uint64_t step = 64; from < file.size();
         from += step, step = std::min<std::uint64_t>(step * 2, 1U << 18U)) {
        const Bytes block = file.read(from, std::min(step + mark.size(), file.size() - from));
        if (const std::size_t found = as_text(block).find(mark); found != std::string_view::npos) {
            return from + found;
        }
    }
    return file.size();
}

File without_leading_tags(File file) {
    constexpr std::size_t header_bytes = 10;
    constexpr std::uint8_t has_footer = 0x10;
    while (file.size() >= header_bytes && file.starts_with("ID3")) {
        const Bytes header = file.head(header_bytes);
        std::uint64_t size = 0;
        for (const std::uint8_t digit : ByteView(header).last(4)) {
            size = size << 7U | (digit & 0x7FU);
        }
        file = rest_of(file, size + header_bytes * ((header[5] & has_footer) != 0 ? 2 : 1));
    }
    return file;
}

File without_trailing_tags(File file) {
    constexpr std::uint64_t id3v1_bytes = 128;
    constexpr std::uint64_t ape_footer_bytes = 32;
    const auto end = [&](std::uint64_t count) {
        return file.size() < count ? Bytes() : file.read(file.size() - count, count);
    };
    const auto cut = [&](std::uint64_t count) {
        file = file.slice(file.path(), 0, file.size() - std::min(count, file.size()));
    };
    if (as_text(end(id3v1_bytes)).starts_with("TAG")) {
        cut(id3v1_bytes);
    }
    if (const Bytes footer = end(ape_footer_bytes); as_text(footer).starts_with("APETAGEX")) {
        ByteReader in(ByteView(footer).subspan(12), Endian::little);
        const std::uint64_t size = in.u32();
        in.u32(); // The number of items.
        const bool has_header = in.u32() >> 31U != 0;
        cut(size + (has_header ? ape_footer_bytes : 0));
    }
    return file;
}

} // namespace troupe::audio
