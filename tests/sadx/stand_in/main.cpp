// Reads commands, one a line with tabs between the words, and says what happens. ../driver.py writes them.
#include "game.hpp"
#include "windows.hpp"

namespace stand_in {
namespace {

/// The words stay in memory, as a script's face strings must.
char input[1U << 22U];
char* cursor = input;

uint32_t scene_tick = 0;
uint64_t scene_start = 0;

char* word() {
    char* const start = cursor;
    while (*cursor != '\t' && *cursor != '\n') {
        ++cursor;
    }
    *cursor++ = 0;
    return start;
}

int32_t number() {
    const char* digit = word();
    const bool is_negative = *digit == '-';
    uint32_t value = 0;
    for (digit += is_negative ? 1 : 0; *digit != 0; ++digit) {
        value = value * 10 + (*digit - '0');
    }
    return static_cast<int32_t>(is_negative ? 0U - value : value);
}

/// A word in lower-case hexadecimal. The bytes are followed by two zeros.
struct Decoded {
    Decoded() {
        const char* const digits = word();
        const auto value = [](char digit) { return digit <= '9' ? digit - '0' : digit - 'a' + 10; };
        size = length_of(digits) / 2;
        bytes = allocate(size + 2);
        for (uint32_t i = 0; i < size; ++i) {
            at<uint8_t>(bytes + i) = value(digits[2 * i]) * 16 + value(digits[2 * i + 1]);
        }
    }

    Address bytes;
    uint32_t size;
};

/// Tick t of a scene is at ⌈1000·t ÷ 30⌉ ms. Whatever the script does before a tick, it does at that time.
void go_to_tick(uint32_t tick) {
    scene_tick = tick;
    clock_milliseconds = scene_start + (1000 * tick + 29) / 30;
}

void tick() {
    const int32_t count = number();
    const int32_t frames_before_each = number();
    for (int32_t i = 0; i < count; ++i) {
        for (int32_t frame = 0; frame < frames_before_each; ++frame) {
            call_mods("OnFrame");
        }
        run_tasks(scene_tick);
        go_to_tick(scene_tick + 1);
    }
}

void new_scene() {
    for (uint32_t slot = 0; slot < 8; ++slot) {
        remove_actor(slot);
    }
    voice_status = 5;
    call_mods("OnFrame");
    random_state = 1;
    scene_start = clock_milliseconds + 1000;
    go_to_tick(0);
}

void peek(Address address) {
    say("peek", at<uint8_t>(address), at<uint32_t>(address + 1), protection_at(address));
}

// Clang evaluates a call's arguments from left to right.
constexpr struct {
    const char* name;
    void (*run)();
} commands[] = {
    {"poke",
     [] {
         const Address address = number();
         const Decoded data;
         poke(address, &at<char>(data.bytes), data.size);
     }},
    {"peek", [] { peek(number()); }},
    {"unmap", [] { protect(number(), 1, free_page); }},
    {"fail", [] { failing_function = word(); }},
    {"loader", [] { loader_version = number(); }},
    {"supply", [] { supply_file(word(), number()); }},
    {"mod", [] { load_mod(word(), &at<char16_t>(Decoded().bytes), &at<char>(Decoded().bytes)); }},
    {"init_end", [] { call_mods("OnInitEnd"); }},
    {"other_hook", add_other_voice_hook},
    {"play", [] { play_voice(number(), word()); }},
    {"player_result", [] { player_result = number(); }},
    {"status", [] { voice_status = number(); }},
    {"scene", new_scene},
    {"spawn", [] { spawn(number(), number(), number(), number()); }},
    {"remove", [] { remove_actor(number()); }},
    {"kill", [] { kill_face_task(number(), number() != 0); }},
    {"cover", [] { cover_face_task(number(), number() != 0); }},
    {"set", [] { set_face(number(), word()); }},
    {"clear", [] { clear_face(number()); }},
    {"gameplay", [] { change_face(number(), number()); }},
    {"skip", [] { go_to_tick(scene_tick + number()); }},
    {"tick", tick},
};

void run_command(const char* name) {
    for (const auto& command : commands) {
        if (equal(command.name, name)) {
            command.run();
            return;
        }
    }
    require(false, "the command is known");
}

} // namespace
} // namespace stand_in

extern "C" [[noreturn, gnu::force_align_arg_pointer]] void _start() {
    using namespace stand_in;
    uint32_t size = 0;
    while (const int32_t count = system_call(sys_read, 0, address_of(input + size), sizeof input - size)) {
        size += count;
    }
    require(size < sizeof input, "the commands fit");
    map_game();
    start_tasks();
    while (cursor < input + size) {
        run_command(word());
    }
    leave(0);
}
