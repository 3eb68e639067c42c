#include "oni/source/collada.hpp"

#include "core/paths.hpp"
#include "oni/level/names.hpp"
#include "oni/math.hpp"
#include "oni/source/collada_document.hpp"
#include "troupe/core/limits.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace troupe::oni {
namespace {

constexpr auto transform_sizes =
    std::to_array<Named<std::size_t>>({{16, "matrix"}, {3, "translate"}, {4, "rotate"}, {3, "scale"}});
constexpr auto channel_members = std::to_array<Named<std::size_t>>({{0, ".X"}, {1, ".Y"}, {2, ".Z"}, {3, ".ANGLE"}});

/// Keys for some of the numbers of one transform.
struct ColladaCurve {
    std::size_t first = 0;
    std::vector<float> times;
    ColladaDocument::Values values;
    ColladaDocument::Values ins; ///< For a Bézier curve of one number: a time and a value for each key.
    ColladaDocument::Values outs;
    std::vector<ColladaDocument::Shape> shapes;

    [[nodiscard]] float bezier(std::size_t key, float time) const {
        const auto along = [](float a, float b, float c, float d, float t) {
            return a * (1 - t) * (1 - t) * (1 - t) + 3 * t * (1 - t) * (b * (1 - t) + c * t) + d * t * t * t;
        };
        float t = 0.5F;
        for (int halving = 2; halving < 22; ++halving) {
            const bool is_early =
                along(times[key], outs.numbers[2 * key], ins.numbers[2 * key + 2], times[key + 1], t) < time;
            t += std::ldexp(is_early ? 1.0F : -1.0F, -halving);
        }
        return along(values.numbers[key], outs.numbers[2 * key + 1], ins.numbers[2 * key + 3], values.numbers[key + 1],
                     t);
    }

    void apply(float time, std::vector<float>& numbers) const {
        // Times are written with few digits.
        constexpr float slack = 1e-4F;
        const auto after =
            static_cast<std::size_t>(std::upper_bound(times.begin(), times.end(), time + slack) - times.begin());
        const std::size_t key = after > 0 ? after - 1 : 0;
        using Shape = ColladaDocument::Shape;
        const Shape shape = key < shapes.size() ? shapes[key] : Shape::linear;
        const bool holds = after == 0 || after == times.size() || shape == Shape::step || time < times[key] + slack;
        const bool is_curved = shape == Shape::bezier && values.stride == 1 && ins.numbers.size() == 2 * times.size() &&
                               outs.numbers.size() == ins.numbers.size();
        for (std::size_t i = 0; i < values.stride; ++i) {
            const float from = values.numbers[key * values.stride + i];
            numbers[first + i] = holds       ? from
                                 : is_curved ? bezier(key, time)
                                             : glm::mix(from, values.numbers[after * values.stride + i],
                                                        (time - times[key]) / (times[after] - times[key]));
        }
    }
};

struct ColladaTransform {
    std::string_view kind;
    std::string_view sid;
    std::vector<float> numbers;
    std::vector<ColladaCurve> curves;

    [[nodiscard]] glm::mat4 at(std::optional<float> time) const {
        std::vector<float> n = numbers;
        for (const ColladaCurve& curve : std::span(curves).first(time ? curves.size() : 0)) {
            curve.apply(time.value_or(0), n);
        }
        const glm::vec3 v = glm::make_vec3(n.data());
        return kind == "matrix"   ? glm::transpose(glm::make_mat4(n.data()))
               : kind == "rotate" ? glm::rotate(glm::mat4(1), glm::radians(n[3]), unit_or(v, {0, 0, 1}))
               : kind == "scale"  ? glm::scale(glm::mat4(1), v)
                                  : glm::translate(glm::mat4(1), v);
    }
};

class ColladaReader {
public:
    explicit ColladaReader(const File& file) : document_(file) {}

    scene::Scene read() {
        const pugi::xml_node root = document_.xml.root();
        const pugi::xml_node asset = root.child("asset");
        const std::string_view up = asset.child("up_axis").text().get();
        const double metres = parse_number(asset.child("unit").attribute("meter").as_string("1")).value_or(0);
        if (metres < 1e-6 || metres > 1e6) {
            document_.xml.fail_at(asset.child("unit"), "its meter must be a number above 0, such as 0.1");
        }
        const glm::vec3 axis = up == "Z_UP" ? glm::vec3(-1, 0, 0) : glm::vec3(0, 0, 1);
        const float angle = up == "Z_UP" || up == "X_UP" ? glm::half_pi<float>() : 0;
        scene_.nodes.push_back({.local = {{}, glm::angleAxis(angle, axis), glm::vec3(static_cast<float>(metres))}});
        transforms_.emplace_back();

        const pugi::xml_node shown = root.child("scene").child("instance_visual_scene");
        read_children(shown.empty() ? root.child("library_visual_scenes").child("visual_scene")
                                    : document_.follow(shown, "url"),
                      0, 0);
        for (const pugi::xpath_node& channel : root.select_nodes("library_animations//channel")) {
            read_channel(channel.node());
        }
        bake();
        return std::move(scene_);
    }

private:
    [[nodiscard]] scene::Transform local(std::size_t node, std::optional<float> time) const {
        glm::mat4 matrix(1);
        for (const ColladaTransform& transform : transforms_[node]) {
            matrix *= transform.at(time);
        }
        const scene::Transform result = scene::to_transform(matrix);
        if (!std::isfinite(glm::length(result.translation) + glm::length(result.scale) +
                           glm::length(result.rotation))) {
            fail("the numbers that place {} are too large or too small", in_quotes(scene_.nodes[node].name));
        }
        return result;
    }

    void read_children(pugi::xml_node parent, std::size_t above, std::size_t depth) {
        check_limit(depth, limits::nesting - 1, "nodes inside one another");
        for (const pugi::xml_node element : parent.children("node")) {
            const std::size_t node = scene_.nodes.size();
            check_limit(node, limits::members, "nodes");
            scene_.nodes.push_back({element.attribute("name").as_string(element.attribute("id").value()), above});
            nodes_.emplace(element.attribute("id").value(), node);
            read_transforms(element, transforms_.emplace_back());
            scene_.nodes[node].local = local(node, std::nullopt);
            if (!element.child("instance_controller").empty() || !element.child("instance_node").empty()) {
                document_.xml.fail_at(element, "it has a skin or an instance, and troupe reads only rigid parts from "
                                               "COLLADA. Open the file in Blender, and export it as glTF");
            }
            for (const pugi::xml_node instance : element.children("instance_geometry")) {
                read_geometry(instance, node);
            }
            read_children(element, node, depth + 1);
        }
    }

    void read_transforms(pugi::xml_node element, std::vector<ColladaTransform>& transforms) const {
        constexpr std::size_t most_transforms = 32;
        for (const pugi::xml_node child : element.children()) {
            if (const auto* kind = find_named(transform_sizes, child.name())) {
                transforms.push_back(
                    {kind->name, child.attribute("sid").value(), document_.xml.numbers(child, kind->value)});
                check_limit(transforms.size(), most_transforms, "transforms in one node");
            }
        }
        // Blender lists the scale first and the translation last, but means them the other way round.
        if (transforms.size() > 1 && transforms.front().kind == "scale" && transforms.back().kind == "translate") {
            std::swap(transforms.front(), transforms.back());
        }
    }

    void read_geometry(pugi::xml_node instance, std::size_t node) {
        const pugi::xml_node bindings = instance.child("bind_material").child("technique_common");
        scene::Mesh mesh =
            read_collada_mesh(document_, document_.follow(instance, "url"), [&](std::string_view symbol) {
                return material_of(
                    document_.by_id(bindings.find_child_by_attribute("symbol", std::string(symbol).c_str())
                                        .attribute("target")
                                        .value()));
            });
        if (!scene_.nodes[node].mesh) {
            scene_.nodes[node].mesh = scene_.meshes.size();
            scene_.meshes.push_back({mesh.name});
        }
        std::move(mesh.primitives.begin(), mesh.primitives.end(), std::back_inserter(scene_.meshes.back().primitives));
    }

    scene::Link material_of(pugi::xml_node element) {
        if (element.empty()) {
            return std::nullopt;
        }
        const auto [entry, is_new] = materials_.emplace(element, scene_.materials.size());
        if (is_new) {
            scene::Material& material = scene_.materials.emplace_back();
            material.name = element.attribute("name").as_string(element.attribute("id").value());
            const pugi::xml_node effect = document_.by_id(element.child("instance_effect").attribute("url").value());
            if (const pugi::xml_node color = effect.select_node(".//diffuse/color").node(); !color.empty()) {
                material.color = glm::make_vec4(document_.xml.numbers(color, 4).data());
            }
            if (const pugi::xml_node texture = effect.select_node(".//diffuse/texture").node(); !texture.empty()) {
                material.extras[collada_picture_key] = picture_path(effect, texture.attribute("texture").value());
            }
        }
        return entry->second;
    }

    /// A texture names a sampler, which names a surface, which names an image; or it skips some of those.
    [[nodiscard]] std::string picture_path(pugi::xml_node effect, std::string name) const {
        for (const char* step : {"sampler2D/source", "surface/init_from"}) {
            const pugi::xml_node parameter =
                effect.child("profile_COMMON").find_child_by_attribute("newparam", "sid", name.c_str());
            name = parameter.empty() ? name : parameter.first_element_by_path(step).text().get();
        }
        return document_.by_id(name).child("init_from").text().as_string(name.c_str());
    }

    void read_channel(pugi::xml_node channel) {
        const std::string_view target = channel.attribute("target").value();
        const auto node = nodes_.find(target.substr(0, target.find('/')));
        const std::string_view path = target.substr(target.find('/') + 1);
        const std::string_view sid = path.substr(0, path.find_first_of(".("));
        if (node == nodes_.end()) {
            return;
        }
        std::vector<ColladaTransform>& transforms = transforms_[node->second];
        const auto transform =
            std::find_if(transforms.begin(), transforms.end(), [&](const auto& each) { return each.sid == sid; });
        const auto* member = find_named(channel_members, path.substr(sid.size()));
        if (transform == transforms.end() || (member == nullptr && path != sid)) {
            document_.xml.fail_at(
                channel,
                fmt::format(
                    "troupe can't tell what its target {} moves. Open the file in Blender, and export it as glTF",
                    in_quotes(target)));
        }
        const pugi::xml_node sampler = document_.follow(channel, "source");
        ColladaCurve curve{member != nullptr ? member->value : 0, document_.input(sampler, "INPUT").numbers,
                           document_.input(sampler, "OUTPUT"), document_.input(sampler, "IN_TANGENT"),
                           document_.input(sampler, "OUT_TANGENT")};
        curve.shapes = document_.shapes(sampler);
        if (curve.times.empty() || !std::is_sorted(curve.times.begin(), curve.times.end()) ||
            curve.values.stride > transform->numbers.size() - std::min(curve.first, transform->numbers.size()) ||
            curve.values.numbers.size() != curve.times.size() * curve.values.stride) {
            document_.xml.fail_at(channel, "its times must rise, and each must have one value of the right size");
        }
        start_ = std::min(start_, curve.times.front());
        end_ = std::max(end_, curve.times.back());
        ++curves_;
        transform->curves.push_back(std::move(curve));
    }

    void bake() {
        if (curves_ == 0) {
            return;
        }
        const double span = std::round((double{end_} - start_) * frame_rate);
        if (span >= std::numeric_limits<std::uint16_t>::max()) {
            fail("its animation is {} frames long, but Oni's longest has 65535", span + 1);
        }
        check_limit(static_cast<std::uint64_t>(span) * curves_, limits::gltf_values / 16, "frames of curves");
        scene::Clip& clip = scene_.clips.emplace_back();
        for (std::size_t node = 0; node < transforms_.size(); ++node) {
            if (std::all_of(transforms_[node].begin(), transforms_[node].end(),
                            [](const auto& each) { return each.curves.empty(); })) {
                continue;
            }
            scene::Track moves{node, scene::Property::translation};
            scene::Track turns{node, scene::Property::rotation};
            for (int frame = 0; frame <= span; ++frame) {
                moves.times.push_back(static_cast<float>(frame) / frame_rate);
                const auto [t, q, scale] = local(node, start_ + moves.times.back());
                moves.values.insert(moves.values.end(), {t.x, t.y, t.z});
                turns.values.insert(turns.values.end(), {q.x, q.y, q.z, q.w});
            }
            turns.times = moves.times;
            clip.tracks.insert(clip.tracks.end(), {moves, turns});
        }
    }

    ColladaDocument document_;
    scene::Scene scene_;
    std::vector<std::vector<ColladaTransform>> transforms_; ///< For each node.
    std::map<std::string_view, std::size_t> nodes_;
    std::map<pugi::xml_node, std::size_t> materials_;
    std::size_t curves_ = 0;
    float start_ = std::numeric_limits<float>::max();
    float end_ = std::numeric_limits<float>::lowest();
};

} // namespace

bool is_collada(const File& file) {
    return has_root_element(file, "COLLADA");
}

scene::Scene read_collada(const File& file) {
    return within(file.path(), [&] { return ColladaReader(file).read(); });
}

std::optional<File> find_reference(const File& source, std::string_view reference, const FileStore& files) {
    std::string path(reference);
    std::replace(path.begin(), path.end(), '\\', '/');
    const std::string folder = folder_of(source.path());
    const std::string name = name_of_file(path);
    const std::string plain = name_from_path(name + ".escaped"); // A URI has %20 for a space.
    for (const std::string& candidate : {path, name, plain, "images/" + name, "images/" + plain, "textures/" + name}) {
        const std::optional<std::string> inside = path_inside(folder, candidate);
        if (inside && !name.empty() && !files.leads_outside(*inside, folder) && !files.is_folder(*inside)) {
            if (std::optional<File> found = files.find(*inside)) {
                return found;
            }
        }
    }
    // Sources come from Windows, where the case of a name doesn't count.
    for (const std::string& other : files.list(folder, false)) {
        if (equal_ignoring_case(name_of_file(other), name) && !files.leads_outside(other, folder)) {
            return files.find(other);
        }
    }
    return std::nullopt;
}

} // namespace troupe::oni
