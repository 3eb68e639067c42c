#include "evilengine/verbs/characters/levels.hpp"

#include "core/paths.hpp"

namespace troupe::evilengine::verbs {
namespace {

/// A level's folder lies in the game's, which has `boot.HIP`. The person may work inside the level's, or give only
/// that.
std::optional<OpenArchive> boot_above(const Job& job, const std::string& path) {
    const std::string folder = folder_of(path);
    const bool is_here = folder.empty() || folder == ".";
    std::optional<OpenArchive> boot;
    static_cast<void>(error_of([&] {
        for (const std::string& other : job.files.list(is_here ? ".." : folder_of(folder), false)) {
            if (equal_ignoring_case(name_of_file(other), "boot.HIP")) {
                boot = open_contents(job, job.open(other));
            }
        }
    }));
    return boot;
}

} // namespace

Levels::Levels(Job& job)
    : given_(open_archives(job, job.inputs_of({"hip"}))), neighbours_(open_companions(job, given_)) {
    const auto is_boot_archive = [](const OpenArchive& archive) { return is_boot(archive.input.path()); };
    if (std::none_of(given_.begin(), given_.end(), is_boot_archive) &&
        std::none_of(neighbours_.begin(), neighbours_.end(), is_boot_archive)) {
        if (std::optional<OpenArchive> boot = boot_above(job, given_.front().input.path())) {
            neighbours_.push_back(std::move(*boot));
        }
    }
    loaded_ = as_loaded(given_, neighbours_);
    index_ = LevelIndex(loaded_);
}

const OpenArchive& Levels::contents(const LoadedArchive& archive) const {
    const auto index = static_cast<std::size_t>(&archive - loaded_.data());
    return index < given_.size() ? given_[index] : neighbours_[index - given_.size()];
}

AssetPool Levels::pool_for(std::string_view path) const {
    std::vector<const LoadedArchive*> order = loaded_with(path);
    const std::set<const LoadedArchive*> own(order.begin(), order.end());
    for (const LoadedArchive& other : loaded_) {
        if (!own.contains(&other)) {
            order.push_back(&other);
        }
    }
    return AssetPool(std::move(order));
}

const std::string& Levels::holder_of(AssetId id) const {
    const auto found = std::find_if(loaded_.begin(), loaded_.end(),
                                    [&](const LoadedArchive& each) { return each.archive->find(id) != nullptr; });
    return (found == loaded_.end() ? loaded_.front() : *found).path;
}

AssetNames Levels::names_of_types(std::initializer_list<std::string_view> types) const {
    AssetNames names;
    for (const LoadedArchive& loaded : loaded_) {
        for (const Asset& asset : loaded.archive->assets) {
            if (std::find(types.begin(), types.end(), asset.type) != types.end()) {
                names.add(asset.id, asset.name);
            }
        }
    }
    return names;
}

std::optional<AssetId> Levels::find_character(std::string_view word) const {
    const AssetNames infos = names_of_types({model_info_type});
    const AssetNames models = names_of_types({renderware::model_type});
    const std::string name(word);
    std::optional<AssetId> id = infos.find(name);
    id = id ? id : infos.find(name + ".MINF");
    const std::vector<AssetId> known = models_called(word);
    for (const AssetId each : known) {
        id = id ? id : infos.find(format_id(each));
    }
    if (!id && !known.empty()) {
        return known.front();
    }
    id = id ? id : models.find(name);
    return id ? id : models.find(name + ".dff");
}

AssetId Levels::select_character(std::string_view word) const {
    if (const std::optional<AssetId> id = find_character(word)) {
        return *id;
    }
    std::vector<std::string> names = names_of_types({model_info_type, renderware::model_type}).labels();
    const std::size_t whole_names = names.size();
    for (std::size_t i = 0; i < whole_names && word.find('.') == std::string_view::npos; ++i) {
        names[i].resize(std::min(names[i].size(), names[i].find('.')));
    }
    const std::string advice = advice_to_add(pool_for(loaded_.front().path), loaded_.front().path, ".HIP");
    fail("{}: {}{}", loaded_.front().path, no_such("character", word, scene::each_once(names)),
         advice.starts_with("add") ? fmt::format(" ({} for the level's characters)", advice) : "");
}

std::string why_no_speaker(const AssetPool& pool, const LoadedArchive& level, const Speaker& speaker) {
    if (speaker.object == "none") {
        return "its text says that no mouth moves";
    }
    std::string advice = advice_to_add(pool, level.path, ".HIP");
    if (!advice.starts_with("add") && level.archive->game != Game::bfbb && speaker.object.empty()) {
        advice = advice_to_add(pool, level.path, "_US.hip");
    }
    return "nothing in these archives says who speaks" + (advice.starts_with("add") ? ": " + advice : "");
}

} // namespace troupe::evilengine::verbs
