#include "evilengine/rules.hpp"
#include "evilengine/verbs/curves.hpp"
#include "evilengine/verbs/edits.hpp"
#include "evilengine/verbs/verbs.hpp"
#include "job/mouth_options.hpp"

namespace troupe::evilengine::verbs {
namespace {

/// A sound of an archive, and the curve that is made from it.
struct Remade {
    std::size_t archive = 0;
    const Sound* sound = nullptr;
    Bytes openings;
};

/// The sounds that `--select` names; or else those that have a curve; or, if none has, those that seem spoken.
std::vector<Remade> sounds_to_remake(Job& job, std::span<const OpenArchive> archives, const AssetNames& names) {
    std::set<AssetId> wanted;
    for (const std::string& word : job.options.all(option::select)) {
        wanted.insert(within(job.request.inputs.front(), [&] { return names.select(word, "sound"); }));
    }
    const bool is_picked = !wanted.empty();
    for (const OpenArchive& archive : is_picked ? archives.first(0) : archives) {
        std::size_t absent = 0;
        for (const auto& curve : archive.curve_frames) {
            wanted.insert(curve.first);
            absent += names.find(format_id(curve.first)) ? 0 : 1;
        }
        if (absent > 0) {
            job.add(rules::not_remade.in({archive.input.path()}, "{} can't be made again, because the sound isn't here",
                                         counted(absent, "curve")));
        }
    }

    std::vector<Remade> remade;
    for (std::size_t i = 0; i < archives.size(); ++i) {
        for (const Sound& sound : archives[i].sounds) {
            if (!sound.data || !(wanted.empty() ? seems_spoken(sound) : wanted.contains(sound.id))) {
                continue;
            }
            if (sound.codec != Codec::unknown || is_picked) {
                remade.push_back({i, &sound});
            } else {
                job.add(rules::curve_kept.in({archives[i].input.path()},
                                             "{} is {}, whose layout is unknown, so its curve is kept",
                                             in_quotes(names.label(sound.id)), sound.unknown_layout));
            }
        }
    }
    if (remade.empty() && wanted.empty()) {
        fail("{}: holds no curve and no streamed voice line; name the sounds that need a curve with --select",
             joined(job.request.inputs, ", "));
    }
    return remade;
}

void store_remade(Job& job, std::vector<OpenArchive>& archives, std::span<const Remade> remade) {
    Edits edits(job, archives);
    for (const OpenArchive& archive : archives) {
        refuse_porting(job, archive.input, archive.archive);
    }
    job.report.json["curves"] = Json::array();
    for (const Remade& item : remade) {
        const OpenArchive& holder = archives[item.archive];
        const std::string name = holder.sound_names.label(item.sound->id);
        if (holder.archive.game == Game::scooby) {
            fail("{}: is from Scooby-Doo, which has no lip-sync", holder.input.path());
        }
        if (item.openings.size() > jaw_frame_limit) {
            fail("{}: {}: it lasts longer than the 65,535 frames of a curve", holder.input.path(), printable(name));
        }
        edits.set_curve(item.archive, item.sound->id, item.openings);
        job.report.json["curves"].push_back({{"sound", format_id(item.sound->id)},
                                             {"name", name},
                                             {"frames", item.openings.size()},
                                             {"archive", holder.input.path()}});
    }
    job.report.text += fmt::format("Remade {} from the sounds.\n", counted(remade.size(), "curve"));
    edits.write(job);
}

std::vector<Remade> remake(Job& job, std::span<const OpenArchive> archives, const AssetNames& names) {
    const lipsync::Settings settings = lipsync::settings_from(job.options);
    std::vector<Remade> remade = sounds_to_remake(job, archives, names);
    job.in_parallel("Making curves", remade.size(), [&](std::size_t i) {
        const Sound& sound = *remade[i].sound;
        remade[i].openings = within(archives[remade[i].archive].input.path() + ": " + printable(names.label(sound.id)),
                                    [&] { return lipsync::mouth_curve(decode_sound(sound), settings); });
    });
    return remade;
}

Curves curves_of_sounds(Job& job) {
    const std::vector<OpenArchive> archives = open_archives(job, job.inputs);
    const AssetNames names = sound_names_of(archives);
    std::vector<Remade> remade = remake(job, archives, names);
    Curves curves{.names = names};
    std::set<AssetId> seen;
    for (Remade& item : remade) {
        if (seen.insert(item.sound->id).second) {
            curves.table.curves.push_back({item.sound->id, std::move(item.openings)});
        }
    }
    if (!job.options.has(option::base)) {
        curves.table = converted(std::move(curves.table), jaw_format_of(archives.front().archive));
    }
    return curves;
}

} // namespace

bool remakes_curves(const Job& job) {
    // A folder of takes may also hold the archive that they are for.
    const auto is_named_archive = [](const Input& input) { return input.format == "hip" && input.in_folder.empty(); };
    return std::any_of(job.inputs.begin(), job.inputs.end(), is_named_archive) || job.inputs_of({"audio"}).empty();
}

Curves curves_of_voices(Job& job) {
    return remakes_curves(job) ? curves_of_sounds(job)
                               : combine(job, read_selected_tables(job, job.inputs_of({"audio"})));
}

void remake_in_archives(Job& job) {
    std::vector<OpenArchive> archives = open_archives(job, job.inputs);
    store_remade(job, archives, remake(job, archives, sound_names_of(archives)));
}

} // namespace troupe::evilengine::verbs
