#include "disk.hpp"

#include "core/fail.hpp"
#include "core/paths.hpp"
#include "system.hpp"
#include "troupe/core/limits.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>

namespace troupe::cli {
namespace {

namespace fs = std::filesystem;

OpenFile open_to_read(const std::string& path) {
    OpenFile file = open_file(native_path(path), Access::read);
    if (!file) {
        fail("{}: can't be read: {}", path, std::strerror(errno));
    }
    return file;
}

class DiskSource : public Source {
public:
    DiskSource(std::string path, std::uint64_t size) : path_(std::move(path)), size_(size) {}

    [[nodiscard]] std::uint64_t size() const override { return size_; }

    /// Most reads are small and near the last, and opening the file costs more than reading on a little.
    void read(std::uint64_t offset, std::span<std::uint8_t> into) const override {
        thread_local Window window;
        if (into.size() > window.bytes.size()) {
            read_from_disk(offset, into);
            return;
        }
        if (window.source != serial_ || offset < window.start || offset + into.size() > window.start + window.size) {
            window.source = 0;
            window.start = offset;
            window.size = static_cast<std::size_t>(std::min<std::uint64_t>(window.bytes.size(), size_ - offset));
            read_from_disk(offset, std::span(window.bytes).first(window.size));
            window.source = serial_;
        }
        std::copy_n(window.bytes.data() + (offset - window.start), into.size(), into.data());
    }

private:
    struct Window {
        std::uint64_t source = 0;
        std::uint64_t start = 0;
        std::size_t size = 0;
        std::array<std::uint8_t, 16U << 10U> bytes{};
    };

    /// No file stays open, since a folder may hold more than a process can, and an input may get replaced.
    void read_from_disk(std::uint64_t offset, std::span<std::uint8_t> into) const {
        const OpenFile file = open_to_read(path_);
        if (!seek_file(file.get(), offset) || std::fread(into.data(), 1, into.size(), file.get()) != into.size()) {
            fail("{}: can't be read at {:#x}: {}", path_, offset,
                 std::feof(file.get()) != 0 ? "it has become shorter" : std::strerror(errno));
        }
    }

    static inline std::atomic<std::uint64_t> last_serial = 0;

    std::string path_;
    std::uint64_t size_;
    std::uint64_t serial_ = ++last_serial;
};

/// A pipe can be read only once, so it is read whole.
Bytes drain_pipe(const std::string& path) {
    const OpenFile file = open_to_read(path);
    Bytes bytes;
    std::array<std::uint8_t, 1U << 16U> block{};
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
        within(path, [&] { check_limit(bytes.size() + count, limits::file_bytes, "bytes"); });
        bytes.insert(bytes.end(), block.begin(), block.begin() + static_cast<std::ptrdiff_t>(count));
    }
    return bytes;
}

/// Links to folders are not followed, since they may form a loop.
void add_files(std::vector<std::string>& paths, const std::string& folder, bool recursive) {
    std::error_code error;
    for (fs::directory_iterator at(native_path(folder.empty() ? "." : folder), error), end;
         !error && at != end && paths.size() <= limits::members; at.increment(error)) {
        const std::string name = path_text(at->path().filename());
        std::error_code ignored;
        if (at->is_regular_file(ignored)) {
            paths.push_back(join_path(folder, name));
        } else if (recursive && !name.starts_with('.') && at->is_directory(ignored) && !at->is_symlink(ignored)) {
            add_files(paths, join_path(folder, name), true);
        }
    }
    if (error && recursive) {
        fail("{}: can't be listed: {}", folder, error.message());
    }
}

} // namespace

std::optional<File> Disk::find(const std::string& path) const {
    std::error_code error;
    const fs::path native = native_path(path);
    const fs::file_status status = fs::status(native, error);
    if (error == std::errc::permission_denied) {
        fail("{}: can't be read: {}", path, error.message());
    }
    if (fs::is_fifo(status)) {
        return File(path, drain_pipe(path));
    }
    if (fs::is_regular_file(status)) {
        return File(path, std::make_shared<DiskSource>(path, fs::file_size(native)));
    }
    return fs::is_character_file(status) ? std::optional(File(path, Bytes{})) : std::nullopt;
}

bool Disk::is_folder(const std::string& path) const {
    std::error_code ignored;
    return fs::is_directory(native_path(path), ignored);
}

std::vector<std::string> Disk::list(const std::string& folder, bool recursive) const {
    std::vector<std::string> paths;
    add_files(paths, folder, recursive);
    std::sort(paths.begin(), paths.end());
    return paths;
}

bool Disk::leads_outside(const std::string& path, const std::string& folder) const {
    std::error_code ignored;
    const fs::path inner = fs::weakly_canonical(fs::absolute(native_path(path)), ignored);
    const fs::path outer = fs::canonical(native_path(folder.empty() ? "." : folder), ignored);
    return std::mismatch(outer.begin(), outer.end(), inner.begin(), inner.end()).first != outer.end();
}

} // namespace troupe::cli
