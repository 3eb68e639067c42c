#include "troupe/core/file.hpp"

#include "core/bytes/bits.hpp"
#include "core/bytes/pieces.hpp"
#include "core/fail.hpp"
#include "core/paths.hpp"
#include "core/reading.hpp"
#include "core/text/names.hpp"
#include "troupe/core/limits.hpp"

namespace troupe {
namespace {

class MemorySource : public Source {
public:
    explicit MemorySource(Bytes bytes) : bytes_(std::move(bytes)) {}

    [[nodiscard]] std::uint64_t size() const override { return bytes_.size(); }

    void read(std::uint64_t offset, std::span<std::uint8_t> into) const override {
        std::copy_n(bytes_.data() + offset, into.size(), into.data());
    }

private:
    Bytes bytes_;
};

} // namespace

File::File(std::string path, std::shared_ptr<const Source> source)
    : path_(std::move(path)), source_(std::move(source)) {}

File::File(std::string path, Bytes bytes) : File(std::move(path), std::make_shared<MemorySource>(std::move(bytes))) {}

Bytes File::read() const {
    return read(0, size());
}

Bytes File::read(std::uint64_t offset, std::uint64_t count) const {
    require(offset, count);
    within(path_, [&] { check_limit(count, limits::file_bytes, "bytes"); });
    Bytes bytes(static_cast<std::size_t>(count));
    read_into(offset, bytes);
    return bytes;
}

void File::read_into(std::uint64_t offset, std::span<std::uint8_t> into) const {
    require(offset, into.size());
    if (!into.empty()) {
        source_->read(offset, into);
    }
}

Bytes File::head(std::size_t count) const {
    return read(0, std::min<std::uint64_t>(count, size()));
}

bool File::starts_with(std::string_view magic) const {
    return as_text(head(magic.size())) == magic;
}

File File::slice(std::string path, std::uint64_t offset, std::uint64_t count) const {
    Pieces range;
    range.append(*this, offset, count);
    return range.file(std::move(path)).with_reading(reading_);
}

const Reading& File::reading() const {
    static const Reading plain;
    return reading_ ? *reading_ : plain;
}

File File::with_reading(std::shared_ptr<const Reading> reading) const {
    File file = *this;
    file.reading_ = std::move(reading);
    return file;
}

void File::require(std::uint64_t offset, std::uint64_t count) const {
    if (offset > size() || count > size() - offset) {
        fail("{}: {:#x} bytes at {:#x} lie past the end of the file ({:#x} bytes)", path_, count, offset, size());
    }
}

File FileStore::open(const std::string& path) const {
    if (std::optional<File> file = find(path)) {
        return *std::move(file);
    }
    if (is_folder(path)) {
        fail("{}: is a folder, but a file is needed here", path);
    }
    std::vector<std::string> neighbours = list(folder_of(path), false);
    std::transform(neighbours.begin(), neighbours.end(), neighbours.begin(), name_of_file);
    fail("{}: no such file or folder{}", path, did_you_mean(name_of_file(path), neighbours));
}

} // namespace troupe
