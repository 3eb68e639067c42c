#pragma once

#include "evilengine/character/animation.hpp"
#include "troupe/evilengine/jaw.hpp"

namespace troupe::evilengine {

/// A talk state that a curve drives. Its clips loop on their own clock, and the curve's value blends them as it is.
struct Talking {
    const Animation& closed;
    const Animation& open; ///< The same clip again for a character who ignores the curve.
    const JawCurve& curve;
    JawVariant variant = JawVariant::classic;
};

/// The same motion as one plain clip, since glTF can't blend. It agrees between its keys too, and jumps where the
/// engine does: where the clips start again, and where the curve ends.
[[nodiscard]] Animation bake(const Talking& talking, double seconds);

} // namespace troupe::evilengine
