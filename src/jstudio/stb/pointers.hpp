#pragma once

#include "troupe/jstudio/stb.hpp"

namespace troupe::jstudio {

/// Whether the JSON form shows the first block as the document's own `curves`, and not among its `objects`.
[[nodiscard]] bool opens_with_curves(const Stb& stb);

/// JSON Pointers into a scene's JSON form.
[[nodiscard]] std::string block_pointer(const Stb& stb, std::size_t block);
[[nodiscard]] std::string step_pointer(const Stb& stb, std::size_t block, std::size_t command);
[[nodiscard]] std::vector<std::string> curve_pointers(const Stb& stb);

/// By block: the name that an object goes by in channels, cues and glTF. A repeated one gets `#2`.
[[nodiscard]] std::vector<std::string> object_names(const Stb& stb);

/// Calls `visit(block, object)` for each object, in order.
template <class Visit> void for_each_object(const Stb& stb, Visit visit) {
    for (std::size_t block = 0; block < stb.blocks.size(); ++block) {
        if (const auto* object = std::get_if<Object>(&stb.blocks[block])) {
            visit(block, *object);
        }
    }
}

[[nodiscard]] inline const Object& object_at(const Stb& stb, std::size_t block) {
    return std::get<Object>(stb.blocks.at(block));
}

/// The last control block, which replaces any other.
[[nodiscard]] std::optional<std::size_t> control_block(const Stb& stb);

} // namespace troupe::jstudio
