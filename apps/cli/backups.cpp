#include "backups.hpp"

#include "core/bytes/compare.hpp"
#include "core/fail.hpp"
#include "core/paths.hpp"
#include "disk.hpp"
#include "interrupt.hpp"
#include "stamp.hpp"

#include <algorithm>

namespace troupe::cli {
namespace {

/// Files that differ only in their extension, as Oni's `.dat` and `.raw` do, are of use only together. So they are
/// all copied if one is, and with the same number.
using Siblings = std::vector<std::string>;

std::string backup_name(const std::string& file, int number) {
    return number == 1 ? file + ".bak" : fmt::format("{}.{}.bak", file, number);
}

bool is_taken(const std::string& path) {
    return status_of(path).kind != FileKind::missing || is_link(path);
}

/// The next number, or the last one if nothing is lost by using it again.
int backup_number(const Siblings& files, bool made_by_troupe) {
    int next = 1;
    while (std::any_of(files.begin(), files.end(),
                       [&](const std::string& file) { return is_taken(backup_name(file, next)); })) {
        ++next;
    }
    const auto can_reuse = [&](const std::string& file) {
        const std::string last = backup_name(file, next - 1);
        return status_of(last).kind == FileKind::file && !is_link(last) &&
               ((made_by_troupe && maker_of(last, 0) != Maker::person) ||
                have_same_bytes(Disk().open(file), Disk().open(last), stop_if_interrupted));
    };
    return next > 1 && std::all_of(files.begin(), files.end(), can_reuse) ? next - 1 : next;
}

} // namespace

Backups::~Backups() {
    std::for_each(made_.begin(), made_.end(), remove_file);
}

void Backups::make(std::span<const std::string> files, std::uint32_t command, bool in_place) {
    std::map<std::string, Siblings> by_stem;
    for (const std::string& file : files) {
        by_stem[with_extension(file, "")].push_back(file);
    }
    for (const auto& [stem, siblings] : by_stem) {
        stop_if_interrupted();
        Maker maker = in_place ? Maker::person : Maker::same_command;
        for (auto file = siblings.begin(); file != siblings.end() && maker != Maker::person; ++file) {
            maker = std::min(maker, maker_of(*file, command));
        }
        if (maker != Maker::same_command) {
            const int number = backup_number(siblings, maker != Maker::person);
            for (const std::string& file : siblings) {
                copy(file, backup_name(file, number));
            }
        }
    }
}

std::string Backups::of(const std::string& file) const {
    const auto found = by_file_.find(file);
    return found != by_file_.end() ? found->second : "";
}

void Backups::copy(const std::string& file, const std::string& backup) {
    if (!remove_file(backup)) {
        made_.push_back(backup);
    }
    by_file_[file] = backup;

    // A second name for the old content costs no space. Where there are no links, it is copied.
    std::error_code error;
    std::filesystem::create_hard_link(native_path(file), native_path(backup), error);
    if (error) {
        const std::string temporary = made_.emplace_back(temporary_beside(file));
        within(backup, [&] { write_file(temporary, Access::create, Disk().open(file)); });
        copy_owner_and_rights(file, temporary);
        set_file_time(temporary, status_of(file).time);
        if (const std::error_code failure = replace_file(temporary, backup)) {
            within(backup, [&] { fail_writing(failure.message()); });
        }
    }
}

} // namespace troupe::cli
