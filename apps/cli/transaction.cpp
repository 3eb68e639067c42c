#include "transaction.hpp"

#include "core/bytes/bits.hpp"
#include "core/fail.hpp"
#include "interrupt.hpp"
#include "system.hpp"

#include <random>

namespace troupe::cli {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_writing(const std::string& name, std::string_view cause) {
    fail("{}: can't be written: {}. No file was changed", name, cause);
}

void write_all(const std::string& name, const fs::path& path, Access access, ByteView bytes, bool durable) {
    OpenFile file = open_file(path, access);
    if (!file || (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size()) ||
        std::fflush(file.get()) != 0 || (durable && !sync_file(file.get())) || std::fclose(file.release()) != 0) {
        fail_writing(name, std::strerror(errno));
    }
}

fs::path temporary_beside(const fs::path& place) {
    static std::random_device random;
    return place.parent_path() / fmt::format(".troupe-{:08x}{:08x}.tmp", random(), random());
}

/// Keeps the file as `x.bak`, or as `x.2.bak` and so on if that is taken.
fs::path keep_backup(const std::string& name, const fs::path& place) {
    for (int number = 1;; ++number) {
        fs::path backup = place;
        backup += number == 1 ? ".bak" : fmt::format(".{}.bak", number);
        std::error_code error;
        if (fs::exists(fs::symlink_status(backup, error))) {
            continue;
        }
        // A second name for the old content costs no space. Where there are no links, it is copied.
        fs::create_hard_link(place, backup, error);
        if (error) {
            const fs::path copy = temporary_beside(place);
            if (!fs::copy_file(place, copy, error) || (error = replace_file(copy, backup))) {
                const std::string cause = error.message();
                fs::remove(copy, error);
                fail_writing(name, "its backup failed: " + cause);
            }
        }
        return backup;
    }
}

} // namespace

Transaction::Transaction(std::span<const std::string> inputs) {
    for (const std::string& input : inputs) {
        // A member path stands for its archive.
        std::error_code ignored;
        fs::path path = native_path(input);
        while (path.has_relative_path() && !fs::exists(path, ignored)) {
            path = path.parent_path();
        }
        if (path == native_path(input) || fs::is_regular_file(path, ignored)) {
            inputs_.push_back(path);
        }
    }
}

Transaction::~Transaction() {
    std::error_code ignored;
    for (const Staged& file : staged_) {
        fs::remove(file.temporary, ignored);
    }
    for (; !new_folders_.empty(); new_folders_.pop_back()) {
        fs::remove(new_folders_.back(), ignored);
    }
}

void Transaction::stage(const Output& output) {
    defer_interrupts();
    stop_if_interrupted();

    std::error_code error;
    const fs::path given = native_path(output.path);
    const fs::file_status old = fs::status(given, error);
    if (fs::is_directory(old) || output.path.ends_with('/')) {
        fail_writing(output.path, "it is a folder, but the output is one file");
    }
    if (fs::is_other(old)) {
        write_all(output.path, given, Access::overwrite, output.bytes, false);
        return;
    }
    const bool replaces = fs::exists(old);
    if (replaces && !is_writable(given)) {
        fail_writing(output.path, "it is read-only");
    }

    // A link keeps pointing at its file, which is what gets replaced.
    const fs::path place = replaces ? fs::canonical(given) : fs::absolute(given);
    within(output.path, [&] { make_folders(place.parent_path()); });
    staged_.push_back({output.path, place, temporary_beside(place), replaces});
    write_all(output.path, staged_.back().temporary, Access::create, output.bytes, replaces);
    if (replaces) {
        fs::permissions(staged_.back().temporary, old.permissions(), error);
    }
}

std::vector<Written> Transaction::commit() {
    stop_if_interrupted();
    std::vector<Written> written;
    for (const Staged& file : staged_) {
        written.push_back({file.name});
        if (file.replaces && is_input(file.place)) {
            const fs::path backup = keep_backup(file.name, file.place);
            written.back().backup = path_text(fs::proximate(backup));
        }
    }

    const fs::path notice = leave_notice();
    const std::vector<Staged> files = std::exchange(staged_, {});
    for (const Staged& file : files) {
        const std::error_code error = replace_file(file.temporary, file.place);
        if (error && &file == &files.front()) {
            std::error_code ignored;
            fs::remove(notice, ignored);
            staged_ = files;
            fail_writing(file.name, error.message());
        }
        if (error) {
            fail("{}: can't be written: {}. Only the {} of {} outputs before it were, so old and new files are now "
                 "mixed{}",
                 file.name, error.message(), &file - files.data(), files.size(),
                 notice.empty() ? "" : "; " + path_text(notice) + " says how to finish");
        }
    }
    std::error_code ignored;
    fs::remove(notice, ignored);
    new_folders_.clear();
    return written;
}

void Transaction::make_folders(const fs::path& folder) {
    std::error_code error;
    if (fs::exists(folder, error) || !folder.has_relative_path()) {
        return;
    }
    make_folders(folder.parent_path());
    if (fs::create_directory(folder, error)) {
        new_folders_.push_back(folder);
    } else if (error) {
        fail("its folder can't be made: {}", error.message());
    }
}

bool Transaction::is_input(const fs::path& place) const {
    for (fs::path path = place; path.has_relative_path(); path = path.parent_path()) {
        const auto is_same = [&](const fs::path& input) {
            std::error_code ignored;
            return fs::equivalent(input, path, ignored);
        };
        if (std::any_of(inputs_.begin(), inputs_.end(), is_same)) {
            return true;
        }
    }
    return false;
}

/// Several renames are not one step. This notice outlives a kill between them, so a mixed set is never silent.
fs::path Transaction::leave_notice() const {
    if (staged_.size() < 2) {
        return {};
    }
    std::string text = "troupe was stopped while it replaced these files, so some may be new and some old.\n"
                       "Run the command again, or rename each file on the left that is still there. "
                       "Then delete this notice.\n\n";
    for (const Staged& file : staged_) {
        text += fmt::format("{} -> {}\n", path_text(file.temporary), path_text(file.place));
    }
    fs::path notice = staged_.front().place;
    notice += ".UNFINISHED.txt";
    std::error_code ignored;
    fs::remove(notice, ignored);
    write_all(path_text(notice), notice, Access::create, as_bytes(text), false);
    return notice;
}

} // namespace troupe::cli
