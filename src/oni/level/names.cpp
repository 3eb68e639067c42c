#include "oni/level/names.hpp"

#include "core/paths.hpp"
#include "core/text/text.hpp"
#include "oni/rules.hpp"

#include <algorithm>

namespace troupe::oni {
namespace {

constexpr std::size_t longest_stem = 30;
constexpr std::size_t most_level_files = 16;

/// What the engine hashes: from the first underscore to the first dot.
std::string suffix_of(std::string_view path) {
    const std::string name = name_of_file(path);
    const std::string rest = name.substr(name.find('_') + 1);
    return rest.substr(0, rest.find('.'));
}

bool is_skipped(std::string_view path) {
    return stem_of(path).size() > longest_stem || lower_case(stem_of(path)).ends_with("_tools");
}

} // namespace

std::optional<std::uint32_t> level_id_of(std::string_view path) {
    constexpr std::string_view prefix = "level";
    const std::string stem = stem_of(path);
    const std::size_t underscore = stem.find('_');
    if (!lower_case(stem).starts_with(prefix) || underscore == std::string::npos || underscore + 1 == stem.size()) {
        return std::nullopt;
    }
    const std::optional<std::int64_t> number = parse_integer(stem.substr(prefix.size(), underscore - prefix.size()));
    if (!number || *number < 0 || *number > 127) {
        return std::nullopt;
    }
    std::uint32_t hash = 0;
    std::uint32_t factor = 1;
    for (const char c : upper_case(is_final(path) ? "" : suffix_of(path))) {
        hash += (static_cast<std::uint8_t>(c) - 0x40U) * factor++;
    }
    return static_cast<std::uint32_t>(*number) << 25U | (hash & 0xFFFFFFU) << 1U | 1U;
}

bool is_final(std::string_view path) {
    return suffix_of(path) == "Final";
}

bool loads_before(std::string_view path, std::string_view other) {
    return upper_case(name_of_file(path)) < upper_case(name_of_file(other));
}

std::vector<std::string> files_beside(std::string_view path, const FileStore& files) {
    const std::string folder = folder_of(path);
    return folder.empty() || files.is_folder(folder) ? files.list(folder, false) : std::vector<std::string>();
}

Findings check_level_name(const std::string& path, std::span<const std::string> neighbours) {
    const std::optional<std::uint32_t> id = level_id_of(path);
    if (!id) {
        return {rules::wrong_name.in({path}, "the game loads only levels with a name like {}", plug_in_example)};
    }
    if (is_skipped(path)) {
        return {rules::skipped_name.in({path}, "the game skips a level whose name {}",
                                       stem_of(path).size() > longest_stem ? "has more than 30 characters before .dat"
                                                                           : "ends in _tools.dat")};
    }
    Findings findings;
    const std::string own = fmt::format("level{}_Final.dat", level_number(*id));
    if (!is_final(path) && loads_before(own, path)) {
        findings.push_back(rules::late_name.in(
            {path},
            "the game loads {} before this file, so this file can add new names but can't replace the game's own",
            own));
    }
    std::map<std::string, std::string> others{{lower_case(own), own}};
    std::size_t count = 1;
    for (const std::string& neighbour : neighbours) {
        const std::string name = name_of_file(neighbour);
        if (extension_of(name) == "dat" && level_id_of(name) && !is_skipped(name) &&
            !equal_ignoring_case(name, name_of_file(path))) {
            others[lower_case(name)] = name;
            ++count;
        }
    }
    others.erase(lower_case(name_of_file(path)));
    for (const auto& other : others) {
        if (level_id_of(other.second) == id) {
            findings.push_back(
                rules::same_id.in({path}, "its name gives the same id as {}, so the game would stop when it starts",
                                  printable(other.second)));
        }
    }
    if (count > most_level_files && !is_final(path)) {
        findings.push_back(rules::too_many_levels.in(
            {path}, "its folder has {} level files, but the original game has room for {}", count, most_level_files));
    }
    return findings;
}

std::vector<std::string> escape_names(std::span<const std::string> names) {
    constexpr std::size_t tag_size = 4;
    std::map<std::string, std::size_t> uses;
    for (const std::string& name : names) {
        ++uses[lower_case(name)];
    }
    std::vector<std::string> stems;
    for (const std::string& name : names) {
        const bool has_twin = uses[lower_case(name)] > 1;
        std::string& stem = stems.emplace_back(escape_name(has_twin ? name.substr(0, tag_size) : name));
        for (std::size_t i = tag_size; has_twin && i < name.size(); ++i) {
            stem += name[i] >= 'A' && name[i] <= 'Z' ? fmt::format("%{:02X}", int{name[i]})
                                                     : escape_name(name.substr(i, 1));
        }
    }
    return stems;
}

std::string with_tag(std::string_view tag, const std::string& name) {
    return name.starts_with(tag) ? name : std::string(tag) + name;
}

std::string escape_name(std::string_view name) {
    std::string escaped;
    for (const char c : name) {
        const auto byte = static_cast<std::uint8_t>(c);
        const bool awkward = byte < ' ' || std::string_view(R"(/\:*?"<>|%)").find(c) != std::string_view::npos;
        escaped += awkward ? fmt::format("%{:02X}", byte) : std::string(1, c);
    }
    return escaped;
}

std::string name_from_path(std::string_view path) {
    const std::string stem = stem_of(path);
    std::string name;
    for (std::size_t i = 0; i < stem.size(); ++i) {
        const std::optional<Bytes> code = stem[i] == '%' ? from_hex(stem.substr(i + 1, 2)) : std::nullopt;
        const bool escaped = code && code->size() == 1 && code->front() != 0 && code->front() < 0x80;
        name += escaped ? static_cast<char>(code->front()) : stem[i];
        i += escaped ? 2 : 0;
    }
    return name;
}

} // namespace troupe::oni
