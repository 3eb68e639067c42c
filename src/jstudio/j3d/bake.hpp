#pragma once

#include "jstudio/j3d/model.hpp"

namespace troupe::jstudio::j3d {

/// On a material that is see-through, and still hides what is drawn behind it later.
inline constexpr const char* writes_depth_extra = "troupe_writes_depth";

/// On one whose texture has no mipmaps. With them, the narrow stripes of a small picture would run together.
inline constexpr const char* no_mipmaps_extra = "troupe_no_mipmaps";

/// A material as near as glTF comes: one picture or colour, times the colours of the vertices.
struct Baked {
    std::size_t material = 0; ///< In the scene.
    Coordinates coordinates;  ///< Without a UV set, there is no picture.
    bool has_vertex_colors = false;
    bool has_vertex_alpha = false;
};

/// Runs a model's materials for each texel, and adds the results to a scene. It borrows both.
class Baker {
public:
    Baker(const Model& model, scene::Scene& scene) : model_(model), scene_(scene) {}

    [[nodiscard]] Baked bake(const Shape& shape);

private:
    const image::Image& decoded(std::size_t texture);
    Color mean_of(std::size_t texture);
    [[nodiscard]] const ShadingStage* leading_stage(const Shape& shape) const;
    [[nodiscard]] Color channel_of(const Shape& shape, bool shows_alpha) const;
    std::size_t add_image(image::Image picture);

    const Model& model_;
    scene::Scene& scene_;
    std::map<std::size_t, image::Image> decoded_;
    std::map<std::size_t, Color> means_;
    std::uint64_t pixels_ = 0;
};

} // namespace troupe::jstudio::j3d
