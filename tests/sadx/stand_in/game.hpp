#pragma once

#include "machine.hpp"

/// A model of the game and its Mod Loader, from docs/formats/sonic-dub.md and sonic-adventure.md.
namespace stand_in {

// sound.cpp: the program's memory, and its voices.
void map_game();
void plant_jump(Address from, Address to);
void play_voice(uint32_t language, const char* path);
void add_other_voice_hook();
inline int32_t voice_status = 5;
inline int32_t player_result = 1;

// mod_loader.cpp
inline int32_t loader_version = 30; ///< Below 0, `Init` gets no helpers.
void supply_file(const char* game_path, int32_t mod);
void load_mod(const char* folder, const char16_t* windows_folder, const char* ansi_path);
void call_mods(const char* event);

// tasks.cpp
enum Quirk : uint32_t {
    no_player_work = 1,
    no_player_face = 2,
    no_event_work = 4,
    no_face_task = 8,
    face_not_in_mwp = 16,
    advances_elsewhere = 32, ///< Another task than the face's advances `facewk`.
    own_face_exec = 64,      ///< As Tails has.
    open_list = 128,         ///< The list ends in null, and isn't a ring.
    tangled_list = 256,      ///< An earlier list has a ring that leaves out its head.
    same_address = 512,      ///< The face task takes the memory of the slot's last one.
};

void start_tasks();
void spawn(uint32_t slot, Address player_exec, uint32_t list, uint32_t quirks);
void remove_actor(uint32_t slot);

/// The face task dies on its next turn: at once, or after it has run once more.
void kill_face_task(uint32_t slot, bool by_itself);

/// Another mod puts its own function over the face task's, or takes it away again.
void cover_face_task(uint32_t slot, bool covers);

void set_face(uint32_t slot, const char* string);
void clear_face(uint32_t slot);
void change_face(uint32_t slot, int32_t animation); ///< -1 cancels it.

/// Runs every task once, and says what each actor shows.
void run_tasks(uint32_t tick);

// face.cpp: the two state machines.
struct Face {
    Address work = 0;   ///< `facewk`
    Address player = 0; ///< `PL_FACE`
    int32_t mode = 1;
    char letter[2] = "-";
    bool has_event_head = false;
    int32_t from = 0;
    int32_t to = 0;
    float weight = 0;
};

inline uint32_t random_state = 1;
void advance_event_face(Face& face);
void choose_head(Face& face);
void clear_event_face(Face& face);
Address animation_at(int32_t id);

} // namespace stand_in
