#include "core/bytes/bits.hpp"
#include "sonic/documents.hpp"
#include "sonic/head/head.hpp"
#include "support/support.hpp"

#include <rapidcheck.h>

namespace troupe::sonic {
namespace {

template <class T> T any() {
    return *rc::gen::resize(100, rc::gen::arbitrary<T>());
}

std::size_t below(std::size_t limit) {
    return *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, limit));
}

template <class Make> auto several(std::size_t count, Make make) {
    std::vector<decltype(make())> items(count);
    std::generate(items.begin(), items.end(), make);
    return items;
}

/// Any bits, so infinities and NaNs too.
float any_float() {
    return bit_cast<float>(below(8) == 0 ? any<std::uint32_t>() | 0x7fc00000U : any<std::uint32_t>());
}

Vector any_vector() {
    return {any_float(), any_float(), any_float()};
}

std::string any_label() {
    return std::array<std::string, 5>{"", "head", "head_2", "\xe9t\xe9", "\xe9\xa1\x94"}[below(5)];
}

Chunk any_chunk() {
    return {below(2) == 0 ? "DESC" : std::string("TE\xff\0", 4), several(below(9), any<std::uint8_t>)};
}

MeshSet any_mesh_set() {
    MeshSet set{static_cast<PolygonType>(below(4)), static_cast<std::uint16_t>(below(0x4000)), any<std::uint32_t>()};
    const bool fixed = set.type < PolygonType::ngons;
    std::size_t corners = 0;
    set.polygons = several(below(4), [&] {
        const std::size_t count = fixed ? 3 + static_cast<std::size_t>(set.type) : below(6);
        corners += count;
        return Polygon{several(count, any<std::uint16_t>), !fixed && any<bool>()};
    });
    set.normals = several(below(2) * set.polygons.size(), any_vector);
    set.colors = several(below(2) * corners, any<std::uint32_t>);
    set.uvs = several(below(2) * corners, [] { return std::array{any<std::int16_t>(), any<std::int16_t>()}; });
    return set;
}

Model any_model() {
    Model model{.chunks = several(below(3), any_chunk)};
    std::vector<std::size_t> ancestors;
    for (std::size_t i = 0, count = 1 + below(5); i < count; ++i) {
        ancestors.resize(below(ancestors.size() + 1));
        Node node{any_label(),
                  ancestors.empty() ? std::nullopt : std::optional(ancestors.back()),
                  any<std::uint32_t>(),
                  any_vector(),
                  {any<std::int32_t>(), any<std::int32_t>(), 0},
                  any_vector()};
        if (const std::size_t points = below(5); any<bool>()) {
            const auto any_material = [] {
                return Material{any<std::uint32_t>(), 0, any_float(), 7, any<std::uint32_t>()};
            };
            node.attach = Attach{any_label(),
                                 several(points, any_vector),
                                 several(below(2) * points, any_vector),
                                 several(below(3), any_mesh_set),
                                 several(below(3), any_material),
                                 any_vector(),
                                 any_float()};
        }
        model.nodes.push_back(node);
        ancestors.push_back(i);
    }
    return model;
}

Motion any_motion() {
    Motion motion{any_label(), any<std::uint32_t>(), static_cast<std::uint16_t>(any<std::uint16_t>() & 0x37),
                  any<std::uint16_t>(), any<bool>()};
    motion.chunks = several(below(3), any_chunk);
    const auto keys = [&](Motion::Channel channel, auto value) {
        return several((motion.channels & channel) != 0 ? below(4) : 0, [&] {
            return Key<decltype(value())>{any<std::uint16_t>(), value()};
        });
    };
    motion.nodes = several(below(4), [&] {
        const auto shape = [points = below(4)] { return several(points, any_vector); };
        return NodeMotion{keys(Motion::position, any_vector),
                          keys(Motion::rotation,
                               [] {
                                   return Angles{any<std::int16_t>(), any<std::int16_t>(), 1};
                               }),
                          keys(Motion::scale, any_vector), keys(Motion::points, shape), keys(Motion::normals, shape)};
    });
    return motion;
}

Steps any_steps() {
    return several(below(5), [] {
        return Step{static_cast<std::int8_t>(1 + below(127)), static_cast<std::int8_t>(below(128))};
    });
}

FaceCue any_cue() {
    FaceCue cue{static_cast<std::uint32_t>(below(500)), static_cast<Character>(below(9)), static_cast<Call>(below(5))};
    cue.string = cue.call == Call::set ? *rc::gen::element<std::string>("", "CDE0", "Qz\t", "\xc3\xa9") : "";
    cue.animation = cue.call == Call::change ? below(animation_count) : 0;
    cue.steps = cue.call == Call::steps ? any_steps() : Steps{};
    cue.voice = below(2) == 0 ? "" : "voices/1.wav";
    return cue;
}

template <class Parse> auto through_text(const Json& json, Parse parse) {
    const Json parsed = parse_json(format_json(json));
    return parse(JsonView(parsed));
}

template <class Document, class Read, class Write, class Parse>
void assert_round_trips(const Document& document, Read read, Write write, Parse parse) {
    const Bytes bytes = write(document);
    const Document stored = read(File("generated", bytes));
    RC_ASSERT(stored == document);
    RC_ASSERT(through_text(to_json(document), parse) == document);
    RC_ASSERT(write(through_text(to_json(stored), parse)) == bytes);
    (void)check(stored);

    // Whatever a damaged copy reads as must be stable too.
    Bytes damaged = bytes;
    damaged[below(bytes.size())] = any<std::uint8_t>();
    std::optional<Document> other;
    try {
        other = read(File("damaged", damaged));
    } catch (const Error&) {
        return;
    }
    RC_ASSERT(read(File("again", write(*other))) == *other);
}

TEST(SonicProperties, ModelsRoundTrip) {
    EXPECT_TRUE(rc::check([] { assert_round_trips(any_model(), read_model, write_model, model_from_json); }));
}

TEST(SonicProperties, MotionsRoundTrip) {
    EXPECT_TRUE(rc::check([] { assert_round_trips(any_motion(), read_motion, write_motion, motion_from_json); }));
}

TEST(SonicProperties, TablesRoundTrip) {
    const auto property = [] {
        FaceTable table = stock_table();
        table[below(animation_count)] = any_steps();
        RC_ASSERT(through_text(to_json(table), [](const JsonView& json) { return table_from_json(json); }) == table);
    };
    EXPECT_TRUE(rc::check(property));
}

TEST(SonicProperties, SheetsRoundTripAndPlayUnlessCheckObjects) {
    const auto property = [] {
        const CueSheet sheet{
            .rate = any<bool>() ? 30 : 60, .seed = any<std::uint32_t>(), .cues = several(below(6), any_cue)};
        RC_ASSERT(through_text(to_json(sheet), cues_from_json) == sheet);
        if (check(sheet).empty()) {
            const Take take = play(sheet);
            for (const Channel& channel : take.channels) {
                RC_ASSERT(channel.values.size() == take.ticks);
            }
        }
    };
    EXPECT_TRUE(rc::check(property));
}

TEST(SonicProperties, LinesRoundTrip) {
    const auto property = [] {
        const std::vector<FaceLine> lines = several(below(3), [] {
            return FaceLine{"a.wav",
                            any<bool>() ? std::optional(any<std::uint16_t>()) : std::nullopt,
                            any<std::uint32_t>(),
                            static_cast<Character>(below(9)),
                            {"CD0", any_steps(), 80, 78, {80, 0.25F}, {79, 0.9F}}};
        });
        RC_ASSERT(through_text(to_json(lines, any<bool>()), lines_from_json) == lines);
    };
    EXPECT_TRUE(rc::check(property));
}

} // namespace
} // namespace troupe::sonic
