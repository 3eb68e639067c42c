#include "disc/output/game_output.hpp"

#include "core/bytes/zip.hpp"
#include "core/paths.hpp"
#include "core/text/lists.hpp"
#include "core/text/unicode.hpp"
#include "disc/output/dolphin_mod.hpp"
#include "disc/patch/patch.hpp"
#include "disc/placement.hpp"
#include "disc/rules.hpp"
#include "disc/tables/tables.hpp"

namespace troupe::disc {
namespace {

std::string comparable(std::string_view path) {
    return folded_case(safe_path(path));
}

bool is_compressed_type(std::string_view type) {
    return lists({"rvz", "wia", "gcz", "ciso", "cso", "chd", "wbfs"}, type);
}

bool is_other_patch_type(std::string_view type) {
    return lists({"bps", "ips", "ups", "ppf"}, type);
}

std::string full_path(const Job& job, const std::string& path) {
    const bool is_absolute = path.starts_with('/') || (path.size() > 1 && path[1] == ':');
    return is_absolute ? path : join_path(job.request.working_folder, path);
}

std::vector<std::string> parts_of(std::string_view path) {
    std::vector<std::string> parts;
    for (const std::string_view part : split(path, '/')) {
        if (part == ".." && !parts.empty()) {
            parts.pop_back();
        } else if (!part.empty() && part != ".") {
            parts.emplace_back(part);
        }
    }
    return parts;
}

/// The way from a folder to a file. It stays right when both are moved together.
std::string relative_path(const std::string& folder, const std::string& file) {
    const std::vector<std::string> from = parts_of(folder);
    const std::vector<std::string> to = parts_of(file);
    const auto [up, down] = std::mismatch(from.begin(), from.end(), to.begin(), to.end());
    if (down == to.begin() && (file.starts_with("//") || file.find(':') == 1)) {
        return file; // It is on another drive.
    }
    std::vector<std::string> way(static_cast<std::size_t>(from.end() - up), "..");
    way.insert(way.end(), down, to.end());
    return joined(way, "/");
}

std::string game_of(const Job& job) {
    return job.options.get(option::base).value_or(job.request.inputs.empty() ? "the game" : job.request.inputs.front());
}

} // namespace

GameOutput::GameOutput(Job& job, const File& original) : job_(job), kind_(kind_asked_for(job)) {
    refuse_unwritable(job);
    if (kind_ == Kind::folder && job.options.has(option::to)) {
        fail_usage("--to: {} is not dolphin, iso, xdelta or zip. For a folder, leave --to out", in_quotes(job.target));
    }
    if (job.request.output == "-" && !job.request.options.contains("dry-run") &&
        (kind_ == Kind::folder || kind_ == Kind::dolphin)) {
        fail_usage("-o must name a folder for the game's changed files");
    }
    if (kind_ == Kind::folder || kind_ == Kind::zip) {
        return;
    }
    std::optional<std::string> root;
    for (std::string path = original.path(); !root && path != folder_of(path);) {
        path = folder_of(path);
        if (const std::optional<File> file = job.files.find(path); file && is_disc(*file)) {
            disc_ = read_disc(*file);
            root = path;
        } else if (!file && kind_ == Kind::dolphin && job.files.find(join_path(path, "sys/boot.bin"))) {
            root = path;
        }
    }
    if (kind_ == Kind::dolphin && (!root || (disc_ && disc_->console != Console::gamecube))) {
        fail_usage("--to dolphin: {} is no GameCube game. Give its disc image, or the folder that has \"sys\" and "
                   "\"files\"",
                   game_of(job));
    }
    if (!root) {
        fail_usage("-o: to write {}, troupe needs the game's disc image, but {} is not one. Give the image, or "
                   "write a folder or a .zip",
                   kind_ == Kind::patch ? "a patch" : "a disc image", game_of(job));
    }
    root_ = *root;
}

GameOutput::Kind GameOutput::kind_asked_for(const Job& job) {
    constexpr auto kinds = std::to_array<Named<Kind>>({
        {Kind::zip, "zip"},
        {Kind::patch, "xdelta"},
        {Kind::patch, "vcdiff"},
        {Kind::dolphin, "dolphin"},
    });
    if (names_an_image(job.target)) {
        return Kind::image;
    }
    const auto* kind = find_named(kinds, job.target);
    return kind == nullptr ? Kind::folder : kind->value;
}

bool GameOutput::is_asked_for(const Job& job) {
    return kind_asked_for(job) != Kind::folder || is_other_patch_type(job.target);
}

void GameOutput::add(const File& original, const std::string& place, const File& content) {
    if (kind_ == Kind::folder) {
        job_.write(join_path(job_.request.output, place), content);
    } else {
        changed_.push_back({original.path(), place, content});
    }
}

void GameOutput::add(const File& original, const std::string& place, Bytes content) {
    if (kind_ == Kind::folder) {
        job_.write(join_path(job_.request.output, place), std::move(content));
    } else {
        add(original, place, sharing_with(original, File(original.path(), std::move(content))));
    }
}

void GameOutput::finish() {
    if (kind_ == Kind::folder) {
        return;
    }
    if (changed_.empty() && kind_ != Kind::image) {
        fail("{}: no file of the game changes, so there is nothing to write. Is this the original game?",
             game_of(job_));
    }
    if (kind_ == Kind::zip) {
        std::vector<File> files;
        for (const Changed& file : changed_) {
            files.emplace_back(file.place, file.content.source());
        }
        write_files(files, true);
    } else if (kind_ == Kind::dolphin) {
        write_dolphin_mod();
    } else {
        write_disc();
    }
}

std::vector<Replacement> GameOutput::replacements() const {
    std::map<std::string, const Entry*> entries;
    for (const Entry& entry : disc_->files) {
        entries.emplace(comparable(entry.path), &entry);
    }
    std::vector<Replacement> all;
    for (const Changed& file : changed_) {
        const auto entry = file.original.starts_with(root_ + '/')
                               ? entries.find(comparable(file.original.substr(root_.size())))
                               : entries.end();
        if (entry == entries.end()) {
            fail("{}: it is not a file of the disc {}", file.original, root_);
        }
        all.push_back({entry->second, file.content});
    }
    return all;
}

void GameOutput::write_files(std::span<const File> files, bool as_zip) {
    if (as_zip) {
        job_.write(job_.request.output, write_zip(job_.request.output, files));
        return;
    }
    for (const File& file : files) {
        job_.write(join_path(job_.request.output, file.path()), file);
    }
}

void GameOutput::write_disc() {
    const Rebuild rebuild = plan_rebuild(*disc_, replacements());
    Json summary{
        {"changed_files", changed_.size()}, {"moved_files", rebuild.moved_files}, {"image_bytes", rebuild.size}};
    job_.report.text += fmt::format("On the disc, {} changed and {} moved.\n", counted(changed_.size(), "file"),
                                    rebuild.moved_files == 0 ? "none" : std::to_string(rebuild.moved_files));
    if (disc_->has_udf && !changed_.empty()) {
        job_.report.findings.push_back(rules::udf.in(
            {root_}, "troupe changes the table of files that emulators read (ISO 9660), but not the disc's second one "
                     "(UDF). So Windows may show the old files"));
    }
    if (kind_ == Kind::image) {
        job_.write(job_.request.output, rebuilt_image(*disc_, rebuild));
    } else {
        if (const std::string cause = scrubbing_of(*disc_); !cause.empty()) {
            job_.report.findings.push_back(rules::scrubbed.in(
                {root_}, "this image is scrubbed: {}. The patch will fit it, but not other players' discs", cause));
        }
        const File patch = make_patch(*disc_, rebuild, progress_of(job_, "Making the patch"));
        job_.write(job_.request.output, patch);
        job_.report.text += fmt::format("The patch has {}. It fits {}.\n", format_bytes(patch.size()),
                                        printable(to_string(disc_->release)));
        summary["patch_bytes"] = patch.size();
    }
    job_.report.json["disc"] = summary;
}

void GameOutput::write_dolphin_mod() {
    const std::string& output = job_.request.output;
    const bool as_zip = extension_of(output) == "zip";
    const std::string game = disc_ ? root_ : join_path(root_, "sys/main.dol");
    const std::vector<std::string> folders = parts_of(full_path(job_, output));
    DolphinMod mod{.name = as_zip ? stem_of(output) : (folders.empty() ? "Dub" : folders.back()),
                   .release = disc_ ? disc_->release
                                    : read_gamecube_release(job_.files.open(join_path(root_, "sys/boot.bin"))),
                   // A zip goes to other players, who unpack it into a folder beside their own image.
                   .game = as_zip && disc_ ? "../" + name_of_file(game)
                                           : relative_path(full_path(job_, output), full_path(job_, game))};

    std::vector<File> files;
    const std::vector<Replacement> on_disc = disc_ ? replacements() : std::vector<Replacement>();
    for (const Changed& file : changed_) {
        if (!file.original.starts_with(join_path(root_, ""))) {
            fail("{}: it is not a file of the game {}", file.original, root_);
        }
        mod.paths.push_back(disc_ ? on_disc[files.size()].entry->path : safe_path(file.original.substr(root_.size())));
        files.emplace_back(safe_path(mod.paths.back()), file.content.source());
    }
    for (File& description : describe_dolphin_mod(mod)) {
        files.push_back(std::move(description));
    }
    write_files(files, as_zip);
    job_.report.text += fmt::format("To play, {}open {} in Dolphin. It looks for the game at {}.\n",
                                    as_zip ? "unpack the zip into a folder, and " : "",
                                    printable(join_path(as_zip ? "" : output, dolphin_mod_file)), printable(mod.game));
}

bool names_an_image(std::string_view type) {
    return lists({"iso", "gcm", "xiso"}, type) || is_compressed_type(type);
}

void refuse_unwritable(const Job& job) {
    for (const std::string& type : {job.target, job.writes_folder() ? "" : extension_of(job.request.output)}) {
        if (is_compressed_type(type)) {
            fail_usage("-o: troupe writes only plain disc images, and no .{}. Write an .iso, which Dolphin can then "
                       "compress with Convert File",
                       type);
        }
        if (is_other_patch_type(type)) {
            fail_usage("-o: troupe writes patches only as .xdelta, and no .{}", type);
        }
    }
}

std::function<void(std::uint64_t, std::uint64_t)> progress_of(const Job& job, std::string_view task) {
    return [&job, task](std::uint64_t done, std::uint64_t total) {
        job.progress(task, static_cast<std::size_t>(done >> 20U), static_cast<std::size_t>(total >> 20U));
    };
}

} // namespace troupe::disc
