#include "jstudio/verbs/inputs.hpp"

#include "core/bytes/bits.hpp"
#include "core/paths.hpp"
#include "core/reading.hpp"
#include "jstudio/documents.hpp"
#include "jstudio/rules.hpp"

namespace troupe::jstudio::verbs {
namespace {

constexpr auto game_names = std::to_array<Named<Game>>({
    {Game::pikmin2, "pikmin2"},
    {Game::pikmin2, "p2"},
    {Game::wind_waker, "windwaker"},
    {Game::wind_waker, "ww"},
    {Game::twilight_princess, "twilightprincess"},
    {Game::twilight_princess, "tp"},
});

/// `check` and `info` may have files of several engines, so `--game` may name another's game.
std::optional<Game> asked_game(const Options& options) {
    const auto* row = find_named(game_names, options.get(option::game).value_or(""));
    return row != nullptr ? std::optional(row->value) : std::nullopt;
}

std::string_view noun_for(std::string_view format) {
    return format == "stb" ? "cutscene" : "BMG text";
}

Package::Part part_named(const Package& package, const std::vector<Package::Part>& parts, std::string_view name) {
    auto found = std::find_if(parts.begin(), parts.end(), [&](const Package::Part& part) { return part.name == name; });
    if (found == parts.end()) {
        found = std::find_if(parts.begin(), parts.end(),
                             [&](const Package::Part& part) { return is_named(package, part, name); });
    }
    if (found == parts.end()) {
        fail("{}", no_such("member", name, names_in(parts)));
    }
    return *found;
}

bool is_language(const std::string& path) {
    return lower_case(name_of_file(path)).starts_with("mesres") && !path.ends_with(".bak");
}

std::vector<Input> files_of_messages(const Job& job) {
    std::vector<Input> files;
    for (const std::string& given : job.options.all(option::messages)) {
        std::vector<std::string> paths{given};
        if (job.files.is_folder(given)) {
            paths = job.files.list(given, true);
            std::erase_if(paths, [](const std::string& path) { return !is_language(path); });
        }
        if (paths.empty()) {
            fail("{}: this folder has no mesRes file", given);
        }
        std::transform(paths.begin(), paths.end(), std::back_inserter(files),
                       [&](const std::string& path) { return job.open(path); });
    }
    return files;
}

std::vector<Demo> required_demos(const std::vector<Demo>& all, const std::string& folder,
                                 const std::optional<std::string>& wanted) {
    std::vector<Demo> found = demos_for(all, folder, wanted);
    if (found.empty()) {
        std::vector<std::string> known;
        std::transform(all.begin(), all.end(), std::back_inserter(known),
                       [&](const Demo& demo) { return wanted ? demo.folder + '/' + demo.map : demo.folder; });
        fail("{} (--demo FOLDER/MAP picks one)", no_such("entry for", wanted ? folder + '/' + *wanted : folder, known));
    }
    return found;
}

} // namespace

Origin option::parse_origin(std::string_view text) {
    std::string spaced(text);
    std::replace(spaced.begin(), spaced.end(), ',', ' ');
    std::vector<float> numbers;
    bool is_valid = true;
    for (const std::string_view word : split(spaced, ' ')) {
        const std::optional<double> number = parse_number(word);
        is_valid &= word.empty() || (number && std::abs(*number) < 1e9);
        if (is_valid && number) {
            numbers.push_back(static_cast<float>(*number));
        }
    }
    if (!is_valid || numbers.size() < 3 || numbers.size() > 4) {
        fail("expected X,Y,Z or X,Y,Z,YAW, but found {}. A demos.txt goes after --demos", in_quotes(text));
    }
    return {numbers[0], numbers[1], numbers[2], numbers.size() > 3 ? numbers[3] : 0};
}

bool is_named(const Package& package, const Package::Part& part, std::string_view name) {
    return equal_ignoring_case(part.name, name) || equal_ignoring_case(name_of_file(part.name), name) ||
           (package.rarc && parse_id(name) == package.rarc->entries[part.entry].id);
}

Package open_package(const Input& input) {
    constexpr auto signatures =
        std::to_array<Named<std::string_view>>({{"STB", "stb"}, {"MESG", "bmg"}, {"RARC", "rarc"}, {"Yaz0", "yaz0"}});
    if (input.is_json || find_named(signatures, input.format) == nullptr) {
        if (input.format == "demos") {
            fail("this is a demos.txt list. Give it with --demos");
        }
        fail("a cutscene, a BMG text or an archive is needed here, but this is {}",
             input.is_json          ? "a JSON file"
             : input.format.empty() ? "another kind of file"
                                    : fmt::format("{} data", input.format));
    }
    if (const std::string_view signature = find_named(signatures, input.format)->value; !input.starts_with(signature)) {
        fail("at 0x0: expected \"{}\", but found {}", signature, in_quotes(as_text(input.head(signature.size()))));
    }
    Package package(input.read());
    if (input.format == "stb" && package.parts().front().format.empty()) {
        fail("at 0x3: the signature \"STB\" lacks its NUL");
    }
    return package;
}

std::vector<Package::Part> chosen_parts(const Job& job, const Package& package) {
    std::vector<Package::Part> parts = package.parts();
    if (package.rarc && job.options.has(option::select)) {
        const std::vector<Package::Part> all = std::exchange(parts, {});
        for (const std::string& name : job.options.all(option::select)) {
            parts.push_back(part_named(package, all, name));
        }
    }
    std::erase_if(parts, [](const Package::Part& part) { return part.format.empty(); });
    return parts;
}

Package::Part pick_part(const Package& package, std::string_view format, const std::optional<std::string>& name,
                        std::string_view option) {
    std::vector<Package::Part> parts = package.parts();
    if (name && package.rarc) {
        parts = {part_named(package, parts, *name)};
    }
    std::erase_if(parts, [&](const Package::Part& part) { return part.format != format; });
    if (parts.empty()) {
        fail("{} no {}", name && package.rarc ? in_quotes(*name) + " is" : "it holds", noun_for(format));
    }
    if (parts.size() > 1) {
        fail_usage("it holds {}; pick one {}", printable(joined(names_in(parts), ", ")), option);
    }
    return parts.front();
}

OpenScene open_scene(const Package& package, const Package::Part& part) {
    return {with_part(package, part, read_stb), part.name,
            package.rarc ? std::optional(resources_of(*package.rarc)) : std::nullopt};
}

OpenScene open_scene(const Job& job, const Input& input) {
    return within(input.path(), [&] {
        if (!input.is_json || input.format != "stb") {
            const Package package = open_package(input);
            const std::vector<std::string> selected = job.options.all(option::select);
            const bool picks_member = selected.size() == 1 && (job.request.verb != Verb::play ||
                                                               selected[0].ends_with(".stb") || parse_id(selected[0]));
            return open_scene(
                package,
                pick_part(package, "stb", picks_member ? std::optional(selected[0]) : std::nullopt, "with --select"));
        }
        const Json json = read_json(input);
        const JsonView document(json);
        OpenScene scene{stb_from_json(document, {.game = asked_game(job.options)})};
        if (const std::optional<JsonView> files = document.find("files")) {
            scene.resources = resources_in(*files);
        }
        return scene;
    });
}

Encoding assumed_encoding(const Job& job) {
    const TextEncoding* asked = job.inputs.empty() ? nullptr : job.inputs.front().reading().encoding;
    return asked != nullptr && *asked == encodings::shift_jis ? Encoding::shift_jis : Encoding::unspecified;
}

Bmg open_text(const Job& job, const Package& package, const Package::Part& part) {
    Bmg bmg = with_part(package, part, read_bmg);
    bmg.assumed_encoding = assumed_encoding(job);
    return bmg;
}

Bmg open_text(const Job& job, const Input& input) {
    return within(input.path(), [&] {
        if (input.is_json && input.format == "bmg") {
            const Json json = read_json(input);
            return bmg_from_json(JsonView(json), assumed_encoding(job));
        }
        const Package package = open_package(input);
        return open_text(job, package, pick_part(package, "bmg", {}, "by its path, as in ARCHIVE/NAME.bmg"));
    });
}

Findings check_encoding(const Bmg& bmg) {
    const auto has_other_letters = [&](const Message& message) {
        const std::string words = plain_text(bmg, message);
        return std::any_of(words.begin(), words.end(), [](char c) { return static_cast<unsigned char>(c) >= 0x80; });
    };
    if (bmg.text_encoding() != Encoding::unspecified ||
        std::none_of(bmg.messages.begin(), bmg.messages.end(), has_other_letters)) {
        return {};
    }
    return {rules::unknown_encoding.at("/encoding",
                                       "the file doesn't say which encoding it has, so it is read as Windows-1252")};
}

Settings::Settings(Job& job) : job_(job) {
    const std::vector<Input> named = files_of_messages(job);
    const bool takes_all = job.request.verb == Verb::check;
    for (const Input& file :
         std::span(named).first(takes_all ? named.size() : std::min<std::size_t>(named.size(), 1))) {
        languages_.push_back({file.path(), open_text(job, file)});
    }
    job.leave_out(std::span(named).subspan(languages_.size()));

    for (const Input& input : takes_all&& named.empty() ? std::span(job.inputs) : std::span<Input>()) {
        try {
            if (is_language(input.path())) {
                languages_.push_back({input.path(), open_text(job, input)});
            }
        } catch (const Error&) {
            // The file's own check reports it.
        }
    }
}

Setting Settings::plain() const {
    const Options& options = job_.options;
    Setting setting{.game = asked_game(options), .messages = languages_.empty() ? nullptr : &languages_.front().text};
    setting.origin = options.get(option::origin);
    setting.hold = options.get(option::hold);
    setting.clip_frames = options.get(option::clip_frames).value_or(0);
    setting.max_ticks = options.value(option::max_ticks);
    return setting;
}

Setting Settings::of(const Input& input, const OpenScene& scene) const {
    Setting setting = plain();
    setting.resources = scene.resources;
    const bool is_placed =
        (job_.request.verb == Verb::play || job_.request.verb == Verb::convert) && !job_.options.has(option::stage);
    setting.origin = setting.origin || !is_placed ? setting.origin : origin_in_demos(job_, input);
    return setting;
}

std::optional<Origin> origin_in_demos(Job& job, const Input& scene) {
    const std::optional<std::string> path = job.options.get(option::demos);
    const std::vector<Input> given = job.inputs_of({"demos"});
    if (!path && given.empty()) {
        if (job.options.has(option::demo)) {
            fail_usage("--demo picks an entry of demos.txt, so give that file with --demos, or the game with --stage");
        }
        return std::nullopt;
    }
    const File list = as_demos_txt(path ? job.open(*path) : given.front());
    const std::vector<Demo> found = within(list.path(), [&] {
        return required_demos(read_demos(list), folder_name_of(scene.path()), job.options.get(option::demo));
    });
    const Demo& demo = found.front();
    if (!demo.has_origin()) {
        job.add_findings(
            {rules::no_origin.at("", "it lists no fixed place for {}, so the scene is shown in its own space",
                                 in_quotes(demo.folder))},
            list.path());
        return std::nullopt;
    }
    if (found.size() > 1) {
        job.add_findings({rules::several_origins.at("", "{} has {} entries, and this is the first, in {}",
                                                    in_quotes(demo.folder), found.size(), in_quotes(demo.map))},
                         list.path());
    }
    return demo.origin;
}

} // namespace troupe::jstudio::verbs
