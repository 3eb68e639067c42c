#include "disk.hpp"

#include "core/bytes/bits.hpp"
#include "core/fail.hpp"
#include "core/paths.hpp"
#include "interrupt.hpp"
#include "troupe/core/limits.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>
#include <random>

namespace troupe::cli {
namespace {

namespace fs = std::filesystem;

OpenFile open_to_read(const std::string& path) {
    OpenFile file = open_file(path, Access::read);
    if (!file) {
        fail("{}: can't be read: {}", path, std::strerror(errno));
    }
    return file;
}

class DiskSource : public Source {
public:
    DiskSource(std::string path, const FileStatus& status) : path_(std::move(path)), status_(status) {}

    [[nodiscard]] std::uint64_t size() const override { return status_.size; }

    [[nodiscard]] std::optional<double> saved_at() const override {
        return std::chrono::duration<double>(status_.time).count();
    }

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
            window.size = static_cast<std::size_t>(std::min<std::uint64_t>(window.bytes.size(), size() - offset));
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
        static_cast<void>(std::setvbuf(file.get(), nullptr, _IONBF, 0)); // Its own buffer would only read twice.
        if (status_of(file.get()) != status_) {
            fail_changed(path_);
        }
        if (!seek_file(file.get(), offset) || std::fread(into.data(), 1, into.size(), file.get()) != into.size()) {
            fail("{}: can't be read at {:#x}: {}", path_, offset,
                 std::feof(file.get()) != 0 ? "it has become shorter" : std::strerror(errno));
        }
    }

    static inline std::atomic<std::uint64_t> last_serial = 0;

    std::string path_;
    FileStatus status_;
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
void add_files(std::vector<std::string>& paths, const std::string& folder, bool recursive, std::size_t depth = 0) {
    within(folder, [&] { check_limit(depth, limits::nesting, "levels of folders"); });
    std::error_code error;
    for (const std::string& name : names_in_folder(folder.empty() ? "." : folder, error)) {
        if (paths.size() > limits::members) {
            break;
        }
        const std::string path = join_path(folder, name);
        const FileKind kind = status_of(path).kind;
        if (kind == FileKind::file) {
            paths.push_back(path);
        } else if (recursive && !name.starts_with('.') && kind == FileKind::folder && !is_link(path)) {
            add_files(paths, path, true, depth + 1);
        }
    }
    if (error && recursive) {
        fail("{}: can't be listed: {}", folder, error.message());
    }
}

std::string real_path_within(const std::string& path, int links_left) {
    if (std::optional<std::string> existing = existing_real_path(path)) {
        return *std::move(existing);
    }
    if (path == folder_of(path)) {
        return path;
    }
    const std::string folder = real_path_within(folder_of(path), links_left);
    const std::string name = name_of_file(path);
    if (name.empty() || name == "." || name == "..") {
        return name == ".." ? folder_of(folder) : folder;
    }
    const std::string place = join_path(folder, name);
    std::error_code no_link;
    const fs::path target = fs::read_symlink(native_path(place), no_link);
    if (no_link) {
        return existing_real_path(place).value_or(place);
    }
    if (links_left == 0) {
        fail("{}: its links lead in a circle", place);
    }
    return real_path_within(path_text(native_path(folder) / target), links_left - 1);
}

} // namespace

std::optional<File> Disk::find(const std::string& path) const {
    const FileStatus status = watch(path);
    switch (status.kind) {
    case FileKind::file:
        return File(path, std::make_shared<DiskSource>(path, status));
    case FileKind::pipe:
        return File(path, drain_pipe(path));
    case FileKind::device:
        return File(path, Bytes{});
    case FileKind::forbidden:
        fail("{}: can't be read: {}", path, std::strerror(EACCES));
    default:
        return std::nullopt;
    }
}

bool Disk::is_folder(const std::string& path) const {
    return status_of(path).kind == FileKind::folder;
}

std::vector<std::string> Disk::list(const std::string& folder, bool recursive) const {
    std::vector<std::string> paths;
    add_files(paths, folder, recursive);
    std::sort(paths.begin(), paths.end());
    return paths;
}

bool Disk::leads_outside(const std::string& path, const std::string& folder) const {
    return !real_path(path).starts_with(join_path(real_path(folder), ""));
}

FileStatus Disk::watch(const std::string& path) const {
    const FileStatus status = status_of(path);
    const std::lock_guard lock(mutex_);
    first_seen_.emplace(path, status);
    return status;
}

std::vector<std::string> Disk::changed_files() const {
    const std::lock_guard lock(mutex_);
    std::vector<std::string> paths;
    for (const auto& [path, status] : first_seen_) {
        if (status_of(path) != status) {
            paths.push_back(path);
        }
    }
    return paths;
}

std::string real_path(const std::string& path) {
    constexpr int most_links = 40;
    return real_path_within(absolute_path(path.empty() ? "." : path), most_links);
}

std::string temporary_beside(const std::string& place) {
    static std::random_device random;
    return join_path(folder_of(place), fmt::format(".troupe-{:08x}{:08x}.tmp", random(), random()));
}

bool for_each_block(const File& file, const std::function<bool(std::uint64_t, ByteView)>& use) {
    constexpr std::uint64_t block_bytes = 1U << 20U;
    Bytes block;
    for (std::uint64_t offset = 0; offset < file.size(); offset += block.size()) {
        stop_if_interrupted();
        block.resize(static_cast<std::size_t>(std::min(block_bytes, file.size() - offset)));
        file.read_into(offset, block);
        if (!use(offset, block)) {
            return false;
        }
    }
    return true;
}

void write_file(const std::string& path, Access access, const File& content,
                const std::function<bool(const Progress&)>& on_progress) {
    OpenFile file = open_file(path, access);
    if (!file) {
        fail_writing(std::strerror(errno));
    }
    for_each_block(content, [&](std::uint64_t offset, ByteView block) {
        if (std::fwrite(block.data(), 1, block.size(), file.get()) != block.size()) {
            fail_writing(std::strerror(errno));
        }
        if (offset > 0 && on_progress) {
            constexpr unsigned megabytes = 20;
            on_progress({"Writing", static_cast<std::size_t>(offset >> megabytes),
                         static_cast<std::size_t>(content.size() >> megabytes)});
        }
        return true;
    });
    if (std::fclose(file.release()) != 0) {
        fail_writing(std::strerror(errno));
    }
}

bool remove_file(const std::string& path) {
    std::error_code ignored;
    return fs::remove(native_path(path), ignored);
}

void fail_writing(std::string_view cause) {
    fail("can't be written: {}. No file was changed", cause);
}

void fail_changed(const std::string& path) {
    fail("{}: another program changed it while troupe was working. troupe changed no file. Run the command again",
         path);
}

} // namespace troupe::cli
