#include "support/support.hpp"

#include "core/bytes/bits.hpp"
#include "core/fail.hpp"
#include "core/paths.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace troupe::test {
namespace {

/// Gives RapidCheck a fixed seed, unless the caller chose one.
[[maybe_unused]] const int seeded = setenv("RC_PARAMS", "seed=2003", 0);

File load(const std::string& path, std::string_view name) {
    std::ifstream in(path, std::ios::binary);
    if (!in) {
        fail("{}: can't be opened", path);
    }
    std::string content(std::filesystem::file_size(path), '\0');
    in.read(content.data(), static_cast<std::streamsize>(content.size()));
    return text_file(std::string(name), content);
}

} // namespace

bool have_samples() {
    return std::filesystem::is_directory(sample_path(""));
}

bool in_ci() {
    return std::getenv("CI") != nullptr && std::getenv("TROUPE_SAMPLES_OPTIONAL") == nullptr;
}

std::string sample_path(std::string_view relative) {
    const char* folder = std::getenv("TROUPE_SAMPLES");
    return join_path(folder != nullptr ? folder : TROUPE_SOURCE_DIR "/../shared/samples", relative);
}

File sample(std::string_view relative) {
    return load(sample_path(relative), relative);
}

std::vector<std::string> samples_in(std::string_view folder, std::initializer_list<std::string_view> extensions) {
    std::vector<std::string> paths;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(sample_path(folder))) {
        const std::string path = entry.path().string().substr(sample_path("").size());
        if (entry.is_regular_file() && std::count(extensions.begin(), extensions.end(), extension_of(path)) > 0) {
            paths.push_back(path);
        }
    }
    std::sort(paths.begin(), paths.end());
    return paths;
}

File project_file(std::string_view relative) {
    return load(join_path(TROUPE_SOURCE_DIR, relative), relative);
}

File text_file(std::string path, std::string_view text) {
    return {std::move(path), to_bytes(text)};
}

testing::AssertionResult fails_with(std::string_view expected, const std::function<void()>& work) {
    try {
        work();
    } catch (const Error& error) {
        if (std::string_view(error.what()).find(expected) != std::string_view::npos) {
            return testing::AssertionSuccess();
        }
        return testing::AssertionFailure() << "the error was: " << error.what();
    }
    return testing::AssertionFailure() << "there was no error";
}

std::vector<std::string> codes_of(const Findings& findings) {
    std::vector<std::string> codes;
    for (const Finding& finding : findings) {
        codes.push_back(finding.code);
    }
    return codes;
}

} // namespace troupe::test
