#include "core/findings.hpp"
#include "core/text/text.hpp"
#include "core/text/unicode.hpp"
#include "sonic/face/cues.hpp"
#include "sonic/face/table.hpp"
#include "sonic/rules.hpp"

#include <algorithm>
#include <bitset>
#include <map>

namespace troupe::sonic {
namespace {

/// A mouth this many ticks off the voice isn't noticed. It is also the length of the shortest letter.
constexpr std::int64_t unnoticed_ticks = 8;

Finding no_face(Character character) {
    const CharacterInfo& info = info_of(character);
    return rules::no_face.at("", "this shows nothing on {}: {}", info.title, info.note);
}

std::string letters_within(Character character, const FaceTable& table) {
    std::string letters;
    for (std::size_t id = 0; id < animation_count; ++id) {
        if (top_expression(table, id) < expression_count(character)) {
            letters += animations()[id].letter;
        }
    }
    return letters;
}

Finding past_keys(std::string_view what, int expression, Character character, std::string_view fix) {
    return rules::past_keys.advising(fix).at(
        "",
        "{} needs expression {}, but {} has only 0 to {}; the game reads past the keys, and garbles "
        "the face or crashes",
        what, expression, info_of(character).title, expression_count(character) - 1);
}

/// The findings of playing one entry of the table, which messages call `what`.
void check_animation(Findings& findings, std::string_view what, std::size_t id, Character character,
                     const FaceTable& table) {
    if (id >= animation_count) {
        findings.push_back(
            rules::past_table.at("", "{} makes the game read entry {} of the face table, past its last, 30", what, id));
    } else if (const int top = top_expression(table, id); top >= expression_count(character)) {
        findings.push_back(
            past_keys(what, top, character, fmt::format("Use only {}.", letters_within(character, table))));
    } else if (!table[id]) {
        findings.push_back(rules::unknown_steps.at("", "{} plays in the game, but its steps are unknown", what));
    }
}

void check_letters(Findings& findings, std::string_view letters, Character character, const FaceTable& table) {
    std::bitset<128> seen; // Each is reported once, where it first stands.
    for (std::size_t at = 0; at < letters.size(); ++at) {
        const auto byte = static_cast<unsigned char>(letters[at]);
        if (seen[byte]) {
            continue;
        }
        seen.set(byte);
        const std::string what = fmt::format("{} at position {}", in_quotes(letters.substr(at, 1)), at + 1);
        check_animation(findings, what, static_cast<std::size_t>(animation_number(letters[at])), character, table);
        if (byte < animation_count) {
            findings.push_back(rules::control_character.at("", "{} is a control character, which plays {}", what,
                                                           animations()[byte].letter));
        }
    }
}

/// `stop` is the position of the character that ends the string, or its length if none does.
void check_ending(Findings& findings, std::string_view string, std::size_t stop) {
    if (stop == string.size()) {
        findings.push_back(
            rules::no_reset.at("", "{} has no 0, so the event head stays on and idles", in_quotes(string)));
        return;
    }
    std::size_t after = stop;
    (void)next_code_point(string, after);
    if (string[stop] != '0') {
        findings.push_back(rules::not_ascii.at("", "{} at position {} isn't ASCII, so it stops the string as 0 does",
                                               in_quotes(string.substr(stop, after - stop)), stop + 1));
    }
    if (after < string.size()) {
        findings.push_back(rules::after_stop.at("", "{} never plays, because the string stops at position {}",
                                                in_quotes(string.substr(after)), stop + 1));
    }
}

Findings check_cue(const FaceCue& cue, const FaceTable& table) {
    Findings findings;
    if (cue.call == Call::set) {
        findings = check_string(cue.string, cue.character, table);
    } else if (cue.call == Call::steps) {
        findings = check_steps(cue.steps, cue.character);
    } else if (cue.call == Call::change && expression_count(cue.character) == 0) {
        findings.push_back(no_face(cue.character));
    } else if (cue.call == Call::change) {
        check_animation(findings, fmt::format("PFaceChange({})", cue.animation), cue.animation, cue.character, table);
    }
    return findings;
}

/// Some faults show only in how the calls meet, such as a `PFaceChange` in the middle of a longer animation.
void check_playback(Findings& findings, const CueSheet& sheet, FaceTable table) {
    for (std::optional<Steps>& steps : table) {
        steps = steps.value_or(Steps{{unknown_animation_ticks, 0}}); // Only its length matters here.
    }
    try {
        (void)play(sheet, table);
    } catch (const Error& error) {
        findings.push_back(rules::playback.at("/cues", "{}", error.what()));
    }
}

} // namespace

Findings check_string(std::string_view string, Character character, const FaceTable& table) {
    if (expression_count(character) == 0) {
        return {no_face(character)};
    }
    string = before_nul(string);
    const auto stops = [](char letter) { return animation_number(letter) < 0; };
    const auto stop = static_cast<std::size_t>(std::find_if(string.begin(), string.end(), stops) - string.begin());

    Findings findings;
    check_letters(findings, string.substr(0, stop), character, table);
    check_ending(findings, string, stop);
    if (character == Character::big && stop > 0) {
        findings.push_back(rules::doubled_mouth.at(
            "", "Big shows two mouths, because his usual one stays visible beside the event head's"));
    }
    return findings;
}

std::vector<LetterFault> letter_faults(std::string_view string, Character character, const FaceTable& table) {
    std::vector<LetterFault> faults;
    bool stopped = false;
    for (std::size_t at = 0, position = 1; at < string.size() && expression_count(character) > 0; ++position) {
        const std::size_t start = at;
        (void)next_code_point(string, at);
        const std::string_view letter = string.substr(start, at - start);
        Findings found;
        if (stopped) {
            found.push_back(rules::after_stop.at("", ""));
        } else if (animation_number(letter.front()) < 0) {
            check_ending(found, letter, 0);
            stopped = true;
        } else {
            check_letters(found, letter, character, table);
        }
        if (!found.empty()) {
            faults.push_back({position, found.front().severity, found.front().code});
        }
    }
    return faults;
}

Findings check_steps(std::span<const Step> steps, Character character) {
    if (expression_count(character) == 0) {
        return {no_face(character)};
    }
    if (const int top = top_expression(steps); top >= expression_count(character)) {
        return {past_keys("a step", top, character, "Use only expressions that the head has.")};
    }
    return {};
}

Findings check_keys(std::string_view string, std::size_t expressions, const FaceTable& table) {
    for (const char letter : string) {
        const auto id = static_cast<std::size_t>(animation_number(letter));
        if (id >= animation_count) {
            break;
        }
        if (const auto top = static_cast<std::size_t>(top_expression(table, id)); top >= expressions) {
            return {rules::past_own_keys.at(
                "", "{} needs expression {}, but this motion has {}; the game reads past the keys",
                animations()[id].letter, top, counted(expressions, "expression"))};
        }
    }
    return {};
}

Findings check_table(const FaceTable& table) {
    Findings findings;
    for (std::size_t id = 0; id < animation_count; ++id) {
        const Place place{.pointer = "/animations"};
        const std::optional<Steps>& steps = table[id];
        const char letter = animations()[id].letter;
        if (const int top = top_expression(table, id); top >= static_cast<int>(stock_expression_count)) {
            findings.push_back(
                rules::table_past_keys.in(place, "{} needs expression {}, which no stock head has", letter, top));
        }
        if (steps && steps->empty()) {
            findings.push_back(
                rules::empty_animation.in(place, "{} has no steps, so it {}", letter,
                                          id < 2 ? "can't be the idle face" : "plays the idle face instead"));
        }
    }
    return findings;
}

Findings check_length(std::int64_t ticks, std::int64_t speech_ticks, std::int64_t voice_ticks) {
    const std::string fix = "Make one that fits with: troupe lipsync VOICE --game sonic";
    if (ticks > voice_ticks + unnoticed_ticks) {
        return {rules::too_long.advising(fix).at(
            "", "the face lasts {} ticks and the voice {}, so it runs on for {:.1f} s", ticks, voice_ticks,
            static_cast<double>(ticks - voice_ticks) / event_rate)};
    }
    if (ticks < speech_ticks - unnoticed_ticks) {
        return {rules::too_short.advising(fix).at(
            "", "the face lasts {} ticks and the speech {}, so the mouth stops {:.1f} s early", ticks, speech_ticks,
            static_cast<double>(speech_ticks - ticks) / event_rate)};
    }
    return {};
}

Findings check(const CueSheet& sheet, const FaceTable& table) {
    // Only a character's last string or clear decides whether the head is left on.
    std::map<Character, std::size_t> last_event_call;
    for (const std::size_t i : cue_order(sheet)) {
        if (sheet.cues[i].call != Call::change && sheet.cues[i].call != Call::cancel) {
            last_event_call[sheet.cues[i].character] = i;
        }
    }

    Findings findings;
    for (std::size_t i = 0; i < sheet.cues.size(); ++i) {
        Findings found = check_cue(sheet.cues[i], table);
        if (last_event_call[sheet.cues[i].character] != i) {
            std::erase_if(found, [](const Finding& finding) { return finding.code == rules::no_reset.code; });
        }
        add_at(findings, std::move(found), {.pointer = fmt::format("/cues/{}", i)});
    }
    if (!has_error(findings)) {
        check_playback(findings, sheet, table);
    }
    return findings;
}

} // namespace troupe::sonic
