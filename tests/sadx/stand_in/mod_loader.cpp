#include "game.hpp"
#include "windows.hpp"

namespace stand_in {
namespace {

struct Supplied {
    const char* game_path = "";
    int32_t mod = -1;
};

Supplied supplied[64];
uint32_t supplied_count = 0;
bool is_in_init = false;

template <int language> void register_duration(uint16_t id, uint16_t milliseconds) {
    require(is_in_init, "durations are registered in Init");
    say("duration", language, id, milliseconds);
}

int32_t file_mod_index(const char* game_path) {
    for (const Supplied& file : supplied) {
        if (equal(file.game_path, game_path)) {
            return file.mod;
        }
    }
    return -1;
}

/// It ends where that version's does, so that reading a newer field crashes.
Address make_helpers() {
    const Address helpers = allocate(loader_version >= 30 ? 0xBC : loader_version >= 14 ? 0x84 : 4);
    at<int32_t>(helpers) = loader_version;
    if (loader_version >= 14) {
        at<Address>(helpers + 0x7C) = address_of(register_duration<1>);
        at<Address>(helpers + 0x80) = address_of(register_duration<0>);
    }
    if (loader_version >= 30) {
        at<Address>(helpers + 0xB8) = address_of(file_mod_index);
    }
    return helpers;
}

const Module& module_in(const char* folder, const char16_t* windows_folder) {
    for (uint32_t i = 0; i < module_count; ++i) {
        if (equal(modules[i].folder, folder)) {
            return modules[i];
        }
    }
    return load_library(folder, windows_folder);
}

} // namespace

void supply_file(const char* game_path, int32_t mod) {
    supplied[supplied_count++] = {game_path, mod};
}

void load_mod(const char* folder, const char16_t* windows_folder, const char* ansi_path) {
    const Module& module = module_in(folder, windows_folder);
    const Address info = export_of(module, "SADXModInfo");
    require(info != 0, "a mod exports SADXModInfo");
    for (uint32_t offset = 4; offset < 40; offset += 4) {
        require(at<uint32_t>(info + offset) == 0, "SADXModInfo has only a version");
    }
    is_in_init = true;
    at<void(const char*, Address, uint32_t)>(export_of(module, "Init"))(
        ansi_path, loader_version < 0 ? 0 : make_helpers(), module_count);
    is_in_init = false;
}

void call_mods(const char* event) {
    for (uint32_t i = 0; i < module_count; ++i) {
        at<void()>(export_of(modules[i], event))();
    }
}

} // namespace stand_in
