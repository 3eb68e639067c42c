#include "evilengine/hip/load_order.hpp"

#include "core/paths.hpp"
#include "core/text/text.hpp"

namespace troupe::evilengine {
namespace {

constexpr std::size_t language_suffix_length = 3;

bool has_language_suffix(std::string_view stem) {
    return stem.size() > language_suffix_length && stem[stem.size() - language_suffix_length] == '_';
}

} // namespace

std::string level_of(std::string_view path) {
    const std::string stem = lower_case(stem_of(path));
    return has_language_suffix(stem) ? stem.substr(0, stem.size() - language_suffix_length) : stem;
}

bool has_archive_extension(std::string_view path) {
    return extension_of(path) == "hip" || extension_of(path) == "hop";
}

bool is_boot(std::string_view path) {
    return level_of(path) == "boot";
}

bool is_translation(std::string_view path) {
    const std::string stem = lower_case(stem_of(path));
    return has_language_suffix(stem) && !stem.ends_with("_us") && !stem.ends_with("_uk");
}

std::string load_group(std::string_view path) {
    return is_boot(path) ? "" : folder_of(path) + '/' + level_of(path);
}

bool loaded_together(std::string_view path, std::string_view other) {
    const std::string group = load_group(path);
    const std::string other_group = load_group(other);
    return group.empty() || other_group.empty() || group == other_group;
}

bool loads_before(std::string_view path, std::string_view other) {
    const auto rank = [](std::string_view file) { return std::pair(!is_boot(file), extension_of(file) != "hop"); };
    return rank(path) < rank(other);
}

} // namespace troupe::evilengine
