#include "line.hpp"

#include "game.hpp"

namespace sadx {
namespace {

constexpr char rest_letter = 'A';
constexpr char blink_letter = 'B';

/// Cutscenes have 30 ticks a second.
constexpr uint32_t hundredths_a_millisecond = 3;

constexpr struct {
    char letter;
    Mood mood;
} speech_letters[] = {{'C', Mood::neutral}, {'D', Mood::neutral}, {'E', Mood::neutral}, {'S', Mood::neutral},
                      {'F', Mood::angry},   {'G', Mood::happy},   {'P', Mood::happy}};

/// `any` for a letter that isn't speech.
Mood mood_of(char letter) {
    for (const auto& speech : speech_letters) {
        if (speech.letter == letter) {
            return speech.mood;
        }
    }
    return Mood::any;
}

Steps steps_for(const Voice& voice, Mood script_mood) {
    const Mood mood = voice.mood != Mood::any ? voice.mood : script_mood;
    const Steps steps = voice.steps[mood == Mood::angry ? 1 : mood == Mood::happy ? 2 : 0];
    return steps.count > 0 ? steps : voice.steps[0];
}

} // namespace

bool Line::is_over(uint32_t milliseconds) const {
    Blend blend;
    return !find_blend(milliseconds, blend);
}

bool Line::find_blend(uint32_t milliseconds, Blend& blend) const {
    if (has_stopped_) {
        return false;
    }
    uint32_t left = milliseconds * hundredths_a_millisecond;
    uint8_t from = 0;
    for (const Step& step : steps_for(*voice_, script_mood_)) {
        const uint32_t length = 100U * step.ticks;
        if (left < length) {
            blend = {from, step.expression, static_cast<int16_t>(length), static_cast<int16_t>(left)};
            return true;
        }
        left -= length;
        from = step.expression;
    }
    return false;
}

Choice Line::choose(uint32_t milliseconds, char letter, bool string_goes_on) {
    const bool is_speech = mood_of(letter) != Mood::any;
    const bool is_idle = letter == rest_letter || letter == blink_letter;
    const bool is_emotion = !is_speech && !is_idle && letter != game::no_letter;
    if (is_speech) {
        script_mood_ = mood_of(letter);
    }

    Blend blend;
    if (!find_blend(milliseconds, blend)) {
        if (is_speech) {
            return {Choice::dub, Blend{}}; // Rest, so that the script's mouth doesn't flap on in silence.
        }
        return {is_idle && string_goes_on ? Choice::stock : Choice::end};
    }
    // Until the script makes the mouth move, the voice may be a thought.
    if (voice_->policy == Policy::follow && (script_mood_ == Mood::any || is_emotion)) {
        return {Choice::stock};
    }
    if (letter == blink_letter && blend.from == 0 && blend.to == 0) {
        return {Choice::stock};
    }
    return {Choice::dub, blend};
}

} // namespace sadx
