#include "dub_data.hpp"

namespace sadx {
namespace {

constexpr uint8_t magic[] = {'S', 'A', 'D', 'X', 'D', 'U', 'B', 0x1A};
constexpr uint32_t longest_step = 127;
constexpr uint32_t last_expression = 19;

uint32_t crc32(const uint8_t* bytes, uint32_t size) {
    uint32_t crc = ~0U;
    for (uint32_t i = 0; i < size; ++i) {
        crc ^= bytes[i];
        for (int bit = 0; bit < 8; ++bit) {
            crc = crc >> 1U ^ ((crc & 1U) != 0 ? 0xEDB88320U : 0U);
        }
    }
    return ~crc;
}

/// A cursor that can't leave its bytes. It keeps the first refusal, and after that every number reads as 0.
class Parser {
public:
    Parser(const uint8_t* bytes, uint32_t size) : bytes_(bytes), size_(size) {}

    Refusal parse(Dub& dub) {
        read_header();
        const uint32_t speakers = at_most(voice_count, number(2), "there are speakers for more than 2049 voices");
        for (uint32_t id = 0; id < speakers; ++id) {
            dub.stock_speakers[id] = read_speaker();
        }
        for (uint32_t left = number(2); left > 0 && is_good(); --left) {
            read_voice(dub);
        }
        require(position_ == size_, "there are bytes after the last voice");
        return refusal_;
    }

private:
    [[nodiscard]] bool is_good() const { return refusal_.cause == nullptr; }

    bool require(bool holds, const char* cause) {
        if (!holds && is_good()) {
            refusal_ = {cause, position_};
        }
        return is_good();
    }

    uint32_t number(uint32_t size) {
        uint32_t value = 0;
        if (require(size <= size_ - position_, "it ends too soon")) {
            for (uint32_t i = 0; i < size; ++i) {
                value |= uint32_t{bytes_[position_++]} << 8 * i;
            }
        }
        return value;
    }

    uint32_t at_most(uint32_t most, uint32_t value, const char* cause) {
        return require(value <= most, cause) ? value : 0;
    }

    template <class Enum> Enum choice(Enum last, const char* cause) {
        return static_cast<Enum>(at_most(static_cast<uint32_t>(last), number(1), cause));
    }

    Speaker read_speaker() { return choice(Speaker::tikal, "a speaker is unknown"); }

    void read_header() {
        for (const uint8_t byte : magic) {
            require(number(1) == byte, "it is not the data of a dub");
        }
        require(number(4) == data_version, "it is for another version of this DLL");
        const uint32_t checksum = number(4);
        require(is_good() && checksum == crc32(bytes_ + position_, size_ - position_),
                "the checksum is wrong, so it is damaged or cut short");
    }

    Steps read_steps() {
        const uint32_t count = number(2);
        const Steps steps{reinterpret_cast<const Step*>(bytes_ + position_), count};
        for (uint32_t i = 0; i < count && is_good(); ++i) {
            const uint32_t ticks = number(1);
            require(ticks >= 1 && ticks <= longest_step, "a step doesn't have 1 to 127 ticks");
            at_most(last_expression, number(1), "an expression is above 19");
        }
        return steps;
    }

    void read_voice(Dub& dub) {
        const uint32_t id = at_most(voice_count - 1, number(2), "a voice's number is above 2048");
        const auto milliseconds = static_cast<uint16_t>(number(2));
        Voice& voice = dub.voice(choice(Language::english, "a language is unknown"), id);
        require(!voice.is_dubbed, "a voice is there twice");
        voice.is_dubbed = true;
        voice.milliseconds = milliseconds;
        voice.speaker = read_speaker();
        voice.policy = choice(Policy::always, "a policy is unknown");
        voice.mood = choice(Mood::happy, "a mood is unknown");
        for (Steps& steps : voice.steps) {
            steps = read_steps();
        }
    }

    const uint8_t* bytes_;
    uint32_t size_;
    uint32_t position_ = 0;
    Refusal refusal_;
};

} // namespace

Refusal parse_dub(const uint8_t* bytes, uint32_t size, Dub& dub) {
    return Parser(bytes, size).parse(dub);
}

} // namespace sadx
