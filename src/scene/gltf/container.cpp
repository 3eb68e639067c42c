#include "scene/gltf/container.hpp"

#include "core/bytes/base64.hpp"
#include "core/bytes/byte_reader.hpp"
#include "core/bytes/byte_writer.hpp"
#include "core/paths.hpp"
#include "core/text/unicode.hpp"
#include "troupe/core/limits.hpp"

namespace troupe::scene {
namespace {

constexpr std::string_view glb_magic = "glTF";
constexpr std::uint32_t glb_version = 2;
constexpr std::size_t glb_length_at = 8;
constexpr std::string_view json_chunk = "JSON";
constexpr std::string_view binary_chunk{"BIN\0", 4};

struct Chunks {
    std::string json;
    std::optional<Bytes> binary;
};

Chunks read_chunks(ByteView bytes) {
    ByteReader file(bytes, Endian::little);
    file.expect(glb_magic);
    if (const std::uint32_t version = file.u32(); version != glb_version) {
        fail("is glTF version {}, but troupe reads version 2", version);
    }
    ByteReader in = file.slice(0, file.u32(), "the glTF data");
    in.seek(file.position());

    Chunks chunks;
    const std::uint32_t json_size = in.u32();
    in.expect(json_chunk);
    chunks.json = decode_text(in.take(json_size, "the JSON chunk").rest());
    if (!in.at_end()) {
        const std::uint32_t size = in.u32();
        if (in.text(binary_chunk.size()) == binary_chunk) {
            chunks.binary = to_bytes(in.take(size, "the binary chunk").rest());
        }
    }
    return chunks;
}

void open_chunk(ByteWriter& out, std::string_view type, std::size_t size) {
    out.u32(narrow<std::uint32_t>(round_up(size, 4), "a glTF chunk's size"));
    out.text(type);
}

std::string percent_decoded(std::string_view uri) {
    std::string text;
    for (std::size_t at = 0; at < uri.size(); ++at) {
        const std::optional<Bytes> byte = uri[at] == '%' ? from_hex(uri.substr(at + 1, 2)) : std::nullopt;
        const bool is_escape = byte && byte->size() == 1;
        text += is_escape ? static_cast<char>(byte->front()) : uri[at];
        at += is_escape ? 2 : 0;
    }
    return text;
}

/// A file with meshopt compression either has its data without it too, or can't be read.
void drop_meshopt(Json& json) {
    const auto is_meshopt = [](const Json& name) {
        return name == "EXT_meshopt_compression" || name == "KHR_meshopt_compression";
    };
    for (const JsonView& extension : JsonView(json).items_of("extensionsRequired")) {
        if (is_meshopt(extension.json())) {
            refuse_extension(extension);
        }
    }
    for (const JsonView& used : JsonView(json).items_of("extensionsUsed")) {
        if (!is_meshopt(used.json()) || JsonView(json).items_of("bufferViews").empty()) {
            continue;
        }
        for (Json& view : json["bufferViews"]) {
            if (view.contains("extensions") && view["extensions"].is_object()) {
                view["extensions"].erase(used.as<std::string>());
            }
        }
    }
}

/// Embedded buffers make it much longer than other text may be.
std::string gltf_text(const File& file) {
    return decode_text(file.read());
}

/// The buffer's URI is the last string of `text`, and lacks its data. Inside the JSON, that would be copied several
/// times.
Bytes with_embedded_buffer(ByteView text, Bytes binary) {
    const std::uint64_t size = text.size() + (std::uint64_t{binary.size()} + 2) / 3 * 4;
    check_limit(size, limits::file_bytes, "bytes in a .gltf file, which is larger than a .glb,");
    const std::string data = to_base64(std::exchange(binary, {}));
    const std::size_t split = as_text(text).rfind('"');
    Bytes whole;
    whole.reserve(static_cast<std::size_t>(size));
    whole.insert(whole.end(), text.data(), text.data() + split);
    whole.insert(whole.end(), data.begin(), data.end());
    whole.insert(whole.end(), text.data() + split, text.data() + text.size());
    return whole;
}

} // namespace

std::optional<Container> container_for(std::string_view extension) {
    if (extension == "glb" || extension == "gltf") {
        return extension == "glb" ? Container::glb : Container::gltf;
    }
    return std::nullopt;
}

bool is_gltf(const File& file) {
    if (file.starts_with(glb_magic)) {
        return true;
    }
    const std::string start = decode_text(file.head(256));
    const bool may_be_long = extension_of(file.path()) == "gltf" || start.find("\"asset\"") != std::string::npos;
    if (!trimmed(start).starts_with('{') || file.size() > (may_be_long ? limits::file_bytes : limits::text_bytes)) {
        return false;
    }
    const std::string text = gltf_text(file);
    const auto has = [&](std::string_view key) { return text.find(key) != std::string::npos; };
    return has("\"asset\"") && has("\"version\"") && (has("\"nodes\"") || has("\"meshes\""));
}

GltfDocument open_gltf(const File& file, const FileStore& files) {
    Chunks chunks = file.starts_with(glb_magic) ? read_chunks(file.read()) : Chunks{gltf_text(file)};
    GltfDocument document{.json = parse_json(chunks.json), .folder = folder_of(file.path())};
    const JsonView root(document.json);
    if (const JsonView version = root["asset"]["version"]; !version.as<std::string>().starts_with("2.")) {
        version.fail("troupe reads only glTF 2");
    }
    drop_meshopt(document.json);

    std::uint64_t total = 0;
    for (const JsonView& buffer : root.items_of("buffers")) {
        if (const std::optional<JsonView> uri = buffer.find("uri")) {
            document.buffers.push_back(load_uri(document, *uri, files));
        } else if (chunks.binary) {
            document.buffers.push_back(*std::exchange(chunks.binary, std::nullopt));
        } else {
            buffer.fail("the buffer has no data");
        }
        check_limit(total += document.buffers.back().size(), limits::file_bytes, "bytes of buffers");
    }
    return document;
}

void refuse_extension(JsonView name) {
    const auto text = name.as<std::string>();
    const bool is_picture = text.find("_texture_") != std::string::npos;
    name.fail(fmt::format("troupe doesn't read {}; export {}", in_quotes(text),
                          text.ends_with("_compression") ? "without compression"
                          : is_picture                   ? "the pictures as PNG or JPEG"
                                                         : "without that extension"));
}

std::string why_unreadable(const GltfDocument& document, const std::string& uri, const FileStore& files) {
    if (uri.starts_with("data:")) {
        return {};
    }
    const std::optional<std::string> path = path_inside(document.folder, percent_decoded(uri));
    if (!path || files.leads_outside(*path, document.folder)) {
        return fmt::format("{} lies outside the glTF file's folder", in_quotes(uri));
    }
    return files.find(*path) ? "" : fmt::format("there is no file {}", in_quotes(*path));
}

Bytes load_uri(const GltfDocument& document, JsonView uri, const FileStore& files) {
    const auto text = uri.as<std::string>();
    if (text.starts_with("data:")) {
        std::optional<Bytes> bytes = from_base64(std::string_view(text).substr(text.find(',') + 1));
        if (!bytes) {
            uri.fail("the embedded data isn't base 64");
        }
        return *std::move(bytes);
    }
    const std::optional<std::string> path = path_inside(document.folder, percent_decoded(text));
    if (!path || files.leads_outside(*path, document.folder)) {
        uri.fail(fmt::format("{} lies outside the glTF file's folder, so it isn't read; export one .glb "
                             "with everything inside it",
                             in_quotes(text)));
    }
    return files.open(*path).read();
}

Bytes pack_gltf(Json json, Bytes binary, Container container) {
    json.erase("buffers");
    if (!binary.empty()) {
        Json buffer{{"byteLength", binary.size()}};
        if (container == Container::gltf) {
            buffer["uri"] = "data:application/octet-stream;base64,";
        }
        json["buffers"].push_back(std::move(buffer));
    }
    const Bytes text = write_json(json);
    if (container == Container::gltf) {
        return with_embedded_buffer(text, std::move(binary));
    }

    binary.resize(round_up(binary.size(), 4));
    ByteWriter front(Endian::little);
    front.text(glb_magic);
    front.u32(glb_version);
    front.u32(0);
    open_chunk(front, json_chunk, text.size());
    front.bytes(text);
    front.align(4, ' ');
    if (!binary.empty()) {
        open_chunk(front, binary_chunk, binary.size());
    }
    check_limit(std::uint64_t{front.size()} + binary.size(), limits::file_bytes, "bytes in a .glb file");
    front.patch(glb_length_at, narrow<std::uint32_t>(front.size() + binary.size(), "the .glb file's size"));

    // The buffer is most of the file, so it becomes the file rather than being copied into it.
    const Bytes head = front.finish();
    binary.insert(binary.begin(), head.begin(), head.end());
    return binary;
}

std::size_t index_into(JsonView index, std::size_t count, std::string_view list) {
    const auto value = index.as<std::uint32_t>();
    if (value >= count) {
        index.fail(fmt::format("points to item {} of the {}, but there are {}", value, list, count));
    }
    return value;
}

} // namespace troupe::scene
