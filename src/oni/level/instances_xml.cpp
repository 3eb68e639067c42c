#include "oni/level/instances_xml.hpp"

#include "oni/level/instances_json.hpp"
#include "oni/level/linking.hpp"
#include "oni/level/xml_reader.hpp"
#include "oni/math.hpp"
#include "oni/motion/derived.hpp"
#include "oni/motion/keys.hpp"
#include "oni/source/collada.hpp"
#include "oni/source/xml_sources.hpp"
#include "oni/templates/fields_json.hpp"

namespace troupe::oni {
namespace {

/// The types whose XML follows their fields.
constexpr auto plain_xml_tags =
    std::to_array<std::string_view>({"ONCC", "ONCP", "ONIA", "CBPM", "CBPI", "TRAC", "TRMA", "TRSC"});

/// The fields of a TRAM that the XML spells in its own way.
constexpr auto special_xml_fields =
    std::to_array<std::string_view>({"rotations", "positions", "extents", "attack_ring"});

std::string subject_name(const File& file, std::string_view tag) {
    return with_tag(tag, name_from_path(file.path()));
}

InstanceFile from_instances(Json instances) {
    Json document = new_document(oni_format);
    document["instances"] = std::move(instances);
    return unpack(instances_from_json(JsonView(document)), 0);
}

/// OniSplit wraps an angle at 65,536 steps although a turn has 65,535, so a negative one lands a step higher.
float steps_from_xml(float degrees) {
    const double steps = std::fmod(std::round(degrees * angle_steps / 360), angle_steps + 1);
    return static_cast<float>(steps < 0 ? steps + angle_steps + 1 : steps);
}

/// Each key gives the gap to the next, and the last one's gap is the last frame itself.
Stream read_xml_stream(XmlReader& xml, pugi::xml_node bone, std::size_t key_size, std::size_t& frames) {
    Stream stream;
    std::uint32_t frame = 0;
    for (const pugi::xml_node key : xml.children(bone)) {
        const bool has_angles = std::string_view(key.name()) == "EKey";
        if (!has_angles && std::string_view(key.name()) != "QKey") {
            xml.fail_at(key, "expected <EKey> or <QKey>");
        }
        const std::vector<float> n = xml.numbers(key, has_angles ? 4 : 5);
        if (n[0] < 1 || n[0] > longest_gap || n[0] != std::floor(n[0])) {
            xml.fail_at(key, "its first number, the gap to the next key, must be a whole number from 1 to 255");
        }
        const std::size_t given_size = has_angles ? angle_key_size : float_key_size;
        const KeyValues values = has_angles
                                     ? KeyValues{steps_from_xml(n[1]), steps_from_xml(n[2]), steps_from_xml(n[3])}
                                     : KeyValues{n[1], n[2], n[3], n[4]};
        if (!has_angles && !std::isnormal(glm::length(to_glm(values)))) {
            xml.fail_at(key, "this quaternion is no rotation");
        }
        stream.push_back(
            {frame, given_size == key_size ? values : encode_key(key_size, decode_key(given_size, values))});
        frame += static_cast<std::uint32_t>(n[0]);
    }
    frames = frames == 0 ? frame : frames;
    if (frame != frames || stream.empty()) {
        xml.fail_at(bone, fmt::format("its key gaps add up to {}, but the animation has {} frames", frame, frames));
    }
    if (stream.back().frame + 1 < frames) {
        stream.push_back({frame - 1, stream.back().values});
    }
    return stream;
}

/// The extents stand inside their attacks, one for each frame from the attack's start.
std::vector<Extent> read_xml_extents(XmlReader& xml, pugi::xml_node animation, const Json& attacks) {
    std::vector<Extent> extents;
    const std::vector<pugi::xml_node> nodes = xml.children(xml.find(animation, "Attacks"));
    for (std::size_t attack = 0; attack < nodes.size(); ++attack) {
        std::size_t index = 0;
        for (const pugi::xml_node node : xml.children(xml.find(nodes[attack], "Extents"))) {
            extents.push_back({attacks.at(attack).at("start").get<std::size_t>() + index, attack, index,
                               glm::radians(xml.number(node, "Angle")), xml.number(node, "Length"),
                               xml.number(node, "MinY"), xml.number(node, "MaxY")});
            ++index;
        }
    }
    return extents;
}

void read_xml_derived(XmlReader& xml, pugi::xml_node animation, Instance& tram) {
    std::vector<Stature> statures;
    for (const pugi::xml_node node : xml.children(xml.find(animation, "Positions"))) {
        statures.push_back({xml.number(node, "Height"), xml.number(node, "YOffset")});
    }
    const pugi::xml_node offset = xml.find(animation, "PositionOffset");
    write_positions(tram, statures, offset.empty() ? Vec2() : Vec2{xml.number(offset, "X"), xml.number(offset, "Z")});

    AttackRing ring{};
    const pugi::xml_node ring_node = xml.find(animation, "AttackRing");
    const std::vector<pugi::xml_node> lengths = xml.children(ring_node);
    if (!lengths.empty() && lengths.size() != ring.size()) {
        xml.fail_at(ring_node, fmt::format("expected {} lengths, but found {}", ring.size(), lengths.size()));
    }
    std::transform(lengths.begin(), lengths.end(), ring.begin(),
                   [&](pugi::xml_node node) { return xml.numbers(node, 1).front(); });
    write_extents(tram, read_xml_extents(xml, animation, get_field(tram, "attacks")), ring);
}

constexpr const char* import_path = "Import | DaeImport";

InstanceFile read_xml_animation(XmlReader& xml, pugi::xml_node animation, const File& file, const FileStore& files,
                                Collada collada) {
    Json json{{"name", subject_name(file, "TRAM")}};
    json.update(xml.fields(animation, find_template("TRAM")->fields, special_xml_fields));
    json["final_rotation"] = glm::radians(json.value("final_rotation", 0.0F));

    // As in OniSplit, only an overlay keeps its quaternions.
    const pugi::xml_node rotations = xml.find(animation, "Rotations");
    Instance probe = new_instance("TRAM");
    set_integer(probe, "flags", json.value("flags", std::int64_t{0}));
    const bool keeps_floats = has_flag(probe, "Overlay") && !rotations.select_node("Bone/QKey").node().empty();
    const std::size_t key_size = keeps_floats ? float_key_size : angle_key_size;

    std::size_t frames = json.value("heights", Json::array()).size();
    std::vector<Stream> streams;
    for (const pugi::xml_node bone : xml.children(rotations)) {
        streams.push_back(read_xml_stream(xml, bone, key_size, frames));
    }
    json.update({{"frames", frames}, {"duration", frames}, {"key_size", key_size}});

    InstanceFile result = from_instances(Json::array({json}));
    Instance& tram = result.instances.front();
    if (!streams.empty()) {
        set_integer(tram, "bone_count", narrow<std::uint8_t>(streams.size(), "the number of bones"));
        tram.parts["rotations"] = write_rotations(key_format(tram), streams);
    }
    read_xml_derived(xml, animation, tram);
    if (const pugi::xml_node import = xml.find(animation, import_path); collada == Collada::without_motion) {
        xml.children(import);
    } else if (!import.empty()) {
        import_xml_motion(xml, import, tram, file, files);
    }
    return result;
}

InstanceFile read_xml_instances(XmlReader& xml, std::span<const pugi::xml_node> nodes, const File& file) {
    Json instances = Json::array();
    for (const pugi::xml_node node : nodes) {
        const std::string tag = node.name();
        if (std::find(plain_xml_tags.begin(), plain_xml_tags.end(), tag) == plain_xml_tags.end()) {
            throw ForeignXml(fmt::format("this is OniSplit's XML for <{}>, which troupe can't compile. It compiles "
                                         "animations, textures, ONCC, TRAC, TRMA and TRSC. Use OniSplit for this file",
                                         printable(tag)));
        }
        Json json{{"tag", tag}};
        if (instances.empty()) {
            json["name"] = subject_name(file, tag);
        }
        if (const pugi::xml_attribute id = node.attribute("id"); !id.empty()) {
            json["id"] = id.as_uint();
        }
        json.update(xml.fields(node, find_template(tag)->fields));
        instances.push_back(std::move(json));
    }
    return from_instances(std::move(instances));
}

} // namespace

bool is_onisplit_xml(const File& file) {
    return has_root_element(file, "Oni");
}

bool is_foreign_xml(const File& file) {
    if (!is_onisplit_xml(file)) {
        return false;
    }
    const XmlReader xml(file);
    const std::string_view tag = xml.root().first_child().name();
    return tag != "Animation" && tag != "Texture" && std::count(plain_xml_tags.begin(), plain_xml_tags.end(), tag) == 0;
}

std::vector<std::string> xml_references(const File& file, const FileStore& files) {
    const XmlReader xml(file);
    std::vector<std::string> paths;
    for (const pugi::xpath_node& each : xml.root().select_nodes("*/Image | */*/@Path")) {
        if (const auto found = find_reference(file, each.attribute().as_string(each.node().text().get()), files)) {
            paths.push_back(found->path());
        }
    }
    return paths;
}

InstanceFile read_xml(const File& file, const FileStore& files, Collada collada) {
    XmlReader xml(file);
    const std::vector<pugi::xml_node> nodes = xml.children(xml.root());
    if (std::string_view(xml.root().name()) != "Oni" || nodes.empty()) {
        xml.fail_at(xml.root(), "expected <Oni> with an instance inside");
    }
    const std::string_view kind = nodes.size() == 1 ? nodes.front().name() : "";
    InstanceFile result = kind == "Animation" ? read_xml_animation(xml, nodes.front(), file, files, collada)
                          : kind == "Texture"
                              ? read_xml_texture(xml, nodes.front(), subject_name(file, "TXMP"), file, files)
                              : read_xml_instances(xml, nodes, file);
    xml.require_all_read(xml.root());
    return result;
}

} // namespace troupe::oni
