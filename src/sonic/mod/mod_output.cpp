#include "sonic/mod/mod_output.hpp"

#include "core/bytes/bits.hpp"
#include "core/bytes/zip.hpp"
#include "core/paths.hpp"
#include "core/text/unicode.hpp"
#include "disc/output/game_output.hpp"
#include "dubbing/options.hpp"
#include "troupe/core/limits.hpp"

#include <algorithm>

namespace troupe::sonic {
namespace {

bool asks_for_zip(const Job& job) {
    return job.target == "zip" || (job.target == "mod" && extension_of(job.request.output) == "zip");
}

/// A folder's name may have a dot, as in `Dub 1.0`. So only what is surely meant as a file is refused.
void refuse_other_types(const Job& job) {
    constexpr auto files = std::to_array<std::string_view>(
        {"7z", "bin", "csv", "dll", "exe", "glb", "h", "hip", "html", "ini", "json", "rar", "wav"});
    const bool is_file = disc::GameOutput::is_asked_for(job) ||
                         std::find(files.begin(), files.end(), job.target) != files.end() ||
                         (job.options.has(option::to) && job.target != "mod");
    if (is_file) {
        fail_usage("-o: a Sonic Adventure mod is a folder or a .zip, and can't be {}", in_quotes(job.target));
    }
    if (job.request.output == "-" || job.files.find(job.request.output)) {
        fail_usage("-o must name a folder or a .zip for the mod");
    }
}

} // namespace

ModOutput::ModOutput(Job& job, std::string description)
    : job_(job), description_(std::move(description)), is_zip_(asks_for_zip(job)) {
    const std::string& output = job.request.output;
    const std::string whole = resolved_path(job.request, output);
    name_ = is_zip_ ? stem_of(whole) : name_of_file(whole);
    name_ = name_.empty() || output == "-" ? "Mod" : name_;
    if (is_zip_) {
        open_zip();
    } else {
        refuse_other_types(job);
        root_ = output;
        const bool exists = !output.empty() && job.files.is_folder(output);
        if (exists && (job.files.find(join_path(output, "sonic.exe")) ||
                       job.files.find(join_path(output, "Sonic Adventure DX.exe")))) {
            fail_usage("-o: {} is the game's own folder. Give a folder for the mod, such as {}", output,
                       join_path(output, "mods/MyMod"));
        }
        const std::vector<std::string> paths = exists ? job.files.list(output, true) : std::vector<std::string>();
        within(output, [&] { check_limit(paths.size(), limits::members, "files in a folder"); });
        for (const std::string& path : paths) {
            const std::string place = path.substr(join_path(output, "").size());
            note_place(place);
            had_.emplace(folded_case(place), job.files.open(path));
        }
    }
    ini_ = read_ini(files(), "mod.ini");
}

void ModOutput::open_zip() {
    root_ = safe_file_name(name_);
    const std::string& output = job_.request.output;
    const std::optional<File> old = output == "-" ? std::nullopt : job_.files.find(output);
    const std::vector<File> members = old && old->size() > 0 ? read_zip(*old) : std::vector<File>();
    std::optional<std::string> found;
    for (const File& member : members) {
        const std::string folder = folder_of(member.path());
        if (equal_ignoring_case(name_of_file(member.path()), "mod.ini") && (!found || folder.size() < found->size())) {
            found = folder;
        }
    }
    root_ = found.value_or(root_);
    const std::string prefix = join_path(root_, "");
    for (const File& member : members) {
        if (member.path().starts_with(prefix)) {
            const std::string place = member.path().substr(prefix.size());
            note_place(place);
            had_.emplace(folded_case(place), File(join_path(output, member.path()), member.source()));
        } else {
            zip_members_.push_back(member);
        }
    }
}

void ModOutput::note_place(const std::string& place) {
    for (std::string path = place; !path.empty() && spellings_.emplace(folded_case(path), path).second;) {
        path = folder_of(path);
    }
}

std::string ModOutput::spelled(const std::string& place) const {
    for (std::string path = place; !path.empty(); path = folder_of(path)) {
        if (const auto known = spellings_.find(folded_case(path)); known != spellings_.end()) {
            return known->second + place.substr(path.size());
        }
    }
    return place;
}

std::vector<std::string> ModOutput::places() const {
    std::vector<std::string> places;
    for (const auto& [key, place] : spellings_) {
        if (had_.contains(key) || inherited_.contains(key)) {
            places.push_back(place);
        }
    }
    return places;
}

std::optional<File> ModOutput::find(const std::string& place) const {
    for (const auto* files : {&inherited_, &had_}) {
        if (const auto found = files->find(folded_case(place)); found != files->end()) {
            return found->second;
        }
    }
    return std::nullopt;
}

std::string ModOutput::path_of(const std::string& place) const {
    return join_path(is_zip_ ? join_path(job_.request.output, root_) : root_, spelled(place));
}

void ModOutput::add(const std::string& place, const File& content) {
    settled_.insert(folded_case(place));
    const std::string own = spelled(place);
    note_place(own);
    if (job_.options.has(dubbing::option::dry_run)) {
        return;
    }
    if (is_zip_) {
        zip_members_.emplace_back(join_path(root_, own), content.source());
    } else {
        job_.write(join_path(root_, own), content);
    }
}

void ModOutput::inherit(const std::string& place, const File& content) {
    if (equal_ignoring_case(place, "mod.ini")) {
        const Ini theirs = read_ini([&](const std::string&) { return content; }, place);
        if (had_.contains("mod.ini")) {
            ini_.add_missing(theirs);
        } else {
            ini_ = theirs;
        }
        return;
    }
    note_place(spelled(place));
    inherited_.insert_or_assign(folded_case(place), content);
}

bool ModOutput::leave_out(const std::string& place) {
    settled_.insert(folded_case(place));
    return is_zip_ || !had_.contains(folded_case(place));
}

void ModOutput::finish() {
    name_mod(ini_, name_, description_);
    add("mod.ini", to_bytes(ini_.text()));
    const auto add_the_rest = [&](const std::map<std::string, File>& files) {
        for (const auto& [key, file] : files) {
            if (!settled_.contains(key)) {
                add(spellings_.at(key), file);
            }
        }
    };
    add_the_rest(inherited_);
    if (is_zip_ && !job_.options.has(dubbing::option::dry_run)) {
        add_the_rest(had_);
        job_.write(job_.request.output, write_zip(job_.request.output, zip_members_));
    }
}

std::string resolved_path(const Request& request, std::string_view path) {
    const bool is_absolute = path.starts_with('/') || path.find(':') == 1;
    const std::string whole = is_absolute ? std::string(path) : join_path(request.working_folder, path);
    std::vector<std::string> parts;
    for (const std::string_view part : split(whole, '/')) {
        if (part == ".." && !parts.empty()) {
            parts.pop_back();
        } else if (!part.empty() && part != ".") {
            parts.emplace_back(part);
        }
    }
    return joined(parts, "/");
}

} // namespace troupe::sonic
