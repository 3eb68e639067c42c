#pragma once

#include "oni/body/body_import.hpp"
#include "oni/level/library.hpp"
#include "oni/rules.hpp"
#include "oni/texture/texture.hpp"

namespace troupe::oni::verbs {

/// The assets that a glTF or COLLADA file, or a picture, gives, on the basis of their namesakes in `base`.
[[nodiscard]] std::vector<Asset> import_scene(Job& job, const Input& input, Library& base);
[[nodiscard]] Asset import_texture(const Job& job, const std::string& name, const image::Image& image,
                                   const Entry* base);

/// The TRAM that a clip's motion goes into: its base or a new one, with what `--like` gives it.
[[nodiscard]] Asset start_move(Job& job, const Input& input, Library& sources, const std::string& name,
                               const Entry* base);

/// One body of a scene, on its way into the game.
struct Import {
    Job& job;
    const Input& input;
    Library& base;
    scene::Scene scene;
    bool is_alone = true; ///< The file has no other body.
    Rig rig = find_rig(scene);
    ImportedBody imported = import_body(scene, rig);

    template <class... Args>
    void warn(const Rule& rule, const std::string& member, fmt::format_string<Args...> message, Args&&... args) const {
        job.report.findings.push_back(rule.in({input.path(), member}, message, std::forward<Args>(args)...));
    }
};

/// The name that the body had when it was exported; or else that of the base's body; or else the file's.
[[nodiscard]] std::string body_name_of(const Import& import);

/// The body first, then whichever of its textures and their list differ from the base's.
[[nodiscard]] std::vector<Asset> import_looks(const Import& import, const std::string& name);

/// Adds an asset unless the base has it already, just as it is.
void add_if_changed(const Import& import, std::vector<Asset>& assets, Asset asset);

/// The base's own entry, if `--base` is a single file with this tag; or else the one with this name, if any.
[[nodiscard]] const Entry* base_entry(const Job& job, Library& base, const std::string& name);

} // namespace troupe::oni::verbs
