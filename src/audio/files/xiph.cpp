#include "audio/files/decoders.hpp"
#include "core/bytes/bits.hpp"
#include "core/bytes/pieces.hpp"
#include "core/fail.hpp"

#include <numeric>

// libsndfile decodes FLAC, Vorbis and Opus, but only the first of several in a file, and no FLAC inside Ogg.
namespace troupe::audio {
namespace {

constexpr std::string_view ogg_page_mark{"OggS\0", 5};
constexpr std::string_view ogg_flac_mark = "\177FLAC";

struct OggPage {
    bool opens_stream = false;
    std::uint64_t body = 0;
    std::uint64_t end = 0;
};

OggPage ogg_page_at(const File& file, std::uint64_t at) {
    constexpr std::size_t fixed_bytes = 27;
    const Bytes header = file.read(at, std::min<std::uint64_t>(fixed_bytes + 255, file.size() - at));
    const std::size_t size = fixed_bytes + (header.size() < fixed_bytes ? 0 : header[fixed_bytes - 1]);
    if (size <= header.size()) {
        const std::uint64_t end = std::accumulate(header.data() + fixed_bytes, header.data() + size, at + size);
        if (end <= file.size()) {
            return {(header[5] & 2U) != 0, at + size, end};
        }
    }
    fail("at {:#x}: the last page runs past the end of the file; it was cut short", at);
}

/// The recording that starts at `at`, which is moved on to the next. FLAC is taken out of its pages.
File take_ogg(const File& file, std::uint64_t& at) {
    constexpr std::uint64_t flac_prefix_bytes = 9;
    const std::uint64_t start = at;
    const bool is_flac = rest_of(file, ogg_page_at(file, at).body).starts_with(ogg_flac_mark);
    Pieces flac;
    std::uint64_t end = at;
    for (bool in_openings = true; at < file.size(); at = find_mark(file, ogg_page_mark, end)) {
        const OggPage page = ogg_page_at(file, at);
        if (page.opens_stream && !in_openings) {
            break;
        }
        in_openings = page.opens_stream;
        end = page.end;
        if (is_flac) {
            flac.append(file, page.body, page.end - page.body);
        }
    }
    return is_flac ? rest_of(flac.file(file.path()), flac_prefix_bytes) : file.slice(file.path(), start, end - start);
}

/// Where a FLAC file starts: at its mark, with a first block of 34 bytes.
std::uint64_t find_flac(const File& file, std::uint64_t from) {
    for (; (from = find_mark(file, "fLaC", from)) + 8 <= file.size(); ++from) {
        if (const Bytes block = file.read(from + 4, 4); block == Bytes{0, 0, 0, 34} || block == Bytes{128, 0, 0, 34}) {
            return from;
        }
    }
    return file.size();
}

} // namespace

bool has_known_ogg_codec(const File& file) {
    const File packet = rest_of(file, ogg_page_at(file, 0).body);
    return packet.starts_with("\1vorbis") || packet.starts_with("OpusHead") || packet.starts_with(ogg_flac_mark);
}

Parts ogg_parts(const File& file) {
    return [file, at = std::uint64_t{0}]() mutable {
        return at < file.size() ? open_with_sndfile(take_ogg(file, at)) : nullptr;
    };
}

Parts flac_parts(const File& file) {
    return [file, at = std::uint64_t{0}]() mutable -> std::unique_ptr<Stream> {
        if (at == file.size()) {
            return nullptr;
        }
        const std::uint64_t start = std::exchange(at, find_flac(file, at + 1));
        return open_with_sndfile(without_trailing_tags(file.slice(file.path(), start, at - start)));
    };
}

} // namespace troupe::audio
