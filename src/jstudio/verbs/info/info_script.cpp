#include "jstudio/verbs/info/info_script.hpp"

#include "core/text/text.hpp"
#include "jstudio/player/script.hpp"
#include "jstudio/stb/curve.hpp"
#include "jstudio/stb/pointers.hpp"
#include "jstudio/stb/sequence.hpp"

#include <fmt/format.h>

namespace troupe::jstudio::verbs {
namespace {

struct Line {
    std::uint64_t frame = 0;
    std::size_t block = 0;
    std::size_t command = 0;
    std::string text;
};

/// The start of one of a camera's shots.
struct Shot {
    std::size_t tick = 0;
    std::size_t line = 0;
};

std::string describe_shot(const Performance& performance, std::size_t camera, const Shot& shot, std::size_t number) {
    const std::size_t tick = std::clamp<std::size_t>(shot.tick, 1, performance.ticks);
    const auto at = [&](std::size_t slot) { return (*performance.lane(camera, slot))[tick - 1] + 0.0F; };
    const auto point = [&](std::size_t first) {
        return fmt::format("({:.0f}, {:.0f}, {:.0f})", std::round(at(first)) + 0.0F, std::round(at(first + 1)) + 0.0F,
                           std::round(at(first + 2)) + 0.0F);
    };
    return fmt::format("{} {}, from {} to {}, field of view {:.0f}°",
                       shot.tick == 0 ? "opens with shot" : "cut to shot", number, point(property::position_x),
                       point(property::target_x), at(property::fov));
}

/// Adds the cuts that lie inside curves to those of the commands, and numbers them all.
void describe_shots(std::vector<Line>& lines, const Performance& performance, std::size_t camera,
                    std::vector<Shot> shots) {
    const auto is_earlier = [](const Shot& a, const Shot& b) { return a.tick < b.tick; };
    const std::vector<Shot> commanded = shots;
    for (const std::size_t tick : jumps_in_curves(performance, camera)) {
        const auto next = std::upper_bound(commanded.begin(), commanded.end(), Shot{tick}, is_earlier);
        const std::size_t command = lines[(next == commanded.begin() ? next : next - 1)->line].command;
        shots.push_back({tick, lines.size()});
        lines.push_back({performance.frames[tick], camera, command});
    }
    std::stable_sort(shots.begin(), shots.end(), is_earlier);
    for (std::size_t i = 0; i < shots.size(); ++i) {
        lines[shots[i].line].text = describe_shot(performance, camera, shots[i], i + 1);
    }
}

/// A loop is told once.
std::vector<Line> lines_of(const Stb& stb, const Setting& setting, const Performance& performance) {
    const Script script(stb, setting, performance);
    std::map<std::pair<std::size_t, std::size_t>, std::uint64_t> first_frames;
    std::map<std::size_t, std::vector<Shot>> shots; // By camera.
    std::vector<Line> lines;
    for (std::size_t i = 0; i < performance.events.size(); ++i) {
        const Event& event = performance.events[i];
        if (first_frames.emplace(std::pair(event.block, event.command), event.frame).first->second != event.frame) {
            continue;
        }
        std::string text = script.describe(i);
        const bool aims = object_at(stb, event.block).kind == Kind::camera &&
                          event.property() >= property::position_x && event.property() <= property::target &&
                          assignment_of(*event.paragraph)->operation != Operation::stop;
        if (aims && (shots[event.block].empty() || lines[shots[event.block].back().line].frame != event.frame)) {
            shots[event.block].push_back({performance.tick_of(event.frame), lines.size()});
            lines.push_back({event.frame, event.block, event.command});
        } else if (!text.empty()) {
            lines.push_back({event.frame, event.block, event.command, std::move(text)});
        }
    }
    for (auto& [camera, own] : shots) {
        describe_shots(lines, performance, camera, std::move(own));
    }
    std::stable_sort(lines.begin(), lines.end(), [](const Line& a, const Line& b) { return a.frame < b.frame; });
    return lines;
}

std::string seconds_of(std::uint64_t frames) {
    return fmt::format("{:.2f}", static_cast<double>(frames) / ticks_per_second);
}

void add_cast(Description& description, const Stb& stb, Game game, const std::vector<std::string>& names) {
    std::map<std::string_view, std::vector<std::string>> by_role;
    Json objects = Json::array();
    for_each_object(stb, [&](std::size_t block, const Object& object) {
        by_role[role_name(object, game)].push_back(names[block]);
        objects.push_back({{"name", names[block]},
                           {"type", row_of(object.kind).name},
                           {"role", role_name(object, game)},
                           {"frames", route_of(object).frames},
                           {"pointer", block_pointer(stb, block)}});
    });
    description.json["objects"] = std::move(objects);
    std::vector<std::vector<std::string>> rows;
    rows.reserve(by_role.size());
    for (const auto& [role, cast] : by_role) {
        rows.push_back({std::string(role), joined(cast, ", ")});
    }
    description.text += rows.empty() ? "" : "\n" + format_table(rows);
}

} // namespace

Description script_of(const Stb& stb, Setting setting) {
    setting.hold = 1;
    const Game game = game_of(stb, setting);
    const Performance performance = perform(stb, setting, Recording::everything, [&](std::size_t block) {
        return object_at(stb, block).kind == Kind::camera;
    });
    const std::vector<std::string> names = object_names(stb);
    const std::size_t frames = performance.frames.back();
    const std::size_t curves = Curves(stb).size();
    const auto stop = std::find_if(performance.findings.begin(), performance.findings.end(),
                                   [](const Finding& finding) { return finding.severity != Severity::note; });
    const bool ends = stop == performance.findings.end();

    Description description{fmt::format("{} cutscene (version {}), {}{} ({} s) without its holds, {}\n",
                                        row_of(game).title, stb.version, ends ? "" : "at least ",
                                        counted(frames, "frame"), seconds_of(frames), counted(curves, "curve")),
                            {{"game", row_of(game).name},
                             {"version", stb.version},
                             {"frames", frames},
                             {"ends", ends},
                             {"curves", curves}}};
    add_cast(description, stb, game, names);

    std::vector<std::vector<std::string>> rows{{"frame", "seconds", "object", "does"}};
    Json script = Json::array();
    Json cuts = Json::array();
    for (const Line& line : lines_of(stb, setting, performance)) {
        rows.push_back({std::to_string(line.frame), seconds_of(line.frame), names[line.block], line.text});
        script.push_back({{"frame", line.frame},
                          {"object", names[line.block]},
                          {"text", line.text},
                          {"pointer", step_pointer(stb, line.block, line.command)}});
        if (line.text.starts_with("cut to")) {
            cuts.push_back(line.frame);
        }
    }
    rows.push_back({std::to_string(frames), seconds_of(frames), "", ends ? "the scene ends" : stop->message});
    description.text += "\n" + format_table(rows);
    description.json["cuts"] = std::move(cuts);
    description.json["script"] = std::move(script);
    return description;
}

} // namespace troupe::jstudio::verbs
