#pragma once

#include "jstudio/stb/scene/staged/staged.hpp"
#include "jstudio/verbs/info/info_script.hpp"
#include "jstudio/verbs/inputs.hpp"

namespace troupe::jstudio::verbs {

/// Where `--stage`, `--demo`, `--demos` and `--origin` put the scene at this path.
[[nodiscard]] pikmin2::Site site_for(const Job& job, pikmin2::GameFolder& game, const std::string& scene,
                                     const Package& package);

/// The package of an input, or an empty one for a JSON scene, which has no files.
[[nodiscard]] Package package_of(const Input& input);

/// A scene on the stage of the game that `--stage` names. It borrows all that it is given.
class StagedScene {
public:
    StagedScene(const Job& job, pikmin2::GameFolder& game, const std::string& path, const Package& package,
                const Stb& stb, Setting setting);
    StagedScene(const StagedScene&) = delete;
    StagedScene& operator=(const StagedScene&) = delete;
    ~StagedScene() = default;

    [[nodiscard]] const pikmin2::Staging& staging() const { return staging_; }

    /// With the scene's place.
    [[nodiscard]] const Setting& setting() const { return setting_; }

    /// The map, the place, and what each figure plays.
    [[nodiscard]] Description describe() const;

    /// The parts that `--only` names. By default, the map and the cast.
    [[nodiscard]] Exported to_gltf() const;

    /// Each figure's place in the world, and its clip's frame.
    void add_channels(Take& take) const;

private:
    const Job& job_;
    pikmin2::GameFolder& game_;
    const Package& package_;
    const Stb& stb_;
    Setting setting_;
    Performance performance_;
    pikmin2::Staging staging_;
};

} // namespace troupe::jstudio::verbs
