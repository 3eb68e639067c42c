#pragma once

#include "evilengine/text/layout.hpp"

#include <unordered_map>

namespace troupe::evilengine::texts {

/// A `TEXT` asset, or one line of a `SUBT` asset.
struct StoredText {
    std::size_t archive = 0; ///< In the order in which they were added.
    AssetId id = 0;
    std::optional<std::size_t> subtitle; ///< The line, from 0.
    std::string name;
    std::string bytes;
    Markup codes;

    /// The asset's ID, with `#` and a subtitle's number from 1.
    [[nodiscard]] std::string label() const;
};

/// The texts of some archives.
class TextStore {
public:
    /// A damaged `SUBT` asset is left out, with a warning.
    Findings add(const std::string& path, const Archive& archive);

    /// The texts that the game finds for the tags of a text in this archive, each as an index.
    [[nodiscard]] std::optional<std::size_t> find(std::size_t archive, AssetId id) const;

    /// It borrows the store.
    [[nodiscard]] Inserts inserts_for(std::size_t archive) const;

    struct Source {
        std::string path;
        Game game;
        std::vector<std::size_t> scopes; ///< Where its insertions are looked for, in order.
    };

    std::vector<Source> archives;
    std::vector<StoredText> texts;

private:
    std::size_t scope(const std::string& group, const std::string& language);

    std::map<std::pair<std::string, std::string>, std::size_t> scope_numbers_;
    std::vector<std::unordered_map<AssetId, std::size_t>> scopes_;
};

/// One text's own faults against the engine's hard limits, without a place.
[[nodiscard]] Findings check_limits(const StoredText& text, const Layout& layout, Game game);

/// The same for every text, in the box of conversations.
[[nodiscard]] Findings check_limits(const TextStore& store);

} // namespace troupe::evilengine::texts
