#pragma once

#include "core/rule.hpp"

/// Every finding of this engine. Where the advice is empty, it depends on the case.
namespace troupe::sonic::rules {

using namespace severities;

inline constexpr Rule no_face{warning, "face.no-face", "Remove the call, or give it to a character with a face."};
inline constexpr Rule past_keys{error, "face.past-keys", ""};
inline constexpr Rule past_table{error, "face.past-table",
                                 "Use only the letters A to Z and a to e, and the digit 0, with no spaces."};
inline constexpr Rule unknown_steps{note, "face.unknown-steps",
                                    "To play it here, read the table from your own game with --table sonic.exe."};
inline constexpr Rule control_character{warning, "face.control-character", "Remove it, or write the letter."};
inline constexpr Rule no_reset{warning, "face.no-reset", "End the string with 0, or call EV_ClrFace after the line."};
inline constexpr Rule not_ascii{warning, "face.not-ascii", "Retype the string in plain letters."};
inline constexpr Rule after_stop{warning, "face.after-stop", "Move the 0 to the end. For a pause, use A."};
inline constexpr Rule playback{warning, "face.playback",
                               "Cancel a gameplay face, and wait two ticks, before changing to a shorter one."};
inline constexpr Rule doubled_mouth{warning, "face.doubled-mouth",
                                    "Hide the mouth of his body's model while the face plays."};
inline constexpr Rule past_own_keys{error, "face.past-keys", "Use another letter, or add the expression."};
inline constexpr Rule too_long{warning, "face.too-long", ""};
inline constexpr Rule too_short{warning, "face.too-short", ""};
inline constexpr Rule no_mood{warning, "face.no-mood", "Leave out --mood."};
inline constexpr Rule silent_voice{warning, "face.silent-voice", "If it is only quiet, lower --gate."};

inline constexpr Rule no_voice{warning, "face-cues.no-voice",
                               "Keep the recording beside the sheet, or in a folder below it."};

inline constexpr Rule duplicate_id{warning, "face-lines.duplicate-id", "Keep one file for each voice."};
inline constexpr Rule voice_too_long{warning, "face-lines.voice-too-long", "Split the line."};
inline constexpr Rule no_id{warning, "face-lines.no-id", "Name it as the game does, such as 0400.wav."};

inline constexpr Rule table_past_keys{warning, "face-table.past-keys",
                                      "Use expressions 0 to 19, or give every head that plays it more keys."};
inline constexpr Rule empty_animation{warning, "face-table.empty", "Give it at least one step."};
inline constexpr Rule assumed_slots{warning, "face-table.assumed-slots", "Give your own game with --base sonic.exe."};

inline constexpr Rule node_without_model{error, "head.node-without-model",
                                         "Remove the node from both files, or give it a model."};
inline constexpr Rule point_count{error, "head.point-count",
                                  "Use the motion that was made for this head. PC and Dreamcast heads differ."};
inline constexpr Rule too_few_keys{error, "head.too-few-keys", "Add the missing expressions. Copies of key 0 will do."};
inline constexpr Rule no_expressions{error, "head.no-expressions", "Use the head's shape motion."};
inline constexpr Rule odd_channels{warning, "head.channels", "Use those two. The normals may have no keys."};
inline constexpr Rule node_count{error, "head.node-count", "Use the motion that was made for this head."};
inline constexpr Rule unmatched_vertices{warning, "head.unmatched-vertices",
                                         "Only move vertices. The game's head has a fixed set of points."};
inline constexpr Rule torn_seam{warning, "head.torn-seam",
                                "Select all the vertices at a seam together, or merge them by distance."};
inline constexpr Rule unknown_shape_key{
    warning, "head.unknown-shape-key",
    "Begin its name with the expression's number, as in 04_eh. Expression 0 is the basis."};
inline constexpr Rule missing_shape_key{
    warning, "head.missing-shape-key",
    "When you export from Blender, untick Apply Modifiers, which drops the shape keys, and tick Shape Keys."};
inline constexpr Rule other_half{warning, "head.other-half", ""};

inline constexpr Rule model_not_finite{error, "sa1mdl.not-finite", "Give the point a position."};
inline constexpr Rule past_points{error, "sa1mdl.past-points", "Correct the index, or add the missing points."};
inline constexpr Rule past_materials{warning, "sa1mdl.past-materials", "Correct the index, or add the material."};
inline constexpr Rule no_label{warning, "sa1mdl.no-label", "Give it a label."};
inline constexpr Rule duplicate_label{warning, "sa1mdl.duplicate-label", "Give each node a label of its own."};

inline constexpr Rule motion_not_finite{error, "saanim.not-finite", "Give the point a position."};
inline constexpr Rule channel_count{warning, "saanim.channel-count",
                                    "Put the number of channels into the low four bits."};
inline constexpr Rule other_model{warning, "saanim.other-model", "Use the motion that was made for this model."};

} // namespace troupe::sonic::rules
