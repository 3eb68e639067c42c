#pragma once

#include "lipsync/network/phone_network.hpp"

namespace troupe::lipsync {

/// 1 while there is speech, easing to 0 in a pause. A mouth starts to move a little before its sound.
[[nodiscard]] Series speech_envelope(const Analysis& analysis);

/// What the phone network hears, with the gate's word on what is a pause: silence is one, and a loud sound is not.
[[nodiscard]] Hearing hear(const Analysis& analysis);

} // namespace troupe::lipsync
