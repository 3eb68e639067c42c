#include "evilengine/verbs/dub_plan.hpp"

#include "core/paths.hpp"

namespace troupe::evilengine::verbs {
namespace {

/// A folder of takes also holds work lists and editors' side files. What is meant as audio must not be missed.
bool is_meant_as_take(const Input& file) {
    constexpr auto unreadable_kinds =
        std::to_array<std::string_view>({"aac", "aif", "aiff", "m4a", "oga", "wave", "wma"});
    return file.in_folder.empty() || file.format == "audio" ||
           std::count(unreadable_kinds.begin(), unreadable_kinds.end(), extension_of(file.path())) > 0;
}

/// Whether the take lies in a folder that is named after the archive, such as `takes/db/db06.HOP/`.
bool is_aimed_at(const Input& take, const OpenArchive& archive) {
    return lower_case('/' + folder_of(take.path())).ends_with(lower_case('/' + archive.place()));
}

/// What a take's file name may stand for, the likeliest first. A recording may have no extension, and a sound's
/// name may end in one. Windows hides extensions, which leads to `line.wav.wav`.
std::vector<std::string> names_meant_by(const std::string& path) {
    const std::string stem = stem_of(path);
    constexpr auto doubled = std::to_array<std::string_view>({"flac", "mp3", "ogg", "opus", "wav"});
    const bool has_two = std::count(doubled.begin(), doubled.end(), extension_of(stem)) > 0;
    return {stem, name_of_file(path), std::string(trimmed(has_two ? stem_of(stem) : stem))};
}

class TakeMatcher {
public:
    TakeMatcher(const Job& job, std::span<const OpenArchive> archives)
        : job_(job), archives_(archives), names_(sound_names_of(archives)) {}

    void add(const Input& file) {
        DubTake take{file};
        take.error = error_of([&] { within(file.path(), [&] { take.lines = lines_for(file); }); });
        takes_.push_back(std::move(take));
    }

    /// Gives each sound to one take: one that is aimed at its archive comes before one that isn't.
    std::vector<DubTake> finish() {
        std::map<const Sound*, const DubTake*> owners;
        for (const bool aimed : {true, false}) {
            for (DubTake& take : takes_) {
                std::erase_if(take.lines, [&](const DubbedLine& line) {
                    const OpenArchive& archive = archives_[line.archive];
                    if (is_aimed_at(take.file, archive) != aimed) {
                        return false;
                    }
                    const DubTake* owner = owners.emplace(line.old, &take).first->second;
                    if (owner != &take && is_aimed_at(owner->file, archive) == aimed) {
                        fail("{} and {} are both takes of {}; keep one", owner->file.path(), take.file.path(),
                             in_quotes(names_.label(line.old->id)));
                    }
                    return owner != &take;
                });
            }
        }
        return std::move(takes_);
    }

private:
    [[nodiscard]] AssetId sound_for(const Input& file) {
        const std::optional<std::string> given = job_.options.get(option::as);
        const std::vector<std::string> words = given ? std::vector{*given} : names_meant_by(file.path());
        for (const std::string& word : words) {
            if (const std::optional<AssetId> id = names_.find(word)) {
                return *id;
            }
        }
        fail("{} has no sound {}{}", archives_.size() == 1 ? printable(archives_.front().place()) : "the game",
             in_quotes(words.front()), hint_for(words.front()));
    }

    [[nodiscard]] std::string hint_for(const std::string& word) {
        // A hint looks through every name, which would take long for thousands of takes of another game.
        constexpr std::size_t most_hints = 100;
        if (++unmatched_ > most_hints) {
            return {};
        }
        if (unmatched_ == 1) {
            companions_ = open_companions(job_, archives_);
        }
        for (const OpenArchive& other : companions_) {
            if (other.sound_names.find(word)) {
                return fmt::format("; it is in {}, so give that archive or the game folder",
                                   printable(other.input.path()));
            }
        }
        return did_you_mean(word, labels_);
    }

    [[nodiscard]] std::vector<DubbedLine> lines_for(const Input& file) {
        const AssetId id = sound_for(file);
        std::vector<DubbedLine> lines;
        for (std::size_t i = 0; i < archives_.size(); ++i) {
            if (const Sound* sound = archives_[i].sound(id)) {
                lines.push_back({i, sound});
            }
        }
        const auto is_aimed = [&](const DubbedLine& line) { return is_aimed_at(file, archives_[line.archive]); };
        if (std::any_of(lines.begin(), lines.end(), is_aimed)) {
            std::erase_if(lines, std::not_fn(is_aimed));
        }
        for (const DubbedLine& line : lines) {
            if (line.old->codec == Codec::unknown) {
                fail("{} in {} is {}, whose layout is unknown, so troupe leaves it untouched",
                     in_quotes(names_.label(id)), printable(archives_[line.archive].place()), line.old->unknown_layout);
            }
        }
        return lines;
    }

    const Job& job_;
    std::span<const OpenArchive> archives_;
    AssetNames names_;
    std::vector<std::string> labels_ = names_.labels();
    std::vector<DubTake> takes_;
    std::vector<OpenArchive> companions_;
    std::size_t unmatched_ = 0;
};

} // namespace

std::vector<DubTake> match_takes(const Job& job, std::span<const Input> files, std::span<const OpenArchive> archives) {
    const auto count = std::count_if(files.begin(), files.end(), is_meant_as_take);
    if (count == 0) {
        fail("{}: holds no WAV, FLAC, Ogg, Opus or MP3 file", job.request.inputs.back());
    }
    if (job.options.has(option::as) && count > 1) {
        fail_usage("--as names the sound of one take, but {} are given", count);
    }
    TakeMatcher matcher(job, archives);
    for (const Input& file : files) {
        if (is_meant_as_take(file)) {
            matcher.add(file);
        }
    }
    return matcher.finish();
}

} // namespace troupe::evilengine::verbs
