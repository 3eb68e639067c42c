#include "core/bytes/bits.hpp"
#include "core/text/text.hpp"
#include "support/fuzz.hpp"
#include "toolkit/identify.hpp"
#include "toolkit/mounts.hpp"
#include "troupe/toolkit/verbs.hpp"
#include "troupe/toolkit/workspace.hpp"

namespace troupe::fuzz {
namespace {

/// The first few members of each archive, at every depth.
void add_paths(std::vector<std::string>& paths, const FileStore& files, const std::string& archive) {
    constexpr std::size_t most_paths = 8;
    const auto members = accepted([&] { return files.list(archive, true); });
    for (const std::string& path : members.value_or(std::vector<std::string>())) {
        if (paths.size() < most_paths) {
            paths.push_back(path);
            if (accepted([&] { return toolkit::is_archive(files.open(path)); }).value_or(false)) {
                add_paths(paths, files, path);
            }
        }
    }
}

/// Reads each member through `run`, and writes a file in its place.
void nested_paths(ByteView input) {
    Workspace files;
    files.add(as_file(input, "outer"));
    files.add(File("curve.csv", Bytes{'0', ',', '0', '\n', '1', ',', '9', '\n'}));
    std::vector<std::string> paths;
    add_paths(paths, toolkit::MountedStore(files), "outer");

    Request write{Verb::convert, {"curve.csv"}, "curve.jaw", {{"to", "jaw"}}};
    require(run(write, files).outputs.size() == 1, "the curve is a good input");
    for (const std::string& path : paths) {
        static_cast<void>(accepted([&] { return run({Verb::extract, {path}, "out"}, files); }));
        static_cast<void>(accepted([&] { return run({Verb::convert, {path}, "out.json"}, files); }));

        write.output = path;
        if (const std::optional<Result> result = accepted([&] { return run(write, files); })) {
            require(result->outputs.size() == 1 && result->outputs[0].path == "outer",
                    "only the outer file is written");
            Workspace after;
            after.add(File("outer", result->outputs[0].bytes));
            const auto members = accepted([&] { return toolkit::MountedStore(after).list("outer", true); });
            require(members.has_value(), "a rebuilt archive can be read");
        }
    }
}

/// An input that has `mark` near its start takes a place among good files, and whole jobs run on them.
struct Trial {
    std::string_view mark;
    std::string_view place;
    std::string_view commands; ///< With `;` between them. An option is NAME=VALUE, and the output is `o`.
};

Request request_of(std::string_view command) {
    constexpr std::array<std::string_view, 6> verbs{"info", "check", "play", "convert", "extract", "put"};
    const std::vector<std::string_view> words = split(trimmed(command), ' ');
    Request request{static_cast<Verb>(std::find(verbs.begin(), verbs.end(), words.front()) - verbs.begin())};
    for (const std::string_view word : std::span(words).subspan(1)) {
        if (word.starts_with("o=")) {
            request.output = word.substr(2);
        } else if (const std::size_t sign = word.find('='); sign != std::string_view::npos) {
            request.options.emplace(word.substr(0, sign), word.substr(sign + 1));
        } else {
            request.inputs.emplace_back(word);
        }
    }
    return request;
}

/// A command sees what the earlier ones wrote. If the first refuses the input, so would the others.
void try_jobs(ByteView input, std::span<const File> others, std::span<const Trial> trials) {
    constexpr std::size_t start_bytes = 200;
    for (const auto& [mark, place, commands] : trials) {
        if (as_text(input).substr(0, start_bytes).find(mark) == std::string_view::npos) {
            continue;
        }
        Workspace files;
        std::for_each(others.begin(), others.end(), [&](const File& file) { files.add(file); });
        files.add(as_file(input, std::string(place)));
        for (const std::string_view command : split(commands, ';')) {
            const std::optional<Result> result = accepted([&] { return run(request_of(command), files); });
            if (!result && command.data() == commands.data()) {
                break;
            }
            for (const Output& output : result.value_or(Result()).outputs) {
                files.add(File(output.path, output.bytes));
            }
        }
    }
}

/// Scenes on their stage, models with their clips, the game's lists, and translations.
void jstudio_jobs(ByteView input) {
    static const std::vector<File> others = [] {
        std::vector<File> files = project_files("examples/jstudio", "x");
        files.emplace_back("sheet.csv", to_bytes("id,translation\n0,Sí{page}\n9000_00,Ő {button A} uno dos tres\n"));
        return files;
    }();
    constexpr std::string_view on_stage =
        "info landing.szs stage=x/world max-ticks=12; check landing.szs stage=x/world max-ticks=12;"
        "play landing.szs stage=x/world max-ticks=12; convert landing.szs stage=x/world max-ticks=12 only=cast o=a.glb;"
        "convert a.glb base=landing.szs max-ticks=40 o=b.szs";
    constexpr std::string_view translating =
        "convert x/in.szs to=text o=a.csv; check x/in.szs; convert sheet.csv base=x/in.szs wrap= o=b.szs";
    constexpr std::string_view listing =
        "info demos.txt; check demos.txt; info x/landing.szs stage=x/world demos=demos.txt max-ticks=3;"
        "convert demos.txt o=a.json; convert a.json o=mod/user/Mukki/movie/demos.txt;"
        "convert stage=x/world add=mine trigger=landing demo=forest o=mod";
    constexpr auto trials = std::to_array<Trial>({
        {"RARC", "landing.szs", on_stage},
        {"STB", "landing.szs", on_stage},
        {"RARC", "x/font_foreign.szs", "convert sheet.csv base=x/messages.szs wrap= o=mod/"},
        {"MESG", "x/in.szs", translating},
        {"demo_name", "demos.txt", listing},
        {"J3D2", "a.bmd",
         "info a.bmd; convert a.bmd o=pictures/; convert a.bmd x/wave.bck o=a.glb; convert a.glb base=a.bmd o=a.bck"},
        {"J3D1", "a.bck", "info a.bck; convert a.bck o=b.bck"},
        {"\"asset\"", "a.gltf", "convert a.gltf base=x/world/user/Kando/ufo/arc.szs/ufo.bmd o=a.bck"},
    });
    try_jobs(input, others, trials);
}

/// Instances among a character's others, throws, sources that name one another, and packages.
void oni_jobs(ByteView input) {
    static const std::vector<File> others = [] {
        std::vector<File> files = project_files("examples/oni", "x");
        std::erase_if(files, [](const File& file) { return file.path().find("/TRBS") != std::string::npos; });
        const std::vector<File> small = project_files("tests/fixtures/oni", "y");
        files.insert(files.end(), small.begin(), small.end());
        files.emplace_back("y/a.tga", Bytes{0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 1, 0, 8, 0, 9, 200});
        files.emplace_back("y/TRAMa.xml", to_bytes(R"(<Oni><Animation><Import Path="in.dae"/></Animation></Oni>)"));
        return files;
    }();
    constexpr std::string_view instance =
        "info x/in; check x; convert y/two-bones.dae o=TRBSa.oni; play TRBSa.oni x/in x/TRAMrivet_kick.oni victim=;"
        "play TRBSa.oni x/in after=x/in; convert TRBSa.oni x/in x/TRAMrivet_kick.oni victim= o=a.glb;"
        "convert x/in o=b.glb; convert x/in trac=x/TRACrivet.oni to=mod o=24000A.zip; convert x/in o=a.png";
    constexpr auto trials = std::to_array<Trial>({
        {"23RV", "x/in", instance},
        {"troupe.oni/", "x/in", instance},
        {"<Oni", "y/TXMPin.xml", "info y/TXMPin.xml; convert y/TXMPin.xml o=out/; check out"},
        {"<COLLADA", "y/in.dae", "info y/in.dae; convert y/in.dae o=out/; convert y/TRAMa.xml o=TRAMa.oni"},
        {"\"asset\"", "a.gltf", "convert a.gltf game=oni o=out/; convert a.gltf base=out o=again/"},
        {"PK", "24000A.zip", "info 24000A.zip; check 24000A.zip; convert x/TRAMrivet_wave.oni o=24000A.zip"},
    });
    try_jobs(input, others, trials);
}

} // namespace

std::vector<Target> targets() {
    return {{"paths", nested_paths}, {"jstudio_jobs", jstudio_jobs}, {"oni_jobs", oni_jobs}};
}

} // namespace troupe::fuzz
