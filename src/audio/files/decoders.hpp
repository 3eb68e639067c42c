#pragma once

#include "audio/stream.hpp"

#include <functional>

/// One reader for each kind of recording. Files that were joined end to end are one recording of several parts.
namespace troupe::audio {

/// Opens a recording's next part, once the last has been read to its end. It gives null when there are no more.
using Parts = std::function<std::unique_ptr<Stream>()>;

[[nodiscard]] Parts wav_parts(const File& file);
[[nodiscard]] Parts flac_parts(const File& file);
[[nodiscard]] Parts ogg_parts(const File& file);
[[nodiscard]] Parts mp3_parts(const File& file);

/// Whether an Ogg file holds Vorbis, Opus or FLAC.
[[nodiscard]] bool has_known_ogg_codec(const File& file);

/// One whole file of any format that libsndfile reads.
[[nodiscard]] std::unique_ptr<Stream> open_with_sndfile(const File& file);

/// The file without the ID3v2 tags at its start, or without the ID3v1 and APE tags at its end.
[[nodiscard]] File without_leading_tags(File file);
[[nodiscard]] File without_trailing_tags(File file);

/// The bytes from `offset` on, or none if the file is shorter.
[[nodiscard]] File rest_of(const File& file, std::uint64_t offset);

/// Where `mark` is next found, or else the file's size.
[[nodiscard]] std::uint64_t find_mark(const File& file, std::string_view mark, std::uint64_t from);

/// Refuses a recording that gave less sound than its header promised.
[[noreturn]] void fail_cut_short(double seconds, double promised);

} // namespace troupe::audio
