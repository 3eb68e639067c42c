#include "oni/package/package.hpp"

#include "core/bytes/zip.hpp"
#include "core/paths.hpp"
#include "oni/level/names.hpp"
#include "oni/verbs/outputs.hpp"

namespace troupe::oni::verbs {
namespace {

/// The package that `-o` names, as far as it exists.
struct OldPackage {
    bool is_zip = false;
    std::string folder; ///< Where its files lie; for a zip, inside that.
    std::string name;
    std::map<std::string, File> files; ///< By their paths below `folder`.

    explicit OldPackage(const Job& job) {
        const std::string path = job.request.output.substr(0, job.request.output.find_last_not_of('/') + 1);
        is_zip = extension_of(path) == "zip" || job.target == "zip";
        name = extension_of(path) == "zip" ? stem_of(path) : name_of_file(path);
        if (!is_package_name(name)) {
            fail_usage(
                "{} can't be the name of a package. Use five digits and then a name without spaces, as in 24000MyMod",
                in_quotes(name));
        }
        folder = is_zip ? name : path;
        if (const std::optional<File> zip = is_zip ? job.files.find(path) : std::nullopt) {
            const std::vector<File> members = within(path, [&] { return read_zip(*zip); });
            std::string top = name;
            for (const File& member : members) {
                top = equal_ignoring_case(name_of_file(member.path()), mod_info_name) ? folder_of(member.path()) : top;
            }
            top = join_path(top, "");
            for (const File& member : members) {
                files.emplace(member.path().substr(member.path().starts_with(top) ? top.size() : 0), member);
            }
        } else if (!is_zip && job.files.is_folder(path)) {
            for (const std::string& each : job.files.list(path, true)) {
                files.emplace(each.substr(path.size() + 1), job.files.open(each));
            }
        }
    }
};

ModInfo given_settings(const Job& job) {
    ModInfo values;
    for (const auto& [key, given] :
         {std::pair("NameOfMod", option::mod_name), std::pair("Creator", option::creator),
          std::pair("ModVersion", option::mod_version), std::pair("Readme", option::readme)}) {
        if (const std::optional<std::string> value = job.options.get(given)) {
            values.emplace_back(key, *value);
        }
    }
    return values;
}

/// The package's new files, by their paths in it. An instance that it has already stays in its subfolder.
std::map<std::string, Bytes> package_contents(Job& job, const OldPackage& old, std::span<const Asset> assets) {
    std::multimap<std::string, std::string> places;
    std::string info(mod_info_name);
    for (const auto& file : old.files) {
        if (extension_of(file.first) == "oni") {
            places.emplace(name_from_path(file.first), file.first);
        }
        info = equal_ignoring_case(file.first, mod_info_name) ? file.first : info;
    }
    std::map<std::string, Bytes> contents;
    contents[info] = write_mod_info(old.files.contains(info) ? std::optional(old.files.at(info)) : std::nullopt,
                                    given_settings(job), old.name);

    const std::vector<std::string> stems = stems_of(assets);
    for (std::size_t i = 0; i < assets.size(); ++i) {
        const std::string folder = package_folder(assets[i].file, job.options.value(option::level)) + '/';
        std::string path = folder + safe_file_name(stems[i] + ".oni");
        for (auto [place, end] = places.equal_range(assets[i].name); place != end; ++place) {
            path = lower_case(place->second).starts_with(lower_case(folder)) ? place->second : path;
        }
        job.warn_of(oni::check(assets[i].file), job.request.output, assets[i].name);
        contents[path] = write_instances(assets[i].file).front();
    }
    return contents;
}

/// A script goes under the name of its folder, which must be its level's.
void add_scripts(Job& job, std::map<std::string, Bytes>& contents) {
    std::vector<Input> unused;
    for (const Input& input : job.inputs) {
        const std::string name = safe_file_name(name_of_file(input.path()));
        const std::string level = name_of_file(folder_of(input.path()));
        if (extension_of(name) == "bsl" && level.find_first_not_of('.') != std::string::npos) {
            contents[fmt::format("bsl/common/{}/{}", safe_file_name(level), name)] = input.read();
        } else if (extension_of(name) == "oni-patch") {
            contents[fmt::format("patches/common/level{}_Final/{}", job.options.value(option::level), name)] =
                input.read();
        } else if (input.format.empty() && extension_of(name) != "raw" && extension_of(name) != "sep") {
            unused.push_back(input);
        }
    }
    job.leave_out(unused);
}

} // namespace

std::optional<File> find_in_package(const Job& job, const std::string& name) {
    for (const auto& [path, file] : OldPackage(job).files) {
        if (extension_of(path) == "oni" && name_from_path(path) == name) {
            return file;
        }
    }
    return std::nullopt;
}

void write_package(Job& job, std::span<const Asset> assets) {
    OldPackage package(job);
    std::map<std::string, Bytes> contents = package_contents(job, package, assets);
    add_scripts(job, contents);
    for (auto& [path, bytes] : contents) {
        const File file(join_path(package.folder, path), std::move(bytes));
        package.files.insert_or_assign(path, file);
        if (!package.is_zip) {
            job.write(file.path(), file);
        }
    }
    std::vector<File> members;
    std::vector<std::string> paths;
    std::optional<File> info;
    for (const auto& [path, file] : package.files) {
        paths.push_back(join_path(package.folder, path));
        members.push_back(file.slice(paths.back(), 0, file.size()));
        info = equal_ignoring_case(path, mod_info_name) ? members.back() : info;
    }
    if (package.is_zip) {
        job.write(job.request.output, write_zip(job.request.output, members));
    }
    job.warn_of(check_package(package.folder, paths, info), job.request.output);
    job.report.text += fmt::format("Packed {}. To install it, put the folder {} in Oni/AE/AEInstaller/packages.\n",
                                   counted(assets.size(), "instance"), printable(package.name));
}

} // namespace troupe::oni::verbs
