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

inline constexpr Rule dub_data_empty{warning, "sonic-dub.empty", "Add some takes with troupe dub."};
inline constexpr Rule dub_data_no_steps{warning, "sonic-dub.no-steps", "Dub this line again."};
inline constexpr Rule holds_up{warning, "dub.holds-up", "Record it shorter, or give --fit to speed it up."};
inline constexpr Rule outruns{warning, "dub.outruns", "Record it longer, or give --fit to add silence at its end."};
inline constexpr Rule no_mouth{warning, "dub.no-mouth", "Clear its policy and its mood."};
inline constexpr Rule no_game{warning, "dub.no-game", "Give the game's folder before the takes."};
inline constexpr Rule loudness_unmatched{warning, "dub.loudness-unmatched", "Mend that, or give --keep-loudness."};
inline constexpr Rule no_dll{warning, "dub.no-dll",
                             "Run the same command with a released troupe, or build it with clang and lld-link."};
inline constexpr Rule no_words{warning, "script.no-words", "Give the folder of the 2004 PC game, which has sonic.exe."};
inline constexpr Rule old_line_unread{warning, "script.old-line-unread", "Mend that, and write the scripts again."};

inline constexpr Rule not_loaded{error, "dub-mod.not-loaded",
                                 "Run `troupe dub MOD --game sonic -o MOD`, with this mod's folder as MOD."};
inline constexpr Rule other_dll{note, "dub-mod.other-dll", not_loaded.fix};
inline constexpr Rule not_planned{note, "dub-mod.not-planned", not_loaded.fix};
inline constexpr Rule stale{warning, "dub-mod.stale", not_loaded.fix};
inline constexpr Rule voice_missing{warning, "dub-mod.voice-missing", not_loaded.fix};
inline constexpr Rule voice_unread{warning, "dub-mod.voice-unread",
                                   "Check that the file plays, or dub the line again."};
inline constexpr Rule voice_twice{warning, "dub-mod.voice-twice", "The Mod Loader may play either, so delete one."};
inline constexpr Rule unknown_voice{warning, "dub-mod.unknown-voice", "Check the number in its name."};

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

inline constexpr Rule other_release{warning, "head.other-release", "Take the head and its textures from one game."};
inline constexpr Rule other_character{warning, "head.other-character", "Give the archive of the head's own character."};
inline constexpr Rule missing_texture{warning, "head.missing-texture",
                                      "Those parts keep their plain colours. Give the head's own archive."};
inline constexpr Rule no_textures{warning, "head.no-textures", "Give a texture archive or pack as another input."};
inline constexpr Rule no_pupils{warning, "head.no-pupils", "Use the game's own CHRMODELS_orig.dll."};

inline constexpr Rule damaged_texture{error, "texture.unreadable",
                                      "Replace the picture, or go back to an earlier copy."};
inline constexpr Rule unchecked_texture{note, "texture.not-checked", "The game may still show it."};
inline constexpr Rule unknown_texture{warning, "texture.unknown-name",
                                      "Give the file the name of the texture that it replaces."};
inline constexpr Rule added_texture{warning, "texture.added", "To replace a texture, name it with --as."};
inline constexpr Rule damaged_member{error, "bank.damaged-member",
                                     "Replace it, or copy the archive from the game again."};
inline constexpr Rule other_sound_format{warning, "bank.other-format", ""};
inline constexpr Rule lost_names{warning, "bank.lost-names", "Copy the archive from the game again."};
inline constexpr Rule no_sound{warning, "bank.no-sound", "To get it as it is, use troupe extract."};

inline constexpr Rule subtitle_overflow{warning, "text.overflow", "Break the row earlier, or give --wrap."};
inline constexpr Rule subtitle_limit{error, "text.limit", "Shorten the text."};
inline constexpr Rule subtitle_escape{warning, "text.escape",
                                      "For a new row, put a real line break into the cell. troupe centres the text."};
inline constexpr Rule translation_slot{note, "text.slot", ""};
inline constexpr Rule other_code_page{note, "text.code-page",
                                      "Tell players to turn the mod off when they play in those languages."};
inline constexpr Rule replaced_subtitles{warning, "text.replaced",
                                         "To keep both, go back to the backups, and give another --slot."};
inline constexpr Rule unread_character{warning, "text.unread-character",
                                       "If that language matters, make the mod with troupe's command line."};
inline constexpr Rule missing_subtitles{
    error, "sonic-text.missing",
    "Give all five files a line for every entry. troupe does that when it puts a translation into the mod."};
inline constexpr Rule subtitle_encoding{warning, "sonic-text.encoding", "Save it as UTF-8 without a byte-order mark."};
inline constexpr Rule subtitle_letters{
    warning, "sonic-text.lost-letters",
    "Put the translation into a sheet, and let troupe choose its slot and code page."};
inline constexpr Rule subtitle_ini{warning, "sonic-text.ini", ""};
inline constexpr Rule no_such_table{warning, "sonic-text.no-such-table",
                                    "Give the table's address less 400000, in hexadecimal."};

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
