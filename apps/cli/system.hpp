#pragma once

#include <chrono>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

/// What differs between Windows and the other systems. Text is UTF-8 on both.
namespace troupe::cli {

/// Prepares the console and the standard streams, and returns the arguments after the program's name.
[[nodiscard]] std::vector<std::string> start_program(int argc, char** argv);

/// A typed path with `/` between its folders.
[[nodiscard]] std::string portable_path(std::string path);

/// The paths that an argument stands for. Only on Windows, whose shells don't, are `*` and `?` expanded.
[[nodiscard]] std::vector<std::string> expand_wildcards(const std::string& argument);

[[nodiscard]] std::filesystem::path native_path(const std::string& path);
[[nodiscard]] std::string path_text(const std::filesystem::path& path);
[[nodiscard]] std::filesystem::path program_path();

/// These two stand in for `std::filesystem`'s, which on Windows lose the server of a network path.
[[nodiscard]] std::string absolute_path(const std::string& path);
[[nodiscard]] std::optional<std::string> existing_real_path(const std::string& path);

enum class FileKind { missing, forbidden, file, folder, pipe, device };

/// Since 1970, in the steps that both Windows and Linux keep.
using FileTime = std::chrono::duration<std::int64_t, std::ratio<1, 10'000'000>>;

/// What a path leads to. Only an ordinary file has the other fields, of which one changes when the file does.
struct FileStatus {
    FileKind kind = FileKind::missing;
    std::uint64_t size = 0;
    FileTime time{};
    std::uint64_t inode = 0; ///< 0 on Windows, where some network disks give a new one at each look.

    bool operator==(const FileStatus&) const = default;
};

[[nodiscard]] FileStatus status_of(const std::string& path);
[[nodiscard]] FileStatus status_of(std::FILE* file);
[[nodiscard]] bool is_link(const std::string& path);

/// Without `.` and `..`. MinGW's `directory_iterator` finds nothing in a folder with a long path.
[[nodiscard]] std::vector<std::string> names_in_folder(const std::string& folder, std::error_code& error);

/// These two do as much as the disk and the user's rights allow.
void set_file_time(const std::string& path, FileTime time);
void copy_owner_and_rights(const std::string& from, const std::string& to);

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, CloseFile>;

enum class Access {
    read,
    create,   ///< Fails if the file exists.
    overwrite ///< For devices and pipes.
};

/// Null on failure, with the cause in `errno`.
[[nodiscard]] OpenFile open_file(const std::string& path, Access access);
[[nodiscard]] bool seek_file(std::FILE* file, std::uint64_t offset);

/// Waits until the file's content is on the disk.
[[nodiscard]] std::error_code sync_file(const std::string& path);
[[nodiscard]] bool is_writable(const std::string& path);

/// Renames in one step, over any file at `to`.
[[nodiscard]] std::error_code replace_file(const std::string& from, const std::string& to);

/// Keeps other troupes out of some folders until it is destroyed, or the program ends in any way.
using FolderLock = std::vector<std::shared_ptr<void>>;

/// Nothing if another troupe holds one of them.
[[nodiscard]] std::optional<FolderLock> try_lock_folders(const std::set<std::string>& folders);

/// The width of the terminal that a stream goes to, or 0 if it goes elsewhere.
[[nodiscard]] std::size_t terminal_columns(std::FILE* stream);

/// Runs a program on the PATH, without a shell, and with all that it prints going to a new file.
/// Returns whether it succeeded, or nothing if there is no such program. On Windows, no argument may hold a quote.
[[nodiscard]] std::optional<bool> run_and_wait(const std::string& program, std::vector<std::string> arguments,
                                               const std::string& log);

/// Shows a page in the user's browser. Returns whether one could be started.
[[nodiscard]] bool open_in_browser(const std::string& page);

} // namespace troupe::cli
