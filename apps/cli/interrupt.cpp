#include "interrupt.hpp"

#include "troupe/core/error.hpp"

#include <array>
#include <atomic>
#include <csignal>

namespace troupe::cli {
namespace {

std::atomic<bool> interrupted = false;

void note_interrupt(int /*signal*/) {
    interrupted = true;
}

void handle_interrupts(void (*handler)(int)) {
#ifdef SIGHUP
    constexpr std::array signals{SIGINT, SIGTERM, SIGHUP};
#else
    constexpr std::array signals{SIGINT, SIGTERM};
#endif
    for (const int signal : signals) {
        // Under `nohup`, a signal is ignored, and must stay so.
        if (std::signal(signal, handler) == SIG_IGN) {
            std::signal(signal, SIG_IGN);
        }
    }
}

} // namespace

void defer_interrupts() {
    handle_interrupts(note_interrupt);
}

void obey_interrupts() {
    handle_interrupts(SIG_DFL);
}

void stop_if_interrupted() {
    if (interrupted) {
        throw Cancelled();
    }
}

} // namespace troupe::cli
