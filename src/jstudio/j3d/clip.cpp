#include "jstudio/j3d/clip.hpp"

#include "core/bytes/byte_writer.hpp"
#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "jstudio/j3d/sections.hpp"

#include <cmath>

namespace troupe::jstudio::j3d {
namespace {

constexpr std::size_t file_size_at = 0x08;
constexpr std::size_t reserved_at = 0x10;
constexpr std::size_t sounds_offset_at = 0x1C;
constexpr std::uint32_t no_sounds = 0xFFFFFFFF;

/// In the section.
constexpr std::size_t pool_sizes_at = 0x0E;
constexpr std::size_t tracks_offset_at = 0x14;
constexpr std::size_t pool_offsets_at = 0x18;

std::size_t numbers_in(const ClipTrack& track, bool is_keyed) {
    return is_keyed && track.count > 1 ? track.count * (track.kind == 0 ? 3U : 4U) : track.count;
}

void read_pool(const Section& section, Clip& clip, std::size_t pool) {
    // The stated size has only 16 bits, and a track may reach further.
    std::size_t size = section.at(pool_sizes_at + 2 * pool).u16();
    for (std::size_t i = pool; i < clip.tracks.size(); i += 3) {
        const ClipTrack& track = clip.tracks[i];
        size = std::max(size, track.count > 0 ? track.index + numbers_in(track, clip.is_keyed) : 0);
    }
    if (size == 0) {
        return;
    }
    const bool is_angles = quantity_of(pool) == Quantity::rotation;
    ByteReader in = section.table(pool_offsets_at + 4 * pool);
    clip.pools[pool].resize(in.count(size, is_angles ? 2 : 4, "numbers"));
    for (float& number : clip.pools[pool]) {
        number = is_angles ? static_cast<float>(in.i16()) : read_number(in);
    }
}

float keyed_value(std::span<const float> keys, std::size_t count, float frame) {
    const std::size_t width = keys.size() / count;
    if (frame < keys[0] || frame >= keys[keys.size() - width]) {
        return frame < keys[0] ? keys[1] : keys[keys.size() - width + 1];
    }
    std::size_t before = 0;
    for (std::size_t after = count - 1; after - before > 1;) {
        const std::size_t middle = (before + after) / 2;
        (frame >= keys[middle * width] ? before : after) = middle;
    }
    return between_keys(keys.subspan(before * width, width), keys.subspan((before + 1) * width, width), frame);
}

void pad_with_text(ByteWriter& out) {
    constexpr std::string_view filler = "This is padding data to alignment";
    out.text(filler.substr(0, round_up(out.size(), 32) - out.size()));
}

} // namespace

float between_keys(std::span<const float> from, std::span<const float> to, float frame) {
    const double span = double{to[0]} - from[0];
    const double u = (double{frame} - from[0]) / span;
    return static_cast<float>(from[1] + (double{to[1]} - from[1]) * (3 - 2 * u) * u * u +
                              span * u * (u - 1) * ((u - 1) * from.back() + u * to[2]));
}

std::span<const float> Clip::numbers(std::size_t track) const {
    const std::size_t count = numbers_in(tracks[track], is_keyed);
    return std::span(pools[track % 3]).subspan(count > 0 ? tracks[track].index : 0, count);
}

float Clip::value(std::size_t track, float frame) const {
    const std::span<const float> run = numbers(track);
    if (run.empty()) {
        return quantity_of(track) == Quantity::scale ? 1 : 0;
    }
    const auto nearest = static_cast<std::size_t>(std::max(frame + 0.5F, 0.0F));
    const float stored = is_keyed && run.size() > 1 ? keyed_value(run, tracks[track].count, frame)
                                                    : run[std::min(nearest, run.size() - 1)];
    if (quantity_of(track) != Quantity::rotation) {
        return stored;
    }
    const auto whole = static_cast<std::uint64_t>(static_cast<std::int64_t>(stored));
    return static_cast<float>(static_cast<std::int16_t>(whole << (is_keyed ? rotation_shift & 31U : 0))) *
           degrees_per_unit;
}

JointPoses Clip::pose(float frame, std::size_t count) const {
    JointPoses result(count);
    for (std::size_t track = 0; track < count * tracks_a_joint; ++track) {
        result[track / tracks_a_joint][track] = value(track, frame);
    }
    return result;
}

Clip read_clip(ByteView bytes) {
    Clip clip{.is_keyed = !as_text(bytes).starts_with("J3D1bca1")};
    ByteReader header(bytes, Endian::big);
    header.expect(clip.is_keyed ? "J3D1bck1" : "J3D1bca1");
    header.seek(reserved_at);
    clip.reserved = to_bytes(header.bytes(sounds_offset_at - reserved_at));
    if (const std::uint32_t offset = header.u32(); offset > header_size && offset <= bytes.size()) {
        clip.sounds = to_bytes(bytes.subspan(offset));
    }

    const Section section = Sections(bytes)[clip.is_keyed ? "ANK1" : "ANF1"];
    ByteReader in = section.at(8);
    clip.loop_mode = in.u8();
    clip.rotation_shift = in.u8();
    clip.frames = in.u16();
    const std::size_t tracks = in.u16() * tracks_a_joint;
    in = section.table(tracks_offset_at);
    clip.tracks.resize(in.count(tracks, clip.is_keyed ? 6 : 4, "tracks"));
    for (ClipTrack& track : clip.tracks) {
        track = {in.u16(), in.u16(), clip.is_keyed ? in.u16() : std::uint16_t{0}};
    }
    for (std::size_t pool = 0; pool < clip.pools.size(); ++pool) {
        read_pool(section, clip, pool);
    }
    return clip;
}

Bytes write_bck(const Clip& clip) {
    ByteWriter out(Endian::big);
    const auto note_size = [&](std::size_t at, std::size_t from) {
        out.patch(at, static_cast<std::uint32_t>(out.size() - from));
    };
    out.text("J3D1bck1");
    out.u32(0);
    out.u32(1);
    out.bytes(clip.reserved);
    out.u32(no_sounds);

    out.text("ANK1");
    out.u32(0);
    out.u8(clip.loop_mode);
    out.u8(clip.rotation_shift);
    out.u16(clip.frames);
    out.u16(narrow<std::uint16_t>(clip.joints(), "the number of joints"));
    for (const std::vector<float>& pool : clip.pools) {
        out.u16(narrow<std::uint16_t>(pool.size(), "the count of numbers in the clip's keys"));
    }
    out.fill(16);
    pad_with_text(out);

    note_size(header_size + tracks_offset_at, header_size);
    for (const ClipTrack& track : clip.tracks) {
        out.u16(track.count);
        out.u16(track.index);
        out.u16(track.kind);
    }
    for (std::size_t pool = 0; pool < clip.pools.size(); ++pool) {
        pad_with_text(out);
        note_size(header_size + pool_offsets_at + 4 * pool, header_size);
        for (const float number : clip.pools[pool]) {
            quantity_of(pool) == Quantity::rotation ? out.i16(static_cast<std::int16_t>(number)) : out.f32(number);
        }
    }
    pad_with_text(out);
    note_size(header_size + 4, header_size);
    if (clip.sounds) {
        note_size(sounds_offset_at, 0);
        out.bytes(*clip.sounds);
    }
    note_size(file_size_at, 0);
    return out.finish();
}

std::string why_unplayable(const Clip& clip, std::size_t joints) {
    return clip.joints() >= joints
               ? ""
               : fmt::format("has {}, but the model has {}", counted(clip.joints(), "joint"), joints);
}

} // namespace troupe::jstudio::j3d
