#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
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
[[nodiscard]] OpenFile open_file(const std::filesystem::path& path, Access access);
[[nodiscard]] bool seek_file(std::FILE* file, std::uint64_t offset);

/// Waits until the file's content is on the disk.
[[nodiscard]] bool sync_file(std::FILE* file);
[[nodiscard]] bool is_writable(const std::filesystem::path& path);

/// Renames in one step, over any file at `to`.
[[nodiscard]] std::error_code replace_file(const std::filesystem::path& from, const std::filesystem::path& to);

/// The width of the terminal that a stream goes to, or 0 if it goes elsewhere.
[[nodiscard]] std::size_t terminal_columns(std::FILE* stream);

/// Shows a page in the user's browser. Returns whether one could be started.
[[nodiscard]] bool open_in_browser(const std::filesystem::path& page);

} // namespace troupe::cli
