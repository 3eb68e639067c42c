#include "faces.hpp"

#include "evidence.hpp"
#include "line.hpp"
#include "system.hpp"
#include "wrapping.hpp"

namespace sadx {
namespace {

struct Speech {
    Speaker speaker = Speaker::nobody; ///< Nobody, while the character has no line.
    Moment start = 0;
    Line line;
    Evidence evidence;
};

Speech speeches[speaker_count];

Speech& speech_of(Speaker speaker) {
    return speeches[static_cast<int>(speaker)];
}

bool is_speaking(Speaker speaker) {
    return speech_of(speaker).speaker != Speaker::nobody;
}

void end_speech(Speech& speech, const char* reason) {
    log_end(speech.evidence, milliseconds_since(speech.start), reason);
    speech = {};
}

/// Runs the face task once more, on a step that it believes to be the script's. It only adds 1 to the frame and
/// blends. The script's own state is then put back, so that the script neither cuts the dub nor loses a call.
void show(const Blend& blend, game::Task& task, game::Exec inner, const game::Actor& actor, Evidence& evidence) {
    game::FaceWork& work = *actor.work;
    const game::FaceWork scripts = work;
    work.old_face = blend.from;
    work.new_face = blend.to;
    work.frame_count = blend.length;
    work.frame = static_cast<int16_t>(blend.elapsed - 1);
    inner(&task);
    ++evidence.shown;
    evidence.blended += actor.face->last_face == blend.from && actor.face->face == blend.to ? 1 : 0;
    evidence.advanced += work.frame == blend.elapsed ? 1 : 0;
    work = scripts;
}

void run_face_task(game::Task& task, game::Exec inner, Speaker speaker) {
    inner(&task);
    if (!is_speaking(speaker) || !is_outermost(task)) {
        return;
    }
    const game::Actor actor = game::find_actor(speaker);
    if (actor.fault != nullptr || actor.face != task.motion) {
        return;
    }
    Speech& speech = speech_of(speaker);
    ++speech.evidence.ticks;
    if (actor.face->table != nullptr) {
        speech.evidence.note_letter('*'); // A gameplay face, such as pain, comes first.
        return;
    }
    const char letter = game::stock_letter(*actor.work);
    speech.evidence.note_letter(letter);
    const Choice choice = speech.line.choose(milliseconds_since(speech.start), letter, actor.work->data != nullptr);
    if (choice.what == Choice::dub) {
        show(choice.blend, task, inner, actor, speech.evidence);
    } else if (choice.what == Choice::end) {
        end_speech(speech, speech.line.has_stopped() ? "the voice stopped" : "its steps ran out");
    }
}

/// The player may still report the last voice as stopped, so only a stop after playing counts.
void watch_player(Speech& speech) {
    if (speech.line.has_stopped()) {
        return;
    }
    const int32_t status = game::voice_status.get()();
    speech.evidence.was_playing |= status == game::status_playing;
    if (status == game::status_stopped && speech.evidence.was_playing) {
        speech.evidence.was_stopped = true;
        speech.line.stop();
    }
}

void follow(Speech& speech) {
    Evidence& evidence = speech.evidence;
    const game::Actor actor = game::find_actor(speech.speaker);
    if (actor.fault != nullptr) {
        end_speech(speech, actor.fault);
        return;
    }
    watch_player(speech);
    const game::FoundTask found = game::find_task([&](const game::Task& task) { return task.motion == actor.face; });
    if (++evidence.frames == 1 || (found.task != nullptr && !evidence.has_task)) {
        log_face_task(evidence, actor, found);
    }
    evidence.has_task = found.task != nullptr;
    const char* const obstacle =
        found.task != nullptr ? wrap(*found.task, speech.speaker, run_face_task) : "there is no face task";
    if (obstacle != nullptr && speech.line.is_over(milliseconds_since(speech.start))) {
        end_speech(speech, obstacle);
    }
}

} // namespace

void begin_voice(uint32_t id, Speaker speaker, const Voice* voice) {
    for (Speech& speech : speeches) {
        speech.line.stop();
    }
    if (is_speaking(speaker)) {
        end_speech(speech_of(speaker), "the speaker's next voice began");
    }
    // Let go at once, before another dub takes this face for the new voice.
    unwrap_all(is_speaking);
    if (voice != nullptr) {
        speech_of(speaker) = {speaker, now(), Line(*voice), {.id = id}};
    }
}

void follow_speakers() {
    unwrap_all(is_speaking);
    for (Speech& speech : speeches) {
        if (speech.speaker != Speaker::nobody) {
            follow(speech);
        }
    }
}

} // namespace sadx
