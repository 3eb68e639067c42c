#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "sonic/face/table.hpp"

#include <algorithm>

namespace troupe::sonic {
namespace {

/// An idle face rests if `rand()` is below this, and blinks otherwise.
constexpr int rest_below = 24576;

} // namespace

int Random::next() {
    state = state * 214013U + 2531011U;
    return static_cast<int>((state >> 16U) & 0x7fffU);
}

void FaceTask::set_face(std::string_view string) {
    work_.data = before_nul(string);
    if (work_.frame_count == 0) {
        work_.old_face = work_.new_face = 0;
        work_.frame = 0;
        work_.frame_count = 1;
    }
}

void FaceTask::clear_face() {
    work_.data.reset();
    work_.table = {};
    work_.frame_count = 0;
}

void FaceTask::change_face(std::size_t id) {
    face_.table = &steps_of(*table_, id);
}

void FaceTask::cancel_face() {
    face_.table = nullptr;
}

void FaceTask::set_steps(std::span<const Step> steps) {
    clear_face();
    set_face("0");
    work_.table = steps;
}

std::optional<char> FaceTask::tick(Random& random) {
    const std::optional<char> letter = advance_event(random);
    switch (mode_) {
    case Mode::starting:
        run_starting();
        break;
    case Mode::idle:
        run_idle();
        break;
    case Mode::next_step:
        run_next_step();
        break;
    case Mode::gameplay:
        run_gameplay();
        break;
    case Mode::event:
        run_event();
        break;
    }
    return letter;
}

std::optional<char> FaceTask::advance_event(Random& random) {
    if (work_.frame_count == 0) {
        return std::nullopt;
    }
    if (++work_.frame < work_.frame_count) {
        return std::nullopt;
    }
    work_.old_face = work_.new_face;
    work_.frame = 0;
    const std::optional<char> letter = work_.table.empty() ? start_letter(random) : std::nullopt;
    if (work_.table.empty()) {
        clear_face();
    } else {
        work_.frame_count = static_cast<std::uint8_t>(work_.table.front().ticks);
        work_.new_face = work_.table.front().expression;
        work_.table = work_.table.subspan(1);
    }
    return letter;
}

/// Takes the string's next character, and points at its steps unless it stops the string.
std::optional<char> FaceTask::start_letter(Random& random) {
    std::optional<char> letter;
    if (work_.data && !work_.data->empty()) {
        letter = work_.data->front();
        work_.data->remove_prefix(1);
    } else {
        work_.data.reset();
    }

    const int number = letter ? animation_number(*letter) : 0;
    if (number < 0) {
        return letter;
    }
    auto id = static_cast<std::size_t>(number);
    if (id >= animation_count) {
        fail("{} makes the game read entry {} of the face table, past its last, 30",
             in_quotes(std::string(1, letter.value_or(0))), id);
    }
    if (id == 0 || steps_of(*table_, id).empty()) {
        id = random.next() < rest_below ? 0 : 1;
    }
    work_.table = steps_of(*table_, id);
    return letter;
}

void FaceTask::run_starting() {
    face_.table_point = 0;
    if (face_.table != nullptr) {
        run_next_step();
    } else {
        show_normal_head();
    }
}

void FaceTask::run_idle() {
    if (work_.frame_count != 0) {
        mode_ = Mode::event;
        run_event();
    } else if (face_.table != nullptr) {
        mode_ = Mode::next_step;
    } else {
        show_normal_head();
    }
}

void FaceTask::run_next_step() {
    face_.last_face = face_.face;
    if (face_.table == nullptr || face_.table_point == face_.table->size()) {
        face_.face = 0;
        face_.table_point = 0;
        face_.table = nullptr;
        show_normal_head();
        return;
    }
    if (face_.table_point > face_.table->size()) {
        fail("PFaceChange keeps the step index, so the game reads step {} of an animation that has {}",
             face_.table_point + 1, counted(face_.table->size(), "step"));
    }
    const Step& step = (*face_.table)[face_.table_point];
    face_.face = step.expression;
    face_.frame = 0;
    face_.frame_speed = 1.0F / static_cast<float>(step.ticks);
    mode_ = Mode::gameplay;
    run_gameplay();
}

void FaceTask::run_gameplay() {
    if (face_.table == nullptr) {
        mode_ = Mode::next_step;
        return;
    }
    // The sum falls just short of 1 for some lengths, which then take a tick more.
    face_.frame = std::min(1.0F, face_.frame + face_.frame_speed);
    show_blend();
    if (face_.frame == 1) {
        ++face_.table_point;
        mode_ = Mode::next_step;
    }
}

void FaceTask::run_event() {
    if (work_.frame_count == 0) {
        mode_ = Mode::idle; // The event head stays as it is for this one tick.
        return;
    }
    face_.last_face = work_.old_face;
    face_.face = work_.new_face;
    face_.frame = static_cast<float>(work_.frame) / static_cast<float>(work_.frame_count);
    show_blend();
}

void FaceTask::show_blend() {
    pose_ = {.event_head = true, .from = face_.last_face, .to = face_.face, .weight = face_.frame};
}

void FaceTask::show_normal_head() {
    face_.frame = face_.frame_speed = 0;
    pose_ = {};
    mode_ = Mode::idle;
}

} // namespace troupe::sonic
