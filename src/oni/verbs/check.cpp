#include "oni/level/checks.hpp"
#include "oni/level/instances_json.hpp"
#include "oni/level/library.hpp"
#include "oni/level/linking.hpp"
#include "oni/templates/fields.hpp"
#include "oni/verbs/verbs.hpp"

namespace troupe::oni::verbs {
namespace {

/// What only shows across files.
class Survey {
public:
    /// `level` is the number of the level that has the name, if a level has it.
    void add_name(const std::string& name, const Place& place, std::optional<std::uint32_t> level) {
        // Two levels other than level 0 are never loaded together.
        const auto [first, last] = owners_.equal_range(name);
        const auto earlier = std::find_if(first, last, [&](const auto& owner) {
            return level.value_or(0) == 0 || owner.second.level == 0 || owner.second.level == level;
        });
        if (earlier != last) {
            findings_.push_back({Severity::warning, "oni.shadowed-name", place,
                                 fmt::format("{} has {} too and comes first, so the game would never use this one",
                                             printable(earlier->second.file), printable(name)),
                                 "Remove or rename one of the two."});
            return;
        }
        owners_.insert({name, {place.file, level.value_or(0)}});
        if (name.starts_with("TRAM")) {
            animations_.emplace_back(name, place);
        }
    }

    void add_links(const InstanceFile& file) {
        for (const Instance& instance : file.instances) {
            has_collection_ = has_collection_ || (instance.tag == "TRAC" && !instance.is_placeholder());
            for (const LinkSite& site :
                 instance.tag == "TRAC" || instance.tag == "TRAS" ? links_of(instance) : std::vector<LinkSite>()) {
                if (const std::optional<std::size_t> index = index_of(site.link, file.instances.size())) {
                    listed_.insert(file.instances[*index].name);
                }
            }
        }
    }

    /// Without any collection at hand, the animations are taken to replace ones that the game lists.
    [[nodiscard]] Findings finish() {
        for (const auto& [name, place] : animations_) {
            if (has_collection_ && !listed_.contains(name)) {
                findings_.push_back({Severity::warning, "tram.in-no-trac", place,
                                     fmt::format("{} is in no TRAC among these files, so no character plays it unless "
                                                 "the game's own lists have that name",
                                                 printable(name)),
                                     "Add it to one: troupe put TRAC….oni TRAM….oni -o TRAC….oni"});
            }
        }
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
    bool has_collection_ = false;
    Findings findings_;
};

/// One named instance at a time, so that the level is never in memory whole.
void check_level(Job& job, const Input& input, Survey& survey) {
    const Archive level(input, job.files);
    job.add_findings(check_tables(level), input.path());
    const std::optional<std::uint32_t> id = level_id_of(input.path());
    if (!id || *id != level.level_id()) {
        job.warn("level.wrong-name", {input.path()},
                 id ? "its instances carry the id of a level with another name, so the game may not find them"
                    : "the game loads only levels that are named like level0_mymod.dat",
                 "Let troupe convert write it under the name that it should have.");
    }
    for (std::size_t i = 0; i < level.descriptors.size(); ++i) {
        const Instance& head = level.descriptors[i].head;
        if (!head.is_named() || head.is_placeholder()) {
            continue;
        }
        survey.add_name(head.name, {input.path(), head.name}, level_number(id.value_or(0)));
        if (find_described(head.tag) != nullptr) {
            job.check_file(input, [&] {
                const InstanceFile member = unpack(level, i);
                job.add_findings(oni::check(member), input.path(), head.name);
                survey.add_links(member);
            });
        }
    }
}

void check_document(Job& job, const Input& input, Survey& survey) {
    InstanceFile file;
    try {
        file = read_document(input, job.files);
    } catch (const ForeignXml& error) {
        job.warn("oni.not-checked", {input.path()}, fmt::format("it wasn't checked: {}", cause_in(error.what(), input)),
                 "Check the .oni file that is made from it.");
        return;
    }
    job.add_findings(oni::check(file), input.path());
    survey.add_links(file);
    if (file.container == Container::oni) {
        survey.add_name(asset_name(input.path(), file.instances.front()), {input.path()}, std::nullopt);
        return;
    }
    for (const Instance& instance : file.instances) {
        if (instance.is_named() && !instance.is_placeholder()) {
            survey.add_name(instance.name, {input.path(), instance.name}, level_number(file.level_id));
        }
    }
}

} // namespace

void check(Job& job) {
    Survey survey;
    job.check_each(job.inputs_of({oni_format, level_format, xml_format}), [&](const Input& input) {
        (input.format == level_format && !input.is_json ? check_level : check_document)(job, input, survey);
    });
    job.add_findings(survey.finish(), "");
}

} // namespace troupe::oni::verbs
