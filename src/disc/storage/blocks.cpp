#include "disc/storage/blocks.hpp"

#include "core/bytes/bits.hpp"
#include "core/fail.hpp"

#include <list>
#include <mutex>

namespace troupe::disc {
namespace {

class BlockSource : public Source {
public:
    BlockSource(std::string path, std::vector<std::uint64_t> ends, Unpack unpack)
        : path_(std::move(path)), ends_(std::move(ends)), unpack_(std::move(unpack)) {}

    [[nodiscard]] std::uint64_t size() const override { return ends_.empty() ? 0 : ends_.back(); }

    void read(std::uint64_t offset, std::span<std::uint8_t> into) const override {
        while (!into.empty()) {
            const auto block =
                static_cast<std::size_t>(std::upper_bound(ends_.begin(), ends_.end(), offset) - ends_.begin());
            const std::uint64_t start = block == 0 ? 0 : ends_[block - 1];
            const auto length = static_cast<std::size_t>(ends_[block] - start);
            const auto skipped = static_cast<std::size_t>(offset - start);
            const std::size_t count = std::min(length - skipped, into.size());
            if (count == length) {
                unpack(block, into.first(count));
            } else {
                std::copy_n(recent(block, length)->data() + skipped, count, into.data());
            }
            offset += count;
            into = into.subspan(count);
        }
    }

private:
    using Unpacked = std::shared_ptr<const Bytes>;

    void unpack(std::size_t block, std::span<std::uint8_t> into) const {
        within(path_, [&] { unpack_(block, into); });
    }

    /// A block that is read in parts is kept for a while, since the next read usually wants more of it.
    Unpacked recent(std::size_t block, std::size_t length) const {
        constexpr std::size_t most_bytes = 4U << 20U;
        constexpr std::size_t most_blocks = 32;
        const std::lock_guard lock(mutex_);
        const auto found =
            std::find_if(recent_.begin(), recent_.end(), [&](const auto& kept) { return kept.first == block; });
        if (found != recent_.end()) {
            recent_.splice(recent_.begin(), recent_, found);
            return found->second;
        }
        while (!recent_.empty() && (recent_.size() >= most_blocks || kept_bytes_ + length > most_bytes)) {
            kept_bytes_ -= recent_.back().second->size();
            recent_.pop_back();
        }
        auto bytes = std::make_shared<Bytes>(length);
        unpack(block, *bytes);
        kept_bytes_ += length;
        return recent_.emplace_front(block, std::move(bytes)).second;
    }

    std::string path_;
    std::vector<std::uint64_t> ends_;
    Unpack unpack_;

    mutable std::mutex mutex_;
    mutable std::list<std::pair<std::size_t, Unpacked>> recent_; ///< The newest first.
    mutable std::size_t kept_bytes_ = 0;
};

} // namespace

File file_of_blocks(std::string path, std::vector<std::uint64_t> ends, Unpack unpack) {
    auto source = std::make_shared<BlockSource>(path, std::move(ends), std::move(unpack));
    return {std::move(path), std::move(source)};
}

void require_length(const File& file, std::uint64_t needed, std::string_view what) {
    if (needed > file.size()) {
        fail("the image is cut short or damaged: it ends at {:#x}, but {} runs to {:#x}. Copy it from the disc again",
             file.size(), what, needed);
    }
}

Bytes read_part(const File& file, std::uint64_t offset, std::uint64_t size, std::string_view what) {
    require_length(file, std::max(offset, offset + size), what);
    return file.read(offset, size);
}

} // namespace troupe::disc
