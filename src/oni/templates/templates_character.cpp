#include "oni/templates/templates.hpp"

namespace troupe::oni::table {
namespace {

/// A record whose fields keep their offsets in the whole structure.
Field group(std::string_view key, std::vector<Field> fields) {
    return record(key, 0, 0, std::move(fields));
}

Field hurt_sounds() {
    return group("hurt_sound_constants",
                 {u16("base_percentage", 0x7C), u16("max_percentage", 0x7E), u16("percentage_threshold", 0x80),
                  u16("timer", 0x82), u16("min_timer", 0x84), u16("max_light", 0x86), u16("max_medium", 0x88),
                  u16("death_chance", 0x8A), u16("volume_threshold", 0x8C).xml("VolumeTreshold"),
                  u16("medium_threshold", 0x8E).xml("MediumTreshold"),
                  u16("heavy_threshold", 0x90).xml("HeavyTreshold"), f32("min_volume", 0x94),
                  text("light_sound", 0x98, 32), text("medium_sound", 0xB8, 32), text("heavy_sound", 0xD8, 32),
                  text("death_sound", 0xF8, 32)});
}

Field ai_sounds() {
    return group("sound_constants", {u8("taunt_probability", 0x2B0),       u8("alert_probability", 0x2B1),
                                     u8("startle_probability", 0x2B2),     u8("check_body_probability", 0x2B3),
                                     u8("pursue_probability", 0x2B4),      u8("cover_probability", 0x2B5),
                                     u8("super_punch_probability", 0x2B6), u8("super_kick_probability", 0x2B7),
                                     u8("super3_probability", 0x2B8),      u8("super4_probability", 0x2B9),
                                     text("taunt_sound", 0x2BC, 32),       text("alert_sound", 0x2DC, 32),
                                     text("startle_sound", 0x2FC, 32),     text("check_body_sound", 0x31C, 32),
                                     text("pursue_sound", 0x33C, 32),      text("cover_sound", 0x35C, 32),
                                     text("super_punch_sound", 0x37C, 32), text("super_kick_sound", 0x39C, 32),
                                     text("super3_sound", 0x3BC, 32),      text("super4_sound", 0x3DC, 32)});
}

Field ai_constants() {
    static const Names flags = numbered("NoStartleAnim EnableMeleeFireDodge ShootDodge RunAwayDodge NotUsed");
    const Field targeting =
        group("targeting",
              {f32("startle_miss_angle", 0x140), f32("startle_miss_distance", 0x144), f32("predict_amount", 0x148),
               u32("predict_position_delay_frames", 0x14C), u32("predict_delay_frames", 0x150),
               u32("predict_velocity_frames", 0x154), u32("predict_trend_frames", 0x158)});
    const Field skill = record("weapon_skills", 0x15C, 24,
                               {f32("recoil_compensation", 0), f32("best_aiming_angle", 4), f32("shot_group_error", 8),
                                f32("shot_group_decay", 12), f32("shooting_inaccuracy_multiplier", 16),
                                u16("min_shot_delay", 20), u16("max_shot_delay", 22)});
    const Field vision =
        group("vision_constants", {f32("central_distance", 0x3FC), f32("peripheral_distance", 0x400),
                                   f32("vertical_range", 0x404), f32("central_range", 0x408), f32("central_max", 0x40C),
                                   f32("peripheral_range", 0x410), f32("peripheral_max", 0x414)});
    return group("ai_constants", {u32("flags", 0x128).mask(flags),
                                  f32("rotation_speed", 0x12C),
                                  u16("dazed_min_frames", 0x130),
                                  u16("dazed_max_frames", 0x132),
                                  u32("dodge_react_frames", 0x134),
                                  f32("dodge_time_scale", 0x138),
                                  f32("dodge_weight_scale", 0x13C),
                                  targeting,
                                  skill.times(13),
                                  u32("dead_make_sure_delay", 0x294),
                                  u32("investigate_body_delay", 0x298),
                                  u32("lost_contact_delay", 0x29C),
                                  u32("dead_taunt_chance", 0x2A0),
                                  u32("go_for_gun_chance", 0x2A4),
                                  u32("run_pickup_chance", 0x2A8),
                                  u16("combat_id", 0x2AC),
                                  u16("melee_id", 0x2AE),
                                  ai_sounds(),
                                  vision,
                                  u32("hostile_threat_definite_timer", 0x418),
                                  u32("hostile_threat_strong_timer", 0x41C),
                                  u32("hostile_threat_weak_timer", 0x420),
                                  u32("friendly_threat_definite_timer", 0x424),
                                  u32("friendly_threat_strong_timer", 0x428),
                                  u32("friendly_threat_weak_timer", 0x42C),
                                  f32("earshot_radius", 0x430)});
}

/// The engine looks an impact up by name when it loads, and keeps the result here.
Field impact_id(std::size_t offset) {
    return u16("impact_id", offset).initially(0xFFFF);
}

std::vector<Field> character_fields() {
    return {
        link("body_set", 0xC3C, "TRBS"),
        link("body_textures", 0xC40, "TRMA"),
        link("animations", 0xC88, "TRAC"),
        link("aiming_screens", 0xC8C, "TRSC"),
        link("variant", 0x434, "ONCV"),
        link("particles", 0x438, "ONCP"),
        link("impacts", 0x43C, "ONIA").xml("Impacts[1]"),
        link("body_materials", 0xC44, "CBPM"),
        link("body_impacts", 0xC48, "CBPI"),
        u32("health", 0xC58),
        u32("feet_bones", 0xC5C).mask(bone_names()),
        f32("min_body_size_factor", 0xC60),
        f32("max_body_size_factor", 0xC64),
        f32("damage_factors", 0xC68).times(7),
        f32("boss_shield_protect_amount", 0xC84),
        u32("fight_mode_timer", 0xC4C),
        u32("idle_animation1_timer", 0xC50),
        u32("idle_animation2_timer", 0xC54),
        u16("ai_rate_of_fire", 0xC90).xml("AIRateOfFire"),
        u16("death_delete_delay", 0xC92),
        u8("weapon_hand", 0xC94),
        u8("has_daodan_powers", 0xC95),
        u8("has_supershield", 0xC96),
        u8("cant_touch_this", 0xC97),
        group("air_constants", {f32("fall_gravity", 0x08), f32("jump_gravity", 0x0C), f32("jump_start_velocity", 0x10),
                                f32("max_velocity", 0x14), f32("jetpack_acceleration", 0x18),
                                u16("frames_fall_gravity", 0x1C), u16("jetpack_timer", 0x1E),
                                f32("max_no_damage_falling_height", 0x20), f32("max_damage_falling_height", 0x24)}),
        group("shadow_constants",
              {link("texture", 0x28, "TXMP"), f32("max_height", 0x2C), f32("fade_height", 0x30), f32("size_max", 0x34),
               f32("size_fade", 0x38), f32("size_min", 0x3C), u16("alpha_max", 0x40), u16("alpha_fade", 0x42)}),
        group("jump_constants",
              {f32("jump_distance", 0x44), u8("jump_height", 0x48), u8("jump_distance_squares", 0x49)}),
        group("cover_constants",
              {f32("ray_increment", 0x4C), f32("ray_max", 0x50), f32("ray_angle", 0x54), f32("ray_angle_max", 0x58)}),
        group("auto_freeze_constants", {f32("distance_xz", 0x5C).xml("DistanceXZ"), f32("distance_y", 0x60)}),
        group("inventory_constants", {u16("hypo_regeneration_rate", 0x64)}),
        f32("lod_constants", 0x68).times(5).xml("LODConstants"),
        hurt_sounds(),
        ai_constants().xml("AIConstants"),
        text("impact_modifier_name", 0x444, 16),
        record("movement_impacts", 0x454, 130, {text("name", 0, 128), impact_id(128)}).times(15).xml("Impacts[2]"),
        text("death_particle", 0xBF4, 64),
    };
}

} // namespace

std::vector<Template> character_templates() {
    static const Names body_parts = numbered("None", -1, numbered("KillImpact", -32768, bone_names()));
    const Field particle = record("particles", 0x20, 88,
                                  {text("name", 0, 16), text("type", 16, 64), i16("body_part", 80).named(body_parts),
                                   u16("unused", 82).initially(0x5F)});
    const Field impact = record(
        "impacts", 0x20, 164, {text("name", 0, 16), text("type", 16, 128), text("modifier", 144, 16), impact_id(160)});
    return {
        {"ONCC", character_fields()},
        {"ONCV", {link("parent", 0x08, "ONCV"), text("variant_name", 0x0C, 32), text("upgrade_name", 0x2C, 32)}},
        {"ONCP", {particle.list(Kind::u32, 0x1C)}},
        {"ONIA", {impact.list(Kind::u32, 0x1C)}},
        {"CBPM", {link("materials", 0x08, "Mtrl").times(19)}},
        {"CBPI",
         {link("hit_impacts", 0x08, "Impt").times(19), link("blocked_impacts", 0x54, "Impt").times(19),
          link("killed_impacts", 0xA0, "Impt").times(19)}},
    };
}

} // namespace troupe::oni::table
