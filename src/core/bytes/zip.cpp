#include "core/bytes/zip.hpp"

#include "core/bytes/pieces.hpp"
#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "troupe/core/limits.hpp"

#include <zip.h>

#include <algorithm>
#include <ctime>
#include <deque>
#include <map>
#include <mutex>

namespace troupe {
namespace {

using ZipHandle = std::unique_ptr<zip_t, decltype(&zip_discard)>;
using ZipSource = std::unique_ptr<zip_source_t, decltype(&zip_source_free)>;

ZipSource owned(zip_source_t* source) {
    return source != nullptr ? ZipSource(source, zip_source_free) : throw std::bad_alloc();
}

ZipHandle open_zip(const ZipSource& source, int flags) {
    zip_error_t error;
    zip_error_init(&error);
    ZipHandle zip(zip_open_from_source(source.get(), flags, &error), zip_discard);
    const std::string cause = zip ? "" : zip_error_strerror(&error);
    zip_error_fini(&error);
    if (!zip) {
        fail("the zip is damaged: {}", cause);
    }
    zip_source_keep(source.get()); // The zip took over one reference.
    return zip;
}

/// Noon on 1 January 2000. A zip stores local time, so this is the same in every time zone.
std::time_t zip_date() {
    std::tm date{};
    date.tm_year = 100;
    date.tm_mday = 1;
    date.tm_hour = 12;
    date.tm_isdst = -1;
    return std::mktime(&date);
}

/// What libzip writes, by its offset. Of a member that isn't compressed it keeps the File, and not the bytes.
struct ZipOutput {
    bool compresses = false;
    std::map<std::uint64_t, File> parts;
    std::uint64_t position = 0;
    std::uint64_t size = 0;
    bool in_stored_member = false;
    std::exception_ptr failure;

    zip_int64_t obey(zip_source_cmd_t command, void* data, zip_uint64_t count) {
        switch (command) {
        case ZIP_SOURCE_SUPPORTS:
            return ZIP_SOURCE_SUPPORTS_WRITABLE;
        case ZIP_SOURCE_WRITE:
            if (!in_stored_member && count > 0) {
                const auto* bytes = static_cast<const std::uint8_t*>(data);
                parts.insert_or_assign(position, File("", Bytes(bytes, bytes + count)));
            }
            size = std::max(size, position += count);
            return static_cast<zip_int64_t>(count);
        case ZIP_SOURCE_SEEK_WRITE: // It goes back to write a member's header again, with the checksum.
            position = static_cast<std::uint64_t>(zip_source_seek_compute_offset(position, size, data, count, nullptr));
            return 0;
        case ZIP_SOURCE_TELL_WRITE:
            return static_cast<zip_int64_t>(position);
        default:
            return 0;
        }
    }
};

/// A member as libzip reads it.
struct ZipInput {
    const File& file;
    ZipOutput& output;
    std::exception_ptr& failure = output.failure;
    std::uint64_t position = 0;

    zip_int64_t obey(zip_source_cmd_t command, void* data, zip_uint64_t count) {
        switch (command) {
        case ZIP_SOURCE_SUPPORTS:
            return ZIP_SOURCE_SUPPORTS_READABLE;
        case ZIP_SOURCE_STAT:
            static_cast<zip_stat_t*>(data)->size = file.size();
            static_cast<zip_stat_t*>(data)->valid |= ZIP_STAT_SIZE;
            return sizeof(zip_stat_t);
        case ZIP_SOURCE_OPEN:
            if (!output.compresses) {
                output.parts.insert_or_assign(output.position, file);
                output.in_stored_member = true;
            }
            return 0;
        case ZIP_SOURCE_READ:
            count = std::min<std::uint64_t>(count, file.size() - position);
            file.read_into(position, {static_cast<std::uint8_t*>(data), static_cast<std::size_t>(count)});
            position += count;
            return static_cast<zip_int64_t>(count);
        case ZIP_SOURCE_CLOSE:
            output.in_stored_member = false;
            return 0;
        default:
            return 0;
        }
    }
};

/// An exception can't pass through the C library, so it waits in `failure`.
template <class End> ZipSource source_for(End& end) {
    const auto call = [](void* self, void* data, zip_uint64_t count, zip_source_cmd_t command) -> zip_int64_t {
        try {
            return command == ZIP_SOURCE_ERROR ? -1 : static_cast<End*>(self)->obey(command, data, count);
        } catch (...) {
            static_cast<End*>(self)->failure = std::current_exception();
            return -1;
        }
    };
    return owned(zip_source_function_create(call, &end, nullptr));
}

void add_to_zip(zip_t* zip, ZipInput& member) {
    constexpr zip_uint32_t level = 6; // libzip's default is 9, which is several times as slow.
    constexpr zip_uint32_t plain_file = 0100644U << 16U;
    const ZipSource source = source_for(member);
    const zip_int64_t added = zip_file_add(zip, member.file.path().c_str(), source.get(), ZIP_FL_ENC_UTF_8);
    if (added < 0) {
        fail("{} can't be put in the zip: {}", in_quotes(member.file.path()), zip_strerror(zip));
    }
    zip_source_keep(source.get());
    const auto index = static_cast<zip_uint64_t>(added);
    zip_set_file_compression(zip, index, member.output.compresses ? ZIP_CM_DEFLATE : ZIP_CM_STORE, level);
    zip_file_set_mtime(zip, index, zip_date(), 0);
    zip_file_set_external_attributes(zip, index, 0, ZIP_OPSYS_UNIX, plain_file);
}

/// A zip as libzip reads it: by ranges, so that it is never in memory.
struct ZipFile {
    File file;
    std::exception_ptr failure{};
    std::uint64_t position = 0;

    zip_int64_t obey(zip_source_cmd_t command, void* data, zip_uint64_t count) {
        switch (command) {
        case ZIP_SOURCE_SUPPORTS:
            return ZIP_SOURCE_SUPPORTS_SEEKABLE;
        case ZIP_SOURCE_STAT:
            static_cast<zip_stat_t*>(data)->size = file.size();
            static_cast<zip_stat_t*>(data)->valid |= ZIP_STAT_SIZE;
            return sizeof(zip_stat_t);
        case ZIP_SOURCE_READ:
            count = std::min<std::uint64_t>(count, file.size() - position);
            file.read_into(position, {static_cast<std::uint8_t*>(data), static_cast<std::size_t>(count)});
            position += count;
            return static_cast<zip_int64_t>(count);
        case ZIP_SOURCE_SEEK: {
            const zip_int64_t to = zip_source_seek_compute_offset(position, file.size(), data, count, nullptr);
            position = to < 0 ? position : static_cast<std::uint64_t>(to);
            return to < 0 ? -1 : 0;
        }
        case ZIP_SOURCE_TELL:
            return static_cast<zip_int64_t>(position);
        default:
            return 0;
        }
    }
};

class OpenZip {
public:
    explicit OpenZip(const File& file) : input_{file} {}

    [[nodiscard]] zip_t* handle() const { return handle_.get(); }

    /// The members that were read last stay unpacked, as many as fit in a few megabytes, or else only one.
    void read(const zip_stat_t& entry, std::uint64_t offset, std::span<std::uint8_t> into) {
        constexpr std::uint64_t most_kept = 16U << 20U;
        const std::lock_guard lock(reading_);
        if (!kept_.contains(entry.index)) {
            if (entry.size > most_kept || kept_bytes_ + entry.size > most_kept) {
                kept_.clear();
                kept_bytes_ = 0;
            }
            const std::string place = fmt::format("{}: {}", input_.file.path(), printable(entry.name));
            kept_.emplace(entry.index, within(place, [&] { return unpack(entry); }));
            kept_bytes_ += entry.size;
        }
        std::copy_n(kept_.at(entry.index).data() + offset, into.size(), into.data());
    }

private:
    [[nodiscard]] Bytes unpack(const zip_stat_t& entry) const {
        constexpr std::uint64_t best_ratio = 1032; // Deflate can't pack more tightly.
        check_limit(entry.size, limits::file_bytes, "bytes");
        if (entry.size > input_.file.size() * best_ratio) {
            fail("the zip is too small to hold the {} bytes that it lists", entry.size);
        }
        const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> member(zip_fopen_index(handle(), entry.index, 0),
                                                                        zip_fclose);
        // Asking for one byte more reaches the end, where libzip compares the checksum.
        Bytes bytes(member ? static_cast<std::size_t>(entry.size) + 1 : 0);
        const bool is_whole = member &&
                              std::cmp_equal(zip_fread(member.get(), bytes.data(), bytes.size()), entry.size) &&
                              zip_fread(member.get(), &bytes.back(), 1) == 0;
        if (input_.failure) {
            std::rethrow_exception(input_.failure);
        }
        if (!member) {
            fail("it can't be unpacked: {}", zip_strerror(handle()));
        }
        if (!is_whole) {
            fail("its data in the zip is damaged");
        }
        return bytes;
    }

    ZipFile input_;
    ZipHandle handle_ = open_zip(source_for(input_), ZIP_RDONLY);
    std::mutex reading_;
    std::map<zip_uint64_t, Bytes> kept_;
    std::uint64_t kept_bytes_ = 0;
};

class ZipMemberSource : public Source {
public:
    ZipMemberSource(std::shared_ptr<OpenZip> zip, const zip_stat_t& entry) : zip_(std::move(zip)), entry_(entry) {}

    [[nodiscard]] std::uint64_t size() const override { return entry_.size; }
    void read(std::uint64_t offset, std::span<std::uint8_t> into) const override { zip_->read(entry_, offset, into); }

private:
    std::shared_ptr<OpenZip> zip_;
    zip_stat_t entry_;
};

} // namespace

File write_zip(std::string path, std::span<const File> members) {
    if (members.empty()) {
        fail("a zip needs at least one file");
    }
    constexpr std::uint64_t most_compressed = 32U << 20U;
    std::uint64_t total = 0;
    for (const File& member : members) {
        total += member.size();
    }
    ZipOutput output{.compresses = total <= most_compressed};
    std::deque<ZipInput> inputs;
    ZipHandle zip = open_zip(source_for(output), ZIP_TRUNCATE);
    for (const File& member : members) {
        inputs.push_back({member, output});
        add_to_zip(zip.get(), inputs.back());
    }
    if (zip_close(zip.get()) != 0) {
        if (output.failure) {
            std::rethrow_exception(output.failure);
        }
        fail("{}: can't be made: {}", path, zip_strerror(zip.get()));
    }
    static_cast<void>(zip.release()); // Closing freed it.

    Pieces pieces;
    for (const auto& [offset, part] : output.parts) {
        pieces.append(part);
    }
    return pieces.file(std::move(path));
}

bool is_zip(const File& file) {
    return file.starts_with("PK\x03\x04");
}

std::vector<File> read_zip(const File& file) {
    return within(file.path(), [&] {
        const auto zip = std::make_shared<OpenZip>(file);
        const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(zip->handle(), 0));
        check_limit(count, limits::members, "files");
        std::vector<File> members;
        for (zip_uint64_t i = 0; i < count; ++i) {
            zip_stat_t entry;
            if (zip_stat_index(zip->handle(), i, 0, &entry) != 0) {
                fail("the zip is damaged: {}", zip_strerror(zip->handle()));
            }
            std::string name = entry.name;
            std::replace(name.begin(), name.end(), '\\', '/'); // Some Windows programs write these.
            if (!name.empty() && !name.ends_with('/')) {
                members.emplace_back(std::move(name), std::make_shared<ZipMemberSource>(zip, entry));
            }
        }
        return members;
    });
}

} // namespace troupe
