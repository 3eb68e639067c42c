#include "core/paths.hpp"
#include "jstudio/documents.hpp"
#include "jstudio/pikmin2/archive_check.hpp"
#include "jstudio/rules.hpp"
#include "jstudio/stb/pointers.hpp"
#include "jstudio/stb/properties.hpp"
#include "jstudio/verbs/stage/models.hpp"
#include "jstudio/verbs/stage/staged_scene.hpp"
#include "jstudio/verbs/verbs.hpp"

#include <set>

namespace troupe::jstudio::verbs {
namespace {

/// Checks each file alone, and then what only shows between files.
class FileChecker {
public:
    explicit FileChecker(Job& job) : job_(job), settings_(job) {
        if (const std::optional<std::string> path = job.options.get(option::stage)) {
            game_.emplace(job.files, *path);
        }
    }

    void run() {
        job_.check_each(job_.inputs_of({"stb", "bmg", "rarc", "yaz0"}), [&](const Input& input) {
            if (!input.is_json) {
                check_package(input);
            } else if (input.format == "stb") {
                check_scene(input, open_scene(job_, input), package_of(input));
            } else if (input.format == "bmg") {
                job_.add_findings(jstudio::check(open_text(job_, input)), input.path());
            } else {
                check_listing(input);
            }
        });
        job_.check_each(job_.inputs_of({"demos"}), [&](const Input& list) {
            job_.add_findings(check_demos(as_demos_txt(list), pikmin2_scenes_, job_.files), list.path());
        });
        if (!unchecked_.empty()) {
            const std::size_t others = unchecked_.size() - 1;
            job_.add_findings(
                {rules::unchecked_messages.at("", "its messages{} weren't checked, because no text was given",
                                              others > 0 ? " and those of " + counted(others, "other scene") : "")},
                unchecked_.front());
        }
    }

private:
    Findings check_in_every_language(const Input& input, const Stb& stb, Setting setting) {
        Findings findings = jstudio::check(stb, setting);
        if (game_of(stb, setting) != Game::pikmin2 || messages_in(stb).empty()) {
            return findings;
        }
        const std::vector<Language>& languages = settings_.languages();
        if (languages.empty()) {
            unchecked_.push_back(input.path());
        } else if (languages.size() == 1 && job_.options.has(option::messages)) {
            return findings;
        }
        const auto is_about_text = [](const Finding& finding) {
            return finding.code == rules::message_range.code || finding.code == rules::empty_message.code;
        };
        std::erase_if(findings, is_about_text);
        for (const Language& language : languages) {
            setting.messages = &language.text;
            for (Finding& finding : jstudio::check(stb, setting)) {
                if (is_about_text(finding)) {
                    finding.message.insert(0, fmt::format("in {}, ", printable(name_of_file(language.path))));
                    findings.push_back(std::move(finding));
                }
            }
        }
        return findings;
    }

    /// Whether its clips fit their models, and with `--stage` whether the game has all that it needs.
    Findings check_cast(const Input& input, const Stb& stb, const Setting& setting, const Package& package) {
        const std::string folder = folder_name_of(input.path());
        if (!game_) {
            return package.rarc ? pikmin2::check_joints(stb, setting, package, folder) : Findings{};
        }
        const StagedScene staged(job_, *game_, input.path(), package, stb, setting);
        const pikmin2::Staging& staging = staged.staging();
        Findings findings = pikmin2::check_joints(stb, setting, package, folder, staging.performers);
        std::copy_if(staging.findings.begin(), staging.findings.end(), std::back_inserter(findings),
                     [](const Finding& finding) { return finding.code == rules::missing_from_game.code; });
        if (checked_maps_.insert(staging.site.map).second) {
            static_cast<void>(pikmin2::read_map(*game_, staging.site, findings));
        }
        return findings;
    }

    Game check_scene(const Input& input, const OpenScene& scene, const Package& package) {
        const Setting setting = settings_.of(input, scene);
        const Game game = game_of(scene.stb, setting);
        Findings findings = check_in_every_language(input, scene.stb, setting);
        const auto is_demo = [](const Resource& resource) { return resource.name == "demo.stb"; };
        if (game == Game::pikmin2 && !scene.member.empty()) {
            if (std::none_of(scene.resources->begin(), scene.resources->end(), is_demo)) {
                findings.push_back(rules::scene_name.at("", "Pikmin 2 looks for demo.stb, which the archive lacks"));
            } else if (scene.member == "demo.stb") {
                pikmin2_scenes_.push_back(input.path());
                job_.add_findings(pikmin2::check_heap(package), input.path());
            }
        }
        const bool can_play = game == Game::pikmin2 && !has_error(findings);
        job_.add_findings(std::move(findings), input.path(), scene.member);
        if (can_play) {
            job_.add_findings(check_cast(input, scene.stb, setting, package), input.path(), scene.member);
        }
        return game;
    }

    void check_package(const Input& input) {
        const Package package = open_package(input);
        if (package.rarc) {
            job_.add_findings(jstudio::check(*package.rarc), input.path());
        }
        // The Zelda games name their archives .arc.
        Game game = settings_.plain().game.value_or(extension_of(input.path()) == "szs" ? Game::pikmin2
                                                                                        : Game::twilight_princess);
        for (const Package::Part& part : chosen_parts(job_, package)) {
            job_.check_file(input, [&] {
                if (part.format == "stb") {
                    game = check_scene(input, open_scene(package, part), package);
                } else {
                    job_.add_findings(jstudio::check(open_text(job_, package, part)), input.path(), part.name);
                }
            });
        }
        check_assets(job_, input, package);
        if (package.yaz0 && !package.yaz0->padded && game == Game::pikmin2) {
            job_.add_findings({rules::unpadded.at("",
                                                  "its size, {} bytes, is not a multiple of 32, and Pikmin 2 is "
                                                  "reported to damage the end of such a file",
                                                  input.size())},
                              input.path());
        }
    }

    void check_listing(const Input& input) {
        const Json json = read_json(input);
        const JsonView files = JsonView(json)["files"];
        Setting setting = settings_.plain();
        setting.resources = resources_in(files);
        for (const JsonView file : files.items()) {
            if (const std::optional<JsonView> document = file.find("document")) {
                Findings findings = is_scene(*document)
                                        ? check_in_every_language(input, stb_from_json(*document, setting), setting)
                                        : jstudio::check(bmg_from_json(*document, assumed_encoding(job_)));
                const std::string pointer = findings.empty() ? "" : document->pointer();
                for (Finding& finding : findings) {
                    finding.place.pointer.insert(0, pointer);
                }
                job_.add_findings(std::move(findings), input.path());
            }
        }
    }

    Job& job_;
    Settings settings_;
    std::optional<pikmin2::GameFolder> game_;
    std::set<std::string> checked_maps_;
    std::vector<std::string> pikmin2_scenes_;
    std::vector<std::string> unchecked_; ///< The scenes with messages, if there is no text.
};

} // namespace

void check(Job& job) {
    FileChecker(job).run();
}

} // namespace troupe::jstudio::verbs
