#include "core/bytes/pieces.hpp"

#include "core/fail.hpp"

#include <algorithm>
#include <mutex>

namespace troupe {
namespace {

class PiecesSource : public Source {
public:
    explicit PiecesSource(std::vector<Piece> pieces) : pieces_(std::move(pieces)) {
        for (const Piece& piece : pieces_) {
            ends_.push_back((ends_.empty() ? 0 : ends_.back()) + piece.size);
        }
    }

    [[nodiscard]] std::uint64_t size() const override { return ends_.empty() ? 0 : ends_.back(); }

    void read(std::uint64_t offset, std::span<std::uint8_t> into) const override {
        visit(offset, into.size(), [&](const Piece& piece) {
            const std::span<std::uint8_t> part = into.first(static_cast<std::size_t>(piece.size));
            if (piece.source) {
                piece.source->read(piece.offset, part);
            } else {
                std::fill(part.begin(), part.end(), 0);
            }
            into = into.subspan(part.size());
        });
    }

    /// Calls `use` with the part of each piece that lies in a range.
    template <class Use> void visit(std::uint64_t offset, std::uint64_t count, Use use) const {
        auto index = static_cast<std::size_t>(std::upper_bound(ends_.begin(), ends_.end(), offset) - ends_.begin());
        for (; count > 0; ++index) {
            const Piece& piece = pieces_[index];
            const std::uint64_t left = ends_[index] - offset;
            const std::uint64_t taken = std::min(left, count);
            use(Piece{piece.source, piece.offset + piece.size - left, taken});
            offset += taken;
            count -= taken;
        }
    }

private:
    std::vector<Piece> pieces_;
    std::vector<std::uint64_t> ends_;
};

class LazySource : public Source {
public:
    explicit LazySource(std::function<Bytes()> make) : make_(std::move(make)) {}

    [[nodiscard]] std::uint64_t size() const override { return bytes().size(); }

    void read(std::uint64_t offset, std::span<std::uint8_t> into) const override {
        std::copy_n(bytes().data() + offset, into.size(), into.data());
    }

private:
    [[nodiscard]] const Bytes& bytes() const {
        const std::scoped_lock lock(mutex_);
        if (make_) {
            bytes_ = make_();
            make_ = nullptr;
        }
        return bytes_;
    }

    mutable std::mutex mutex_;
    mutable std::function<Bytes()> make_;
    mutable Bytes bytes_;
};

} // namespace

void Pieces::append(const File& file, std::uint64_t offset, std::uint64_t count) {
    if (offset > file.size() || count > file.size() - offset) {
        fail("{}: {:#x} bytes at {:#x} lie past the end of the file ({:#x} bytes)", file.path(), count, offset,
             file.size());
    }
    if (const auto* inner = dynamic_cast<const PiecesSource*>(file.source().get())) {
        inner->visit(offset, count, [&](Piece piece) { add(std::move(piece)); });
    } else {
        add({file.source(), offset, count});
    }
}

void Pieces::append(Bytes bytes) {
    append(File("", std::move(bytes)));
}

void Pieces::add(Piece piece) {
    size_ += piece.size;
    if (!pieces_.empty() && pieces_.back().source == piece.source &&
        (!piece.source || pieces_.back().offset + pieces_.back().size == piece.offset)) {
        pieces_.back().size += piece.size;
    } else if (piece.size > 0) {
        pieces_.push_back(std::move(piece));
    }
}

File Pieces::file(std::string path) const {
    return {std::move(path), std::make_shared<PiecesSource>(pieces_)};
}

std::vector<Piece> pieces_of(const File& file) {
    const auto* inner = dynamic_cast<const PiecesSource*>(file.source().get());
    if (inner == nullptr) {
        return {{file.source(), 0, file.size()}};
    }
    std::vector<Piece> pieces;
    inner->visit(0, inner->size(), [&](Piece piece) { pieces.push_back(std::move(piece)); });
    return pieces;
}

File lazy_file(std::string path, std::function<Bytes()> make) {
    return {std::move(path), std::make_shared<LazySource>(std::move(make))};
}

} // namespace troupe
