#include "game.hpp"

namespace stand_in {
namespace {

constexpr Address player_tasks = 0x3B42E30;
constexpr Address player_works = 0x3B3CDF0;
constexpr Address task_lists = 0x3ABDBC4;
constexpr Address destroy_task = 0x40B570;
constexpr Address usual_face_exec = 0x440560;

constexpr uint32_t task_size = 0x34;
constexpr uint32_t exec_at = 0x10;
constexpr uint32_t twp_at = 0x20;
constexpr uint32_t mwp_at = 0x24;

struct Actor {
    bool is_there = false;
    uint32_t quirks = 0;
    uint32_t list = 0;
    Address face_task = 0; ///< 0 once it has died.
    Address own_exec = 0;
    Address covered_exec = 0;
    bool dies = false;
    uint32_t turns = 0; ///< Of the face task, in this tick.
    Face face;
    Address blocks[6]{}; ///< All its other memory.
};

Actor actors[8];
Address last_face_tasks[8];

Actor& owner_of(Address task) {
    for (Actor& actor : actors) {
        if (actor.face_task == task) {
            return actor;
        }
    }
    require(false, "only a living face task runs");
    return actors[0];
}

/// Each list starts with a task that has nothing to do with faces.
void link_lists() {
    static Address heads[8];
    for (uint32_t list = 0; list < 8; ++list) {
        heads[list] = heads[list] != 0 ? heads[list] : allocate(task_size);
        Address last = heads[list];
        Address end = heads[list];
        for (const Actor& actor : actors) {
            if (actor.face_task != 0 && actor.list == list) {
                last = at<Address>(last) = actor.face_task;
                end = (actor.quirks & open_list) != 0 ? 0 : end;
            } else if ((actor.quirks & tangled_list) != 0 && list == 0) {
                end = last = at<Address>(last) = actor.blocks[0];
            }
        }
        at<Address>(last) = end;
        at<Address>(task_lists + 4 * list) = list == 1 && last == heads[list] ? 0 : heads[list];
    }
}

void free_face_task(Address task) {
    owner_of(task).face_task = 0;
    link_lists();
    release(task, task_size);
}

void run_face(Address task, Address exec) {
    Actor& actor = owner_of(task);
    require(exec == actor.own_exec, "a face task runs its own exec");
    require(at<Address>(task + exec_at) != destroy_task, "a dying task doesn't run");
    require(++actor.turns <= 4, "wrappers don't call each other in a circle");
    if ((actor.quirks & advances_elsewhere) == 0) {
        advance_event_face(actor.face);
    }
    choose_head(actor.face);
    if (actor.dies) {
        at<Address>(task + exec_at) = destroy_task;
    }
}

void run_usual_face(Address task) {
    run_face(task, usual_face_exec);
}

void run_own_face(Address task) {
    run_face(task, address_of(run_own_face));
}

void run_covered_face(Address task) {
    at<void(Address)>(owner_of(task).covered_exec)(task);
}

void report(uint32_t tick, uint32_t slot, const Actor& actor) {
    const Face& face = actor.face;
    const bool is_wrapped = actor.face_task != 0 && at<Address>(actor.face_task + exec_at) != actor.own_exec;
    const auto& work = at<uint32_t[4]>(face.work);
    // The string's address differs between runs, so its next letters stand for it.
    say("tick", tick, slot, face.letter, actor.turns, is_wrapped ? 1 : 0, face.has_event_head ? 1 : 0, face.from,
        face.to, __builtin_bit_cast(uint32_t, face.weight), work[0], work[1],
        work[2] != 0 ? &at<const char>(work[2]) : "null", work[3], random_state);
}

} // namespace

void start_tasks() {
    plant_jump(destroy_task, address_of(free_face_task));
    plant_jump(usual_face_exec, address_of(run_usual_face));
    link_lists();
}

void spawn(uint32_t slot, Address player_exec, uint32_t list, uint32_t quirks) {
    Actor& actor = actors[slot] = {.is_there = true, .quirks = quirks, .list = list};
    uint32_t blocks = 0;
    const auto block = [&](uint32_t size) { return actor.blocks[blocks++] = allocate(size); };
    const auto unless = [&](Quirk quirk, Address address) { return (quirks & quirk) != 0 ? 0 : address; };

    const Address task = at<Address>(player_tasks + 4 * slot) = block(task_size);
    const Address task_work = at<Address>(task + twp_at) = block(0x40);
    const Address event_work = block(0x7C);
    const Address player_work = block(0x74);
    actor.face = {.work = event_work + 0x5C, .player = block(0x20)};
    at<Address>(task + exec_at) = player_exec;
    at<Address>(task_work + 0x3C) = unless(no_event_work, event_work);
    at<Address>(player_work + 0x70) = unless(no_player_face, actor.face.player);
    at<Address>(player_works + 4 * slot) = unless(no_player_work, player_work);

    if ((quirks & no_face_task) == 0) {
        actor.face_task = (quirks & same_address) != 0 ? last_face_tasks[slot] : allocate(task_size);
        last_face_tasks[slot] = actor.face_task;
        protect(actor.face_task, task_size, read_write);
        actor.own_exec = (quirks & own_face_exec) != 0 ? address_of(run_own_face) : usual_face_exec;
        at<Address>(actor.face_task + exec_at) = actor.own_exec;
        at<Address>(actor.face_task + mwp_at) = unless(face_not_in_mwp, actor.face.player);
    }
    link_lists();
}

void remove_actor(uint32_t slot) {
    const Actor actor = actors[slot];
    if (actor.face_task != 0) {
        free_face_task(actor.face_task);
    }
    actors[slot] = {};
    link_lists();
    at<Address>(player_tasks + 4 * slot) = at<Address>(player_works + 4 * slot) = 0;
    for (const Address block : actor.blocks) {
        if (block != 0) {
            release(block, 1);
        }
    }
}

void kill_face_task(uint32_t slot, bool by_itself) {
    actors[slot].dies = true;
    if (!by_itself) {
        at<Address>(actors[slot].face_task + exec_at) = destroy_task;
    }
}

void cover_face_task(uint32_t slot, bool covers) {
    Actor& actor = actors[slot];
    auto& exec = at<Address>(actor.face_task + exec_at);
    actor.covered_exec = covers ? exec : actor.covered_exec;
    exec = covers ? address_of(run_covered_face) : actor.covered_exec;
}

void set_face(uint32_t slot, const char* string) {
    const Address work = actors[slot].face.work;
    at<const char*>(work + 8) = string;
    if (at<int16_t>(work + 2) == 0) {
        at<int16_t>(work) = at<int16_t>(work + 4) = 0;
        at<int16_t>(work + 2) = 1;
    }
}

void clear_face(uint32_t slot) {
    clear_event_face(actors[slot].face);
}

void change_face(uint32_t slot, int32_t animation) {
    at<Address>(actors[slot].face.player + 0x0C) = animation < 0 ? 0 : animation_at(animation);
}

void run_tasks(uint32_t tick) {
    for (uint32_t slot = 0; slot < 8; ++slot) {
        Actor& actor = actors[slot];
        actor.turns = 0;
        if ((actor.quirks & advances_elsewhere) != 0) {
            advance_event_face(actor.face);
        }
        if (actor.face_task != 0) {
            at<void(Address)>(at<Address>(actor.face_task + exec_at))(actor.face_task);
        }
        if (actor.is_there) {
            report(tick, slot, actor);
        }
    }
}

} // namespace stand_in
