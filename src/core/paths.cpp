#include "core/paths.hpp"

#include "core/text/text.hpp"
#include "core/text/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace troupe {
namespace {

std::size_t name_start(std::string_view path) {
    return path.rfind('/') + 1; // npos wraps to 0
}

/// The position of the extension's dot, or the path's end. A leading dot opens no extension.
std::size_t extension_start(std::string_view path) {
    const std::size_t dot = path.rfind('.');
    return dot != std::string_view::npos && dot > name_start(path) ? dot : path.size();
}

bool is_windows_device(std::string_view name) {
    const std::string base = lower_case(trimmed(name.substr(0, name.find('.'))));
    if (base.starts_with("com") || base.starts_with("lpt")) {
        const std::string number = base.substr(3);
        return (number.size() == 1 && is_digit(number[0])) || number == "¹" || number == "²" || number == "³";
    }
    return base == "con" || base == "prn" || base == "aux" || base == "nul" || base == "conin$" || base == "conout$";
}

} // namespace

std::string folder_of(std::string_view path) {
    const std::size_t start = name_start(path);
    return std::string(path.substr(0, start > 1 ? start - 1 : start));
}

std::string name_of_file(std::string_view path) {
    return std::string(path.substr(name_start(path)));
}

std::string stem_of(std::string_view path) {
    return name_of_file(path.substr(0, extension_start(path)));
}

std::string extension_of(std::string_view path) {
    return lower_case(path.substr(std::min(extension_start(path) + 1, path.size())));
}

std::string join_path(std::string_view folder, std::string_view name) {
    return fmt::format("{}{}{}", folder, folder.empty() || folder.ends_with('/') ? "" : "/", name);
}

std::string with_extension(std::string_view path, std::string_view extension) {
    return fmt::format("{}.{}", path.substr(0, extension_start(path)), extension);
}

std::string comparable_path(std::string_view path) {
    std::string folded = folded_case(with_joined_accents(path));
    std::replace(folded.begin(), folded.end(), '\\', '/');
    return folded;
}

std::optional<std::string> path_inside(std::string_view folder, std::string_view reference) {
    std::string path(reference);
    std::replace(path.begin(), path.end(), '\\', '/');
    if (path.starts_with('/') || path.find_first_of(std::string_view(":\0", 2)) != std::string::npos) {
        return std::nullopt;
    }
    std::vector<std::string> parts;
    for (const std::string_view part : split(path, '/')) {
        if (part == "..") {
            if (parts.empty()) {
                return std::nullopt;
            }
            parts.pop_back();
        } else if (!part.empty() && part != ".") {
            parts.emplace_back(part);
        }
    }
    return parts.empty() ? std::nullopt : std::optional(join_path(folder, joined(parts, "/")));
}

std::string safe_file_name(std::string_view name) {
    constexpr std::size_t longest_stem = 180;
    constexpr std::size_t longest_extension = 16;
    constexpr std::u32string_view reserved = U"<>:\"/\\|?*";

    std::string safe;
    for (std::size_t at = 0; at < name.size() && safe.size() < longest_stem;) {
        const std::optional<char32_t> code = next_code_point(name, at);
        const bool allowed = code && !is_control(*code) && reserved.find(*code) == std::u32string_view::npos;
        append_utf8(safe, allowed ? *code : U'_');
    }
    if (const std::string extension = extension_of(name);
        safe.size() < name.size() && !extension.empty() && extension.size() <= longest_extension) {
        safe += '.' + safe_file_name(extension);
    }
    // Windows drops a closing dot or space, which would also turn ".." into the parent folder.
    if (safe.empty() || safe.ends_with('.') || safe.ends_with(' ')) {
        safe += '_';
    }
    return is_windows_device(safe) ? '_' + safe : safe;
}

std::string UniquePaths::claim(const std::string& path) {
    const std::size_t dot = extension_start(path);
    int& uses = uses_[folded_case(path)];
    std::string unique = path;
    while (++uses > 1) {
        unique = fmt::format("{}~{}{}", path.substr(0, dot), uses, path.substr(dot));
        if (uses_.emplace(folded_case(unique), 1).second) {
            break;
        }
    }
    return unique;
}

} // namespace troupe
