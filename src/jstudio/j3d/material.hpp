#pragma once

#include "jstudio/j3d/sections.hpp"
#include "scene/scene.hpp"

#include <glm/mat3x2.hpp>

namespace troupe::jstudio::j3d {

/// Red, green, blue and alpha as a screen shows them. A register may hold values outside 0 to 1.
using Color = std::array<float, 4>;
inline constexpr Color white{1, 1, 1, 1};

/// Which component feeds red, green, blue and alpha.
using Swizzle = std::array<std::uint8_t, 4>;

/// Half of a stage: (d ± ((1 − c) a + c b) + bias) × scale, or a comparison. The inputs are the hardware's numbers.
struct Combiner {
    std::uint8_t a = 0, b = 0, c = 0, d = 0;
    std::uint8_t operation = 0;
    float bias = 0;
    float scale = 1;
    bool clamps = true;
    std::uint8_t output = 0; ///< A register.
};

/// Where a stage looks into its texture.
struct Coordinates {
    std::optional<std::size_t> uv_set; ///< Nothing for a reflection or a projection.
    glm::mat3x2 matrix{1};

    bool operator==(const Coordinates&) const = default;
};

/// One step of the graphics chip's colour combiner.
struct ShadingStage {
    Combiner color;
    Combiner alpha;
    scene::Link texture; ///< Among the model's.
    Coordinates coordinates;
    bool has_channel = false; ///< Whether it reads channel 0. The other one is a highlight.
    Color constant{};
    Swizzle channel_swizzle{0, 1, 2, 3};
    Swizzle texture_swizzle{0, 1, 2, 3};
};

struct AlphaTest {
    std::array<std::uint8_t, 2> comparisons{7, 7};
    std::array<std::uint8_t, 2> references{};
    std::uint8_t join = 0;

    [[nodiscard]] bool passes(unsigned alpha) const;
};

enum class Cull { none, front, back, all };

/// What becomes of the picture behind a material.
enum class Blend { replaces, covers, adds, multiplies };

struct Material {
    std::string name;
    bool is_drawn_last = false;
    bool writes_depth = true;
    Cull cull = Cull::back;
    Color color = white;
    bool is_lit = true;
    bool has_vertex_colors = false;
    bool has_vertex_alpha = false;
    std::array<Color, 4> registers{}; ///< As the first stage finds them: PREV, C0, C1 and C2.
    std::vector<ShadingStage> stages;
    AlphaTest test;
    Blend blend = Blend::replaces;
};

/// Reads MAT3, for a model with this many textures.
[[nodiscard]] std::vector<Material> read_materials(const Section& section, std::size_t textures);

} // namespace troupe::jstudio::j3d
