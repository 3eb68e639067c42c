#pragma once

#include "troupe/core/file.hpp"

#include <array>

/// Sonic Adventure's faces: the animation table, and the two state machines that play it.
namespace troupe::sonic {

inline constexpr int event_rate = 30;    ///< Ticks a second in cutscenes.
inline constexpr int gameplay_rate = 60; ///< Ticks a second in levels.
inline constexpr std::size_t animation_count = 31;

/// `FACETBL`: blend to an expression, from whichever came before.
struct Step {
    std::int8_t ticks = 1;      ///< From 1 to 127.
    std::int8_t expression = 0; ///< From 0.

    bool operator==(const Step&) const = default;
};

using Steps = std::vector<Step>;

/// `faceTbl`, by animation ID. An animation has no value if its steps are unknown.
using FaceTable = std::array<std::optional<Steps>, animation_count>;

/// The game's own table, but for Q, whose steps have never been published.
[[nodiscard]] const FaceTable& stock_table();

/// The table in `sonic.exe` or `1ST_READ.BIN`: at its usual address, or else found by search.
[[nodiscard]] FaceTable read_face_table(const File& executable);

[[nodiscard]] int duration(std::span<const Step> steps);

enum class Character { sonic, tails, knuckles, amy, tikal, big, eggman, gamma, super_sonic };

/// How many expressions the character's event head has; 0 if it has none.
[[nodiscard]] int expression_count(Character character);

/// The square root of the area between the lips, where 1 is the largest of the four speech shapes.
/// It is 0 for an expression that the head lacks.
[[nodiscard]] float mouth_opening(Character character, int expression);

/// The C library's `rand()`, which decides when an idle face blinks.
struct Random {
    std::uint32_t state = 1;

    /// From 0 to 32767.
    int next();
};

/// `facewk`, the state of a cutscene's face string.
struct FaceWork {
    std::int8_t old_face = 0;             ///< `old`
    std::int8_t new_face = 0;             ///< `__new`
    std::int16_t frame_count = 0;         ///< `nbFrame`: the step's length, or 0 without an event face.
    std::int16_t frame = 0;               ///< Ticks into the step.
    std::optional<std::string_view> data; ///< `dataPtr`: the unread text.
    std::span<const Step> table;          ///< `tablePtr`: the unread steps.
};

/// `PL_FACE`, the state of a gameplay face and the output of both paths.
struct PlayerFace {
    std::int8_t last_face = 0;    ///< `lastface`
    std::int8_t face = 0;         ///< `face`
    std::size_t table_point = 0;  ///< `tblpoint`
    float frame = 0;              ///< The weight of `face`.
    float frame_speed = 0;        ///< `framespeed`
    const Steps* table = nullptr; ///< `tbl`
};

/// What is drawn: the normal head, or the event head at `from` × (1 − weight) + `to` × weight.
struct Pose {
    bool event_head = false;
    int from = 0;
    int to = 0;
    float weight = 0;

    bool operator==(const Pose&) const = default;
};

[[nodiscard]] float mouth_opening(Character character, const Pose& pose);

/// One character's face task. Like the game, it copies no table, string or steps, so they must outlive it.
/// Where the game would read past its data, or needs steps that are unknown, it throws an Error.
class FaceTask {
public:
    enum class Mode { starting, idle, next_step, gameplay, event };

    explicit FaceTask(const FaceTable& table, Mode mode = Mode::idle) : table_(&table), mode_(mode) {}
    explicit FaceTask(FaceTable&&, Mode = Mode::idle) = delete;

    void set_face(std::string_view string); ///< `EV_SetFace`
    void clear_face();                      ///< `EV_ClrFace`
    void change_face(std::size_t id);       ///< `PFaceChange`
    void cancel_face();                     ///< `PFaceCancel`

    /// Plays any steps and then resets the head, as a mod does by pointing `tablePtr` at them.
    void set_steps(std::span<const Step> steps);

    /// `PlayerFaceMotionExec`. Returns the character of the string that it began to play, if any.
    std::optional<char> tick(Random& random);

    [[nodiscard]] Mode mode() const { return mode_; }
    [[nodiscard]] const FaceWork& work() const { return work_; }
    [[nodiscard]] const PlayerFace& player_face() const { return face_; }
    [[nodiscard]] const Pose& pose() const { return pose_; }

private:
    std::optional<char> advance_event(Random& random);
    std::optional<char> start_letter(Random& random);
    void run_starting();
    void run_idle();
    void run_next_step();
    void run_gameplay();
    void run_event();
    void show_blend();
    void show_normal_head();

    const FaceTable* table_;
    Mode mode_;
    FaceWork work_;
    PlayerFace face_;
    Pose pose_;
};

} // namespace troupe::sonic
