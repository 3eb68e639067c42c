#pragma once

#include "dub_data.hpp"

#include <stddef.h>

/// All that the DLL knows of the 2004 US sonic.exe, the only one that the Mod Loader runs.
/// A structure here has only the fields that the DLL uses. The comments give the game's own names.
namespace sadx::game {

/// Something at a fixed address.
template <class T> struct At {
    uintptr_t address;

    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    [[nodiscard]] T& get() const { return *reinterpret_cast<T*>(address); }
};

/// `facewk`: how far a script's face string has played.
struct FaceWork {
    uint8_t old_face;    ///< `old`
    uint8_t new_face;    ///< `__new`
    int16_t frame_count; ///< `nbFrame`: the step's length, or 0 without an event face.
    int16_t frame;       ///< Ticks into the step.
    int16_t padding;
    const char* data;  ///< `dataPtr`: the rest of the string.
    const Step* table; ///< `tablePtr`: the rest of the letter's steps.
};

/// `PL_FACE`: what the head shows.
struct PlayerFace {
    uint8_t last_face; ///< `lastface`
    uint8_t face;
    uint8_t unused[10];
    const Step* table; ///< `tbl`: a gameplay face.
};

/// `eventwk`
struct EventWork {
    uint8_t unused[0x5C];
    FaceWork face;
};

/// `taskwk`
struct TaskWork {
    uint8_t unused[0x3C];
    EventWork* event; ///< `ewp`
};

/// `playerwk`
struct PlayerWork {
    uint8_t unused[0x70];
    PlayerFace* face; ///< `pfp`
};

struct Task;
using Exec = void (*)(Task*);

/// `task`
struct Task {
    Task* next;
    uint8_t unused[12];
    Exec exec;
    uint8_t unused_too[12];
    TaskWork* work;     ///< `twp`
    const void* motion; ///< `mwp`. A face task keeps its PlayerFace here.
};

static_assert(sizeof(FaceWork) == 16 && offsetof(PlayerFace, table) == 0x0C);
static_assert(offsetof(Task, exec) == 0x10 && offsetof(Task, work) == 0x20 && offsetof(Task, motion) == 0x24);

inline constexpr uint32_t slot_count = 8;
inline constexpr uint32_t list_count = 8;
inline constexpr uint32_t animation_count = 31;

inline constexpr At<Task* [slot_count]> player_tasks { 0x3B42E30 };       ///< `playertp`
inline constexpr At<PlayerWork* [slot_count]> player_works { 0x3B3CDF0 }; ///< `playerpwp`
inline constexpr At<Task* [list_count]> task_lists { 0x3ABDBC4 };
inline constexpr At<const Step* [animation_count]> face_table { 0x91D010 }; ///< `faceTbl`
inline constexpr At<int32_t> current_event{0x914788};                       ///< -1 outside a cutscene.
inline constexpr At<uint32_t> voice_duration{0x3B29CEC};                    ///< What the game waits for, in ms.

inline constexpr At<void(const char* format, ...)> print_debug{0x401000}; ///< `PrintDebug`
inline constexpr At<void(Task*)> destroy_task{0x40B570};                  ///< The `exec` of a task that is dying.
inline constexpr At<void(Task*)> player_face_exec{0x440560};              ///< `PlayerFaceMotionExec`

inline constexpr At<int32_t()> voice_status{0x40CF20};
inline constexpr int32_t status_playing = 3;
inline constexpr int32_t status_stopped = 5;

/// The sound task's two calls of `int play(const char* path)`, by Language.
inline constexpr uintptr_t voice_calls[] = {0x4254F4, 0x425569};
inline constexpr uintptr_t stock_voice_player = 0x40CE30;

/// The `exec` of each character's own task, by Speaker.
inline constexpr uintptr_t player_execs[speaker_count] = {0, 0x49A9B0, 0x461700, 0x47A770, 0x48ABF0, 0x7B40C0};

/// The first of these addresses that can't be read, or 0.
[[nodiscard]] uintptr_t first_missing_address();

/// A character who is in the scene now. Tasks die with their scene, so never keep this for a later tick.
struct Actor {
    const char* fault = nullptr; ///< Why there is no face to move. If it is null, the rest is valid.
    uint32_t slot = 0;
    PlayerFace* face = nullptr;
    FaceWork* work = nullptr;
};

[[nodiscard]] Actor find_actor(Speaker speaker);

struct FoundTask {
    Task* task = nullptr;
    uint32_t list = 0;
};

/// The first living task that `matches`.
template <class Matches> [[nodiscard]] FoundTask find_task(const Matches& matches) {
    // Far more than the game has room for. It ends the search in a list that another mod has tangled.
    constexpr uint32_t longest_list = 20'000;
    for (uint32_t list = 0; list < list_count; ++list) {
        Task* const head = task_lists.get()[list];
        Task* task = head;
        for (uint32_t seen = 0; task != nullptr && seen < longest_list; ++seen) {
            if (matches(*task)) {
                return {task, list};
            }
            task = task->next == head ? nullptr : task->next;
        }
    }
    return {};
}

inline constexpr char no_letter = '-';
inline constexpr char unknown_letter = '?';

/// The letter of its face string that a script is playing.
[[nodiscard]] char stock_letter(const FaceWork& work);

} // namespace sadx::game
