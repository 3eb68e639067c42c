#pragma once

#include "troupe/core/file.hpp"

#include <functional>

namespace troupe::disc {

/// Fills `into` with the whole of one block. Several threads may call it at once.
using Unpack = std::function<void(std::size_t block, std::span<std::uint8_t> into)>;

/// A file that is unpacked block by block, as it is read. `ends` ascends, and has the offset at which each block ends.
[[nodiscard]] File file_of_blocks(std::string path, std::vector<std::uint64_t> ends, Unpack unpack);

/// Refuses a file that is shorter than `needed` bytes. `what` is the part that would end there.
void require_length(const File& file, std::uint64_t needed, std::string_view what);

/// A range that a format says is there. If it isn't, the Error says that the file is cut short.
[[nodiscard]] Bytes read_part(const File& file, std::uint64_t offset, std::uint64_t size, std::string_view what);

} // namespace troupe::disc
