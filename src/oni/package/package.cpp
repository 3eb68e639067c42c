#include "oni/package/package.hpp"

#include "core/bytes/bits.hpp"
#include "core/bytes/zip.hpp"
#include "core/paths.hpp"
#include "core/text/names.hpp"
#include "core/text/unicode.hpp"
#include "oni/level/names.hpp"
#include "oni/rules.hpp"

namespace troupe::oni {
namespace {

constexpr std::size_t package_digits = 5;
constexpr std::string_view arrow = "->";

/// Every package should have the first five.
constexpr std::size_t needed_keys = 5;
constexpr auto mod_info_keys = std::to_array<std::string_view>(
    {"AEInstallVersion", "NameOfMod", "Creator", "ModVersion", "Readme", "DependsOn", "IncompatibleWith", "HasBSL",
     "UnlockLevel", "ExeName", "ExeType", "IconName", "WorkingDir"});

constexpr auto level_zero_tags =
    std::to_array<std::string_view>({"ONCC", "ONCV", "TRBS", "TRCM", "TRMA", "TRAC", "TRAM", "TRSC", "TRAS", "SNDD"});

bool belongs_in_level_zero(std::string_view name) {
    return std::count(level_zero_tags.begin(), level_zero_tags.end(), name.substr(0, 4)) > 0;
}

bool is_platform(std::string_view folder) {
    return folder == "common" || folder == "win_only" || folder == "mac_only";
}

bool is_level_folder(std::string_view folder) {
    return lower_case(folder).ends_with("_final") && level_id_of(folder);
}

std::pair<std::string, std::string> split_setting(std::string_view line) {
    const std::size_t at = line.find(arrow);
    return {std::string(trimmed(line.substr(0, at))),
            at == std::string_view::npos ? "" : std::string(trimmed(line.substr(at + arrow.size())))};
}

bool is_comment(std::string_view line) {
    return line.starts_with("//");
}

/// A value must not start a line of its own. Only a readme has a way to write a line break.
std::string on_one_line(std::string_view value, bool is_readme) {
    std::string line;
    for (std::size_t at = 0; at < value.size();) {
        at += value.substr(at).starts_with("\r\n") ? 1 : 0;
        const char32_t code = next_code_point(value, at).value_or(U'?');
        const bool breaks = code == U'\n' || code == U'\r' || code == U'\u2028' || code == U'\u2029';
        if (breaks && is_readme) {
            line += " \\n ";
        } else {
            append_utf8(line, breaks || is_control(code) ? U' ' : code);
        }
    }
    return line;
}

std::optional<std::string> fault_in_setting(std::string_view line) {
    const auto [key, value] = split_setting(line);
    if (line.find(arrow) == std::string_view::npos) {
        return "this line has no ->, so the installer can't read it";
    }
    if (std::count(mod_info_keys.begin(), mod_info_keys.end(), key) == 0) {
        return fmt::format("troupe knows no key {}{}", in_quotes(key),
                           did_you_mean(key, std::vector<std::string>(mod_info_keys.begin(), mod_info_keys.end())));
    }
    const bool is_list = key == "DependsOn" || key == "IncompatibleWith" || key == "UnlockLevel";
    if (is_list && value.find_first_not_of("0123456789, ") != std::string::npos) {
        return fmt::format("{} must be numbers with commas between them, not {}", key, in_quotes(value));
    }
    if (key == "HasBSL" && !equal_ignoring_case(value, "Yes") && !equal_ignoring_case(value, "No") &&
        !equal_ignoring_case(value, "Addon")) {
        return fmt::format("HasBSL must be Yes or Addon, not {}", in_quotes(value));
    }
    if (std::any_of(value.begin(), value.end(), [](char c) { return static_cast<std::uint8_t>(c) > 0x7F; })) {
        return fmt::format("{} has letters that are not English ones, and the installer may show them wrongly", key);
    }
    return std::nullopt;
}

void check_mod_info(const File& file, Findings& findings) {
    const std::string text = read_text(file);
    int number = 0;
    for (const std::string_view line : split(text, '\n')) {
        ++number;
        if (const auto fault = trimmed(line).empty() || is_comment(line) ? std::nullopt : fault_in_setting(line)) {
            findings.push_back(rules::package_info.in({.file = file.path(), .line = number}, "{}", *fault));
        }
    }
    const ModInfo info = read_mod_info(file);
    for (const std::string_view key : std::span(mod_info_keys).first(needed_keys)) {
        if (std::none_of(info.begin(), info.end(), [&](const auto& setting) { return setting.first == key; })) {
            findings.push_back(rules::package_info.in({file.path()}, "it has no line for {}", key));
        }
    }
}

/// `seen` has the earlier files, by their platform, level and name.
void check_place(const std::string& path, std::string_view relative, std::map<std::string, std::string>& seen,
                 Findings& findings) {
    const std::string lower = lower_case(relative);
    const std::vector<std::string_view> parts = split(lower, '/');
    const std::size_t level = parts.size() > 1 && is_platform(parts[1]) ? 2 : 1;
    const std::string name = name_from_path(path);
    if (parts[0] == "plain") {
        return;
    }
    if (parts[0] != "oni" || parts.size() < level + 2 || !is_level_folder(parts[level])) {
        findings.push_back(rules::misplaced_file.in(
            {path}, "it is not in a folder like oni/common/level0_Final, so the installer would not use it"));
        return;
    }
    if (parts[level] != "level0_final" && belongs_in_level_zero(name)) {
        findings.push_back(rules::misplaced_file.in(
            {path},
            "the installer keeps characters and sounds in level 0, and the game would use that copy and not this one"));
    } else if (name.starts_with("SNDD") && parts[1] == "common") {
        findings.push_back(rules::misplaced_file.in(
            {path}, "a sound works on only one platform, but this one is in the folder for both"));
    }
    if (const auto [other, is_new] = seen.emplace(fmt::format("{}/{}/{}", parts[1], parts[level], name), relative);
        !is_new) {
        findings.push_back(rules::duplicate_file.in(
            {path}, "{} has the same name, and nobody can tell which of the two the installer would use",
            printable(other->second)));
    }
}

} // namespace

bool is_package(const File& file) {
    const auto is_info = [](const File& each) { return equal_ignoring_case(name_of_file(each.path()), mod_info_name); };
    const std::vector<File> members = is_zip(file) ? read_zip(file) : std::vector{file};
    return std::any_of(members.begin(), members.end(), is_info);
}

bool is_package_name(std::string_view name) {
    return name.size() > package_digits && std::all_of(name.begin(), name.begin() + package_digits, is_digit) &&
           name.find(' ') == std::string_view::npos;
}

ModInfo read_mod_info(const File& file) {
    const std::string text = read_text(file);
    ModInfo info;
    for (const std::string_view line : split(text, '\n')) {
        if (line.find(arrow) != std::string_view::npos && !is_comment(line)) {
            info.push_back(split_setting(line));
        }
    }
    return info;
}

Bytes write_mod_info(const std::optional<File>& old, const ModInfo& values, std::string_view package) {
    const std::string text = old ? read_text(*old) : "";
    std::vector<std::string> lines;
    for (const std::string_view line :
         trimmed(text).empty() ? std::vector<std::string_view>() : split(trimmed(text), '\n')) {
        lines.emplace_back(line);
    }
    const std::vector<std::string> before = lines;
    const auto set = [&](std::string_view key, std::string_view value, bool replaces) {
        const auto found = std::find_if(lines.begin(), lines.end(), [&](const std::string& line) {
            return equal_ignoring_case(split_setting(line).first, key);
        });
        if (found == lines.end() || replaces) {
            (found == lines.end() ? lines.emplace_back() : *found) =
                fmt::format("{} {} {}", key, arrow, on_one_line(value, key == "Readme"));
        }
    };
    const std::string title(package.substr(package_digits));
    const std::array<std::string, needed_keys> usual{"2.0", title, "Unknown", "1.0", title};
    for (std::size_t i = 0; i < usual.size(); ++i) {
        set(mod_info_keys.at(i), usual.at(i), false);
    }
    for (const auto& [key, value] : values) {
        set(key, value, true);
    }
    return old && lines == before ? old->read() : to_bytes(joined(lines, "\r\n") + "\r\n");
}

std::string package_folder(const InstanceFile& file, std::uint32_t level) {
    const std::string& tag = file.instances.front().tag;
    const std::string_view platform = tag != "SNDD" ? "common" : file.layout == Layout::mac ? "mac_only" : "win_only";
    return fmt::format("oni/{}/level{}_Final", platform, belongs_in_level_zero(tag) ? 0 : level);
}

std::optional<std::string> package_of(std::string_view path) {
    if (equal_ignoring_case(name_of_file(path), mod_info_name)) {
        return folder_of(path);
    }
    const std::string lower = '/' + lower_case(path);
    for (const std::string_view marker : {"/oni/common/level", "/oni/win_only/level", "/oni/mac_only/level"}) {
        if (const std::size_t at = lower.rfind(marker); at != std::string::npos) {
            return std::string(path.substr(0, std::max<std::size_t>(at, 1) - 1));
        }
    }
    return std::nullopt;
}

Findings check_package(const std::string& folder, std::span<const std::string> paths, const std::optional<File>& info) {
    Findings findings;
    const std::string name = extension_of(folder) == "zip" ? stem_of(folder) : name_of_file(folder);
    if (name.find_first_not_of('.') == std::string::npos) {
        findings.push_back(rules::package_not_checked.in(
            {folder}, "the package's name was not checked, because the path doesn't show it"));
    } else if (!is_package_name(name)) {
        findings.push_back(rules::package_name.in({folder}, "the installer would not know {} as the name of a package",
                                                  in_quotes(name)));
    } else if (name.front() == '0') {
        findings.push_back(
            rules::package_name.in({folder}, "numbers below 10000 belong to the Anniversary Edition itself"));
    }
    if (info) {
        check_mod_info(*info, findings);
    } else {
        findings.push_back(
            rules::package_info.in({folder}, "it has no {}, so the installer would not list it", mod_info_name));
    }
    std::map<std::string, std::string> seen;
    std::size_t unchecked = 0;
    for (const std::string& path : paths) {
        const std::string extension = extension_of(path);
        if (extension == "oni" && !name_of_file(path).starts_with('.')) {
            check_place(path, std::string_view(path).substr(join_path(folder, "").size()), seen, findings);
        }
        unchecked += extension == "bsl" || extension == "oni-patch" ? 1 : 0;
    }
    if (unchecked > 0) {
        findings.push_back(
            rules::package_not_checked.in({folder}, "troupe can't check scripts or patches, and it has {}", unchecked));
    }
    return findings;
}

} // namespace troupe::oni
