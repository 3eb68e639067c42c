#pragma once

#include "core/fail.hpp"
#include "troupe/core/file.hpp"

namespace troupe::test {

/// The file, on a disk that can deliver only its first bytes.
inline File failing_after(const File& file, std::uint64_t good_bytes) {
    class FailingSource : public Source {
    public:
        FailingSource(File whole, std::uint64_t end) : whole_(std::move(whole)), end_(end) {}

        [[nodiscard]] std::uint64_t size() const override { return whole_.size(); }

        void read(std::uint64_t offset, std::span<std::uint8_t> into) const override {
            if (offset + into.size() > end_) {
                fail("the disk is gone");
            }
            whole_.read_into(offset, into);
        }

    private:
        File whole_;
        std::uint64_t end_;
    };
    return {file.path(), std::make_shared<FailingSource>(file, good_bytes)};
}

} // namespace troupe::test
