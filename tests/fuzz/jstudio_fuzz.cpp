#include "core/bytes/bits.hpp"
#include "core/json/json.hpp"
#include "core/text/unicode.hpp"
#include "jstudio/documents.hpp"
#include "jstudio/font/bfn.hpp"
#include "jstudio/font/western_font.hpp"
#include "jstudio/j3d/check.hpp"
#include "jstudio/j3d/rig.hpp"
#include "jstudio/pikmin2/words.hpp"
#include "jstudio/stb/scene/staged/staged.hpp"
#include "jstudio/texts/box.hpp"
#include "jstudio/verbs/info/info_timeline.hpp"
#include "scene/gltf/gltf.hpp"
#include "support/fuzz.hpp"

#include <cmath>

namespace troupe::fuzz {
namespace {

using namespace jstudio;

Setting short_setting() {
    return {.hold = 2, .max_ticks = 24};
}

void exercise(const Stb& stb) {
    static_cast<void>(check(stb, short_setting()));
    static_cast<void>(verbs::script_of(stb, short_setting()));
    static_cast<void>(verbs::timeline_of(stb, short_setting()));
    const Take take = play(stb, short_setting()).take;
    for (const Channel& channel : take.channels) {
        require(channel.values.size() == take.ticks, "a channel has a value for each tick");
    }
    const Bytes bytes = write_stb(stb);
    const Stb again = read_stb(bytes);
    require(write_stb(again) == bytes, "a scene reads back equal");
    const Json json = parse_json(format_json(to_json(again)));
    require(write_stb(stb_from_json(JsonView(json))) == bytes, "a scene survives JSON");
}

void exercise(const Bmg& bmg) {
    static_cast<void>(check(bmg));
    for (const Message& message : bmg.messages) {
        require(is_utf8(plain_text(bmg, message)), "a message's words are UTF-8");
    }
    const Bytes bytes = write_bmg(bmg);
    const Bmg again = read_bmg(bytes);
    require(write_bmg(again) == bytes, "a text reads back equal");
    const Json json = parse_json(format_json(to_json(again)));
    require(write_bmg(bmg_from_json(JsonView(json))) == bytes, "a text survives JSON");
}

void binary(ByteView input) {
    if (const auto yaz0 = accepted([&] { return read_yaz0(input); })) {
        require(read_yaz0(write_yaz0(*yaz0)).data == yaz0->data, "packed data reads back equal");
    }
    if (const auto rarc = accepted([&] { return read_rarc(input); })) {
        static_cast<void>(check(*rarc));
        static_cast<void>(resources_of(*rarc));
        require(entry_paths(*rarc).size() == rarc->entries.size(), "each entry has a path");
        require(read_rarc(write_rarc(*rarc)) == *rarc, "an archive reads back equal");
    }
    if (const auto stb = accepted([&] { return read_stb(input); })) {
        require(read_stb(write_stb(*stb)) == *stb, "a scene is written whole");
        exercise(*stb);
    }
    if (const auto bmg = accepted([&] { return read_bmg(input); })) {
        require(read_bmg(write_bmg(*bmg)) == *bmg, "a text is written whole");
        exercise(*bmg);
    }
}

/// A document may be too large for its file's fields, which the writers refuse.
void text(ByteView input) {
    static_cast<void>(accepted([&] { return check_demos(as_file(input), {}, NoFiles()); }));
    const auto json = accepted([&] { return read_json(as_file(input)); });
    if (!json) {
        return;
    }
    if (const auto bytes = accepted([&] { return write_stb(stb_from_json(JsonView(*json))); })) {
        exercise(read_stb(*bytes));
    }
    if (const auto bytes = accepted([&] { return write_bmg(bmg_from_json(JsonView(*json))); })) {
        exercise(read_bmg(*bytes));
    }
}

void model_or_clip(ByteView input) {
    if (const auto model = accepted([&] { return j3d::read_model(input); })) {
        static_cast<void>(j3d::check(*model));
        static_cast<void>(
            accepted([&] { return scene::write_gltf(j3d::to_scene(*model, "model", {}), scene::Container::glb); }));
    }
    if (const auto texture = accepted([&] { return j3d::read_bti(input); })) {
        const image::Image picture = j3d::image_of(*texture);
        require(picture.rgba.size() == std::size_t{4} * picture.width * picture.height, "a texture has all its pixels");
    }
    if (const auto clip = accepted([&] { return j3d::read_clip(input); })) {
        static_cast<void>(j3d::check(*clip));
        const std::vector poses{clip->pose(0, clip->joints()), clip->pose(1, clip->joints()),
                                clip->pose(9.5F, clip->joints())};
        static_cast<void>(accepted([&] { return j3d::write_bck(j3d::fit_clip(poses, 2, &*clip)); }));
        if (const auto bytes = clip->is_keyed ? accepted([&] { return j3d::write_bck(*clip); }) : std::nullopt) {
            require(j3d::read_clip(*bytes) == *clip, "a clip is written whole");
        }
    }
}

/// The files that say where things stand.
void stage_files(ByteView input) {
    const std::string words = pikmin2::bytes_of_text(input);
    static_cast<void>(accepted([&] { return pikmin2::read_courses(words); }));
    static_cast<void>(accepted([&] { return pikmin2::read_landmarks(words); }));
    static_cast<void>(accepted([&] { return pikmin2::read_pod_spots(words); }));
    static_cast<void>(accepted([&] { return pikmin2::read_motion_list(words); }));
    static_cast<void>(accepted([&] { return read_figures(words); }));
    if (const auto ground = accepted([&] { return pikmin2::Ground(input); })) {
        require(std::isfinite(ground->height_at(100, -200).value_or(0)), "the ground has an ordinary height");
        static_cast<void>(ground->triangles());
    }
    if (const auto list = accepted([&] { return read_demo_list(as_file(input)); })) {
        const Json json = parse_json(format_json(to_json(*list)));
        const auto bytes = accepted([&] { return write_demo_list(demo_list_from_json(JsonView(json))); });
        require(!bytes || as_text(*bytes) == words, "a list of scenes survives JSON");
    }
    if (const auto json = accepted([&] { return read_json(as_file(input)); })) {
        static_cast<void>(accepted([&] { return write_demo_list(demo_list_from_json(JsonView(*json))); }));
    }
}

/// A camera, with a cut and a hold, and an actor, under the names that the examples use.
Stb base_scene() {
    const Json json = parse_json(R"({"schema": "troupe.stb/1", "objects": [
        {"type": "camera", "name": "camera", "sequence": [
            {"set": {"position": [0, {"keys": [[0, 1], [1, 9]]}, 30], "target": [0, 2, 0], "fov": 40}}, {"wait": 6},
            {"set": {"position": [5, 5, 5]}}, {"wait": 6}]},
        {"type": "actor", "name": "*orima", "sequence": [{"set": {"translation": [1, 2, 3]}}, {"wait": 12}]},
        {"type": "control", "sequence": [{"wait": 3}, {"suspend": 1}, {"wait": 1}]}]})");
    return stb_from_json(JsonView(json));
}

void gltf(ByteView input) {
    static const Stb base = base_scene();
    const auto read = accepted([&] { return scene::read_gltf(as_file(input), NoFiles()); });
    if (!read) {
        return;
    }
    for (const Stb* onto : {&base, static_cast<const Stb*>(nullptr)}) {
        const Setting setting{.max_ticks = 400};
        const auto take_back = [&] {
            Imported imported = from_scene(*read, onto, setting, 0.05);
            Package package(new_rarc());
            static_cast<void>(take_back_figures(imported, package, *read, setting, 0.05));
            return imported;
        };
        if (const auto imported = accepted(take_back)) {
            exercise(imported->stb);
            static_cast<void>(accepted([&] { return to_scene(imported->stb, short_setting()); }));
        }
    }
}

void lettering(ByteView input) {
    if (const auto typeface = accepted([&] { return read_bfn(input); })) {
        Bytes bytes = to_bytes(input);
        repaint_bfn(bytes, *typeface, {});
        require(ByteView(bytes).size() == input.size() && read_bfn(bytes).picture.rgba == typeface->picture.rgba,
                "a font reads back equal");
    }
    static const auto font = stock_western_font();
    if (const auto text = accepted(
            [&] { return texts::from_written(as_text(input.first(std::min<std::size_t>(input.size(), 2000)))); })) {
        const texts::Measure measure{font.typeface};
        static_cast<void>(texts::check_box(texts::wrapped(*text, measure, texts::box_width, texts::box_rows), measure));
    }
}

} // namespace

std::vector<Target> targets() {
    return {{"bfn", lettering},     {"jstudio_binary", binary},     {"jstudio_text", text},
            {"jstudio_gltf", gltf}, {"jstudio_j3d", model_or_clip}, {"jstudio_stage", stage_files}};
}

} // namespace troupe::fuzz
