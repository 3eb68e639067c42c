#include "image/image.hpp"
#include "oni/examples.hpp"
#include "oni/level/instances_xml.hpp"
#include "oni/math.hpp"
#include "oni/source/collada.hpp"
#include "oni/source/xml_sources.hpp"
#include "support/some_files.hpp"
#include "troupe/oni/motion.hpp"

namespace troupe::oni {
namespace {

using test::fails_with;

/// Each pair is a piece of text, and what takes its place.
using TextEdits = std::vector<std::pair<std::string_view, std::string_view>>;

/// One bone with one triangle, which moves from x = 0 to x = 8 in a second. The tangents would make that 8t³.
File collada_with(const TextEdits& edits) {
    std::string text = R"(<COLLADA><asset><unit meter="0.1"/></asset>
        <library_geometries><geometry id="mesh"><mesh>
            <source id="points"><float_array>0 0 0 1 0 0 1 1 0 0 1 0</float_array>
                <technique_common><accessor stride="3"/></technique_common></source>
            <vertices id="corners"><input semantic="POSITION" source="#points"/></vertices>
            <triangles material="skin"><input semantic="VERTEX" source="#corners"/><p>0 1 2</p></triangles>
        </mesh></geometry></library_geometries>
        <library_materials><material id="paint"><instance_effect url="#red"/></material></library_materials>
        <library_effects><effect id="red"><diffuse><color>1 0 0 1</color></diffuse></effect></library_effects>
        <library_animations><animation>
            <source id="times"><float_array>0 1</float_array></source>
            <source id="values"><float_array>0 8</float_array></source>
            <source id="shapes"><Name_array>LINEAR</Name_array></source>
            <source id="ins"><float_array>0 0 0.6666667 0</float_array></source>
            <source id="outs"><float_array>0.3333333 0 1 8</float_array></source>
            <sampler id="keys">
                <input semantic="INPUT" source="#times"/><input semantic="OUTPUT" source="#values"/>
                <input semantic="INTERPOLATION" source="#shapes"/>
                <input semantic="IN_TANGENT" source="#ins"/><input semantic="OUT_TANGENT" source="#outs"/>
            </sampler>
            <channel source="#keys" target="bone_0/at.X"/>
        </animation></library_animations>
        <library_visual_scenes><visual_scene><node id="bone_0">
            <translate sid="at">1 2 3</translate><instance_geometry url="#mesh"/>
        </node></visual_scene></library_visual_scenes></COLLADA>)";
    for (const auto& [old, now] : edits) {
        text.replace(text.find(old), old.size(), now);
    }
    return test::text_file("a.dae", text);
}

constexpr std::pair<std::string_view, std::string_view> three_values{
    "0 8</float_array>", R"(0 0 0 8 0 0</float_array><technique_common><accessor stride="3"/></technique_common>)"};
constexpr std::pair<std::string_view, std::string_view> no_motion{"bone_0/at.X", "lamp/color.R"};

TEST(Collada, ACurveHasItsShape) {
    const auto halfway = [](const TextEdits& edits) {
        return scene::sample(read_collada(collada_with(edits)).clips.at(0).tracks.at(0), 0.5)[0];
    };
    EXPECT_NEAR(halfway({}), 4, 1e-4);
    EXPECT_NEAR(halfway({{"LINEAR", "STEP"}}), 0, 1e-4);
    EXPECT_NEAR(halfway({{"LINEAR", "BEZIER"}}), 1, 1e-3);
    // Without a time and a value for each tangent, it is straight.
    EXPECT_NEAR(halfway({{"LINEAR", "BEZIER"}, {"0 0 0.6666667 0", "0 0"}}), 4, 1e-4);
    EXPECT_NEAR(halfway({{"LINEAR", "BEZIER"}, {"0.3333333 0 1 8", "0 8"}}), 4, 1e-4);
    EXPECT_NEAR(halfway({{"LINEAR", "BEZIER"}, {"at.X", "at"}, three_values}), 4, 1e-4);
}

TEST(Collada, ALateCurveHoldsItsFirstValueUntilThen) {
    const scene::Scene scene = read_collada(collada_with({{"</animation>", R"(
        <source id="late"><float_array>0.75 1</float_array></source>
        <sampler id="more"><input semantic="INPUT" source="#late"/><input semantic="OUTPUT" source="#late"/></sampler>
        <channel source="#more" target="bone_0/at.Y"/></animation>)"}}));
    EXPECT_EQ(scene::sample(scene.clips.at(0).tracks.at(0), 0.5), (std::vector<float>{4, 0.75F, 3}));
}

TEST(Collada, EachUpAxisBecomesY) {
    for (const auto& [axis, wanted] : {std::pair("X", glm::vec3(-2, 1, 3)), std::pair("Y", glm::vec3(1, 2, 3)),
                                       std::pair("Z", glm::vec3(1, 3, -2))}) {
        const std::string asset = fmt::format("<up_axis>{}_UP</up_axis></asset>", axis);
        const glm::vec3 place = scene::world_matrices(read_collada(collada_with({{"</asset>", asset}}))).at(1)[3];
        EXPECT_LT(glm::distance(place, wanted / 10.0F), 1e-6F) << axis;
    }
}

TEST(Collada, TransformsApplyFromTheLastToTheFirst) {
    const auto place = [](const TextEdits& edits) {
        return read_collada(collada_with(edits)).nodes.at(1).local.translation;
    };
    EXPECT_EQ(place({{"<translate", "<rotate>0 0 1 0</rotate><scale>2 2 2</scale><translate"}}), glm::vec3(2, 4, 6));
    EXPECT_EQ(
        place({{"<translate", "<scale>2 2 2</scale><translate"}, {"</translate>", "</translate><scale>1 1 1</scale>"}}),
        glm::vec3(2, 4, 6));
}

TEST(Collada, ANodeGetsAllItsPolygonsWithTheirColours) {
    const scene::Scene scene =
        read_collada(collada_with({{"<triangles", "<polygons"},
                                   {"<p>0 1 2</p></triangles>", "<p>0 1 2 3</p></polygons>"},
                                   {"</node>", R"(<instance_geometry url="#mesh"><bind_material><technique_common>
            <instance_material symbol="skin" target="#paint"/></technique_common></bind_material></instance_geometry></node>)"}}));
    const std::vector<scene::Primitive>& primitives = scene.meshes.at(0).primitives;
    ASSERT_EQ(primitives.size(), 2U);
    EXPECT_EQ(primitives[0].indices, (std::vector<std::uint32_t>{0, 1, 2, 0, 2, 3}));
    EXPECT_FALSE(primitives[0].material);
    EXPECT_EQ(scene.materials.at(primitives[1].material.value()).color, glm::vec4(1, 0, 0, 1));
}

TEST(Collada, AMistakeIsNamedWithItsPlace) {
    constexpr std::string_view keys = "line 21: <channel>: its times must rise, and each must have one value";
    const std::vector<std::pair<TextEdits, std::string_view>> cases{
        {{{"0.1", "0"}}, "a.dae: line 1: <unit>: its meter must be a number above 0"},
        {{{"0.1", "1e7"}}, "its meter must be"},
        {{{"<translate", "<scale>1e30 1 1</scale><scale>1e30 1 1</scale><translate"}},
         "the numbers that place \"bone_0\""},
        {{{"<translate", "<instance_controller/><translate"}}, "line 23: <node>: it has a skin or an instance"},
        {{{"<translate", "<instance_node/><translate"}}, "it has a skin or an instance"},
        {{{"at.X", "turn.X"}}, "can't tell what its target \"bone_0/turn.X\" moves"},
        {{{"at.X", "at(0)(3)"}}, "can't tell what its target"},
        {{{"at.X", "at.ANGLE"}}, keys},
        {{{">0 1<", "><"}}, keys},
        {{{">0 1<", ">1 0<"}}, keys},
        {{{">0 8<", ">0<"}}, keys},
        {{{">0 1<", ">0 2000<"}}, "its animation is 120001 frames long"},
        {{{"VERTEX", "NORMAL"}}, "line 6: <triangles>: it has no VERTEX input"},
        {{{"#corners", "#lost"}}, "nothing in the file has the id \"#lost\""},
        {{{"<p>0 1 2", "<p>0 1 2 3"}}, "<p>: its indices end in the middle of a polygon"},
        {{{"<triangles", "<polylist"}, {"</triangles>", "<vcount>0</vcount></polylist>"}},
         "in the middle of a polygon"},
        {{{"<p>0 1 2", "<p>0 1 4"}}, "it uses value 4 of a source that has 4"},
        {{{"<p>0 1 2", "<p>0 1 -1"}}, "it uses value -1"},
        {{{"stride=\"3\"", "stride=\"2\""}}, "it uses value 0 of a source"},
        {{{"</mesh>", "<tristrips/></mesh>"}}, "<tristrips>: troupe doesn't read strips"},
        {{{"</mesh>", "<trifans/></mesh>"}}, "Export the mesh as triangles"},
        {{{"</mesh>", "<polygons><ph/></polygons></mesh>"}}, "polygons with holes"},
    };
    for (const auto& each : cases) {
        EXPECT_TRUE(fails_with(each.second, [&] { std::ignore = read_collada(collada_with(each.first)); }))
            << each.first[0].second;
    }
}

TEST(Collada, ABodyNeedsAMeshAndIsWhatItsNameSays) {
    Findings findings;
    EXPECT_EQ(read_collada_body(collada_with({no_motion}), "TRCMa", findings).instances.at(0).tag, "TRCM");
    EXPECT_TRUE(fails_with("no mesh on its bones", [&] {
        std::ignore = read_collada_body(collada_with({{R"(<instance_geometry url="#mesh"/>)", ""}}), "TRBSa", findings);
    }));
}

TEST(Collada, AReferenceNeverLeavesItsFolder) {
    const test::SomeFiles files{File("mod/a b.tga", Bytes()), File("mod/link.tga", Bytes()),
                                File("mod/skin/x", Bytes()), File("mod/textures/skin", Bytes()),
                                File("secret.tga", Bytes())};
    const auto found = [&](std::string_view reference) {
        return find_reference(File("mod/a.dae", Bytes()), reference, files).value_or(File("none", Bytes())).path();
    };
    EXPECT_EQ(found("file:///C:/Old/a%20b.tga"), "mod/a b.tga");
    EXPECT_EQ(found("skin"), "mod/textures/skin");
    for (const char* reference : {"../secret.tga", "link.tga", "LINK.TGA", "skin/", ""}) {
        EXPECT_EQ(found(reference), "none") << reference;
    }
}

InstanceFile from_xml(std::string_view inside) {
    const test::SomeFiles files{collada_with({no_motion}), File("a.png", image::write_png({"", 1, 1, {9, 9, 9, 255}}))};
    return read_xml(test::text_file("x.xml", fmt::format("<Oni>{}</Oni>", inside)), files);
}

TEST(OniSplitXml, AnAnimationWithoutHeightsLastsAsLongAsItsKeys) {
    const InstanceFile file = from_xml(R"(<Animation><Flags>None Overlay</Flags>
        <DirectAnimations><Link>TRAMnext</Link></DirectAnimations>
        <Rotations><Bone><EKey>2 0 0 0</EKey><EKey>3 0 90 0</EKey></Bone></Rotations></Animation>)");
    const Motion motion = read_motion(file.instances.at(0));
    EXPECT_EQ(motion.frames, 5U);
    ASSERT_EQ(motion.tracks.at(0).size(), 3U);
    EXPECT_EQ(motion.tracks[0][2].frame, 4U);
    EXPECT_EQ(motion.tracks[0][2].rotation, motion.tracks[0][1].rotation);
    EXPECT_EQ(integers_of(file.instances[0], "direct_animations"), (std::vector<std::uint32_t>{id_of(1), 0}));
}

TEST(OniSplitXml, ANameGetsItsTag) {
    const InstanceFile texture = from_xml("<Texture><Image>a.png</Image><EnvMap>sky</EnvMap></Texture>");
    EXPECT_EQ(name_behind(texture, integer_of(texture.instances.at(0), "environment_map")), "TXMPsky");
    EXPECT_EQ(from_xml("<TRAC/>").instances.at(0).name, "TRACx");
}

TEST(OniSplitXml, AMistakeIsNamed) {
    const std::vector<std::pair<std::string_view, std::string_view>> cases{
        {"", "expected <Oni> with an instance inside"},
        {"<Texture/>", "<Texture>: <Image> is missing"},
        {"<Texture><Image>a.png</Image><Speed>0</Speed></Texture>", "must be from 1 to 65535"},
        {"<Texture><Image>a.png</Image><Speed>65536</Speed></Texture>", "must be from 1 to 65535"},
        {R"(<Animation><Import Path="a.dae"/></Animation>)", "a.dae: it has no animation"},
        {"<Animation><Rotations><Bone/></Rotations></Animation>", "<Bone>: its key gaps add up to 0"},
        {"<Animation><AttackRing><Length>1</Length></AttackRing></Animation>", "expected 36 lengths, but found 1"},
        {"<Animation><PositionOffset><X>1</X></PositionOffset></Animation>", "<PositionOffset>: <Z> is missing"},
    };
    for (const auto& each : cases) {
        EXPECT_TRUE(fails_with(each.second, [&] { from_xml(each.first); })) << each.first;
    }
}

TEST(OniSplitXml, OnlyWhatTroupeCannotCompileIsForeign) {
    for (const char* own : {"<Oni\n><Animation/></Oni>", "<Oni\r\n><Texture/></Oni>", "<Oni><TRAC/></Oni>"}) {
        EXPECT_TRUE(is_onisplit_xml(test::text_file("x", own))) << own;
        EXPECT_FALSE(is_foreign_xml(test::text_file("x", own))) << own;
    }
    EXPECT_TRUE(is_foreign_xml(test::text_file("x", "<Oni><ONWC/></Oni>")));
    EXPECT_FALSE(is_foreign_xml(test::text_file("x", "<Onion><ONWC/></Onion>")));
}

} // namespace
} // namespace troupe::oni
