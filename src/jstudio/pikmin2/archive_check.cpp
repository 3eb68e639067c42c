#include "jstudio/pikmin2/archive_check.hpp"

#include "core/text/text.hpp"
#include "jstudio/pikmin2/pikmin2.hpp"
#include "jstudio/pikmin2/stage/species.hpp"
#include "jstudio/rules.hpp"
#include "jstudio/stb/pointers.hpp"
#include "jstudio/stb/records.hpp"

#include <set>

namespace troupe::jstudio::pikmin2 {
namespace {

/// The joints of the archive's models and clips. One that can't be read has a finding of its own.
class JointCounts {
public:
    explicit JointCounts(const Package& package) : package_(package), clips_(package) {}

    [[nodiscard]] std::string name_of(std::uint32_t entry) const { return clips_.part(entry)->name; }

    std::optional<std::size_t> of(std::uint32_t entry, bool is_model) {
        const auto [known, is_new] = counts_.try_emplace({entry, is_model});
        try {
            if (const Package::Part* part = is_new ? clips_.part(entry) : nullptr) {
                known->second = is_model ? j3d::read_model(package_.read(*part)).skeleton.joints.size()
                                         : clips_.clip(entry, 0).joints();
            }
        } catch (const Error&) {
            return std::nullopt;
        }
        return known->second;
    }

private:
    const Package& package_;
    SceneClips clips_;
    std::map<std::pair<std::uint32_t, bool>, std::optional<std::size_t>> counts_;
};

struct Needed {
    std::size_t joints = 0;
    bool is_sure = true;
};

Needed joints_of_creature(const Object& actor, std::size_t block, std::string_view folder,
                          std::span<const Performer> performers) {
    const auto own =
        std::find_if(performers.begin(), performers.end(), [&](const Performer& each) { return each.block == block; });
    if (own != performers.end()) {
        return {own->figure.skeleton.joints.size()};
    }
    const Species* species = species_for(text_of(actor.name).substr(1), folder);
    return {species != nullptr ? species->joints : 0, false};
}

} // namespace

Findings check_heap(const Package& package) {
    // The game's largest scene takes two fifths.
    constexpr std::size_t crowded = scene_heap_bytes / 4 * 3;
    const std::size_t size = package.rarc ? write_rarc(*package.rarc).size() : 0;
    if (size > scene_heap_bytes) {
        return {rules::heap.at("",
                               "it is {} bytes unpacked, but the GameCube has only {} for a scene, so the game "
                               "crashes. The Wii's limit isn't known",
                               size, scene_heap_bytes)};
    }
    if (size > crowded) {
        return {rules::heap.as(Severity::warning)
                    .at("",
                        "it is {} bytes unpacked, and the GameCube has only {} for a scene and all that is made from "
                        "it, so the game may crash",
                        size, scene_heap_bytes)};
    }
    return {};
}

Findings check_joints(const Stb& stb, const Setting& setting, const Package& package, std::string_view folder,
                      std::span<const Performer> performers) {
    JointCounts counts(package);
    std::map<std::size_t, std::uint32_t> latest; // By block: a creature's command, or a prop's model.
    std::set<std::pair<std::size_t, std::uint32_t>> seen;
    Findings findings;
    const Performance performance = perform(stb, setting, Recording::events);
    for (const Event& event : performance.events) {
        const Object& actor = object_at(stb, event.block);
        const bool is_prop = role_of(actor) == Role::model;
        if (!is_prop && role_of(actor) != Role::creature) {
            continue;
        }
        if (event.property() == (is_prop ? property::shape : property::animation)) {
            latest[event.block] = word_of(*event.paragraph);
        }
        const auto before = latest.find(event.block);
        if (before == latest.end() ||
            !(is_prop ? event.property() == property::animation : event.is_data() && before->second == play_clip)) {
            continue;
        }
        const auto entry =
            is_prop ? word_of(*event.paragraph) : static_cast<std::uint32_t>(integer_in(*event.paragraph).value_or(-1));
        const Needed needed = is_prop ? Needed{counts.of(before->second, true).value_or(0)}
                                      : joints_of_creature(actor, event.block, folder, performers);
        const std::size_t joints = counts.of(entry, false).value_or(needed.joints);
        if (joints < needed.joints && seen.emplace(event.block, entry).second) {
            findings.push_back(rules::clip_joints.as(needed.is_sure ? Severity::error : Severity::warning)
                                   .at(step_pointer(stb, event.block, event.command),
                                       "{} has {}, but {} model of {} has {}, so the game reads past the clip's end",
                                       in_quotes(counts.name_of(entry)), counted(joints, "joint"),
                                       needed.is_sure ? "the" : "the game's own", in_quotes(text_of(actor.name)),
                                       needed.joints));
        }
    }
    return findings;
}

} // namespace troupe::jstudio::pikmin2
