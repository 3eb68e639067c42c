#include "oni/templates/templates.hpp"

namespace troupe::oni::table {
namespace {

constexpr std::int64_t none = 0xFFFF;

const Names& animation_types() {
    static const Names names = numbered(
        "None Anything Walk Run Slide Jump Stand StandingTurnLeft StandingTurnRight RunBackwards RunSidestepLeft "
        "RunSidestepRight Kick WalkSidestepLeft WalkSidestepRight WalkBackwards Stance Crouch JumpForward "
        "JumpBackward JumpLeft JumpRight Punch Block Land Fly KickForward KickLeft KickRight KickBack KickLow "
        "PunchForward PunchLeft PunchRight PunchBack PunchLow Kick2 Kick3 Punch2 Punch3 LandForward LandRight "
        "LandLeft LandBack PPK PKK PKP KPK KPP KKP PK KP PunchHeavy KickHeavy PunchForwardHeavy KickForwardHeavy "
        "AimingOverlay HitOverlay CrouchRun CrouchWalk CrouchRunBackwards CrouchWalkBackwards CrouchRunSidestepLeft "
        "CrouchRunSidestepRight CrouchWalkSidestepLeft CrouchWalkSidestepRight RunKick RunPunch RunBackPunch "
        "RunBackKick SidestepLeftKick SidestepLeftPunch SidestepRightKick SidestepRightPunch Prone Flip HitHead "
        "HitBody HitFoot KnockdownHead KnockdownBody KnockdownFoot HitCrouch KnockdownCrouch HitFallen "
        "HitHeadBehind HitBodyBehind HitFootBehind KnockdownHeadBehind KnockdownBodyBehind KnockdownFootBehind "
        "HitCrouchBehind KnockdownCrouchBehind Idle Taunt Throw Thrown1 Thrown2 Thrown3 Thrown4 Thrown5 Thrown6 "
        "Special1 Special2 Special3 Special4 ThrowForwardPunch ThrowForwardKick ThrowBackwardPunch "
        "ThrowBackwardKick RunThrowForwardPunch RunThrowBackwardPunch RunThrowForwardKick RunThrowBackwardKick "
        "Thrown7 Thrown8 Thrown9 Thrown10 Thrown11 Thrown12 StartleLeft StartleRight Sit StandSpecial Act Kick3Fw "
        "HitFootOuch HitJewels Thrown13 Thrown14 Thrown15 Thrown16 Thrown17 PPKK PPKKK PPKKKK LandHard "
        "LandHardForward LandHardRight LandHardLeft LandHardBack LandDead CrouchTurnLeft CrouchTurnRight "
        "CrouchForward CrouchBack CrouchLeft CrouchRight GetupKickBack AutopistolRecoil PhaseRifleRecoil "
        "PhaseStreamRecoil SuperballRecoil VandegrafRecoil ScramCannonRecoil MercuryBowRecoil ScreamerRecoil "
        "PickupObject PickupPistol PickupRifle Holster DrawPistol DrawRifle Punch4 ReloadPistol ReloadPhaseRifle "
        "ReloadPhaseStream ReloadSuperball ReloadVandegraf ReloadScramCannon ReloadMercuryBow ReloadScreamer PfPf "
        "PfPfPf PlPl PlPlPl PrPr PrPrPr PbPb PbPbPb PdPd PdPdPd KfKf KfKfKf KlKl KlKlKl KrKr KrKrKr KbKb KbKbKb "
        "KdKd KdKdKd StartleLt StartleRt StartleBk StartleFw Console ConsoleWalk Stagger Watch ActNo ActYes ActTalk "
        "ActShrug ActShout ActGive RunStop WalkStop RunStart WalkStart RunBackwardsStart WalkBackwardsStart Stun "
        "StaggerBehind Blownup BlownupBehind OneStepStop RunSidestepLeftStart RunSidestepRightStart Powerup "
        "FallingFlail ConsolePunch TeleportIn TeleportOut NinjaFireball NinjaInvisible PunchRifle PickupObjectMid "
        "PickupPistolMid PickupRifleMid Hail MuroThunderbolt HitOverlayAI");
    return names;
}

const Names& animation_states() {
    static const Names names = numbered(
        "None Anything RunningLeftDown RunningRightDown Sliding WalkingLeftDown WalkingRightDown Standing RunStart "
        "RunAccel RunSidestepLeft RunSidestepRight RunSlide RunJump RunJumpLand RunBackStart RunningBackRightDown "
        "RunningBackLeftDown FallenBack Crouch RunningUpstairRightDown RunningUpstairLeftDown SidestepLeftLeftDown "
        "SidestepLeftRightDown SidestepRightLeftDown SidestepRightRightDown SidestepRightJump SidestepLeftJump "
        "JumpForward JumpUp RunBackSlide LieBack SsLtStart SsRtStart WalkingSidestepLeft CrouchWalk "
        "WalkingSidestepRight Flying Falling FlyingForward FallingForward FlyingBack FallingBack FlyingLeft "
        "FallingLeft FlyingRight FallingRight CrouchStart WalkingBackLeftDown WalkingBackRightDown FallenFront "
        "SidestepLeftStart SidestepRightStart Sit PunchLow StandSpecial Acting CrouchRunLeft CrouchRunRight "
        "CrouchRunBackLeft CrouchRunBackRight Blocking1 Blocking2 Blocking3 CrouchBlocking1 Gliding WatchIdle "
        "Stunned Powerup Thunderbolt");
    return names;
}

/// Which animation the engine picks, and how it gets into and out of it.
std::vector<Field> lookup_fields() {
    static const Names variants =
        numbered("Sprint Combat Shoulder RightPistol LeftPistol RightRifle LeftRifle Panic", 8);
    static const Names flags = numbered(
        "RunTime Invulnerable BlockHigh BlockLow Attack DropWeapon InAir Atomic NoTurn AttackForward AttackLeft "
        "AttackRight AttackBackward Overlay DontInterpolateVelocity ThrowSource ThrowTarget RealWorld DoAim DontAim "
        "CanPickup Aim360 DisableShield NoAIPickup");
    static const Names directions = numbered("None Forward Backward Left Right AllRound");
    static const Names no_or_yes = numbered("no yes");
    return {
        u16("type", 0x162).named(animation_types()).xml("Lookup/Type"),
        u16("aiming_type", 0x164).named(animation_types()).xml("Lookup/AimingType"),
        u16("from_state", 0x166).named(animation_states()).xml("Lookup/FromState"),
        u16("to_state", 0x168).named(animation_states()).xml("Lookup/ToState"),
        u16("variant", 0x170).mask(variants).xml("Lookup/Varient"),
        u16("end_variant", 0x172).mask(variants),
        u16("first_level", 0x17E).xml("Lookup/FirstLevel"),
        record("shortcuts", 0x20, 8,
               {u16("from_state", 0).named(animation_states()), u16("length", 2),
                u32("replace_atomic", 4).named(no_or_yes)})
            .part(Kind::u8, 0x185)
            .xml("Lookup/Shortcuts"),
        u32("flags", 0x3C).mask(flags),
        link("direct_animations", 0x40, "TRAM").times(2),
        u32("used_bones", 0x48).mask(bone_names()).xml("Overlay/UsedBones"),
        u32("replaced_bones", 0x4C).mask(bone_names()).xml("Overlay/ReplacedBones"),
        f32("final_rotation", 0x50),
        u16("direction", 0x54).named(directions),
        u32("computed_direction", 0x134).named(directions),
        u16("vocalization", 0x56).initially(none),
        text("impact", 0x140, 16),
        u16("hard_pause", 0x150).xml("Pause/Hard"),
        u16("soft_pause", 0x152).xml("Pause/Soft"),
        u16("atomic_start", 0x174).xml("Atomic/Start"),
        u16("atomic_end", 0x176).xml("Atomic/End"),
        u16("end_blend", 0x178).xml("Interpolation/End"),
        u16("max_blend", 0x17A).initially(none).xml("Interpolation/Max"),
        u16("action_frame", 0x17C).initially(none),
        u8("invulnerable_start", 0x180).xml("Invulnerable/Start"),
        u8("invulnerable_length", 0x181).xml("Invulnerable/End"),
    };
}

std::vector<Field> event_fields() {
    static const Names attack_flags = numbered("Unblockable High Low HalfDamage");
    static const Names feet = numbered("Left Right", 1);
    return {
        record("attacks", 0x14, 32,
               {u16("start", 14), u16("end", 16), u32("bones", 0).mask(bone_names()),
                u32("flags", 8).mask(attack_flags), f32("knockback", 4), u16("damage", 12).xml("HitPoints"),
                u16("hit_type", 18).named(animation_types()), u16("hit_stun", 20).xml("HitLength"),
                u16("block_stun", 22).xml("StunLength"), u16("stagger", 24).xml("StaggerLength"), u16("precedence", 26),
                u16("first_extent", 28)})
            .part(Kind::u8, 0x182),
        record("self_damage", 0x18, 4, {u16("frame", 2), u16("points", 0)}).part(Kind::u8, 0x183),
        record("motion_blurs", 0x1C, 12,
               {u16("start", 4), u16("end", 6), u32("bones", 0).mask(bone_names()), u8("lifetime", 8), u8("alpha", 9),
                u8("interval", 10)})
            .part(Kind::u8, 0x184)
            .xml("MotionBlur"),
        record("throw", 0x24, 22,
               {vec3("position", 0).xml("TargetAdjustment/Position"), f32("angle", 12).xml("TargetAdjustment/Angle"),
                f32("distance", 16), u16("target_type", 20).named(animation_types())})
            .part(Shape::part_alone)
            .xml("ThrowSource"),
        record("footsteps", 0x28, 4, {u16("frame", 0), u16("foot", 2).named(feet).xml("Type")}).part(Kind::u8, 0x186),
        record("particles", 0x2C, 24,
               {u16("start", 0), u16("end", 2), u16("bone", 4).named(bone_names()), text("name", 8, 16)})
            .part(Kind::u8, 0x187),
        record("sounds", 0x38, 34, {u16("frame", 32).xml("Start"), text("name", 0, 32)}).part(Kind::u32, 0x154),
    };
}

Field attack_bound(std::string_view key, std::size_t offset) {
    return record(key, offset, 32,
                  {u16("frame", 0).initially(none), u8("attack", 2), u8("extent", 3), f32("x", 4), f32("minus_z", 8),
                   f32("height", 12), f32("reach", 16), f32("min_y", 20), f32("max_y", 24), f32("angle", 28)});
}

/// The motion, then what the AI plans with, which follows from it.
std::vector<Field> motion_fields() {
    return {
        u16("frames", 0x16C),
        u16("duration", 0x16E),
        u16("frame_rate", 0x15E).initially(60),
        u16("bone_count", 0x16A).initially(19),
        u16("key_size", 0x160).initially(6),
        f32("heights", 0x0C).part(Shape::part_per_frame),
        vec2("velocities", 0x10).part(Shape::part_per_frame),
        Field{"rotations", 0x34, Kind::rotations}.part(Shape::part_alone),
        record("positions", 0x30, 8, {i16("x", 0), i16("z", 2), u16("height", 4), i16("lowest", 6)})
            .part(Shape::part_per_frame),
        f32("attack_reach", 0x58),
        f32("attack_min_y", 0x5C),
        f32("attack_max_y", 0x60),
        f32("attack_ring", 0x64).times(36),
        attack_bound("first_attack", 0xF4),
        attack_bound("farthest_attack", 0x114),
        record("extents", 0x13C, 12,
               {u16("frame", 0), u16("angle", 2), u16("reach", 4), i16("min_y", 8), i16("max_y", 10)})
            .part(Kind::u32, 0x138),
    };
}

} // namespace

std::vector<Template> animation_templates() {
    Template tram{"TRAM"};
    for (const auto group : {lookup_fields, event_fields, motion_fields}) {
        for (Field& field : group()) {
            tram.fields.push_back(std::move(field));
        }
    }
    return {
        tram,
        {"TRAC",
         {link("parent", 0x18, "TRAC").xml("ParentCollection"),
          record("animations", 0x20, 12, {link("animation", 8, "TRAM"), u16("weight", 0).initially(100)})
              .list(Kind::u16, 0x1E)}},
        {"TRSC", {link("aiming_screens", 0x20, "TRAS").list(Kind::u16, 0x1E)}},
        {"TRAS",
         {link("animation", 0x08, "TRAM"), f32("left_step", 0x0C), f32("right_step", 0x10), u16("left_frames", 0x14),
          u16("right_frames", 0x16), f32("down_step", 0x18), f32("up_step", 0x1C), u16("down_frames", 0x20),
          u16("up_frames", 0x22)}},
    };
}

} // namespace troupe::oni::table
