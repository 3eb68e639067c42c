#include "jstudio/texts/translator.hpp"

#include "core/findings.hpp"
#include "dubbing/letters/spelling.hpp"
#include "dubbing/sheets/rules.hpp"
#include "dubbing/sheets/tags.hpp"
#include "jstudio/bmg/bmg_text.hpp"
#include "jstudio/rules.hpp"

namespace troupe::jstudio::texts {
namespace {

namespace sheets = dubbing::sheets;

/// By the number before the ID's `_`.
struct MessageRange {
    std::uint32_t first;
    std::uint32_t last;
    std::string_view context;
};

/// These end with a `{page}` too, but the box of cutscenes doesn't show them.
constexpr auto other_boxes = std::to_array<MessageRange>({
    {401, 901, "A note of the Piklopedia. It has no pages."},
    {1431, 1455, ""},
    {1701, 1881, "A note of the Piklopedia. It has no pages."},
    {9996, 9998, "A test message."},
});

const MessageRange* other_box_of(const Message& message) {
    const auto* found = std::find_if(other_boxes.begin(), other_boxes.end(), [&](const MessageRange& range) {
        return message.id >> 8U >= range.first && message.id >> 8U <= range.last;
    });
    return found != other_boxes.end() ? found : nullptr;
}

Marked stored_message(const Bmg& bmg, std::size_t message) {
    return from_stored(bmg.messages[message].text.value_or(""), bmg.text_encoding());
}

bool has_font_codes(const Bmg& bmg) {
    return bmg.text_encoding() == Encoding::windows_1252 || bmg.text_encoding() == Encoding::unspecified;
}

bool has_high_symbol(const Symbols& symbols) {
    return std::any_of(symbols.begin(), symbols.end(),
                       [](char32_t symbol) { return symbol >= 0x80 && !letters::is_tag_mark(symbol); });
}

/// The English file is Shift-JIS too, so only its letters tell it from the Japanese.
bool is_japanese(const Bmg& bmg) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < bmg.messages.size() && bmg.text_encoding() == Encoding::shift_jis; ++i) {
        const Symbols symbols = stored_message(bmg, i).symbols;
        count += std::any_of(symbols.begin(), symbols.end(),
                             [](char32_t symbol) { return symbol >= 0x3040 && symbol < 0xA000; })
                     ? 1
                     : 0;
    }
    return 20 * count > bmg.messages.size();
}

std::vector<sheets::KeptTag> buttons_in(const Marked& text) {
    std::vector<sheets::KeptTag> buttons;
    for (const MessageTag& tag : text.tags) {
        if (!button_name(tag).empty()) {
            buttons.push_back({format_tag(tag), format_named_tag(tag), "the player isn't told of that button"});
        }
    }
    return buttons;
}

std::vector<sheets::KeptTag> all_tags_in(const Marked& text) {
    std::vector<sheets::KeptTag> tags;
    for (const MessageTag& tag : text.tags) {
        tags.push_back({format_tag(tag), format_tag(tag), "it can't do its work"});
    }
    return tags;
}

} // namespace

Language::Language(Bmg original, Bmg now, const std::map<std::uint32_t, std::string>& scenes)
    : original_(std::move(original)), now_(std::move(now)),
      is_western_(is_pikmin2_text(original_) && !is_japanese(original_)) {
    if (now_.messages.size() < size()) {
        fail("it has {}, but the game's file has {}. Remove it to start again from the game's",
             counted(now_.messages.size(), "message"), size());
    }
    for (const auto& [reference, scene] : scenes) {
        if (const Message* message = is_pikmin2_text(original_) ? find_message(original_, reference) : nullptr) {
            scenes_.emplace(message - original_.messages.data(), scene);
        }
    }
}

Marked Language::original_letters(std::size_t message, const letters::Alphabet& alphabet) const {
    Marked text = stored_message(original_, message);
    text.symbols = has_font_codes(original_) ? alphabet.decode(text.symbols) : text.symbols;
    return text;
}

bool Language::is_boxed(std::size_t message) const {
    return is_western_ && (scenes_.contains(message) || (other_box_of(original_.messages[message]) == nullptr &&
                                                         stored_message(original_, message).ends_with_page()));
}

int Language::spacing_of(std::size_t message) const {
    const int byte = now_.messages[message].attributes.at(0);
    return byte >= 128 ? byte - 256 : byte;
}

sheets::GameText Language::text(std::size_t message, const letters::Alphabet& alphabet) const {
    const Message& stored = original_.messages[message];
    sheets::GameText text{.id = has_ids(original_) ? id_text(original_, stored) : std::to_string(message),
                          .name = fmt::format("message {}", message)};
    if (!is_pikmin2_text(original_)) {
        text.text = to_markup(stored.text.value_or(""), original_.text_encoding());
        return text;
    }
    text.text = to_written(original_letters(message, alphabet));
    if (is_boxed(message)) {
        const auto scene = scenes_.find(message);
        text.speaker = "The ship";
        text.context = fmt::format("The box of cutscenes, 3 lines.{}",
                                   scene != scenes_.end() ? " Scene " + scene->second + '.' : "");
    } else if (const MessageRange* range = other_box_of(stored)) {
        text.context = range->context;
    }
    return text;
}

void Language::read_row(std::size_t message, const sheets::SheetRow& row, const letters::Alphabet& alphabet,
                        letters::Painter& painter) {
    const std::string written = text(message, alphabet).text;
    const bool is_original = !row.is_translated() || row.translation == written;
    if (is_original && now_.messages[message].text == original_.messages[message].text) {
        return;
    }
    fresh_.push_back({message, &row, from_written(is_original ? written : row.translation), from_written(written)});
    if (is_western_) {
        painter.need(fresh_.back().letters.symbols, fresh_.back().original.symbols);
    } else {
        now_.messages[message].text =
            is_original ? original_.messages[message].text : from_markup(row.translation, now_.text_encoding());
    }
}

void Language::gather(std::span<const sheets::SheetRow* const> rows, const letters::Alphabet& alphabet,
                      letters::Painter& painter, Findings& findings) {
    for (std::size_t i = 0; i < now_.messages.size(); ++i) {
        const sheets::SheetRow* row = i < rows.size() ? rows[i] : nullptr;
        const std::size_t before = fresh_.size();
        if (row != nullptr && (row->is_translated() || now_.messages[i].text != original_.messages[i].text)) {
            if (const std::string error = error_of([&] { read_row(i, *row, alphabet, painter); }); !error.empty()) {
                findings.push_back(rules::bad_text.in(row->place, "{}", error));
            }
        }
        // A test message has every letter of the font.
        if (fresh_.size() == before && is_western_ && has_font_codes(now_) && now_.messages[i].id >> 8U != 9996) {
            painter.keep(stored_message(now_, i).symbols);
        }
    }
}

Marked Language::wrap_text(const NewText& text, Marked codes, const letters::GameFont& font) const {
    const Measure measure{font.typeface, spacing_of(text.message)};
    if (is_boxed(text.message)) {
        codes = wrapped(std::move(codes), measure, box_width, box_rows);
    } else if (text.original.symbols.find(U'\n') != Symbols::npos) {
        // No other box was measured, so the original's widest line stands for it.
        float widest = text.original.ends_with_page() ? box_width : 0;
        for (const BoxLine& line : lines_of(stored_message(original_, text.message), measure)) {
            widest = std::max(widest, line.width);
        }
        codes = wrapped(std::move(codes), measure, std::max(widest, box_width / 5), SIZE_MAX);
    }
    if (text.original.ends_with_page() && !codes.ends_with_page()) {
        codes.symbols.erase(codes.symbols.find_last_not_of(U" \n") + 1);
        codes.symbols += letters::tag_mark(codes.tags.size());
        codes.tags.push_back({2, 0});
    }
    return codes;
}

Findings Language::check_text(const NewText& text, const Marked& codes, const letters::GameFont& font) const {
    Findings findings = check_halts(codes);
    add_at(findings,
           sheets::compare_tags(buttons_in(text.original), buttons_in(codes), sheets::Keep::at_least_once, {}), {});
    if (!is_boxed(text.message)) {
        return findings;
    }
    add_at(findings, check_box(codes, {font.typeface, spacing_of(text.message)}), {});
    if (text.original.ends_with_page() && !codes.ends_with_page()) {
        findings.push_back(sheets::rules::tag_dropped.advising("End it with {page}, or give --wrap.")
                               .at("", "it doesn't end with {{page}}, so the box closes as soon as the text is out"));
    }
    return findings;
}

void Language::use_single_bytes(const letters::GameFont& font, const std::string& path, Findings& findings) {
    const letters::Alphabet alphabet(font.typeface, font.map);
    std::vector<std::string> changed;
    for (std::size_t i = 0; i < now_.messages.size() && !has_font_codes(now_); ++i) {
        if (Marked text = stored_message(now_, i); has_high_symbol(text.symbols)) {
            text.symbols = alphabet.encode(text.symbols, {}).codes;
            now_.messages[i].text = to_stored(text);
            changed.push_back(id_text(now_, now_.messages[i]));
        }
    }
    now_.encoding = Encoding::windows_1252;
    findings.push_back(
        rules::new_encoding.in({path}, "the file gets the encoding that accents need{}",
                               changed.empty() ? "" : ", and plain letters in " + joined(changed, ", ")));
}

void Language::put_in(sheets::Lettering& lettering, const letters::GameFont& font, bool wrap, const std::string& path,
                      Findings& findings) {
    std::vector<std::string> stored;
    bool needs_single_bytes = false;
    for (const NewText& text : fresh_) {
        const Place& place = text.row->place;
        if (!is_western_) {
            const bool is_pikmin2 = is_pikmin2_text(original_);
            const auto kept = is_pikmin2 ? buttons_in : all_tags_in;
            add_at(findings, is_pikmin2 ? check_halts(text.letters) : Findings(), place);
            add_at(findings,
                   sheets::compare_tags(kept(text.original), kept(text.letters), sheets::Keep::at_least_once, {}),
                   place);
            continue;
        }
        Marked codes{lettering.encode(text.letters.symbols, text.original.symbols, place, findings), text.letters.tags};
        if (text.row->is_translated()) {
            codes = wrap ? wrap_text(text, std::move(codes), font) : std::move(codes);
            add_at(findings, check_text(text, codes, font), place);
        }
        needs_single_bytes =
            needs_single_bytes || has_high_symbol(codes.symbols) || now_.encoding != Encoding::shift_jis;
        stored.push_back(to_stored(codes));
    }
    if (needs_single_bytes && now_.encoding != Encoding::windows_1252) {
        use_single_bytes(font, path, findings);
    }
    for (std::size_t i = 0; i < stored.size(); ++i) {
        now_.messages[fresh_[i].message].text = std::move(stored[i]);
    }
}

letters::Pages Language::pages(std::size_t message, const letters::GameFont& font) const {
    return pages_of(stored_message(now_, message), {font.typeface, spacing_of(message)}, {font.typeface, font.map},
                    is_boxed(message));
}

Findings check_pikmin2_text(const Bmg& bmg) {
    Findings findings;
    if (!is_pikmin2_text(bmg)) {
        return findings;
    }
    if (bmg.encoding == Encoding::unspecified || bmg.encoding == Encoding::utf_8) {
        findings.push_back(
            rules::halting_encoding.at("/encoding", "Pikmin 2 halts at the first letter of a text in this encoding"));
    }
    const bool is_western = bmg.encoding == Encoding::shift_jis && !is_japanese(bmg);
    for (std::size_t i = 0; i < bmg.messages.size(); ++i) {
        const Marked text = stored_message(bmg, i);
        Findings own = check_halts(text);
        Symbols unseen = is_western ? text.symbols : Symbols();
        // The game's own English has one full-width letter.
        std::erase_if(unseen,
                      [](char32_t symbol) { return symbol < 0x80 || symbol == U'ｄ' || letters::is_tag_mark(symbol); });
        if (!unseen.empty()) {
            own.push_back(sheets::rules::missing_letter
                              .advising("Put the text in from a sheet, so that troupe encodes it for the font.")
                              .at("", "Shift-JIS has {} as two bytes, which the western font draws as a space",
                                  letters::listed(unseen.substr(0, 1))));
        }
        add_at(findings, std::move(own), {.pointer = fmt::format("/messages/{}/text", i)});
    }
    return findings;
}

} // namespace troupe::jstudio::texts
