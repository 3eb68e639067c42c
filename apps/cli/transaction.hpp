#pragma once

#include "troupe/core/request.hpp"

#include <filesystem>

namespace troupe::cli {

struct Written {
    std::string path;
    std::string backup; ///< Where the old file went, if it was an input.
};

/// Writes all of a job's outputs, or none. Each goes to a temporary file beside its place, and `commit` renames
/// them. Until then, a failure or a kill leaves every old file whole.
class Transaction {
public:
    /// An output that replaces one of `inputs`, or a file below one, gets a backup that overwrites no earlier one.
    explicit Transaction(std::span<const std::string> inputs);
    ~Transaction();

    Transaction(const Transaction&) = delete;
    Transaction& operator=(const Transaction&) = delete;

    void stage(const Output& output);
    std::vector<Written> commit();

private:
    struct Staged {
        std::string name;
        std::filesystem::path place;
        std::filesystem::path temporary;
        bool replaces = false;
    };

    void make_folders(const std::filesystem::path& folder);
    [[nodiscard]] bool is_input(const std::filesystem::path& place) const;
    [[nodiscard]] std::filesystem::path leave_notice() const;

    std::vector<std::filesystem::path> inputs_;
    std::vector<std::filesystem::path> new_folders_;
    std::vector<Staged> staged_;
};

} // namespace troupe::cli
