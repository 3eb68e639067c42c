#include "jstudio/verbs/stage/staged_scene.hpp"

#include "core/bytes/checksum.hpp"
#include "core/paths.hpp"
#include "jstudio/pikmin2/pikmin2.hpp"
#include "jstudio/player/origin.hpp"

namespace troupe::jstudio::verbs {
namespace {

using pikmin2::Performer;

/// `clip` is a file's name. A creature's own motion also has its `motion` number.
Json stints_json(const Performer& performer, const pikmin2::SceneClips& clips) {
    Json list = Json::array();
    for (const pikmin2::Stint& stint : performer.stints) {
        Json item{{"start", stint.first_tick}, {"end", stint.last_tick + 1}, {"clip", ""}};
        if (stint.is_scene_clip && clips.part(stint.number) != nullptr) {
            item["clip"] = clips.part(stint.number)->name;
        } else if (!stint.is_scene_clip && stint.number < performer.motions.size()) {
            item["clip"] = performer.motions[stint.number].file;
            item["motion"] = stint.number;
        }
        list.push_back(std::move(item));
    }
    return list;
}

Json placements_json(const Performer& performer) {
    Json list = Json::array();
    for (std::size_t i = 0; i < performer.moments.size(); ++i) {
        if (const pikmin2::Mode mode = performer.moments[i].mode; i == 0 || mode != performer.moments[i - 1].mode) {
            list.push_back(
                {{"start", i + 1}, {"placement", name_of(pikmin2::placements, static_cast<std::uint32_t>(mode))}});
        }
    }
    return list;
}

Json performer_json(const Performer& performer, const pikmin2::SceneClips& clips) {

    Json motions = Json::array();
    for (const pikmin2::ListedMotion& motion : performer.motions) {
        motions.push_back(motion.file);
    }
    return {{"name", performer.figure.name},
            {"object", performer.figure.object},
            {"title", performer.title},
            {"body", name_of(pikmin2::body_names, performer.figure.body)},
            {"model", performer.model_path},
            {"joints", performer.figure.skeleton.joints.size()},
            {"motion_folder", performer.motion_folder},
            {"motions", std::move(motions)},
            {"plays", stints_json(performer, clips)},
            {"placements", placements_json(performer)}};
}

/// The archive's clips that can be read.
Json clips_json(const Package& package, pikmin2::SceneClips& clips) {
    Json list = Json::array();
    for (const Package::Part& part : package.parts()) {
        static_cast<void>(error_of([&] {
            if (extension_of(part.name) == "bck") {
                const j3d::Clip& clip = clips.clip(static_cast<std::uint32_t>(part.entry), 0);
                list.push_back({{"name", part.name}, {"frames", clip.frames}, {"joints", clip.joints()}});
            }
        }));
    }
    return list;
}

std::string cast_table(const Json& figures) {
    std::vector<std::vector<std::string>> rows{{"figure", "is", "from tick", "plays"}};
    for (const Json& figure : figures) {
        bool is_first = true;
        for (const Json& stint : figure["plays"]) {
            rows.push_back({is_first ? figure.value("name", "") : "", is_first ? figure.value("title", "") : "",
                            stint["start"].dump(),
                            stint.value("clip", "") +
                                (stint.contains("motion") ? fmt::format(" (motion {})", stint["motion"].dump()) : "")});
            is_first = false;
        }
    }
    return figures.empty() ? "" : format_table(rows);
}

} // namespace

pikmin2::Site site_for(const Job& job, pikmin2::GameFolder& game, const std::string& scene, const Package& package) {
    pikmin2::SiteChoice choice{folder_name_of(scene), job.options.get(option::demo), job.options.get(option::origin)};
    choice.archive = &package;
    if (const std::optional<std::string> list = job.options.get(option::demos)) {
        choice.demos = as_demos_txt(job.open(*list));
    } else if (const std::vector<Input> given = job.inputs_of({"demos"}); !given.empty()) {
        choice.demos = as_demos_txt(given.front());
    }
    return pikmin2::find_site(game, choice);
}

Package package_of(const Input& input) {
    return input.is_json ? Package(Bytes{}) : open_package(input);
}

StagedScene::StagedScene(const Job& job, pikmin2::GameFolder& game, const std::string& path, const Package& package,
                         const Stb& stb, Setting setting)
    : job_(job), game_(game), package_(package), stb_(stb), setting_(std::move(setting)) {
    if (const Game own = game_of(stb, setting_); own != Game::pikmin2) {
        fail_usage("--stage is for Pikmin 2, but this is a scene of {}. Give your own models with --with",
                   row_of(own).title);
    }
    pikmin2::Site site = site_for(job, game, path, package);
    setting_.origin = site.origin;
    performance_ = perform_locally(stb, setting_);
    staging_ = pikmin2::stage(game, std::move(site), stb, performance_, package);
}

Description StagedScene::describe() const {
    const pikmin2::Site& site = staging_.site;
    const Origin& at = site.origin;
    pikmin2::SceneClips clips(package_);
    Json figures = Json::array();
    for (const Performer& performer : staging_.performers) {
        figures.push_back(performer_json(performer, clips));
        if (performer.figure.body == pikmin2::Body::prop) {
            figures.back()["crc32"] = format_id(crc32(package_.rarc->entries[performer.figure.entry].data));
        }
    }
    return {fmt::format("{}, at {}\n{}", site.map.empty() ? "On no map" : "On the map " + printable(site.map),
                        origin_text(at), cast_table(figures)),
            {{"folder", site.folder},
             {"map", site.map},
             {"maps", site.maps},
             {"origin", numbers_of(at)},
             {"stand_in", site.stand_in},
             {"figures", figures},
             {"clips", clips_json(package_, clips)}}};
}

Exported StagedScene::to_gltf() const {
    using option::StagePart;
    std::vector<StagePart> parts = job_.options.all(option::only);
    parts = parts.empty() ? std::vector{StagePart::map, StagePart::cast} : parts;
    const auto wants = [&](StagePart part) { return std::count(parts.begin(), parts.end(), part) > 0; };

    Exported exported = to_scene(stb_, setting_);
    Findings& findings = exported.findings;
    findings.insert(findings.end(), staging_.findings.begin(), staging_.findings.end());
    if (wants(StagePart::cast) || wants(StagePart::poses)) {
        add_figures(exported.scene, staging_, wants(StagePart::cast));
    }
    if (wants(StagePart::map)) {
        add_map(exported.scene, staging_.site.map, pikmin2::read_map(game_, staging_.site, findings));
    }
    if (wants(StagePart::ground)) {
        add_ground(exported.scene, staging_.site.ground);
    }
    return exported;
}

void StagedScene::add_channels(Take& take) const {
    const Origin& origin = staging_.site.origin;
    for (const Performer& performer : staging_.performers) {
        std::vector<Channel> channels{
            {"place.x"}, {"place.y"}, {"place.z"}, {"place.yaw", "degrees"}, {"clip_frame", "frames"}};
        for (std::size_t tick = 0; tick < take.ticks; ++tick) {
            const std::size_t i = std::min(tick, performer.moments.size() - 1);
            const Placement& place = performer.moments[i].place;
            const glm::dvec3 at = (pose_of(origin) * pose_of(place)).position;
            const std::array<double, 5> values{at.x, at.y, at.z, place.rotation.y + origin.yaw,
                                               static_cast<double>(performer.acting.frames[i])};
            for (std::size_t k = 0; k < values.size(); ++k) {
                channels[k].values.push_back(static_cast<float>(values[k]));
            }
        }
        for (Channel& channel : channels) {
            channel.name.insert(0, performer.figure.name + '/');
            take.channels.push_back(std::move(channel));
        }
    }
}

} // namespace troupe::jstudio::verbs
