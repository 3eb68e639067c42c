#pragma once

#include "troupe/audio/pcm.hpp"
#include "troupe/evilengine/archive.hpp"

namespace troupe::evilengine {

enum class Codec {
    unknown,
    dsp,      ///< GameCube, up to Battle for Bikini Bottom.
    fsb3_dsp, ///< GameCube, later: the same codec inside FMOD banks.
    pcm16,
    pcm16_big_endian,
    xbox_adpcm,
    vag, ///< PlayStation 2.
};

/// An entry of an archive's sound table, with its coded audio.
struct Sound {
    AssetId id = 0;
    bool streamed = false; ///< Read from the disc while it plays, as voice lines are.
    bool loops = false;
    Codec codec = Codec::unknown;
    std::uint32_t rate = 0;
    std::uint32_t channels = 1;
    std::uint64_t frames = 0;

    std::optional<File> data;      ///< Read on demand. Some entries have no asset, and so no data.
    std::uint64_t stray_bytes = 0; ///< A file header that a modding tool left in front of `data`.
    Bytes dsp_channels;            ///< DSP-ADPCM: each channel's 46 bytes of predictors and history, as stored.
    std::string unknown_layout;    ///< With `Codec::unknown`: what the sound is, for a message.

    [[nodiscard]] double seconds() const { return rate == 0 ? 0 : static_cast<double>(frames) / rate; }

    /// The length of the curve that fits it.
    [[nodiscard]] std::uint64_t jaw_frames() const { return rate == 0 ? 0 : frames * 60 / rate; }
};

/// The archive's sounds, in the order of its `SNDI` table. Audio inside cutscene assets is left out.
[[nodiscard]] std::vector<Sound> read_sounds(const Archive& archive);

/// The whole sound, once through. A layout that nobody has worked out is an Error that names it.
[[nodiscard]] audio::Pcm decode_sound(const Sound& sound);

/// `pcm`, at its own rate, coded to take the place of `old`, whose channel count it must have.
/// If the old sound loops, so does the whole of the new one. Several threads may call this at once.
[[nodiscard]] Sound encode_sound(const Sound& old, const audio::Pcm& pcm);

/// Stores what `encode_sound` made: the data, and each sound's entry in the table. Returns whether anything changed.
bool replace_sounds(Archive& archive, std::span<const Sound> sounds);

/// The faults of the sound table and its assets.
[[nodiscard]] Findings check_sounds(const Archive& archive);

} // namespace troupe::evilengine
