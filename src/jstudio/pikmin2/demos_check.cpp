#include "core/paths.hpp"
#include "core/text/names.hpp"
#include "jstudio/pikmin2/demos.hpp"
#include "jstudio/rules.hpp"

#include <set>

namespace troupe::jstudio {
namespace {

/// A mod holds only the scenes that it changes. So an entry without one is a fault only if most entries have theirs.
void check_folders(Findings& findings, const File& list, std::span<const Demo> demos,
                   std::span<const std::string> given, const FileStore& files) {
    std::set<std::string> present;
    std::transform(given.begin(), given.end(), std::inserter(present, present.end()), lower_case);
    std::vector<const Demo*> lacking;
    for (const Demo& demo : demos) {
        const std::optional<std::string> path = path_inside(folder_of(list.path()), demo.folder + "/demo.szs");
        if (!present.contains(lower_case(demo.folder)) && !(path && files.find(*path))) {
            lacking.push_back(&demo);
        }
    }
    constexpr std::size_t few = 4;
    if (lacking.size() == demos.size() || lacking.size() > std::max(few, demos.size() / 10)) {
        if (!lacking.empty()) {
            findings.push_back(rules::unchecked_folders.in(
                {list.path()}, "the folders of {} of the {} entries aren't here, so they weren't checked",
                lacking.size(), demos.size()));
        }
        return;
    }
    for (const Demo* demo : lacking) {
        findings.push_back(rules::missing_scene.in(
            {.file = list.path(), .line = demo->line}, "there is no {}, so the game can't load this scene{}",
            in_quotes(demo->folder + "/demo.szs"), did_you_mean(demo->folder, given)));
    }
}

} // namespace

Findings check_demos(const File& file, std::span<const std::string> scenes, const FileStore& files) {
    const DemoList list = read_demo_list(file);
    const std::vector<Demo>& demos = list.entries;
    Findings findings;
    if (list.unread > 0) {
        const std::size_t count = demos.size() - list.unread;
        findings.push_back(rules::demo_count.in({.file = file.path(), .line = demos[count].line},
                                                "the number at the top is {}, but there are {} entries, so the game "
                                                "never reads the entries from {} on",
                                                count, demos.size(), in_quotes(demos[count].folder)));
    }

    std::vector<std::string> given(scenes.size());
    std::transform(scenes.begin(), scenes.end(), given.begin(), folder_name_of);
    check_folders(findings, file, demos, given, files);

    std::vector<std::string> listed;
    std::set<std::string> known;
    for (const Demo& demo : demos) {
        if (known.insert(lower_case(demo.folder)).second) {
            listed.push_back(demo.folder);
        }
    }
    for (std::size_t i = 0; i < scenes.size(); ++i) {
        if (!known.contains(lower_case(given[i])) && !equal_ignoring_case(given[i], "demo")) {
            findings.push_back(rules::unlisted_scene.in(
                {scenes[i]}, "{} has no entry for the folder {}, so the game never plays it{}",
                name_of_file(file.path()), in_quotes(given[i]), did_you_mean(given[i], listed)));
        }
    }
    return findings;
}

} // namespace troupe::jstudio
