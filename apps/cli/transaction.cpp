#include "transaction.hpp"

#include "backups.hpp"
#include "core/bytes/compare.hpp"
#include "core/fail.hpp"
#include "core/paths.hpp"
#include "core/text/text.hpp"
#include "interrupt.hpp"
#include "stamp.hpp"

#include <algorithm>
#include <map>
#include <thread>

namespace troupe::cli {
namespace {

/// Waits until no other troupe is renaming files in the same folders.
FolderLock lock_folders(std::span<const Rename> renames, const std::string& notice) {
    using namespace std::chrono_literals;
    std::set<std::string> folders{folder_of(notice)};
    for (const Rename& rename : renames) {
        folders.insert(folder_of(rename.place));
    }
    const auto end = std::chrono::steady_clock::now() + 5min;
    while (std::chrono::steady_clock::now() < end) {
        if (std::optional<FolderLock> lock = try_lock_folders(folders)) {
            return *std::move(lock);
        }
        stop_if_interrupted();
        std::this_thread::sleep_for(20ms);
    }
    fail("{}: another program keeps this folder locked. No file was changed", folder_of(notice));
}

std::vector<std::string> files_replaced(std::span<const Rename> renames) {
    std::vector<std::string> files;
    for (const Rename& rename : renames) {
        if (status_of(rename.place).kind == FileKind::file) {
            files.push_back(rename.place);
        }
    }
    return files;
}

/// What `-o` names. A dry run may write only its report.
std::string main_output(const Request& request) {
    const auto report = request.options.find("report");
    const bool has_none = request.output.empty() || request.output == "-";
    return has_none && report != request.options.end() ? report->second : request.output;
}

std::string from_current_folder(const std::string& path) {
    const std::string here = join_path(real_path("."), "");
    return path.starts_with(here) ? path.substr(here.size()) : path;
}

/// The few files that lie above all the others, as a patch and a review do above the review's sounds.
std::string main_files(std::span<const Written> files) {
    constexpr std::size_t most_named = 3;
    std::map<std::ptrdiff_t, std::vector<std::string>> by_depth;
    for (const Written& file : files) {
        by_depth[std::count(file.path.begin(), file.path.end(), '/')].push_back(printable(file.path));
    }
    const std::vector<std::string>& top = by_depth.begin()->second;
    return top.size() > most_named ? "" : ", among them " + joined(top, " and ");
}

} // namespace

std::string describe(std::span<const Written> files) {
    constexpr std::size_t most_listed = 8;
    std::string text;
    std::size_t backups = 0;
    for (const Written& file : files) {
        if (!file.backup.empty() && ++backups <= most_listed) {
            text += fmt::format("Wrote {}, and kept the old one as {}\n", printable(file.path), printable(file.backup));
        } else if (files.size() <= most_listed) {
            text += fmt::format("Wrote {}{}\n", printable(file.path), file.unchanged ? ", the same as before" : "");
        }
    }
    if (files.size() > most_listed) {
        text += fmt::format("Wrote {} files{}{}\n", files.size(), main_files(files),
                            backups > most_listed ? fmt::format(", and kept {} old ones as .bak files", backups) : "");
    }
    return text;
}

Transaction::Transaction(const Request& request, const Disk& disk) : request_(request), disk_(disk) {
    disk_.watch(request.output);
}

Transaction::~Transaction() {
    for (const Rename& rename : renames_) {
        remove_file(rename.temporary);
    }
    std::for_each(new_folders_.rbegin(), new_folders_.rend(), remove_file);
    obey_interrupts();
}

void Transaction::stage(const File& output) {
    within(output.path(), [&] {
        const FileKind kind = status_of(output.path()).kind;
        if (kind == FileKind::pipe || kind == FileKind::device) {
            write_file(output.path(), Access::overwrite, output);
            return;
        }
        defer_interrupts();
        // A link keeps pointing at its file, which is what gets replaced.
        stage_at(real_path(output.path()), output);
    });
}

void Transaction::stage_at(const std::string& place, const File& output) {
    stop_if_interrupted();
    const FileKind old = disk_.watch(place).kind;
    if (old == FileKind::folder || output.path().ends_with('/')) {
        fail_writing("it is a folder, but the output is one file");
    }
    if (old == FileKind::pipe || old == FileKind::device) {
        fail_writing("it is not an ordinary file");
    }
    if (!output_at_.emplace(place, outputs_.size()).second) {
        fail_writing(fmt::format("the output {} is the same file", name_at(place)));
    }
    const bool replaces = old == FileKind::file;
    outputs_.push_back({.path = output.path(),
                        .unchanged = replaces && have_same_bytes(output, Disk().open(place), stop_if_interrupted)});
    if (outputs_.back().unchanged) {
        return;
    }
    if (replaces && !is_writable(place)) {
        fail_writing("it is read-only");
    }

    make_folders(folder_of(place));
    const std::string temporary = temporary_beside(place);
    renames_.push_back({temporary, place});
    write_file(temporary, Access::create, output, request_.on_progress);
    if (replaces) {
        copy_owner_and_rights(place, temporary);
    }
}

std::vector<Written> Transaction::commit() {
    if (outputs_.empty()) {
        return {};
    }
    // An edit in place can't be made again from its inputs. So it must survive a power cut, and it gets no stamp.
    const bool in_place = replaces_an_input();
    const std::uint32_t command = command_stamp(request_);
    for (const Rename& rename : renames_) {
        if (!in_place) {
            stamp_file(rename.temporary, command);
        } else if (const std::error_code error = sync_file(rename.temporary)) {
            within(name_at(rename.place), [&] { fail_writing(error.message()); });
        }
        stop_if_interrupted();
    }

    const std::string notice = notice_path(main_output(request_));
    const FolderLock lock = lock_folders(renames_, notice);
    require_unchanged();
    Backups backups;
    backups.make(files_replaced(renames_), command, in_place);
    stop_if_interrupted();

    const bool needs_notice = renames_.size() > 1;
    if (needs_notice) {
        write_notice(notice, renames_);
    }
    const std::vector<Rename> renames = std::exchange(renames_, {});
    for (const Rename& rename : renames) {
        const std::error_code error = replace_file(rename.temporary, rename.place);
        if (error && &rename == &renames.front()) {
            remove_file(notice);
            renames_ = renames;
            within(name_at(rename.place), [&] { fail_writing(error.message()); });
        }
        backups.keep();
        if (error) {
            fail("{}: can't be written: {}. Only {} of the {} files were written, so old and new files are now "
                 "mixed. {} says how to finish",
                 name_at(rename.place), error.message(), &rename - renames.data(), renames.size(), notice);
        }
        if (const std::string backup = backups.of(rename.place); !backup.empty()) {
            outputs_[output_at_.at(rename.place)].backup = from_current_folder(backup);
        }
    }
    if (needs_notice) {
        remove_file(notice);
    }
    new_folders_.clear();
    obey_interrupts();
    return outputs_;
}

void Transaction::make_folders(const std::string& folder) {
    if (status_of(folder).kind != FileKind::missing || folder == folder_of(folder)) {
        return;
    }
    make_folders(folder_of(folder));
    std::error_code error;
    if (std::filesystem::create_directory(native_path(folder), error)) {
        new_folders_.push_back(folder);
    } else if (status_of(folder).kind != FileKind::folder) {
        fail("its folder can't be made: {}", error.message());
    }
}

bool Transaction::replaces_an_input() const {
    std::vector<std::string> named = request_.inputs;
    for (const auto& [name, value] : request_.options) {
        if (name != "report") { // That one names an output.
            named.push_back(value);
        }
    }
    if (status_of(request_.output).kind == FileKind::missing) {
        named.push_back(request_.output); // If it leads into an archive, that is edited in place.
    }
    return std::any_of(named.begin(), named.end(), [&](std::string path) {
        // A path into an archive stands for the archive.
        while (status_of(path).kind == FileKind::missing && path != folder_of(path)) {
            path = folder_of(path);
        }
        return status_of(path).kind == FileKind::file && output_at_.count(real_path(path)) > 0;
    });
}

const std::string& Transaction::name_at(const std::string& place) const {
    return outputs_[output_at_.at(place)].path;
}

void Transaction::require_unchanged() const {
    for (const std::string& path : disk_.changed_files()) {
        if (const std::string place = real_path(path); output_at_.count(place) > 0) {
            fail_changed(name_at(place));
        }
    }
}

bool finish_stopped_run(const Request& request) {
    const std::string output = main_output(request);
    if (output.empty() || output == "-") {
        return false;
    }
    const std::string notice = notice_path(output);
    if (status_of(notice).kind != FileKind::file) {
        return false;
    }
    // Its run may still be going, and then there is nothing left to do once the lock is free.
    const FolderLock lock = lock_folders(read_notice(notice), notice);
    const std::vector<Rename> renames = read_notice(notice);

    // The stopped run made its backups, but a person may have edited a file since.
    std::vector<std::string> files = files_replaced(renames);
    std::erase_if(files, [](const std::string& file) { return maker_of(file, 0) != Maker::person; });
    Backups backups;
    backups.make(files, 0, true);
    backups.keep();
    for (const Rename& rename : renames) {
        if (const std::error_code error = replace_file(rename.temporary, rename.place)) {
            fail("{}: can't be written: {}. Old and new files are still mixed, as {} says", rename.place,
                 error.message(), notice);
        }
    }
    remove_file(notice);
    return !renames.empty();
}

} // namespace troupe::cli
