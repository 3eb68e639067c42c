#include "core/paths.hpp"
#include "core/text/unicode.hpp"
#include "sonic/face/table.hpp"
#include "sonic/head/head.hpp"
#include "sonic/rules.hpp"
#include "sonic/texture/archive.hpp"
#include "sonic/texture/pack.hpp"
#include "sonic/texture/stock.hpp"
#include "sonic/verbs/inputs.hpp"
#include "sonic/verbs/textures.hpp"

#include <fmt/ranges.h>

namespace troupe::sonic::verbs {
namespace {

constexpr std::uint64_t most_head_pixels = 32U << 20U;

std::ptrdiff_t rank_of(const Input& input) {
    return std::find(texture_kinds().begin(), texture_kinds().end(), input.format) - texture_kinds().begin();
}

bool is_texture_input(const Input& input) {
    return rank_of(input) < std::ssize(texture_kinds());
}

bool is_program_in_folder(const Input& input) {
    return input.format == program_format && !input.in_folder.empty();
}

bool comes_with_game(const Job& job, const Input& input) {
    return std::any_of(job.inputs.begin(), job.inputs.end(), [&](const Input& other) {
        return other.argument == input.argument && is_program_in_folder(other);
    });
}

std::optional<Input> first_of(std::span<const Input> files, std::string_view format) {
    const auto found =
        std::find_if(files.begin(), files.end(), [&](const Input& file) { return file.format == format; });
    return found == files.end() ? std::nullopt : std::optional(*found);
}

/// The Mod Loader takes the name `CHRMODELS.dll` for itself, so the name alone doesn't tell.
std::optional<Input> program_with_head(const Job& job, Character character) {
    for (const Input& input : job.inputs) {
        if (is_program_in_folder(input) && !is_in_installed_mod(input)) {
            const std::vector<Character> heads = heads_in(Executable(input));
            if (std::count(heads.begin(), heads.end(), character) > 0) {
                return input;
            }
        }
    }
    return std::nullopt;
}

/// `--character`, or else the one whose stock head the model is, or else Sonic.
Character owner_of_head(const Job& job, const Model& model) {
    return job.options.get(option::character).value_or(provenance_of(model).character.value_or(Character::sonic));
}

class Dresser {
public:
    Dresser(Job& job, const Head& head)
        : job_(&job), head_(&head), files_(head_files(job)), character_(owner_of_head(job, head.model)),
          program_(first_of(files_, program_format)), model_(first_of(files_, model_format)),
          release_(provenance_of(head.model).release) {
        if (const std::optional<Input> motion = first_of(files_, motion_format); motion && !model_ && !program_) {
            model_ = partner_of(job, *motion);
        }
        if (program_ && !model_) {
            release_ = program_release();
        }
    }

    Looks dress() {
        add_pupils();
        std::vector<Input> given = given_archives();
        const auto patches = std::stable_partition(given.begin(), given.end(), [](const Input& input) {
            return input.format != pack_format || !replaces_by_name(input.path());
        });
        if (patches != given.begin()) {
            job_->leave_out(named_among({given.begin(), patches - 1}));
            add_pictures(*(patches - 1), std::vector<Input>(patches, given.end()));
        } else if (const std::vector<Input> near = nearby_archives(); !near.empty()) {
            // Nobody asked for this archive, so the head is still exported if it is damaged.
            const std::string damage = error_of([&] { add_pictures(near.front(), given); });
            if (!damage.empty()) {
                looks_.pictures.clear();
                job_->add(rules::no_textures.in({}, "{}, so the head has no textures", damage));
            }
        } else if (!given.empty()) {
            fail_usage("{} replaces single textures by name, so give the archive that has them too",
                       given.front().path());
        } else if (has_game_folder(*job_) || std::any_of(job_->inputs.begin(), job_->inputs.end(), is_texture_input)) {
            job_->add(rules::no_textures.in({},
                                            "the folder has no archive or pack named {}, so the head has no textures",
                                            archive_name_of(character_)));
        }
        return std::move(looks_);
    }

private:
    [[nodiscard]] Release program_release() const {
        return program_.value().starts_with("MZ") ? Release::pc : Release::dreamcast;
    }

    static std::vector<Input> named_among(std::vector<Input> inputs) {
        std::erase_if(inputs, [](const Input& input) { return !input.in_folder.empty(); });
        return inputs;
    }

    /// A Dreamcast head has other eyes than the PC's body is made for.
    void add_pupils() {
        if (!program_ || release_ == Release::dreamcast || expression_count(head_->motion) == 0) {
            return;
        }
        const std::string damage = error_of([&] { looks_.pupils = read_pupils(Executable(*program_), character_); });
        if (!damage.empty()) {
            job_->add(rules::no_pupils.in({program_->path()}, "the pupils can't be read from the body: {}", damage));
        }
    }

    /// In the order in which each overrules those before it. A folder that isn't a pack gives those of the head's name.
    [[nodiscard]] std::vector<Input> given_archives() const {
        std::vector<Input> given;
        std::copy_if(job_->inputs.begin(), job_->inputs.end(), std::back_inserter(given), [&](const Input& input) {
            const std::string name = archive_name(input.path());
            return is_texture_input(input) && !is_in_installed_mod(input) &&
                   (input.in_folder.empty() || equal_ignoring_case(input.in_folder, pack_index_name) ||
                    equal_ignoring_case(name, archive_name_of(character_)) ||
                    (model_ && equal_ignoring_case(name, stem_of(model_->path()))));
        });
        const auto weight = [&](const Input& input) {
            return std::tuple(!comes_with_game(*job_, input), input.argument, -rank_of(input));
        };
        std::stable_sort(given.begin(), given.end(),
                         [&](const Input& a, const Input& b) { return weight(a) < weight(b); });
        return given;
    }

    [[nodiscard]] std::vector<Input> nearby_archives() const {
        std::vector<Input> near =
            model_ ? archives_near(*job_, *model_, stem_of(model_->path())) : std::vector<Input>{};
        return near.empty() && program_ ? archives_near(*job_, *program_, archive_name_of(character_)) : near;
    }

    void warn_of_other_release(const Input& input, std::string_view format, std::span<const Texture> textures) const {
        Provenance archive = provenance_of(textures);
        if (!archive.release && format == gvm_format) {
            archive.release = Release::pc;
        } else if (!archive.release && program_ && comes_with_game(*job_, input)) {
            archive.release = program_release();
        }
        const std::optional<Character> owner = model_ ? provenance_of(head_->model).character : character_;
        if (owner && archive.character && owner != archive.character) {
            job_->add(rules::other_character.in({input.path()}, "these are {}'s textures, but the head is {}'s",
                                                info_of(*archive.character).title, info_of(*owner).title));
        } else if (release_ && archive.release && release_ != archive.release) {
            job_->add(rules::other_release.in({input.path()},
                                              "its textures are in the {} release's order, but the head is the {} "
                                              "release's, so the colours will be wrong",
                                              title_of(*archive.release), title_of(*release_)));
        }
    }

    void replace_by_name(std::vector<Texture>& textures, const Input& patch) const {
        for (const Texture& replacement : within(patch.path(), [&] { return read_pack(patch, job_->files); })) {
            const std::string name = folded_case(replacement.name);
            bool is_used = false;
            for (Texture& texture : textures) {
                if (folded_case(texture.name) == name) {
                    texture.file =
                        File(join_path(folder_of(patch.path()), replacement.file.path()), replacement.file.source());
                    is_used = true;
                }
            }
            if (!is_used) {
                job_->add(rules::unknown_texture.in({patch.path()}, "the archive has {}",
                                                    no_such("texture", replacement.name, names_in(textures))));
            }
        }
    }

    void add_pictures(const Input& input, std::span<const Input> patches) {
        const Unpacked archive = within(input.path(), [&] { return unpacked(input); });
        std::vector<Texture> textures = within(input.path(), [&] { return textures_in(archive, job_->files); });
        warn_of_other_release(input, archive.format, textures);
        for (const Input& patch : patches) {
            replace_by_name(textures, patch);
        }
        std::set<std::uint32_t> used = textures_used(head_->model);
        used.merge(textures_used(looks_.pupils));
        const auto missing = used.lower_bound(static_cast<std::uint32_t>(textures.size()));
        if (missing != used.end()) {
            job_->add(rules::missing_texture.in({input.path()}, "it has {}, but the head also uses number {}",
                                                counted(textures.size(), "texture"),
                                                fmt::join(missing, used.end(), ", ")));
        }
        used.erase(missing, used.end());

        within(input.path(), [&] {
            std::vector<Texture> needed;
            std::transform(used.begin(), used.end(), std::back_inserter(needed),
                           [&](std::uint32_t id) { return textures[id]; });
            check_pixel_limit(needed, most_head_pixels);
            for (const std::uint32_t id : used) {
                image::Image& picture = looks_.pictures[id];
                picture = within(texture_label(id, textures[id]), [&] { return decode_texture(textures[id].file); });
                picture.name = printable(textures[id].name);
            }
        });
        job_->report.text += fmt::format("{} from {}\n", counted(used.size(), "texture"), printable(input.path()));
        job_->report.json["texture_archive"] = input.path();
    }

    Job* job_;
    const Head* head_;
    std::vector<Input> files_;
    Character character_;
    std::optional<Input> program_;
    std::optional<Input> model_;
    std::optional<Release> release_;
    Looks looks_;
};

} // namespace

bool is_in_installed_mod(const Input& input) {
    return lower_case(input.in_folder).starts_with("mods/");
}

bool has_game_folder(const Job& job) {
    return std::any_of(job.inputs.begin(), job.inputs.end(), is_program_in_folder);
}

std::vector<Input> head_files(const Job& job) {
    std::vector<Input> files;
    if (job.base) {
        files.push_back(*job.base);
    }
    std::copy_if(job.inputs.begin(), job.inputs.end(), std::back_inserter(files), [&](const Input& input) {
        const bool is_half = input.format == model_format || input.format == motion_format;
        return (is_half && !is_in_installed_mod(input)) || (input.format == program_format && input.in_folder.empty());
    });
    if (has_game_folder(job) && !first_of(files, program_format)) {
        const std::optional<Input> model = first_of(files, model_format);
        const Character character = owner_of_head(job, model ? load_model(*model) : Model{});
        if (const std::optional<Input> program = program_with_head(job, character)) {
            files.push_back(*program);
        } else if (files.empty()) {
            fail("the game's folder has no event head of {}; on PC, Tikal's is in sonic.exe and the others are in "
                 "system/CHRMODELS.dll or CHRMODELS_orig.dll",
                 info_of(character).title);
        }
    }
    return files;
}

std::vector<Input> archives_near(const Job& job, const Input& file, std::string_view name) {
    std::vector<std::string> folders{folder_of(file.path())};
    if (file.format == program_format) {
        for (const std::string_view below : {"system", "System", "SYSTEM", "SONICAD"}) {
            folders.push_back(join_path(folders.front(), below));
        }
    }
    std::vector<Input> found;
    for (const std::string& folder : folders) {
        if (!folder.empty() && !job.files.is_folder(folder)) {
            continue;
        }
        for (const std::string& path : job.files.list(folder, false)) {
            if (name_of_file(path).size() > name.size() && equal_ignoring_case(archive_name(path), name)) {
                found.push_back(job.open(path));
            }
        }
    }
    std::erase_if(found, [](const Input& input) { return !is_texture_input(input); });
    std::stable_sort(found.begin(), found.end(),
                     [](const Input& a, const Input& b) { return rank_of(a) < rank_of(b); });
    return found;
}

Looks looks_of(Job& job, const Head& head) {
    return Dresser(job, head).dress();
}

} // namespace troupe::sonic::verbs
