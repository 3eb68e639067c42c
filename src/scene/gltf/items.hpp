#pragma once

#include "scene/gltf/container.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <cmath>

/// The members that nearly every item of a glTF file may have.
namespace troupe::scene {

/// glTF allows any value there, but only an object means anything to troupe or to Blender.
[[nodiscard]] inline Json extras_of(JsonView item) {
    const std::optional<JsonView> extras = item.find("extras");
    return extras && extras->json().is_object() ? extras->json() : Json();
}

[[nodiscard]] inline std::string name_in(JsonView item) {
    return item.get<std::string>("name", "");
}

[[nodiscard]] inline std::optional<JsonView> extension_in(JsonView item, std::string_view name) {
    const std::optional<JsonView> extensions = item.find("extensions");
    return extensions ? extensions->find(name) : std::nullopt;
}

[[nodiscard]] inline Link link_in(JsonView item, std::string_view key, std::size_t count, std::string_view list) {
    const std::optional<JsonView> index = item.find(key);
    return index ? Link(index_into(*index, count, list)) : std::nullopt;
}

/// JSON numbers are finite, but troupe's own documents can spell others as text.
template <std::size_t N>
[[nodiscard]] std::array<float, N> finite_numbers(JsonView item, std::string_view key, std::array<float, N> fallback) {
    const std::array<float, N> values = item.get(key, fallback);
    if (!std::all_of(values.begin(), values.end(), [](float value) { return std::isfinite(value); })) {
        item[key].fail("holds a number that isn't finite");
    }
    return values;
}

/// A node's own place: its matrix, or its translation, rotation and scale.
[[nodiscard]] inline Transform read_transform(JsonView node) {
    if (node.find("matrix")) {
        const Transform transform = to_transform(glm::make_mat4(finite_numbers<16>(node, "matrix", {}).data()));
        if (!std::isfinite(glm::length(transform.scale) + glm::length(transform.rotation))) {
            node["matrix"].fail("its numbers are too large or too small to work with");
        }
        return transform;
    }
    const auto [x, y, z, w] = finite_numbers<4>(node, "rotation", {0, 0, 0, 1});
    return {glm::make_vec3(finite_numbers<3>(node, "translation", {}).data()), glm::normalize(glm::quat(w, x, y, z)),
            glm::make_vec3(finite_numbers<3>(node, "scale", {1, 1, 1}).data())};
}

} // namespace troupe::scene
