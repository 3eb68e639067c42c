#pragma once

#include "core/rule.hpp"

/// Every finding of this engine. Where the advice is empty, it depends on the case.
namespace troupe::evilengine::rules {

using namespace severities;

inline constexpr Rule skipped_archive{warning, "dub.skipped",
                                      "Restore the archive: any line that it holds stays undubbed."};
inline constexpr Rule shadowed{warning, "dub.shadowed",
                               "Give the game folder in place of the archive, so that both are updated."};
inline constexpr Rule earlier_dub{warning, "dub.replaces-dub",
                                  "To keep those lines, dub into that file: give it as the input too."};
inline constexpr Rule no_words{warning, "script.no-words",
                               "Give the whole game, or put the level's .HIP beside its .HOP."};

inline constexpr Rule unknown_cutscene{
    note, "cutscene.unknown-layout",
    "Nothing is needed: troupe keeps it as it is, but can't export or dub it. Please report this message."};

inline constexpr Rule duplicate_id{warning, "hip.duplicate-id", "Remove or rename one of them in a level editor."};
inline constexpr Rule missing_asset{error, "hip.missing-asset", ""};
inline constexpr Rule listed_twice{warning, "hip.listed-twice", "Remove the second mention in a level editor."};
inline constexpr Rule no_layer{warning, "hip.no-layer",
                               "If the level needs it, move it into a layer in a level editor."};
inline constexpr Rule wrong_count{error, "hip.wrong-count", "Run `troupe convert ARCHIVE --repack -o OUT`."};
inline constexpr Rule overlap{warning, "hip.overlap", "Put both assets in again with `troupe put`."};
inline constexpr Rule layer_gap{warning, "hip.layer-gap", "Run `troupe convert ARCHIVE --repack -o OUT`."};
inline constexpr Rule too_much_audio{error, "hip.audio-memory",
                                     "Use shorter takes, or store them at a lower rate with --rate."};
inline constexpr Rule too_much_audio_with_character{
    warning, "hip.audio-memory",
    "If Patrick or Sandy can be played in this level, use shorter takes or a lower --rate."};
inline constexpr Rule stale_checksum{
    note, "hip.stale-checksum",
    "If the change was meant, nothing is needed. `troupe convert ARCHIVE --repack -o OUT` renews the checksums."};
inline constexpr Rule broken_by_put{warning, "hip.unreadable-asset",
                                    "Put in the right file, or go back to the archive's backup."};
inline constexpr Rule raw_audio{warning, "hip.raw-audio",
                                "Use `troupe dub`, which encodes the audio and updates the sound table."};
inline constexpr Rule unknown_type{warning, "hip.unknown-type", "Give --type, or name the asset to replace with --as."};

inline constexpr Rule too_long{error, "jaw.too-long",
                               "Split the line, so that each part is shorter than 18 minutes 12 seconds."};
inline constexpr Rule empty{error, "jaw.empty", "Remove the curve, or give it two frames of 0."};
inline constexpr Rule too_short{note, "jaw.too-short",
                                "If the line is spoken, remake the curve with `troupe lipsync`."};
inline constexpr Rule wrong_length{
    warning, "jaw.wrong-length",
    "Convert the table to JSON, delete its \"layout\", and convert it back or put it into the archive."};
inline constexpr Rule misaligned{
    warning, "jaw.misaligned",
    "Convert the table to JSON, delete its \"layout\", and convert it back or put it into the archive."};
inline constexpr Rule shared_record{warning, "jaw.overlap", "Remake both curves with `troupe lipsync`."};
inline constexpr Rule duplicate_curve{warning, "jaw.duplicate-id", "Remove one of the two from the table's JSON."};
inline constexpr Rule wrong_format{error, "jaw.wrong-format",
                                   "Extract it, convert it with --game and --platform, and put it back."};
inline constexpr Rule shadowed_table{warning, "jaw.shadowed-table",
                                     "Merge the curves into that table with `troupe convert --base`."};
inline constexpr Rule shadowed_id{warning, "jaw.shadowed-id", "Edit that curve instead, or remove one of the two."};
inline constexpr Rule duplicate_across_levels{note, "jaw.duplicate-across-levels",
                                              "Nothing is needed. `troupe dub` on the game folder updates them all."};
inline constexpr Rule no_sound{note, "jaw.no-sound", "It may be in another archive: check the whole game folder."};
inline constexpr Rule length_mismatch{warning, "jaw.length-mismatch",
                                      "Remake the curves with `troupe lipsync ARCHIVE -o OUT`."};
inline constexpr Rule left_out{warning, "jaw.left-out", "Give the file whose curve you want first."};
inline constexpr Rule speakers_lost{warning, "jaw.speakers-lost", "Keep the original table too."};
inline constexpr Rule curve_for_no_sound{
    warning, "jaw.no-sound", "If the sound is in another archive, nothing is needed. Otherwise name it with --as."};
inline constexpr Rule not_remade{warning, "jaw.no-sound",
                                 "The sounds may be in another archive: give the whole game folder."};
inline constexpr Rule unknown_game{
    warning, "jaw.unknown-game",
    "For Rise of the Underminer, run this again with --game rotu. With --game tssm, this warning goes."};
inline constexpr Rule unreadable{warning, "jaw.unreadable", "Put in a table that `troupe check` accepts."};
inline constexpr Rule put_wrong_format{warning, "jaw.wrong-format",
                                       "Use `troupe convert TABLE --base ARCHIVE`, which converts the curves."};

inline constexpr Rule text_length{warning, "text.wrong-length",
                                  "Extract the text and put it back: `troupe put` writes the right length."};
inline constexpr Rule unread_subtitles{warning, "text.unread-subtitles",
                                       "troupe keeps them as they are, but can't translate them."};
inline constexpr Rule text_limit{error, "text.limit", "Shorten the text, or use fewer tags."};
inline constexpr Rule text_overflow{warning, "text.overflow",
                                    "Shorten it, or make its letters smaller with {w*.8}{h*.8}."};
inline constexpr Rule text_screen{warning, "text.extra-screen",
                                  "Shorten it, or make its letters smaller with {w*.8}{h*.8}."};

inline constexpr std::string_view restore_asset =
    "Put the asset in again from the game's own archive. A dub doesn't need it.";
inline constexpr Rule bad_model{warning, "character.bad-model", restore_asset};
inline constexpr Rule bad_texture{warning, "character.bad-texture", restore_asset};
inline constexpr Rule bad_clip{warning, "character.bad-clip", restore_asset};
inline constexpr Rule bad_table{warning, "character.bad-table", restore_asset};
inline constexpr Rule no_texture{warning, "character.no-texture", "Until then, that part is shown without a picture."};
inline constexpr Rule no_clip{warning, "character.no-clip", "Until then, the character has only its other clips."};
inline constexpr Rule guessed_speaker{warning, "character.guessed", "If it is wrong, give --speaker NAME."};
inline constexpr Rule ignores_curve{warning, "character.ignores-curve", "Nothing is needed: the game does the same."};
inline constexpr Rule no_curve{warning, "character.no-curve",
                               "Make one with `troupe lipsync ARCHIVE --select SOUND -o OUT`."};

inline constexpr Rule no_asset{note, "sound.no-asset", "Nothing is needed unless the level plays that sound."};
inline constexpr Rule unknown_layout{note, "sound.unknown-layout",
                                     "Nothing is needed: troupe keeps it as it is, but can't export or dub it."};
inline constexpr Rule no_rate{warning, "sound.no-rate", "Replace the sound with `troupe dub --rate`."};
inline constexpr Rule short_data{warning, "sound.short-data", "Replace the sound with `troupe dub`."};
inline constexpr Rule stray_header{warning, "sound.stray-header",
                                   "Export the sound with `troupe convert`, and put it back with `troupe dub`."};
inline constexpr Rule no_entry{warning, "sound.no-entry", "Import the sound again in a level editor."};
inline constexpr Rule table_order{warning, "sound.table-order",
                                  "Save the archive in a level editor that sorts its sounds."};
inline constexpr Rule table_id{warning, "sound.table-id",
                               "Extract the table, write its ID into the first four bytes, and put it back."};
inline constexpr Rule not_exported{warning, "sound.not-exported", "The other sounds were exported."};
inline constexpr Rule curve_kept{warning, "sound.unknown-layout", "Make that curve from a recording, with --base."};

} // namespace troupe::evilengine::rules
