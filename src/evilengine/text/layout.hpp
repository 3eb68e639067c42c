#pragma once

#include "dubbing/letters/pages.hpp"
#include "evilengine/text/boxes.hpp"
#include "evilengine/text/fonts.hpp"

#include <functional>

namespace troupe::evilengine::texts {

/// The text that a tag inserts, or null.
using Inserts = std::function<const Markup*(AssetId id)>;

/// A text as the engine breaks it into lines and screens. Only the size of pictures and variables is an estimate.
struct Layout {
    enum class Kind : std::uint8_t { character, picture, tag, wait, new_line, new_page };

    struct Item {
        Kind kind = Kind::character;
        std::uint8_t font = 0;
        letters::Colour colour{};
        char32_t code = 0;
        float advance = 0; ///< This and the character's size are fractions of the screen.
        float width = 0;
        float height = 0;
    };

    struct Line {
        std::size_t first = 0; ///< Among the items.
        std::size_t end = 0;
        std::size_t screen = 0;
        float height = 0;
    };

    std::vector<Item> items;
    std::vector<Line> lines;
    std::size_t screens = 0;
    std::size_t box_turns = 0; ///< The screens that follow no `{wait}`, so that the box itself must bring them.

    /// What the engine's fixed arrays must hold.
    std::size_t pieces = 0;
    std::size_t tag_bytes = 0;
    std::size_t depth = 0;
};

[[nodiscard]] Layout lay_out(const Markup& codes, const TextBox& box, const Fonts& fonts, const Inserts& inserts);

/// The engine's hard limits that the text is past. The findings have no place.
[[nodiscard]] Findings check_limits(const Layout& layout);

/// It borrows the fonts.
[[nodiscard]] letters::Pages pages_of(const Layout& layout, const Showing& showing, const Fonts& fonts);

} // namespace troupe::evilengine::texts
