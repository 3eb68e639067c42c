#include "dubbing/takes/choice.hpp"

#include "core/paths.hpp"
#include "core/text/lists.hpp"
#include "core/text/unicode.hpp"
#include "dubbing/options.hpp"
#include "dubbing/script/handouts.hpp"

#include <algorithm>
#include <array>

namespace troupe::dubbing {
namespace {

/// With a slash in front, so that only whole names match at the end of another path.
std::string path_ending(std::string_view path) {
    return '/' + comparable_path(path.substr(path.starts_with("./") ? 2 : 0));
}

/// A recording may have no extension, and a line's name may end in one. Windows hides extensions, which leads to
/// `line.wav.wav`.
std::vector<std::string> exact_titles(const std::string& path) {
    const std::string stem = stem_of(path);
    constexpr auto doubled = std::to_array<std::string_view>({"flac", "mp3", "ogg", "opus", "wav"});
    const bool has_two = lists(doubled, extension_of(stem));
    return {stem, name_of_file(path), std::string(trimmed(has_two ? stem_of(stem) : stem))};
}

class TakeChooser {
public:
    TakeChooser(const Job& job, std::span<const Input> files, const GameLines& game)
        : job_(job), game_(game), delivery_(read_delivery(files, game.script.own_columns(),
                                                          [&](const Input& file) { return is_nameless(file); })),
          entries_(delivery_.recordings.size()) {
        choice_.refused = std::move(delivery_.refused);
        choice_.labelled = std::move(delivery_.labelled);
        choice_.side_files = std::move(delivery_.side_files);
        choice_.findings = std::move(delivery_.findings);
    }

    Choice choose() {
        check_count();
        for (std::size_t i = 0; i < entries_.size(); ++i) {
            entries_[i].error = error_of([&] { name_take(i); });
        }
        for (const WorkList& list : delivery_.lists) {
            for (const Wish& wish : list.wishes) {
                if (std::string error = error_of([&] { follow(list, wish); }); !error.empty() && !wish.is_blank()) {
                    choice_.refused.push_back({{.file = list.file.path(), .line = wish.line}, std::move(error)});
                }
            }
        }
        for (const auto& [line, takes] : takes_of_) {
            std::map<std::string, Takes> by_aim;
            for (const std::size_t take : takes) {
                by_aim[game_.aim(recording(take).file, line)].push_back(take);
            }
            for (auto& [aim, rivals] : by_aim) {
                settle({line, aim}, std::move(rivals));
            }
        }
        return finish();
    }

private:
    using Takes = std::vector<std::size_t>;
    using Slot = std::pair<LineId, std::string>; ///< A line, with an aim.

    /// What becomes of one recording.
    struct Entry {
        std::optional<LineId> named;
        std::vector<LineId> chosen_for;
        bool is_dropped = false; ///< A script's own copy of the old line.
        bool is_in_doubt = false;
        std::string error;
    };

    [[nodiscard]] const Recording& recording(std::size_t take) const { return delivery_.recordings[take]; }

    [[nodiscard]] std::string name_of_line(LineId id) const {
        const Line* line = game_.script.find(id);
        return line != nullptr ? line->name : format_id(id);
    }

    [[nodiscard]] bool has_wishes() const {
        return std::any_of(delivery_.lists.begin(), delivery_.lists.end(), [](const WorkList& list) {
            return !std::all_of(list.wishes.begin(), list.wishes.end(), std::mem_fn(&Wish::is_blank));
        });
    }

    void check_count() const {
        if (entries_.empty() && choice_.refused.empty() && !has_wishes() && !game_.has_other_takes) {
            fail("{}: holds no WAV, FLAC, Ogg, Opus or MP3 file", job_.request.inputs.back());
        }
        if (job_.options.has(option::as) && entries_.size() > 1) {
            fail_usage("--as names the sound of one take, but {} are given", entries_.size());
        }
    }

    /// By the file's name, or else by that of its folder, as in `SBDB027/take 1.wav`.
    [[nodiscard]] std::optional<LineId> line_of_file(const Input& file) const {
        for (const std::string& title : exact_titles(file.path())) {
            if (const std::optional<LineId> line = game_.find(title)) {
                return line;
            }
        }
        const std::optional<LineId> line = line_named_in(stem_of(file.path()), game_.script, game_.find);
        const std::string folder = name_of_file(folder_of(file.in_folder));
        return line || folder.empty() ? line : game_.find(folder);
    }

    [[nodiscard]] bool is_nameless(const Input& file) const {
        std::optional<LineId> line;
        static_cast<void>(error_of([&] { line = line_of_file(file); }));
        return !line;
    }

    void name_take(std::size_t take) {
        const Recording& given = recording(take);
        std::optional<LineId>& line = entries_[take].named;
        if (const std::optional<std::string> as = job_.options.get(option::as)) {
            line = game_.find_alone(*as);
        } else {
            line = given.label ? line_named_in(given.label->text, game_.script, game_.find) : std::nullopt;
            line = line ? line : line_of_file(given.file);
        }
        if (line) {
            takes_of_[*line].push_back(take);
        }
    }

    /// Several labels of one line count up through their recording, unless they have numbers of their own.
    [[nodiscard]] std::optional<int> number_of(std::size_t take, LineId line) const {
        const std::optional<int> number = take_number(recording(take).title(), name_of_line(line));
        if (number || !recording(take).label) {
            return number;
        }
        const Takes& takes = takes_of_.at(line);
        return static_cast<int>(std::count_if(takes.begin(), takes.end(), [&](std::size_t other) {
            return other <= take && recording(other).file.path() == recording(take).file.path();
        }));
    }

    [[nodiscard]] LineId line_of_row(const Wish& wish) const {
        for (const std::string& name : wish.names) {
            std::optional<LineId> line;
            const std::string error = error_of([&] { line = game_.find_alone(name); });
            if (line) {
                return *line;
            }
            if (&name == &wish.names.back() || error.empty()) {
                throw Error(error.empty() ? game_.no_such(name) : error);
            }
        }
        fail("the row {}, but no line's name",
             wish.take.empty() ? "is filled in" : "has the take " + in_quotes(wish.take));
    }

    /// A cell may have the take's path, its file's name with or without the extension, its label, or its number.
    /// The line's own takes come first. Then any recording will do, whatever it is called.
    [[nodiscard]] Takes takes_called(const std::string& cell, LineId line) {
        if (by_name_.empty()) {
            index_names();
        }
        const std::string wanted = path_ending(cell);
        Takes found;
        for (auto [at, end] = by_name_.equal_range(name_of_file(wanted)); at != end; ++at) {
            const std::string path = path_ending(recording(at->second).file.path());
            if (path.substr(0, path.rfind('/')).ends_with(wanted.substr(0, wanted.rfind('/')))) {
                found.push_back(at->second);
            }
        }
        const auto is_own = [&](std::size_t take) { return entries_[take].named == line; };
        if (std::any_of(found.begin(), found.end(), is_own)) {
            std::erase_if(found, std::not_fn(is_own));
            return found;
        }
        const bool is_number = lower_case(cell).find_first_not_of("take 0123456789") == std::string::npos;
        const std::optional<int> number = is_number ? take_number(cell, name_of_line(line)) : std::nullopt;
        Takes numbered;
        std::copy_if(takes_of_[line].begin(), takes_of_[line].end(), std::back_inserter(numbered),
                     [&](std::size_t take) { return number && number_of(take, line).value_or(1) == number; });
        return numbered.empty() ? found : numbered;
    }

    void index_names() {
        for (std::size_t take = 0; take < entries_.size(); ++take) {
            const Recording& given = recording(take);
            for (const std::string& name :
                 std::set{name_of_file(given.file.path()), stem_of(given.file.path()), given.title()}) {
                by_name_.emplace(path_ending(name).substr(1), take);
            }
        }
    }

    void follow(const WorkList& list, const Wish& wish) {
        const LineId line = line_of_row(wish);
        if (!wish.own_cells.empty()) {
            choice_.directed.push_back({{.file = list.file.path(), .line = wish.line}, line, wish.own_cells});
        }
        if (wish.take.empty()) {
            return;
        }
        const auto refuse_other_wish = [&](bool has_one) {
            if (has_one) {
                fail("another row chooses something else for {}; clear one of the two", in_quotes(name_of_line(line)));
            }
        };
        unsettled_.insert(line);
        if (wish.keeps_original()) {
            const auto other = wished_.lower_bound({line, ""});
            refuse_other_wish(other != wished_.end() && other->first.first == line);
            choice_.kept.insert(line);
        } else {
            const std::size_t take = take_of_row(list, wish, line);
            const Slot slot{line, game_.aim(recording(take).file, line)};
            refuse_other_wish(choice_.kept.contains(line) || wished_.try_emplace(slot, take).first->second != take);
            if (Takes& takes = takes_of_[line]; std::count(takes.begin(), takes.end(), take) == 0) {
                takes.push_back(take);
            }
        }
        unsettled_.erase(line);
    }

    [[nodiscard]] std::size_t take_of_row(const WorkList& list, const Wish& wish, LineId line) {
        Takes found = takes_called(wish.take, line);
        drop_exports(found, line);
        const auto is_beside_list = [&](std::size_t take) {
            return folder_of(recording(take).file.path()) == folder_of(list.file.path());
        };
        if (std::any_of(found.begin(), found.end(), is_beside_list)) {
            std::erase_if(found, std::not_fn(is_beside_list));
        }
        if (found.empty()) {
            fail("there is no take {} of {}{}", in_quotes(wish.take), in_quotes(name_of_line(line)),
                 takes_of_[line].empty() ? ". To keep the game's own line, write \"original\""
                                         : "; it has " + listed(takes_of_[line]));
        }
        if (found.size() > 1) {
            fail("{} could be {}; write its folder or its number instead", in_quotes(wish.take), listed(found));
        }
        return found.front();
    }

    [[nodiscard]] std::string listed(const Takes& takes, std::size_t first = 0) const {
        constexpr std::size_t most_listed = 6;
        std::vector<std::string> names;
        for (std::size_t i = first; i < std::min(takes.size(), most_listed); ++i) {
            names.push_back(printable(recording(takes[i]).shown()));
        }
        return joined(names, " and ") + (takes.size() > most_listed ? " and more" : "");
    }

    /// The old line is no take where it lies in a script's folder of originals, or where there is a real one.
    void drop_exports(Takes& takes, LineId line) {
        const auto is_with_script = [&](std::size_t take) {
            const Input& file = recording(take).file;
            return name_of_file(folder_of(file.in_folder)) == originals_folder;
        };
        Takes real;
        Takes exports;
        for (const std::size_t take : takes) {
            const bool is_export = (takes.size() > 1 || is_with_script(take)) && !recording(take).label &&
                                   game_.is_export(recording(take).file, line);
            entries_[take].is_dropped = is_export && is_with_script(take);
            if (!entries_[take].is_dropped) {
                (is_export ? exports : real).push_back(take);
            }
        }
        exports.resize(std::min<std::size_t>(exports.size(), 1));
        takes = real.empty() ? exports : real;
    }

    /// Files that were copied or unpacked together have times close together, in no useful order. So there the
    /// takes' numbers decide.
    [[nodiscard]] std::optional<std::size_t> newest_of(Takes takes, LineId line) const {
        constexpr double same_moment = 2;
        const auto keep_highest = [&](const auto& measure, double slack) {
            double highest = measure(takes.front());
            for (const std::size_t take : takes) {
                highest = std::max(highest, measure(take));
            }
            std::erase_if(takes, [&](std::size_t take) { return measure(take) < highest - slack; });
        };
        const auto time = [&](std::size_t take) { return recording(take).file.source()->saved_at().value_or(0); };
        keep_highest(time, same_moment);
        keep_highest([&](std::size_t take) -> double { return number_of(take, line).value_or(1); }, 0);
        keep_highest(time, 0);
        return takes.size() == 1 ? std::optional(takes.front()) : std::nullopt;
    }

    void settle(const Slot& slot, Takes rivals) {
        const LineId line = slot.first;
        drop_exports(rivals, line);
        const auto wished = wished_.find(slot);
        if (wished != wished_.end()) {
            entries_[wished->second].chosen_for.push_back(line);
            return;
        }
        if (rivals.empty() || choice_.kept.contains(line) || unsettled_.contains(line)) {
            return;
        }
        const bool picks = job_.options.has(option::pick);
        const std::optional<std::size_t> take = rivals.size() == 1 ? rivals.front()
                                                : picks            ? newest_of(rivals, line)
                                                                   : std::nullopt;
        if (take) {
            entries_[*take].chosen_for.push_back(line);
            return;
        }
        for (const std::size_t rival : rivals) {
            entries_[rival].is_in_doubt = true;
        }
        choice_.refused.push_back(
            {recording(rivals.front()).place(),
             fmt::format("it and {} are {} takes of {}{} in the work list's \"take\" column", listed(rivals, 1),
                         rivals.size() == 2 ? "both" : "all", in_quotes(name_of_line(line)),
                         picks ? ", and nothing shows which is the newest; number them, or choose one"
                               : "; give --pick newest, or choose one")});
    }

    Choice finish() {
        for (std::size_t take = 0; take < entries_.size(); ++take) {
            const Entry& entry = entries_[take];
            for (const LineId line : entry.chosen_for) {
                choice_.takes.push_back({recording(take), line});
            }
            if (!entry.chosen_for.empty() || entry.is_dropped || entry.is_in_doubt) {
                continue;
            }
            if (entry.named) {
                choice_.passed_over.push_back({recording(take), *entry.named});
            } else {
                const std::string title = job_.options.get(option::as).value_or(recording(take).title());
                choice_.refused.push_back(
                    {recording(take).place(), entry.error.empty() ? game_.no_such(title) : entry.error});
            }
        }
        if (choice_.takes.empty() && choice_.refused.empty() && !has_wishes() && !game_.has_other_takes) {
            fail("{}: holds only the game's own lines, and no take", job_.request.inputs.back());
        }
        return std::move(choice_);
    }

    const Job& job_;
    const GameLines& game_;
    Delivery delivery_;
    std::vector<Entry> entries_;
    std::map<LineId, Takes> takes_of_;
    std::multimap<std::string, std::size_t> by_name_;
    std::map<Slot, std::size_t> wished_;
    std::set<LineId> unsettled_; ///< A work list has a wish for these that can't be followed.
    Choice choice_;
};

} // namespace

Choice choose_takes(const Job& job, std::span<const Input> files, const GameLines& game) {
    return TakeChooser(job, files, game).choose();
}

void stop_at_refused(const Job& job, std::span<const Refused> refused, bool has_other_work) {
    constexpr std::size_t most_listed = 20;
    if (refused.empty() || (job.options.has(option::skip_unmatched) && has_other_work)) {
        return;
    }
    std::vector<std::string> errors;
    for (const Refused& item : refused.first(std::min(refused.size(), most_listed))) {
        errors.push_back(to_string(item.place) + ": " + item.cause);
    }
    if (refused.size() > most_listed) {
        errors.push_back(fmt::format("and {} more", refused.size() - most_listed));
    }
    const bool could_skip = has_other_work && job.request.verb == Verb::dub;
    fail("{}\nNothing was written.{}", joined(errors, "\n"),
         could_skip ? " To dub the other takes anyway, give --skip-unmatched." : "");
}

} // namespace troupe::dubbing
