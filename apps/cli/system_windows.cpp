#ifdef _WIN32

#include "system.hpp"

#include "core/paths.hpp"
#include "core/text/text.hpp"

#include <algorithm>
#include <array>
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <shellapi.h>

namespace troupe::cli {
namespace {

HANDLE handle_of(std::FILE* stream) {
    return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
}

std::string utf8_from(std::wstring_view wide) {
    const auto length = static_cast<int>(wide.size());
    std::string text(wide.size() * 3, '\0');
    text.resize(WideCharToMultiByte(CP_UTF8, 0, wide.data(), length, text.data(), 3 * length, nullptr, nullptr));
    return text;
}

std::wstring wide_from(std::string_view text) {
    const auto length = static_cast<int>(text.size());
    std::wstring wide(text.size(), L'\0');
    wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), length, wide.data(), length));
    std::replace(wide.begin(), wide.end(), L'/', L'\\');
    return wide;
}

std::wstring full_name(const std::wstring& path) {
    std::wstring full(GetFullPathNameW(path.c_str(), 0, nullptr, nullptr), L'\0');
    full.resize(GetFullPathNameW(path.c_str(), static_cast<DWORD>(full.size()), full.data(), nullptr));
    return full.empty() ? path : full;
}

/// A file or a folder, opened so that other programs can still do anything with it. Null on failure.
std::shared_ptr<void> open_handle(const std::string& path, DWORD access) {
    HANDLE handle =
        CreateFileW(native_path(path).c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                    OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    return handle == INVALID_HANDLE_VALUE ? nullptr : std::shared_ptr<void>(handle, CloseHandle);
}

std::error_code last_error() {
    return {static_cast<int>(GetLastError()), std::system_category()};
}

constexpr FileTime from_1601_to_1970 = std::chrono::seconds(11'644'473'600);

std::uint64_t joined_halves(DWORD high, DWORD low) {
    return std::uint64_t{high} << 32U | low;
}

FileStatus status_from(HANDLE handle) {
    BY_HANDLE_FILE_INFORMATION found;
    if (const DWORD type = GetFileType(handle); type != FILE_TYPE_DISK) {
        return {type == FILE_TYPE_PIPE ? FileKind::pipe : FileKind::device};
    }
    if (GetFileInformationByHandle(handle, &found) == 0) {
        return {};
    }
    if ((found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0) {
        return {FileKind::folder};
    }
    const FileTime time(joined_halves(found.ftLastWriteTime.dwHighDateTime, found.ftLastWriteTime.dwLowDateTime));
    return {FileKind::file, joined_halves(found.nFileSizeHigh, found.nFileSizeLow), time - from_1601_to_1970};
}

/// Adds the paths in `folder` whose names match one part of a pattern.
void add_matches(std::vector<std::string>& paths, const std::string& folder, std::string_view pattern) {
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(native_path(folder + std::string(pattern)).c_str(), &entry);
    if (search == INVALID_HANDLE_VALUE) {
        return;
    }
    do {
        const std::string name = utf8_from(entry.cFileName);
        // Windows also matches short names, by which `*.HIP` would find `a.HIP_old`.
        const std::string extension = extension_of(pattern);
        const bool fixes_extension = !extension.empty() && extension.find_first_of("*?") == std::string::npos;
        if (!name.starts_with('.') && (!fixes_extension || extension_of(name) == extension)) {
            paths.push_back(folder + name);
        }
    } while (FindNextFileW(search, &entry) != 0);
    FindClose(search);
}

} // namespace

std::vector<std::string> start_program(int /*argc*/, char** /*argv*/) {
    static const UINT old_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] { SetConsoleOutputCP(old_code_page); });
    for (std::FILE* stream : {stdout, stderr}) {
        _setmode(_fileno(stream), _O_BINARY);
        if (DWORD mode = 0; GetConsoleMode(handle_of(stream), &mode) != 0) {
            SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
        }
    }

    int count = 0;
    wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> arguments;
    std::transform(wide + 1, wide + count, std::back_inserter(arguments), utf8_from);
    LocalFree(wide);
    return arguments;
}

std::string portable_path(std::string path) {
    std::replace(path.begin(), path.end(), '\\', '/');
    // The prefix for long paths is no wildcard, and `native_path` puts it back where it is needed.
    if (path.starts_with("//?/UNC/")) {
        return '/' + path.substr(std::size("//?/UNC") - 1);
    }
    constexpr std::size_t prefix = std::size("//?/") - 1;
    return path.starts_with("//?/") && path.find(':') == prefix + 1 ? path.substr(prefix) : path;
}

std::vector<std::string> expand_wildcards(const std::string& argument) {
    std::vector<std::string> paths{""};
    bool first = true;
    for (const std::string_view part : split(argument, '/')) {
        std::vector<std::string> longer;
        for (const std::string& path : paths) {
            const std::string folder = first ? path : path + '/';
            if (part.find_first_of("*?") == std::string_view::npos) {
                longer.push_back(folder + std::string(part));
            } else {
                add_matches(longer, folder, part);
            }
        }
        paths = std::move(longer);
        first = false;
    }
    std::erase_if(paths, [](const std::string& path) { return status_of(path).kind == FileKind::missing; });
    std::sort(paths.begin(), paths.end());
    return paths.empty() ? std::vector{argument} : paths;
}

std::filesystem::path native_path(const std::string& path) {
    constexpr std::size_t longest_plain = MAX_PATH - 13; // A new folder must have room for a short name.
    const std::wstring wide = wide_from(path);
    const std::wstring full = full_name(wide);
    if (full.size() <= longest_plain || full.starts_with(LR"(\\?\)")) {
        return wide;
    }
    return full.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + full.substr(1) : LR"(\\?\)" + full;
}

std::string path_text(const std::filesystem::path& path) {
    return portable_path(utf8_from(path.native()));
}

std::filesystem::path program_path() {
    std::wstring path(UNICODE_STRING_MAX_CHARS, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
    return path;
}

std::string absolute_path(const std::string& path) {
    return portable_path(utf8_from(full_name(wide_from(path))));
}

std::optional<std::string> existing_real_path(const std::string& path) {
    // Alone, `C:` would be that drive's current folder.
    const std::shared_ptr<void> handle = open_handle(path.ends_with(':') ? path + '/' : path, 0);
    if (!handle) {
        return std::nullopt;
    }
    std::wstring real(GetFinalPathNameByHandleW(handle.get(), nullptr, 0, 0) + 1, L'\0');
    real.resize(GetFinalPathNameByHandleW(handle.get(), real.data(), static_cast<DWORD>(real.size()), 0));
    return real.empty() ? path : portable_path(utf8_from(real)); // Some virtual drives can't say.
}

FileStatus status_of(const std::string& path) {
    if (const std::shared_ptr<void> handle = open_handle(path, FILE_READ_ATTRIBUTES)) {
        return status_from(handle.get());
    }
    const DWORD error = GetLastError();
    return {error == ERROR_ACCESS_DENIED || error == ERROR_SHARING_VIOLATION ? FileKind::forbidden : FileKind::missing};
}

FileStatus status_of(std::FILE* file) {
    return status_from(handle_of(file));
}

bool is_link(const std::string& path) {
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(native_path(path).c_str(), &entry);
    if (search == INVALID_HANDLE_VALUE) {
        return false;
    }
    FindClose(search);
    // OneDrive's folders are reparse points too, but they stand for no other name.
    return (entry.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 && IsReparseTagNameSurrogate(entry.dwReserved0);
}

std::vector<std::string> names_in_folder(const std::string& folder, std::error_code& error) {
    std::vector<std::string> names;
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(native_path(join_path(folder, "*")).c_str(), &entry);
    if (search == INVALID_HANDLE_VALUE) {
        error = GetLastError() == ERROR_FILE_NOT_FOUND ? std::error_code() : last_error(); // An empty drive has no `.`.
        return names;
    }
    do {
        if (std::string name = utf8_from(entry.cFileName); name != "." && name != "..") {
            names.push_back(std::move(name));
        }
    } while (FindNextFileW(search, &entry) != 0);
    FindClose(search);
    return names;
}

void set_file_time(const std::string& path, FileTime time) {
    const auto count = static_cast<std::uint64_t>((time + from_1601_to_1970).count());
    const FILETIME written{static_cast<DWORD>(count), static_cast<DWORD>(count >> 32U)};
    if (const std::shared_ptr<void> handle = open_handle(path, FILE_WRITE_ATTRIBUTES)) {
        SetFileTime(handle.get(), nullptr, nullptr, &written);
    }
}

void copy_owner_and_rights(const std::string& /*from*/, const std::string& /*to*/) {
    // A file takes its rights from its folder.
}

OpenFile open_file(const std::string& path, Access access) {
    constexpr std::array flags{_O_RDONLY, _O_WRONLY | _O_CREAT | _O_EXCL, _O_WRONLY};
    const int file =
        _wopen(native_path(path).c_str(), flags.at(static_cast<std::size_t>(access)) | _O_BINARY, _S_IREAD | _S_IWRITE);
    return OpenFile(file < 0 ? nullptr : _fdopen(file, access == Access::read ? "rb" : "wb"));
}

bool seek_file(std::FILE* file, std::uint64_t offset) {
    return _fseeki64(file, static_cast<std::int64_t>(offset), SEEK_SET) == 0;
}

std::error_code sync_file(const std::string& path) {
    const std::shared_ptr<void> handle = open_handle(path, GENERIC_WRITE);
    return handle && FlushFileBuffers(handle.get()) != 0 ? std::error_code() : last_error();
}

bool is_writable(const std::string& path) {
    return (GetFileAttributesW(native_path(path).c_str()) & FILE_ATTRIBUTE_READONLY) == 0;
}

std::error_code replace_file(const std::string& from, const std::string& to) {
    const bool moved = MoveFileExW(native_path(from).c_str(), native_path(to).c_str(), MOVEFILE_REPLACE_EXISTING) != 0;
    return moved ? std::error_code() : last_error();
}

/// Windows can't lock a folder, so one lock stands for them all.
std::optional<FolderLock> try_lock_folders(const std::set<std::string>& /*folders*/) {
    HANDLE mutex = CreateMutexW(nullptr, FALSE, L"troupe-renames");
    if (mutex == nullptr) {
        return FolderLock();
    }
    if (WaitForSingleObject(mutex, 0) == WAIT_TIMEOUT) {
        CloseHandle(mutex);
        return std::nullopt;
    }
    const auto release = [](HANDLE held) {
        ReleaseMutex(held);
        CloseHandle(held);
    };
    return FolderLock{std::shared_ptr<void>(mutex, release)};
}

std::size_t terminal_columns(std::FILE* stream) {
    CONSOLE_SCREEN_BUFFER_INFO screen;
    if (GetConsoleScreenBufferInfo(handle_of(stream), &screen) == 0) {
        return 0;
    }
    return static_cast<std::size_t>(screen.srWindow.Right - screen.srWindow.Left + 1);
}

std::optional<bool> run_and_wait(const std::string& program, std::vector<std::string> arguments,
                                 const std::string& log) {
    // Windows would also look in the current folder, which may hold files that somebody else sent.
    const wchar_t* path = _wgetenv(L"PATH");
    const std::wstring folders = program_path().parent_path().native() + L';' + (path != nullptr ? path : L"");
    std::wstring found(UNICODE_STRING_MAX_CHARS, L'\0');
    found.resize(SearchPathW(folders.c_str(), wide_from(program).c_str(), L".exe", static_cast<DWORD>(found.size()),
                             found.data(), nullptr));
    const OpenFile printed = open_file(log, Access::create);
    if (found.empty() || !printed) {
        return std::nullopt;
    }
    std::wstring command = L'"' + found + L'"';
    for (const std::string& argument : arguments) {
        command += L" \"" + wide_from(argument) + L'"';
    }
    STARTUPINFOW start{.cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES};
    start.hStdOutput = start.hStdError = handle_of(printed.get());
    PROCESS_INFORMATION process;
    if (CreateProcessW(found.c_str(), command.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &start, &process) ==
        0) {
        return std::nullopt;
    }
    DWORD status = 1;
    WaitForSingleObject(process.hProcess, INFINITE);
    GetExitCodeProcess(process.hProcess, &status);
    CloseHandle(process.hThread);
    CloseHandle(process.hProcess);
    return status == 0;
}

bool open_in_browser(const std::string& page) {
    constexpr INT_PTR last_error_code = 32;
    const std::wstring path = full_name(wide_from(page));
    return reinterpret_cast<INT_PTR>(ShellExecuteW(nullptr, L"open", path.c_str(), nullptr, nullptr, SW_SHOWNORMAL)) >
           last_error_code;
}

} // namespace troupe::cli

#endif
