#pragma once

#include "troupe/sonic/planner.hpp"

/// The data file of a dub, which the DLL of `apps/sadx` reads in the game. docs/formats/sonic-dub.md has its layout.
namespace troupe::sonic {

/// The names in a mod's folder. The DLL looks for the first, and writes the second.
inline constexpr std::string_view dub_data_name = "troupe-dub.bin";
inline constexpr std::string_view dub_log_name = "troupe-dub-log.txt";

inline constexpr std::string_view dub_data_format = "sonic-dub";
inline constexpr std::string_view dub_data_magic = "SADXDUB\x1A";
inline constexpr std::uint32_t dub_data_version = 1;

/// The DLL refuses a larger file.
inline constexpr std::size_t dub_data_bytes = 16U << 20U;

/// The characters whose mouths a dub can move. In the file they count from 1, and 0 is nobody.
inline constexpr std::array dubbed_faces{Character::sonic, Character::tails, Character::knuckles, Character::amy,
                                         Character::tikal};

enum class VoiceLanguage : std::uint8_t { japanese, english };

enum class FacePolicy : std::uint8_t {
    follow, ///< The mouth moves once the scene's script makes it speak, and the script's emotions still show.
    always, ///< The mouth moves for the whole voice.
};

struct DubVoice {
    VoiceLanguage language = VoiceLanguage::english;
    std::uint16_t id = 0;
    std::optional<Character> speaker; ///< One of `dubbed_faces`. Without one, no face is touched.
    std::uint16_t milliseconds = 0;   ///< The least time that a scene waits for the voice. 0 registers none.
    FacePolicy policy = FacePolicy::follow;

    /// By `Mood`, with expressions from 0 to 19. Where the angry or happy list is empty, the neutral one plays.
    std::array<Steps, 3> steps;

    std::optional<Mood> mood; ///< The list that plays. Without one, the letters of the scene's script choose.

    bool operator==(const DubVoice&) const = default;
};

/// By voice ID: which of `dubbed_faces` speaks it in the game, if any does.
using VoiceSpeakers = std::vector<std::optional<Character>>;
[[nodiscard]] VoiceSpeakers stock_voice_speakers();

struct DubData {
    std::vector<DubVoice> voices; ///< In any order, but each ID once for each language.

    /// With this the DLL lets go of a face when its character begins a voice that isn't in the dub.
    VoiceSpeakers speakers = stock_voice_speakers();

    bool operator==(const DubData&) const = default;
};

/// The speaker of this voice, if a dub can move their mouth.
[[nodiscard]] std::optional<Character> dubbed_face_of(std::size_t id);

[[nodiscard]] bool is_dub_data(const File& file);

/// Both throw an Error for exactly what the DLL would refuse.
[[nodiscard]] DubData read_dub_data(const File& file);
[[nodiscard]] Bytes write_dub_data(const DubData& data);

} // namespace troupe::sonic
