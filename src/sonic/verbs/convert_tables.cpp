#include "core/bytes/bits.hpp"
#include "core/paths.hpp"
#include "sonic/face/cues.hpp"
#include "sonic/face/table.hpp"
#include "sonic/mod/mod.hpp"
#include "sonic/rules.hpp"
#include "sonic/verbs/inputs.hpp"
#include "sonic/verbs/verbs.hpp"

namespace troupe::sonic::verbs {
namespace {

/// The executable that a table is an edit of: `--base`, or `--table`.
std::optional<Input> patched_program(const Job& job) {
    const std::optional<std::string> table = job.options.get(option::table);
    return job.base ? job.base : table ? std::optional(job.open(*table)) : std::nullopt;
}

} // namespace

void write_patch(Job& job) {
    const Input edit = job.inputs.empty() ? job.open(job.options.get(option::table).value()) : job.inputs.front();
    const std::optional<Input> program = patched_program(job);
    if (program && !program->starts_with("MZ")) {
        fail_usage("{}: a patch list is for the PC release, so give its sonic.exe", program->path());
    }
    if (!program) {
        job.add(rules::assumed_slots.in(
            {edit.path()}, "the addresses were worked out from the stock lists' lengths, not read from a game"));
    }
    const StoredTable stored = program ? read_stored_table(*program) : stock_pc_table();
    const FaceTable edited = load_table(edit, stored.table);
    job.add_findings(check_table(edited), edit.path());
    job.write(to_bytes(within(edit.path(), [&] { return patch_list(stored, edited); })));
    job.report.text +=
        fmt::format("Add the line Codes={} to your mod.ini.\n",
                    job.request.output == "-" ? "codes.lst" : printable(name_of_file(job.request.output)));
}

void write_table(Job& job) {
    const FaceTable table = job.base && !job.inputs.empty() ? load_table(*job.base) : table_option(job);
    job.write(write_json(to_json(job.inputs.empty() ? table : load_table(job.inputs.front(), table))));
}

/// A program's JSON is its face table. One without a table lists its heads in full instead.
void list_program(Job& job) {
    const Input& input = job.inputs.front();
    const Executable program(input);
    if (const std::optional<StoredTable> stored = find_face_table(program)) {
        job.write(write_json(to_json(stored->table)));
        return;
    }
    Json json = new_document("sonic-heads");
    for (const Character character : heads_in(program)) {
        const Head head = within(input.path(), [&] { return read_head(program, character); });
        json[std::string(info_of(character).name)] = {{"model", to_json(head.model)}, {"motion", to_json(head.motion)}};
    }
    job.write(write_json(json));
}

} // namespace troupe::sonic::verbs
