#pragma once

#include "core/bytes/bits.hpp"
#include "scene/gltf/container.hpp"

/// Arrays of numbers, out of a glTF buffer and into one.
namespace troupe::scene {

class AccessorReader {
public:
    explicit AccessorReader(const GltfDocument& document);

    /// The bytes of the buffer view that `index` points to.
    [[nodiscard]] ByteView view(JsonView index) const;

    /// The components of an element of the accessor that `index` points to.
    [[nodiscard]] std::size_t width(JsonView index) const;

    /// Every component of an accessor that must be `width` wide, with normalised integers scaled.
    [[nodiscard]] std::vector<float> floats(JsonView index, std::size_t width);

    /// The same, as GLM vectors or matrices.
    template <class T> [[nodiscard]] std::vector<T> elements(JsonView index) {
        const std::vector<float> values = floats(index, sizeof(T) / sizeof(float));
        std::vector<T> result(values.size() * sizeof(float) / sizeof(T));
        std::memcpy(static_cast<void*>(result.data()), values.data(), values.size() * sizeof(float));
        return result;
    }

private:
    [[nodiscard]] JsonView accessor(JsonView index) const;
    void apply_sparse(JsonView accessor, JsonView sparse, std::size_t width, std::vector<float>& values) const;
    [[nodiscard]] std::vector<float> stored(JsonView place, JsonView encoding, std::size_t count,
                                            std::size_t width) const;

    const GltfDocument& document_;
    std::vector<JsonView> accessors_;
    std::vector<JsonView> views_;
    std::uint64_t values_read_ = 0;
};

/// Adds arrays to the end of a binary buffer, and describes them in a document's JSON.
class AccessorWriter {
public:
    enum class Use { other = 0, vertices = 34962, indices = 34963 };

    /// Goes on from the lists of a document that is being added to.
    explicit AccessorWriter(Json views = Json::array(), Json accessors = Json::array(), Bytes binary = {});

    void reserve(std::size_t bytes) { binary_.reserve(bytes); }

    std::size_t add_view(ByteView bytes, Use use);

    /// Each returns the new accessor's index. With `bounded`, it states its least and greatest components.
    std::size_t add_floats(std::span<const float> values, std::size_t width, Use use, bool bounded = false);
    std::size_t add_joints(std::span<const glm::u16vec4> joints);
    std::size_t add_indices(std::span<const std::uint32_t> indices);

    template <class T> std::size_t add_elements(const std::vector<T>& elements, Use use, bool bounded = false) {
        constexpr std::size_t width = sizeof(T) / sizeof(float);
        return add_floats({reinterpret_cast<const float*>(elements.data()), elements.size() * width}, width, use,
                          bounded);
    }

    /// Puts the views and accessors into `json`, and packs it with the buffer. Nothing can be added after that.
    [[nodiscard]] Bytes pack(Json json, Container container);

private:
    std::size_t add_accessor(ByteView bytes, int component_type, std::size_t count, std::size_t width, Use use);

    Json views_;
    Json accessors_;
    Bytes binary_;
};

} // namespace troupe::scene
