#pragma once

#include "dubbing/letters/shapes.hpp"
#include "troupe/core/file.hpp"

#include <memory>

namespace troupe::dubbing::letters {

/// A TrueType or OpenType font, or the first of a collection.
class FontFile {
public:
    /// A file that is cut short, or fails its own checksums, is an Error.
    explicit FontFile(const File& file);

    /// The letter in the height, width and weight of a game's capitals. Nothing if the font lacks it.
    [[nodiscard]] std::optional<Ink> draw(char32_t letter, const Style& style) const;

private:
    struct Outlines;
    std::shared_ptr<const Outlines> outlines_;
    std::string path_;
};

} // namespace troupe::dubbing::letters
