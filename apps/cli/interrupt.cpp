#include "interrupt.hpp"

#include "troupe/core/error.hpp"

#include <atomic>
#include <csignal>

namespace troupe::cli {
namespace {

std::atomic<bool> interrupted = false;

void note_interrupt(int /*signal*/) {
    interrupted = true;
}

} // namespace

void defer_interrupts() {
    std::signal(SIGINT, note_interrupt);
    std::signal(SIGTERM, note_interrupt);
#ifdef SIGHUP
    std::signal(SIGHUP, note_interrupt);
#endif
}

void stop_if_interrupted() {
    if (interrupted) {
        throw Cancelled();
    }
}

} // namespace troupe::cli
