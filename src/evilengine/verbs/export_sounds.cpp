#include "core/bytes/bits.hpp"
#include "core/parallel.hpp"
#include "core/paths.hpp"
#include "core/text/csv.hpp"
#include "evilengine/rules.hpp"
#include "evilengine/verbs/archives.hpp"
#include "evilengine/verbs/verbs.hpp"

namespace troupe::evilengine::verbs {
namespace {

constexpr std::string_view work_list_name = "lines.csv";

/// A sound of one archive, on its way to a WAV file.
struct Export {
    const OpenArchive* archive = nullptr;
    const Sound* sound = nullptr;
    std::string file;     ///< Below the output folder. Empty if the sound can't be decoded.
    bool is_copy = false; ///< An earlier export has the same audio, and writes that file.
};

Bytes wav_of(const Export& item) {
    return within(item.archive->input.path(), [&] {
        return within(printable(item.archive->sound_names.label(item.sound->id)),
                      [&] { return audio::write_wav(decode_sound(*item.sound)); });
    });
}

/// A sound gets one file however many archives hold it. A copy that differs goes into a folder named after its
/// archive, which is also how `dub` aims a take at one archive.
std::vector<Export> plan_exports(const Job& job, std::span<const OpenArchive> archives, const AssetNames& names) {
    std::set<AssetId> selected;
    for (const std::string& word : job.options.all(option::select)) {
        selected.insert(within(joined(job.request.inputs, ", "), [&] { return names.select(word, "sound"); }));
    }
    std::vector<Export> exports;
    std::map<AssetId, const Sound*> firsts;
    UniquePaths paths;
    for (const OpenArchive& archive : archives) {
        for (const Sound& sound : archive.sounds) {
            if (!sound.data || (!selected.empty() && !selected.contains(sound.id))) {
                continue;
            }
            const std::string file = names.file_name(sound.id) + ".wav";
            const Sound* first = firsts.emplace(sound.id, &sound).first->second;
            const bool is_copy = first != &sound && is_same_audio(*first, sound);
            const std::string folder = first == &sound ? "" : archive.place();
            exports.push_back({&archive, &sound, is_copy ? file : paths.claim(join_path(folder, file)), is_copy});
        }
    }
    return exports;
}

void export_one(Job& job, const std::vector<Export>& exports) {
    const auto is_own = [](const Export& item) { return !item.is_copy; };
    if (const auto count = std::count_if(exports.begin(), exports.end(), is_own); count != 1) {
        fail_usage("a WAV file holds one sound, but there are {}; pick one with --select, such as --select {}, or "
                   "give -o a folder",
                   count, printable(exports.front().archive->sound_names.label(exports.front().sound->id)));
    }
    job.write(wav_of(exports.front()));
}

/// Decodes a batch at a time, so that a whole game is never held in memory. Unless the user picked the sounds,
/// one that can't be decoded is only a warning.
void write_wavs(Job& job, std::vector<Export>& exports) {
    constexpr std::size_t batch = 32;
    const std::size_t threads = job.options.get(option::jobs).value_or(0);
    std::set<std::string> failed;
    for (std::size_t first = 0; first < exports.size(); first += batch) {
        const std::span<Export> items = std::span(exports).subspan(first, std::min(batch, exports.size() - first));
        std::vector<Bytes> wavs(items.size());
        std::vector<std::string> errors(items.size());

        parallel_for(
            items.size(), threads,
            [&](std::size_t i) {
                errors[i] = error_of([&] { wavs[i] = items[i].is_copy ? Bytes{} : wav_of(items[i]); });
            },
            [&](std::size_t done) { job.progress("Exporting sounds", first + done, exports.size()); });
        for (std::size_t i = 0; i < items.size(); ++i) {
            if (!errors[i].empty()) {
                if (job.options.has(option::select)) {
                    throw Error(errors[i]);
                }
                const Input& holder = items[i].archive->input;
                job.add(rules::not_exported.in({holder.path()}, "{}", cause_in(errors[i], holder)));
                failed.insert(items[i].file);
            } else if (!items[i].is_copy) {
                job.write(join_path(job.request.output, items[i].file), std::move(wavs[i]));
            }
            items[i].file = failed.contains(items[i].file) ? "" : items[i].file;
        }
    }
}

void write_work_list(Job& job, std::span<const OpenArchive> archives, std::span<const Export> exports) {
    const std::vector<OpenArchive> companions = open_companions(job, archives);
    Subtitles subtitles = subtitles_of(archives, companions);
    std::string text = csv_row(std::to_array<std::string>(
        {"name", "id", "archive", "seconds", "curve", "speaker", "words", "character", "file"}));
    for (const Export& item : exports) {
        const AssetId id = item.sound->id;
        const auto holds_curve = [&](const OpenArchive& other) {
            return other.has_curve(id) &&
                   (other.sound(id) == nullptr || loaded_together(other.input.path(), item.archive->input.path()));
        };
        const bool has_curve = std::any_of(archives.begin(), archives.end(), holds_curve) ||
                               std::any_of(companions.begin(), companions.end(), holds_curve);
        const Subtitle& subtitle = subtitles[id];
        text += csv_row(std::array<std::string, 9>{item.archive->sound_names.label(id), format_id(id),
                                                   item.archive->place(), fmt::format("{:.3f}", item.sound->seconds()),
                                                   has_curve ? "yes" : "no", subtitle.speaker, subtitle.words,
                                                   subtitle.character, item.file});
    }
    // Without a byte-order mark, Excel takes UTF-8 for the local code page.
    const bool is_ascii = std::all_of(text.begin(), text.end(), [](unsigned char c) { return c < 0x80; });
    job.write(join_path(job.request.output, work_list_name), to_bytes(is_ascii ? text : "\xEF\xBB\xBF" + text));
}

} // namespace

void export_sounds(Job& job) {
    const std::vector<OpenArchive> archives = open_archives(job, job.inputs);
    std::vector<Export> exports = plan_exports(job, archives, sound_names_of(archives));
    const std::string& output = job.request.output;
    if (output == "-" || (extension_of(output) == "wav" && !job.files.is_folder(output))) {
        if (exports.empty()) {
            fail("{}: holds no sound", joined(job.request.inputs, ", "));
        }
        export_one(job, exports);
        return;
    }
    write_wavs(job, exports);
    write_work_list(job, archives, exports);
    const auto count = static_cast<std::size_t>(std::count_if(
        exports.begin(), exports.end(), [](const Export& item) { return !item.is_copy && !item.file.empty(); }));
    job.report.json["sounds"] = count;
    job.report.text += fmt::format("{} from {}. The work list is {}.\n", counted(count, "sound"),
                                   counted(archives.size(), "archive"), printable(join_path(output, work_list_name)));
}

} // namespace troupe::evilengine::verbs
