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
    return path;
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
    std::error_code ignored;
    std::erase_if(paths, [&](const std::string& path) { return !exists(native_path(path), ignored); });
    std::sort(paths.begin(), paths.end());
    return paths.empty() ? std::vector{argument} : paths;
}

std::filesystem::path native_path(const std::string& path) {
    const auto length = static_cast<int>(path.size());
    std::wstring wide(path.size(), L'\0');
    wide.resize(MultiByteToWideChar(CP_UTF8, 0, path.data(), length, wide.data(), length));
    return wide;
}

std::string path_text(const std::filesystem::path& path) {
    return portable_path(utf8_from(path.native()));
}

std::filesystem::path program_path() {
    std::wstring path(UNICODE_STRING_MAX_CHARS, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
    return path;
}

OpenFile open_file(const std::filesystem::path& path, Access access) {
    constexpr std::array flags{_O_RDONLY, _O_WRONLY | _O_CREAT | _O_EXCL, _O_WRONLY};
    const int file = _wopen(path.c_str(), flags.at(static_cast<std::size_t>(access)) | _O_BINARY, _S_IREAD | _S_IWRITE);
    return OpenFile(file < 0 ? nullptr : _fdopen(file, access == Access::read ? "rb" : "wb"));
}

bool seek_file(std::FILE* file, std::uint64_t offset) {
    return _fseeki64(file, static_cast<std::int64_t>(offset), SEEK_SET) == 0;
}

bool sync_file(std::FILE* file) {
    return _commit(_fileno(file)) == 0;
}

bool is_writable(const std::filesystem::path& path) {
    constexpr int write_permission = 2;
    return _waccess(path.c_str(), write_permission) == 0;
}

std::error_code replace_file(const std::filesystem::path& from, const std::filesystem::path& to) {
    if (MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0) {
        return {};
    }
    return {static_cast<int>(GetLastError()), std::system_category()};
}

std::size_t terminal_columns(std::FILE* stream) {
    CONSOLE_SCREEN_BUFFER_INFO screen;
    if (GetConsoleScreenBufferInfo(handle_of(stream), &screen) == 0) {
        return 0;
    }
    return static_cast<std::size_t>(screen.srWindow.Right - screen.srWindow.Left + 1);
}

bool open_in_browser(const std::filesystem::path& page) {
    constexpr INT_PTR last_error_code = 32;
    const std::filesystem::path path = std::filesystem::absolute(page).make_preferred();
    return reinterpret_cast<INT_PTR>(ShellExecuteW(nullptr, L"open", path.c_str(), nullptr, nullptr, SW_SHOWNORMAL)) >
           last_error_code;
}

} // namespace troupe::cli

#endif
