#pragma once

#include "dub_data.hpp"

#include <stddef.h>

/// The Mod Loader's interface.
namespace sadx {

/// `ModInfo`
struct ModInfo {
    int32_t version;
    uint32_t unused[9];
};

/// `HelperFunctions`. It grows with the loader, so a field is there only from a certain version.
struct Helpers {
    static constexpr int32_t durations_since = 14;
    static constexpr int32_t file_mod_index_since = 30;

    int32_t version;
    void* unused[30];
    void (*register_english_duration)(uint16_t id, uint16_t milliseconds);
    void (*register_japanese_duration)(uint16_t id, uint16_t milliseconds);
    void* unused_too[13];
    int32_t (*file_mod_index)(const char* game_path); ///< The mod that supplies a file, or -1.
};

static_assert(sizeof(ModInfo) == 40);
static_assert(offsetof(Helpers, register_english_duration) == 0x7C && offsetof(Helpers, file_mod_index) == 0xB8);

/// Takes out of the dub each voice whose sound the game will get from somewhere else.
void drop_lost_voices(Dub& dub, const Helpers& helpers, int32_t own_index);

/// This has an effect only during `Init`.
void register_durations(Dub& dub, const Helpers& helpers);

} // namespace sadx
