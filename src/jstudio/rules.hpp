#pragma once

#include "core/rule.hpp"

/// docs/formats/jstudio.md and j3d.md list the same.
namespace troupe::jstudio::rules {

using namespace severities;

inline constexpr Rule unfindable_name{warning, "rarc.unfindable-name", "Pack the file again under a lower-case name."};
inline constexpr Rule wrong_id{warning, "rarc.wrong-id",
                               "Pack the archive again, with an ID of its own for each file."};
inline constexpr Rule unpadded{warning, "yaz0.unpadded",
                               "Add zero bytes to its end. troupe does that whenever it changes an archive."};
inline constexpr Rule wrong_kind{warning, "rarc.wrong-kind",
                                 "Check that this is the right file, and the right name for it."};
inline constexpr Rule unknown_encoding{note, "bmg.unknown-encoding",
                                       "If the text is Japanese, add --encoding shift-jis."};
inline constexpr Rule unsorted_ids{warning, "bmg.unsorted-ids", "Give it a higher ID, or set \"id_order\" to 0."};
inline constexpr Rule duplicate_id{warning, "bmg.duplicate-id", "Give it an ID that no other message has."};
inline constexpr Rule halting_tag{error, "bmg.halting-tag", "Use only the tags and buttons that have names."};
inline constexpr Rule halting_encoding{error, "bmg.halting-encoding", "Set \"encoding\" to \"windows-1252\"."};
inline constexpr Rule new_encoding{note, "bmg.new-encoding", "Nothing is needed."};
inline constexpr Rule bad_text{error, "text.unreadable", "Correct it in the sheet."};
inline constexpr Rule text_limit{error, "text.limit", "Shorten the text."};
inline constexpr Rule wide_line{warning, "text.overflow", "Break the line earlier, or give --wrap."};
inline constexpr Rule long_page{warning, "text.overflow", "End the page with {page} and a line break, or give --wrap."};
inline constexpr Rule after_page{warning, "text.after-page", "Put a line break after {page}, or give --wrap."};

inline constexpr Rule version{error, "stb.version", "Set a version that the game accepts, or choose another --game."};
inline constexpr Rule skipped_block{warning, "stb.skipped-block", "Remove the block, or choose another --game."};
inline constexpr Rule refused_block{error, "stb.refused-block", "Remove the block, or choose another --game."};
inline constexpr Rule second_control{warning, "stb.second-control", "Merge the control objects into one."};

inline constexpr Rule missing_curve{error, "stb.missing-curve", "Add the curve, or refer to one that exists."};
inline constexpr Rule missing_range{error, "stb.missing-range", "Give the curve a \"range\"."};
inline constexpr Rule curve_data{error, "stb.curve-data",
                                 "Give the curve a known type, and at least one finite value."};
inline constexpr Rule empty_range{warning, "stb.empty-range", "Make the range end after it begins."};
inline constexpr Rule key_order{warning, "stb.key-order", "Sort the keys by time."};
inline constexpr Rule dropped_input{warning, "stb.dropped-input", "Move the input above the composite."};
inline constexpr Rule unknown_mode{warning, "stb.unknown-mode", "Use one of the named modes."};

inline constexpr Rule loop_without_wait{error, "stb.loop-without-wait", "Put a wait of at least 1 inside the loop."};
inline constexpr Rule bad_jump{error, "stb.bad-jump", "Jump to a label."};
inline constexpr Rule no_end{error, "stb.no-end", "Remove \"unterminated\", so that the sequence gets its end."};
inline constexpr Rule never_ends{warning, "stb.never-ends",
                                 "Let the object reach its end, unless the game stops the scene."};
inline constexpr Rule tick_limit{warning, "stb.tick-limit", "Let the scene end, or raise --max-ticks."};
inline constexpr Rule value_limit{warning, "stb.value-limit", "Play only some objects, with --select."};
inline constexpr Rule work_limit{warning, "stb.work-limit", "Use fewer commands or simpler composites."};
inline constexpr Rule unreleased_hold{warning, "stb.unreleased-hold",
                                      "Show a message one frame earlier, or remove the suspend."};
inline constexpr Rule unreachable{warning, "stb.unreachable", "Remove the steps, or the end or jump before them."};
inline constexpr Rule after_last_wait{warning, "stb.after-last-wait", "Add a wait of 1 after it."};
inline constexpr Rule ignored{warning, "stb.ignored", "Remove it, or choose another --game."};
inline constexpr Rule short_payload{error, "stb.short-payload", "Write the property by its name, with all its values."};
inline constexpr Rule not_finite{warning, "stb.not-finite", "Use an ordinary number."};
inline constexpr Rule bad_data{warning, "stb.bad-data", "Write the data as records, with any text last."};
inline constexpr Rule key_order_in_set{warning, "stb.set-order",
                                       "Move that key to the end of its \"set\" and its \"order\"."};
inline constexpr Rule field_of_view{warning, "stb.field-of-view", "Keep \"fov\" above 0 and below 180."};
inline constexpr Rule camera_unset{warning, "stb.camera-unset",
                                   "Set \"position\", \"target\" and \"fov\" before the camera's first wait."};
inline constexpr Rule unknown_clip_length{note, "stb.unknown-clip-length",
                                          "Give the clip's length with --clip-frames."};
inline constexpr Rule not_a_clip{error, "stb.not-a-clip",
                                 "Name a .bck file of the archive, or add one with troupe put."};

inline constexpr Rule not_a_model{error, "stb.not-a-model",
                                  "Name a .bmd file of the archive, or add one with troupe put."};
inline constexpr Rule no_model{warning, "stb.no-model",
                               "Set its \"shape\" to a .bmd file, or name a creature: \"*orima\"."};
inline constexpr Rule too_many_commands{error, "stb.too-many-commands", "Put a wait between the commands."};
inline constexpr Rule data_without_command{error, "stb.data-without-command",
                                           "Use \"clip\" or \"motion\", or set the command first."};
inline constexpr Rule bad_placement{error, "stb.bad-placement", "Use one of the named placements."};
inline constexpr Rule bad_command{error, "stb.bad-command", "Use one of the named commands."};
inline constexpr Rule unknown_creature{warning, "stb.unknown-creature",
                                       "Use a creature's name, such as \"*orima\" or \"*onyon_R\"."};
inline constexpr Rule bad_selector{error, "stb.bad-selector", "End the creature's name with _1 or _2."};
inline constexpr Rule sound_name{warning, "stb.sound-name", "Name it #<creature>_<number>, such as \"#ufo_1\"."};
inline constexpr Rule camera_name{warning, "stb.camera-name", "Name it \"camera\"."};
inline constexpr Rule message_range{error, "stb.message-range",
                                    "Use a message's index, which is not its ID, or add the message."};
inline constexpr Rule empty_message{note, "stb.empty-message", "Give the message some text."};
inline constexpr Rule unchecked_messages{note, "stb.unchecked-messages",
                                         "Give the game's text with --messages, such as mesRes_engUS.szs."};
inline constexpr Rule scene_name{warning, "stb.scene-name", "Store the scene as demo.stb."};

inline constexpr Rule clip_joints{error, "stb.clip-joints", "Use a clip that was made for this model."};
inline constexpr Rule heap{error, "stb.heap", "Remove clips that aren't used, or make the clips shorter or smoother."};

inline constexpr Rule damaged_asset{error, "j3d.damaged", "Export it again, or go back to an earlier copy."};
inline constexpr Rule old_materials{note, "j3d.old-materials", "Nothing needs to change for the game."};
inline constexpr Rule weights{warning, "j3d.weights", "Normalise the weights, and export the model again."};
inline constexpr Rule texture_size{warning, "j3d.texture-size", "Make the picture smaller."};
inline constexpr Rule no_palette{warning, "j3d.no-palette", "Export it again, with its palette."};
inline constexpr Rule clip_key_order{warning, "j3d.key-order", "Export the clip again."};
inline constexpr Rule other_model{warning, "j3d.other-model", "Export it with the model that it was made for."};

inline constexpr Rule missing_from_game{warning, "stage.missing", "Use a whole, unchanged copy of the game."};
inline constexpr Rule unusable_member{warning, "stage.unusable-member",
                                      "Put a file that works into the scene's archive, or name another."};
inline constexpr Rule stand_in{note, "stage.stand-in",
                               "Choose another map with --demo, or another place with --origin."};
inline constexpr Rule unlisted_on_stage{note, "stage.unlisted", "Name the scene and its map with --demo FOLDER/MAP."};
inline constexpr Rule now_placed{note, "stage.now-placed", "Look at the scene on each map that it plays on."};
inline constexpr Rule free_part{warning, "stage.free-part", "Change the ship's own motion with that name instead."};

inline constexpr Rule figure_unused{warning, "gltf.unused-figure",
                                    "Add or remove actors in the studio, and then import the scene again."};
inline constexpr Rule extra_bones{warning, "gltf.extra-bones", "If they only steer other bones, nothing is lost."};
inline constexpr Rule export_setting{warning, "gltf.export-setting", "Use troupe's Blender add-on, which sets it."};
inline constexpr Rule unused_node{warning, "gltf.unused-node",
                                  "Give it the name of one of the scene's actors, or a creature: \"*orima\"."};
inline constexpr Rule not_placed{warning, "stb.not-placed",
                                 "Set its \"placement\" to \"position\" or \"position_and_yaw\"."};
inline constexpr Rule left_out{warning, "rarc.left-out",
                               "Give the original archive as --base, or the file with --with."};
inline constexpr Rule other_scene{warning, "gltf.other-scene", "Give the file that it was exported from as --base."};
inline constexpr Rule no_base{warning, "gltf.no-base", "To keep them, give the original scene as --base."};
inline constexpr Rule unused_action{warning, "gltf.unused-action",
                                    "Delete the action that you don't want, or use troupe's Blender add-on."};
inline constexpr Rule timing{warning, "gltf.timing",
                             "To change when things happen, convert the scene to JSON and edit its waits."};
inline constexpr Rule frame_range{warning, "gltf.frame-range", "In Blender, raise Output > Frame Range > End."};

inline constexpr Rule demo_count{warning, "demos.count", "Set the number at the top to the number of entries."};
inline constexpr Rule missing_scene{warning, "demos.missing-scene", "Correct the folder's name, or add the scene."};
inline constexpr Rule unlisted_scene{warning, "demos.unlisted-scene",
                                     "Add an entry for it, and raise the number at the top."};
inline constexpr Rule unchecked_folders{note, "demos.unchecked-folders",
                                        "Check the game's whole movie folder, with your files in it."};
inline constexpr Rule several_origins{note, "demos.several-origins", "Pick one by its map, with --demo."};
inline constexpr Rule no_trigger{warning, "demos.no-trigger",
                                 "Let it take over one of the game's scenes, with --trigger."};
inline constexpr Rule every_course{warning, "demos.every-course",
                                   "Take over a scene that has an entry for each course."};
inline constexpr Rule scene_exists{note, "demos.scene-exists", "To replace it, give the new scene as the input."};
inline constexpr Rule no_origin{note, "demos.no-origin", "Give the place with --origin."};

} // namespace troupe::jstudio::rules
