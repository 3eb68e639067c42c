#include "scene/gltf/clips.hpp"

#include "scene/gltf/names.hpp"

namespace troupe::scene {
namespace {

std::vector<float> with_unit_rotations(const Track& track) {
    std::vector<float> values = track.values;
    const bool cubic = track.interpolation == Interpolation::cubic;
    for (std::size_t at = cubic ? 4 : 0; at + 4 <= values.size(); at += cubic ? 12 : 4) {
        const glm::quat q = glm::normalize(glm::quat(values[at + 3], values[at], values[at + 1], values[at + 2]));
        std::copy_n(std::array{q.x, q.y, q.z, q.w}.begin(), 4, &values[at]);
    }
    return values;
}

Json channel_target(const Track& track, std::span<const Node> nodes) {
    Json target = Json::object();
    target["path"] = name_of(property_paths, track.property);
    if (track.property == Property::yfov) {
        target["extensions"][std::string(pointer_extension)]["pointer"] =
            yfov_pointer(nodes[track.node].camera.value());
    } else {
        target["node"] = track.node;
    }
    return target;
}

} // namespace

void read_keys(JsonView sampler, std::size_t width, AccessorReader& accessors, Track& track) {
    if (const std::optional<JsonView> name = sampler.find("interpolation")) {
        track.interpolation = name->one_of(interpolation_names, "interpolation").value;
    }
    track.times = accessors.floats(sampler["input"], 1);
    if (!std::is_sorted(track.times.begin(), track.times.end())) {
        sampler["input"].fail("its key times don't ascend");
    }
    track.values = accessors.floats(sampler["output"], accessor_width(track.property));
    const std::uint64_t needed =
        std::uint64_t{width} * track.times.size() * (track.interpolation == Interpolation::cubic ? 3 : 1);
    if (track.values.size() != needed) {
        sampler["output"].fail(fmt::format("has {} numbers, but its keys need {}", track.values.size(), needed));
    }
}

Json write_clip(const Clip& clip, std::span<const Node> nodes, AccessorWriter& accessors) {
    constexpr auto use = AccessorWriter::Use::other;
    std::map<std::vector<float>, std::size_t> written_times;
    Json::array_t channels;
    Json::array_t samplers;
    for (const Track& track : clip.tracks) {
        const auto [times, is_new] = written_times.try_emplace(track.times);
        if (is_new) {
            times->second = accessors.add_floats(track.times, 1, use, true);
        }
        Json& channel = channels.emplace_back(Json::object());
        channel["sampler"] = samplers.size();
        channel["target"] = channel_target(track, nodes);

        Json& sampler = samplers.emplace_back(Json::object());
        sampler["input"] = times->second;
        sampler["output"] = track.property == Property::rotation
                                ? accessors.add_floats(with_unit_rotations(track), 4, use)
                                : accessors.add_floats(track.values, accessor_width(track.property), use);
        sampler["interpolation"] = name_of(interpolation_names, track.interpolation);
    }
    Json item = named_item(clip.name, clip.extras);
    item["channels"] = std::move(channels);
    item["samplers"] = std::move(samplers);
    return item;
}

Json named_item(const std::string& name, const Json& extras) {
    Json item = Json::object();
    item.get_ref<Json::object_t&>().reserve(8); // Growing an object copies its members.
    if (!name.empty()) {
        item["name"] = name;
    }
    if (!extras.empty()) {
        item["extras"] = extras;
    }
    return item;
}

} // namespace troupe::scene
