#pragma once

#include "evilengine/character/character.hpp"
#include "evilengine/character/conversations.hpp"
#include "evilengine/verbs/archives.hpp"

/// What the jobs on characters start from.
namespace troupe::evilengine::verbs {

/// A job's archives, with the neighbours that the game loads beside them.
class Levels {
public:
    explicit Levels(Job& job);
    Levels(const Levels&) = delete;
    Levels& operator=(const Levels&) = delete;

    [[nodiscard]] std::span<const OpenArchive> given() const { return given_; }
    [[nodiscard]] std::span<const LoadedArchive> all() const { return loaded_; }
    [[nodiscard]] const OpenArchive& contents(const LoadedArchive& archive) const;

    [[nodiscard]] std::vector<const LoadedArchive*> loaded_with(std::string_view path) const {
        return index_.loaded_with(path);
    }

    /// The level that an archive belongs to, and then all the others, since mods put anything anywhere.
    [[nodiscard]] AssetPool pool_for(std::string_view path) const;

    /// The path of the first archive that has an asset, or else of the first that was given.
    [[nodiscard]] const std::string& holder_of(AssetId id) const;

    /// A `MINF` or `MODL` by its ID, its name with or without the ending, or its character's name. The one for a
    /// well-known name may be in no archive at hand.
    [[nodiscard]] std::optional<AssetId> find_character(std::string_view word) const;

    /// As `find_character`, but a wrong word is an Error that suggests right ones.
    [[nodiscard]] AssetId select_character(std::string_view word) const;

    /// The names of the assets that have one of these types.
    [[nodiscard]] AssetNames names_of_types(std::initializer_list<std::string_view> types) const;

private:
    std::vector<OpenArchive> given_;
    std::vector<OpenArchive> neighbours_;
    std::vector<LoadedArchive> loaded_;
    LevelIndex index_{{}};
};

/// Why a line's character is unknown or only a guess, and which archive would tell.
[[nodiscard]] std::string why_no_speaker(const AssetPool& pool, const LoadedArchive& level, const Speaker& speaker);

} // namespace troupe::evilengine::verbs
