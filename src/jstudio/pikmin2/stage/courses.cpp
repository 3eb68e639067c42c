#include "jstudio/pikmin2/stage/courses.hpp"

#include "core/bytes/bits.hpp"
#include "core/paths.hpp"
#include "core/text/names.hpp"
#include "jstudio/pikmin2/words.hpp"

#include <cmath>
#include <deque>

namespace troupe::jstudio::pikmin2 {
namespace {

bool opens_with_word(const File& file, std::string_view name_start, std::string_view word) {
    constexpr std::size_t opening = 2048;
    return lower_case(name_of_file(file.path())).starts_with(name_start) && extension_of(file.path()) == "txt" &&
           bytes_of_text(file.head(opening)).find(word) != std::string::npos;
}

Course read_course(Words& words) {
    Course course;
    const auto texts = std::to_array<Named<std::string*>>(
        {{&course.name, "name"}, {&course.folder, "folder"}, {&course.abe_folder, "abe_folder"}});
    for (std::string_view key = words.next(); key != "end"; key = words.next()) {
        if (key == "start") {
            course.start = {words.number(), words.number(), words.number(), course.start.yaw};
        } else if (key == "startangle") {
            course.start.yaw = words.number();
        } else if (const std::string value = Words::text_of(words.next()); const auto* text = find_named(texts, key)) {
            *text->value = value.substr(value.starts_with('/') ? 1 : 0);
        }
    }
    // Two lists of objects that come and go, a list of caves, and a number of treasures.
    for (const std::uint64_t width : {4, 4, 3}) {
        for (std::uint64_t left = width * words.count(); left > 0; --left) {
            words.next();
        }
    }
    words.number();
    return course;
}

} // namespace

bool is_course_list(const File& file) {
    return opens_with_word(file, "stages", "abe_folder");
}

std::vector<Course> read_courses(std::string_view text) {
    Words words(text);
    std::vector<Course> courses;
    for (const std::uint32_t count = words.count(); courses.size() < count;) {
        courses.push_back(read_course(words));
    }
    return courses;
}

bool is_object_list(const File& file) {
    return opens_with_word(file, "defaultgen", "{v0.");
}

std::vector<Landmark> read_landmarks(std::string_view text) {
    constexpr auto kinds =
        std::to_array<Named<std::uint32_t>>({{0, "onyon_B"}, {1, "onyon_R"}, {2, "onyon_Y"}, {4, "ufo"}});
    constexpr std::size_t lead_in = 8; // A position, an offset, "item" and a version.
    std::vector<Landmark> landmarks;
    std::deque<std::string_view> before;
    for (Words words(text); !words.at_end();) {
        const std::string_view word = words.next();
        if (word == "onyn" && before.size() == lead_in && before[6] == "item") {
            const auto coordinate = [&](std::size_t axis) {
                const std::optional<double> at = parse_number(before[axis]);
                const std::optional<double> offset = parse_number(before[axis + 3]);
                if (!at || !offset || std::abs(*at + *offset) > 1e9) {
                    fail("line {}: the object has no position", words.line());
                }
                return static_cast<float>(*at + *offset);
            };
            const std::array rotation{words.number(), words.number(), words.number()};
            words.next(); // A version.
            Landmark landmark{std::string(name_of(kinds, words.count())),
                              words.count() != 0,
                              {coordinate(0), coordinate(1), coordinate(2), rotation[1]}};
            if (!landmark.creature.empty()) {
                landmarks.push_back(std::move(landmark));
            }
        }
        before.push_back(word);
        if (before.size() > lead_in) {
            before.pop_front();
        }
    }
    return landmarks;
}

std::vector<Origin> read_pod_spots(std::string_view text) {
    constexpr std::uint32_t for_the_pod = 7;
    Words words(text);
    std::vector<Origin> spots;
    for (std::uint32_t left = words.count(); left > 0; --left) {
        const std::uint32_t type = words.count();
        const Origin spot{words.number(), words.number(), words.number(), words.number()};
        for (int i = 0; i < 3; ++i) {
            words.number(); // A radius and two counts.
        }
        if (type == for_the_pod) {
            spots.push_back(spot);
        }
    }
    return spots;
}

std::vector<ListedMotion> read_motion_list(std::string_view text) {
    enum Key : std::uint32_t { loop_start, loop_end };
    Words words(text);
    std::vector<ListedMotion> motions;
    for (const std::uint32_t count = words.count(); motions.size() < count;) {
        words.next(); // A path on the artist's computer.
        ListedMotion& motion = motions.emplace_back(ListedMotion{Words::text_of(words.next())});
        std::uint32_t start = 0;
        for (float frame = words.number(); frame >= 0; frame = words.number()) {
            const std::uint32_t type = words.count();
            start = type == loop_start ? static_cast<std::uint32_t>(frame) : start;
            if (type == loop_end && !motion.loop) {
                motion.loop = {start, static_cast<std::uint32_t>(frame)};
            }
        }
    }
    return motions;
}

} // namespace troupe::jstudio::pikmin2
