#pragma once

#include "core/rule.hpp"

/// docs/formats/oni.md lists the same.
namespace troupe::oni::rules {

using namespace severities;

inline constexpr std::string_view reimport = "Correct it in the JSON, or import the body from glTF again.";
inline constexpr std::string_view repack =
    "Take the level apart with troupe extract, and pack that folder with troupe convert.";
inline constexpr std::string_view rename = "Write it again with troupe convert, under a short name that sorts before "
                                           "\"Final\", such as level0_Addon.dat. Renaming the file is not enough.";

// Instances and links
inline constexpr Rule bad_link{error, "oni.bad-link", "Link it to an instance of the right type, or to null."};
inline constexpr Rule missing_link{error, "oni.missing-link", reimport};
inline constexpr Rule name_too_long{error, "oni.name-too-long", "Use a shorter name."};
inline constexpr Rule shadowed_name{warning, "oni.shadowed-name", "Remove one of the two, or give it another name."};
inline constexpr Rule not_checked{warning, "oni.not-checked",
                                  "Make a .oni file from it with OniSplit, and check that file."};
inline constexpr Rule partly_checked{note, "oni.partly-checked", "Test these in the game."};
inline constexpr Rule dangling_link{warning, "oni.dangling-link",
                                    "Add the file or the level that has it to the command."};
inline constexpr Rule left_out{warning, "oni.left-out", "Run troupe check on it."};
inline constexpr Rule unused_file{
    warning, "oni.unused-file",
    "If the mod needs it, start its name with its type, as in TXMPface.tga or TRBSbody.dae."};
inline constexpr Rule foreign_xml{warning, "oni.foreign-xml",
                                  "Make a .oni file from it with OniSplit, and put that file in its place."};

// Levels
inline constexpr Rule unsorted_names{error, "level.unsorted-names", repack};
inline constexpr Rule wrong_checksum{error, "level.wrong-checksum", repack};
inline constexpr Rule wrong_counts{error, "level.count-mismatch", repack};
inline constexpr Rule wrong_name{warning, "level.wrong-name", rename};
inline constexpr Rule late_name{warning, "level.loads-too-late", rename};
inline constexpr Rule skipped_name{warning, "level.skipped-name", rename};
inline constexpr Rule same_id{
    error, "level.same-id", "Write it again under another name with troupe convert. Renaming the file is not enough."};
inline constexpr Rule too_many_levels{warning, "level.too-many-files",
                                      "Pack several plug-ins into one: troupe convert A.dat B.dat -o level0_Addon.dat"};
inline constexpr Rule unknown_type{warning, "level.unknown-type", "The level may be damaged. Try a clean copy."};
inline constexpr Rule unreached_instances{
    warning, "level.unreached",
    "Nothing needs them. To keep them, change the level with troupe put, and don't pack it again."};
inline constexpr Rule only_listed{warning, "level.only-listed",
                                  "To edit instances, use --select NAME for one, or --to json -o FOLDER/ for all."};
inline constexpr Rule dropped_names{warning, "level.dropped-names",
                                    "To add to a plug-in and keep what it has, use troupe put."};

// Bodies
inline constexpr Rule levels_differ{error, "trbs.count-mismatch", "Give every level of detail the same bones."};
inline constexpr Rule too_many_bones{error, "trcm.too-many-bones", "Use the 19 bones of a character."};
inline constexpr Rule unusual_bone_count{warning, "trcm.unusual-bone-count", "Use the 19 bones of a character."};
inline constexpr Rule bones_differ{error, "trcm.count-mismatch", reimport};
inline constexpr Rule broken_tree{error, "tria.broken-tree",
                                  "Make the child and sibling numbers reach every bone once."};
inline constexpr Rule wrong_parent{error, "tria.wrong-parent", "Set its parent to the bone that it hangs from."};
inline constexpr Rule too_many_points{error, "m3gm.too-many-points", "Make the mesh simpler."};
inline constexpr Rule too_many_triangles{error, "m3gm.too-many-triangles", "Make the mesh simpler."};
inline constexpr Rule arrays_differ{error, "m3gm.count-mismatch", reimport};
inline constexpr Rule no_spare_bytes{error, "txca.no-spare-bytes", "Set \"spare\" to 480 in its JSON."};
inline constexpr Rule empty_bone{warning, "trbs.empty-bone",
                                 "Give it weight in a part of the mesh, or make it the parent of a part."};
inline constexpr Rule several_materials{warning, "trbs.several-materials", "Bake them into one picture."};
inline constexpr Rule loose_mesh{warning, "trbs.loose-mesh", "Skin it to the armature, or make a bone its parent."};
inline constexpr Rule shape_keys{warning, "trbs.shape-keys",
                                 "Apply the shape that you want to the mesh before you export."};
inline constexpr Rule new_body{warning, "trbs.not-in-base",
                               "To get the body too, convert the file again with an output such as TRBSmine.oni."};
inline constexpr Rule other_body{warning, "trbs.other-body",
                                 "Write to a folder to get every body, or choose one with --select."};

// Textures
inline constexpr Rule texture_count{warning, "trma.count-mismatch", "List a texture for every bone."};
inline constexpr Rule no_pixels{error, "txmp.no-pixels", "Make it from a picture again."};
inline constexpr Rule not_power_of_two{warning, "txmp.not-power-of-two", "Scale it to a size such as 128×256."};
inline constexpr Rule too_large{warning, "txmp.too-large", "Scale it down if the mod must run in the original game."};
inline constexpr Rule no_picture{warning, "txmp.no-picture",
                                 "If it should have one, connect the picture to Base Color and export again. In "
                                 "Blender, File > External Data > Find Missing Files finds lost pictures."};
inline constexpr Rule missing_picture{warning, "txmp.missing-picture",
                                      "Put the picture in the same folder as this file."};

// Animations
inline constexpr Rule run_time_flag{error, "tram.run-time-flag", "Remove \"RunTime\" from its flags."};
inline constexpr Rule part_missing{error, "tram.count-mismatch", "Remove its \"padding\" in the JSON."};
inline constexpr Rule wrong_duration{warning, "tram.count-mismatch", "Make the two equal."};
inline constexpr Rule bone_count{warning, "tram.bone-count", "Animate the 19 bones."};
inline constexpr Rule too_many_events{warning, "tram.too-many-events", "Remove some, or make the animation shorter."};
inline constexpr Rule too_many_attacks{error, "tram.too-many-attacks", "Split it into a combo."};
inline constexpr Rule attack_order{warning, "tram.attack-order",
                                   "Let each attack start before it ends, and after the earlier attack has ended."};
inline constexpr Rule stale_extents{warning, "tram.stale-extents",
                                    "Convert it again, and add --measure with a TRBS file."};
inline constexpr Rule event_past_end{warning, "tram.event-past-end", "Move it to an earlier frame, or remove it."};
inline constexpr Rule stream_offset{error, "tram.stream-offset",
                                    "Import the motion again, with fewer keys or in two parts."};
inline constexpr Rule key_gaps{error, "tram.key-gaps", "Put its last key on the last frame."};
inline constexpr Rule bad_motion{error, "tram.bad-motion", "Import the motion again."};
inline constexpr Rule in_no_trac{warning, "tram.in-no-trac",
                                 "Add it to a collection: troupe put TRACx.oni TRAMx.oni -o TRACx.oni"};
inline constexpr Rule no_type{warning, "tram.no-type",
                              "Copy them from another move with --like, or give the original as --base."};
inline constexpr Rule no_body{warning, "tram.no-body", "Export the mesh too, or add the TRBS file to the command."};
inline constexpr Rule low_frame_rate{
    warning, "tram.low-frame-rate",
    "Set the scene to 60 frames a second before you import. troupe's add-on does that for you."};
inline constexpr Rule unused_action{warning, "tram.unused-action",
                                    "Write to a folder to get every action, or choose one with --select."};
inline constexpr Rule unused_keys{warning, "tram.unused-keys", "Move only the pelvis, and only turn the other bones."};
inline constexpr Rule fewer_keys{warning, "tram.fewer-keys",
                                 "For more exact motion, take a shorter part with --start and --end."};
inline constexpr Rule first_pose{warning, "tram.first-pose", "Add that option, unless the pose is part of the move."};
inline constexpr Rule faces_away{note, "tram.faces-away", "Add that option if the move should go forward."};

// Throws
inline constexpr Rule no_throw_part{error, "throw.no-part",
                                    "Add a \"throw\" in its JSON, or remove ThrowSource from its flags."};
inline constexpr Rule no_target{
    warning, "throw.no-target",
    "Add the victim's animation to the thrower's collection, with the type that the throw names."};
inline constexpr Rule target_not_combat{warning, "throw.target-not-combat",
                                        "Add \"Combat\" to the \"variant\" of the victim's animation."};
inline constexpr Rule throw_not_checked{
    note, "throw.not-checked",
    "Add the thrower's collection and its parents, or the game's level0_Final.dat, to the command."};

// Anniversary Edition packages
inline constexpr Rule package_name{warning, "ae.package-name",
                                   "Use five digits from 10000 up, and then a name without spaces, as in 24000MyMod."};
inline constexpr Rule package_info{warning, "ae.mod-info", "Write one \"Key -> value\" on each line of Mod_Info.cfg."};
inline constexpr Rule misplaced_file{
    warning, "ae.misplaced-file",
    "Put .oni files in oni/common/level0_Final, and sounds in oni/win_only or oni/mac_only."};
inline constexpr Rule duplicate_file{error, "ae.duplicate-name", "Keep only one of the two files."};
inline constexpr Rule package_not_checked{note, "ae.not-checked", "Install the package and test it in the game."};

} // namespace troupe::oni::rules
