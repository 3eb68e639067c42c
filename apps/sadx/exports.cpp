// What the Mod Loader calls. On any doubt the DLL logs why and leaves the game alone: the loader plays the voices.
#include "evidence.hpp"
#include "faces.hpp"
#include "loader.hpp"
#include "log.hpp"
#include "system.hpp"
#include "voice_hook.hpp"

namespace sadx {
namespace {

enum class Stage { unused, off, loaded, running };

Stage stage = Stage::unused;
Dub dub;

void give_up() {
    stage = Stage::off;
    log("OFF: the voices will play, but the mouths will move as they do without this mod");
}

/// The bytes stay for as long as the game runs.
bool read_dub(windows::Handle file) {
    uint32_t high = 0;
    const uint32_t size = windows::GetFileSize(file, &high);
    if (high != 0 || size > largest_data_bytes) {
        log("problem: troupe-dub.bin is larger than 16 MB");
        return false;
    }
    void* const bytes =
        windows::VirtualAlloc(nullptr, size + 1, windows::mem_commit | windows::mem_reserve, windows::page_readwrite);
    uint32_t done = 0;
    if (bytes == nullptr || windows::ReadFile(file, bytes, size, &done, nullptr) == 0) {
        log("problem: troupe-dub.bin can't be read (Windows error ", windows::GetLastError(), ")");
        return false;
    }
    const Refusal refusal = parse_dub(static_cast<const uint8_t*>(bytes), done, dub);
    if (refusal.cause != nullptr) {
        log("problem: troupe-dub.bin is refused at byte ", refusal.offset, ": ", refusal.cause, "; make the dub again");
        return false;
    }
    log("troupe-dub.bin is good: ", size, " bytes");
    return true;
}

bool load_dub() {
    windows::Handle file = open_mod_file(L"troupe-dub.bin", Access::read);
    if (file == nullptr) {
        log("problem: troupe-dub.bin can't be opened (Windows error ", windows::GetLastError(), ")");
        return false;
    }
    const bool is_good = read_dub(file);
    windows::CloseHandle(file);
    return is_good;
}

void hear_voice(Language language, uint32_t id) {
    const bool is_known = id < voice_count;
    const Voice* const voice = is_known && dub.voice(language, id).is_dubbed ? &dub.voice(language, id) : nullptr;
    const Speaker stock_speaker = is_known ? dub.stock_speakers[id] : Speaker::nobody;
    // A dubbed voice may leave its speaker's face to the script. That ends their last line all the same.
    const bool has_face = voice != nullptr && voice->speaker != Speaker::nobody;
    begin_voice(id, has_face ? voice->speaker : stock_speaker, has_face ? voice : nullptr);
    log_voice(language, id, voice);
}

void start() {
    if (stage != Stage::loaded) {
        return;
    }
    if (const uintptr_t missing = game::first_missing_address(); missing != 0) {
        log("problem: this is not the 2004 sonic.exe, since it has nothing at ", Hex{missing});
        give_up();
    } else if (!hook_voices(hear_voice)) {
        give_up();
    } else {
        stage = Stage::running;
        log("ON: waiting for voices");
    }
}

} // namespace

extern "C" {

__declspec(dllexport) ModInfo SADXModInfo{.version = Helpers::file_mod_index_since, .unused = {}};

__declspec(dllexport) void Init(const char* path, const Helpers* helpers, int32_t index) {
    if (stage != Stage::unused) {
        log("problem: this mod is in the Mod Loader's list twice");
        return;
    }
    open_log();
    log("This is the log of a dub made with troupe. To report how it went, send this whole file.");
    static constexpr Helpers none{};
    const Helpers& loader = helpers != nullptr ? *helpers : none;
    log("DLL ", Hex{build_stamp(), 8}, " for data version ", data_version, ", mod ", index, " in ",
        path != nullptr ? path : "?", ", Mod Loader version ", loader.version);
    if (!load_dub()) {
        give_up();
        return;
    }
    drop_lost_voices(dub, loader, index);
    register_durations(dub, loader);
    stage = Stage::loaded;
}

/// By now the other mods have made their changes, so the hook calls theirs.
__declspec(dllexport) void OnInitEnd() {
    start();
}

__declspec(dllexport) void OnFrame() {
    start(); // An old loader may have no OnInitEnd.
    if (stage == Stage::running) {
        follow_speakers();
    }
}

} // extern "C"

} // namespace sadx
