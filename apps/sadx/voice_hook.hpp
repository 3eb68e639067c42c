#pragma once

#include "dub_data.hpp"

namespace sadx {

/// Hears of each voice that has begun to play. The ID may be past the game's own, since other mods add voices.
using VoiceListener = void (*)(Language language, uint32_t id);

/// Points the game's two calls of its voice player at a hook, which calls whatever they pointed at before.
/// It changes both calls, or logs why it changes neither.
[[nodiscard]] bool hook_voices(VoiceListener listener);

} // namespace sadx
