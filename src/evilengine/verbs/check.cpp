#include "audio/stream.hpp"
#include "core/paths.hpp"
#include "evilengine/character/character_check.hpp"
#include "evilengine/cutscene/tracks.hpp"
#include "evilengine/hip/archive_blocks.hpp"
#include "evilengine/rules.hpp"
#include "evilengine/sound/audio_memory.hpp"
#include "evilengine/text/store.hpp"
#include "evilengine/text/text_asset.hpp"
#include "evilengine/titles.hpp"
#include "evilengine/verbs/curves.hpp"
#include "evilengine/verbs/verbs.hpp"

namespace troupe::evilengine::verbs {
namespace {

struct CheckedTable {
    const Input* holder = nullptr;
    TableAsset asset;
};

/// Things that files hold, in load order. It finds the first one that the game has in memory together with a file,
/// without looking at the others. Files that the user names are taken to be loaded together.
template <class Item> class ByLevel {
public:
    void add(const Input& holder, Item item) {
        first_in_group_.emplace(load_group(holder.path()), items.size());
        if (holder.in_folder.empty()) {
            first_named_ = std::min(first_named_, items.size());
        }
        items.push_back(std::move(item));
    }

    [[nodiscard]] const Item* first_with(const Input& file) const {
        const std::string group = load_group(file.path());
        std::size_t first = group.empty() ? 0 : file.in_folder.empty() ? first_named_ : none;
        for (const std::string& each : {std::string(), group}) {
            const auto found = first_in_group_.find(each);
            first = found == first_in_group_.end() ? first : std::min(first, found->second);
        }
        return first < items.size() ? &items[first] : nullptr;
    }

    std::vector<Item> items;

private:
    static constexpr std::size_t none = std::numeric_limits<std::size_t>::max();

    std::map<std::string, std::size_t> first_in_group_;
    std::size_t first_named_ = none;
};

/// Checks each file, and then what spans files.
class GameChecker {
public:
    explicit GameChecker(Job& job) : job_(job) {}

    void add(const Input& input) {
        if (is_binary_archive(input)) {
            add_archive(input);
            return;
        }
        InputTables read = read_input_tables(job_, input);
        names_.add(read.names);
        for (TableAsset& asset : read.tables) {
            add_table(input, std::move(asset));
        }
    }

    /// A recording stands in for the sound that it is named after, unless an archive has that.
    void add_recording(const Input& input) {
        const AssetId id = id_for(stem_of(input.path()));
        if (names_.find(format_id(id)) && !sounds_.contains(id)) {
            const std::unique_ptr<audio::Stream> sound = audio::open_audio(input);
            add_sound(input, id, audio::count_frames(*sound) * jaw_frames_per_second / sound->rate());
        }
    }

    void finish() {
        job_.add_findings(characters_.finish(), {});
        job_.add_findings(check_audio_memory(audio_loads_), {});
        job_.add_findings(texts::check_limits(texts_), {});
        for (const CheckedTable& table : tables_) {
            Findings findings;
            check_shadows(table, findings);
            check_against_sounds(table, findings);
            job_.add_findings(std::move(findings), table.holder->path(), table.asset.name);
        }
    }

    /// Drops the findings on what `--select` leaves out. `first` is where this engine's findings begin.
    void keep_selected(std::size_t first) {
        std::set<std::string> members;
        std::set<std::pair<std::string, std::string>> curves;
        for (const std::string& word : job_.options.all(option::select)) {
            const AssetId id = names_.select(word, "asset or curve");
            members.insert(names_.label(id));
            for (const auto& [table, index] : first_curves_[id].items) {
                curves.emplace(table->asset.name, fmt::format("/curves/{}", index));
            }
        }
        const auto is_out = [&](const Finding& finding) {
            return !members.empty() && finding.code != "file.unreadable" && !members.contains(finding.place.member) &&
                   !curves.contains({finding.place.member, finding.place.pointer});
        };
        Findings& findings = job_.report.findings;
        findings.erase(std::remove_if(findings.begin() + first, findings.end(), is_out), findings.end());
    }

private:
    void add_sound(const Input& holder, AssetId id, std::uint64_t frames) {
        sounds_[id].add(holder, frames);
        own_sounds_.emplace(std::pair(&holder, id), frames);
    }

    void add_archive(const Input& input) {
        const Archive archive = open_archive(job_, input);
        names_.add(names_of(archive));
        job_.add_findings(evilengine::check(archive), input.path());
        job_.add_findings(check_texts(archive), input.path());
        job_.add_findings(characters_.add(archive, input.path()), input.path());
        const std::vector<Cutscene> cutscenes = read_cutscenes(archive);
        job_.add_findings(check_cutscenes(cutscenes), input.path());
        job_.add_findings(texts_.add(input.path(), archive), input.path());
        audio_loads_.push_back({input.path(), audio_load_of(archive, input.path())});
        // A damaged table of either kind mustn't hide what the others have to say.
        job_.check_file(input, [&] {
            job_.add_findings(check_sounds_beside(archive, cutscenes), input.path());
            for (const Sound& sound : read_sounds(archive)) {
                if (sound.data) {
                    add_sound(input, sound.id, sound.jaw_frames());
                }
            }
        });
        for (const Asset* asset : assets_of_type(archive, jaw_type)) {
            job_.check_file(input, [&] {
                JawTable table = read_jaw(archive, *asset);
                check_format(input, archive, *asset, table.format);
                add_table(input, {asset->id, label_of(*asset), std::move(table)});
            });
        }
    }

    void check_format(const Input& input, const Archive& archive, const Asset& asset, JawFormat format) {
        if (!reads_format(archive, format)) {
            // Only a date tells the later games apart, so a variant that differs may be that guess's fault.
            const bool is_sure = format.endian != endian_of(archive.platform) || archive.game == Game::bfbb;
            job_.add_findings({rules::wrong_format.as(is_sure ? Severity::error : Severity::warning)
                                   .at("", "the table has {}, but the game reads {}, and so reads past its end",
                                       title_of(format), title_of(jaw_format_of(archive)))},
                              input.path(), label_of(asset));
        }
    }

    void add_table(const Input& input, TableAsset asset) {
        job_.add_findings(evilengine::check(asset.table), input.path(), asset.name);
        for (const JawCurve& curve : asset.table.curves) {
            names_.add(curve.sound, "");
        }
        tables_.push_back({&input, std::move(asset)});
    }

    [[nodiscard]] static std::string where(const CheckedTable& table) {
        return printable(table.holder->path() + (table.asset.name.empty() ? "" : ": " + table.asset.name));
    }

    /// Whether the engine skips the table, because one with its asset ID is loaded before it.
    bool is_skipped(const CheckedTable& table, Findings& findings) {
        if (!table.asset.id) {
            return false;
        }
        ByLevel<const CheckedTable*>& namesakes = tables_by_id_[*table.asset.id];
        if (const auto* earlier = namesakes.first_with(*table.holder)) {
            findings.push_back(
                rules::shadowed_table.at("",
                                         "{} has the same asset ID and is loaded first, so the game skips this "
                                         "table: all of its curves are shadowed",
                                         where(**earlier)));
            return true;
        }
        namesakes.add(*table.holder, &table);
        return false;
    }

    void check_shadows(const CheckedTable& table, Findings& findings) {
        const bool skipped = is_skipped(table, findings);
        const CheckedTable* other_level = nullptr;
        std::size_t repeated = 0;
        const std::vector<JawCurve>& curves = table.asset.table.curves;
        for (std::size_t i = 0; i < curves.size(); ++i) {
            auto& earlier = first_curves_[curves[i].sound];
            if (!earlier.items.empty() && earlier.items.back().first == &table) {
                continue; // A duplicate within the table, which its own check reports.
            }
            if (const auto* winner = earlier.first_with(*table.holder)) {
                findings.push_back(rules::shadowed_id.at(fmt::format("/curves/{}", i),
                                                         "curve {} is shadowed: the game finds the one in {} first",
                                                         title(curves[i].sound), where(*winner->first)));
            } else if (!earlier.items.empty()) {
                other_level = other_level != nullptr ? other_level : earlier.items.front().first;
                ++repeated;
            }
            if (!skipped) {
                earlier.add(*table.holder, {&table, i});
            }
        }
        if (other_level != nullptr) {
            findings.push_back(rules::duplicate_across_levels.at(
                "",
                "{} here also have one in another level's table, such as {}; one would be "
                "shadowed only if the game loaded both",
                counted(repeated, "sound with a curve", "sounds with a curve"), where(*other_level)));
        }
    }

    /// The length in frames of the copy of a sound that plays with a table's curve, or null.
    [[nodiscard]] const std::uint64_t* length_for(const CheckedTable& table, AssetId id) const {
        if (const auto own = own_sounds_.find({table.holder, id}); own != own_sounds_.end()) {
            return &own->second;
        }
        const auto copies = sounds_.find(id);
        if (copies == sounds_.end()) {
            return nullptr;
        }
        const std::uint64_t* loaded = copies->second.first_with(*table.holder);
        return loaded != nullptr ? loaded : copies->second.items.data();
    }

    void check_against_sounds(const CheckedTable& table, Findings& findings) const {
        constexpr std::uint64_t tolerance = 2; // Tools round the length in different ways.
        const std::vector<JawCurve>& curves = table.asset.table.curves;
        for (std::size_t i = 0; i < curves.size(); ++i) {
            const Place place{.pointer = fmt::format("/curves/{}", i)};
            const std::uint64_t frames = curves[i].openings.size();
            const std::uint64_t* length = length_for(table, curves[i].sound);
            if (length == nullptr) {
                findings.push_back(
                    rules::no_sound.in(place, "curve {} has no sound in the files given", title(curves[i].sound)));
            } else if (*length > 0 && (frames > *length + tolerance || frames + tolerance < *length)) {
                findings.push_back(rules::length_mismatch.in(
                    place, "curve {} has {}, but the length of its sound calls for {}, so the mouth {}",
                    title(curves[i].sound), counted(frames, "frame"), *length,
                    frames < *length ? "stops before the voice does" : "moves to other words"));
            }
        }
    }

    [[nodiscard]] std::string title(AssetId sound) const {
        const std::string name = printable(names_.name(sound));
        return name.empty() ? format_id(sound) : fmt::format("{} ({})", format_id(sound), name);
    }

    Job& job_;
    AssetNames names_;
    CharacterChecker characters_;
    texts::TextStore texts_;
    std::vector<AudioLoad> audio_loads_;
    std::vector<CheckedTable> tables_;                 ///< In load order.
    std::map<AssetId, ByLevel<std::uint64_t>> sounds_; ///< Their lengths in frames.
    std::map<std::pair<const Input*, AssetId>, std::uint64_t> own_sounds_;
    std::map<AssetId, ByLevel<const CheckedTable*>> tables_by_id_;

    /// For each sound, its first curve in each table met so far.
    std::map<AssetId, ByLevel<std::pair<const CheckedTable*, std::size_t>>> first_curves_;
};

} // namespace

void check(Job& job) {
    std::vector<Input> inputs = job.inputs_of({"hip", "jaw"});
    sort_by_load_order(inputs);
    const std::size_t first_finding = job.report.findings.size();
    GameChecker checker(job);
    job.check_each(inputs, [&](const Input& input) { checker.add(input); });
    const std::vector<Input> recordings = job.inputs_of({"audio"});
    for (const Input& recording : recordings) {
        // The toolkit reports a recording that is named and can't be read.
        static_cast<void>(error_of([&] { checker.add_recording(recording); }));
    }
    checker.finish();
    checker.keep_selected(first_finding);
}

} // namespace troupe::evilengine::verbs
