#pragma once

#include "troupe/evilengine/jaw.hpp"
#include "troupe/evilengine/sound.hpp"

#include <array>

/// What things are called: `name` in options and JSON, and `title` for people.
namespace troupe::evilengine {

template <class T> struct Titled {
    T value;
    std::string_view name;
    std::string_view title;
};

inline constexpr auto game_titles = std::to_array<Titled<Game>>({
    {Game::scooby, "scooby", "Scooby-Doo! Night of 100 Frights"},
    {Game::bfbb, "bfbb", "Battle for Bikini Bottom"},
    {Game::tssm, "tssm", "The SpongeBob Movie or The Incredibles"},
    {Game::tssm, "movie"},
    {Game::tssm, "incredibles"},
    {Game::rotu, "rotu", "Rise of the Underminer"},
    {Game::rotu, "underminer"},
    {Game::ratatouille, "ratatouille", "Ratatouille"},
    {Game::ratatouille, "ratproto"},
});

inline constexpr auto platform_titles = std::to_array<Titled<Platform>>({
    {Platform::gamecube, "gamecube", "GameCube"},
    {Platform::gamecube, "gc"},
    {Platform::xbox, "xbox", "Xbox"},
    {Platform::ps2, "ps2", "PlayStation 2"},
});

inline constexpr auto codec_titles = std::to_array<Titled<Codec>>({
    {Codec::unknown, "unknown", "unknown"},
    {Codec::dsp, "dsp", "DSP-ADPCM"},
    {Codec::fsb3_dsp, "fsb3-dsp", "DSP-ADPCM in FSB3"},
    {Codec::pcm16, "pcm16", "PCM"},
    {Codec::pcm16_big_endian, "pcm16-be", "big-endian PCM"},
    {Codec::xbox_adpcm, "xbox-adpcm", "Xbox ADPCM"},
    {Codec::vag, "vag", "VAG"},
});

inline constexpr auto variant_titles = std::to_array<Titled<JawVariant>>({
    {JawVariant::classic, "classic", "classic records"},
    {JawVariant::speaker, "speaker", "records with speakers"},
});

inline constexpr auto endian_titles = std::to_array<Titled<Endian>>({
    {Endian::big, "big", "big-endian (GameCube)"},
    {Endian::little, "little", "little-endian (Xbox, PS2)"},
});

template <class Table, class T>
[[nodiscard]] std::string_view title_of(const Table& table, T value, std::string_view otherwise = {}) {
    for (const auto& row : table) {
        if (row.value == value) {
            return row.title;
        }
    }
    return otherwise;
}

[[nodiscard]] inline std::string title_of(JawFormat format) {
    return std::string(title_of(variant_titles, format.variant)) + ", " +
           std::string(title_of(endian_titles, format.endian));
}

} // namespace troupe::evilengine
