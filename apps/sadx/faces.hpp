#pragma once

#include "dub_data.hpp"

/// Plays each character's line on their face.
namespace sadx {

/// A voice has begun, and so all others have stopped. Without a `voice`, the speaker's face is the script's again.
void begin_voice(uint32_t id, Speaker speaker, const Voice* voice);

/// Finds the speakers anew, since tasks come and go. It may be called more or less often than the game ticks.
void follow_speakers();

} // namespace sadx
