#pragma once

#include "oni/level/xml_reader.hpp"
#include "scene/scene.hpp"

namespace troupe::oni {

/// A COLLADA file's elements by their ids, and their lists of numbers.
class ColladaDocument {
public:
    explicit ColladaDocument(const File& file);

    /// The element that an attribute's `#id` names. A wrong one is an Error.
    [[nodiscard]] pugi::xml_node follow(pugi::xml_node from, const char* attribute) const;

    /// Null if there is none.
    [[nodiscard]] pugi::xml_node by_id(std::string_view id) const;

    [[nodiscard]] std::vector<float> numbers(pugi::xml_node node);

    struct Values {
        std::vector<float> numbers;
        std::size_t stride = 1;
    };

    /// The `<source>` that an `<input>` with this semantic names. Empty if `parent` has no such input.
    [[nodiscard]] Values input(pugi::xml_node parent, const char* semantic);

    enum class Shape : std::uint8_t { linear, step, bezier };

    /// How a `<sampler>` goes on from each of its keys.
    [[nodiscard]] std::vector<Shape> shapes(pugi::xml_node sampler);

    /// Counts the corners of all meshes, since many nodes may use one.
    void add_corners(std::size_t count);

    XmlReader xml;

private:
    void add_numbers(std::size_t count);

    std::map<std::string_view, pugi::xml_node> ids_;
    std::uint64_t numbers_read_ = 0;
    std::uint64_t corners_read_ = 0;
};

/// `material_of` gives the material that a `material` attribute stands for.
[[nodiscard]] scene::Mesh read_collada_mesh(ColladaDocument& document, pugi::xml_node geometry,
                                            const std::function<scene::Link(std::string_view)>& material_of);

} // namespace troupe::oni
