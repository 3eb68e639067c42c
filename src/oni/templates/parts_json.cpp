#include "oni/templates/parts_json.hpp"

#include "oni/motion/keys.hpp"
#include "oni/templates/fields.hpp"
#include "oni/texture/texture.hpp"

#include <cmath>

namespace troupe::oni {
namespace {

Json key_value_to_json(const KeyFormat& format, float value) {
    if (format.size == angle_key_size) {
        // A step is 0.0055°, so three decimals find it again.
        return static_cast<float>(std::round(value * 360.0 / angle_steps * 1000) / 1000);
    }
    return format.size == float_key_size ? Json(value) : Json(static_cast<int>(value));
}

float key_value_from_json(const KeyFormat& format, JsonView json) {
    if (format.size == angle_key_size) {
        const auto degrees = json.as<float>();
        if (!std::isfinite(degrees)) {
            json.fail("an angle must be finite");
        }
        return steps_from_degrees(degrees);
    }
    return format.size == float_key_size ? json.as<float>()
                                         : static_cast<float>(json.integer(format.least, format.most));
}

Stream stream_from_json(const KeyFormat& format, JsonView json, std::int64_t frames) {
    Stream stream;
    for (const JsonView& item : json.items()) {
        const std::vector<JsonView> numbers = item.items(1 + format.values);
        StoredKey key{numbers[0].as<std::uint32_t>()};
        if (stream.empty() ? key.frame != 0 : key.frame - stream.back().frame - 1 >= longest_gap) {
            numbers[0].fail(
                "the first key must be on frame 0, and each other one 1 to 255 frames after the one before");
        }
        if (!stream.empty() && stream.back().frame + 1 >= frames) {
            numbers[0].fail(
                fmt::format("this key follows the last of the {} frames, so the gaps don't add up", frames));
        }
        for (std::size_t i = 0; i < format.values; ++i) {
            key.values.at(i) = key_value_from_json(format, numbers[i + 1]);
        }
        stream.push_back(key);
    }
    if (stream.empty()) {
        json.fail("a bone needs a key on frame 0");
    }
    return stream;
}

} // namespace

Json rotations_to_json(const Instance& tram) {
    const KeyFormat& format = key_format(tram);
    const std::vector<Stream> streams = read_rotations(tram).streams;
    Json json = Json::object();
    for (std::size_t bone = 0; bone < streams.size(); ++bone) {
        Json& keys = json[bone_name(bone, streams.size())];
        for (const StoredKey& key : streams[bone]) {
            Json row = Json::array({key.frame});
            for (const float value : std::span(key.values).first(format.values)) {
                row.push_back(key_value_to_json(format, value));
            }
            keys.push_back(std::move(row));
        }
    }
    return json;
}

Bytes rotations_from_json(const Instance& tram, JsonView json) {
    const KeyFormat& format = key_format(tram);
    const auto bones = static_cast<std::size_t>(integer_of(tram, "bone_count"));
    std::vector<std::string> names;
    std::vector<Stream> streams;
    for (std::size_t bone = 0; bone < bones; ++bone) {
        names.push_back(bone_name(bone, bones));
        streams.push_back(stream_from_json(format, json[names.back()], integer_of(tram, "frames")));
    }
    json.allow_keys(names);
    return write_rotations(format, streams);
}

Json pixels_to_json(const Instance& txmp) {
    if (!has_known_format(txmp)) {
        return to_hex(txmp.parts.at("pixels"));
    }
    ByteReader reader(txmp.parts.at("pixels"), Endian::little, "the pixels");
    Json levels = Json::array();
    for (const MipLevel& level : mip_levels(txmp)) {
        Json rows = Json::array();
        for (std::size_t row = 0; row < level.rows; ++row) {
            rows.push_back(to_hex(reader.bytes(level.row_bytes)));
        }
        levels.push_back(std::move(rows));
    }
    return levels;
}

Bytes pixels_from_json(const Instance& txmp, JsonView json) {
    if (json.json().is_string() && !has_known_format(txmp)) {
        return json.hex();
    }
    const std::vector<MipLevel> levels = mip_levels(txmp);
    const std::vector<JsonView> given = json.items(levels.size());
    Bytes pixels;
    for (std::size_t i = 0; i < levels.size(); ++i) {
        for (const JsonView& row : given[i].items(levels[i].rows)) {
            const Bytes bytes = row.hex();
            if (bytes.size() != levels[i].row_bytes) {
                row.fail(fmt::format("this row has {} bytes, but its width and format need {}", bytes.size(),
                                     levels[i].row_bytes));
            }
            pixels.insert(pixels.end(), bytes.begin(), bytes.end());
        }
    }
    return pixels;
}

} // namespace troupe::oni
