#pragma once

#include "troupe/core/bytes.hpp"

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace troupe {

struct Reading;

/// Bytes that are read on demand. The library opens no path: the app supplies these.
class Source {
public:
    virtual ~Source() = default;

    [[nodiscard]] virtual std::uint64_t size() const = 0;

    /// Fills `into` from a range that the caller has checked. Several threads may call it at once.
    virtual void read(std::uint64_t offset, std::span<std::uint8_t> into) const = 0;

    /// When the file was last saved, in seconds since 1970, if the app knows that.
    [[nodiscard]] virtual std::optional<double> saved_at() const { return std::nullopt; }
};

/// A named Source, cheap to copy. Paths are UTF-8, with `/` between folders.
class File {
public:
    File(std::string path, std::shared_ptr<const Source> source);
    File(std::string path, Bytes bytes);

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] std::uint64_t size() const { return source_->size(); }
    [[nodiscard]] const std::shared_ptr<const Source>& source() const { return source_; }

    /// The whole file. Throws an Error past `limits::file_bytes`.
    [[nodiscard]] Bytes read() const;

    /// Exactly this range, or an Error.
    [[nodiscard]] Bytes read(std::uint64_t offset, std::uint64_t count) const;
    void read_into(std::uint64_t offset, std::span<std::uint8_t> into) const;

    /// The first `count` bytes, or all of a shorter file.
    [[nodiscard]] Bytes head(std::size_t count) const;
    [[nodiscard]] bool starts_with(std::string_view magic) const;

    /// A range as a file of its own, still unread.
    [[nodiscard]] File slice(std::string path, std::uint64_t offset, std::uint64_t count) const;

    /// For the library's own use: the settings of the command that opened the file. Slices keep them.
    [[nodiscard]] const Reading& reading() const;
    [[nodiscard]] File with_reading(std::shared_ptr<const Reading> reading) const;

private:
    void require(std::uint64_t offset, std::uint64_t count) const;

    std::string path_;
    std::shared_ptr<const Source> source_;
    std::shared_ptr<const Reading> reading_;
};

/// The files that the app lets the library see: a disk, or what was dropped on a page.
class FileStore {
public:
    virtual ~FileStore() = default;

    /// Nothing if there is no such file; an Error if there is one that can't be read.
    [[nodiscard]] virtual std::optional<File> find(const std::string& path) const = 0;

    [[nodiscard]] virtual bool is_folder(const std::string& path) const = 0;

    /// The sorted paths of the files in a folder, each beginning with `folder`. "" is the current folder.
    [[nodiscard]] virtual std::vector<std::string> list(const std::string& folder, bool recursive) const = 0;

    /// Whether a path below `folder` really lies elsewhere, as through a symbolic link.
    [[nodiscard]] virtual bool leads_outside(const std::string& /*path*/, const std::string& /*folder*/) const {
        return false;
    }

    /// As `find`, but a missing file is an Error that suggests its nearest neighbours.
    [[nodiscard]] File open(const std::string& path) const;
};

} // namespace troupe
