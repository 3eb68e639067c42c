#include "evilengine/text/subtitles.hpp"

#include "core/text/text.hpp"
#include "core/text/unicode.hpp"
#include "evilengine/text/runs.hpp"
#include "evilengine/text/text_asset.hpp"

#include <utility>

namespace troupe::evilengine {
namespace {

/// Far more than a talk box shows for one line. Inserts could otherwise multiply a text's length.
constexpr std::size_t longest_subtitle = 4000;

/// Appends with each run of white space as one space.
void append_words(std::string& words, std::string_view more) {
    for (const char letter : more.substr(0, longest_subtitle - std::min(words.size(), longest_subtitle))) {
        const bool is_space = static_cast<unsigned char>(letter) <= ' ';
        if (!is_space || (!words.empty() && words.back() != ' ')) {
            words += is_space ? ' ' : letter;
        }
    }
}

void append_run(std::string& words, const TextRun& run) {
    append_words(words, run.words);
    append_words(words, run.ends_line() ? " " : "");
}

/// Heavy Iron calls its name plates `patrick_name_text`, `patrick_name2_text` and so on.
std::string character_of(std::string_view plate) {
    return std::string(plate.substr(0, lower_case(plate).find("_name")));
}

bool is_plate(std::string_view name) {
    return character_of(name).size() < name.size();
}

/// The Movie game puts a name plate just before its sound tag, on the same page.
bool leads_to_sound(std::string_view text) {
    constexpr int most_tags_between = 8;
    for (int tags = 0; tags < most_tags_between && text.starts_with('{'); ++tags) {
        const TextRun run = next_run(text);
        if (run.name == "sound" || run.name == "wait" || run.ends_page()) {
            return run.name == "sound";
        }
    }
    return false;
}

class SubtitleReader {
public:
    explicit SubtitleReader(std::span<const Archive* const> archives) {
        for (const Archive* archive : archives) {
            for (const Asset& asset : archive->assets) {
                if (asset.type == text_type) {
                    add_text(asset.id, text_of(asset, endian_of(archive->platform)));
                } else if (asset.type == "SGRP") {
                    groups_.emplace(asset.id, sounds_in_group(asset, endian_of(archive->platform)));
                }
            }
        }
    }

    Subtitles read() {
        for (const std::string& text : texts_) {
            read_text(text);
        }
        return std::move(subtitles_);
    }

private:
    void add_text(AssetId id, std::string text) {
        std::string plain;
        for (std::string_view rest = text; !rest.empty();) {
            append_run(plain, next_run(rest));
        }
        inserts_.emplace(id, std::move(plain));
        texts_.push_back(std::move(text));
    }

    void read_text(std::string_view text) {
        std::string_view sound;
        std::string early_plate;
        Subtitle line;
        while (!text.empty()) {
            const TextRun run = next_run(text);
            append_run(line.words, run);
            const bool is_insert = run.name == "i" || run.name == "insert";
            if (is_insert && is_plate(run.argument) && leads_to_sound(text)) {
                early_plate = character_of(run.argument);
            } else if (is_insert) {
                insert(line, run.argument);
            } else if (run.name == "sound") {
                finish(sound, line);
                sound = run.argument;
                line = {std::string(option_in(run.options, "speaker")), std::exchange(early_plate, {})};
            }
        }
        finish(sound, line);
    }

    void insert(Subtitle& line, std::string_view name) const {
        if (is_plate(name) && line.words.empty()) {
            line.character = character_of(name);
        } else if (const auto text = inserts_.find(asset_id(name)); text != inserts_.end()) {
            append_words(line.words, text->second);
        }
    }

    void finish(std::string_view sound, const Subtitle& line) {
        if (sound.empty()) {
            return;
        }
        const Subtitle done{from_windows_1252(line.speaker.empty() ? line.character : line.speaker),
                            from_windows_1252(line.character), from_windows_1252(trimmed(line.words))};
        const auto group = groups_.find(asset_id(sound));
        for (const AssetId id : group != groups_.end() ? group->second : std::vector{asset_id(sound)}) {
            if (Subtitle& known = subtitles_[id]; known.words.empty()) {
                known = done;
            }
        }
    }

    std::vector<std::string> texts_;
    std::map<AssetId, std::string> inserts_; ///< Each text without its tags.
    std::map<AssetId, std::vector<AssetId>> groups_;
    Subtitles subtitles_;
};

} // namespace

Subtitles read_subtitles(std::span<const Archive* const> archives) {
    return SubtitleReader(archives).read();
}

} // namespace troupe::evilengine
