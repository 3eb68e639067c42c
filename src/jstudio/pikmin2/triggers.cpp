#include "jstudio/pikmin2/triggers.hpp"

#include "jstudio/rules.hpp"
#include "scene/scene.hpp"

#include <map>
#include <set>

namespace troupe::jstudio::pikmin2 {
namespace {

/// The game builds this name from a cave's ID.
constexpr std::string_view cave_trigger = "g05_find_cave_";

/// Whether the game also names a course when it asks for this scene.
bool is_asked_with_course(std::string_view folder) {
    constexpr std::string_view starts = "s00 s01 s04 s06 s0E s10 s11 s13 s17 s21 g08 g26 g29 g2C g32 g33 g35 x01 x07";
    const std::vector<std::string_view> all = split(starts, ' ');
    return std::find(all.begin(), all.end(), folder.substr(0, 3)) != all.end();
}

/// The folders that may be the game's own: no later entry has a folder that is their start.
std::vector<std::string> triggers_in(const DemoList& list) {
    std::vector<std::string> folders;
    std::map<std::size_t, std::set<std::string_view>> later; // By their length.
    for (std::size_t i = list.entries.size(); i-- > 0;) {
        const std::string_view folder = list.entries[i].folder;
        const auto has_start = [&](const auto& each) { return each.second.contains(folder.substr(0, each.first)); };
        if (std::none_of(later.begin(), later.lower_bound(folder.size()), has_start)) {
            folders.emplace_back(folder);
        }
        later[folder.size()].insert(folder);
    }
    std::reverse(folders.begin(), folders.end());
    return scene::each_once(std::move(folders));
}

std::string choose_trigger(const DemoList& list, const NewScene& scene) {
    const std::vector<std::string> triggers = triggers_in(list);
    if (std::count(triggers.begin(), triggers.end(), scene.name) > 0 && scene.trigger == scene.name) {
        fail_usage("{} is the trigger's own folder. Give the new scene another name", in_quotes(scene.name));
    }
    std::vector<std::string> found;
    for (const std::string& folder : triggers) {
        if (scene.trigger && equal_ignoring_case(folder, *scene.trigger)) {
            return folder;
        }
        if (scene.trigger ? folder.starts_with(*scene.trigger)
                          : scene.name.starts_with(folder) && scene.name != folder) {
            found.push_back(folder);
        }
    }
    if (scene.trigger && found.empty()) {
        fail_usage("--trigger: demos.txt has {}", no_such("scene", *scene.trigger, triggers));
    }
    if (scene.trigger && found.size() > 1) {
        fail_usage("--trigger: {} could mean {}", in_quotes(*scene.trigger), printable(joined(found, " or ")));
    }
    const auto longest =
        std::max_element(found.begin(), found.end(), [](const auto& a, const auto& b) { return a.size() < b.size(); });
    return longest != found.end() ? *longest : "";
}

/// Copies of the trigger's entries: one for each course that the new scene plays on.
std::vector<Demo> entries_like(const DemoList& list, const NewScene& scene, AddedScene& added) {
    std::vector<Demo> entries = demos_for(list.entries, added.trigger, std::nullopt);
    const bool is_by_course = is_asked_with_course(added.trigger) && entries.front().map != no_map;
    if (scene.map) {
        std::vector<std::string> maps(entries.size());
        std::transform(entries.begin(), entries.end(), maps.begin(), [](const Demo& demo) { return demo.map; });
        const auto own = std::find_if(entries.begin(), entries.end(),
                                      [&](const Demo& demo) { return equal_ignoring_case(demo.map, *scene.map); });
        if (own == entries.end() && is_by_course) {
            fail_usage("--demo: the scene {} plays on {}", in_quotes(added.trigger), no_such("map", *scene.map, maps));
        }
        entries = {own != entries.end() ? *own : entries.front()};
    } else if (scene.origin && entries.size() > 1 && is_by_course) {
        fail_usage("{} plays on several courses, so --origin needs --demo MAP", in_quotes(added.trigger));
    }
    if (!is_by_course) {
        entries.resize(1);
        if (scene.map) {
            added.findings.push_back(rules::every_course.at(
                "",
                "the game asks for {} without naming a course, so the new scene takes over everywhere, not only in {}",
                in_quotes(added.trigger), in_quotes(*scene.map)));
        }
    }
    return entries;
}

Demo entry_of_its_own(const NewScene& scene, AddedScene& added,
                      const std::function<Course(const std::string&)>& find_course) {
    constexpr std::uint32_t at_the_caller = 4;
    if (!scene.name.starts_with(cave_trigger)) {
        added.findings.push_back(
            rules::no_trigger.at("", "nothing in the game asks for {}, so it never plays", in_quotes(scene.name)));
    } else if (!scene.origin) {
        return {.position_flag = at_the_caller, .draw_flags = 0};
    }
    if (!scene.map || *scene.map == no_map) {
        return {.position_flag = scene.origin ? std::uint32_t{Demo::listed} : at_the_caller};
    }
    const Course course = find_course(*scene.map);
    return {.map = course.name, .origin = course.start};
}

} // namespace

AddedScene add_scene(DemoList& list, const NewScene& scene,
                     const std::function<Course(const std::string&)>& find_course) {
    const auto is_plain = [](char c) {
        return is_digit(c) || c == '_' || c == '-' || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
    };
    if (scene.name.empty() || !std::all_of(scene.name.begin(), scene.name.end(), is_plain)) {
        fail_usage("a scene's name may have only the letters a to z, digits, _ and -, but this is {}",
                   in_quotes(scene.name));
    }
    AddedScene added{.trigger = choose_trigger(list, scene)};
    added.folder = scene.name.starts_with(added.trigger) ? scene.name : added.trigger + '_' + scene.name;
    std::vector<Demo> entries = added.trigger.empty() ? std::vector{entry_of_its_own(scene, added, find_course)}
                                                      : entries_like(list, scene, added);
    for (Demo& demo : entries) {
        demo.folder = demo.name = added.folder;
        demo.source.clear();
        demo.position_flag = scene.origin ? Demo::listed : demo.position_flag;
        demo.origin = scene.origin.value_or(demo.origin);
        added.maps.push_back(demo.map);
    }

    const auto counted_end = [&] { return list.entries.end() - static_cast<std::ptrdiff_t>(list.unread); };
    list.entries.erase(std::remove_if(list.entries.begin(), counted_end(),
                                      [&](const Demo& demo) {
                                          return equal_ignoring_case(demo.folder, added.folder) &&
                                                 std::count(added.maps.begin(), added.maps.end(), demo.map) > 0;
                                      }),
                       counted_end());
    const auto place = std::find_if(list.entries.begin(), counted_end(), [&](const Demo& demo) {
        return !added.trigger.empty() && demo.folder.starts_with(added.trigger);
    });
    list.entries.insert(place, entries.begin(), entries.end());
    return added;
}

} // namespace troupe::jstudio::pikmin2
