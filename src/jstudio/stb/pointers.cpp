#include "jstudio/stb/pointers.hpp"

#include "jstudio/stb/properties.hpp"

#include <fmt/format.h>

#include <map>

namespace troupe::jstudio {

bool opens_with_curves(const Stb& stb) {
    const auto* table = stb.blocks.empty() ? nullptr : std::get_if<CurveTable>(&stb.blocks.front());
    return table != nullptr && !table->entries.empty() && table->version == CurveTable{}.version &&
           !table->stated_size && table->trailing.empty();
}

std::string block_pointer(const Stb& stb, std::size_t block) {
    if (!opens_with_curves(stb)) {
        return fmt::format("/objects/{}", block);
    }
    return block == 0 ? "" : fmt::format("/objects/{}", block - 1);
}

std::string step_pointer(const Stb& stb, std::size_t block, std::size_t command) {
    return fmt::format("{}/sequence/{}", block_pointer(stb, block), command);
}

std::vector<std::string> curve_pointers(const Stb& stb) {
    std::vector<std::string> pointers;
    for (std::size_t block = 0; block < stb.blocks.size(); ++block) {
        if (const auto* table = std::get_if<CurveTable>(&stb.blocks[block])) {
            for (std::size_t i = 0; i < table->entries.size(); ++i) {
                pointers.push_back(fmt::format("{}/curves/{}", block_pointer(stb, block), i));
            }
        }
    }
    return pointers;
}

std::vector<std::string> object_names(const Stb& stb) {
    std::vector<std::string> names(stb.blocks.size());
    std::map<std::string, int> uses;
    for_each_object(stb, [&](std::size_t block, const Object& object) {
        std::string name = text_of(object.name);
        name = name.empty() ? std::string(row_of(object.kind).name) : name;
        names[block] = name;
        for (int& count = ++uses[name]; count > 1; ++count) {
            names[block] = fmt::format("{}#{}", name, count);
            if (uses.emplace(names[block], 1).second) {
                break;
            }
        }
    });
    return names;
}

std::optional<std::size_t> control_block(const Stb& stb) {
    std::optional<std::size_t> last;
    for_each_object(
        stb, [&](std::size_t block, const Object& object) { last = object.kind == Kind::control ? block : last; });
    return last;
}

} // namespace troupe::jstudio
