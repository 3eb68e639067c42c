#include "evilengine/text/subtitles.hpp"

#include "core/bytes/byte_reader.hpp"
#include "core/text/text.hpp"
#include "core/text/unicode.hpp"
#include "evilengine/text/text_asset.hpp"

namespace troupe::evilengine {
namespace {

/// Far more than a talk box shows for one line. Inserts could otherwise multiply a text's length.
constexpr std::size_t longest_subtitle = 4000;

/// Plain text and the tag that follows it, as in `words{name:argument;option=value}`.
struct TextRun {
    std::string_view words;
    std::string name;
    std::string_view argument;
    std::string_view options;
};

TextRun next_run(std::string_view& text) {
    const std::size_t open = std::min(text.find('{'), text.size());
    const std::size_t close = std::min(text.find('}', open), text.size());
    TextRun run{.words = text.substr(0, open)};
    const std::string_view tag = open < close ? text.substr(open + 1, close - open - 1) : "";
    const std::size_t semicolon = std::min(tag.find(';'), tag.size());
    const std::size_t colon = std::min(tag.find(':'), semicolon);
    run.name = lower_case(trimmed(tag.substr(0, colon)));
    run.argument = colon < semicolon ? trimmed(tag.substr(colon + 1, semicolon - colon - 1)) : "";
    run.options = tag.substr(semicolon);
    text.remove_prefix(std::min(close + 1, text.size()));
    return run;
}

std::string_view speaker_option(std::string_view options) {
    for (const std::string_view option : split(options, ';')) {
        const std::size_t equals = option.find('=');
        if (equals != std::string_view::npos && equal_ignoring_case(trimmed(option.substr(0, equals)), "speaker")) {
            return trimmed(option.substr(equals + 1));
        }
    }
    return {};
}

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
    append_words(words, run.name == "n" || run.name == "pb" || run.name == "page_break" ? " " : "");
}

/// From the Movie game on, a sound tag names a `SGRP` asset, which lists the sounds.
std::vector<AssetId> sounds_in_group(const Asset& asset, Endian endian) {
    constexpr std::size_t count_offset = 0x0C;
    constexpr std::size_t first_entry_offset = 0x20;
    constexpr std::size_t entry_bytes = 16;
    const Bytes bytes = asset.data.read();
    std::vector<AssetId> sounds;
    for (std::size_t at = first_entry_offset; at + entry_bytes <= bytes.size() && sounds.size() < bytes[count_offset];
         at += entry_bytes) {
        sounds.push_back(ByteReader(ByteView(bytes).subspan(at), endian).u32());
    }
    return sounds;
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
        Subtitle line;
        while (!text.empty()) {
            const TextRun run = next_run(text);
            append_run(line.words, run);
            if (run.name == "i" || run.name == "insert") {
                insert(line, run.argument);
            } else if (run.name == "sound") {
                // A name plate may stand just before its sound tag.
                std::string character = line.words.empty() && sound.empty() ? line.character : "";
                finish(sound, line);
                sound = run.argument;
                line = {std::string(speaker_option(run.options)), std::move(character)};
            }
        }
        finish(sound, line);
    }

    /// Heavy Iron calls its name plates `patrick_name_text`, `patrick_name2_text` and so on.
    void insert(Subtitle& line, std::string_view name) const {
        const std::size_t plate = lower_case(name).find("_name");
        if (plate != std::string::npos && line.words.empty()) {
            line.character = name.substr(0, plate);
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
