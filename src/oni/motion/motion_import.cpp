#include "oni/motion/motion_import.hpp"

#include "oni/motion/keys.hpp"
#include "oni/motion/motion.hpp"
#include "oni/templates/fields_json.hpp"
#include "scene/scene.hpp"

namespace troupe::oni {
namespace {

/// Differences this small are only the rounding of another program: in degrees, and in units.
constexpr float rotation_noise = 0.003F;
constexpr float position_noise = 0.002F;

bool ends_held(const Performance& performance) {
    return performance.root.size() > 1 &&
           std::all_of(performance.world.begin(), performance.world.end(), [](const auto& bone) {
               return scene::degrees_between(bone.back(), bone[bone.size() - 2]) < rotation_noise;
           });
}

Performance sample_clip(const scene::Scene& scene, const Rig& rig, const scene::Clip& clip, std::size_t known_frames,
                        LastKey last_key) {
    const double start = scene::start_time(clip);
    const double span = std::round((scene::end_time(clip) - start) * frame_rate);
    if (span >= std::numeric_limits<std::uint16_t>::max()) {
        fail("it lasts {} frames, but a TRAM holds fewer than 65535", span);
    }
    const auto last = static_cast<std::size_t>(span);
    known_frames = last_key == LastKey::travel ? last : known_frames;

    std::vector<glm::quat> to_oni;
    for (const Rig::Joint& joint : rig.joints) {
        to_oni.push_back(glm::conjugate(scene::rotation_of(joint.bind)) * joint.rest);
    }
    Performance performance{std::vector<std::vector<glm::quat>>(rig.joints.size())};
    for (std::size_t frame = 0; frame <= last; ++frame) {
        const std::vector<glm::mat4> world =
            scene::world_matrices(scene, clip, start + static_cast<double>(frame) / frame_rate);
        performance.root.push_back(glm::vec3(world[rig.joints[0].node][3]) / metres_per_unit -
                                   to_glm(rig.notes.pelvis_offset));
        for (std::size_t bone = 0; bone < rig.joints.size(); ++bone) {
            performance.world[bone].push_back(
                glm::normalize(scene::rotation_of(world[rig.joints[bone].node]) * to_oni[bone]));
            if (!is_finite(to_quat(performance.world[bone].back())) || !is_finite(to_vec3(performance.root.back()))) {
                fail("on frame {}, {} has no proper pose", frame, bone_name(bone, rig.joints.size()));
            }
        }
    }

    // An export ends with a key that only holds the last velocity. A clip that ends on a new pose has none.
    if (known_frames != last + 1 && ((known_frames == last && last > 0) || ends_held(performance))) {
        for (std::vector<glm::quat>& bone : performance.world) {
            bone.pop_back();
        }
    } else {
        performance.root.push_back(2.0F * performance.root[last] - performance.root[last > 0 ? last - 1 : 0]);
    }
    return performance;
}

/// The share of the tolerance that each bone may use up. Errors add up along a limb, so a bone leaves some for
/// every one below it.
std::vector<float> tolerance_shares(const Rig& rig) {
    std::vector<float> depth(rig.joints.size(), 1);
    std::vector<float> below(rig.joints.size(), 0);
    for (const std::size_t bone : std::span(rig.order).subspan(1)) {
        depth[bone] = depth[rig.joints[bone].parent] + 1;
    }
    for (std::size_t i = rig.order.size() - 1; i > 0; --i) {
        float& parent = below[rig.joints[rig.order[i]].parent];
        parent = std::max(parent, below[rig.order[i]] + 1);
    }
    std::transform(depth.begin(), depth.end(), below.begin(), depth.begin(),
                   [](float d, float b) { return d / (d + b); });
    return depth;
}

/// One bone's keys, fitted to what is wanted of it, given the parent as the engine will really pose it.
class TrackFitter {
public:
    TrackFitter(std::span<const glm::quat> wanted, std::span<const glm::quat> parent, float tolerance)
        : wanted_(wanted), parent_(parent), tolerance_(std::max(tolerance, rotation_noise)) {}

    [[nodiscard]] bool fits(std::span<const Key> track, std::size_t first, std::size_t end) const {
        for (std::size_t frame = first; frame < end; ++frame) {
            if (scene::degrees_between(parent_[frame] * to_glm(sample_track(track, frame)), wanted_[frame]) >
                tolerance_) {
                return false;
            }
        }
        return true;
    }

    /// From a key on every frame, keeps those that are needed.
    [[nodiscard]] Stream thin(const Stream& all, std::span<const Key> decoded) const {
        Stream kept{all.front()};
        for (std::size_t from = 0; from + 1 < all.size(); from = kept.back().frame) {
            std::size_t to = from + 1;
            while (to + 1 < all.size() && to - from < longest_gap &&
                   fits(std::array{decoded[from], decoded[to + 1]}, from + 1, to + 1)) {
                ++to;
            }
            kept.push_back(all[to]);
        }
        return kept;
    }

private:
    std::span<const glm::quat> wanted_;
    std::span<const glm::quat> parent_;
    float tolerance_;
};

std::vector<Key> decode_keys(const Stream& stream, std::size_t key_size) {
    std::vector<Key> track;
    for (const StoredKey& key : stream) {
        track.push_back({key.frame, decode_key(key_size, key.values)});
    }
    return track;
}

/// Returns whether any bone needed new keys. `streams` has the old ones, of `key_size` bytes, or is empty.
bool fit_streams(std::vector<Stream>& streams, std::size_t key_size, const Performance& performance, const Rig& rig,
                 float tolerance) {
    const std::size_t frames = performance.root.size() - 1;
    const std::vector<glm::quat> upright(frames, glm::quat(1, 0, 0, 0));
    const std::vector<float> shares = tolerance_shares(rig);
    std::vector<std::vector<glm::quat>> posed(rig.joints.size());
    streams.resize(rig.joints.size());
    bool changed = false;
    for (const std::size_t bone : rig.order) {
        const std::vector<glm::quat>& wanted = performance.world[bone];
        const std::vector<glm::quat>& wanted_parent = bone == 0 ? upright : performance.world[rig.joints[bone].parent];
        const std::vector<glm::quat>& parent = bone == 0 ? upright : posed[rig.joints[bone].parent];
        const TrackFitter fitter(wanted, parent, tolerance * shares[bone]);
        Stream& stream = streams[bone];
        if (stream.empty() || stream.back().frame + 1 != frames ||
            !fitter.fits(decode_keys(stream, key_size), 0, frames)) {
            Stream all;
            for (std::uint32_t frame = 0; frame < frames; ++frame) {
                all.push_back(
                    {frame, encode_key(key_size, to_quat(glm::conjugate(wanted_parent[frame]) * wanted[frame]))});
            }
            stream = fitter.thin(all, decode_keys(all, key_size));
            changed = true;
        }
        const std::vector<Key> track = decode_keys(stream, key_size);
        for (std::size_t frame = 0; frame < frames; ++frame) {
            posed[bone].push_back(parent[frame] * to_glm(sample_track(track, frame)));
        }
    }
    return changed;
}

bool import_rotations(Instance& tram, const Performance& performance, const Rig& rig, float tolerance) {
    std::vector<Stream> streams = read_rotations(tram).streams;
    std::size_t key_size = key_format(tram).size;
    if (streams.size() != rig.joints.size()) {
        streams.clear();
    }
    if (!fit_streams(streams, key_size, performance, rig, tolerance)) {
        return false;
    }
    if (key_size != angle_key_size && key_size != float_key_size) {
        // The other sizes are too coarse to keep a tolerance, so all bones move to the usual one.
        key_size = angle_key_size;
        streams.clear();
        fit_streams(streams, key_size, performance, rig, tolerance);
    }
    set_fields(tram, Json{{"key_size", key_size}, {"bone_count", streams.size()}});
    tram.parts["rotations"] = write_rotations(key_format(tram), streams);
    store_integer(tram.data, field_of("TRAM", "rotations").offset, Kind::u32, 0);
    return true;
}

/// A motion starts wherever the character stands, so only the way from the first frame counts.
bool import_root(Instance& tram, std::span<const glm::vec3> root) {
    const std::size_t frames = root.size() - 1;
    const std::vector<Vec3> old = read_root(tram);
    bool same = old.size() == root.size();
    for (std::size_t frame = 0; same && frame <= frames; ++frame) {
        const glm::vec3 error = root[frame] - glm::vec3(root[0].x, 0, root[0].z) - to_glm(old[frame]);
        same = glm::length(error * glm::vec3(1, frame < frames, 1)) < position_noise;
    }
    if (same) {
        return false;
    }
    std::vector<float> heights;
    std::vector<Vec2> velocities;
    for (std::size_t frame = 0; frame < frames; ++frame) {
        heights.push_back(root[frame].y);
        velocities.push_back({root[frame + 1].x - root[frame].x, root[frame + 1].z - root[frame].z});
    }
    set_fields(tram, Json{{"frames", frames}, {"duration", frames}, {"heights", heights}, {"velocities", velocities}});
    return true;
}

} // namespace

bool import_motion(Instance& tram, const scene::Scene& scene, const Rig& rig, const scene::Clip& clip, float tolerance,
                   LastKey last_key) {
    const Performance performance =
        sample_clip(scene, rig, clip, static_cast<std::size_t>(integer_of(tram, "frames")), last_key);
    const bool turned = import_rotations(tram, performance, rig, tolerance);
    return import_root(tram, performance.root) || turned;
}

void import_performance(Instance& tram, const Performance& performance, float& tolerance) {
    constexpr float coarsest = 2;
    const Rig rig = character_rig();
    const auto fits = [&] {
        std::vector<Stream> streams;
        fit_streams(streams, angle_key_size, performance, rig, tolerance);
        std::size_t last_start = streams.size() * sizeof(std::uint16_t);
        for (const Stream& stream : std::span(streams).first(streams.size() - 1)) {
            last_start += stream.size() * (angle_key_size + 1);
        }
        return last_start <= last_stream_offset;
    };
    const bool is_long = performance.root.size() * character_bones * (angle_key_size + 1) > last_stream_offset;
    while (is_long && !fits()) {
        if (tolerance >= coarsest) {
            fail("its {} frames have too much motion for one animation. Take a part of it with --start and --end",
                 performance.root.size() - 1);
        }
        tolerance = std::max(2 * tolerance, default_tolerance);
    }
    tram.parts.erase("rotations");
    set_integer(tram, "key_size", angle_key_size);
    import_rotations(tram, performance, rig, tolerance);
    import_root(tram, performance.root);
}

std::vector<std::string> bones_with_unused_keys(const scene::Scene& scene, const Rig& rig, const scene::Clip& clip) {
    constexpr float noticeable = 0.02F; // Of the bone's length or size.
    std::vector<std::string> names;
    for (std::size_t bone = 0; bone < rig.joints.size(); ++bone) {
        const scene::Transform& rest = scene.nodes[rig.joints[bone].node].local;
        const auto is_unused = [&](const scene::Track& track) {
            const bool scales = track.property == scene::Property::scale;
            const bool is_nested = scene.nodes[track.node].parent == rig.joints[rig.joints[bone].parent].node;
            if (track.node != rig.joints[bone].node ||
                !(scales || (track.property == scene::Property::translation && is_nested))) {
                return false;
            }
            const glm::vec3 usual = scales ? rest.scale : rest.translation;
            return std::any_of(track.times.begin(), track.times.end(), [&](float time) {
                const std::vector<float> value = scene::sample(track, time);
                return glm::distance(glm::vec3(value[0], value[1], value[2]), usual) >
                       noticeable * std::max(glm::length(usual), 0.1F);
            });
        };
        if (std::any_of(clip.tracks.begin(), clip.tracks.end(), is_unused)) {
            names.push_back(bone_name(bone, rig.joints.size()));
        }
    }
    return names;
}

} // namespace troupe::oni
