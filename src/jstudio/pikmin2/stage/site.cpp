#include "jstudio/pikmin2/stage/site.hpp"

#include "core/paths.hpp"
#include "jstudio/pikmin2/stage/courses.hpp"
#include "jstudio/pikmin2/words.hpp"
#include "jstudio/player/origin.hpp"
#include "jstudio/rules.hpp"

#include <set>

namespace troupe::jstudio::pikmin2 {
namespace {

constexpr std::string_view rooms_folder = "user/Mukki/mapunits/arc/";
constexpr std::string_view in_a_cave = "cave";

/// A large, level room with a spot for the pod.
constexpr std::string_view usual_room = "room_4x4a_4_conc";

/// For the scenes that have no fixed place: the creature that the game takes the origin from, and where they usually
/// play. The first row whose name starts the scene's counts.
struct StandIn {
    std::string_view scenes;
    std::string_view anchor;
    std::string_view map = {};
};

constexpr auto stand_ins = std::to_array<StandIn>({
    {"g02 g03 x03", "onyon_R", "tutorial"},
    {"g1E", "onyon_Y", "yakushima"},
    {"g20", "onyon_B", "forest"},
    {"s0B g07 e00 s12 s22 x08", "pod", in_a_cave},
    {"g0A g2F", "hole", in_a_cave},
    {"g05_find_cave_f", "hole", "forest"},
    {"g05_find_cave_y", "hole", "yakushima"},
    {"g05_find_cave_l", "hole", "last"},
    {"s09 g05", "hole"},
    {"s0C g0B g30", "geyser", in_a_cave},
    {"g33 s03 s05 x02 x05 x15", "orima"},
    {"g21 x11", "pikmin", "forest"},
    {"g24 g27 x13", "pikmin", in_a_cave},
    {"g1A g34 x16", "pikmin"},
    {"g1F", "target", "yakushima"}, // It has a fixed place there, although the list names no map.
});

StandIn stand_in_for(std::string_view folder) {
    for (const StandIn& row : stand_ins) {
        for (const std::string_view start : split(row.scenes, ' ')) {
            if (equal_ignoring_case(folder.substr(0, start.size()), start)) {
                return row;
            }
        }
    }
    return {"", "target"};
}

/// The Wii's discs name it by their region.
std::vector<Course> courses_of(GameFolder& game) {
    std::vector<Course> best;
    std::vector<std::string> lists = game.files_from("user/Abe/stages");
    std::erase_if(lists, [](const std::string& path) { return extension_of(path) != "txt"; });
    const auto score = [&](const std::vector<Course>& courses) {
        return std::count_if(courses.begin(), courses.end(),
                             [&](const Course& course) { return game.has(course.folder + "/arc.szs"); });
    };
    for (const std::string& path : lists.empty() ? std::vector<std::string>{"user/Abe/stages.txt"} : lists) {
        const File file = game.open(path);
        std::vector<Course> courses = within(file.path(), [&] { return read_courses(bytes_of_text(file)); });
        if (best.empty() || score(courses) > score(best)) {
            best = std::move(courses);
        }
    }
    return best;
}

/// The game's scene that an archive is most likely a copy of: one with the same script, or whose clips it still has.
std::string original_of(const GameFolder& game, const Package& copy, std::span<const Demo> demos) {
    const std::vector<Package::Part> own = copy.parts();
    std::string best;
    std::size_t best_score = 0;
    std::set<std::string> seen;
    for (const Demo& demo : demos) {
        const std::string path = join_path(movie_folder, demo.folder + "/demo.szs");
        if (!seen.insert(demo.folder).second || !game.has(path)) {
            continue;
        }
        try {
            const Package other(game.open(path).read());
            std::size_t score = 0;
            for (const Package::Part& part : other.parts()) {
                const auto is_same_script = [&](const Package::Part& mine) {
                    return mine.format == "stb" && part.format == "stb" && copy.read(mine) == other.read(part);
                };
                score += extension_of(part.name) == "bck" && find_named(own, part.name) != nullptr ? 1 : 0;
                score += std::any_of(own.begin(), own.end(), is_same_script) ? own.size() : 0;
            }
            best = score > best_score ? demo.folder : best;
            best_score = std::max(score, best_score);
        } catch (const Error&) {
            // A damaged scene is nobody's original.
        }
    }
    return best;
}

class SiteFinder {
public:
    SiteFinder(GameFolder& game, const SiteChoice& choice) : game_(game), choice_(choice) {}

    Site find() {
        attempt("the courses aren't known", [&] { courses_ = courses_of(game_); });
        const Demo demo = choose_entry();
        const StandIn stand_in = stand_in_for(site_.folder);
        const bool has_stand_in = (demo.position_flag & Demo::nowhere) == 0 && !demo.has_origin();
        site_.anchor = has_stand_in ? stand_in.anchor : "";
        if (site_.map.empty() && (demo.position_flag & Demo::nowhere) == 0) {
            site_.map = usual_map(stand_in);
        }
        if (const Course* course = find_named(courses_, site_.map)) {
            visit_course(*course);
        } else if (game_.has(room_file(site_.map, "arc.szs"))) {
            visit_room();
        } else if (!site_.map.empty()) {
            report("the map is left out", fmt::format("the game lists no course {}", in_quotes(site_.map)));
        }

        if (!has_stand_in) {
            site_.origin = demo.has_origin() ? demo.origin : Origin{};
            site_.stand_in.clear();
        }
        site_.origin = choice_.origin.value_or(site_.origin);
        if (!site_.stand_in.empty() && !choice_.origin) {
            site_.findings.push_back(rules::stand_in.at(
                "", "the game chooses this scene's place as it runs, so it is shown at {}", site_.stand_in));
        }
        place_creatures(has_stand_in);
        return std::move(site_);
    }

private:
    static std::string room_file(std::string_view room, std::string_view file) {
        return fmt::format("{}{}/{}", rooms_folder, room, file);
    }

    void report(std::string_view outcome, std::string_view cause) {
        site_.findings.push_back(rules::missing_from_game.at("", "{}, because {}", outcome, cause));
    }

    template <class Work> void attempt(std::string_view outcome, Work work) {
        try {
            work();
        } catch (const Error& error) {
            report(outcome, error.what());
        }
    }

    [[nodiscard]] std::vector<std::string> rooms() const {
        std::vector<std::string> names;
        for (const std::string& path : game_.files_from(rooms_folder)) {
            if (equal_ignoring_case(name_of_file(path), "arc.szs")) {
                names.push_back(name_of_file(folder_of(path)));
            }
        }
        return names;
    }

    /// The entries of the scene, which `--demo` may name as FOLDER or FOLDER/MAP. What is left of that is a map.
    std::vector<Demo> entries(std::optional<std::string>& map) {
        std::vector<Demo> all;
        if (choice_.demos) {
            all = read_demos(*choice_.demos);
        } else {
            attempt("the scene's place isn't known",
                    [&] { all = read_demos(game_.open(join_path(movie_folder, "demos.txt"))); });
        }
        site_.folder = choice_.folder;
        if (const std::size_t slash = map ? map->find('/') : std::string::npos; slash != std::string::npos) {
            site_.folder = map->substr(0, slash);
            map = map->substr(slash + 1);
        } else if (const std::vector<Demo> named = demos_for(all, "", map); map && !named.empty()) {
            site_.folder = named.front().folder;
            map = named.front().folder == *map ? std::nullopt : std::optional(named.front().map);
        }
        std::vector<Demo> own = demos_for(all, site_.folder, std::nullopt);
        if (own.empty() && !all.empty()) {
            const std::string original = choice_.archive != nullptr ? original_of(game_, *choice_.archive, all) : "";
            site_.findings.push_back(rules::unlisted_on_stage.at(
                "", "demos.txt has no entry for the folder {}, so {}", in_quotes(site_.folder),
                original.empty() ? "the scene's own place isn't known"
                                 : "it is taken for a copy of " + in_quotes(original)));
            own = original.empty() ? own : demos_for(all, original, std::nullopt);
        }
        return own.empty() ? std::vector{Demo{.folder = site_.folder, .position_flag = Demo::of_a_creature}} : own;
    }

    Demo choose_entry() {
        std::optional<std::string> map = choice_.demo;
        const std::vector<Demo> own = entries(map);
        site_.folder = own.front().folder;
        const bool plays_anywhere =
            std::any_of(own.begin(), own.end(), [](const Demo& demo) { return demo.map == no_map; });
        for (const Demo& demo : own) {
            site_.maps.push_back(demo.map);
        }
        for (const std::vector<std::string>& more : {names_in(courses_), rooms()}) {
            site_.maps.insert(site_.maps.end(), more.begin(), plays_anywhere ? more.end() : more.begin());
        }
        std::erase(site_.maps, no_map);
        site_.maps = scene::each_once(std::move(site_.maps));

        const auto is_wanted = [&](const std::string& name) { return equal_ignoring_case(name, *map); };
        const auto chosen = map ? std::find_if(site_.maps.begin(), site_.maps.end(), is_wanted) : site_.maps.end();
        if (map && chosen == site_.maps.end() && *map != no_map) {
            fail("--demo: the scene {} plays on {}", in_quotes(site_.folder), no_such("map", *map, site_.maps));
        }
        // Without a choice, an entry whose map is there comes first.
        const auto rank = [&](const Demo& demo) {
            const Course* course = find_named(courses_, demo.map);
            const bool is_there = course != nullptr && game_.has(course->folder + "/arc.szs");
            return map ? 2 * int{is_wanted(demo.map)} + int{demo.map == no_map} : int{is_there};
        };
        const Demo& demo =
            *std::max_element(own.begin(), own.end(), [&](const Demo& a, const Demo& b) { return rank(a) < rank(b); });
        if (!map && own.size() > 1) {
            site_.findings.push_back(rules::several_origins.at("", "{} has {} entries, and this is the one in {}",
                                                               in_quotes(demo.folder), own.size(),
                                                               in_quotes(demo.map)));
        }
        site_.map = chosen != site_.maps.end() ? *chosen : demo.map != no_map ? demo.map : "";
        return demo;
    }

    std::vector<Origin> pod_spots(const std::string& room) {
        return game_.with(room_file(room, "texts.szs"), "layout.txt",
                          [](const Bytes& bytes) { return read_pod_spots(bytes_of_text(bytes)); });
    }

    std::string usual_map(const StandIn& stand_in) {
        if (stand_in.map == in_a_cave) {
            std::vector<std::string> names = rooms();
            std::stable_partition(names.begin(), names.end(),
                                  [](const std::string& name) { return name == usual_room; });
            for (const std::string& room : names) {
                try {
                    if (!pod_spots(room).empty()) {
                        return room;
                    }
                } catch (const Error&) {
                    // Most corridors have no list of spots.
                }
            }
            report("no cave is shown", fmt::format("no room in {} has a spot for the pod", rooms_folder));
        } else if (!stand_in.map.empty()) {
            return std::string(stand_in.map);
        }
        return courses_.empty() ? "" : courses_.front().name;
    }

    [[nodiscard]] Origin on_ground(Origin place) const {
        place.y = site_.ground.height_at(place.x, place.z).value_or(place.y);
        return place;
    }

    void read_ground(const std::string& archive) {
        // If the whole map is missing, one finding says so.
        if (game_.has(archive) || game_.has(site_.archive)) {
            attempt("nothing is put on the ground", [&] {
                site_.ground = game_.with(archive, "grid.bin", [](const Bytes& bytes) { return Ground(bytes); });
            });
        }
    }

    void visit_course(const Course& course) {
        site_.archive = course.folder + "/arc.szs";
        read_ground(course.folder + "/texts.szs");
        start_ = course.start;
        site_.origin = on_ground(course.start);
        site_.stand_in = fmt::format("the landing site of {}", printable(course.name));

        std::vector<Landmark> landmarks;
        attempt("the ship and the Onions aren't in their places", [&] {
            const File file = game_.open(course.abe_folder + "/defaultgen.txt");
            landmarks = within(file.path(), [&] { return read_landmarks(bytes_of_text(file)); });
        });
        std::stable_partition(landmarks.begin(), landmarks.end(),
                              [](const Landmark& each) { return each.is_landing_site; });
        for (const Landmark& landmark : landmarks) {
            if (landmark.creature == site_.anchor) {
                site_.origin = on_ground(landmark.place);
                site_.stand_in = fmt::format("the place of *{} in {}", landmark.creature, printable(course.name));
            } else if (landmark.is_landing_site) {
                site_.landmarks.emplace(landmark.creature, on_ground(landmark.place));
            }
        }
    }

    void visit_room() {
        site_.archive = room_file(site_.map, "arc.szs");
        read_ground(room_file(site_.map, "texts.szs"));
        std::vector<Origin> spots;
        try {
            spots = pod_spots(site_.map);
        } catch (const Error&) {
            // Its middle serves.
        }
        site_.origin = on_ground(spots.empty() ? Origin{} : spots.front());
        site_.stand_in = fmt::format("{} the cave room {}", spots.empty() ? "the middle of" : "the pod's spot in",
                                     printable(site_.map));
    }

    void place_creatures(bool has_stand_in) {
        const auto beside = [&](const Origin& frame, float x, float z) {
            const Vector point = to_world(frame, {x, 0, z});
            return on_ground({point[0], point[1], point[2], frame.yaw});
        };
        const Origin frame = has_stand_in ? site_.origin : start_.value_or(site_.origin);
        site_.captains = {beside(frame, -40, 2), beside(frame, -60, -10)};
        if (site_.anchor == "orima") {
            site_.captains = {frame, beside(frame, -20, -12)};
        } else if (site_.anchor == "pod") {
            site_.landmarks["pod"] = frame;
        }
    }

    GameFolder& game_;
    const SiteChoice& choice_;
    std::vector<Course> courses_;
    std::optional<Origin> start_;
    Site site_;
};

} // namespace

Course course_named(GameFolder& game, const std::string& name) {
    const std::vector<Course> courses = courses_of(game);
    return within("--demo", [&] { return select_named(courses, name, "course"); });
}

Site find_site(GameFolder& game, const SiteChoice& choice) {
    return SiteFinder(game, choice).find();
}

} // namespace troupe::jstudio::pikmin2
