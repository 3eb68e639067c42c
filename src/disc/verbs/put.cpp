#include "core/bytes/compare.hpp"
#include "core/bytes/zip.hpp"
#include "core/paths.hpp"
#include "disc/output/game_output.hpp"
#include "disc/patch/patch.hpp"
#include "disc/placement.hpp"
#include "disc/rules.hpp"
#include "disc/tables/tables.hpp"
#include "disc/verbs/game_files.hpp"
#include "disc/verbs/verbs.hpp"

namespace troupe::disc::verbs {
namespace {

/// A file, and its path from the top of the game, folder or zip that it is in.
struct Placed {
    std::string place;
    File file;
};

std::vector<Placed> files_of(const Disc& disc) {
    std::vector<Placed> files;
    files.reserve(disc.files.size());
    for (const Entry& entry : disc.files) {
        files.push_back({safe_path(entry.path), disc.open(entry)});
    }
    return files;
}

std::vector<Placed> files_of_game(const Job& job, const Input& game) {
    if (game.format == disc_format) {
        return files_of(read_disc(game));
    }
    std::vector<Placed> files;
    for (const std::string& path : job.files.list(game.path(), true)) {
        files.push_back({path.substr(join_path(game.path(), "").size()), job.files.open(path)});
    }
    return files;
}

std::vector<Placed> files_given(const Job& job) {
    const std::optional<std::string> name = job.options.get(option::as);
    if (name && job.inputs.size() > 2) {
        fail_usage("--as names one file of the game, but {} files are given", job.inputs.size() - 1);
    }
    std::vector<Placed> files;
    for (const Input& input : std::span(job.inputs).subspan(1)) {
        if (!name && input.in_folder.empty() && is_zip(input)) {
            for (const File& member : read_zip(input)) {
                files.push_back(
                    {member.path(), File(join_path(input.path(), printable(member.path())), member.source())});
            }
        } else {
            files.push_back({name.value_or(input.place()), input});
        }
    }
    if (files.empty()) {
        fail("{}: holds no file to put", job.request.inputs.back());
    }
    return files;
}

/// Whether the file says anything that the game's doesn't. Where things lie on the disc doesn't count.
bool is_different(const Placed& old, const File& given) {
    if (old.place == "sys/boot.bin" && old.file.size() == given.size()) {
        return old.file.head(gamecube_program_field) != given.head(gamecube_program_field);
    }
    return !have_same_bytes(old.file, given);
}

/// The given files by the game's file that each is for.
std::map<std::size_t, File> match_files(Job& job, std::span<const Placed> game, std::span<const Placed> given) {
    constexpr std::size_t most_errors = 20;
    std::vector<std::string> places(game.size());
    std::transform(game.begin(), game.end(), places.begin(), [](const Placed& file) { return file.place; });
    const GameFiles known(std::move(places));

    std::map<std::size_t, File> matches;
    std::vector<std::string> errors;
    for (const Placed& file : given) {
        std::size_t index = 0;
        const std::string error = error_of([&] { index = known.meant_by(safe_path(file.place)); });
        if (error.empty()) {
            if (const auto [other, is_new] = matches.emplace(index, file.file); !is_new) {
                fail("{} and {} are both meant for {}", other->second.path(), file.file.path(),
                     in_quotes(game[index].place));
            }
        } else if (job.options.has(skip_unmatched)) {
            job.report.findings.push_back(rules::skipped.in({file.file.path()}, "skipped: {}", error));
        } else {
            errors.push_back(fmt::format("{}: {}", file.file.path(), error));
        }
        if (errors.size() == most_errors) {
            break;
        }
    }
    if (!errors.empty()) {
        fail("{}\nNothing was written. troupe can replace a game's files, but it can't add any. To put in the other "
             "files anyway, give --skip-unmatched.",
             joined(errors, "\n"));
    }
    return matches;
}

void put_files(Job& job, std::span<const Placed> game, std::span<const Placed> given, CheckLimits check_limits) {
    if (game.empty()) {
        fail("{}: holds no file that could be replaced", job.inputs.front().path());
    }
    GameOutput output(job, game.front().file);
    std::vector<std::size_t> indices;
    std::vector<File> changes;
    std::size_t compared = 0;
    const std::map<std::size_t, File> matches = match_files(job, game, given);
    for (const auto& [index, file] : matches) {
        job.progress("Comparing files", compared++, matches.size());
        if (!is_different(game[index], file)) {
            continue;
        }
        if (game[index].place == "sys/fst.bin") {
            job.report.findings.push_back(
                rules::own_table.in({file.path()}, "it isn't used, because the disc's table of files is made anew"));
        } else {
            indices.push_back(index);
            changes.emplace_back(game[index].file.path(), file.source());
        }
    }

    std::vector<File> originals;
    for (const Placed& file : game) {
        originals.push_back(file.file);
    }
    job.refuse_errors(check_limits(originals, changes));

    std::vector<std::vector<std::string>> rows;
    job.report.json["replaced"] = Json::array();
    for (const std::size_t index : indices) {
        const File& file = matches.at(index);
        output.add(game[index].file, game[index].place, file);
        rows.push_back({"replaced", game[index].place, format_bytes(file.size())});
        job.report.json["replaced"].push_back(
            {{"path", game[index].place}, {"file", file.path()}, {"bytes", file.size()}});
    }
    job.report.text += format_table(rows, 0);
    if (changes.empty()) {
        job.report.findings.push_back(rules::unchanged.in({job.inputs.front().path()}, "no file of the game changes"));
    }
    output.finish();
}

void put_patch(Job& job, CheckLimits check_limits) {
    const Input& game = job.inputs.front();
    if (job.inputs.size() > 2 || game.format != disc_format) {
        fail_usage("a patch is applied alone, and to the game's disc image: troupe put GAME.iso PATCH -o NEW.iso");
    }
    const Disc disc = read_disc(game);
    const Vcdiff patch = read_patch(job.inputs.back());
    refuse_unwritable(job);
    const File image = apply_patch(disc, patch, progress_of(job, "Trying the patch"));
    if (std::any_of(patch.windows.begin(), patch.windows.end(),
                    [](const Window& window) { return !window.checksum; })) {
        job.report.findings.push_back(rules::unchecked_patch.in(
            {patch.file.path()}, "the patch has no checksums, so troupe can't tell whether it is for this image"));
    }
    const Disc patched = read_disc(image); // A patch that lacks its last windows shows only here.
    job.report.text += fmt::format("The patch fits {}.\n", printable(to_string(disc.release)));
    if (GameOutput::is_image_asked_for(job)) {
        job.write(job.request.output, image);
        return;
    }
    std::vector<Placed> patched_files = files_of(patched);
    std::erase_if(patched_files, [](const Placed& file) { return file.place == "sys/fst.bin"; });
    put_files(job, files_of(disc), patched_files, check_limits);
}

} // namespace

void put(Job& job, CheckLimits check_limits) {
    const auto is_named_patch = [](const Input& input) {
        return input.format == patch_format && input.in_folder.empty();
    };
    if (std::any_of(job.inputs.begin(), job.inputs.end(), is_named_patch)) {
        put_patch(job, check_limits);
    } else {
        put_files(job, files_of_game(job, job.inputs.front()), files_given(job), check_limits);
    }
}

} // namespace troupe::disc::verbs
