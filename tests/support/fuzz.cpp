#include "support/fuzz.hpp"

#include "core/bytes/bits.hpp"
#include "core/text/names.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>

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

std::vector<File> project_files(const std::string& folder, const std::string& place) {
    const std::string top = TROUPE_SOURCE_DIR "/" + folder;
    std::vector<File> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(top)) {
        if (entry.is_regular_file()) {
            std::ifstream in(entry.path(), std::ios::binary);
            files.emplace_back(place + entry.path().string().substr(top.size()),
                               Bytes(std::istreambuf_iterator<char>(in), {}));
        }
    }
    return files;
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
