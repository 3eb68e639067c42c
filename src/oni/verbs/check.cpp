#include "core/bytes/zip.hpp"
#include "core/paths.hpp"
#include "oni/level/checks.hpp"
#include "oni/level/instances_json.hpp"
#include "oni/level/library.hpp"
#include "oni/level/linking.hpp"
#include "oni/motion/throws.hpp"
#include "oni/package/package.hpp"
#include "oni/source/collada.hpp"
#include "oni/templates/fields.hpp"
#include "oni/verbs/verbs.hpp"

namespace troupe::oni::verbs {
namespace {

/// What only shows across files.
class Survey {
public:
    /// `level` is the number of the level that has the name, if a level has it.
    void add_name(const std::string& name, const Place& place, std::optional<std::uint32_t> level) {
        // Two levels other than level 0 are never loaded together, and an installer sorts out packages.
        const auto [first, last] = owners_.equal_range(name);
        const auto earlier = std::find_if(first, last, [&](const auto& owner) {
            return level.value_or(0) == 0 || owner.second.level == 0 || owner.second.level == level;
        });
        if (earlier != last && !package_of(place.file)) {
            const bool is_meant = level && is_final(place.file) && !is_final(earlier->second.file);
            findings_.push_back(rules::shadowed_name.as(is_meant ? Severity::note : Severity::warning)
                                    .in(place, "{} has {} too and comes first, so the game would never use this one",
                                        printable(earlier->second.file), printable(name)));
            return;
        }
        owners_.insert({name, {place.file, level.value_or(0)}});
        if (name.starts_with("TRAM")) {
            animations_.emplace_back(name, place);
        }
    }

    /// The instance at `index` goes by `name`. An unnamed one has none.
    void add_instance(const InstanceFile& file, std::size_t index, const std::string& name, const Place& place) {
        const Instance& instance = file.instances[index];
        if (instance.is_placeholder()) {
            return;
        }
        has_collection_ = has_collection_ || instance.tag == "TRAC";
        for (const LinkSite& site :
             instance.tag == "TRAC" || instance.tag == "TRAS" ? links_of(instance) : std::vector<LinkSite>()) {
            if (const std::optional<std::size_t> target = index_of(site.link, file.instances.size())) {
                listed_.insert(file.instances[*target].name);
            }
        }
        if (const Template* type = find_template(instance.tag); type != nullptr && type->is_opaque) {
            ++unchecked_[instance.tag];
            first_unchecked_ = first_unchecked_.empty() ? place.file : first_unchecked_;
        }
        if (!name.empty()) {
            throws_.add(file, index, name, place);
        }
    }

    void add_asset(const InstanceFile& file, const std::string& name, const Place& place) {
        for (std::size_t i = 0; i < file.instances.size(); ++i) {
            add_instance(file, i, i == 0 ? name : "", place);
        }
    }

    /// Without any collection at hand, the animations are taken to replace ones that the game lists.
    [[nodiscard]] Findings finish() {
        for (const auto& [name, place] : animations_) {
            if (has_collection_ && !listed_.contains(name)) {
                findings_.push_back(rules::in_no_trac.in(place,
                                                         "{} is in no TRAC among these files. No character plays it, "
                                                         "unless the game's own lists have that name",
                                                         printable(name)));
            }
        }
        for (Finding& note : note_unchecked(unchecked_)) {
            note.place.file = first_unchecked_;
            findings_.push_back(std::move(note));
        }
        const Findings throws = throws_.finish();
        findings_.insert(findings_.end(), throws.begin(), throws.end());
        return std::move(findings_);
    }

private:
    struct Owner {
        std::string file;
        std::uint32_t level;
    };

    std::multimap<std::string, Owner> owners_;
    std::vector<std::pair<std::string, Place>> animations_;
    std::set<std::string> listed_;
    std::map<std::string, std::size_t> unchecked_;
    std::string first_unchecked_;
    bool has_collection_ = false;
    ThrowSurvey throws_;
    Findings findings_;
};

/// One named instance at a time, so that the level is never in memory whole.
void check_level(Job& job, const Input& input, Survey& survey) {
    const Archive level(input, job.files);
    job.add_findings(check_tables(level), input.path());
    job.add_findings(check_level_name(input.path(), files_beside(input.path(), job.files)), input.path());
    const std::optional<std::uint32_t> id = level_id_of(input.path());
    if (id && *id != level.level_id()) {
        job.report.findings.push_back(rules::wrong_name.in(
            {input.path()},
            "its instances carry the id of a level with another name, so the game may crash or not find them"));
    }
    for (std::size_t i = 0; i < level.descriptors.size(); ++i) {
        const Instance& head = level.descriptors[i].head;
        if (!head.is_named() || head.is_placeholder()) {
            continue;
        }
        survey.add_name(head.name, {input.path(), head.name}, level_number(id.value_or(0)));
        job.check_file(input, [&] {
            const InstanceFile member = unpack(level, i);
            job.add_findings(oni::check(member), input.path(), head.name);
            survey.add_asset(member, head.name, {input.path(), head.name});
        });
    }
}

void check_document(Job& job, const Input& input, Survey& survey) {
    InstanceFile file;
    try {
        file = read_document(input, job.files);
    } catch (const ForeignXml& error) {
        job.report.findings.push_back(
            rules::not_checked.in({input.path()}, "it was not checked: {}", cause_in(error.what(), input)));
        return;
    }
    job.add_findings(oni::check(file), input.path());
    if (file.container == Container::oni) {
        const std::string name = asset_name(input.path(), file.instances.front());
        survey.add_name(name, {input.path()}, std::nullopt);
        survey.add_asset(file, name, {input.path()});
        return;
    }
    for (std::size_t i = 0; i < file.instances.size(); ++i) {
        const Instance& instance = file.instances[i];
        survey.add_instance(file, i, instance.name, {input.path(), instance.name});
        if (instance.is_named() && !instance.is_placeholder()) {
            survey.add_name(instance.name, {input.path(), instance.name}, level_number(file.level_id));
        }
    }
}

/// `find` gives the file at one of the paths.
void check_packages(Job& job, const std::set<std::string>& folders, std::span<const std::string> paths,
                    const std::function<File(const std::string&)>& find) {
    for (const std::string& folder : folders) {
        std::vector<std::string> own;
        std::optional<File> info;
        for (const std::string& path : paths) {
            if (path.starts_with(join_path(folder, ""))) {
                own.push_back(path);
            }
            if (equal_ignoring_case(path, join_path(folder, mod_info_name))) {
                info = find(path);
            }
        }
        job.add_findings(check_package(folder, own, info), folder);
    }
}

void check_zip(Job& job, const Input& zip, Survey& survey) {
    std::map<std::string, File> members;
    std::set<std::string> folders;
    std::vector<std::string> paths;
    for (const File& member : read_zip(zip)) {
        if (!member.path().starts_with("__MACOSX/")) {
            paths.push_back(join_path(zip.path(), member.path()));
            members.emplace(paths.back(), member);
            folders.insert(package_of(paths.back()).value_or(""));
        }
    }
    folders.erase("");
    const auto find = [&](const std::string& path) { return members.at(path).slice(path, 0, members.at(path).size()); };
    check_packages(job, folders, paths, find);
    for (const std::string& path : paths) {
        if (extension_of(path) == "oni") {
            const Input input{find(path), oni_format};
            job.check_file(input, [&] { check_document(job, input, survey); });
        }
    }
}

void check_input(Job& job, const Input& input, Survey& survey) {
    if (input.format == collada_format && !is_body_name(name_of_file(input.path()))) {
        std::ignore = read_collada(input);
    } else if (input.format != package_format) {
        (input.format == level_format && !input.is_json ? check_level : check_document)(job, input, survey);
    } else if (is_zip(input)) {
        check_zip(job, input, survey);
    }
}

} // namespace

void check(Job& job) {
    Survey survey;
    job.check_each(in_load_order(job.inputs), [&](const Input& input) { check_input(job, input, survey); });

    // A package is checked as a whole if all of it was given, or its Mod_Info.cfg.
    std::set<std::string> packages;
    for (const Input& input : job.inputs) {
        const std::optional<std::string> folder = package_of(input.path());
        if (folder && (input.format == package_format || package_of(input.in_folder))) {
            packages.insert(*folder);
        }
    }
    for (const std::string& folder : packages) {
        check_packages(job, {folder}, job.files.list(folder, true),
                       [&](const std::string& path) { return job.files.open(path); });
    }
    job.add_findings(survey.finish(), "");
}

} // namespace troupe::oni::verbs
