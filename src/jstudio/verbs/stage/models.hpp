#pragma once

#include "jstudio/j3d/sections.hpp"
#include "jstudio/verbs/info/info_script.hpp"
#include "jstudio/verbs/inputs.hpp"

/// The jobs for J3D models, textures and clips, alone or in archives.
namespace troupe::jstudio::verbs {

/// A model, a texture or a clip.
struct Asset {
    j3d::FileKind kind;
    std::string file;
    std::string member; ///< Empty unless it is in an archive.
    Bytes bytes;

    [[nodiscard]] std::string name() const;

    /// Runs `work` on its bytes, and names it in an Error.
    template <class Work> auto read(Work work) const {
        return within(file, [&] { return within(printable(member), [&] { return work(bytes); }); });
    }
};

/// Those in a package: all, or with `--select` those that it names.
[[nodiscard]] std::vector<Asset> assets_in(const Job& job, const Input& input, const Package& package);

/// Adds them to what is said of their file. An archive's text already lists them, unless they were selected.
void describe_assets(Job& job, const Input& input, const Package& package, Description& whole);
void check_assets(Job& job, const Input& input, const Package& package);

void info_of_assets(Job& job);
void check_loose_assets(Job& job);

/// Whether the inputs are about a model or a clip, and not about a cutscene.
[[nodiscard]] bool has_assets(const Job& job);

/// The same, but the archives of a folder are not enough to say that their textures are wanted.
[[nodiscard]] bool has_textures(const Job& job);

void export_model(Job& job);
void export_textures(Job& job);
void convert_to_clip(Job& job);

} // namespace troupe::jstudio::verbs
