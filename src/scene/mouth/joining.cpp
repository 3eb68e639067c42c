#include "scene/mouth/joining.hpp"

#include "scene/gltf/clips.hpp"
#include "scene/gltf/names.hpp"
#include "scene/mouth/pose.hpp"
#include "troupe/core/limits.hpp"

#include <algorithm>

namespace troupe::scene {
namespace {

/// The times at which straight lines between keys give the same movement as the track.
std::vector<float> times_as_linear(const Track& track) {
    constexpr float instant = 0.0005F;
    std::vector<float> times = track.times;
    if (track.interpolation == Interpolation::step) {
        for (std::size_t key = 1; key < track.times.size(); ++key) {
            times.push_back(std::max(track.times[key] - instant, track.times[key - 1]));
        }
    } else if (track.interpolation == Interpolation::cubic) {
        const double seconds = double{track.times.back()} - track.times.front();
        check_limit(static_cast<std::uint64_t>(std::min(seconds, 1e9)), limits::audio_seconds, "seconds in a clip");
        for (int frame = 1; frame < seconds * mouth_frame_rate; ++frame) {
            times.push_back(track.times.front() + static_cast<float>(frame) / mouth_frame_rate);
        }
    }
    return times;
}

Track overlaid(const Track& old, const PartialTrack& over) {
    constexpr float one_frame = 1.0F / mouth_frame_rate;
    const float first = over.track.times.front();
    const float last = over.track.times.back();
    Track joined{old.node, old.property, Interpolation::linear, times_as_linear(old)};
    joined.times.insert(joined.times.end(), over.track.times.begin(), over.track.times.end());
    joined.times.push_back(std::max(first - one_frame, 0.0F));
    joined.times.push_back(std::clamp(old.times.back(), last, last + one_frame));
    std::sort(joined.times.begin(), joined.times.end());
    joined.times.erase(std::unique(joined.times.begin(), joined.times.end()), joined.times.end());
    check_limit(std::uint64_t{joined.times.size()} * over.driven.size(), limits::gltf_values, "morph weights");

    for (const float time : joined.times) {
        const std::vector<float> kept = sample(old, time);
        const std::vector<float> spoken = time >= first && time <= last ? sample(over.track, time) : kept;
        for (std::size_t i = 0; i < kept.size(); ++i) {
            joined.values.push_back(over.driven[i] ? spoken[i] : kept[i]);
        }
    }
    return joined;
}

Link channel_for(JsonView clip, const Track& track) {
    const std::vector<JsonView> channels = clip.items_of("channels");
    for (std::size_t i = 0; i < channels.size(); ++i) {
        const JsonView target = channels[i]["target"];
        if (std::cmp_equal(target.get("node", -1), track.node) &&
            target["path"].as<std::string>() == name_of(property_paths, track.property)) {
            return i;
        }
    }
    return std::nullopt;
}

/// Takes the place of the channel's sampler, unless another channel shares that.
void replace_sampler(Json& clip, std::size_t channel, Json sampler) {
    Json& index = clip["channels"][channel]["sampler"];
    const auto users = std::count_if(clip["channels"].begin(), clip["channels"].end(),
                                     [&](const Json& other) { return other.value("sampler", Json()) == index; });
    if (users > 1) {
        index = clip["samplers"].size();
    }
    clip["samplers"][index.get<std::size_t>()] = std::move(sampler);
}

} // namespace

void join_clip(GltfDocument& model, std::size_t clip, std::span<const PartialTrack> tracks, AccessorWriter& accessors) {
    const JsonView old = JsonView(model.json).items_of("animations").at(clip);
    const std::vector<JsonView> old_channels = old.items_of("channels");
    const std::vector<JsonView> old_samplers = old.items_of("samplers");
    AccessorReader reader(model);
    Clip added;
    std::vector<Link> replaced;
    for (const PartialTrack& track : tracks) {
        const Link channel = replaced.emplace_back(channel_for(old, track.track));
        if (channel) {
            const std::size_t sampler = index_into(old_channels[*channel]["sampler"], old_samplers.size(), "samplers");
            Track under{track.track.node, track.track.property};
            read_keys(old_samplers[sampler], track.driven.size(), reader, under);
            added.tracks.push_back(overlaid(under, track));
        } else {
            added.tracks.push_back(track.track);
        }
    }

    Json written = write_clip(added, {}, accessors);
    Json& joined = model.json["animations"][clip];
    for (std::size_t i = 0; i < tracks.size(); ++i) {
        if (const Link channel = replaced[i]) {
            replace_sampler(joined, *channel, std::move(written["samplers"][i]));
        } else {
            written["channels"][i]["sampler"] = joined["samplers"].size();
            joined["channels"].push_back(std::move(written["channels"][i]));
            joined["samplers"].push_back(std::move(written["samplers"][i]));
        }
    }
}

} // namespace troupe::scene
