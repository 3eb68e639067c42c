#include "core/bytes/bits.hpp"
#include "jstudio/bmg/encoding.hpp"
#include "jstudio/stb/curve.hpp"
#include "jstudio/stb/properties.hpp"
#include "jstudio/stb/scene/import/fit.hpp"
#include "jstudio/stb/scene/pose.hpp"
#include "scene/scene.hpp"
#include "scenes.hpp"

#include <rapidcheck.h>

#include <cmath>

namespace troupe::jstudio {
namespace {

template <class T = std::uint32_t> T below(std::uint32_t end) {
    return static_cast<T>(*rc::gen::resize(100, rc::gen::inRange<std::uint32_t>(0, end)));
}

bool one_in(std::uint32_t chances) {
    return below(chances) == 0;
}

template <class Make> auto some(std::uint32_t most, Make make) {
    std::vector<decltype(make())> items(below(most + 1));
    std::generate(items.begin(), items.end(), make);
    return items;
}

/// Mostly the bytes that mean something: zeros, small numbers, and the tags of records.
Bytes any_bytes(std::size_t size) {
    Bytes bytes(size);
    std::generate(bytes.begin(), bytes.end(), [] {
        return one_in(4) ? below<std::uint8_t>(256)
                         : *rc::gen::element<std::uint8_t>(0, 0, 0, 0, 1, 2, 0x32, 0x29, 0x60, '{');
    });
    return bytes;
}

float any_float() {
    return one_in(20) ? bit_cast<float>(below(0xFFFFFFFF)) : static_cast<float>(below(2000)) / 100 - 5;
}

Name any_name() {
    if (one_in(4)) {
        return {std::string(as_text(any_bytes(below(6))))};
    }
    return make_name(*rc::gen::element<std::string>("camera", "*ufo", "@dust", "+fade", "#ufo_1", "停止", ""));
}

Paragraph any_paragraph() {
    const std::uint32_t operation = *rc::gen::element(1U, 2U, 3U, 0x10U, 0x11U, 0x12U, 0x18U, 0x19U);
    Paragraph paragraph{one_in(3) ? *rc::gen::element(1U, 2U, 3U, 0x80U, 0x80U, 0x81U, 0x82U)
                                  : (one_in(4) ? 57 + below(2) : 8 + below(82)) << 5U | operation};
    const std::optional<Assignment> assignment = assignment_of(paragraph);
    paragraph.content = any_bytes(assignment && !one_in(6) ? assignment->payload_size() : (one_in(2) ? 4 : below(13)));
    paragraph.long_header = one_in(10);
    if (paragraph.content.size() % 4 == 3 && one_in(2)) {
        paragraph.padding = Bytes{0xCD};
    }
    return paragraph;
}

Command any_command() {
    const auto code = static_cast<Code>(*rc::gen::element(0, 1, 2, 2, 3, 4, 9, 0x80, 0x80, 0x80, 0x80, 0x90));
    if (code == Code::run) {
        return {.code = code, .paragraphs = some(4, any_paragraph)};
    }
    if (code > Code::run) {
        return {.code = code, .payload = any_bytes(below(9))};
    }
    return {code, code == Code::jump ? (4 * below(12) - 16) & 0xFFFFFFU : (one_in(4) ? below(0x1000000) : below(4))};
}

Curve any_curve() {
    const auto mode = [] { return one_in(2) ? std::optional(below(6)) : std::nullopt; };
    Curve curve{.type = static_cast<CurveType>(1 + below(6)),
                .name = any_name(),
                .progress = mode(),
                .adjust = mode(),
                .interpolation = mode()};
    const std::array<std::uint32_t, 7> strides{0, 1, 1, 1, 1, 2, 3 + below(2)};
    const std::array<std::uint32_t, 7> counts{0, 0, 1, 2, below(5), below(5), below(5)};
    const auto type = static_cast<std::size_t>(curve.type);
    CurveData data{.values = std::vector<float>(strides[type] * counts[type]),
                   .stride = strides[type],
                   .interval = any_float(),
                   .operation = below(9),
                   .operand = below(4)};
    std::generate(data.values.begin(), data.values.end(), any_float);
    curve.data = one_in(10) ? std::nullopt : std::optional(data);
    curve.range = one_in(6) ? std::nullopt : std::optional(std::array{any_float(), any_float()});
    if (one_in(2)) {
        curve.outside = std::array{below<std::uint16_t>(5), below<std::uint16_t>(5)};
        curve.inputs = some(3, [] { return below(5); });
    }
    if (one_in(5)) {
        curve.named_inputs = some(2, any_name);
        curve.layout = some(3, [] {
            return Paragraph{*rc::gen::element(1U, 0x11U, 0x12U, 0x16U, 0x99U), any_bytes(below(10))};
        });
    }
    return curve;
}

Block any_block() {
    if (one_in(4)) {
        return CurveTable{some(5, any_curve), one_in(5) ? std::uint16_t{3} : CurveTable{}.version};
    }
    if (one_in(8)) {
        return OriginTable{some(2, [] {
            return OriginEntry{below<std::uint16_t>(3), any_name(), any_bytes(12 + 4 * below(3))};
        })};
    }
    if (one_in(8)) {
        return UnknownBlock{"J\x81?{", any_bytes(below(9))};
    }
    return Object{one_in(2) ? Kind::actor : below<Kind>(kinds.size()), below<std::uint16_t>(2), any_name(),
                  some(7, any_command)};
}

TEST(Properties, AnySceneSurvivesBytesAndJsonAndCanBePlayed) {
    EXPECT_TRUE(rc::check([] {
        const Stb stb{
            .version = below<std::uint16_t>(8), .blocks = some(8, any_block), .trailing = any_bytes(below(3))};
        const Bytes bytes = write_stb(stb);
        const Stb read = read_stb(bytes);
        RC_ASSERT(read == stb);
        RC_ASSERT(write_stb(through_json(read)) == bytes);
        RC_ASSERT(write_stb(through_json(read, Json::array({"a.bck", "b.bmd", "A.bck"}))) == bytes);

        const Setting setting{.origin = Origin{1, 2, 3, 4}, .hold = 2, .clip_frames = 3, .max_ticks = 20};
        const Playback playback = play(read, setting);
        for (const Channel& channel : playback.take.channels) {
            RC_ASSERT(channel.values.size() == playback.take.ticks);
        }
        RC_ASSERT(!has_error(playback.findings) || has_error(check(read, setting)));
    }));
}

/// Whatever a reader accepts of a damaged file must come back equal.
template <class Read, class Write> void damage(Bytes bytes, Read read, Write write) {
    for (std::uint32_t i = below(3); i < 3; ++i) {
        bytes[below(static_cast<std::uint32_t>(bytes.size()))] = any_bytes(1).front();
    }
    std::optional<decltype(read(bytes))> document;
    try {
        document = read(bytes);
    } catch (const Error&) {
        return;
    }
    RC_ASSERT(read(write(*document)) == *document);
}

TEST(Properties, DamagedFilesAreRefusedOrKept) {
    const Bytes archive = read_yaz0(test::project_file("examples/jstudio/landing.szs").read()).data;
    const Bytes text = member_of(read_rarc(read_yaz0(test::project_file("examples/jstudio/messages.szs").read()).data),
                                 "messages.bmg");
    const Bytes scene = test::project_file("examples/jstudio/shrine.stb").read();
    EXPECT_TRUE(rc::check([&] {
        damage(scene, read_stb, [](const Stb& stb) { return write_stb(through_json(stb)); });
        damage(text, read_bmg, [](const Bmg& bmg) { return write_bmg(through_json(bmg)); });
        damage(archive, read_rarc, write_rarc);
    }));
}

TEST(Properties, AnyTextSurvivesBytesAndJson) {
    EXPECT_TRUE(rc::check([] {
        Bmg bmg{.encoding = below<Encoding>(5),
                .attribute_size = below<std::uint16_t>(5),
                .id_form = below<std::uint8_t>(2)};
        bmg.sections = {{"INF1", true}, {"DAT1", true}, {"MID1", true}, {"FLW1", false, any_bytes(24)}};
        bmg.messages = some(6, [&] {
            std::string words(unit_size(bmg.encoding) * below(8), ' ');
            std::generate(words.begin(), words.end(), [] { return static_cast<char>(0x20 + below(0xE0)); });
            words += from_markup(one_in(2) ? "{tag 1 2 0000}" : "", bmg.encoding);
            return Message{one_in(5) ? std::nullopt : std::optional(words), any_bytes(bmg.attribute_size),
                           below(0xFFFFFFFF)};
        });
        RC_ASSERT(read_bmg(write_bmg(bmg)) == bmg);
        RC_ASSERT(through_json(bmg) == bmg);
    }));
}

TEST(Properties, AnyArchiveSurvivesBothWrappers) {
    EXPECT_TRUE(rc::check([] {
        Rarc rarc = new_rarc();
        for (const Bytes& data : some(5, [] { return any_bytes(below(40)); })) {
            put_file(rarc, fmt::format("{}.bck", below(8)), data);
        }
        const Bytes bytes = write_rarc(rarc);
        RC_ASSERT(write_rarc(read_rarc(bytes)) == bytes);
        RC_ASSERT(read_rarc(bytes).entries == rarc.entries);
        RC_ASSERT(read_yaz0(write_yaz0({bytes})).data == bytes);
    }));
}

TEST(Properties, AFittedCurveKeepsWithinItsTolerance) {
    EXPECT_TRUE(rc::check([] {
        std::vector<double> values(1 + below(120));
        const double speed = below(100) / 200.0;
        const std::size_t cut = below(120);
        for (std::size_t i = 0; i < values.size(); ++i) {
            values[i] = 50 * std::sin(speed * static_cast<double>(i)) + (i < cut ? 0 : 3000);
        }
        const std::size_t first_age = below(2);
        const Stb stb{.blocks = {CurveTable{{fit_curve(values, first_age, 0.01)}}}};
        for (std::size_t i = 0; i < values.size(); ++i) {
            RC_ASSERT(std::abs(evaluate(stb, 0, static_cast<double>(first_age + i) * seconds_per_tick) - values[i]) <
                      0.0105);
        }
    }));
}

TEST(Properties, AnglesGiveBackTheirRotation) {
    EXPECT_TRUE(rc::check([] {
        const auto angle = [] { return 15.0 * below(48) - 360; };
        const glm::dvec3 angles{angle(), angle(), angle()};
        const glm::dquat rotation = pose_of(Placement{.rotation = angles}).rotation;
        RC_ASSERT(glm::distance(angles_of(rotation, angles), angles) < 1e-4);
        RC_ASSERT(scene::degrees_between(pose_of(Placement{.rotation = angles_of(rotation, {})}).rotation, rotation) <
                  1e-4);
    }));
}

} // namespace
} // namespace troupe::jstudio
