#include "evilengine/verbs/archives.hpp"

#include "core/paths.hpp"
#include "evilengine/titles.hpp"

namespace troupe::evilengine::verbs {
namespace {

bool is_later_game(Game game) {
    return game != Game::scooby && game != Game::bfbb;
}

bool has_archive_extension(std::string_view path) {
    return extension_of(path) == "hip" || extension_of(path) == "hop";
}

/// The later games keep a level's text in an archive for each language, such as `bb02_US.hip`.
constexpr std::size_t language_suffix_length = 3;

bool has_language_suffix(std::string_view stem) {
    return stem.size() > language_suffix_length && stem[stem.size() - language_suffix_length] == '_';
}

std::string level_of(std::string_view path) {
    const std::string stem = lower_case(stem_of(path));
    return has_language_suffix(stem) ? stem.substr(0, stem.size() - language_suffix_length) : stem;
}

bool is_translation(const OpenArchive& archive) {
    const std::string stem = lower_case(stem_of(archive.input.path()));
    return has_language_suffix(stem) && !stem.ends_with("_us") && !stem.ends_with("_uk");
}

/// The files beside an archive that the game loads with it, and the `boot.HIP` of the folder above.
std::vector<std::string> companion_paths(const Job& job, const std::string& path) {
    const std::string folder = folder_of(path);
    std::vector<std::string> paths = job.files.list(folder, false);
    if (!folder.empty()) {
        const std::vector<std::string> above = job.files.list(folder_of(folder), false);
        std::copy_if(above.begin(), above.end(), std::back_inserter(paths),
                     [](const std::string& other) { return level_of(other) == "boot"; });
    }
    std::erase_if(paths, [&](const std::string& other) {
        return !has_archive_extension(other) || !loaded_together(path, other);
    });
    return paths;
}

std::string place_of(const Input& input) {
    return input.in_folder.empty() ? name_of_file(input.path()) : input.in_folder;
}

std::string new_table_name(const OpenArchive& target, std::span<const OpenArchive* const> neighbours) {
    constexpr std::size_t longest_stem = 18; // Names have room for 31 characters.
    std::string stem = upper_case(stem_of(target.input.path())).substr(0, longest_stem);
    std::replace_if(
        stem.begin(), stem.end(), [](char c) { return c < ' ' || c > '~'; }, '_');

    const auto is_taken = [&](const std::string& name) {
        const auto has_it = [&](const OpenArchive* other) {
            return other->archive.find(asset_id(name)) != nullptr &&
                   loaded_together(target.input.path(), other->input.path());
        };
        return has_it(&target) || std::any_of(neighbours.begin(), neighbours.end(), has_it);
    };
    std::string name = stem + ".jaw data";
    for (int number = 2; is_taken(name); ++number) {
        name = fmt::format("{}_{}.jaw data", stem, number);
    }
    return name;
}

/// The variant that the game's other archives agree on, by their tables or else by their dates.
std::optional<JawVariant> variant_among(std::span<const OpenArchive* const> neighbours) {
    std::set<JawVariant> variants;
    for (const OpenArchive* other : neighbours) {
        if (!other->curve_frames.empty()) {
            variants.insert(other->tables.front().table.format.variant);
        } else if (other->archive.game != Game::unknown) {
            variants.insert(variant_of(other->archive.game));
        }
    }
    return variants.size() == 1 ? std::optional(*variants.begin()) : std::nullopt;
}

/// Level editors overwrite the date that tells the later games apart, but a new table needs to know.
void settle_game(Job& job, OpenArchive& target, std::span<const OpenArchive* const> neighbours) {
    if (const std::optional<JawVariant> variant = variant_among(neighbours)) {
        target.archive.game = variant == JawVariant::speaker ? Game::rotu : Game::tssm;
        return;
    }
    job.warn("jaw.unknown-game", {target.input.path()},
             "the archive doesn't say which game it is from, so its new JAW table is that of the Movie game",
             "For Rise of the Underminer, run this again with --game rotu. With --game tssm, this warning goes.");
}

} // namespace

JawFormat asked_format(const Job& job, JawFormat format) {
    const std::optional<Game> game = job.options.choice("game", game_titles);
    const std::optional<Platform> platform = job.options.choice("platform", platform_titles);
    return {game ? variant_of(*game) : format.variant, platform ? endian_of(*platform) : format.endian};
}

void require_archive(const Input& input) {
    if (!is_binary_archive(input) || !input.in_folder.empty()) {
        fail("{}: a HIP/HOP archive is needed here", input.in_folder.empty() ? input.path() : folder_of(input.path()));
    }
}

Archive open_archive(const Job& job, const Input& input) {
    const std::optional<Game> game = job.options.choice("game", game_titles);
    const std::optional<Platform> platform = job.options.choice("platform", platform_titles);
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
    if (job.options.choice("platform", platform_titles).value_or(archive.platform) != archive.platform) {
        fail_usage("--platform: {} is for the {}, and troupe can't move an archive to another platform", input.path(),
                   title_of(platform_titles, archive.platform));
    }
    if (job.options.choice("game", game_titles).value_or(archive.game) != archive.game) {
        fail_usage("--game: {} is from {}, and troupe can't move an archive to another game", input.path(),
                   title_of(game_titles, archive.game, "a later game"));
    }
}

std::string OpenArchive::place() const {
    return place_of(input);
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
            if (!error.empty() && (is_named || !job.options.has("skip-unmatched"))) {
                throw Error(error);
            }
            if (!error.empty()) {
                job.warn("dub.skipped", {input.path()}, "skipped: " + cause_in(error, input),
                         "Restore the archive: any line that it holds stays undubbed.");
            }
        } else if (is_named) {
            fail("{}: a HIP/HOP archive or a game folder is needed here{}", input.path(),
                 input.format == "audio" && job.request.verb == Verb::dub ? "; the takes come after it" : "");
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

std::string load_group(std::string_view path) {
    const std::string level = level_of(path);
    return level == "boot" ? "" : folder_of(path) + '/' + level;
}

bool loaded_together(std::string_view path, std::string_view other) {
    const std::string group = load_group(path);
    const std::string other_group = load_group(other);
    return group.empty() || other_group.empty() || group == other_group;
}

bool loads_before(const Input& input, const Input& other) {
    const auto rank = [](const Input& file) {
        return std::pair(level_of(file.path()) != "boot", extension_of(file.path()) != "hop");
    };
    return rank(input) < rank(other);
}

void sort_by_load_order(std::vector<Input>& inputs) {
    std::stable_sort(inputs.begin(), inputs.end(), loads_before);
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
                if (is_translation(archive) == translated) {
                    sources.push_back(&archive.archive);
                }
            }
        }
    }
    return read_subtitles(sources);
}

bool store_curves(Job& job, OpenArchive& target, std::span<const OpenArchive> others, const JawTable& curves) {
    std::string name;
    if (target.tables.empty() && !curves.curves.empty()) {
        const std::vector<OpenArchive> companions = open_companions(job, {&target, 1});
        std::vector<const OpenArchive*> neighbours;
        for (const std::span<const OpenArchive> group : {others, std::span(companions)}) {
            std::transform(group.begin(), group.end(), std::back_inserter(neighbours),
                           [](const OpenArchive& other) { return &other; });
        }
        name = new_table_name(target, neighbours);
        if (target.archive.game == Game::unknown) {
            settle_game(job, target, neighbours);
        }
    }
    return within(target.input.path(), [&] { return merge_curves(target.archive, curves, name); });
}

std::string output_path(const Job& job, const Input& archive, std::size_t archive_count) {
    const std::string& output = job.request.output;
    if (archive_count == 1 && archive.in_folder.empty() && !job.files.is_folder(output) && !output.ends_with('/')) {
        // A slip of the hand mustn't put an archive in the place of a take.
        const std::string_view kind = job.identify(File(output, Bytes{})).format;
        if (kind == "audio" || kind == "csv" || kind == "jaw" || kind == "gltf" ||
            (job.target == "json" && !job.options.has("base"))) {
            fail_usage("-o: the output is an archive, so {} can't be its name; end it in .HIP or .HOP",
                       in_quotes(output));
        }
        return output;
    }
    if (output == "-" || (has_archive_extension(output) && !job.files.is_folder(output))) {
        fail_usage("-o must name a folder, since the input is a game folder or several archives");
    }
    return join_path(output, place_of(archive));
}

} // namespace troupe::evilengine::verbs
