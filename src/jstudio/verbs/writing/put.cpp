#include "jstudio/verbs/verbs.hpp"
#include "jstudio/verbs/writing/outputs.hpp"

namespace troupe::jstudio::verbs {
namespace {

std::string as_argument(const std::string& path) {
    return path.find_first_of(" &()'") == std::string::npos ? path : '"' + path + '"';
}

} // namespace

void put(Job& job) {
    const Input& archive = job.inputs.front();
    const std::optional<std::string> as = job.options.get(option::as);
    if (as && job.inputs.size() != 2) {
        fail_usage("--as names the place of one file, but there are {}", job.inputs.size() - 1);
    }
    Package package = within(archive.path(), [&] { return open_package(archive); });
    if (!package.rarc) {
        fail("{}: holds no RARC archive to put files in", archive.path());
    }
    std::map<std::size_t, std::string> sources;
    for (const Input& file : std::span(job.inputs).subspan(1)) {
        if (file.is_json && (file.format == "stb" || file.format == "bmg")) {
            fail_usage("put stores files as they are. For JSON, use: troupe convert {} --base {} -o {}",
                       as_argument(file.path()), as_argument(archive.path()), as_argument(job.request.output));
        }
        sources[put_member(job, package, file, as)] = file.path();
    }
    check_members(job, package, sources, Settings(job).plain());
    write_package(job, std::move(package), &archive);
}

} // namespace troupe::jstudio::verbs
