#include "jstudio/archive/package.hpp"

#include "core/bytes/bits.hpp"
#include "core/bytes/checksum.hpp"
#include "core/paths.hpp"
#include "core/text/text.hpp"
#include "troupe/core/error.hpp"

namespace troupe::jstudio {
namespace {

bool is_packed(ByteView bytes) {
    return as_text(bytes).starts_with("Yaz0");
}

/// By content, or by name if it is too damaged for that. A Yaz0 stream opens with its first bytes as they are.
std::string_view format_of(ByteView bytes, std::string_view name) {
    constexpr std::size_t first_literal_at = 17;
    const std::string_view head =
        as_text(bytes.subspan(is_packed(bytes) ? std::min(first_literal_at, bytes.size()) : 0));
    if (head.starts_with(std::string_view("STB\0", 4)) || extension_of(name) == "stb") {
        return "stb";
    }
    return head.starts_with("MESGbmg1") || extension_of(name) == "bmg" ? "bmg" : "";
}

} // namespace

Package::Package(Bytes bytes) {
    if (is_packed(bytes)) {
        yaz0 = read_yaz0(bytes);
        bytes = std::exchange(yaz0->data, {});
    }
    if (as_text(bytes).starts_with("RARC")) {
        rarc = read_rarc(bytes);
    } else {
        bare = std::move(bytes);
    }
}

std::vector<Package::Part> Package::parts() const {
    if (!rarc) {
        return {{"", format_of(bare, "")}};
    }
    std::vector<Part> parts;
    const std::vector<std::string> paths = entry_paths(*rarc);
    for (std::size_t i = 0; i < paths.size(); ++i) {
        if (rarc->entries[i].is_file()) {
            parts.push_back({paths[i], format_of(rarc->entries[i].data, paths[i]), i});
        }
    }
    return parts;
}

Bytes Package::read(const Part& part) const {
    const Bytes& stored = rarc ? rarc->entries[part.entry].data : bare;
    return is_packed(stored) ? read_yaz0(stored).data : stored;
}

void Package::replace(const Part& part, Bytes content) {
    if (!rarc) {
        bare = std::move(content);
        return;
    }
    RarcEntry& entry = rarc->entries[part.entry];
    if (is_packed(entry.data)) {
        Yaz0 packed = read_yaz0(entry.data);
        content = std::exchange(packed.data, content) == content ? entry.data : write_yaz0(packed);
    }
    set_data(entry, std::move(content));
}

Bytes Package::write() const {
    Bytes content = rarc ? write_rarc(*rarc) : bare;
    return yaz0 ? write_yaz0({std::move(content), yaz0->reserved, true, yaz0->spare_flags}) : content;
}

Json Package::listing() const {
    if (!rarc) {
        return {};
    }
    Json files = Json::array();
    for (const Resource& resource : resources_of(*rarc)) {
        const RarcEntry& entry = rarc->entries[files.size()];
        Json file{{"name", resource.name}, {"id", resource.id}};
        if (entry.is_file()) {
            file["size"] = entry.data.size();
            file["crc32"] = format_id(crc32(entry.data));
        }
        if (resource.frames != 0) {
            file["frames"] = resource.frames;
        }
        files.push_back(std::move(file));
    }
    return files;
}

} // namespace troupe::jstudio
