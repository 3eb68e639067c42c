#pragma once

#include <cstddef>
#include <cstdint>

/// Every limit that troupe itself sets, each well above what the games ship. Past one, it refuses
/// with an Error before it allocates. The engines' own limits are findings, and live with the engines.
namespace troupe::limits {

/// A file that is read whole, or the result of unpacking one. Audio and Oni levels are read in parts.
inline constexpr std::uint64_t file_bytes = 256U << 20U;

/// A JSON, XML, CSV or source file.
inline constexpr std::uint64_t text_bytes = 64U << 20U;

/// Values in one JSON document, and keys in one of its objects.
inline constexpr std::size_t json_values = 8'000'000;
inline constexpr std::size_t json_keys = 10'000;

/// Lines in a CSV file, and cells in one of its rows.
inline constexpr std::size_t csv_rows = 2'000'000;
inline constexpr std::size_t csv_columns = 20'000;

/// A translation sheet or a work list: its rows, its columns and all of its cells, and the bytes of one translation.
inline constexpr std::size_t table_rows = 200'000;
inline constexpr std::size_t table_columns = 256;
inline constexpr std::size_t table_cells = 4'000'000;
inline constexpr std::size_t translation_bytes = 32U << 10U;

/// Tags and attributes in one XML file.
inline constexpr std::size_t xml_nodes = 4'000'000;

/// Levels of JSON, blocks, folders, bones or curves inside one another.
inline constexpr std::size_t nesting = 200;

/// Archives inside one another, along one path.
inline constexpr std::size_t archive_nesting = 8;

/// Members of an archive, or files in a folder.
inline constexpr std::size_t members = 200'000;

/// A disc image; the blocks that a compressed one or a patch has; and the bytes in one such block.
inline constexpr std::uint64_t disc_bytes = 9'000'000'000;
inline constexpr std::size_t disc_blocks = 1'000'000;
inline constexpr std::size_t disc_block_bytes = 48U << 20U;

/// The paths of all the files on a disc; and one window of a patch, which is also the most that xdelta3 writes.
inline constexpr std::uint64_t disc_path_bytes = 16U << 20U;
inline constexpr std::uint64_t patch_window_bytes = 16U << 20U;

/// Spoken lines in one Heavy Iron level, and the texts that its characters show. A group counts as all of its members.
inline constexpr std::size_t level_lines = 20'000;
inline constexpr std::size_t level_texts = 200'000;

/// Sound tables in one Heavy Iron archive. The games ship one.
inline constexpr std::size_t sound_tables = 64;

/// Frames for each byte of a JAW table. Only entries that share a record can reach more than one.
inline constexpr std::uint64_t jaw_frames_a_byte = 16;

/// Values in one Take: its channels times its ticks.
inline constexpr std::size_t take_values = 20'000'000;

/// Samples in a sound that is held whole: 23 minutes of 48 kHz mono.
inline constexpr std::size_t pcm_samples = 64U << 20U;

/// A recording that is streamed into a curve, and the rates and channels that it may have.
inline constexpr std::uint32_t audio_seconds = 6 * 60 * 60;
inline constexpr std::uint32_t lowest_sample_rate = 1'000;
inline constexpr std::uint32_t highest_sample_rate = 768'000;
inline constexpr std::uint32_t audio_channels = 64;

/// Recordings that were joined end to end in one file.
inline constexpr std::size_t audio_parts = 1'000;

/// Labels on one recording.
inline constexpr std::size_t audio_labels = 10'000;

/// Points and triangles in one Oni body.
inline constexpr std::size_t body_elements = 2'000'000;

/// Pixels in one picture, and numbers in all the accessors of one glTF file.
inline constexpr std::size_t image_pixels = std::size_t{8192} * 8192;
inline constexpr std::size_t gltf_values = 64U << 20U;

/// A Sonic Adventure model or motion: its bytes, counting shared data once for each user; its nodes; one label.
inline constexpr std::uint64_t sonic_model_bytes = 16U << 20U;
inline constexpr std::size_t sonic_nodes = 1'024;
inline constexpr std::size_t sonic_label_bytes = 1'024;

/// Blocks in one cutscene. Its playback ends with a finding after this many ticks (20 minutes, unless
/// `--max-ticks` says otherwise), executed paragraphs, or steps: commands and curve evaluations.
inline constexpr std::size_t cutscene_blocks = 10'000;
inline constexpr std::size_t cutscene_ticks = 36'000;
inline constexpr std::size_t cutscene_events = 500'000;
inline constexpr std::uint64_t cutscene_steps = 100'000'000;

} // namespace troupe::limits
