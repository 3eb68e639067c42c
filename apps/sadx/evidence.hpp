#pragma once

#include "game.hpp"
#include "text.hpp"

/// What the log says of each voice. It is meant to confirm or refute all that the DLL assumes of the game.
namespace sadx {

/// What was seen while one line played.
struct Evidence {
    uint32_t id = 0;
    uint32_t frames = 0;   ///< Calls of `OnFrame`.
    uint32_t ticks = 0;    ///< Turns of the face task.
    uint32_t shown = 0;    ///< Ticks on which the dub's face was asked for.
    uint32_t blended = 0;  ///< Of those, the ones on which the head took both expressions.
    uint32_t advanced = 0; ///< Of those, the ones on which the task added 1 to the frame of `facewk`.
    bool was_playing = false;
    bool was_stopped = false;
    bool has_task = false;
    char letters[25]{}; ///< The script's, without repeats.

    void note_letter(char letter);
};

/// `voice` is null if it is not in the dub.
void log_voice(Language language, uint32_t id, const Voice* voice);

void log_face_task(const Evidence& evidence, const game::Actor& actor, const game::FoundTask& found);
void log_end(const Evidence& evidence, uint32_t milliseconds, const char* reason);

} // namespace sadx
