#include "core/paths.hpp"
#include "evilengine/renderware/texture.hpp"
#include "evilengine/rules.hpp"
#include "evilengine/verbs/characters/characters.hpp"
#include "evilengine/verbs/characters/levels.hpp"

namespace troupe::evilengine::verbs {
namespace {

Bytes texture_png(const PooledAsset& asset) {
    return image::write_png(read_pooled(asset, renderware::decode_texture));
}

/// Several archives each get a folder, since they may have different pictures under one name.
void export_all_textures(Job& job, const Levels& levels) {
    UniquePaths paths;
    std::size_t written = 0;
    for (const LoadedArchive& archive : levels.all().first(levels.given().size())) {
        const std::string folder = levels.given().size() == 1 ? "" : levels.contents(archive).place();
        const AssetNames names = names_of(*archive.archive);
        for (const Asset* asset : assets_of_type(*archive.archive, renderware::texture_type)) {
            const PooledAsset texture{asset, &archive};
            Bytes png;
            if (const std::string error = error_of([&] { png = texture_png(texture); }); !error.empty()) {
                job.add(rules::bad_texture.advising("The other textures were exported.").in({}, "{}", error));
                continue;
            }
            job.write(
                join_path(job.request.output, paths.claim(join_path(folder, names.file_name(asset->id) + ".png"))),
                std::move(png));
            ++written;
        }
    }
    if (written == 0) {
        throw Error(job.report.findings.back().message);
    }
    job.report.text += counted(written, "texture") + '\n';
}

} // namespace

bool has_textures(const Job& job) {
    return std::any_of(job.inputs.begin(), job.inputs.end(), [](const Input& input) {
        bool found = false;
        static_cast<void>(
            error_of([&] { found = !assets_of_type(read_archive(input), renderware::texture_type).empty(); }));
        return found;
    });
}

void export_textures(Job& job) {
    const std::vector<std::string> words = job.options.all(option::select);
    const bool to_folder = job.may_write_folder();
    if (words.size() != 1 && !to_folder) {
        fail_usage("a PNG file holds one texture; pick one with --select, or give -o DIR --to png");
    }
    const Levels levels(job);
    if (words.empty()) {
        export_all_textures(job, levels);
    }
    const AssetNames names = levels.names_of_types({renderware::texture_type});
    UniquePaths paths;
    for (const std::string& word : words) {
        const std::optional<AssetId> as_in_materials = names.find(word) ? std::nullopt : names.find(word + ".RW3");
        const AssetId id = as_in_materials
                               ? *as_in_materials
                               : within(levels.all().front().path, [&] { return names.select(word, "texture"); });
        // The picture of the archive that was given is meant, even where the game would find another first.
        std::vector<const LoadedArchive*> order;
        for (const LoadedArchive& archive : levels.all()) {
            order.push_back(&archive);
        }
        job.write(to_folder ? join_path(job.request.output, paths.claim(names.file_name(id) + ".png"))
                            : job.request.output,
                  texture_png(*AssetPool(order).find(id, renderware::texture_type)));
    }
}

} // namespace troupe::evilengine::verbs
