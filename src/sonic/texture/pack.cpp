#include "sonic/texture/pack.hpp"

#include "core/bytes/byte_reader.hpp"
#include "core/bytes/byte_writer.hpp"
#include "core/bytes/pieces.hpp"
#include "core/fail.hpp"
#include "core/paths.hpp"
#include "core/text/text.hpp"
#include "core/text/unicode.hpp"

namespace troupe::sonic {
namespace {

constexpr std::uint64_t most_directory_bytes = 2U << 20U; ///< Of an `index.txt`, or of a PVMX's entries.
constexpr std::uint8_t pvmx_version = 1;

enum class PvmxField : std::uint8_t { end, global_index, name, size };

std::optional<std::uint32_t> index_number(std::string_view text) {
    text = trimmed(text);
    const std::optional<std::int64_t> number =
        std::all_of(text.begin(), text.end(), is_digit) ? parse_integer(text) : std::nullopt;
    return number && std::in_range<std::uint32_t>(*number) ? std::optional(static_cast<std::uint32_t>(*number))
                                                           : std::nullopt;
}

TextureSize index_size(std::string_view text) {
    const std::size_t cross = std::min(text.find_first_of("xX"), text.size());
    const std::optional<std::uint32_t> width = index_number(text.substr(0, cross));
    const std::optional<std::uint32_t> height = index_number(text.substr(std::min(cross + 1, text.size())));
    if (!width || !height) {
        fail("{} is no size, such as 64x64", in_quotes(text));
    }
    return {*width, *height};
}

std::string texture_name_in(std::string windows_path) {
    std::replace(windows_path.begin(), windows_path.end(), '\\', '/');
    return stem_of(windows_path);
}

/// The pictures beside an index. Their names come from Windows, which ignores case.
class PackFolder {
public:
    PackFolder(const FileStore& files, std::string folder) : files_(&files), folder_(std::move(folder)) {}

    File picture(const std::string& name) {
        const std::optional<std::string> path = path_inside(folder_, name);
        if (!path || files_->leads_outside(*path, folder_)) {
            fail("{} lies outside the pack's folder", in_quotes(name));
        }
        std::optional<File> file = files_->find(*path);
        if (!file) {
            const auto other = by_folded_path().find(folded_case(*path));
            const bool is_inside = other != paths_->end() && !files_->leads_outside(other->second, folder_);
            file = is_inside ? files_->find(other->second) : std::nullopt;
        }
        return file ? File(name, file->source())
                    : lazy_file(name, []() -> Bytes { fail("the pack's folder has no such file"); });
    }

private:
    const std::map<std::string, std::string>& by_folded_path() {
        if (!paths_) {
            paths_.emplace();
            for (const std::string& path : files_->list(folder_, false)) {
                paths_->emplace(folded_case(path), path);
            }
        }
        return *paths_;
    }

    const FileStore* files_;
    std::string folder_;
    std::optional<std::map<std::string, std::string>> paths_;
};

Texture read_index_line(std::string_view line, PackFolder& folder) {
    const std::vector<std::string_view> cells = split(line, ',');
    const std::optional<std::uint32_t> index = index_number(cells.front());
    if (!index || cells.size() < 2 || cells.size() > 3 || trimmed(cells[1]).empty()) {
        fail("{} should be a number, a comma and a file's name, such as 1000,eye.png", in_quotes(line));
    }
    const std::string name(trimmed(cells[1]));
    const bool has_size = cells.size() == 3 && !trimmed(cells[2]).empty();
    return {texture_name_in(name), folder.picture(name), index,
            has_size ? std::optional(index_size(cells[2])) : std::nullopt};
}

Texture read_pvmx_entry(ByteReader& reader, PvmxField field, const File& file) {
    std::string name;
    Texture texture{"", file};
    for (; field != PvmxField::end; field = static_cast<PvmxField>(reader.u8())) {
        if (field == PvmxField::global_index) {
            texture.global_index = reader.u32();
        } else if (field == PvmxField::name) {
            name = reader.c_string();
        } else if (field == PvmxField::size) {
            texture.replaced_size = TextureSize{reader.u32(), reader.u32()};
        } else {
            reader.fail(fmt::format("a field has the type {}, which PVMX doesn't have", static_cast<int>(field)));
        }
    }
    const std::uint64_t offset = reader.u64();
    const std::uint64_t size = reader.u64();
    if (offset > file.size() || size > file.size() - offset) {
        fail("its {} bytes at {:#x} lie past the end; the file is cut short or damaged", size, offset);
    }
    texture.name = texture_name_in(name);
    texture.file = file.slice(name, offset, size);
    return texture;
}

Bytes pvmx_directory(std::span<const Texture> textures, std::uint64_t offset) {
    ByteWriter writer(Endian::little);
    const auto field = [&](PvmxField type) { writer.u8(static_cast<std::uint8_t>(type)); };
    writer.text("PVMX");
    writer.u8(pvmx_version);
    for (const Texture& texture : textures) {
        if (texture.global_index) {
            field(PvmxField::global_index);
            writer.u32(*texture.global_index);
        }
        field(PvmxField::name);
        writer.c_string(texture.file.path());
        if (texture.replaced_size) {
            field(PvmxField::size);
            writer.u32((*texture.replaced_size)[0]);
            writer.u32((*texture.replaced_size)[1]);
        }
        field(PvmxField::end);
        writer.u64(offset);
        writer.u64(texture.file.size());
        offset += texture.file.size();
    }
    field(PvmxField::end);
    return writer.finish();
}

} // namespace

bool is_pack_index(const File& file) {
    if (!equal_ignoring_case(name_of_file(file.path()), pack_index_name)) {
        return false;
    }
    // One line that names a picture is enough, so that a mistake in the others gets its own message.
    const std::string start = lower_case(decode_text(file.head(1U << 16U)));
    const std::vector<std::string_view> lines = split(start, '\n');
    return std::any_of(lines.begin(), lines.end(), [](std::string_view line) {
        return line.find(".png") != std::string_view::npos || line.find(".dds") != std::string_view::npos ||
               (line.find(',') != std::string_view::npos && index_number(line.substr(0, line.find(','))));
    });
}

std::vector<Texture> read_pack(const File& index, const FileStore& files) {
    check_limit(index.size(), most_directory_bytes, "bytes of a pack's index");
    PackFolder folder(files, folder_of(index.path()));
    const std::string text = read_text(index);
    std::vector<Texture> textures;
    std::size_t number = 0;
    for (const std::string_view given : split(text, '\n')) {
        ++number;
        if (const std::string_view line = trimmed(given); !line.empty() && !line.starts_with('#')) {
            check_limit(textures.size() + 1, most_textures, "textures");
            textures.push_back(within(fmt::format("line {}", number), [&] { return read_index_line(line, folder); }));
        }
    }
    return textures;
}

Bytes write_pack_index(std::span<const Texture> textures) {
    std::string text;
    for (const Texture& texture : textures) {
        const std::optional<TextureSize>& size = texture.replaced_size;
        text += fmt::format("{},{}{}\r\n", texture.global_index.value_or(0), texture.file.path(),
                            size ? fmt::format(",{}x{}", (*size)[0], (*size)[1]) : "");
    }
    return to_bytes(text);
}

bool replaces_by_name(std::string_view index_path) {
    return equal_ignoring_case(name_of_file(folder_of(folder_of(index_path))), "replacetex");
}

std::vector<Texture> read_pvmx(const File& file) {
    const Bytes directory = file.head(most_directory_bytes);
    ByteReader reader(directory, Endian::little, "the list of textures");
    reader.expect("PVMX");
    if (const std::uint8_t version = reader.u8(); version != pvmx_version) {
        fail("its version is {}, but troupe reads only version {}", version, pvmx_version);
    }
    std::vector<Texture> textures;
    while (const std::uint8_t first = reader.u8()) {
        check_limit(textures.size() + 1, most_textures, "textures");
        textures.push_back(within(fmt::format("texture {}", textures.size()),
                                  [&] { return read_pvmx_entry(reader, static_cast<PvmxField>(first), file); }));
    }
    return textures;
}

File write_pvmx(std::span<const Texture> textures, std::string path) {
    check_limit(textures.size(), most_textures, "textures");
    const std::size_t directory_bytes = pvmx_directory(textures, 0).size();
    check_limit(directory_bytes, most_directory_bytes, "bytes of a list of textures");
    Pieces pieces;
    pieces.append(pvmx_directory(textures, directory_bytes));
    for (const Texture& texture : textures) {
        pieces.append(texture.file);
    }
    return pieces.file(std::move(path));
}

} // namespace troupe::sonic
