#pragma once

#include "troupe/core/take.hpp"
#include "troupe/evilengine/archive.hpp"

namespace troupe::evilengine {

inline constexpr std::string_view jaw_type = "JAW ";
inline constexpr int jaw_frames_per_second = 60;

/// The most frames that the engine can play in one curve.
inline constexpr std::size_t jaw_frame_limit = 65535;

enum class JawVariant {
    classic, ///< Up to The Incredibles: openings from 0 to 255.
    speaker, ///< From Rise of the Underminer on: openings from 0 to 63, each with one of four speakers.
};

[[nodiscard]] constexpr JawVariant variant_of(Game game) {
    return game == Game::rotu || game == Game::ratatouille ? JawVariant::speaker : JawVariant::classic;
}

/// The opening that stands for a mouth wide open. 0 is shut.
[[nodiscard]] constexpr std::uint8_t widest_opening(JawVariant variant) {
    return variant == JawVariant::speaker ? 63 : 255;
}

struct JawFormat {
    JawVariant variant = JawVariant::classic;
    Endian endian = Endian::big;

    bool operator==(const JawFormat&) const = default;
};

/// Mouth openings for one voice line, 60 a second.
struct JawCurve {
    AssetId sound = 0;
    std::vector<std::uint8_t> openings;
    std::vector<std::uint8_t> speakers; ///< Speaker variant: 0 to 3 for each opening.
    std::uint32_t flags = 0;            ///< Speaker variant.
    bool big_endian_count = false;      ///< Classic variant: the GameCube takes the count in either byte order.

    bool operator==(const JawCurve&) const = default;
};

/// How a table lies in its bytes, where that isn't how Heavy Iron would have written it.
struct JawLayout {
    struct Entry {
        std::uint32_t start = 0;  ///< Counted from the end of the directory.
        std::uint32_t length = 0; ///< As the directory gives it, right or wrong.
        std::uint32_t frames = 0;

        bool operator==(const Entry&) const = default;
    };

    std::vector<Entry> entries;
    std::uint32_t size = 0;
    std::vector<Filler> filler;

    bool operator==(const JawLayout&) const = default;
};

/// A `JAW ` asset.
struct JawTable {
    JawFormat format;
    std::vector<JawCurve> curves;
    std::optional<JawLayout> layout; ///< Writing follows it for as long as the curves fit it.

    /// The curve that the engine plays for a sound, which is the first, or null.
    [[nodiscard]] const JawCurve* find(AssetId sound) const;

    bool operator==(const JawTable&) const = default;
};

/// A table has no signature, so this tests its first entry.
[[nodiscard]] bool is_jaw(const File& file);

/// Detects the format. `likely` settles what the bytes leave open, as an empty table's do.
[[nodiscard]] JawTable read_jaw(ByteView bytes, JawFormat likely = {});
[[nodiscard]] Bytes write_jaw(const JawTable& table);

/// The engine's value, from 0 to 1. It never plays the last sample, only blends towards it.
[[nodiscard]] float opening_at(const JawCurve& curve, JawVariant variant, float seconds);

/// Whose mouth moves: always 0 in the classic variant, and outside the curve.
[[nodiscard]] int speaker_at(const JawCurve& curve, float seconds);

/// A channel `<SOUND ID>/jaw` for each sound, and `<SOUND ID>/speaker` too in the speaker variant, as a game that
/// runs at `rate` frames a second sees them. Give the tables in load order: a sound's first curve wins.
[[nodiscard]] Take play(std::span<const JawTable> tables, int rate = jaw_frames_per_second);

/// The faults that show in the table alone.
[[nodiscard]] Findings check(const JawTable& table);

/// Rescales the openings between variants. The classic variant has no room for speakers and flags.
[[nodiscard]] JawTable converted(JawTable table, JawFormat format);

/// Replaces the curves of sounds that `table` has, and appends the others, in the table's own format.
/// A curve that comes without speakers takes over those of the curve that it replaces.
void merge_curves(JawTable& table, const JawTable& curves);

/// The format that an archive's game and platform read.
[[nodiscard]] JawFormat jaw_format_of(const Archive& archive);

/// Reads a `JAW ` asset of the archive.
[[nodiscard]] JawTable read_jaw(const Archive& archive, const Asset& asset);

/// Merges each curve into the table that has its sound, or else into the first. An archive without a table gets one
/// called `new_name`, such as `DB06.jaw data`. Returns whether anything changed.
bool merge_curves(Archive& archive, const JawTable& curves, std::string_view new_name);

} // namespace troupe::evilengine
