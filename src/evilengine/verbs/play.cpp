#include "evilengine/verbs/curves.hpp"
#include "evilengine/verbs/verbs.hpp"

namespace troupe::evilengine::verbs {

Take play(Job& job) {
    const int rate = job.options.value(option::fps);
    std::vector<Input> inputs = job.inputs;
    sort_by_load_order(inputs);

    std::vector<JawTable> tables;
    std::vector<Archive> archives;
    AssetNames names;
    std::set<AssetId> loaded;
    for (InputTables& input : read_selected_tables(job, std::move(inputs))) {
        names.add(input.names);
        for (TableAsset& asset : input.tables) {
            // The engine skips an asset whose ID is already loaded.
            if (!asset.id || loaded.insert(*asset.id).second) {
                tables.push_back(std::move(asset.table));
            }
        }
        if (is_binary_archive(input.input)) {
            archives.push_back(open_archive(job, input.input));
        }
    }
    if (tables.empty()) {
        fail("{}: holds no JAW table, so no mouth moves", joined(job.request.inputs, ", "));
    }

    std::vector<const Archive*> sources(archives.size());
    std::transform(archives.begin(), archives.end(), sources.begin(), [](const Archive& archive) { return &archive; });
    Take take = within(joined(job.request.inputs, ", "), [&] { return evilengine::play(tables, rate); });
    label_take(take, tables, names, read_subtitles(sources));
    return take;
}

} // namespace troupe::evilengine::verbs
