#include "oni/motion/keys.hpp"

#include "core/bytes/byte_writer.hpp"
#include "oni/math.hpp"
#include "oni/templates/fields.hpp"

namespace troupe::oni {
namespace {

constexpr auto key_formats = std::to_array<KeyFormat>(
    {{3, 3, 0, 255}, {4, 4, -128, 127}, {6, 3, 0, 65535}, {8, 4, -32768, 32767}, {16, 4, 0, 0}});

/// Far more than the engine's 32, so that `check` can still say so.
constexpr std::size_t most_streams = 256;

KeyValues read_key(const KeyFormat& format, ByteReader& reader) {
    KeyValues values{};
    for (float& value : std::span(values).first(format.values)) {
        switch (format.size) {
        case 3:
            value = reader.u8();
            break;
        case 4:
            value = reader.read<std::int8_t>();
            break;
        case 6:
            value = reader.u16();
            break;
        case 8:
            value = reader.i16();
            break;
        default:
            value = reader.f32();
        }
    }
    return values;
}

void write_key(const KeyFormat& format, const KeyValues& values, ByteWriter& writer) {
    for (const float value : std::span(values).first(format.values)) {
        if (format.size == float_key_size) {
            writer.f32(value);
        } else if (format.size / format.values == 1) {
            writer.u8(static_cast<std::uint8_t>(static_cast<int>(value)));
        } else {
            writer.u16(static_cast<std::uint16_t>(static_cast<int>(value)));
        }
    }
}

/// The streams have no end marker: one ends where its gaps reach the last frame, or where it can't go on.
Stream read_stream(const KeyFormat& format, ByteReader& reader, std::size_t end, std::size_t frames) {
    Stream stream{{0, read_key(format, reader)}};
    while (stream.back().frame + 1 < frames && reader.position() + 1 + format.size <= end) {
        const std::uint8_t gap = reader.u8();
        if (gap == 0) {
            reader.seek(reader.position() - 1);
            break;
        }
        stream.push_back({stream.back().frame + gap, read_key(format, reader)});
    }
    return stream;
}

} // namespace

const KeyFormat& key_format(const Instance& tram) {
    const std::int64_t size = integer_of(tram, "key_size");
    for (const KeyFormat& format : key_formats) {
        if (std::cmp_equal(format.size, size)) {
            return format;
        }
    }
    fail("its key size is {}, but the engine has only 3, 4, 6, 8 and 16", size);
}

std::size_t rotations_bound(const Instance& tram) {
    return last_stream_offset + static_cast<std::size_t>(integer_of(tram, "frames") + 1) * (key_format(tram).size + 1);
}

Rotations read_rotations(const Instance& tram, ByteView part) {
    const KeyFormat& format = key_format(tram);
    const auto bones = static_cast<std::size_t>(integer_of(tram, "bone_count"));
    const auto frames = static_cast<std::size_t>(integer_of(tram, "frames"));
    check_limit(bones, most_streams, "bones");

    ByteReader reader(part, Endian::little, "the rotations");
    Rotations rotations;
    for (std::size_t bone = 0; bone < bones; ++bone) {
        rotations.offsets.push_back(reader.u16());
    }
    rotations.size = reader.position();
    for (const std::size_t offset : rotations.offsets) {
        std::size_t end = part.size();
        for (const std::size_t other : rotations.offsets) {
            end = other > offset ? std::min(end, other) : end;
        }
        within("rotations of " + bone_name(rotations.streams.size(), bones), [&] {
            reader.seek(offset);
            rotations.streams.push_back(read_stream(format, reader, end, frames));
        });
        rotations.size = std::max(rotations.size, reader.position());
    }
    return rotations;
}

Rotations read_rotations(const Instance& tram) {
    const ByteView part = bytes_of(tram, field_of("TRAM", "rotations"));
    return part.empty() ? Rotations() : read_rotations(tram, part);
}

Bytes write_rotations(const KeyFormat& format, std::span<const Stream> streams) {
    ByteWriter writer(Endian::little);
    writer.fill(streams.size() * sizeof(std::uint16_t));
    for (std::size_t bone = 0; bone < streams.size(); ++bone) {
        if (writer.size() > last_stream_offset) {
            fail("the stream of {} would start at byte {}, past the engine's limit of {}; use fewer keys (from glTF, "
                 "a larger --tolerance), or split the animation",
                 bone_name(bone, streams.size()), writer.size(), last_stream_offset);
        }
        writer.patch(bone * sizeof(std::uint16_t), static_cast<std::uint16_t>(writer.size()));
        const Stream& stream = streams[bone];
        for (std::size_t i = 0; i < stream.size(); ++i) {
            if (i > 0) {
                writer.u8(narrow<std::uint8_t>(stream[i].frame - stream[i - 1].frame, "the gap between two keys"));
            }
            write_key(format, stream[i].values, writer);
        }
    }
    return writer.finish();
}

Quat decode_key(std::size_t key_size, const KeyValues& values) {
    const glm::dvec4 v(values[0], values[1], values[2], values[3]);
    if (key_size == angle_key_size) {
        return to_quat(from_angles(glm::dvec3(v) * (2 * pi / angle_steps)));
    }
    glm::dvec4 stored = v / (key_size == 4 ? 127.0 : key_size == 8 ? 32767.0 : 1.0);
    if (key_size == 3) {
        const double longitude = pi * (v.x / 255 - 1);
        const double latitude = pi * (v.y / 255 - 1);
        const double half = pi * v.z / 510;
        const glm::dvec3 axis(std::cos(longitude) * std::cos(latitude), std::sin(longitude) * std::cos(latitude),
                              std::sin(latitude));
        stored = {axis * std::sin(half), std::cos(half)};
    }
    // The engine keeps the inverse rotation.
    return to_quat(glm::dquat(-stored.w, stored.x, stored.y, stored.z));
}

KeyValues encode_key(std::size_t key_size, const Quat& rotation) {
    if (key_size == float_key_size) {
        return {rotation[0], rotation[1], rotation[2], -rotation[3]};
    }
    // A standing pelvis is pitched close to 90°, where heading and bank are ill-conditioned alone but not as a
    // pair. Doubles keep the pair exact, so that the singular branch can be this narrow. m[column][row].
    constexpr double singular = 1e-9;
    const glm::dmat3 m = glm::mat3_cast(glm::normalize(glm::dquat(to_glm(rotation))));
    const double cos_pitch = std::hypot(m[0][0], m[1][0]);
    const double heading = cos_pitch > singular ? std::atan2(-m[2][1], m[2][2]) : std::atan2(m[1][2], m[1][1]);
    const double bank = cos_pitch > singular ? std::atan2(-m[1][0], m[0][0]) : 0;
    return {steps_from_degrees(glm::degrees(heading)), steps_from_degrees(glm::degrees(std::atan2(m[2][0], cos_pitch))),
            steps_from_degrees(glm::degrees(bank))};
}

float steps_from_degrees(double degrees) {
    const double turns = degrees / 360;
    const double wrapped = turns >= 0 && turns <= 1 ? turns : turns - std::floor(turns);
    return static_cast<float>(std::round(wrapped * angle_steps));
}

} // namespace troupe::oni
