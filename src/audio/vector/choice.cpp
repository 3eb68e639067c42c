#include "audio/vector/kernels.hpp"
#include "core/fail.hpp"
#include "core/text/text.hpp"

#include <fmt/ranges.h>

#include <atomic>
#include <cstdlib>
#include <vector>

namespace troupe::audio {
namespace {

const Kernels* kernels_named(std::string_view name) {
    std::vector<std::string_view> names;
    for (const Kernels* usable : usable_kernels()) {
        if (name.empty() || name == usable->name) {
            return usable;
        }
        names.push_back(usable->name);
    }
    fail("TROUPE_VECTORS is {}, but this processor has only these: {}", in_quotes(name), fmt::join(names, ", "));
}

std::atomic<const Kernels*>& chosen_kernels() {
    static std::atomic<const Kernels*> chosen = [] {
        const char* name = std::getenv("TROUPE_VECTORS");
        return kernels_named(name == nullptr ? "" : name);
    }();
    return chosen;
}

} // namespace

const Kernels& kernels() {
    return *chosen_kernels();
}

void use_kernels(std::string_view name) {
    chosen_kernels() = kernels_named(name);
}

} // namespace troupe::audio
