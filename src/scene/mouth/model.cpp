#include "scene/mouth/model.hpp"

#include "scene/gltf/rules.hpp"
#include "troupe/core/limits.hpp"

#include <set>

namespace troupe::scene {

std::vector<MorphNode> morph_nodes(JsonView root) {
    const std::vector<JsonView> meshes = root.items_of("meshes");
    const std::vector<JsonView> nodes = root.items_of("nodes");
    std::vector<MorphNode> found;
    std::size_t targets = 0;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (!nodes[i].find("mesh")) {
            continue;
        }
        MorphNode node{i, index_into(nodes[i]["mesh"], meshes.size(), "meshes")};
        const JsonView mesh = meshes[node.mesh];
        const std::vector<JsonView> primitives = mesh.items_of("primitives");
        if (primitives.empty() || primitives.front().items_of("targets").empty()) {
            continue;
        }
        // VRM 0.x has the names in each primitive.
        for (const JsonView& holder : {primitives.front(), mesh}) {
            if (const std::optional<JsonView> names = find_below(holder, {"extras", "targetNames"})) {
                node.names = names->as<std::vector<std::string>>();
            }
        }
        node.names.resize(primitives.front().items_of("targets").size());
        check_limit(targets += node.names.size(), limits::members, "morph targets");
        for (std::size_t target = 0; target < node.names.size(); ++target) {
            node.names[target] = node.names[target].empty() ? std::to_string(target) : node.names[target];
        }
        node.rest = nodes[i].get("weights", mesh.get("weights", std::vector<float>{}));
        node.rest.resize(node.names.size());
        found.push_back(std::move(node));
    }
    return found;
}

std::vector<std::string> target_names(std::span<const MorphNode> nodes) {
    std::vector<std::string> names;
    std::set<std::string_view> seen;
    for (const MorphNode& node : nodes) {
        std::copy_if(node.names.begin(), node.names.end(), std::back_inserter(names),
                     [&](const std::string& name) { return seen.insert(name).second; });
    }
    return names;
}

std::optional<JsonView> find_below(JsonView value, std::initializer_list<std::string_view> keys) {
    std::optional<JsonView> found = value;
    for (const std::string_view key : keys) {
        found = found && found->json().is_object() ? found->find(key) : std::nullopt;
    }
    return found;
}

AccessorWriter absorb_buffers(GltfDocument& model, const FileStore& files) {
    const JsonView root(model.json);
    Bytes binary;
    std::vector<std::size_t> starts;
    for (const Bytes& buffer : model.buffers) {
        binary.resize(round_up(binary.size(), 4));
        starts.push_back(binary.size());
        binary.insert(binary.end(), buffer.begin(), buffer.end());
    }
    Json views = Json::array();
    for (const JsonView& view : root.items_of("bufferViews")) {
        const std::size_t start = starts[index_into(view["buffer"], starts.size(), "buffers")];
        views.push_back(view.json());
        views.back()["buffer"] = 0;
        views.back()["byteOffset"] = start + view.get<std::uint32_t>("byteOffset", 0);
    }
    const bool has_accessors = !root.items_of("accessors").empty();
    AccessorWriter writer(std::move(views), has_accessors ? model.json["accessors"] : Json::array(), std::move(binary));

    const std::vector<JsonView> images = root.items_of("images");
    std::uint64_t picture_bytes = 0;
    for (std::size_t i = 0; i < images.size(); ++i) {
        if (const std::optional<JsonView> uri = images[i].find("uri");
            uri && !uri->as<std::string>().starts_with("data:")) {
            const Bytes picture = load_uri(model, *uri, files);
            check_limit(picture_bytes += picture.size(), limits::file_bytes, "bytes of pictures");
            Json& image = model.json["images"][i];
            image.erase("uri");
            image["bufferView"] = writer.add_view(picture, AccessorWriter::Use::other);
            image.emplace("mimeType", as_text(picture).starts_with("\x89PNG") ? "image/png" : "image/jpeg");
        }
    }
    return writer;
}

Findings replaced_clips(JsonView root, const std::string& path, std::span<const std::string> names) {
    const std::set<std::string> added(names.begin(), names.end());
    Findings findings;
    for (const JsonView& old : root.items_of("animations")) {
        if (const auto name = old.get<std::string>("name", ""); added.contains(name)) {
            findings.push_back(rules::replaced_clip.in(
                {path}, "it has a clip named {} already, which the new one replaces in the output", in_quotes(name)));
        }
    }
    return findings;
}

void set_animations(Json& model, std::vector<Json> added) {
    std::set<std::string> names;
    for (const Json& animation : added) {
        names.insert(animation.value("name", ""));
    }
    Json animations = Json::array();
    for (const JsonView& old : JsonView(model).items_of("animations")) {
        if (!names.contains(old.get<std::string>("name", ""))) {
            animations.push_back(old.json());
        }
    }
    std::move(added.begin(), added.end(), std::back_inserter(animations));
    if (!animations.empty()) {
        model["animations"] = std::move(animations);
    }
}

} // namespace troupe::scene
