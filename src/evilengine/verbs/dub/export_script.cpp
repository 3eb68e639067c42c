#include "core/paths.hpp"
#include "dubbing/script/handouts.hpp"
#include "dubbing/sheets/options.hpp"
#include "dubbing/sheets/sheet.hpp"
#include "evilengine/rules.hpp"
#include "evilengine/text/runs.hpp"
#include "evilengine/text/text_asset.hpp"
#include "evilengine/verbs/dub/voices.hpp"
#include "evilengine/verbs/verbs.hpp"

namespace troupe::evilengine::verbs {
namespace {

void add_translated_words(std::map<std::string, std::string>& words, std::string_view text) {
    std::string sound;
    std::string line;
    const auto finish = [&] {
        std::replace(line.begin(), line.end(), '\n', ' ');
        line.erase(std::unique(line.begin(), line.end(), [](char a, char b) { return a == ' ' && b == ' '; }),
                   line.end());
        words.try_emplace(sound, trimmed(line));
    };
    while (!text.empty()) {
        const TextRun run = next_run(text);
        line += run.words;
        line += run.ends_line() ? " " : "";
        if (run.name == "sound") {
            finish();
            sound = lower_case(run.argument);
            line.clear();
        }
    }
    finish();
}

/// Only its tags matter for the time limits, so the text needs none of the game's letters.
void put_waits(Translated& translated, std::span<const OpenArchive> archives, const dubbing::sheets::SheetRow& row) {
    for (std::size_t i = 0; i < archives.size() && row.translation.find("wait") != std::string::npos; ++i) {
        const Archive& archive = archives[i].archive;
        const Asset* asset = equal_ignoring_case(name_of_file(row.archive), name_of_file(archives[i].input.path()))
                                 ? archive.find(parse_id(row.id).value_or(asset_id(row.name)))
                                 : nullptr;
        if (asset != nullptr && asset->type == text_type) {
            std::optional<Archive>& copy = translated.archives[i];
            replace_asset(copy ? *copy : copy.emplace(archive), asset->id,
                          text_asset_of(row.translation, endian_of(archive.platform)));
        }
    }
}

Translated translation_in_sheets(const Job& job, std::span<const OpenArchive> archives) {
    Translated translated{.archives = std::vector<std::optional<Archive>>(archives.size())};
    for (const std::string& path : job.options.all(dubbing::sheets::option::text)) {
        for (const dubbing::sheets::SheetRow& row : dubbing::sheets::read_sheet(job.files.open(path)).rows) {
            if (row.is_translated()) {
                add_translated_words(translated.words, row.translation);
                put_waits(translated, archives, row);
            }
        }
    }
    return translated;
}

} // namespace

void export_script(Job& job) {
    std::vector<OpenArchive> archives = open_archives(job, job.inputs);
    std::vector<OpenArchive> companions = open_companions(job, archives);
    // A level's words and its sounds lie in different archives, and either may be the one that was named.
    const auto is_level = [](const OpenArchive& archive) { return !is_boot(archive.input.path()); };
    const auto boots = std::stable_partition(companions.begin(), companions.end(), is_level);
    std::move(companions.begin(), boots, std::back_inserter(archives));
    companions.erase(companions.begin(), boots);

    const Voices voices(archives);
    warn_of_doubts(job, voices);
    const dubbing::Script script = script_of(voices, companions, translation_in_sheets(job, archives));
    const auto has = [&](const auto& test) { return std::any_of(script.lines().begin(), script.lines().end(), test); };
    if (has([](const dubbing::Line& line) { return line.kind == dubbing::LineKind::speech; }) &&
        !has([](const dubbing::Line& line) { return !line.words.empty(); })) {
        job.add(rules::no_words.in({job.request.inputs.front()},
                                   "no text names these lines, so the script lacks their words and their order"));
    }
    dubbing::write_handouts(job, script, [&](const dubbing::Line& line) {
        const Voice& voice = voices.first_of(line.id);
        std::optional<audio::Pcm> pcm;
        if (const std::string error = error_of([&] { pcm = decode_sound(*voice.sound); }); !error.empty()) {
            job.add(rules::not_exported.in({archives[voice.archive].input.path(), line.name}, "{}", error));
        }
        return pcm;
    });
}

} // namespace troupe::evilengine::verbs
