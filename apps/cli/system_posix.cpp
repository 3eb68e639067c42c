#ifndef _WIN32

#include "system.hpp"

#include <algorithm>
#include <array>
#include <csignal>
#include <fcntl.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace troupe::cli {
namespace {

FileStatus status_from(const struct stat& found) {
    if (!S_ISREG(found.st_mode)) {
        return {S_ISDIR(found.st_mode)    ? FileKind::folder
                : S_ISFIFO(found.st_mode) ? FileKind::pipe
                                          : FileKind::device};
    }
    const FileTime fraction = std::chrono::floor<FileTime>(std::chrono::nanoseconds(found.st_mtim.tv_nsec));
    return {FileKind::file, static_cast<std::uint64_t>(found.st_size),
            std::chrono::seconds(found.st_mtim.tv_sec) + fraction, found.st_ino};
}

} // namespace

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

std::string absolute_path(const std::string& path) {
    return std::filesystem::absolute(path).string();
}

std::optional<std::string> existing_real_path(const std::string& path) {
    std::error_code error;
    const std::filesystem::path real = std::filesystem::canonical(path, error);
    return error ? std::nullopt : std::optional(real.string());
}

FileStatus status_of(const std::string& path) {
    struct stat found {};
    if (stat(path.c_str(), &found) != 0) {
        return {errno == EACCES ? FileKind::forbidden : FileKind::missing};
    }
    return status_from(found);
}

FileStatus status_of(std::FILE* file) {
    struct stat found {};
    return fstat(fileno(file), &found) == 0 ? status_from(found) : FileStatus{};
}

bool is_link(const std::string& path) {
    std::error_code ignored;
    return std::filesystem::is_symlink(path, ignored);
}

std::vector<std::string> names_in_folder(const std::string& folder, std::error_code& error) {
    std::vector<std::string> names;
    for (std::filesystem::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
        names.push_back(at->path().filename().string());
    }
    return names;
}

void set_file_time(const std::string& path, FileTime time) {
    const auto seconds = std::chrono::floor<std::chrono::seconds>(time);
    const std::array<timespec, 2> used_and_changed{
        {{0, UTIME_OMIT}, {seconds.count(), std::chrono::nanoseconds(time - seconds).count()}}};
    utimensat(AT_FDCWD, path.c_str(), used_and_changed.data(), 0);
}

void copy_owner_and_rights(const std::string& from, const std::string& to) {
    struct stat old {};
    // In a shared folder, someone could put a link in the new file's place.
    const int file = open(to.c_str(), O_RDONLY | O_NOFOLLOW | O_CLOEXEC);
    if (file < 0) {
        return;
    }
    if (stat(from.c_str(), &old) == 0) {
        // Only root may give a file away, but any member of its group may keep that.
        std::ignore =
            fchown(file, old.st_uid, old.st_gid) == 0 || fchown(file, static_cast<uid_t>(-1), old.st_gid) == 0;
        fchmod(file, old.st_mode & ACCESSPERMS);
    }
    close(file);
}

OpenFile open_file(const std::string& path, Access access) {
    constexpr std::array modes{"rb", "wbx", "wb"};
    return OpenFile(std::fopen(path.c_str(), modes.at(static_cast<std::size_t>(access))));
}

bool seek_file(std::FILE* file, std::uint64_t offset) {
    return fseeko(file, static_cast<off_t>(offset), SEEK_SET) == 0;
}

std::error_code sync_file(const std::string& path) {
    const OpenFile file = open_file(path, Access::read);
    const bool synced = file && (fsync(fileno(file.get())) == 0 || errno == EINVAL); // Some file systems can't.
    return {synced ? 0 : errno, std::generic_category()};
}

bool is_writable(const std::string& path) {
    return access(path.c_str(), W_OK) == 0;
}

std::error_code replace_file(const std::string& from, const std::string& to) {
    std::error_code error;
    std::filesystem::rename(from, to, error);
    return error;
}

std::optional<FolderLock> try_lock_folders(const std::set<std::string>& folders) {
    constexpr std::size_t most_open = 200; // A program may have as few as 256 files open.
    FolderLock lock;
    for (auto folder = folders.begin(); folder != folders.end() && lock.size() < most_open; ++folder) {
        if (OpenFile open = open_file(*folder, Access::read)) {
            if (flock(fileno(open.get()), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
                return std::nullopt;
            }
            lock.emplace_back(std::move(open));
        }
    }
    return lock;
}

std::size_t terminal_columns(std::FILE* stream) {
    winsize size{};
    if (ioctl(fileno(stream), TIOCGWINSZ, &size) != 0) {
        return 0;
    }
    return size.ws_col > 0 ? size.ws_col : 80;
}

std::optional<bool> run_and_wait(const std::string& program, std::vector<std::string> arguments,
                                 const std::string& log) {
    arguments.insert(arguments.begin(), program);
    std::vector<char*> pointers(arguments.size() + 1);
    std::transform(arguments.begin(), arguments.end(), pointers.begin(), [](std::string& word) { return word.data(); });
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT | O_EXCL, S_IRUSR);
    posix_spawn_file_actions_adddup2(&streams, STDOUT_FILENO, STDERR_FILENO);
    pid_t process = 0;
    const int error = posix_spawnp(&process, program.c_str(), &streams, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&streams);
    if (error != 0) {
        return std::nullopt;
    }
    int status = -1;
    while (waitpid(process, &status, 0) < 0 && errno == EINTR) {
    }
    return status == 0;
}

bool open_in_browser(const std::string& page) {
    std::string program = "xdg-open";
    std::string path = absolute_path(page);
    const std::array<char*, 3> arguments{program.data(), path.data(), nullptr};
    pid_t process = 0;
    return posix_spawnp(&process, program.c_str(), nullptr, nullptr, arguments.data(), environ) == 0;
}

} // namespace troupe::cli

#endif
