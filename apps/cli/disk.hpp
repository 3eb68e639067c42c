#pragma once

#include "system.hpp"
#include "troupe/core/file.hpp"
#include "troupe/core/request.hpp"

#include <mutex>

namespace troupe::cli {

/// The real files. None is held open, so a job may have any number of them, and may replace its own input.
class Disk : public FileStore {
public:
    [[nodiscard]] std::optional<File> find(const std::string& path) const override;
    [[nodiscard]] bool is_folder(const std::string& path) const override;
    [[nodiscard]] std::vector<std::string> list(const std::string& folder, bool recursive) const override;
    [[nodiscard]] bool leads_outside(const std::string& path, const std::string& folder) const override;

    /// Returns what is at the path, and remembers it if this is the first look. `find` does so too.
    FileStatus watch(const std::string& path) const;

    /// The paths at which a file has been changed, made or removed since the first look.
    [[nodiscard]] std::vector<std::string> changed_files() const;

private:
    mutable std::mutex mutex_;
    mutable std::map<std::string, FileStatus> first_seen_;
};

/// The whole path with no link and no `..` in it. The file and its folders need not exist.
[[nodiscard]] std::string real_path(const std::string& path);

/// A new hidden name in the same folder, from which a rename is one step.
[[nodiscard]] std::string temporary_beside(const std::string& place);

/// Calls `use` with each block and its offset, until it returns false. Returns whether it reached the end.
bool for_each_block(const File& file, const std::function<bool(std::uint64_t, ByteView)>& use);

void write_file(const std::string& path, Access access, const File& content,
                const std::function<bool(const Progress&)>& on_progress = {});

/// Removes a file or an empty folder. Returns whether there was one.
bool remove_file(const std::string& path);

[[noreturn]] void fail_writing(std::string_view cause);
[[noreturn]] void fail_changed(const std::string& path);

} // namespace troupe::cli
