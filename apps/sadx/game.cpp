#include "game.hpp"

#include "system.hpp"

namespace sadx::game {

uintptr_t first_missing_address() {
    const uintptr_t addresses[] = {voice_calls[0],       voice_calls[1],        voice_status.address,
                                   player_tasks.address, player_works.address,  task_lists.address,
                                   face_table.address,   current_event.address, voice_duration.address};
    for (const uintptr_t address : addresses) {
        if (!is_readable(address)) {
            return address;
        }
    }
    return 0;
}

Actor find_actor(Speaker speaker) {
    for (uint32_t slot = 0; slot < slot_count; ++slot) {
        const Task* const task = player_tasks.get()[slot];
        if (task == nullptr || reinterpret_cast<uintptr_t>(task->exec) != player_execs[static_cast<int>(speaker)]) {
            continue;
        }
        const PlayerWork* const player = player_works.get()[slot];
        if (player == nullptr || player->face == nullptr) {
            return {player == nullptr ? "the speaker has no playerwk" : "the speaker has no pfp"};
        }
        if (task->work == nullptr || task->work->event == nullptr) {
            return {"the speaker has no ewp"};
        }
        return {nullptr, slot, player->face, &task->work->event->face};
    }
    return {"the speaker is in no slot"};
}

// The game doesn't keep the letter. But `tablePtr` lies after the first step of that letter, and not past its end.
char stock_letter(const FaceWork& work) {
    if (work.frame_count == 0 || work.table == nullptr) {
        return no_letter;
    }
    const Step* step = nullptr;
    char letter = unknown_letter;
    for (uint32_t id = 0; id < animation_count; ++id) {
        const Step* const first = face_table.get()[id];
        if (first < work.table && first > step) {
            step = first;
            letter = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcde"[id];
        }
    }
    while (step != nullptr && step < work.table && step->ticks != 0) {
        ++step;
    }
    return step == work.table ? letter : unknown_letter;
}

} // namespace sadx::game
