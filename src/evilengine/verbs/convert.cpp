#include "evilengine/hip/archive_json.hpp"
#include "evilengine/verbs/curves.hpp"
#include "evilengine/verbs/verbs.hpp"

namespace troupe::evilengine::verbs {
namespace {

void rewrite_archive(Job& job, const Input& input) {
    Archive archive = open_archive(job, input);
    refuse_porting(job, input, archive);
    job.write(within(input.path(), [&] {
        if (job.options.has("repack")) {
            repack(archive);
        }
        return write_archive(archive);
    }));
}

} // namespace

void convert(Job& job) {
    const bool has_base = job.options.has("base");
    const bool has_archives = std::any_of(job.inputs.begin(), job.inputs.end(), is_binary_archive);
    const bool is_whole_archive = has_archives && job.inputs.size() == 1 && !has_base && !job.options.has("select");
    const bool to_archive = job.target == "hip" || job.target == "hop";
    if (job.options.has("repack") && !(is_whole_archive && to_archive)) {
        fail_usage("--repack takes one archive, and an output that ends in .HIP or .HOP");
    }

    if (is_whole_archive && to_archive) {
        rewrite_archive(job, job.inputs.front());
    } else if (is_whole_archive && job.target == "json") {
        job.write(write_json(to_json(open_contents(job, job.inputs.front()))));
    } else if (has_archives && !has_base && (job.target == "wav" || job.target.empty())) {
        export_sounds(job);
    } else if (job.base && is_binary_archive(*job.base) && !job.inputs_of({"audio"}).empty()) {
        import_sounds(job);
    } else {
        std::vector<InputTables> inputs = read_selected_tables(job, job.inputs);
        // The JSON of an archive without curves applies nothing to its base, and that is no fault.
        const bool is_empty =
            std::all_of(inputs.begin(), inputs.end(), [](const InputTables& input) { return input.tables.empty(); });
        write_curves(job, is_empty && has_base ? Curves{} : combine(job, std::move(inputs)));
    }
}

} // namespace troupe::evilengine::verbs
