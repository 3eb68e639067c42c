#include "log.hpp"

#include "game.hpp"
#include "system.hpp"

namespace sadx {
namespace {

/// Enough for every cutscene of the game, twice.
constexpr uint32_t log_bytes = 1U << 20U;
constexpr uint32_t last_lines_bytes = 512;

windows::Handle log_file = nullptr;
Moment log_opened = 0;
uint32_t logged_bytes = 0;
bool log_is_full = false;

// Each line is written at once, so that the log is whole even if the game crashes.
void write_line(const char* words) {
    const Text line(milliseconds_since(log_opened), " ms: ", words);
    logged_bytes += line.size() + 2;
    if (log_file != nullptr) {
        uint32_t done = 0;
        windows::WriteFile(log_file, line.c_str(), line.size(), &done, nullptr);
        windows::WriteFile(log_file, "\r\n", 2, &done, nullptr);
    } else if (is_readable(game::print_debug.address)) {
        game::print_debug.get()("troupe dub: %s\n", line.c_str());
    }
}

} // namespace

void open_log() {
    log_opened = now();
    log_file = open_mod_file(L"troupe-dub-log.txt", Access::overwrite);
    if (log_file == nullptr) {
        log("problem: troupe-dub-log.txt can't be written (Windows error ", windows::GetLastError(), ")");
    }
}

void write_log(const Text& line) {
    if (!log_is_full) {
        write_line(line.c_str());
        log_is_full = logged_bytes > log_bytes - last_lines_bytes;
        if (log_is_full) {
            write_line("the log is full, and the dub plays on without it");
        }
    }
}

} // namespace sadx
