#include "sonic/texture/archive.hpp"

#include "core/bytes/bits.hpp"
#include "core/bytes/checksum.hpp"
#include "core/paths.hpp"
#include "sonic/texture/pack.hpp"
#include "sonic/texture/prs.hpp"
#include "sonic/texture/pvm.hpp"
#include "troupe/core/limits.hpp"

namespace troupe::sonic {
namespace {

template <Console Kind> bool is_lone_texture(const File& file) {
    const std::optional<ConsoleTexture> texture = read_console_texture(file);
    return texture && texture->console == Kind;
}

bool holds_packed_textures(const File& file) {
    constexpr auto tags = std::to_array<std::string_view>({"PVMH", "GVMH", "PVRT", "GVRT", "GBIX", "GCIX", "PVMX"});
    return std::count(tags.begin(), tags.end(), prs_signature(file.head(8))) > 0;
}

Unpacked unpack(const File& packed) {
    const File file(packed.path(), unpack_prs(packed.read()));
    for (const Format& format : texture_formats()) {
        if (format.name != prs_format && format.name != pack_format && format.matches(file)) {
            return {file, format.name};
        }
    }
    return {file, ""};
}

std::vector<Member> list_packed(const File& file, const FileStore& /*files*/) {
    const Unpacked inside = unpack(file);
    const std::string name = inside.format.empty() ? stem_of(file.path()) + ".bin"
                                                   : fmt::format("{}.{}", archive_name(file.path()), inside.format);
    return {{name, std::nullopt, {name}, File(name, inside.file.source()), true}};
}

std::vector<File> pack_again(const File& file, std::span<const Change> changes, const FileStore& /*files*/) {
    for (const Change& change : changes) {
        if (change.member == nullptr) {
            fail("it holds one compressed file and no archive, so {} can't be added", in_quotes(change.path));
        }
    }
    // Each tool packs in its own way. Where nothing inside has changed, the old bytes stay.
    const Bytes content = changes.back().content.read();
    return {content == changes.back().member->file.read() ? file : File(file.path(), pack_prs(content))};
}

std::vector<Texture> archived_textures(const File& file) {
    return file.starts_with("PVMX") || extension_of(file.path()) == pvmx_format ? read_pvmx(file)
                                                                                : textures_of(read_pvm(file));
}

/// Its ID is its position, which tells apart members of one name.
std::vector<Member> list_textures(const File& file, const FileStore& /*files*/) {
    std::vector<Member> members;
    for (const Texture& texture : archived_textures(file)) {
        members.push_back(
            {texture.name, static_cast<std::uint32_t>(members.size()), {texture.file.path()}, texture.file});
    }
    return members;
}

/// A PVMX holds PNG and DDS pictures as they are.
Texture for_pvmx(const Texture& texture) {
    const std::string_view extension = read_texture_header(texture.file).extension;
    if (extension != "dds") {
        return as_png(texture, texture.name + ".png");
    }
    static_cast<void>(decode_texture(texture.file));
    return {texture.name, File(texture.name + ".dds", texture.file.source()), texture.global_index,
            texture.replaced_size};
}

/// What a change makes of its member, or the member that it adds after all the others.
Texture changed_texture(const Change& change, std::span<const Texture> textures, const File& archive) {
    if (change.member != nullptr) {
        Texture texture = textures[change.member->id.value()];
        texture.file = change.content;
        return texture;
    }
    const std::optional<ConsoleTexture> stored = read_console_texture(change.content);
    std::vector<Texture> all(textures.begin(), textures.end());
    all.push_back({stem_of(change.path), change.content, stored ? stored->global_index : std::nullopt});
    fill_global_indices(all, archive_name(archive.path()));
    return all.back();
}

std::vector<File> rebuild_textures(const File& file, std::span<const Change> changes, const FileStore& /*files*/) {
    std::vector<Texture> textures = archived_textures(file);
    std::optional<Pvm> pvm = file.starts_with("PVMX") ? std::nullopt : std::optional(read_pvm(file));
    for (const Change& change : changes) {
        within(printable(change.path), [&] {
            const Texture texture = changed_texture(change, textures, file);
            const std::size_t position = change.member != nullptr ? change.member->id.value() : textures.size();
            if (pvm) {
                position < textures.size() ? replace_texture(*pvm, position, texture.file) : add_texture(*pvm, texture);
            }
            textures.resize(std::max(textures.size(), position + 1), texture);
            textures[position] = pvm ? texture : for_pvmx(texture);
        });
    }
    return {pvm ? write_pvm(*pvm, file.path()) : write_pvmx(textures, file.path())};
}

} // namespace

const Container texture_container{list_textures, rebuild_textures};
const Container prs_container{list_packed, pack_again};

const std::vector<Format>& texture_formats() {
    static const std::vector<Format> formats{
        {pack_format, "texture pack", {}, is_pack_index},
        {pvmx_format,
         "PVMX texture archive",
         {"pvmx"},
         [](const File& f) { return f.starts_with("PVMX"); },
         &texture_container},
        {pvm_format,
         "PVM texture archive",
         {"pvm"},
         [](const File& f) { return f.starts_with("PVMH"); },
         &texture_container},
        {prs_format, "PRS compressed file", {"prs"}, holds_packed_textures, &prs_container},
        {gvm_format,
         "GVM texture archive",
         {"gvm"},
         [](const File& f) { return f.starts_with("GVMH"); },
         &texture_container},
        {pvr_format, "PVR texture", {"pvr"}, is_lone_texture<Console::dreamcast>},
        {gvr_format, "GVR texture", {"gvr"}, is_lone_texture<Console::gamecube>},
    };
    return formats;
}

const Kinds& texture_kinds() {
    static const Kinds kinds = [] {
        Kinds names;
        for (const Format& format : texture_formats()) {
            names.push_back(format.name);
        }
        return names;
    }();
    return kinds;
}

std::string archive_name(std::string_view path) {
    std::string name = name_of_file(path);
    if (equal_ignoring_case(name, pack_index_name)) {
        return name_of_file(folder_of(path));
    }
    while (std::count(texture_kinds().begin(), texture_kinds().end(), extension_of(name)) > 0) {
        name = stem_of(name);
    }
    return name;
}

Unpacked unpacked(const Input& input) {
    return input.format == prs_format ? unpack(input) : Unpacked{input, input.format};
}

std::vector<Texture> textures_in(const Unpacked& archive, const FileStore& files) {
    if (archive.format.empty()) {
        fail("this PRS file holds no textures. `troupe extract` unpacks it");
    }
    if (archive.format == pack_format) {
        return read_pack(archive.file, files);
    }
    if (archive.format != pvr_format && archive.format != gvr_format) {
        return archived_textures(archive.file);
    }
    const std::optional<ConsoleTexture> lone = read_console_texture(archive.file);
    const std::string name = archive_name(archive.file.path());
    return {{name, File(name_of_file(archive.file.path()), archive.file.source()),
             lone ? lone->global_index : std::nullopt}};
}

std::string texture_label(std::size_t position, const Texture& texture) {
    return fmt::format("texture {}, {}", position, printable(texture.file.path()));
}

void fill_global_indices(std::vector<Texture>& textures, std::string_view archive) {
    // The game shares one picture among all the textures that have its index, whichever archive they are in.
    constexpr std::uint32_t lowest = 0x1000'0000;
    const std::uint32_t first = lowest + crc32(as_bytes(upper_case(archive))) % lowest;
    for (std::uint32_t i = 0; i < textures.size(); ++i) {
        textures[i].global_index = textures[i].global_index.value_or(first + i);
    }
}

Texture as_png(const Texture& texture, std::string file_name) {
    const TextureHeader header = read_texture_header(texture.file);
    const image::Image image = decode_texture(texture.file);
    const bool is_stock = header.extension == pvr_format || header.extension == gvr_format;
    return {texture.name,
            header.extension == "png" ? File(std::move(file_name), texture.file.source())
                                      : File(std::move(file_name), image::write_png(image)),
            texture.global_index, is_stock ? texture.replaced_size.value_or(header.size) : texture.replaced_size};
}

File make_archive(std::string_view format, std::span<const Texture> textures, std::string path) {
    Pvm pvm{.console = format == gvm_format ? Console::gamecube : Console::dreamcast};
    std::vector<Texture> pictures;
    std::uint64_t bytes = 0;
    for (std::size_t i = 0; i < textures.size(); ++i) {
        within(texture_label(i, textures[i]), [&] {
            format == pvmx_format ? pictures.push_back(for_pvmx(textures[i])) : add_texture(pvm, textures[i]);
        });
        bytes += (format == pvmx_format ? pictures.back().file : pvm.entries.back().chunk).size();
        check_limit(bytes, limits::file_bytes, "bytes in a new archive");
    }
    return format == pvmx_format ? write_pvmx(pictures, std::move(path)) : write_pvm(pvm, std::move(path));
}

} // namespace troupe::sonic
