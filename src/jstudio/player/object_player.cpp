#include "jstudio/player/object_player.hpp"

#include "jstudio/archive/resources.hpp"
#include "jstudio/rules.hpp"
#include "jstudio/stb/paragraph.hpp"
#include "jstudio/stb/pointers.hpp"

#include <cmath>
#include <numbers>
#include <set>

namespace troupe::jstudio {
namespace {

constexpr float unknown_value = std::numeric_limits<float>::quiet_NaN();

/// The values that an object has before its sequence sets them. Those of cameras and actors are the game's,
/// so these stand in for them.
struct Start {
    Kind kind;
    std::uint8_t first;
    std::uint8_t count;
    float value;
};

constexpr auto starts = std::to_array<Start>({
    {Kind::camera, property::position_x, 3, 0},
    {Kind::camera, property::target_x, 3, 0},
    {Kind::camera, property::roll, 1, 0},
    {Kind::camera, property::fov, 1, 45},
    {Kind::camera, property::near_plane, 1, 1},
    {Kind::camera, property::far_plane, 1, 12800},
    {Kind::actor, property::translation_x, 3, 0},
    {Kind::actor, property::rotation_x, 3, 0},
    {Kind::actor, property::scale_x, 3, 1},
    {Kind::actor, property::animation_frame, 1, 0},
    {Kind::actor, property::transition, 1, 0},
    {Kind::sound, property::position_x, 3, 0},
    {Kind::particle, property::translation_x, 3, 0},
    {Kind::particle, property::rotation_x, 3, 0},
    {Kind::particle, property::scale_x, 3, 1},
    {Kind::particle, property::color_r, 4, 255},
    {Kind::light, property::position_x, 3, 0},
    {Kind::light, property::target_x, 3, 0},
});

/// The vectors that the origin moves, each with the switch that puts a parent in the origin's place.
constexpr auto placed_points = std::to_array<std::pair<std::uint8_t, std::uint8_t>>({
    {property::translation_x, property::parent_enabled},
    {property::position_x, property::parent_enabled},
    {property::target_x, property::target_parent_enabled},
});

bool is_color(std::size_t slot) {
    return (slot >= property::color_r && slot < property::color) ||
           (slot >= property::color2_r && slot < property::transition);
}

/// Of all values, only a Wind Waker fade's becomes an event.
bool is_recorded(std::size_t slot, Recording recording) {
    return recording == Recording::everything || slot == property::fade_in || slot == property::fade_out;
}

float to_float(double value) {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    const bool overflows = std::abs(value) > std::numeric_limits<float>::max();
    return overflows ? (value < 0 ? -infinity : infinity) : static_cast<float>(value);
}

} // namespace

void Stage::crash(Finding finding) {
    if (!std::exchange(crashed, true)) {
        performance.findings.push_back(std::move(finding));
    }
}

bool Stage::spend(std::uint64_t cost) {
    steps += cost;
    if (steps > limits::cutscene_steps || performance.events.size() > limits::cutscene_events) {
        crash(rules::work_limit.at("", "playback stops at tick {}, past troupe's limit of {} steps or {} paragraphs",
                                   tick, limits::cutscene_steps, limits::cutscene_events));
    }
    return !crashed;
}

ObjectPlayer::ObjectPlayer(Stage& stage, std::size_t block)
    : stage_(&stage), object_(&object_at(stage.stb, block)), block_(block), flows_(flow_of(*object_)),
      flags_(object_->kind == Kind::control ? 0 : object_->flags), clip_frames_(stage.setting.clip_frames) {
    shown_.fill(unknown_value);
    for (const Start& start : starts) {
        if (start.kind == object_->kind) {
            std::fill_n(&shown_[start.first], start.count, start.value);
        }
    }
    find_slots();
}

void ObjectPlayer::find_slots() {
    std::set<std::size_t> used;
    for (std::size_t slot = 0; slot < slot_count; ++slot) {
        if (!std::isnan(shown_[slot]) || (object_->kind == Kind::light && slot >= direction_slot)) {
            used.insert(slot);
        }
    }
    for (const Command& command : object_->sequence) {
        for (const Paragraph& paragraph : command.paragraphs) {
            const std::optional<Assignment> assignment = effective_assignment(paragraph, object_->kind, stage_->game);
            const Form form = assignment ? assignment->property->form : Form::trigger;
            for (std::size_t i = 0;
                 (form == Form::value || form == Form::boolean) && i < assignment->property->components; ++i) {
                used.insert(assignment->property->first + i);
            }
        }
    }
    slots_.assign(used.begin(), used.end());
}

bool ObjectPlayer::advance(std::uint32_t frames) {
    bool waited = false;
    std::size_t without_wait = 0;
    for (bool look_again = true; !stage_->crashed;) {
        if (look_again && (flags_ & inactive_flag) != 0) {
            return true;
        }
        if (look_again && (stage_->held || suspension > 0)) {
            update(frames);
            return true;
        }
        if (!next_) {
            if (!waited) {
                update(0);
            }
            running_ = false;
            return false;
        }
        if (!running_) {
            begin();
        }
        if (wait_ == 0) {
            execute();
        }
        look_again = wait_ == 0;
        if (look_again) {
            if (++without_wait > flows_.size() && next_ && suspension <= 0) {
                stage_->crash(rules::loop_without_wait.at(pointer(), "a loop has no wait, so the game hangs"));
            }
            continue;
        }
        const std::uint32_t passed = std::min(frames, wait_);
        waited = true;
        without_wait = 0;
        frames -= passed;
        wait_ -= passed;
        frame_ += passed;
        update(passed);
        if (wait_ != 0) {
            return true;
        }
    }
    return false;
}

void ObjectPlayer::begin() {
    running_ = true;
    for (const std::uint8_t slot : slots_) {
        if (slot < property::count && !std::isnan(shown_[slot])) {
            values_[slot].parameter = shown_[slot];
            start(slot, Operation::immediate);
        }
    }
    // The game's own position goes through the origin's inverse, but the yaw is added, as it is on the way out.
    const bool starts_from_game = object_->kind == Kind::camera || object_->kind == Kind::actor;
    if (stage_->origin && starts_from_game) {
        const Vector local = to_local(*stage_->origin, {});
        for (const auto& point : placed_points) {
            for (std::size_t axis = 0; axis < 3; ++axis) {
                values_[point.first + axis].parameter = local[axis];
            }
        }
        values_[property::rotation_y].parameter += stage_->origin->yaw;
    }
    for (Value& value : values_) {
        value.current = value.parameter;
    }
}

void ObjectPlayer::execute() {
    command_ = *next_;
    if (command_ >= flows_.size()) {
        stage_->crash(rules::no_end.at(block_pointer(stage_->stb, block_),
                                       "the sequence has no end, so the game runs whatever follows it"));
        return;
    }
    const Command& command = object_->sequence[command_];
    const Flow& flow = flows_[command_];
    if (!stage_->spend(1 + command.paragraphs.size())) {
        return;
    }
    if (command.code == Code::flags) {
        flags_ = apply_flags(flags_, command.argument);
    } else if (command.code == Code::suspend) {
        suspension += signed_argument(command);
        record(nullptr);
    }
    for (const Paragraph& paragraph : command.paragraphs) {
        apply(paragraph);
    }
    wait_ = flow.wait;
    next_ = command.code == Code::end ? std::nullopt : std::optional(flow.next.value_or(flows_.size()));
    if (flow.jumps && !flow.next) {
        stage_->crash(
            rules::bad_jump.at(pointer(), "the jump lands on no command, so the game runs whatever is there"));
    }
}

void ObjectPlayer::apply(const Paragraph& paragraph) {
    if (paragraph.type == reserved::flags && paragraph.content.size() >= 4) {
        flags_ = apply_flags(flags_, word_of(paragraph));
    } else if (paragraph.type == reserved::data || paragraph.type == reserved::data_with_id) {
        // Its cue holds a copy.
        if (stage_->spend(8 * paragraph.content.size())) {
            record(&paragraph);
        }
    } else if (const auto assignment = effective_assignment(paragraph, object_->kind, stage_->game)) {
        record(&paragraph);
        if (!assignment->drives(stage_->game)) {
            act(*assignment);
            return;
        }
        for (std::size_t i = 0; i < assignment->property->components; ++i) {
            drive(*assignment, i);
        }
    }
}

void ObjectPlayer::act(const Assignment& assignment) {
    const Property& property = *assignment.property;
    stage_->steps += 8 * assignment.paragraph->content.size();
    if (property.form == Form::boolean) {
        shown_[property.value] = word_of(*assignment.paragraph) != 0 ? 1 : 0;
        changed_ = reparented_ = true;
    } else if (property.value == property::animation_mode) {
        animation_mode_ = word_of(*assignment.paragraph);
    } else if (property.value == property::animation) {
        const Resource* clip = clip_of(*object_, word_of(*assignment.paragraph), stage_->setting, stage_->game);
        clip_frames_ =
            clip != nullptr && clip->frames != 0 ? static_cast<float>(clip->frames) : stage_->setting.clip_frames;
    }
}

void ObjectPlayer::drive(const Assignment& assignment, std::size_t component) {
    const std::size_t slot = assignment.property->first + component;
    const Paragraph& paragraph = *assignment.paragraph;
    Value& value = values_[slot];
    value.source = &paragraph;
    if (assignment.operation == Operation::curve) {
        value.curve = word_of(paragraph, component);
    } else if (assignment.operation == Operation::curve_name) {
        value.curve = stage_->curves.find(as_text(paragraph.content)).value_or(stage_->curves.size());
    } else if (assignment.operation != Operation::stop) {
        value.parameter = word_of<float>(paragraph, component);
    }
    start(slot, assignment.operation);
}

void ObjectPlayer::start(std::size_t slot, Operation operation) {
    values_[slot].drive = operation;
    values_[slot].age = 0;
    const auto position = std::lower_bound(driven_.begin(), driven_.end(), slot);
    if (position == driven_.end() || *position != slot) {
        driven_.insert(position, static_cast<std::uint8_t>(slot));
    }
}

void ObjectPlayer::update(std::uint32_t frames) {
    if (!running_ || (driven_.empty() && !reparented_)) {
        return;
    }
    for (const std::uint8_t slot : driven_) {
        Value& value = values_[slot];
        value.age += frames;
        const double seconds = value.age * seconds_per_tick;
        if (value.drive == Operation::stop) {
            continue;
        }
        if (value.drive == Operation::immediate) {
            value.current = value.parameter;
            value.drive = Operation::stop;
        } else if (value.drive == Operation::rate) {
            value.current = to_float(value.parameter * seconds);
        } else if (value.curve >= stage_->curves.size()) {
            stage_->crash(rules::missing_curve.at(pointer(), "a value follows a missing curve, so the game crashes"));
        } else if (stage_->spend(stage_->curves.cost(value.curve)) && is_recorded(slot, stage_->recording)) {
            value.current = to_float(stage_->curves.evaluate(value.curve, seconds));
        }
        hand_over(slot);
    }
    std::erase_if(driven_, [&](std::uint8_t slot) { return values_[slot].drive == Operation::stop; });
    place();
    changed_ = true;
    reparented_ = false;
}

void ObjectPlayer::hand_over(std::size_t slot) {
    const Value& value = values_[slot];
    const Form form = slot < property::fade_in ? Form::value : find_property(static_cast<std::uint32_t>(slot))->form;
    if (form == Form::fade) {
        record(value.source, value.current);
    } else if (form == Form::boolean) {
        shown_[slot] = value.current >= 0.5F ? 1 : 0;
    } else if (is_color(slot)) {
        shown_[slot] = std::trunc(std::clamp(value.current, 0.0F, 255.0F));
    } else {
        shown_[slot] = slot == property::animation_frame ? clip_frame(value.current) : value.current;
    }
    // A light's angles have the highest numbers, so they win within one update.
    if (slot == property::theta || slot == property::phi || (slot >= property::position_x && slot < property::target)) {
        aims_by_angles_ = slot >= property::theta;
    }
}

float ObjectPlayer::clip_frame(float frame) {
    Findings& findings = stage_->performance.findings;
    if (clip_frames_ == 0 && animation_mode_ != 0 && findings.empty()) {
        findings.push_back(
            rules::unknown_clip_length.at(block_pointer(stage_->stb, block_),
                                          "the animation mode depends on the clip's length, which is taken as 0"));
    }
    if ((animation_mode_ >> 8U & 0xFFU) == 1) {
        frame = clip_frames_ - frame;
    }
    return clip_frames_ > 0 ? static_cast<float>(apply_outside(animation_mode_ & 0xFFU, frame, clip_frames_)) : frame;
}

Vector ObjectPlayer::current(std::size_t first) const {
    return {values_[first].current, values_[first + 1].current, values_[first + 2].current};
}

void ObjectPlayer::place() {
    if (const std::optional<Origin>& origin = stage_->origin) {
        const auto is_placed = [&](std::size_t parent) {
            return stage_->game == Game::wind_waker || shown_[parent] != 1;
        };
        for (const auto& [first, parent] : placed_points) {
            const Vector point = is_placed(parent) ? to_world(*origin, current(first)) : current(first);
            std::copy(point.begin(), point.end(), &shown_[first]);
        }
        shown_[property::rotation_y] =
            values_[property::rotation_y].current + (is_placed(property::parent_enabled) ? origin->yaw : 0);
    }
    if (object_->kind == Kind::light) {
        aim_light();
    }
}

void ObjectPlayer::aim_light() {
    constexpr float radian = std::numbers::pi_v<float> / 180;
    const float theta = values_[property::theta].current * radian;
    const float phi = values_[property::phi].current * radian;
    const Vector from = current(property::position_x);
    const Vector to = current(property::target_x);
    Vector direction = aims_by_angles_
                           ? Vector{std::cos(phi) * std::sin(theta), std::sin(phi), std::cos(phi) * std::cos(theta)}
                           : Vector{to[0] - from[0], to[1] - from[1], to[2] - from[2]};
    if (stage_->origin) {
        direction = to_world({.yaw = stage_->origin->yaw}, direction);
    }
    std::copy(direction.begin(), direction.end(), &shown_[direction_slot]);
}

void ObjectPlayer::record(const Paragraph* paragraph, std::optional<float> fired) {
    stage_->performance.events.push_back(
        {std::max<std::size_t>(stage_->tick, 1), frame_, block_, command_, paragraph, fired});
}

std::string ObjectPlayer::pointer() const {
    return step_pointer(stage_->stb, block_, command_);
}

} // namespace troupe::jstudio
