#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace troupe::cli {

/// The copies of the files that one command replaces: `x.bak`, then `x.2.bak` and so on. This is the one place where
/// troupe makes them. Unless `keep` is called, they are taken away again.
class Backups {
public:
    Backups() = default;
    ~Backups();

    Backups(const Backups&) = delete;
    Backups& operator=(const Backups&) = delete;

    /// Copies those of the files that need it: all of them `in_place`, and otherwise all but what an earlier run of
    /// the same `command` made.
    void make(std::span<const std::string> files, std::uint32_t command, bool in_place);

    void keep() { made_.clear(); }

    /// Empty if the file got none.
    [[nodiscard]] std::string of(const std::string& file) const;

private:
    void copy(const std::string& file, const std::string& backup);

    std::map<std::string, std::string> by_file_;
    std::vector<std::string> made_;
};

} // namespace troupe::cli
