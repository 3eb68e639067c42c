#include "core/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace troupe {

void parallel_for(std::size_t count, std::size_t threads, const std::function<void(std::size_t)>& work,
                  const std::function<void(std::size_t)>& finished) {
    std::atomic<std::size_t> next = 0;
    std::mutex mutex;
    std::size_t done = 0;
    std::size_t failed_at = count;
    std::exception_ptr failure;

    const auto worker = [&] {
        for (std::size_t i = next++; i < count; i = next++) {
            try {
                work(i);
                const std::lock_guard lock(mutex);
                finished(++done);
            } catch (...) {
                next = count;
                const std::lock_guard lock(mutex);
                if (i < failed_at) {
                    failed_at = i;
                    failure = std::current_exception();
                }
            }
        }
    };

    threads = std::min<std::size_t>(threads > 0 ? threads : std::thread::hardware_concurrency(), count);
    std::vector<std::thread> others;
    try {
        while (others.size() + 1 < threads) {
            others.emplace_back(worker);
        }
    } catch (const std::system_error&) {
        // The system gives no more threads (a browser gives none), so those that started share the work.
    }
    worker();
    for (std::thread& thread : others) {
        thread.join();
    }
    if (failure) {
        std::rethrow_exception(failure);
    }
}

} // namespace troupe
