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

} // namespace

std::vector<Target> targets() {
    return {{"paths", nested_paths}};
}

} // namespace troupe::fuzz
