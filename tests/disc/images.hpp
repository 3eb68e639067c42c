#pragma once

#include "core/bytes/byte_writer.hpp"
#include "core/bytes/pieces.hpp"
#include "disc/disc.hpp"
#include "support/support.hpp"

#include <fmt/format.h>

#include <random>

namespace troupe::disc {

inline File disc_sample(std::string_view name) {
    return test::sample(fmt::format("heavy-iron-dubbing/discs/{}", name));
}

inline Bytes noise(std::size_t size, unsigned seed) {
    std::mt19937 random(seed);
    Bytes bytes(size);
    std::generate(bytes.begin(), bytes.end(), [&] { return static_cast<std::uint8_t>(random()); });
    return bytes;
}

/// Zeros that take no memory.
inline File blank(std::uint64_t size) {
    Pieces pieces;
    pieces.append_zeros(size);
    return pieces.file("blank");
}

/// The file with other bytes at `offset`.
inline File altered(const File& file, std::size_t offset, const Bytes& others) {
    Pieces pieces;
    pieces.append(file, 0, offset);
    pieces.append(others);
    pieces.append(file, pieces.size(), file.size() - pieces.size());
    return pieces.file(file.path());
}

inline constexpr std::size_t made_table_offset = 0x2600;

/// A GameCube image with the files `a`, `b` and so on at these places. Each opens with up to 4 KB of noise.
inline File made_image(const std::vector<Extent>& files, std::uint64_t size = gamecube_disc_bytes) {
    ByteWriter out(Endian::big);
    out.text("GTRE01");
    out.align(made_table_offset);
    out.patch(0x1C, std::uint32_t{0xC2339F3D});
    out.patch(0x420, std::uint32_t{0x2500});
    out.patch(0x424, std::uint32_t{made_table_offset});
    out.patch(0x428, static_cast<std::uint32_t>(12 + 14 * files.size()));
    out.u64(std::uint64_t{1} << 56U);
    out.u32(static_cast<std::uint32_t>(files.size() + 1));
    for (std::uint32_t i = 0; i < files.size(); ++i) {
        out.u32(2 * i);
        out.u32(static_cast<std::uint32_t>(files[i].offset));
        out.u32(static_cast<std::uint32_t>(files[i].size));
    }
    for (std::size_t i = 0; i < files.size(); ++i) {
        out.c_string(std::string(1, static_cast<char>('a' + i)));
    }
    Pieces pieces;
    pieces.append(out.finish());
    for (const Extent& file : files) {
        pieces.append_zeros(file.offset - pieces.size());
        pieces.append(noise(std::min<std::size_t>(file.size, 4096), static_cast<unsigned>(file.offset)));
    }
    pieces.append_zeros(size - pieces.size());
    return pieces.file("made.iso");
}

} // namespace troupe::disc
