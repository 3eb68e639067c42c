#include "jstudio/archive/resources.hpp"

#include "core/bytes/byte_reader.hpp"
#include "core/paths.hpp"
#include "jstudio/pikmin2/pikmin2.hpp"

#include <utility>

namespace troupe::jstudio {
namespace {

std::uint16_t clip_length(ByteView data) {
    constexpr std::size_t section_at = 0x20;
    constexpr std::size_t length_at = 0x2A;
    const std::string_view text = as_text(data);
    if (text.size() < length_at + 2 || !text.starts_with("J3D1bck1") || text.substr(section_at, 4) != "ANK1") {
        return 0;
    }
    return ByteReader(data.subspan(length_at), Endian::big).u16();
}

} // namespace

std::vector<Resource> resources_of(const Rarc& rarc) {
    std::vector<Resource> resources;
    for (std::string& path : entry_paths(rarc)) {
        const RarcEntry& entry = rarc.entries[resources.size()];
        resources.push_back({std::move(path), entry.id, clip_length(entry.data)});
    }
    while (!resources.empty() && !rarc.entries[resources.size() - 1].is_file()) {
        resources.pop_back();
    }
    return resources;
}

const Resource* resource_at(const Setting& setting, std::int64_t position) {
    const bool exists = setting.resources && position >= 0 && std::cmp_less(position, setting.resources->size());
    return exists ? &(*setting.resources)[static_cast<std::size_t>(position)] : nullptr;
}

const Resource* clip_of(const Object& actor, std::uint32_t animation, const Setting& setting, Game game) {
    if (game == Game::pikmin2) {
        return pikmin2::role_of(actor) == pikmin2::Role::model ? resource_at(setting, animation) : nullptr;
    }
    if (!setting.resources || (animation & own_archive_bit) == 0) {
        return nullptr;
    }
    const auto found = std::find_if(setting.resources->begin(), setting.resources->end(),
                                    [&](const Resource& resource) { return resource.id == (animation & 0xFFFFU); });
    return found != setting.resources->end() ? &*found : nullptr;
}

bool is_clip(const Resource* resource) {
    return resource != nullptr && (extension_of(resource->name) == "bck" || resource->frames != 0);
}

bool is_model(const Resource* resource) {
    return resource != nullptr && extension_of(resource->name) == "bmd";
}

} // namespace troupe::jstudio
