#include "core/paths.hpp"
#include "evilengine/hip/archive_json.hpp"
#include "evilengine/jaw/jaw_csv.hpp"
#include "evilengine/jaw/jaw_json.hpp"
#include "evilengine/rules.hpp"
#include "evilengine/titles.hpp"
#include "evilengine/verbs/curves.hpp"
#include "scene/gltf/gltf.hpp"
#include "scene/mouth/mouth_clip.hpp"

namespace troupe::evilengine::verbs {
namespace {

void summarise(Job& job, const Curves& curves) {
    Json list = Json::array();
    std::size_t frames = 0;
    for (const JawCurve& curve : curves.table.curves) {
        frames += curve.openings.size();
        list.push_back({{"sound", format_id(curve.sound)},
                        {"name", curves.names.name(curve.sound)},
                        {"frames", curve.openings.size()}});
    }
    job.report.json["curves"] = std::move(list);
    job.report.text += fmt::format("{}, {:.2f} s\n", counted(curves.table.curves.size(), "curve"),
                                   static_cast<double>(frames) / jaw_frames_per_second);
}

/// A curve that the engine can't play is never written into a game's file.
void refuse_overlong(const Curves& curves) {
    for (const JawCurve& curve : curves.table.curves) {
        if (curves.named_by_files && curve.openings.size() > jaw_frame_limit) {
            fail("{}: its curve has {} frames, but the engine plays at most 65,535 (18 min 12 s); split the line, or "
                 "write .csv, .json or .glb",
                 printable(curves.names.label(curve.sound)), curve.openings.size());
        }
    }
}

JawTable in_asked_format(Job& job, const JawTable& table) {
    const JawFormat format = asked_format(job, table.format);
    const auto has_speakers = [](const JawCurve& curve) {
        return curve.flags != 0 ||
               std::any_of(curve.speakers.begin(), curve.speakers.end(), [](int s) { return s != 0; });
    };
    if (format.variant == JawVariant::classic && std::any_of(table.curves.begin(), table.curves.end(), has_speakers)) {
        job.add(rules::speakers_lost.in({job.request.output},
                                        "the classic variant has no speakers or flags, so they are left out"));
    }
    return converted(table, format);
}

Bytes write_clips(const Job& job, const Curves& curves) {
    std::vector<scene::MouthClip> clips;
    const float widest = widest_opening(curves.table.format.variant);
    for (const JawCurve& curve : curves.table.curves) {
        scene::MouthClip& clip = clips.emplace_back(scene::MouthClip{curves.names.label(curve.sound)});
        for (const std::uint8_t opening : curve.openings) {
            clip.openings.push_back(static_cast<float>(opening) / widest);
        }
    }
    const scene::Container container = scene::container_for(job.target).value_or(scene::Container::glb);
    const std::string key = job.options.get(option::as).value_or(std::string(scene::usual_mouth_target));
    if (!job.base) {
        return scene::write_gltf(scene::mouth_scene(clips, key), container);
    }
    if (job.base->format != "gltf") {
        fail_usage("--base {}: a glTF output needs a glTF model as its base", job.base->path());
    }
    return within(job.base->path(), [&] {
        return scene::add_mouth_clips(*job.base, job.files, clips, key, container, job.report.findings);
    });
}

Bytes encode_curves(Job& job, const Curves& curves, std::string_view target) {
    if (scene::container_for(target)) {
        return write_clips(job, curves);
    }
    if (target == "json") {
        return write_json(to_json(in_asked_format(job, curves.table), curves.names));
    }
    if (target == "jaw") {
        refuse_overlong(curves);
        return write_jaw(in_asked_format(job, curves.table));
    }
    if (target != "csv") {
        job.fail_target("a JAW table", ".jaw, .json or .csv");
    }
    if (curves.table.curves.size() != 1) {
        fail_usage("a CSV file holds one curve, but there are {}; pick one with --select, or give -o DIR --to csv",
                   curves.table.curves.size());
    }
    return write_curve_csv(converted(curves.table, {}).curves.front().openings);
}

bool wants_file_for_each(const Job& job, const Curves& curves) {
    const bool cant_be_one = job.target.empty() || (job.target == "csv" && curves.table.curves.size() > 1);
    return cant_be_one ? job.may_write_folder() : job.writes_folder();
}

void write_file_for_each(Job& job, const Curves& curves) {
    const std::string target = job.target.empty() ? "jaw" : job.target;
    UniquePaths paths;
    for (const JawCurve& curve : curves.table.curves) {
        Curves one{{curves.table.format, {curve}}, {}, curves.named_by_files};
        one.names.add(curve.sound, curves.names.name(curve.sound));
        job.write(join_path(job.request.output, paths.claim(curves.names.file_name(curve.sound) + '.' + target)),
                  encode_curves(job, one, target));
    }
}

/// Gives each curve its sound: the one that `--as` names, or the one in `known` that has its file's name.
void assign_sounds(const Job& job, Curves& curves, const AssetNames& known) {
    const std::optional<std::string> given = job.options.get(option::as);
    if (given && curves.table.curves.size() != 1) {
        fail_usage("--as names the sound of one curve, but there are {}; pick one with --select",
                   curves.table.curves.size());
    }
    for (JawCurve& curve : curves.table.curves) {
        if (given || curves.named_by_files) {
            const std::string word = given.value_or(curves.names.file_name(curve.sound));
            curve.sound = known.find(word).value_or(given ? id_for(word) : curve.sound);
            curves.names.add(curve.sound, known.name(curve.sound).empty() ? name_in(word) : known.name(curve.sound));
        }
    }
}

/// The table of the archive that `--as` names, if it names one.
TableAsset* table_named_by_as(const Job& job, OpenArchive& base) {
    const std::optional<std::string> given = job.options.get(option::as);
    const std::optional<AssetId> id = given ? names_of(base.archive).find(*given) : std::nullopt;
    const auto found =
        std::find_if(base.tables.begin(), base.tables.end(), [&](const TableAsset& asset) { return asset.id == id; });
    return found == base.tables.end() ? nullptr : &*found;
}

void warn_of_strangers(Job& job, const OpenArchive& base, const Curves& curves) {
    for (const JawCurve& curve : curves.table.curves) {
        const std::string name = curves.names.name(curve.sound);
        if (!name.empty() && !base.has_curve(curve.sound) && base.sound(curve.sound) == nullptr) {
            job.add(rules::curve_for_no_sound.in({base.input.path()},
                                                 "a curve is added for {}, but the archive has no such sound{}",
                                                 in_quotes(name), did_you_mean(name, base.sound_names.labels())));
        }
    }
}

} // namespace

void write_curves(Job& job, Curves curves) {
    if (!scene::container_for(job.target)) { // There, --as names the morph target.
        assign_sounds(job, curves, {});
    }
    summarise(job, curves);
    if (wants_file_for_each(job, curves)) {
        write_file_for_each(job, curves);
    } else {
        job.write(encode_curves(job, curves, job.target));
    }
}

void merge_into_table(Job& job, Curves curves) {
    const Input& base = job.base.value();
    InputTables read = read_input_tables(job, base);
    assign_sounds(job, curves, read.names);
    refuse_overlong(curves);
    summarise(job, curves);
    Curves merged{std::move(read.tables.front().table), std::move(read.names)};
    merged.names.add(curves.names);
    merge_curves(merged.table, curves.table);
    const bool keeps_kind = job.target.empty() || job.target == extension_of(base.path());
    job.write(encode_curves(job, merged, keeps_kind ? (base.is_json ? "json" : "jaw") : job.target));
}

void merge_into_archive(Job& job, Curves curves) {
    const Input& input = job.base.value();
    if (input.is_json) {
        fail_usage("--base {}: this is only the listing of an archive; give the archive itself", input.path());
    }
    if (job.target == "jaw" || job.target == "csv" || job.target == "wav" || job.target == "svg") {
        job.fail_target("an archive with curves merged in", ".hip, .hop or .json");
    }
    OpenArchive base = open_contents(job, archive_to_edit(job, input));
    base.input = input;
    refuse_porting(job, input, base.archive);
    if (base.archive.game == Game::scooby && !curves.table.curves.empty()) {
        fail("{}: is from Scooby-Doo, which has no lip-sync", input.path());
    }
    TableAsset* table = table_named_by_as(job, base);
    if (table == nullptr) {
        within(input.path(), [&] { assign_sounds(job, curves, base.sound_names); });
    }
    refuse_overlong(curves);
    warn_of_strangers(job, base, curves);
    summarise(job, curves);
    if (table != nullptr) {
        merge_curves(table->table, curves.table);
        replace_asset(base.archive, table->id.value(), write_jaw(table->table));
    } else {
        store_curves(job, base, {}, curves.table);
    }
    write_one_archive(job, input,
                      job.target == "json" ? write_json(to_json(Contents(base.archive))) : write_archive(base.archive));
}

void show_curves(Job& job, Curves curves) {
    const JawFormat format = asked_format(job, curves.table.format);
    const std::array tables{converted(std::move(curves.table), format)};
    job.report.take = evilengine::play(tables);
    label_take(*job.report.take, tables, curves.names);
}

} // namespace troupe::evilengine::verbs
