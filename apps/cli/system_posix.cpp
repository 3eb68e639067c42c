#ifndef _WIN32

#include "system.hpp"

#include <array>
#include <csignal>
#include <spawn.h>
#include <sys/ioctl.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace troupe::cli {

std::vector<std::string> start_program(int argc, char** argv) {
    std::signal(SIGXFSZ, SIG_IGN); // A size limit then fails the write, as a full disk does.
#ifdef __GLIBC__
    // Freed buffers are used again rather than handed back: fresh pages cost a short job a tenth of its time.
    constexpr int kept_bytes = 32 << 20;
    mallopt(M_MMAP_THRESHOLD, kept_bytes);
    mallopt(M_TRIM_THRESHOLD, kept_bytes);
#endif
    return {argv + 1, argv + argc};
}

std::string portable_path(std::string path) {
    return path;
}

std::vector<std::string> expand_wildcards(const std::string& argument) {
    return {argument};
}

std::filesystem::path native_path(const std::string& path) {
    return path;
}

std::string path_text(const std::filesystem::path& path) {
    return path.string();
}

std::filesystem::path program_path() {
    std::error_code ignored;
    return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

OpenFile open_file(const std::filesystem::path& path, Access access) {
    constexpr std::array modes{"rb", "wbx", "wb"};
    return OpenFile(std::fopen(path.c_str(), modes.at(static_cast<std::size_t>(access))));
}

bool seek_file(std::FILE* file, std::uint64_t offset) {
    return fseeko(file, static_cast<off_t>(offset), SEEK_SET) == 0;
}

bool sync_file(std::FILE* file) {
    return fsync(fileno(file)) == 0 || errno == EINVAL; // Some file systems can't.
}

bool is_writable(const std::filesystem::path& path) {
    return access(path.c_str(), W_OK) == 0;
}

std::error_code replace_file(const std::filesystem::path& from, const std::filesystem::path& to) {
    std::error_code error;
    std::filesystem::rename(from, to, error);
    return error;
}

std::size_t terminal_columns(std::FILE* stream) {
    winsize size{};
    if (ioctl(fileno(stream), TIOCGWINSZ, &size) != 0) {
        return 0;
    }
    return size.ws_col > 0 ? size.ws_col : 80;
}

bool open_in_browser(const std::filesystem::path& page) {
    std::string program = "xdg-open";
    std::string path = std::filesystem::absolute(page).string();
    const std::array<char*, 3> arguments{program.data(), path.data(), nullptr};
    pid_t process = 0;
    return posix_spawnp(&process, program.c_str(), nullptr, nullptr, arguments.data(), environ) == 0;
}

} // namespace troupe::cli

#endif
