#include "jstudio/pikmin2/stage/staging.hpp"

#include "core/paths.hpp"
#include "jstudio/pikmin2/pikmin2.hpp"
#include "jstudio/pikmin2/stage/species.hpp"
#include "jstudio/pikmin2/words.hpp"
#include "jstudio/player/origin.hpp"
#include "jstudio/rules.hpp"
#include "jstudio/stb/paragraph.hpp"
#include "jstudio/stb/pointers.hpp"

#include <set>

namespace troupe::jstudio::pikmin2 {
namespace {

constexpr std::uint32_t waiting_motion = 31;

/// The second stands still unless Pikmin are aboard.
constexpr auto ship_parts = std::to_array<Named<FreePart>>(
    {{{0, 1, true}, "pmotion1"}, {{0, 2, false}, "pmotion2"}, {{0, 3, true}, "pmotion3"}});

void paint_body(j3d::Model& model, const std::array<float, 3>& color) {
    for (j3d::Material& material : model.materials) {
        for (std::size_t i = 0; i < color.size() && material.name == "body"; ++i) {
            material.registers[1][i] = color[i] / 255;
        }
    }
}

/// Every actor holds its own copy of a model. This weighs one, in points.
std::uint64_t elements_of(const j3d::Model& model) {
    constexpr std::size_t texture_bytes_a_point = 64;
    std::uint64_t elements = model.matrices.size() + model.materials.size();
    for (const j3d::Shape& shape : model.shapes) {
        elements += shape.corners.size();
    }
    for (const std::vector<glm::vec4>& list : model.lists) {
        elements += list.size() / 4;
    }
    for (const j3d::Texture& texture : model.textures) {
        elements += texture.data.size() / texture_bytes_a_point;
    }
    return elements;
}

class Stager {
public:
    Stager(GameFolder& game, Site site, const Stb& stb, const Performance& performance, const Package& package)
        : game_(game), stb_(stb), performance_(performance), package_(package), clips_(package),
          names_(object_names(stb)), staging_{std::move(site)} {
        staging_.findings = std::exchange(staging_.site.findings, {});
    }

    Staging run() {
        // A day's end has tracks for living and for fallen captains, but there are only two.
        const bool has_living = std::any_of(names_.begin(), names_.end(),
                                            [](const std::string& name) { return name.starts_with("*orimaAlive"); });
        std::set<std::string_view> cast;
        for_each_object(stb_, [&](std::size_t block, const Object& object) {
            const std::string name = text_of(object.name);
            if (role_of(object) == Role::model) {
                add_props(block);
            } else if (role_of(object) == Role::creature && !(has_living && name.starts_with("*orimaDead"))) {
                if (const Species* species = species_for(name.substr(1), site().folder, site().anchor)) {
                    cast.insert(species->name);
                    add_creature(*species, block);
                }
            }
        });
        for (const auto& [name, place] : site().landmarks) {
            if (!cast.contains(name)) {
                add_creature(*find_species(name), std::nullopt);
            }
        }
        return std::move(staging_);
    }

private:
    [[nodiscard]] const Site& site() const { return staging_.site; }

    template <class Work> bool attempt(const Performer& performer, std::string_view outcome, Work work) {
        try {
            work();
            return true;
        } catch (const Error& error) {
            const Rule& rule = performer.figure.body == Body::prop ? rules::unusable_member : rules::missing_from_game;
            staging_.findings.push_back(rule.at(pointer_to(performer), "{} {}, because {}",
                                                printable(performer.figure.name), outcome, error.what()));
            return false;
        }
    }

    [[nodiscard]] std::string pointer_to(const Performer& performer) const {
        return performer.block ? block_pointer(stb_, *performer.block) : "";
    }

    [[nodiscard]] Origin home_of(const Species& species) const {
        if (species.name == "olimar" || species.name == "louie") {
            return site().captains[species.name == "olimar" ? 0 : 1];
        }
        const auto landmark = site().landmarks.find(std::string(species.name));
        return landmark != site().landmarks.end() ? landmark->second : site().origin;
    }

    void dress(Performer& performer, const Species& species) {
        const std::string archive = species.archive_path();
        performer.model = game_.with(archive, species.model, j3d::read_model);
        performer.model_path = join_path(game_.path_of(archive), species.model);
        performer.title = species.title;
        if (species.body_color) {
            paint_body(performer.model, *species.body_color);
        }
    }

    void add_creature(const Species& usual, std::optional<std::size_t> block) {
        Performer performer{.figure = {.name = block ? names_[*block] : '*' + std::string(usual.name),
                                       .object = block ? names_[*block] : "",
                                       .body = usual.body,
                                       .scale = usual.scale,
                                       .home = home_of(usual),
                                       .idle = usual.is_small() ? waiting_motion : 0,
                                       .idles_still = usual.name == "ufo"},
                            .block = block};
        const Species* species = site().folder.starts_with("g35") ? find_species(usual.once_paid) : nullptr;
        if (species == nullptr || !attempt(performer, "has its usual model", [&] { dress(performer, *species); })) {
            species = &usual;
            if (!attempt(performer, block ? "is only a marker" : "is left out", [&] { dress(performer, usual); })) {
                return;
            }
        }
        const j3d::Skeleton& skeleton = performer.figure.skeleton = performer.model.skeleton;
        if (species->model.starts_with("piki_model") && skeleton.find(leaf_joint)) {
            attempt(performer, "has no leaf", [&] {
                performer.leaf = game_.with(species->archive_path(), "happa_model/leaf.bmd", j3d::read_model);
                // The Pikmin's joint takes the place of the leaf's own.
                performer.leaf->skeleton.joints.front().rest = {};
            });
        }
        for (const auto& [part, joint] : ship_parts) {
            if (usual.name == "ufo" && skeleton.find(joint)) {
                performer.figure.free_parts.push_back({*skeleton.find(joint), part.motion, part.runs});
            }
        }
        performer.stints = stints_of(performer.figure, block, performance_);
        if (!species->motion_list.empty()) {
            read_motions(performer, *species);
        }
        finish(std::move(performer));
    }

    void read_motions(Performer& performer, const Species& species) {
        const std::string archive = species.archive_path();
        const std::string folder = species.is_small() ? "motion/" : "";
        performer.motion_folder = join_path(game_.path_of(archive), folder);
        const bool has_list = attempt(performer, "can't play its own motions", [&] {
            performer.motions = game_.with(join_path(folder_of(archive), "texts.szs"), species.motion_list,
                                           [](const Bytes& bytes) { return read_motion_list(bytes_of_text(bytes)); });
        });
        Figure& figure = performer.figure;
        std::set<std::uint32_t> needed;
        for (const Stint& stint : performer.stints) {
            if (!stint.is_scene_clip && has_list) {
                needed.insert(stint.number);
                for (const FreePart& part : figure.free_parts) {
                    needed.insert(part.motion);
                }
            }
        }
        for (const std::uint32_t number : needed) {
            attempt(performer, fmt::format("can't play its motion {}", number), [&] {
                if (number >= performer.motions.size()) {
                    fail("it has only {}", counted(performer.motions.size(), "motion"));
                }
                const ListedMotion& listed = performer.motions[number];
                figure.motions.emplace(number, game_.with(archive, folder + listed.file, [&](const Bytes& bytes) {
                    Motion motion{bytes, j3d::read_clip(bytes), listed.loop};
                    if (const std::string why = why_unplayable(motion.clip, figure.skeleton.joints.size());
                        !why.empty()) {
                        fail("it {}", why);
                    }
                    return motion;
                }));
            });
        }
    }

    /// One for each model that the actor is given.
    void add_props(std::size_t block) {
        std::set<std::uint32_t> seen;
        for (const Event& event : performance_.events) {
            if (event.block != block || event.property() != property::shape ||
                !seen.insert(word_of(*event.paragraph)).second) {
                continue;
            }
            const std::uint32_t entry = word_of(*event.paragraph);
            const std::string name = seen.size() == 1 ? names_[block] : fmt::format("{} ({})", names_[block], entry);
            Performer performer{
                {name, names_[block], Body::prop, 1, site().origin, entry}, block, "a model of the scene"};
            const bool has_model = attempt(performer, "is only a marker", [&] {
                const Package::Part& part = clips_.needed_part(entry);
                performer.model = within(printable(part.name), [&] { return j3d::read_model(package_.read(part)); });
                performer.model_path = part.name;
            });
            if (has_model) {
                performer.figure.skeleton = performer.model.skeleton;
                performer.stints = stints_of(performer.figure, block, performance_);
                finish(std::move(performer));
            }
        }
    }

    void find_heights(Performer& performer) const {
        const std::vector<Moment>& moments = performer.moments;
        const auto is_on_ground = [](const Moment& moment) { return moment.mode == Mode::on_ground; };
        if (std::none_of(moments.begin(), moments.end(), is_on_ground)) {
            return;
        }
        std::vector<float>& heights = performer.figure.heights;
        for (std::size_t i = 0; i < moments.size(); ++i) {
            const glm::vec3 at(moments[i].place.translation);
            const Vector world = to_world(site().origin, {at.x, at.y, at.z});
            heights.push_back(i > 0 && moments[i].place.translation == moments[i - 1].place.translation
                                  ? heights.back()
                                  : site().ground.height_at(world[0], world[2]).value_or(world[1]));
        }
        performer.moments = moments_of(performer.figure, performer.block, performance_, site().origin);
    }

    void finish(Performer performer) {
        check_limit(elements_ +=
                    elements_of(performer.model) + performance_.ticks * (performer.figure.skeleton.joints.size() + 1),
                    limits::body_elements, "points and poses of the cast");
        performer.moments = moments_of(performer.figure, performer.block, performance_, site().origin);
        find_heights(performer);
        performer.acting = act(performer.figure, performer.stints, clips_);
        for (const std::string& problem : performer.acting.problems) {
            staging_.findings.push_back(rules::unusable_member.at(pointer_to(performer), "{} stands still, because {}",
                                                                  printable(performer.figure.name), problem));
        }
        staging_.performers.push_back(std::move(performer));
    }

    GameFolder& game_;
    const Stb& stb_;
    const Performance& performance_;
    const Package& package_;
    SceneClips clips_;
    std::vector<std::string> names_;
    Staging staging_;
    std::uint64_t elements_ = 0;
};

} // namespace

Staging stage(GameFolder& game, Site site, const Stb& stb, const Performance& performance, const Package& package) {
    return Stager(game, std::move(site), stb, performance, package).run();
}

std::vector<std::pair<std::string, j3d::Model>> read_map(GameFolder& game, const Site& site, Findings& findings) {
    const auto report = [&](std::string_view what, const Error& error) {
        findings.push_back(
            rules::missing_from_game.at("", "{} {} is left out, because {}", what, printable(site.map), error.what()));
    };
    std::vector<std::string> names;
    try {
        // A course has patches of ground beside its main model.
        const std::vector<std::string> members = site.archive.empty() ? names : game.members(site.archive);
        if (!site.archive.empty()) {
            names.emplace_back(site.archive.find("mapunits") != std::string::npos ? "view.bmd" : "model.bmd");
        }
        std::copy_if(members.begin(), members.end(), std::back_inserter(names),
                     [](const std::string& name) { return name.starts_with("farm_") && extension_of(name) == "bmd"; });
    } catch (const Error& error) {
        report("the map", error);
    }
    std::vector<std::pair<std::string, j3d::Model>> models;
    for (const std::string& name : names) {
        try {
            models.emplace_back(stem_of(name), game.with(site.archive, name, j3d::read_model));
        } catch (const Error& error) {
            report(name == names.front() ? "the map" : "a part of the map", error);
        }
    }
    return models;
}

} // namespace troupe::jstudio::pikmin2
