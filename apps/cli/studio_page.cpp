#include "studio_page.hpp"

#include "core/bytes/base64.hpp"
#include "core/bytes/bits.hpp"
#include "core/paths.hpp"
#include "disk.hpp"
#include "stamp.hpp"
#include "toolkit/catalogue.hpp"
#include "toolkit/identify.hpp"
#include "toolkit/inputs.hpp"
#include "toolkit/mounts.hpp"
#include "troupe/core/limits.hpp"

#include <random>

namespace troupe::cli {
namespace {

constexpr std::string_view slot_opening = R"(<script id="embedded-files" type="application/json">)";

/// Beside the program in the Windows zip, under its prefix when installed, and beside its folder in a build.
File find_empty_page(const FileStore& files) {
    const std::string folder = folder_of(path_text(program_path()));
    for (const char* place : {"studio.html", "../share/troupe/studio.html", "../studio/studio.html"}) {
        if (std::optional<File> page = files.find(join_path(folder, place))) {
            return *std::move(page);
        }
    }
    fail("the studio isn't part of this build; in the source folder, `scripts/run studio` builds it");
}

/// A companion keeps the folders between its owner and itself, since the owner may link to it by that path.
std::string path_from(const File& owner, const File& companion) {
    const std::string folder = join_path(folder_of(owner.path()), "");
    const std::string& path = companion.path();
    return path.starts_with(folder) ? path.substr(folder.size()) : name_of_file(path);
}

/// By the names that the page shows. They hold no more of the user's own folders than was asked for.
std::map<std::string, File> files_to_embed(const std::vector<std::string>& paths, const FileStore& disk) {
    const toolkit::MountedStore files(disk);
    std::map<std::string, File> chosen;
    const auto choose = [&](const std::string& name, const File& file) {
        if (const auto [at, is_new] = chosen.emplace(name, file); at->second.path() != file.path()) {
            fail("{} and {} have the same name; give the folder that holds both", at->second.path(), file.path());
        }
    };
    for (const Input& input : toolkit::gather_inputs({.inputs = paths}, files)) {
        if (input.in_folder.empty() && input.format.empty()) {
            toolkit::fail_unknown(input);
        }
        if (!input.in_folder.empty() && toolkit::owner_of(input.format) == nullptr) {
            continue;
        }
        const std::string name = input.in_folder.empty() ? name_of_file(input.path()) : input.in_folder;
        choose(name, input);
        for (const File& companion : toolkit::companions_of(input, files)) {
            choose(join_path(folder_of(name), path_from(input, companion)), companion);
        }
    }
    return chosen;
}

/// JSON that can stand inside a script element, which only a `<` could end.
std::string embedded_json(const std::map<std::string, File>& chosen) {
    std::string json;
    std::uint64_t total = 0;
    for (const auto& [name, file] : chosen) {
        check_limit(total += file.size(), limits::file_bytes, "bytes of files in one page");
        json += json.empty() ? "[" : ",[";
        for (const char c : format_json(name)) {
            json += c == '<' ? "\\u003c" : std::string(1, c);
        }
        json += ",\"" + to_base64(file.read()) + "\"]";
    }
    return '[' + json + ']';
}

/// Ubuntu's browsers are snaps. They have a temporary folder of their own, and can read only the home folder's files
/// that aren't hidden.
std::optional<std::string> folder_for_snaps() {
    const char* home = std::getenv("HOME");
    if (home == nullptr || !Disk().is_folder(join_path(home, "snap"))) {
        return std::nullopt;
    }
    return join_path(home, "troupe-studio");
}

/// The system doesn't tidy the home folder, as it does the temporary one.
void remove_old_pages(const std::string& folder) {
    const auto yesterday = std::chrono::system_clock::now().time_since_epoch() - std::chrono::hours(24);
    for (const std::string& path : Disk().list(folder, false)) {
        if (name_of_file(path).starts_with("studio-") && status_of(path).time < yesterday &&
            maker_of(path, 0) != Maker::person) {
            remove_file(path);
        }
    }
}

} // namespace

Bytes studio_page(const std::vector<std::string>& inputs, const FileStore& files) {
    const File empty = find_empty_page(files);
    std::string page(as_text(empty.read()));
    const std::size_t slot = page.rfind(std::string(slot_opening) + "[]");
    if (slot == std::string::npos) {
        fail("{}: isn't the studio's page", empty.path());
    }
    return to_bytes(page.replace(slot + slot_opening.size(), 2, embedded_json(files_to_embed(inputs, files))));
}

std::string temporary_page_path() {
    namespace fs = std::filesystem;
    std::random_device random;
    if (const std::optional<std::string> in_home = folder_for_snaps()) {
        if (fs::create_directory(native_path(*in_home))) {
            fs::permissions(native_path(*in_home), fs::perms::owner_all);
        }
        remove_old_pages(*in_home);
        return join_path(*in_home, fmt::format("studio-{:08x}.html", random()));
    }
    fs::path folder;
    do {
        folder = fs::temp_directory_path() / fmt::format("troupe-{:08x}", random());
    } while (!fs::create_directory(folder));
    fs::permissions(folder, fs::perms::owner_all);
    return path_text(folder / "studio.html");
}

} // namespace troupe::cli
