#include "voice_hook.hpp"

#include "game.hpp"
#include "log.hpp"
#include "system.hpp"

namespace sadx {
namespace {

using Player = int32_t(const char* path);

/// The instruction `call rel32`.
struct [[gnu::packed]] Call {
    static constexpr uint8_t expected_opcode = 0xE8;

    uint8_t opcode;
    uint32_t distance; ///< From the end of the instruction.

    [[nodiscard]] uintptr_t end() const { return reinterpret_cast<uintptr_t>(this + 1); }
    [[nodiscard]] uintptr_t target() const { return end() + distance; }
    void point_at(Player* player) { distance = reinterpret_cast<uintptr_t>(player) - end(); }
};

VoiceListener voice_listener = nullptr;
game::At<Player> earlier_players[2];

/// The number in `…\0400.wma`, or `voice_count` if the name is no voice of the game's.
uint32_t id_in(const char* path) {
    const char* name = path;
    for (; *path != 0; ++path) {
        name = *path == '\\' || *path == '/' ? path + 1 : name;
    }
    uint32_t id = 0;
    const char* digit = name;
    for (; *digit >= '0' && *digit <= '9' && id < voice_count; ++digit) {
        id = id * 10 + (*digit - '0');
    }
    return digit != name && *digit == '.' ? id : voice_count;
}

template <Language language> int32_t play_and_listen(const char* path) {
    const uint32_t id = path != nullptr ? id_in(path) : voice_count;
    const int32_t result = earlier_players[static_cast<int>(language)].get()(path);
    if (result != 0) {
        voice_listener(language, id);
    } else {
        log("problem: the game could not play voice ", FourDigits{id}, "; a WAV needs the Mod Loader's BASS option");
    }
    return result;
}

bool is_as_expected(const Call& call) {
    if (call.opcode != Call::expected_opcode) {
        log("problem: ", address_of(&call), " has the byte ", Hex{call.opcode}, ", and not a call (0xE8)");
        return false;
    }
    if (!is_readable(call.target())) {
        log("problem: the call at ", address_of(&call), " leads to ", Hex{call.target()}, ", where there is no code");
        return false;
    }
    log("the call at ", address_of(&call), " leads to ", Hex{call.target()},
        call.target() == game::stock_voice_player ? ", the game's own player" : ", in the Mod Loader or a mod");
    return true;
}

} // namespace

bool hook_voices(VoiceListener listener) {
    Call& japanese = game::At<Call>{game::voice_calls[0]}.get();
    Call& english = game::At<Call>{game::voice_calls[1]}.get();
    const bool japanese_is_good = is_as_expected(japanese);
    if (!is_as_expected(english) || !japanese_is_good) {
        return false;
    }

    // The two lie in one page, so both become writable or neither does.
    const uint32_t size = english.end() - game::voice_calls[0];
    uint32_t protection = 0;
    if (windows::VirtualProtect(&japanese, size, windows::page_execute_readwrite, &protection) == 0) {
        log("problem: the game's code can't be changed (Windows error ", windows::GetLastError(), ")");
        return false;
    }
    voice_listener = listener;
    earlier_players[0] = {japanese.target()};
    earlier_players[1] = {english.target()};
    japanese.point_at(play_and_listen<Language::japanese>);
    english.point_at(play_and_listen<Language::english>);
    windows::VirtualProtect(&japanese, size, protection, &protection);
    windows::FlushInstructionCache(windows::GetCurrentProcess(), &japanese, size);
    return true;
}

} // namespace sadx
