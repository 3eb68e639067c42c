#include "evilengine/hip/archive_json.hpp"
#include "evilengine/verbs/curves.hpp"
#include "evilengine/verbs/verbs.hpp"

namespace troupe::evilengine::verbs {

void rewrite_archive(Job& job) {
    const Input& input = job.inputs.front();
    Archive archive = open_archive(job, input);
    refuse_porting(job, input, archive);
    job.write(within(input.path(), [&] {
        if (job.options.has(option::repack)) {
            repack(archive);
        }
        return write_archive(archive);
    }));
}

void list_archive(Job& job) {
    job.write(write_json(to_json(open_contents(job, job.inputs.front()))));
}

Curves curves_of_files(Job& job) {
    std::vector<InputTables> inputs = read_selected_tables(job, job.inputs);
    // The JSON of an archive without curves applies nothing to its base, and that is no fault.
    const bool is_empty =
        std::all_of(inputs.begin(), inputs.end(), [](const InputTables& input) { return input.tables.empty(); });
    return is_empty && job.base ? Curves{} : combine(job, std::move(inputs));
}

} // namespace troupe::evilengine::verbs
