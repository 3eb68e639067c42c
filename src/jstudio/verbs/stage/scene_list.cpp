#include "core/paths.hpp"
#include "jstudio/documents.hpp"
#include "jstudio/pikmin2/archive_check.hpp"
#include "jstudio/pikmin2/triggers.hpp"
#include "jstudio/pikmin2/words.hpp"
#include "jstudio/player/origin.hpp"
#include "jstudio/rules.hpp"
#include "jstudio/verbs/stage/staged_scene.hpp"
#include "jstudio/verbs/verbs.hpp"
#include "jstudio/verbs/writing/outputs.hpp"

namespace troupe::jstudio::verbs {
namespace {

/// Five seconds of the captain, who stands on the origin.
constexpr std::string_view first_scene = R"({"schema": "troupe.stb/1", "version": 4, "objects": [
    {"type": "camera", "name": "camera", "sequence": [
        {"set": {"fov": 30, "roll": 0, "position": [60, 60, 180], "target": [0, 12, 0], "near_far": [1, 12800]}},
        {"wait": 150}]},
    {"type": "actor", "name": "*orima", "sequence": [
        {"set": {"translation": [0, 0, 0], "rotation": [0, 0, 0], "placement": "position_and_yaw", "motion": 31}},
        {"wait": 150}]}]})";

/// The scene that was given, as the game needs it: `demo.stb` in a packed archive.
Package package_for_game(Job& job) {
    const Input* input = job.inputs.empty() ? nullptr : &job.inputs.front();
    const std::string source = input != nullptr ? input->path() : "";
    Package package = within(source, [&] { return input != nullptr ? package_of(*input) : Package(Bytes{}); });
    package.rarc = package.rarc.value_or(new_rarc());
    for (const std::string& path : job.options.all(option::with)) {
        put_member(job, package, job.open(path), std::nullopt);
    }
    // JSON names its files, and the game goes by the places that they have in this archive.
    const Stb stb = within(source, [&] {
        if (input != nullptr && !input->is_json) {
            return open_scene(job, *input).stb;
        }
        const Json json = input != nullptr ? read_json(*input) : parse_json(first_scene);
        return stb_from_json(JsonView(json), {.resources = resources_of(*package.rarc)});
    });
    put_file(*package.rarc, "demo.stb", write_stb(stb));
    package.yaz0 = package.yaz0.value_or(Yaz0{});
    job.warn_of(jstudio::check(stb, {.game = Game::pikmin2, .resources = resources_of(*package.rarc)}), source);
    return package;
}

Description describe_courses(const std::string& text) {
    std::vector<std::vector<std::string>> rows{{"course", "start", "folder"}};
    Json courses = Json::array();
    for (const auto& [name, folder, objects, at] : pikmin2::read_courses(text)) {
        rows.push_back({name, origin_text(at), folder});
        courses.push_back({{"name", name}, {"folder", folder}, {"abe_folder", objects}, {"start", numbers_of(at)}});
    }
    return {fmt::format("Pikmin 2 course list, {}\n{}", counted(courses.size(), "course"), format_table(rows)),
            {{"courses", courses}}};
}

Description describe_landmarks(const std::string& text) {
    std::vector<std::vector<std::string>> rows{{"creature", "place", "there"}};
    Json landmarks = Json::array();
    for (const auto& [creature, lands, at] : pikmin2::read_landmarks(text)) {
        rows.push_back({'*' + creature, origin_text(at), lands ? "it lands" : "it is first found"});
        landmarks.push_back({{"creature", '*' + creature}, {"landing_site", lands}, {"place", numbers_of(at)}});
    }
    return {"Pikmin 2 object list, of which troupe reads the ship and the Onions\n" + format_table(rows),
            {{"landmarks", landmarks}}};
}

Description describe_course_file(const Input& input) {
    return within(input.path(), [&] {
        const std::string text = pikmin2::bytes_of_text(input);
        return input.format == "stages" ? describe_courses(text) : describe_landmarks(text);
    });
}

} // namespace

DemoList open_demo_list(const Input& input) {
    if (!input.is_json) {
        return read_demo_list(input);
    }
    return within(input.path(), [&] {
        const Json json = read_json(input);
        return demo_list_from_json(JsonView(json));
    });
}

File as_demos_txt(const Input& input) {
    return input.is_json
               ? File(input.path(), within(input.path(), [&] { return write_demo_list(open_demo_list(input)); }))
               : File(input);
}

void info_of_courses(Job& job) {
    for (const Input& input : job.inputs) {
        const Description description = describe_course_file(input);
        job.describe(input, description.text, description.json);
    }
}

void check_courses(Job& job) {
    job.check_each(job.inputs, [](const Input& input) { static_cast<void>(describe_course_file(input)); });
}

void convert_scene_list(Job& job) {
    const Input& input = job.inputs.front();
    const DemoList list = open_demo_list(input);
    job.write(
        within(input.path(), [&] { return job.target == "json" ? write_json(to_json(list)) : write_demo_list(list); }));
}

void add_scene_to_game(Job& job) {
    if (job.inputs.size() > 1) {
        fail_usage("--add takes one scene, but there are {}; add other files with --with", job.inputs.size());
    }
    if (!job.options.has(option::stage)) {
        fail_usage("--add needs the game, for its list of scenes: give its folder with --stage");
    }
    if (!job.target.empty() && !job.writes_folder()) {
        fail_usage("--add writes a folder. troupe can't add files to a disc image, so extract the game, and give that "
                   "folder as -o");
    }
    pikmin2::GameFolder game(job.files, job.options.value(option::stage));
    const auto output_for = [&](const std::string& file) {
        return join_path(job.request.output, game.place_of(join_path(pikmin2::movie_folder, file)));
    };
    // A mod may have scenes already.
    const std::optional<File> earlier = job.files.find(output_for("demos.txt"));
    const File source = earlier ? *earlier : game.open(join_path(pikmin2::movie_folder, "demos.txt"));
    DemoList list = read_demo_list(source);

    const pikmin2::NewScene scene{job.options.value(option::add), job.options.get(option::trigger),
                                  job.options.get(option::demo), job.options.get(option::origin)};
    const pikmin2::AddedScene added =
        pikmin2::add_scene(list, scene, [&](const std::string& map) { return pikmin2::course_named(game, map); });
    job.add_findings(added.findings, output_for("demos.txt"));
    Bytes text = write_demo_list(list);

    const std::string archive = output_for(added.folder + "/demo.szs");
    const bool is_there =
        job.files.find(archive) || game.has(join_path(pikmin2::movie_folder, added.folder + "/demo.szs"));
    if (!job.inputs.empty() || !is_there) {
        const Package package = package_for_game(job);
        job.warn_of(pikmin2::check_heap(package), archive);
        job.write(archive, package.write());
    } else {
        job.add_findings({rules::scene_exists.at("", "this scene is there already, so only its entry is written")},
                         archive);
    }
    job.write(output_for("demos.txt"), std::move(text));
    job.report.text += fmt::format("added {} for {}{}\n", added.folder, printable(joined(added.maps, ", ")),
                                   added.trigger.empty() ? "" : ", in place of " + printable(added.trigger));
    job.report.json["scene"] = {
        {"folder", added.folder}, {"trigger", added.trigger}, {"maps", added.maps}, {"path", archive}};
}

} // namespace troupe::jstudio::verbs
