#include "core/bytes/base64.hpp"
#include "jstudio/player/origin.hpp"
#include "jstudio/stb/scene/staged/staged.hpp"

#include <cmath>

namespace troupe::jstudio {
namespace {

using j3d::scale_rule_names;
using pikmin2::body_names;
using pikmin2::Figure;

Json figure_json(const Figure& figure) {
    Json json{{"name", figure.name},
              {"object", figure.object},
              {"body", name_of(body_names, figure.body)},
              {"scale", figure.scale},
              {"home", numbers_of(figure.home)},
              {"entry", figure.entry},
              {"idle", figure.idle},
              {"idles_still", figure.idles_still},
              {"heights", figure.heights},
              {"scale_rule", name_of(scale_rule_names, figure.skeleton.rule)}};
    for (const j3d::Joint& joint : figure.skeleton.joints) {
        Json& item = json["joints"].emplace_back(Json{{"name", joint.name}, {"compensates", joint.compensates}});
        if (joint.parent) {
            item["parent"] = *joint.parent;
        }
        for (std::size_t track = 0; track < j3d::tracks_a_joint; ++track) {
            item["rest"].push_back(joint.rest[track]);
        }
    }
    for (const auto& [number, motion] : figure.motions) {
        json["motions"].push_back({{"number", number},
                                   {"loop", motion.loop ? Json(*motion.loop) : Json()},
                                   {"file", to_base64(motion.stored)}});
    }
    for (const pikmin2::FreePart& part : figure.free_parts) {
        json["free_parts"].push_back({{"joint", part.joint}, {"motion", part.motion}, {"runs", part.runs}});
    }
    return json;
}

std::vector<float> ordinary_numbers(std::span<const JsonView> items) {
    std::vector<float> numbers;
    for (const JsonView item : items) {
        numbers.push_back(item.as<float>());
        if (!(std::abs(numbers.back()) < 1e12F)) {
            item.fail("expected an ordinary number");
        }
    }
    return numbers;
}

j3d::Skeleton skeleton_in(JsonView json) {
    j3d::Skeleton skeleton{json["scale_rule"].one_of(scale_rule_names, "scale rule").value};
    for (const JsonView item : json["joints"].items()) {
        j3d::Joint joint{.name = item["name"].as<std::string>(), .compensates = item["compensates"].as<bool>()};
        if (const std::optional<JsonView> parent = item.find("parent")) {
            joint.parent = static_cast<std::size_t>(parent->integer(0, std::ssize(skeleton.joints) - 1));
        }
        std::size_t track = 0;
        for (const float value : ordinary_numbers(item["rest"].items(j3d::tracks_a_joint))) {
            joint.rest[track++] = value;
        }
        skeleton.joints.push_back(std::move(joint));
    }
    if (skeleton.joints.empty()) {
        json["joints"].fail("a model has at least one joint");
    }
    return skeleton;
}

pikmin2::Motion motion_in(JsonView json, std::size_t joints) {
    pikmin2::Motion motion{from_base64(json["file"].as<std::string>()).value_or(Bytes{})};
    motion.clip = j3d::read_clip(motion.stored);
    if (const std::string why = j3d::why_unplayable(motion.clip, joints); !why.empty()) {
        json.fail(why);
    }
    if (const std::optional<JsonView> loop = json.find("loop")) {
        motion.loop = loop->as<std::array<std::uint32_t, 2>>();
    }
    return motion;
}

Figure figure_in(JsonView json) {
    const std::vector<float> home = ordinary_numbers(json["home"].items(4));
    Figure figure{.name = json["name"].as<std::string>(),
                  .object = json["object"].as<std::string>(),
                  .body = json["body"].one_of(body_names, "body").value,
                  .scale = json["scale"].as<float>(),
                  .home = {home[0], home[1], home[2], home[3]},
                  .entry = json["entry"].as<std::uint32_t>(),
                  .skeleton = skeleton_in(json),
                  .idle = json["idle"].as<std::uint32_t>(),
                  .idles_still = json["idles_still"].as<bool>(),
                  .heights = ordinary_numbers(json.items_of("heights"))};
    if (!(figure.scale > 1e-3F && figure.scale < 1e3F)) {
        json["scale"].fail("expected a scale near 1");
    }
    for (const JsonView motion : json.items_of("motions")) {
        figure.motions.emplace(motion["number"].as<std::uint32_t>(), motion_in(motion, figure.skeleton.joints.size()));
    }
    for (const JsonView part : json.items_of("free_parts")) {
        figure.free_parts.push_back(
            {static_cast<std::size_t>(part["joint"].integer(0, std::ssize(figure.skeleton.joints) - 1)),
             part["motion"].as<std::uint32_t>(), part["runs"].as<bool>()});
    }
    return figure;
}

} // namespace

std::string write_figures(std::span<const pikmin2::Performer> performers) {
    Json list = Json::array();
    for (const pikmin2::Performer& performer : performers) {
        list.push_back(figure_json(performer.figure));
    }
    return list.dump();
}

std::vector<Figure> read_figures(std::string_view text) {
    return within(extra::figures, [&] {
        const Json list = parse_json(text);
        std::vector<Figure> figures;
        for (const JsonView item : JsonView(list).items()) {
            figures.push_back(figure_in(item));
        }
        return figures;
    });
}

} // namespace troupe::jstudio
