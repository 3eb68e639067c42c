#include "oni/level/instances_json.hpp"
#include "oni/level/linking.hpp"
#include "oni/rules.hpp"
#include "oni/templates/fields.hpp"
#include "oni/verbs/outputs.hpp"
#include "oni/verbs/verbs.hpp"

namespace troupe::oni::verbs {
namespace {

/// A level's whole JSON form is about twelve times its size. Past this, JSON is only a listing.
constexpr std::uint64_t largest_level_as_json = 4U << 20U;

/// For `git diff`: every instance with a checksum of its contents.
Json level_listing(const Archive& level) {
    Json json = new_document(level_format);
    json["layout"] = std::string(name_of(layouts, level.layout));
    Json listing = Json::array();
    for (std::size_t i = 0; i < level.descriptors.size(); ++i) {
        Json entry{{"tag", level.descriptors[i].head.tag}, {"name", level.descriptors[i].head.name}};
        try {
            const Instance instance = level.load(i);
            std::uint32_t sum = checksum(instance.data);
            for (const auto& part : instance.parts) {
                sum = checksum(part.second, sum);
            }
            entry.update({{"bytes", stored_size(instance)}, {"checksum", format_id(sum)}});
        } catch (const Error& error) {
            entry["error"] = error.what();
        }
        listing.push_back(std::move(entry));
    }
    json["listing"] = std::move(listing);
    return json;
}

} // namespace

bool is_whole_level(const Job& job) {
    const Options& options = job.options;
    return job.inputs.size() == 1 && !options.has(option::select) && !options.has(option::trac) &&
           !options.has(option::measure) && !options.has(option::offset) && (job.target == "dat" || !takes_many(job));
}

void convert_level(Job& job) {
    const Input& input = job.inputs.front();
    if (job.target == "dat") {
        write_level_with(job, input, {});
        return;
    }
    if (!input.is_json) {
        // Git hands over a copy of the .dat alone.
        const Archive level(input, job.files);
        if (level.total_size() > largest_level_as_json || level.total_size() == input.size()) {
            job.write(write_json(level_listing(level)));
            if (job.request.output != "-") {
                job.report.findings.push_back(rules::only_listed.in(
                    {input.path()},
                    "its JSON only lists its instances, because the level is large or its .raw is not beside it"));
            }
            return;
        }
    }
    within(input.path(), [&] { write_document(job, job.request.output, read_document(input, job.files)); });
}

} // namespace troupe::oni::verbs
