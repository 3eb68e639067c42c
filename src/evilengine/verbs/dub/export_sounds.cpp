#include "core/parallel.hpp"
#include "core/paths.hpp"
#include "dubbing/script/work_list.hpp"
#include "evilengine/rules.hpp"
#include "evilengine/verbs/dub/voices.hpp"
#include "evilengine/verbs/verbs.hpp"

namespace troupe::evilengine::verbs {
namespace {

constexpr std::string_view work_list_name = "lines.csv";

/// A sound of one archive, on its way to a WAV file.
struct Export {
    const OpenArchive* archive = nullptr;
    Voice voice;
    std::string name;
    std::string file;     ///< Below the output folder. Empty if the sound can't be decoded.
    bool is_copy = false; ///< An earlier export has the same audio, and writes that file.
};

Bytes wav_of(const Export& item) {
    return within(item.archive->input.path(), [&] {
        return within(printable(item.name), [&] { return audio::write_wav(decode_sound(*item.voice.sound)); });
    });
}

/// A sound gets one file however many archives hold it. A copy that differs goes into a folder named after its
/// archive, which is also how `dub` aims a take at one archive.
std::vector<Export> plan_exports(const Job& job, const Voices& voices) {
    std::set<AssetId> selected;
    for (const std::string& word : job.options.all(option::select)) {
        const std::vector<AssetId> lines = within(joined(job.request.inputs, ", "), [&] {
            return voices.lines_called(voices.names().select(word, "sound"));
        });
        selected.insert(lines.begin(), lines.end());
    }
    std::vector<Export> exports;
    UniquePaths paths;
    for (const Voice& voice : voices.all()) {
        if (!selected.empty() && !selected.contains(voice.line)) {
            continue;
        }
        const OpenArchive& archive = voices.archives()[voice.archive];
        const std::string file = voices.names().file_name(voice.line) + ".wav";
        const Sound* first = voices.first_of(voice.line).sound;
        const bool is_copy = first != voice.sound && is_same_audio(*first, *voice.sound);
        const std::string folder = first == voice.sound ? "" : archive.place();
        exports.push_back(
            {&archive, voice, voices.label_of(voice), is_copy ? file : paths.claim(join_path(folder, file)), is_copy});
    }
    return exports;
}

void export_one(Job& job, const std::vector<Export>& exports) {
    const auto is_own = [](const Export& item) { return !item.is_copy; };
    if (const auto count = std::count_if(exports.begin(), exports.end(), is_own); count != 1) {
        fail_usage("a WAV file holds one sound, but there are {}; pick one with --select, such as --select {}, or "
                   "give -o a folder",
                   count, printable(exports.front().name));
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

/// The lines come in the order in which they are spoken, and the sound effects after them.
void list_exports(Job& job, const Voices& voices, std::vector<Export> exports) {
    const std::span<const OpenArchive> archives = voices.archives();
    const std::vector<OpenArchive> companions = open_companions(job, archives);
    const dubbing::Script script = script_of(voices, companions);
    std::stable_sort(exports.begin(), exports.end(), [&](const Export& a, const Export& b) {
        return script.find(a.voice.line) < script.find(b.voice.line);
    });
    Subtitles subtitles = subtitles_of(archives, companions);
    Table table{{"name", "id", "archive", "seconds", "curve", "speaker", "words", "character", "file", "kind", "take"}};
    for (const Export& item : exports) {
        const AssetId id = item.voice.sound->id;
        const auto holds_curve = [&](const OpenArchive& other) {
            return other.has_curve(id) &&
                   (other.sound(id) == nullptr || loaded_together(other.input.path(), item.archive->input.path()));
        };
        const bool has_curve = std::any_of(archives.begin(), archives.end(), holds_curve) ||
                               std::any_of(companions.begin(), companions.end(), holds_curve);
        const Subtitle& subtitle = subtitles[id];
        table.rows.push_back({.cells = {item.name, format_id(id), item.archive->place(),
                                        fmt::format("{:.3f}", item.voice.sound->seconds()), has_curve ? "yes" : "no",
                                        subtitle.speaker, subtitle.words, subtitle.character, item.file,
                                        std::string(to_string(script.find(item.voice.line)->kind)), ""}});
    }
    dubbing::write_work_list(job, join_path(job.request.output, work_list_name), std::move(table));
}

} // namespace

void export_sounds(Job& job) {
    const std::vector<OpenArchive> archives = open_archives(job, job.inputs);
    const Voices voices(archives);
    std::vector<Export> exports = plan_exports(job, voices);
    if (!job.options.has(option::select)) {
        warn_of_doubts(job, voices);
    }
    const std::string& output = job.request.output;
    if (output == "-" || (extension_of(output) == "wav" && !job.files.is_folder(output))) {
        if (exports.empty()) {
            fail("{}: holds no sound", joined(job.request.inputs, ", "));
        }
        export_one(job, exports);
        return;
    }
    write_wavs(job, exports);
    list_exports(job, voices, exports);
    const auto count = static_cast<std::size_t>(std::count_if(
        exports.begin(), exports.end(), [](const Export& item) { return !item.is_copy && !item.file.empty(); }));
    job.report.json["sounds"] = count;
    job.report.text += fmt::format("{} from {}. The work list is {}.\n", counted(count, "sound"),
                                   counted(archives.size(), "archive"), printable(join_path(output, work_list_name)));
    if (std::any_of(exports.begin(), exports.end(), [](const Export& item) { return item.voice.track != nullptr; })) {
        job.report.text += fmt::format("{}\n", cutscene_evidence);
    }
}

} // namespace troupe::evilengine::verbs
