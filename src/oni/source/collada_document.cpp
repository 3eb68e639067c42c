#include "oni/source/collada_document.hpp"

#include "troupe/core/limits.hpp"

namespace troupe::oni {
namespace {

/// One attribute of the corners of a list of polygons.
struct CornerInput {
    ColladaDocument::Values values;
    std::size_t offset = 0;
};

class PolygonReader {
public:
    PolygonReader(ColladaDocument& document, pugi::xml_node list) : document_(document), list_(list) {
        for (const pugi::xml_node input : list.children("input")) {
            stride_ = std::max<std::size_t>(stride_, input.attribute("offset").as_uint() % 256 + 1);
        }
        const pugi::xml_node vertex = list.find_child_by_attribute("input", "semantic", "VERTEX");
        if (vertex.empty()) {
            document.xml.fail_at(list, "it has no VERTEX input");
        }
        const auto find = [&](const char* semantic) {
            const pugi::xml_node own = list.find_child_by_attribute("input", "semantic", semantic);
            return CornerInput{document.input(own.empty() ? document.follow(vertex, "source") : list, semantic),
                               (own.empty() ? vertex : own).attribute("offset").as_uint() % 256};
        };
        positions_ = find("POSITION");
        normals_ = find("NORMAL");
        uvs_ = find("TEXCOORD");
    }

    scene::Primitive read() {
        const std::vector<float> counts = document_.numbers(list_.child("vcount"));
        for (const pugi::xml_node p : list_.children("p")) {
            const std::vector<float> indices = document_.numbers(p);
            const std::size_t corners = indices.size() / stride_;
            for (std::size_t first = 0, polygon = 0; first < corners; ++polygon) {
                const float count = std::string_view(list_.name()) == "triangles" ? 3
                                    : polygon < counts.size()                     ? counts[polygon]
                                                                                  : static_cast<float>(corners);
                if (count < 1 || count > static_cast<double>(corners - first)) {
                    document_.xml.fail_at(p, "its indices end in the middle of a polygon");
                }
                add_fan(std::span(indices).subspan(first * stride_, static_cast<std::size_t>(count) * stride_));
                first += static_cast<std::size_t>(count);
            }
        }
        return std::move(primitive_);
    }

private:
    glm::vec3 value(const CornerInput& input, std::span<const float> corner, std::size_t width) const {
        const auto& [numbers, stride] = input.values;
        const double index = corner[input.offset];
        if (index < 0 || stride < width ||
            (index + 1) * static_cast<double>(stride) > static_cast<double>(numbers.size())) {
            document_.xml.fail_at(
                list_, fmt::format("it uses value {} of a source that has {}", index, numbers.size() / stride));
        }
        const float* at = &numbers[static_cast<std::size_t>(index) * stride];
        return {at[0], at[1], width > 2 ? at[2] : 0};
    }

    void add_fan(std::span<const float> polygon) {
        document_.add_corners(polygon.size() / stride_);
        const auto first = static_cast<std::uint32_t>(primitive_.positions.size());
        for (std::uint32_t i = 0; i < polygon.size() / stride_; ++i) {
            const std::span<const float> corner = polygon.subspan(i * stride_, stride_);
            primitive_.positions.push_back(value(positions_, corner, 3));
            if (!normals_.values.numbers.empty()) {
                primitive_.normals.push_back(value(normals_, corner, 3));
            }
            if (!uvs_.values.numbers.empty()) {
                const glm::vec3 uv = value(uvs_, corner, 2);
                primitive_.uvs.emplace_back(uv.x, 1 - uv.y);
            }
            if (i >= 2) {
                primitive_.indices.insert(primitive_.indices.end(), {first, first + i - 1, first + i});
            }
        }
    }

    ColladaDocument& document_;
    pugi::xml_node list_;
    std::size_t stride_ = 1;
    CornerInput positions_;
    CornerInput normals_;
    CornerInput uvs_;
    scene::Primitive primitive_;
};

} // namespace

ColladaDocument::ColladaDocument(const File& file) : xml(file) {
    if (std::string_view(xml.root().name()) != "COLLADA") {
        xml.fail_at(xml.root(), "expected <COLLADA>");
    }
    for (const pugi::xpath_node& found : xml.root().select_nodes("//*[@id]")) {
        ids_.emplace(found.node().attribute("id").value(), found.node());
    }
}

pugi::xml_node ColladaDocument::by_id(std::string_view id) const {
    const auto found = ids_.find(id.substr(id.starts_with('#') ? 1 : 0));
    return found == ids_.end() ? pugi::xml_node() : found->second;
}

pugi::xml_node ColladaDocument::follow(pugi::xml_node from, const char* attribute) const {
    const pugi::xml_node node = by_id(from.attribute(attribute).value());
    if (node.empty()) {
        xml.fail_at(from,
                    fmt::format("nothing in the file has the id {}", in_quotes(from.attribute(attribute).value())));
    }
    return node;
}

std::vector<float> ColladaDocument::numbers(pugi::xml_node node) {
    std::vector<float> values = xml.numbers(node);
    add_numbers(values.size());
    return values;
}

std::vector<ColladaDocument::Shape> ColladaDocument::shapes(pugi::xml_node sampler) {
    const pugi::xml_node named = sampler.find_child_by_attribute("input", "semantic", "INTERPOLATION");
    std::vector<Shape> found;
    for_each_word(by_id(named.attribute("source").value()).child("Name_array"), [&](std::string_view word) {
        found.push_back(word == "STEP" ? Shape::step : word == "BEZIER" ? Shape::bezier : Shape::linear);
    });
    add_numbers(found.size());
    return found;
}

void ColladaDocument::add_numbers(std::size_t count) {
    check_limit(numbers_read_ += count, limits::gltf_values / 4, "numbers");
}

void ColladaDocument::add_corners(std::size_t count) {
    check_limit(corners_read_ += count, limits::body_elements, "corners of triangles");
}

ColladaDocument::Values ColladaDocument::input(pugi::xml_node parent, const char* semantic) {
    const pugi::xml_node named = parent.find_child_by_attribute("input", "semantic", semantic);
    if (named.empty()) {
        return {};
    }
    const pugi::xml_node source = follow(named, "source");
    return {numbers(source.child("float_array")),
            std::max(source.child("technique_common").child("accessor").attribute("stride").as_uint(), 1U)};
}

scene::Mesh read_collada_mesh(ColladaDocument& document, pugi::xml_node geometry,
                              const std::function<scene::Link(std::string_view)>& material_of) {
    scene::Mesh mesh{geometry.attribute("name").value()};
    for (const pugi::xml_node list : geometry.child("mesh").children()) {
        const std::string_view kind = list.name();
        if (kind == "tristrips" || kind == "trifans" || !list.child("ph").empty()) {
            document.xml.fail_at(
                list, "troupe doesn't read strips, fans or polygons with holes. Export the mesh as triangles");
        }
        if (kind == "triangles" || kind == "polylist" || kind == "polygons") {
            mesh.primitives.push_back(PolygonReader(document, list).read());
            mesh.primitives.back().material = material_of(list.attribute("material").value());
        }
    }
    return mesh;
}

} // namespace troupe::oni
