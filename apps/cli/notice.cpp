#include "notice.hpp"

#include "core/bytes/bits.hpp"
#include "core/fail.hpp"
#include "core/paths.hpp"
#include "core/text/text.hpp"
#include "disk.hpp"

namespace troupe::cli {
namespace {

constexpr std::string_view notice_opening =
    "troupe was stopped while it replaced these files, so some may be new and some old.\n"
    "Run the same command again. troupe then finishes this list first, and deletes this notice.\n\n";
constexpr std::string_view notice_closing =
    "\nTo finish it yourself, rename each file on the left that is still there. Then delete this notice.\n";

} // namespace

std::string notice_path(const std::string& output) {
    std::string path = real_path(output);
    // A path into an archive stands for the archive.
    for (std::string outer = folder_of(path); outer != folder_of(outer); outer = folder_of(outer)) {
        if (status_of(outer).kind == FileKind::file) {
            path = outer;
        }
    }
    return (status_of(path).kind == FileKind::folder ? join_path(path, "troupe") : path) + ".UNFINISHED.txt";
}

void write_notice(const std::string& path, std::span<const Rename> renames) {
    std::string text(notice_opening);
    for (const Rename& rename : renames) {
        text += fmt::format("{} -> {}\n", rename.temporary, rename.place);
    }
    text += notice_closing;
    within(path, [&] { write_file(path, Access::create, File(path, to_bytes(text))); });
}

std::vector<Rename> read_notice(const std::string& path) {
    const std::optional<File> file = Disk().find(path);
    const Bytes bytes = file ? file->read() : Bytes{};
    const std::string_view text = as_text(bytes);
    // A run that was killed while it wrote the notice has renamed nothing.
    if (text.starts_with(notice_opening) && !text.ends_with(notice_closing)) {
        return {};
    }

    constexpr std::string_view ending = ".tmp";
    constexpr std::string_view middle = ".tmp -> ";
    std::vector<Rename> renames;
    for (const std::string_view line : split(text, '\n')) {
        const std::size_t at = line.find(middle);
        if (at == std::string_view::npos) {
            continue;
        }
        Rename rename{std::string(line.substr(0, at + ending.size())), std::string(line.substr(at + middle.size()))};
        // The notice may have come with someone else's mod, and must not move just any file.
        const std::string folder = folder_of(rename.place);
        if (!name_of_file(rename.temporary).starts_with(".troupe-") || folder_of(rename.temporary) != folder ||
            status_of(folder).kind != FileKind::folder) {
            fail("{}: an earlier run was stopped, and its files have moved since. Rename the files as that notice "
                 "says, and then delete it",
                 path);
        }
        if (status_of(rename.temporary).kind == FileKind::file) {
            renames.push_back(std::move(rename));
        }
    }
    return renames;
}

} // namespace troupe::cli
