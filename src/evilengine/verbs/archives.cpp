#include "evilengine/verbs/archives.hpp"

#include "core/paths.hpp"
#include "evilengine/rules.hpp"
#include "evilengine/titles.hpp"

namespace troupe::evilengine::verbs {
namespace {

/// `check` and `info` may have files of several engines, so `--game` may name another's game.
std::optional<Game> asked_game(const Options& options) {
    const auto* row = find_named(game_titles, options.get(option::game).value_or(""));
    return row != nullptr ? std::optional(row->value) : std::nullopt;
}

bool is_later_game(Game game) {
    return game != Game::scooby && game != Game::bfbb;
}

/// The files beside an archive that the game loads with it, and the `boot.HIP` of the folder above.
std::vector<std::string> companion_paths(const Job& job, const std::string& path) {
    const std::string folder = folder_of(path);
    std::vector<std::string> paths = job.files.list(folder, false);
    if (!folder.empty()) {
        const std::vector<std::string> above = job.files.list(folder_of(folder), false);
        std::copy_if(above.begin(), above.end(), std::back_inserter(paths), is_boot);
    }
    std::erase_if(paths, [&](const std::string& other) {
        return !has_archive_extension(other) || !loaded_together(path, other);
    });
    return paths;
}

} // namespace

JawFormat asked_format(const Job& job, JawFormat format) {
    const std::optional<Game> game = asked_game(job.options);
    const std::optional<Platform> platform = job.options.get(option::platform);
    return {game ? variant_of(*game) : format.variant, platform ? endian_of(*platform) : format.endian};
}

Archive open_archive(const Job& job, const Input& input) {
    const std::optional<Game> game = asked_game(job.options);
    const std::optional<Platform> platform = job.options.get(option::platform);
    Archive archive = read_archive(input);
    // The later games are told apart only by a date, and Scooby-Doo's platforms likewise.
    if (game && is_later_game(*game) && is_later_game(archive.game)) {
        archive.game = *game;
    }
    if (platform && (archive.platform == Platform::unknown ||
                     (archive.game == Game::scooby && archive.platform != Platform::gamecube))) {
        archive.platform = *platform;
    }
    return archive;
}

void refuse_porting(const Job& job, const Input& input, const Archive& archive) {
    if (job.options.get(option::platform).value_or(archive.platform) != archive.platform) {
        fail_usage("--platform: {} is for the {}, and troupe can't move an archive to another platform", input.path(),
                   title_of(platform_titles, archive.platform));
    }
    if (asked_game(job.options).value_or(archive.game) != archive.game) {
        fail_usage("--game: {} is from {}, and troupe can't move an archive to another game", input.path(),
                   title_of(game_titles, archive.game, "a later game"));
    }
}

OpenArchive open_contents(const Job& job, const Input& input) {
    return within(input.path(), [&] { return OpenArchive{Contents(open_archive(job, input)), input}; });
}

std::vector<OpenArchive> open_archives(Job& job, std::span<const Input> inputs) {
    std::vector<OpenArchive> archives;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        if (inputs.size() > 1) {
            job.progress("Reading archives", i, inputs.size());
        }
        const Input& input = inputs[i];
        const bool is_named = input.in_folder.empty();
        if (is_binary_archive(input)) {
            const std::string error = error_of([&] { archives.push_back(open_contents(job, input)); });
            if (!error.empty() && (is_named || !job.options.has(option::skip_unmatched))) {
                throw Error(error);
            }
            if (!error.empty()) {
                job.add(rules::skipped_archive.in({input.path()}, "{}", "skipped: " + cause_in(error, input)));
            }
        } else if (is_named) {
            fail("{}: a HIP/HOP archive or a game folder is needed here", input.path());
        }
    }
    if (archives.empty()) {
        fail("{}: holds no HIP/HOP archive", job.request.inputs.at(0));
    }
    return archives;
}

std::vector<OpenArchive> open_companions(const Job& job, std::span<const OpenArchive> archives) {
    std::set<std::string> known;
    for (const OpenArchive& archive : archives) {
        known.insert(archive.input.path());
    }
    std::vector<OpenArchive> companions;
    for (const OpenArchive& archive : archives) {
        if (!archive.input.in_folder.empty()) {
            continue; // Its companions came in with it.
        }
        for (const std::string& path : companion_paths(job, archive.input.path())) {
            try {
                if (known.insert(path).second && job.files.find(path)) {
                    companions.push_back(open_contents(job, job.open(path)));
                }
            } catch (const Error&) {
                continue; // The user didn't ask for this file, so it mustn't stop the job.
            }
        }
    }
    return companions;
}

void sort_by_load_order(std::vector<Input>& inputs) {
    std::stable_sort(inputs.begin(), inputs.end(),
                     [](const Input& a, const Input& b) { return loads_before(a.path(), b.path()); });
}

std::vector<LoadedArchive> as_loaded(std::span<const OpenArchive> archives, std::span<const OpenArchive> companions) {
    std::vector<LoadedArchive> loaded;
    for (const std::span<const OpenArchive> group : {archives, companions}) {
        for (const OpenArchive& archive : group) {
            loaded.push_back({archive.input.path(), &archive.archive});
        }
    }
    return loaded;
}

AssetNames sound_names_of(std::span<const OpenArchive> archives) {
    AssetNames names;
    for (const OpenArchive& archive : archives) {
        names.add(archive.sound_names);
    }
    return names;
}

Subtitles subtitles_of(std::span<const OpenArchive> archives, std::span<const OpenArchive> companions) {
    std::vector<const Archive*> sources;
    for (const bool translated : {false, true}) { // The words that were recorded come first.
        for (const std::span<const OpenArchive> group : {archives, companions}) {
            for (const OpenArchive& archive : group) {
                if (is_translation(archive.input.path()) == translated) {
                    sources.push_back(&archive.archive);
                }
            }
        }
    }
    return read_subtitles(sources);
}

} // namespace troupe::evilengine::verbs
