#include "evilengine/verbs/outputs.hpp"

#include "core/paths.hpp"
#include "evilengine/rules.hpp"

namespace troupe::evilengine::verbs {
namespace {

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
    job.add(rules::unknown_game.in(
        {target.input.path()},
        "the archive doesn't say which game it is from, so its new JAW table is that of the Movie game"));
}

bool writes_one_file(const Job& job, const Input& first, std::size_t count) {
    return count == 1 && first.in_folder.empty() && !job.writes_folder();
}

bool writes_game(const Job& job) {
    return disc::GameOutput::is_asked_for(job) || (job.request.verb == Verb::dub && job.options.has(option::to));
}

} // namespace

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

ArchiveOutput::ArchiveOutput(Job& job, const Input& first, std::size_t count)
    : job_(job), is_one_file_(writes_one_file(job, first, count)) {
    const std::string& output = job.request.output;
    if (writes_game(job)) {
        game_.emplace(job, first);
    } else if (is_one_file_) {
        // A slip of the hand mustn't put an archive in the place of a take.
        const std::string_view kind = job.identify(File(output, Bytes{})).format;
        if (kind == "audio" || kind == "csv" || kind == "sheet" || kind == "jaw" || kind == "gltf" ||
            (job.target == "json" && !job.options.has(option::base))) {
            fail_usage("-o: the output is an archive, so {} can't be its name; end it in .HIP or .HOP",
                       in_quotes(output));
        }
    } else if (output == "-" || (has_archive_extension(output) && !job.files.is_folder(output))) {
        fail_usage("-o must name a folder, since the input is a game folder or several archives");
    }
}

void ArchiveOutput::add(const Input& archive, Bytes bytes) {
    const std::string& output = job_.request.output;
    const std::string place = archive.place();
    if (!places_.insert(place).second) {
        fail_usage("two archives would both be written to {}; give their common folder instead",
                   join_path(output, place));
    }
    if (game_) {
        game_->add(archive, place, std::move(bytes));
    } else {
        job_.write(is_one_file_ ? output : join_path(output, place), std::move(bytes));
    }
}

void ArchiveOutput::finish() {
    if (game_) {
        game_->finish();
    }
}

void write_one_archive(Job& job, const Input& archive, Bytes bytes) {
    ArchiveOutput output(job, archive, 1);
    output.add(archive, std::move(bytes));
    output.finish();
}

void refuse_audio_overflow(Job& job, std::span<const OpenArchive> archives, std::vector<AudioLoad> loads) {
    if (std::any_of(loads.begin(), loads.end(), [](const AudioLoad& load) { return load.is_suspect; })) {
        for (const OpenArchive& other : open_companions(job, archives)) {
            loads.push_back({other.input.path(), audio_load_of(other.archive, other.input.path()), false});
        }
        job.refuse_errors(check_audio_memory(loads));
    }
}

std::optional<Input> earlier_output(const Job& job, const Input& archive, std::size_t archive_count) {
    const std::string& output = job.request.output;
    const bool is_folder = job.files.is_folder(output);
    if (output.empty() || output == "-" || writes_game(job) ||
        !(is_folder || writes_one_file(job, archive, archive_count))) {
        return std::nullopt;
    }
    const std::string path = is_folder ? join_path(output, archive.place()) : output;
    const std::optional<File> file = path != archive.path() ? job.files.find(path) : std::nullopt;
    return file && is_archive(*file) ? std::optional(job.identify(*file)) : std::nullopt;
}

Input archive_to_edit(const Job& job, const Input& archive) {
    return job.files.is_folder(job.request.output) ? earlier_output(job, archive, 1).value_or(archive) : archive;
}

} // namespace troupe::evilengine::verbs
