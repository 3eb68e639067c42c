#pragma once

#include "core/text/names.hpp"
#include "scene/scene.hpp"

#include <array>

/// glTF's words for the Scene's choices.
namespace troupe::scene {

inline constexpr std::string_view pointer_extension = "KHR_animation_pointer";
inline constexpr std::string_view transform_extension = "KHR_texture_transform";
inline constexpr std::string_view unlit_extension = "KHR_materials_unlit";

/// A sampler's members and their values, in the order of `Material::wrap` and of `Wrap`.
inline constexpr std::array<const char*, 2> wrap_keys{"wrapS", "wrapT"};
inline constexpr std::array<int, 3> wrap_codes{10497, 33071, 33648};

inline constexpr auto property_paths = std::to_array<Named<Property>>({
    {Property::translation, "translation"},
    {Property::rotation, "rotation"},
    {Property::scale, "scale"},
    {Property::weights, "weights"},
    {Property::yfov, "pointer"},
});

inline constexpr auto interpolation_names = std::to_array<Named<Interpolation>>(
    {{Interpolation::step, "STEP"}, {Interpolation::linear, "LINEAR"}, {Interpolation::cubic, "CUBICSPLINE"}});

inline constexpr auto alpha_modes =
    std::to_array<Named<Alpha>>({{Alpha::opaque, "OPAQUE"}, {Alpha::mask, "MASK"}, {Alpha::blend, "BLEND"}});

[[nodiscard]] inline std::string yfov_pointer(std::size_t camera) {
    return fmt::format("/cameras/{}/perspective/yfov", camera);
}

/// The components of an element in a track's output accessor.
[[nodiscard]] constexpr std::size_t accessor_width(Property property) {
    constexpr std::array<std::size_t, 5> widths{3, 4, 3, 1, 1};
    return widths.at(static_cast<std::size_t>(property));
}

} // namespace troupe::scene
