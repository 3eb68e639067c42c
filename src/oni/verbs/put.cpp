#include "oni/level/instances_json.hpp"
#include "oni/verbs/choices.hpp"
#include "oni/verbs/outputs.hpp"
#include "oni/verbs/verbs.hpp"

namespace troupe::oni::verbs {

namespace {

std::vector<Asset> assets_to_put(Job& job) {
    for (const Input& input : job.inputs) {
        if (!is_oni_input(input) && input.in_folder.empty()) {
            fail("{}: only a .oni file, or its JSON or XML, can be put; make one with troupe convert", input.path());
        }
    }
    std::vector<Input> unused;
    std::copy_if(job.inputs.begin(), job.inputs.end(), std::back_inserter(unused),
                 [](const Input& input) { return !is_oni_input(input) && !input.format.empty(); });
    for (const Input& xml : job.inputs_of({xml_format})) {
        for (const std::string& path : within(xml.path(), [&] { return xml_references(xml, job.files); })) {
            std::erase_if(unused, [&](const Input& input) { return input.path() == path; });
        }
    }
    job.leave_out(unused);
    Library library(job, std::span(job.inputs).subspan(1));
    std::vector<Asset> assets;
    for (const Entry* entry : chosen_entries(job, library)) {
        assets.push_back(entry->open());
    }
    if (assets.empty()) {
        fail("{}: there is no .oni file here to put", job.request.inputs.back());
    }
    if (job.options.has(option::as)) {
        if (assets.size() != 1) {
            fail_usage("--as names one instance, but there are {}", assets.size());
        }
        assets[0].name = output_name(job, assets[0].subject().tag, "");
    }
    return assets;
}

} // namespace

void put_in_level(Job& job) {
    const std::vector<Asset> assets = assets_to_put(job);
    write_level_with(job, job.inputs.front(), assets);
    job.report.text += fmt::format("Put {} into the level.\n", counted(assets.size(), "instance"));
}

void put_in_collection(Job& job) {
    const Input& archive = job.inputs.front();
    const std::vector<Asset> assets = assets_to_put(job);
    Asset trac{"", read_document(archive, job.files)};
    std::vector<std::string> animations;
    for (const Asset& asset : assets) {
        if (trac.subject().tag != "TRAC" || asset.subject().tag != "TRAM") {
            fail("{}: put takes a level with any instances, or a TRAC with animations", archive.path());
        }
        animations.push_back(asset.name);
        job.warn_of(oni::check(asset.file), archive.path(), asset.name);
    }
    job.report.text +=
        fmt::format("Added {} to the collection.\n", counted(add_to_collection(job, trac, animations), "animation"));
    write_document(job, job.request.output, trac.file);
}

} // namespace troupe::oni::verbs
