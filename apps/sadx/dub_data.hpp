#pragma once

#include <stdint.h>

/// The data file that troupe writes for each dub. docs/formats/sonic-dub.md has its layout.
/// This parser needs no Windows, so troupe's fuzzer runs it too.
namespace sadx {

inline constexpr uint32_t data_version = 1;
inline constexpr uint32_t largest_data_bytes = 16U << 20U;
inline constexpr uint32_t voice_count = 2049;

enum class Language : uint8_t { japanese, english };
enum class Speaker : uint8_t { nobody, sonic, tails, knuckles, amy, tikal };
enum class Policy : uint8_t { follow, always };
enum class Mood : uint8_t { any, neutral, angry, happy };

inline constexpr Language languages[] = {Language::japanese, Language::english};
inline constexpr uint32_t speaker_count = 6;

/// `FACETBL`: blend to an expression, from whichever came before.
struct Step {
    uint8_t ticks;
    uint8_t expression;
};

struct Steps {
    const Step* first = nullptr;
    uint32_t count = 0;

    [[nodiscard]] const Step* begin() const { return first; }
    [[nodiscard]] const Step* end() const { return first + count; }
};

struct Voice {
    bool is_dubbed = false; ///< Otherwise the rest is empty.
    uint16_t milliseconds = 0;
    Speaker speaker = Speaker::nobody;
    Policy policy = Policy::follow;
    Mood mood = Mood::any;
    Steps steps[3]; ///< Neutral, angry and happy.
};

/// A whole dub, by voice ID. Its steps point into the file's bytes.
struct Dub {
    Voice voices[2][voice_count];
    Speaker stock_speakers[voice_count]{};

    [[nodiscard]] Voice& voice(Language language, uint32_t id) { return voices[static_cast<int>(language)][id]; }
};

struct Refusal {
    const char* cause = nullptr; ///< Null if the file is good.
    uint32_t offset = 0;         ///< How far the parser had read.
};

/// Fills an empty `dub`. Every value is checked here, so that no other code needs to. After a refusal, don't use it.
[[nodiscard]] Refusal parse_dub(const uint8_t* bytes, uint32_t size, Dub& dub);

} // namespace sadx
