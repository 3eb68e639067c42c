#pragma once

#include "dubbing/letters/typeface.hpp"

#include <span>

/// BFN fonts, as far as single-byte text needs them.
namespace troupe::jstudio {

/// The font's sheets stand one below another in its picture. A font that isn't IA4 in one GLY1 section is an Error.
[[nodiscard]] dubbing::letters::Typeface read_bfn(ByteView bytes);

/// Writes the typeface's picture into the file, and gives the cells of `codes` the widths that their new letters need.
/// Every other byte stays. The typeface must have been read from these bytes.
void repaint_bfn(Bytes& bytes, const dubbing::letters::Typeface& typeface, std::span<const std::uint8_t> codes);

} // namespace troupe::jstudio
