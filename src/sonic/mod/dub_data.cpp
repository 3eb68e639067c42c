#include "sonic/mod/dub_data.hpp"

#include "core/bytes/byte_reader.hpp"
#include "core/bytes/byte_writer.hpp"
#include "core/bytes/checksum.hpp"
#include "core/fail.hpp"
#include "sonic/dub/voice_list.hpp"
#include "sonic/face/table.hpp"

#include <algorithm>
#include <cstring>
#include <set>

namespace troupe::sonic {
namespace {

constexpr std::size_t dub_checksum_offset = 12;
constexpr std::size_t dub_body_offset = 16;
constexpr std::size_t least_dub_voice_bytes = 14;
constexpr std::size_t dub_step_bytes = 2;

bool has_dubbed_face(Character character) {
    return std::count(dubbed_faces.begin(), dubbed_faces.end(), character) > 0;
}

void validate_dub_voice(const DubVoice& voice) {
    if (voice.id >= voice_count) {
        fail("voice {} isn't in the game, whose voices are 0 to {}", voice.id, voice_count - 1);
    }
    if (voice.language > VoiceLanguage::english) {
        fail("voice {} has the language {}, but there are only 0 and 1", voice.id, static_cast<int>(voice.language));
    }
    if (voice.policy > FacePolicy::always) {
        fail("voice {} has the policy {}, but there are only 0 and 1", voice.id, static_cast<int>(voice.policy));
    }
    if (voice.mood && *voice.mood > Mood::happy) {
        fail("voice {} has the mood {}, but there are only 0 to 3", voice.id, static_cast<int>(*voice.mood) + 1);
    }
    for (const Steps& steps : voice.steps) {
        for (const Step& step : steps) {
            if (step.ticks < 1) {
                fail("voice {} has a step of {} ticks, but a step has 1 to 127", voice.id,
                     static_cast<std::uint8_t>(step.ticks));
            }
            if (static_cast<std::uint8_t>(step.expression) >= stock_expression_count) {
                fail("voice {} has the expression {}, but a head has only 0 to 19", voice.id,
                     static_cast<std::uint8_t>(step.expression));
            }
        }
    }
}

void validate_dub(const DubData& data) {
    std::set<std::pair<VoiceLanguage, std::uint16_t>> seen;
    for (const DubVoice& voice : data.voices) {
        validate_dub_voice(voice);
        if (!seen.emplace(voice.language, voice.id).second) {
            fail("voice {} is there twice for one language", voice.id);
        }
    }
}

std::optional<Character> read_dub_speaker(ByteReader& in, std::size_t id) {
    const std::size_t speaker = in.u8();
    if (speaker > dubbed_faces.size()) {
        fail("voice {} has the speaker {}, but there are only 0 to {}", id, speaker, dubbed_faces.size());
    }
    return speaker > 0 ? std::optional(dubbed_faces[speaker - 1]) : std::nullopt;
}

void write_dub_speaker(ByteWriter& out, std::optional<Character> speaker, std::size_t id) {
    if (speaker && !has_dubbed_face(*speaker)) {
        fail("voice {} is for {}, whose mouth a dub can't move", id, info_of(*speaker).title);
    }
    const auto index = std::find(dubbed_faces.begin(), dubbed_faces.end(), speaker) - dubbed_faces.begin();
    out.u8(speaker ? static_cast<std::uint8_t>(index + 1) : 0);
}

DubVoice read_dub_voice(ByteReader& in) {
    DubVoice voice;
    voice.id = in.u16();
    voice.milliseconds = in.u16();
    voice.language = static_cast<VoiceLanguage>(in.u8());
    voice.speaker = read_dub_speaker(in, voice.id);
    voice.policy = static_cast<FacePolicy>(in.u8());
    if (const int mood = in.u8(); mood > 0) {
        voice.mood = static_cast<Mood>(mood - 1);
    }
    for (Steps& steps : voice.steps) {
        steps.resize(in.count(in.u16(), dub_step_bytes, "steps"));
        for (Step& step : steps) {
            step.ticks = in.read<std::int8_t>();
            step.expression = in.read<std::int8_t>();
        }
    }
    return voice;
}

void write_dub_voice(ByteWriter& out, const DubVoice& voice) {
    out.u16(voice.id);
    out.u16(voice.milliseconds);
    out.u8(static_cast<std::uint8_t>(voice.language));
    write_dub_speaker(out, voice.speaker, voice.id);
    out.u8(static_cast<std::uint8_t>(voice.policy));
    out.u8(voice.mood ? static_cast<std::uint8_t>(static_cast<int>(*voice.mood) + 1) : 0);
    for (const Steps& steps : voice.steps) {
        out.u16(narrow<std::uint16_t>(steps.size(), "the number of a voice's steps"));
        for (const Step& step : steps) {
            out.write(step.ticks);
            out.write(step.expression);
        }
    }
}

} // namespace

std::optional<Character> dubbed_face_of(std::size_t id) {
    const std::optional<Character> character = voice_facts(id).speaker->character;
    return character && has_dubbed_face(*character) ? character : std::nullopt;
}

VoiceSpeakers stock_voice_speakers() {
    VoiceSpeakers speakers;
    for (std::size_t id = 0; id < voice_count; ++id) {
        speakers.push_back(dubbed_face_of(id));
    }
    return speakers;
}

bool is_dub_data(const File& file) {
    return file.starts_with(dub_data_magic);
}

DubData read_dub_data(const File& file) {
    check_limit(file.size(), dub_data_bytes, "bytes of a dub's data");
    const Bytes bytes = file.read();
    ByteReader in(bytes, Endian::little);
    in.expect(dub_data_magic);
    if (const std::uint32_t version = in.u32(); version != dub_data_version) {
        fail("this dub's data has version {}, but this troupe reads only version {}", version, dub_data_version);
    }
    if (const std::uint32_t checksum = in.u32(); checksum != crc32(ByteView(bytes).subspan(dub_body_offset))) {
        fail("the checksum is wrong, so the file is damaged or cut short; make the dub again");
    }
    DubData data{.speakers = VoiceSpeakers(in.u16())};
    check_limit(data.speakers.size(), voice_count, "speakers");
    for (std::size_t id = 0; id < data.speakers.size(); ++id) {
        data.speakers[id] = read_dub_speaker(in, id);
    }
    const std::size_t count = in.count(in.u16(), least_dub_voice_bytes, "voices");
    for (std::size_t i = 0; i < count; ++i) {
        data.voices.push_back(read_dub_voice(in));
    }
    if (!in.at_end()) {
        in.fail("there are bytes after the last voice");
    }
    validate_dub(data);
    return data;
}

Bytes write_dub_data(const DubData& data) {
    validate_dub(data);
    ByteWriter out(Endian::little);
    out.text(dub_data_magic);
    out.u32(dub_data_version);
    out.u32(0);
    check_limit(data.speakers.size(), voice_count, "speakers");
    out.u16(static_cast<std::uint16_t>(data.speakers.size()));
    for (std::size_t id = 0; id < data.speakers.size(); ++id) {
        write_dub_speaker(out, data.speakers[id], id);
    }
    out.u16(static_cast<std::uint16_t>(data.voices.size()));
    for (const DubVoice& voice : data.voices) {
        write_dub_voice(out, voice);
    }
    check_limit(out.size(), dub_data_bytes, "bytes of a dub's data");

    Bytes bytes = out.finish();
    const std::uint32_t checksum = in_order(crc32(ByteView(bytes).subspan(dub_body_offset)), Endian::little);
    std::memcpy(&bytes[dub_checksum_offset], &checksum, sizeof checksum);
    return bytes;
}

} // namespace troupe::sonic
