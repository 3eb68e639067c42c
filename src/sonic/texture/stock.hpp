#pragma once

#include "sonic/texture/texture.hpp"
#include "troupe/sonic/head.hpp"

/// What is known of the game's own texture archives. Those of the two releases have the same names but different
/// orders, so a head with the wrong one gets wrong colours, and nothing else shows the mistake.
namespace troupe::sonic {

/// The GameCube's and Steam's heads are the PC's.
enum class Release { pc, dreamcast };

[[nodiscard]] std::string_view title_of(Release release);

/// Whose head or archive it is. Either part may be unknown.
struct Provenance {
    std::optional<Character> character;
    std::optional<Release> release;
};

/// A stock head is known by the texture IDs that it uses.
[[nodiscard]] Provenance provenance_of(const Model& head);

/// Sonic's archive is known by the order of its names. The others' names have not been published.
[[nodiscard]] Provenance provenance_of(std::span<const Texture> archive);

/// As `MILES`. Empty for a character who has no event head.
[[nodiscard]] std::string_view archive_name_of(Character character);

} // namespace troupe::sonic
