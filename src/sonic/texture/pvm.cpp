#include "sonic/texture/pvm.hpp"

#include "core/bytes/byte_reader.hpp"
#include "core/bytes/byte_writer.hpp"
#include "core/bytes/pieces.hpp"
#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "troupe/core/limits.hpp"

#include <bit>

namespace troupe::sonic {
namespace {

constexpr std::size_t pvm_name_bytes = 28;
constexpr std::size_t pvm_alignment = 16;
constexpr std::uint64_t most_pvm_header_bytes = 1U << 20U;

std::string_view pvm_tag(Console console) {
    return console == Console::dreamcast ? "PVMH" : "GVMH";
}

Pvm::Entry read_pvm_entry(ByteReader& reader, std::uint16_t flags) {
    Pvm::Entry entry{.number = reader.u16()};
    if ((flags & Pvm::names) != 0) {
        entry.name = reader.text(pvm_name_bytes);
    }
    if ((flags & Pvm::formats) != 0) {
        entry.format = {reader.u8(), reader.u8()};
    }
    if ((flags & Pvm::sizes) != 0) {
        entry.size = reader.u16();
    }
    if ((flags & Pvm::global_indices) != 0) {
        entry.global_index = reader.u32();
    }
    return entry;
}

void write_pvm_entry(ByteWriter& writer, const Pvm::Entry& entry, std::uint16_t flags) {
    writer.u16(entry.number);
    if ((flags & Pvm::names) != 0) {
        writer.text(entry.name);
        writer.fill(pvm_name_bytes - entry.name.size());
    }
    if ((flags & Pvm::formats) != 0) {
        writer.bytes(entry.format);
    }
    if ((flags & Pvm::sizes) != 0) {
        writer.u16(entry.size);
    }
    if ((flags & Pvm::global_indices) != 0) {
        writer.u32(entry.global_index);
    }
}

void set_chunk(Pvm::Entry& entry, const ConsoleTexture& texture) {
    const bool is_dreamcast = texture.console == Console::dreamcast;
    const Bytes format = texture.chunk.read(chunk_header_bytes + (is_dreamcast ? 0 : 2), 2);
    const TextureSize size = read_texture_header(texture.chunk).size;
    // A side of 8 is 1, of 16 is 2, and so on. The consoles have the two in opposite order.
    const auto code = [&](bool is_width) { return static_cast<unsigned>(std::bit_width(size[is_width ? 0 : 1] / 8)); };
    entry.format = {format[0], format[1]};
    entry.size = static_cast<std::uint16_t>(code(!is_dreamcast) << 4U | code(is_dreamcast));
    entry.chunk = texture.chunk;
}

} // namespace

Pvm read_pvm(const File& file) {
    Pvm pvm{.console = file.starts_with("GVMH") ? Console::gamecube : Console::dreamcast};
    const Bytes start = file.head(4);
    ByteReader(start, Endian::little).expect(pvm_tag(pvm.console));
    const File header_chunk = chunk_at(file, 0);
    check_limit(header_chunk.size(), most_pvm_header_bytes, "bytes of an archive's header");
    const Bytes header = header_chunk.read();
    ByteReader reader(header, byte_order(pvm.console), "the header");
    reader.skip(chunk_header_bytes);
    pvm.flags = reader.u16();
    const std::size_t count = reader.u16();
    check_limit(count, most_textures, "textures");

    std::uint64_t at = header.size();
    std::size_t chunks = 0;
    for (std::size_t i = 0; i < count; ++i) {
        Pvm::Entry& entry = pvm.entries.emplace_back(read_pvm_entry(reader, pvm.flags));
        const std::uint64_t first = at;
        do {
            check_limit(++chunks, limits::members, "chunks");
            entry.chunk = within(fmt::format("texture {} of {}", i, count), [&] { return chunk_at(file, at); });
            at += entry.chunk.size();
        } while (!entry.chunk.starts_with(texture_tag(pvm.console)));
        entry.before = file.slice("", first, at - entry.chunk.size() - first);
    }
    pvm.padding = to_bytes(reader.rest());
    pvm.tail = file.slice("", at, file.size() - at);
    return pvm;
}

File write_pvm(const Pvm& pvm, std::string path) {
    check_limit(pvm.entries.size(), most_textures, "textures");
    ByteWriter header(byte_order(pvm.console));
    header.text(pvm_tag(pvm.console));
    header.u32(0);
    header.u16(pvm.flags);
    header.u16(static_cast<std::uint16_t>(pvm.entries.size()));
    for (const Pvm::Entry& entry : pvm.entries) {
        write_pvm_entry(header, entry, pvm.flags);
    }
    pvm.padding ? header.bytes(*pvm.padding) : header.align(pvm_alignment);
    header.set_endian(Endian::little);
    header.patch(4, static_cast<std::uint32_t>(header.size() - chunk_header_bytes));

    Pieces pieces;
    pieces.append(header.finish());
    for (const Pvm::Entry& entry : pvm.entries) {
        pieces.append(entry.before);
        pieces.append(entry.chunk);
    }
    pieces.append(pvm.tail);
    return pieces.file(std::move(path));
}

std::vector<Texture> textures_of(const Pvm& pvm) {
    std::vector<Texture> textures;
    for (const Pvm::Entry& entry : pvm.entries) {
        std::string name = std::string(before_nul(entry.name));
        if (name.empty()) {
            name = std::to_string(textures.size());
        }
        const auto index = (pvm.flags & Pvm::global_indices) != 0 ? std::optional(entry.global_index) : std::nullopt;
        const std::string path = name + (pvm.console == Console::dreamcast ? ".pvr" : ".gvr");
        textures.push_back({name, write_console_texture({pvm.console, index, entry.chunk}, path), index});
    }
    return textures;
}

void replace_texture(Pvm& pvm, std::size_t position, const File& texture) {
    Pvm::Entry& entry = pvm.entries.at(position);
    bool mipmaps = false;
    try {
        mipmaps = read_texture_header(entry.chunk).has_mipmaps;
    } catch (const Error&) {
        mipmaps = true; // Replacing a damaged texture is how it is mended.
    }
    if (const ConsoleTexture stored = for_console(texture, pvm.console, mipmaps);
        stored.chunk.read() != entry.chunk.read()) {
        set_chunk(entry, stored);
    }
}

void add_texture(Pvm& pvm, const Texture& texture) {
    if (texture.name.size() > pvm_name_bytes) {
        fail("the name {} has {} bytes, but this archive has room for {}", in_quotes(texture.name), texture.name.size(),
             pvm_name_bytes);
    }
    const ConsoleTexture stored = for_console(texture.file, pvm.console, true);
    Pvm::Entry entry{.number = static_cast<std::uint16_t>(pvm.entries.size()),
                     .name = texture.name,
                     .global_index = texture.global_index.value_or(0)};
    set_chunk(entry, stored);
    pvm.entries.push_back(std::move(entry));
    pvm.padding.reset();
}

} // namespace troupe::sonic
