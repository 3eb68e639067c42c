#pragma once

#include "troupe/core/error.hpp"
#include "troupe/core/file.hpp"

#include <optional>

/// A fuzzer's file defines `targets()`. The variable TROUPE_FUZZ names the one to run; without it they are listed.
namespace troupe::fuzz {

struct Target {
    std::string_view name;

    /// Any exception that leaves it is a fault. So read the input with `accepted`, and do the rest outside.
    void (*run)(ByteView input);
};

[[nodiscard]] std::vector<Target> targets();

/// What `read` returns, or nothing if it refuses the input with an Error.
template <class Read> [[nodiscard]] auto accepted(Read read) -> std::optional<decltype(read())> {
    try {
        return read();
    } catch (const Error&) {
        return std::nullopt;
    }
}

/// Stops the fuzzer if a promise is broken.
void require(bool holds, const char* promise);

[[nodiscard]] File as_file(ByteView input, std::string path = "input");

/// The files below a folder of the checkout, with `place` in place of that folder.
[[nodiscard]] std::vector<File> project_files(const std::string& folder, const std::string& place);

/// For readers that may look for other files.
class NoFiles : public FileStore {
public:
    [[nodiscard]] std::optional<File> find(const std::string& /*path*/) const override { return std::nullopt; }
    [[nodiscard]] bool is_folder(const std::string& /*path*/) const override { return false; }
    [[nodiscard]] std::vector<std::string> list(const std::string& /*folder*/, bool /*recursive*/) const override {
        return {};
    }
};

} // namespace troupe::fuzz
