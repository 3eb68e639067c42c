#pragma once

#include "core/rule.hpp"

/// The findings on takes that all games share. docs/recordings.md lists the same.
namespace troupe::dubbing::rules {

using namespace severities;

inline constexpr Rule skipped{warning, "dub.skipped", "Rename, repair or remove the file."};
inline constexpr Rule left_out{warning, "input.left-out", ""};
inline constexpr Rule unlabelled{warning, "dub.unlabelled",
                                 "If it is a line, or part of one, label it and export the labels again."};
inline constexpr Rule clipped{warning, "dub.clipped", "Record it again with the microphone's level turned down."};
inline constexpr Rule noisy{warning, "dub.noisy", "Record it again in a quieter room, or closer to the microphone."};
inline constexpr Rule boosted{warning, "dub.boosted", "Listen to it. If it hisses, record it again at a higher level."};
inline constexpr Rule quieter{warning, "dub.quieter", "Record it again at a higher and more even level."};
inline constexpr Rule much_shorter{warning, "dub.much-shorter", "Check that it is the right line, and all of it."};
inline constexpr Rule much_longer{warning, "dub.much-longer",
                                  "Check that it is the right line, said once, without long silence around it."};
inline constexpr Rule silent{warning, "dub.silent", "If it is spoken, record it louder, or lower --gate."};
inline constexpr Rule cut_off{warning, "dub.cut-off", ""};
inline constexpr Rule used_twice{warning, "dub.used-twice", "Check that each of the two lines has its own take."};

} // namespace troupe::dubbing::rules
