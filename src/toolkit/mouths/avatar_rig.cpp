#include "toolkit/mouths/avatar_rig.hpp"

#include <algorithm>

namespace troupe::toolkit {
namespace {

using scene::MouthRig;

bool moves_no_morph(const scene::Control& control) {
    return control.binds.empty();
}

std::vector<std::string> kinds_of(std::span<const MouthRig> rigs) {
    std::vector<std::string> kinds;
    for (const MouthRig& rig : rigs) {
        kinds.emplace_back(name_of(scene::rig_kinds, rig.kind));
    }
    return kinds;
}

[[noreturn]] void fail_without_rig(JsonView model) {
    const std::vector<std::string> keys = scene::target_names(scene::morph_nodes(model));
    if (keys.empty()) {
        fail("has no mouth rig: it has no morph target (shape key), and no bone with \"jaw\" in its name");
    }
    fail("has no mouth rig that troupe knows: {}. Give --as with the name of the one that opens the mouth",
         no_such("shape key", "jawOpen", keys));
}

/// Leaves out a rig that moves only materials, and warns of one that does so in part.
void keep_to_morphs(Job& job, std::vector<MouthRig>& rigs) {
    const std::vector<scene::Control>& controls = rigs.front().controls;
    if (std::none_of(controls.begin(), controls.end(), moves_no_morph)) {
        return;
    }
    const bool moves_nothing = std::all_of(controls.begin(), controls.end(), moves_no_morph);
    if (moves_nothing && rigs.size() == 1) {
        fail("its mouth changes only colours or textures, which a glTF clip can't do; write a .vrma file instead");
    }
    job.warn("lipsync.material-expression", {job.base->path()},
             "some of its vowels change only colours or textures, which a glTF clip can't do",
             "Write a .vrma file to move all of them.");
    if (moves_nothing) {
        rigs.erase(rigs.begin());
    }
}

} // namespace

MouthRig choose_rig(Job& job, JsonView model) {
    if (const std::optional<std::string> key = job.options.get(option::as)) {
        if (job.options.has(option::rig)) {
            fail_usage("--as names one shape key, and --rig a whole rig; give only one of them");
        }
        MouthRig rig = scene::rig_of_key(model, *key);
        report_rig(job, rig);
        return rig;
    }
    std::vector<MouthRig> rigs = scene::find_rigs(model);
    if (rigs.empty()) {
        fail_without_rig(model);
    }
    std::vector<std::string> kinds = kinds_of(rigs);
    if (const std::optional<scene::RigKind> kind = job.options.get(option::rig)) {
        std::erase_if(rigs, [&](const MouthRig& rig) { return rig.kind != *kind; });
        if (rigs.empty()) {
            fail("has no {} rig; --rig may be {}", name_of(scene::rig_kinds, *kind), joined(kinds, " or "));
        }
    }
    keep_to_morphs(job, rigs);
    report_rig(job, rigs.front());

    std::erase(kinds, name_of(scene::rig_kinds, rigs.front().kind));
    job.report.json["rig"]["others"] = kinds;
    if (!kinds.empty() && !job.options.has(option::rig)) {
        job.report.text += fmt::format("To move another of its rigs, add --rig {}\n", joined(kinds, " or --rig "));
    }
    return std::move(rigs.front());
}

void report_rig(Job& job, const MouthRig& rig) {
    std::vector<std::string> names = names_in(rig.controls);
    if (rig.jaw) {
        names.push_back(rig.jaw->name);
    }
    job.report.text += fmt::format("Found {}: {}\n", rig.title, printable(joined(names, ", ")));
    job.report.json["rig"] = {{"kind", name_of(scene::rig_kinds, rig.kind)}, {"title", rig.title}, {"names", names}};
}

} // namespace troupe::toolkit
