#include "sonic/verbs/dub/plan.hpp"

#include "core/paths.hpp"
#include "dubbing/script/handouts.hpp"
#include "sonic/dub/script.hpp"
#include "sonic/dub/voice_list.hpp"
#include "sonic/planner/lines.hpp"
#include "sonic/rules.hpp"
#include "sonic/verbs/dub/options.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::sonic::verbs {
namespace {

/// What the work lists say in one column for one line. It is there, but without a value, if the cell is empty.
template <class Value> using Cells = std::map<dubbing::LineId, std::optional<Value>>;

template <class Value, class Table>
void read_cell(Cells<Value>& cells, const dubbing::DirectedLine& row, std::string_view column, const Table& names) {
    const auto cell = row.cells.find(std::string(column));
    if (cell == row.cells.end()) {
        return;
    }
    std::optional<Value>& value = cells[row.line];
    if (!cell->second.empty()) {
        const Value given = select_named(names, cell->second, column).value;
        if (value.value_or(given) != given) {
            fail("another row has another {} for {}; clear one of the two", column, voice_name(row.line));
        }
        value = given;
    }
}

/// A work list comes first, then the option. Otherwise a line keeps what it had, unless a new take has an empty cell.
template <class Value>
Value chosen_value(const std::optional<Value>* cell, std::optional<Value> option, bool is_new, Value earlier,
                   Value usual) {
    const Value otherwise = option.value_or(cell != nullptr && is_new ? usual : earlier);
    return cell != nullptr ? cell->value_or(otherwise) : otherwise;
}

class VoicePlanner {
public:
    explicit VoicePlanner(Dub& dub) : dub_(dub), job_(dub.job), choice_(dub.choice) {}

    void plan() {
        choice_ = dubbing::choose_takes(
            job_, dub_.inputs.takes,
            {.script = dub_.script,
             .find = voice_in_title,
             .no_such = no_such_voice,
             .is_export = [&](const File& file, dubbing::LineId line) { return is_export(file, line); },
             .find_alone = voice_numbered,
             .has_other_takes = dub_.inputs.voice_mod.has_value()});
        std::vector<VoiceSlot> directed = read_directions();
        for (const dubbing::LineId line : choice_.kept) {
            settled_.insert(slot_of(line));
            restore_original(slot_of(line));
        }
        for (const dubbing::ChosenTake& take : choice_.takes) {
            add(slot_of(take.line), take.recording, true);
        }
        if (const std::optional<VoiceMod>& mod = dub_.inputs.voice_mod) {
            for (const VoiceSlot slot : selected_in(*mod)) {
                add(slot, {mod->files.at(mod->voices.at(slot).front())}, false, dub_.settings.refits_mod);
            }
        } else if (job_.options.has(option::mod_lines)) {
            fail_usage(
                "--select chooses among the voices of a mod, but no mod is given. To name a take's line, give --as");
        }
        for (const VoiceSlot slot : directed) {
            if (const auto found = dub_.voices.find(slot); found != dub_.voices.end()) {
                add(slot, {Input{dub_.mod.find(found->second.front()).value()}}, false);
            }
        }
    }

private:
    [[nodiscard]] VoiceSlot slot_of(dubbing::LineId line) const {
        return {dub_.settings.language, static_cast<std::uint16_t>(line)};
    }

    [[nodiscard]] std::vector<VoiceSlot> selected_in(const VoiceMod& mod) const {
        std::vector<VoiceSlot> slots;
        for (const std::string& name : job_.options.all(option::mod_lines)) {
            slots.push_back(slot_of(voice_numbered(name).value_or(voice_count)));
            if (!mod.voices.contains(slots.back())) {
                fail("{}: this mod has no {} voice {}", mod.folder, title_of(language_of(dub_.settings.language)),
                     in_quotes(name));
            }
        }
        if (slots.empty()) {
            std::transform(mod.voices.begin(), mod.voices.end(), std::back_inserter(slots),
                           [](const auto& voice) { return voice.first; });
        }
        return slots;
    }

    [[nodiscard]] StockVoice stock_of(VoiceSlot slot) const {
        return dub_.inputs.game ? dub_.inputs.game->voice(slot.id, language_of(slot.language)) : StockVoice();
    }

    /// A script's folder of originals has thousands, which would take minutes to decode. So there the length decides.
    [[nodiscard]] bool is_export(const File& file, dubbing::LineId line) const {
        constexpr double lost_in_decoding = 250;
        const bool is_with_script = name_of_file(folder_of(file.path())) == dubbing::originals_folder;
        bool is_same = is_with_script;
        static_cast<void>(error_of([&] {
            if (const StockVoice stock = stock_of(slot_of(line)); stock.file && stock.length) {
                const double difference = static_cast<double>(milliseconds_of(file)) - *stock.length;
                is_same = std::abs(difference) < lost_in_decoding &&
                          (is_with_script || file.read() == audio::write_wav(audio::read_audio(*stock.file)));
            }
        }));
        return is_same;
    }

    /// Returns the lines for which something is asked.
    std::vector<VoiceSlot> read_directions() {
        std::vector<VoiceSlot> directed;
        for (const dubbing::DirectedLine& row : choice_.directed) {
            std::string error = error_of([&] {
                read_cell(policies_, row, policy_column, mouth_policies);
                read_cell(moods_, row, mood_column, mouth_moods);
            });
            if (!error.empty()) {
                choice_.refused.push_back({row.place, std::move(error)});
            } else if (std::all_of(row.cells.begin(), row.cells.end(),
                                   [](const auto& cell) { return cell.second.empty(); })) {
                continue;
            } else if (dubbed_face_of(row.line)) {
                directed.push_back(slot_of(row.line));
            } else {
                job_.add(rules::no_mouth.in(row.place, "the speaker of {} ({}) has no mouth that a dub can move",
                                            voice_name(row.line), role_of(*dub_.script.find(row.line))));
            }
        }
        return directed;
    }

    [[nodiscard]] Direction direction_for(VoiceSlot slot, bool is_new) const {
        if (!dubbed_face_of(slot.id)) {
            return {MouthPolicy::off};
        }
        const auto entry = dub_.entries.find(slot);
        const Direction usual;
        const Direction earlier = entry == dub_.entries.end() ? usual : direction_of(entry->second);
        const auto cell_in = [&](const auto& cells) {
            const auto found = cells.find(slot.id);
            return found == cells.end() || slot.language != dub_.settings.language ? nullptr : &found->second;
        };
        return {
            chosen_value(cell_in(policies_), job_.options.get(option::policy), is_new, earlier.policy, usual.policy),
            chosen_value(cell_in(moods_), job_.options.get(option::line_mood), is_new, earlier.mood, usual.mood)};
    }

    void add(VoiceSlot slot, const dubbing::Recording& recording, bool is_new, bool refits = false) {
        if (!settled_.insert(slot).second) {
            return;
        }
        DubTake take{{recording, *dub_.script.find(slot.id)},
                     slot,
                     direction_for(slot, is_new),
                     stock_of(slot),
                     !is_new && !refits};
        take.line.seconds = take.stock.length.value_or(0) / 1000.0;
        dub_.takes.push_back(std::move(take));
    }

    /// troupe deletes no file, so where a folder has the line dubbed, it gets the game's own sound.
    void restore_original(VoiceSlot slot) {
        const auto found = dub_.voices.find(slot);
        if (found == dub_.voices.end()) {
            return;
        }
        std::erase_if(found->second, [&](const std::string& place) { return dub_.mod.leave_out(place); });
        if (!found->second.empty()) {
            const std::optional<File> stock = stock_of(slot).file;
            if (!stock ||
                !error_of([&] { dub_.store(slot, File("", audio::write_wav(audio::read_audio(*stock)))); }).empty()) {
                choice_.refused.push_back({{dub_.mod.path_of(found->second.front())},
                                           "the work list keeps the original of this line; delete this file"});
                return;
            }
        }
        dub_.voices.erase(slot);
        dub_.entries.erase(slot);
    }

    Dub& dub_;
    Job& job_;
    dubbing::Choice& choice_;
    Cells<MouthPolicy> policies_;
    Cells<MouthMood> moods_;
    std::set<VoiceSlot> settled_;
};

} // namespace

std::optional<double> DubTake::scene_time() const {
    const std::uint32_t milliseconds = std::max(stock.length.value_or(0), stock.least_wait.value_or(0));
    return milliseconds == 0 || voice_facts(slot.id).events.empty() ? std::nullopt
                                                                    : std::optional(milliseconds / 1000.0);
}

void Dub::store(VoiceSlot slot, const File& wav) {
    // A file that can't be dropped is overwritten. The Mod Loader goes by its content, and not by its extension.
    std::vector<std::string>& places = voices[slot];
    std::erase_if(places, [&](const std::string& place) { return mod.leave_out(place); });
    if (places.empty()) {
        places.push_back(place_of(slot));
    }
    for (const std::string& place : places) {
        mod.add(place, wav);
    }
}

void plan_dub(Dub& dub) {
    VoicePlanner(dub).plan();
}

} // namespace troupe::sonic::verbs
