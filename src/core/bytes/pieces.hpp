#pragma once

#include "troupe/core/file.hpp"

#include <functional>

namespace troupe {

/// A run of bytes that lies in one Source.
struct Piece {
    std::shared_ptr<const Source> source; ///< Null for zeros.
    std::uint64_t offset = 0;             ///< In the source.
    std::uint64_t size = 0;
};

/// Builds a file from ranges of old files, with new bytes between them. Nothing is read until the result is.
class Pieces {
public:
    void append(const File& file) { append(file, 0, file.size()); }
    void append(const File& file, std::uint64_t offset, std::uint64_t count);
    void append(Bytes bytes);
    void append_zeros(std::uint64_t count) { add({nullptr, 0, count}); }

    [[nodiscard]] std::uint64_t size() const { return size_; }
    [[nodiscard]] File file(std::string path) const;

private:
    void add(Piece piece);

    std::vector<Piece> pieces_;
    std::uint64_t size_ = 0;
};

/// Where a file's bytes come from, in order, through any depth of slices and Pieces. Comparing their sources
/// with an old file's tells what was kept.
[[nodiscard]] std::vector<Piece> pieces_of(const File& file);

/// A file whose bytes are made when its size or content is first asked for, and then kept.
[[nodiscard]] File lazy_file(std::string path, std::function<Bytes()> make);

} // namespace troupe
