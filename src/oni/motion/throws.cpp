#include "oni/motion/throws.hpp"

#include "oni/rules.hpp"
#include "oni/templates/fields_json.hpp"

#include <set>

namespace troupe::oni {
namespace {

constexpr std::int64_t combat_variant = 0x200;

glm::quat yaw(float angle) {
    return glm::angleAxis(angle, glm::vec3(0, 1, 0));
}

} // namespace

std::optional<ThrowPart> throw_of(const Instance& tram) {
    const Json json = get_field(tram, "throw");
    if (json.is_null()) {
        return std::nullopt;
    }
    const JsonView part(json);
    return ThrowPart{part["position"].as<Vec3>(), part["angle"].as<float>(),
                     integer_from_json(member_of(field_of("TRAM", "throw"), "target_type"), part["target_type"])};
}

std::string type_name(std::int64_t type) {
    const std::string_view name = name_of(*field_of("TRAM", "type").names, type);
    return name.empty() ? std::to_string(type) : std::string(name);
}

Take play_throw(const Body& thrower, const Instance& source, const Staging& staging, const Body& victim,
                const Instance& target) {
    const ThrowPart part = throw_of(source).value();
    Take take = play(thrower, source, staging);
    Take other =
        play(victim, target,
             Staging{.location = part.position, .facing = part.angle, .prefix = fmt::format("{}/", victim_name)});
    take.ticks = std::max(take.ticks, other.ticks);
    std::move(other.channels.begin(), other.channels.end(), std::back_inserter(take.channels));
    for (Channel& channel : take.channels) {
        channel.values.resize(take.ticks, float{channel.values.back()});
    }
    take.cues.insert(take.cues.begin(), {0, source.name, "throw", target.name});
    take.cues.insert(take.cues.end(), other.cues.begin(), other.cues.end());
    std::stable_sort(take.cues.begin(), take.cues.end(), [](const Cue& a, const Cue& b) { return a.tick < b.tick; });
    return take;
}

void add_victim(scene::Scene& scene, scene::Scene victim, const ThrowPart& part) {
    if (scene.clips.size() != 1 || victim.clips.size() != 1 || !is_finite(part.position) ||
        !std::isfinite(part.angle)) {
        fail("this throw can't be played. Run troupe check on both of its animations");
    }
    scene::Node& top = victim.nodes.front();
    top.name = victim.skins.front().name = victim_name;
    top.local = {to_glm(part.position) * metres_per_unit, yaw(part.angle)};
    top.extras["troupe"]["throw_target"] = victim.clips.front().name;
    victim.nodes.back().name = fmt::format("{} mesh", victim_name);
    scene::append(scene, std::move(victim));
    std::vector<scene::Track>& tracks = scene.clips.back().tracks;
    std::move(tracks.begin(), tracks.end(), std::back_inserter(scene.clips.front().tracks));
    scene.clips.pop_back();
}

bool is_victim(const Rig& rig) {
    return !rig.notes.throw_target.empty() ||
           std::any_of(rig.owner_names.begin(), rig.owner_names.end(),
                       [](const std::string& name) { return match_key(name) == victim_name; });
}

Standpoint take_standpoint(scene::Scene& scene, const scene::Clip& clip) {
    const Rig rig = find_rig(scene);
    const std::vector<glm::mat4> world = scene::world_matrices(scene, clip, scene::start_time(clip));
    const scene::Link owner = scene.nodes[rig.joints[0].node].parent;
    const glm::mat4 above = owner ? world[*owner] : glm::mat4(1);
    const float facing = std::atan2(-above[0].z, above[0].x);

    // A motion starts wherever the character stands, so its place on the floor is that of the pelvis.
    glm::vec3 place =
        glm::vec3(world[rig.joints[0].node][3]) / metres_per_unit - yaw(facing) * to_glm(rig.notes.pelvis_offset);
    place.y = above[3].y / metres_per_unit;
    for (scene::Node& node : scene.nodes) {
        node.parent = node.parent.value_or(scene.nodes.size());
    }
    scene.nodes.push_back({.local = {yaw(-facing) * -glm::vec3(above[3]), yaw(-facing)}});
    return {place, facing};
}

bool place_victim(Instance& source, const Standpoint& thrower, const Standpoint& victim) {
    constexpr float place_noise = 0.002F;
    constexpr double angle_noise = 1e-4;
    const ThrowPart old = throw_of(source).value_or(ThrowPart());
    const glm::vec3 position = yaw(-thrower.facing) * (victim.place - thrower.place);
    const double turn = std::remainder(double{victim.facing} - thrower.facing - old.angle, 2 * pi);
    Json part = Json::object();
    if (glm::distance(position, to_glm(old.position)) > place_noise) {
        part["position"] = to_vec3(position);
    }
    if (std::abs(turn) > angle_noise) {
        const double angle = std::fmod(old.angle + turn, 2 * pi);
        part["angle"] = static_cast<float>(angle < 0 ? angle + 2 * pi : angle);
    }
    if (!part.empty()) {
        set_fields(source, Json{{"throw", part}});
    }
    return !part.empty();
}

void ThrowSurvey::add(const InstanceFile& file, std::size_t index, const std::string& name, const Place& place) {
    const Instance& instance = file.instances[index];
    if (instance.tag == "TRAM") {
        const std::optional<ThrowPart> part = has_flag(instance, "ThrowSource") ? throw_of(instance) : std::nullopt;
        moves_.insert({name,
                       {place, integer_of(instance, "type"), (integer_of(instance, "variant") & combat_variant) != 0,
                        part ? std::optional(part->target_type) : std::nullopt}});
    } else if (instance.tag == "TRAC") {
        Collection collection{name_behind(file, integer_of(instance, "parent"))};
        for (const LinkSite& site : links_of(instance)) {
            if (site.target == "TRAM") {
                collection.moves.push_back(name_behind(file, site.link));
            }
        }
        collections_.emplace(name, std::move(collection));
    }
}

std::vector<std::string> ThrowSurvey::moves_of(std::string collection, std::string& missing) const {
    std::vector<std::string> moves;
    for (std::set<std::string> seen; !collection.empty() && seen.insert(collection).second;) {
        const auto found = collections_.find(collection);
        if (found == collections_.end()) {
            missing = collection;
            break;
        }
        for (const std::string& move : found->second.moves) {
            if (moves_.contains(move)) {
                moves.push_back(move);
            } else {
                missing = move;
            }
        }
        collection = found->second.parent;
    }
    return moves;
}

void ThrowSurvey::judge(const std::string& name, std::span<const std::string> among, const std::string& where,
                        const std::string& missing, Findings& findings) const {
    const Move& source = moves_.at(name);
    const std::int64_t wanted = source.target_type.value();
    const std::string* target = nullptr;
    for (const std::string& other : among) {
        if (const Move& move = moves_.at(other); move.type == wanted && (target == nullptr || move.is_combat)) {
            target = &other;
        }
    }
    if (target != nullptr && !moves_.at(*target).is_combat) {
        findings.push_back(rules::target_not_combat.in(
            moves_.at(*target).place,
            "the victim of {} plays it, but its variant has no Combat, so the game may refuse the throw",
            printable(name)));
    } else if (target == nullptr && !missing.empty()) {
        findings.push_back(rules::throw_not_checked.in(
            source.place, "its victim needs an animation of type {}. There is none {}, but {} was not among the files",
            type_name(wanted), where, printable(missing)));
    } else if (target == nullptr) {
        findings.push_back(rules::no_target.in(
            source.place,
            "its victim needs an animation of type {}, but there is none {}, so the game would never play this throw",
            type_name(wanted), where));
    }
}

Findings ThrowSurvey::finish() const {
    Findings findings;
    std::set<std::string> listed;
    for (const auto& [title, collection] : collections_) {
        std::string missing;
        std::vector<std::string> among;
        for (const std::string& name : collection.moves) {
            if (const auto move = moves_.find(name); move != moves_.end() && move->second.target_type) {
                if (among.empty()) {
                    among = moves_of(title, missing);
                }
                listed.insert(name);
                judge(name, among, fmt::format("in {} or its parents", printable(title)), missing, findings);
            }
        }
    }
    std::vector<std::string> all;
    for (const auto& move : moves_) {
        all.push_back(move.first);
    }
    for (const auto& [name, move] : moves_) {
        if (move.target_type && !listed.contains(name)) {
            judge(name, all, "in these files", "", findings);
        }
    }
    return findings;
}

} // namespace troupe::oni
