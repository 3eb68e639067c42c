#include "evilengine/text/subtitle_asset.hpp"

#include "core/bytes/byte_reader.hpp"
#include "core/bytes/byte_writer.hpp"
#include "core/fail.hpp"
#include "troupe/core/limits.hpp"

namespace troupe::evilengine::texts {

SubtitleAsset read_subtitle_asset(ByteView bytes, Endian endian) {
    constexpr std::size_t header_bytes = 8;
    constexpr std::size_t line_bytes = 12;
    ByteReader in(bytes, endian, "the subtitles");
    SubtitleAsset asset{to_bytes(in.bytes(header_bytes))};
    const std::uint16_t count = in.u16();
    in.skip(2);
    asset.lines.resize(in.count(count, line_bytes, "lines"));
    const std::size_t first_string = in.position() + line_bytes * asset.lines.size();
    ByteReader strings = in.slice(first_string, bytes.size() - first_string, "the subtitles' words");
    std::uint64_t total = 0;
    for (SubtitleLine& line : asset.lines) {
        line.start = in.f32();
        line.stop = in.f32();
        strings.seek(in.u32());
        line.text = strings.c_string();
        check_limit(total += line.text.size(), limits::text_bytes / 64, "bytes of subtitles");
    }
    return asset;
}

Bytes write_subtitle_asset(const SubtitleAsset& asset, Endian endian) {
    ByteWriter strings(endian);
    ByteWriter lines(endian);
    for (const SubtitleLine& line : asset.lines) {
        lines.f32(line.start);
        lines.f32(line.stop);
        lines.u32(narrow<std::uint32_t>(strings.size(), "a subtitle's offset"));
        strings.c_string(line.text);
    }
    strings.align(4);
    ByteWriter out(endian);
    out.bytes(asset.header);
    out.u16(narrow<std::uint16_t>(asset.lines.size(), "the number of subtitles"));
    out.u16(narrow<std::uint16_t>(strings.size(), "the size of the subtitles"));
    out.bytes(lines.finish());
    out.bytes(strings.finish());
    return out.finish();
}

} // namespace troupe::evilengine::texts
