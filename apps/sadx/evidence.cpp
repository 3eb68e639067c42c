#include "evidence.hpp"

#include "log.hpp"

namespace sadx {
namespace {

constexpr const char* speaker_names[speaker_count] = {"no face", "Sonic", "Tails", "Knuckles", "Amy", "Tikal"};

template <class... Parts> void log_of(uint32_t id, const Parts&... parts) {
    log("voice ", FourDigits{id}, ": ", parts...);
}

/// If a speaker wasn't found, this shows whether they are absent or have an unexpected `exec`.
Text slot_execs() {
    Text execs;
    for (const game::Task* const task : game::player_tasks.get()) {
        execs.add(' ');
        execs.add(task != nullptr ? Text(address_of(task->exec)).c_str() : "-");
    }
    return execs;
}

} // namespace

void Evidence::note_letter(char letter) {
    uint32_t count = 0;
    while (letters[count] != 0) {
        ++count;
    }
    if (count < sizeof letters - 1 && (count == 0 || letters[count - 1] != letter)) {
        letters[count] = letter;
    }
}

void log_voice(Language language, uint32_t id, const Voice* voice) {
    const char* const tongue = language == Language::english ? "English" : "Japanese";
    const int32_t event = game::current_event.get();
    const Text scene = event < 0 ? Text("no event") : Text(Hex{static_cast<uint32_t>(event), 4, "EV"});
    if (id >= voice_count) {
        log("a voice that isn't one of the game's begins");
    } else if (voice == nullptr) {
        log_of(id, tongue, ", ", scene.c_str(), ", not from this dub");
    } else {
        log_of(id, tongue, ", ", scene.c_str(), ", ", speaker_names[static_cast<int>(voice->speaker)], ", ",
               voice->policy == Policy::always ? "always" : "follow", ", ", uint32_t{voice->milliseconds}, " ms; slots",
               slot_execs().c_str());
    }
}

void log_face_task(const Evidence& evidence, const game::Actor& actor, const game::FoundTask& found) {
    if (found.task != nullptr) {
        log_of(evidence.id, "slot ", actor.slot, ", face task in list ", found.list, " with exec ",
               address_of(found.task->exec), "; the game waits ", game::voice_duration.get(), " ms");
        return;
    }
    log_of(evidence.id, "problem: slot ", actor.slot, " has pfp ", address_of(actor.face),
           ", but no task has that as its mwp");
    // The usual face tasks may show where the game keeps it instead.
    uint32_t listed = 0;
    static_cast<void>(game::find_task([&](const game::Task& task) {
        if (task.exec == &game::player_face_exec.get()) {
            log_of(evidence.id, "task ", address_of(&task), " has the usual face exec, twp ", address_of(task.work),
                   " and mwp ", address_of(task.motion));
            ++listed;
        }
        return listed == game::slot_count;
    }));
}

void log_end(const Evidence& evidence, uint32_t milliseconds, const char* reason) {
    if (evidence.ticks == 0) {
        log_of(evidence.id, "no mouth moved: ", reason);
        return;
    }
    log_of(evidence.id, "ended after ", milliseconds, " ms (", reason, "): frames ", evidence.frames, ", ticks ",
           evidence.ticks, ", shown ", evidence.shown, ", blended ", evidence.blended, ", advanced ", evidence.advanced,
           ", playing ", evidence.was_playing, ", stopped ", evidence.was_stopped, ", letters ", evidence.letters);
}

} // namespace sadx
