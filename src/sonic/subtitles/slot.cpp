#include "sonic/subtitles/slot.hpp"

#include "dubbing/letters/spelling.hpp"
#include "sonic/subtitles/lettering.hpp"

namespace troupe::sonic {
namespace {

std::ptrdiff_t changes_in(const ModdedSubtitles& subtitles, Language language) {
    return std::count_if(subtitles.all().begin(), subtitles.all().end(), [&](const Subtitle& subtitle) {
        return subtitles.origin(subtitle, language) != Origin::game;
    });
}

std::ptrdiff_t entries_in_other_alphabets(const ModdedSubtitles& subtitles, Language language) {
    return std::count_if(subtitles.all().begin(), subtitles.all().end(), [&](const Subtitle& subtitle) {
        const letters::Symbols own =
            letters::symbols_of(is_western(language) ? subtitles.entry(subtitle, language) : "");
        return !std::all_of(own.begin(), own.end(),
                            [](char32_t letter) { return letters::western_code(letter).has_value(); });
    });
}

bool has_japanese_writing(const TranslatedLines& lines) {
    return std::any_of(lines.begin(), lines.end(), [](const auto& line) {
        return std::any_of(line.second.letters.begin(), line.second.letters.end(),
                           [](char32_t letter) { return letter >= U'\u3041' && letter <= U'\u9FFF'; });
    });
}

/// The slot in which the mod has the most of these very lines, as it does if the sheet was made from it.
std::optional<Language> slot_with_lines(const ModdedSubtitles& subtitles, const TranslatedLines& lines) {
    std::optional<Language> best;
    std::ptrdiff_t most = 0;
    for (const auto& language : language_names) {
        const std::ptrdiff_t count = std::count_if(lines.begin(), lines.end(), [&](const auto& line) {
            const Subtitle& subtitle = subtitles.all()[line.first];
            return subtitles.origin(subtitle, language.value) != Origin::game &&
                   tidied_translation(subtitles.shown(subtitle, language.value)) == line.second.letters;
        });
        // Two translations share a few names and cries.
        if (count > most && 2 * count >= std::ssize(lines)) {
            best = language.value;
            most = count;
        }
    }
    return best;
}

/// The source language if it can hold the letters, and else French, Spanish or German: the first that the mod leaves.
Language free_slot(const ModdedSubtitles& subtitles, Language source, bool fits_english) {
    std::vector<Language> choices{Language::french, Language::spanish, Language::german};
    if (is_western(source) || fits_english) {
        choices.insert(choices.begin(), is_western(source) ? source : Language::english);
    }
    const auto free = std::find_if(choices.begin(), choices.end(),
                                   [&](Language language) { return changes_in(subtitles, language) == 0; });
    return free != choices.end() ? *free : choices.front();
}

} // namespace

Language slot_of_mod(const ModdedSubtitles& subtitles, TranslationLanguages languages) {
    if (languages.slot || !subtitles.earlier_slots().empty()) {
        return languages.slot ? *languages.slot : subtitles.earlier_slots().front();
    }
    const auto weight = subtitles.has_stock() ? changes_in : entries_in_other_alphabets;
    Language most = languages.source;
    for (const auto& language : language_names) {
        most = weight(subtitles, language.value) > weight(subtitles, most) ? language.value : most;
    }
    return most;
}

SlotChoice choose_slot(const ModdedSubtitles& subtitles, const TranslatedLines& lines, TranslationLanguages languages) {
    const std::vector<Language>& earlier = subtitles.earlier_slots();
    const auto is_earlier = [&](Language language) { return std::count(earlier.begin(), earlier.end(), language) > 0; };
    std::optional<Language> known = slot_with_lines(subtitles, lines);
    if (languages.slot) {
        const bool moves = known && is_earlier(*known) && !is_earlier(*languages.slot);
        return {*languages.slot, moves ? *known : *languages.slot};
    }
    if (earlier.size() > 1 && !known) {
        fail_usage("the mod has translations in place of {} and {}. Say which this one is for, with --slot",
                   title_of(earlier[0]), title_of(earlier[1]));
    }
    known = !known && !earlier.empty() ? earlier.front() : known;
    const bool fits_english = TwoByteLetters(subtitles).fit_english(lines);
    if (known && (known != Language::english || fits_english)) {
        return {*known, *known};
    }
    const Language slot =
        has_japanese_writing(lines) ? Language::japanese : free_slot(subtitles, languages.source, fits_english);
    return {slot, known.value_or(slot)};
}

} // namespace troupe::sonic
