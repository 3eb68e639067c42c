#pragma once

#include "evilengine/hip/asset_pool.hpp"

/// Which box shows a text, and how large it is.
namespace troupe::evilengine::texts {

/// Sizes are fractions of the screen, inside the box's insets.
struct TextBox {
    std::string name;
    float width = 0;
    float height = 0;
    float character_width = 0;
    float character_height = 0;
    std::size_t font = 0;

    [[nodiscard]] std::size_t lines() const;
};

/// What brings a text's next screen.
enum class Turning {
    button,
    timer,   ///< A time, or the end of the voice.
    never,   ///< The talk box waits for nothing, or for an event of the level.
    clipped, ///< A plain text box has one screen.
    unknown, ///< Nothing in hand shows the text, so its box is a guess.
};

struct Showing {
    TextBox box;
    Turning turning = Turning::unknown;
    std::string talk_box;

    /// For a sheet's context and the studio.
    [[nodiscard]] std::string description() const;
};

/// The box of conversations, for a text whose own isn't known.
[[nodiscard]] Showing usual_showing(Game game);

/// Where the later games show a `SUBT` asset's lines.
[[nodiscard]] Showing subtitle_showing();

/// `boot.HIP`, `font.HIP` and the menus' archives, whose texts and boxes every level can use.
[[nodiscard]] bool is_shared_archive(std::string_view path);

class Boxes {
public:
    /// Damaged objects are read as far as they go.
    explicit Boxes(std::span<const LoadedArchive> archives);

    /// Of several boxes that show it, the one that forgives least. Null if there is none.
    [[nodiscard]] const Showing* showing(const std::string& archive, AssetId text) const;

private:
    void read_level(const AssetPool& pool, const std::string& group, const std::map<AssetId, TextBox>& shared);

    std::map<std::pair<AssetId, std::string>, Showing> showings_; ///< By text and `load_group`.
};

} // namespace troupe::evilengine::texts
