#include "game.hpp"

namespace stand_in {
namespace {

constexpr Address image_start = 0x400000;
constexpr Address code_end = 0x7DB000;
constexpr Address image_end = 0x3C00000;
constexpr Address voice_calls[] = {0x4254F4, 0x425569};
constexpr Address stock_player = 0x40CE30;
constexpr uint8_t call_opcode = 0xE8;
constexpr uint8_t jump_opcode = 0xE9;

Address hooked_players[2];

void plant(Address from, uint8_t opcode, Address to) {
    const uint32_t distance = to - from - 5;
    poke(from, &opcode, 1);
    poke(from + 1, &distance, 4);
}

int32_t play(const char* path) {
    say("played", path);
    voice_status = player_result != 0 ? 3 : voice_status;
    return player_result;
}

int32_t status() {
    return voice_status;
}

void print_debug(const char* format, const char* text) {
    require(equal(format, "troupe dub: %s\n"), "a line is never the format");
    say("debug", text);
}

template <int language> int32_t other_hook(const char* path) {
    say("hooked", language);
    return at<int32_t(const char*)>(hooked_players[language])(path);
}

} // namespace

void plant_jump(Address from, Address to) {
    plant(from, jump_opcode, to);
}

void map_game() {
    map(image_start, code_end - image_start, execute_read);
    map(code_end, image_end - code_end, read_write);
    plant_jump(0x401000, address_of(print_debug));
    plant_jump(stock_player, address_of(play));
    plant_jump(0x40CF20, address_of(status));
    for (const Address call : voice_calls) {
        constexpr uint8_t push_argument[] = {0xFF, 0x74, 0x24, 0x04};
        constexpr uint8_t pop_and_return[] = {0x83, 0xC4, 0x04, 0xC3};
        poke(call - 4, push_argument, 4);
        plant(call, call_opcode, stock_player);
        poke(call + 5, pop_and_return, 4);
    }
    at<int32_t>(0x914788) = -1;
}

void play_voice(uint32_t language, const char* path) {
    say("result", at<int32_t(const char*)>(voice_calls[language] - 4)(path));
}

void add_other_voice_hook() {
    const Address hooks[] = {address_of(other_hook<0>), address_of(other_hook<1>)};
    for (int language = 0; language < 2; ++language) {
        const Address call = voice_calls[language];
        memcpy(&hooked_players[language], &at<char>(call + 1), 4);
        hooked_players[language] += call + 5;
        plant(call, call_opcode, hooks[language]);
    }
}

} // namespace stand_in
