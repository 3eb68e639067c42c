#include "support/fuzz.hpp"

#include "core/bytes/bits.hpp"
#include "core/text/names.hpp"

#include <cstdlib>

namespace troupe::fuzz {
namespace {

Target chosen{};

} // namespace

void require(bool holds, const char* promise) {
    if (!holds) {
        fmt::print(stderr, "broken promise: {}\n", promise);
        std::abort();
    }
}

File as_file(ByteView input, std::string path) {
    return {std::move(path), to_bytes(input)};
}

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
    const std::vector<Target> all = targets();
    const char* name = std::getenv("TROUPE_FUZZ");
    if (name == nullptr) {
        fmt::print("{}\n", joined(names_in(all), "\n"));
        std::exit(0);
    }
    chosen = select_named(all, name, "target");
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    chosen.run({data, size});
    return 0;
}

} // namespace troupe::fuzz
