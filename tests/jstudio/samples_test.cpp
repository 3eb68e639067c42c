#include "core/bytes/bits.hpp"
#include "core/paths.hpp"
#include "jstudio/player/performance.hpp"
#include "jstudio/stb/curve.hpp"
#include "jstudio/stb/paragraph.hpp"
#include "jstudio/stb/records.hpp"
#include "scenes.hpp"

// The games' own files, and values from the decompiled engine.
namespace troupe::jstudio {
namespace {

nlohmann::json expected_values(const std::string& name) {
    return nlohmann::json::parse(test::sample("jstudio/expected/" + name + ".json").read());
}

Stb sample_scene(const std::string& path) {
    const Bytes bytes = test::sample(path).read();
    return read_stb(path.ends_with(".stb") ? bytes : member_of(read_rarc(read_yaz0(bytes).data), "demo.stb"));
}

TEST(Samples, EveryLayerIsRebuiltToTheByte) {
    REQUIRE_SAMPLES();
    std::size_t scenes = 0;
    std::size_t texts = 0;
    for (const std::string& path : test::samples_in("jstudio", {"szs", "arc"})) {
        SCOPED_TRACE(path);
        const Bytes packed = test::sample(path).read();
        const Yaz0 yaz0 = read_yaz0(packed);
        const Rarc rarc = read_rarc(yaz0.data);
        EXPECT_TRUE(write_rarc(rarc) == yaz0.data);
        EXPECT_TRUE(path.find("synthetic") != std::string::npos || write_yaz0(yaz0) == packed);
        EXPECT_EQ(check(rarc).size(), 0U);
        for (const RarcEntry& entry : rarc.entries) {
            if (entry.name.bytes.ends_with(".stb")) {
                EXPECT_TRUE(write_stb(through_json(read_stb(entry.data))) == entry.data);
                ++scenes;
            } else if (entry.name.bytes.ends_with(".bmg")) {
                EXPECT_TRUE(write_bmg(through_json(read_bmg(entry.data))) == entry.data) << entry.name.bytes;
                ++texts;
            }
        }
    }
    EXPECT_EQ(scenes, 76U);
    EXPECT_EQ(texts, 5U);
}

TEST(Samples, SyntheticScenesComeBackThroughJson) {
    REQUIRE_SAMPLES();
    for (const std::string& path : test::samples_in("jstudio/synthetic", {"stb"})) {
        EXPECT_TRUE(write_stb(through_json(sample_scene(path))) == test::sample(path).read()) << path;
    }
}

TEST(Samples, CurvesEqualTheEngines) {
    REQUIRE_SAMPLES();
    const Stb stb = sample_scene("jstudio/synthetic/curves.stb");
    const nlohmann::json expected = expected_values("curves");
    ASSERT_EQ(expected["curves"].size(), 169U);
    for (const auto& curve : expected["curves"]) {
        for (std::size_t i = 0; i < expected["times"].size(); ++i) {
            ASSERT_NEAR(evaluate(stb, curve["index"], expected["times"][i]), curve["values"][i].get<double>(), 1e-9)
                << "curve " << curve["index"] << " at " << expected["times"][i];
        }
    }
}

/// An event as the expected files spell it, or null for one that they leave out.
nlohmann::json spelled(const Stb& stb, const Event& event) {
    if (event.is_data()) {
        const GameData data = *data_of(*event.paragraph);
        return {event.tick, event.block, "data", data.number(), to_hex(data.bytes)};
    }
    const std::uint32_t set = event.property();
    if (set == property::shape || set == property::animation || set == property::message) {
        return {event.tick, event.block, find_property(set)->name, word_of(*event.paragraph)};
    }
    if (std::get<Object>(stb.blocks[event.block]).kind == Kind::sound && set > property::position) {
        return {event.tick, event.block, fmt::format("p{}", set), event.paragraph->type & 31U,
                to_hex(event.paragraph->content)};
    }
    return nullptr;
}

void expect_values(const Performance& performance, const nlohmann::json& samples) {
    const std::vector<std::size_t> camera{21, 22, 23, 25, 26, 27, 39, 38, 40, 41};
    const std::vector<std::size_t> actor{9, 10, 11, 13, 14, 15, 17, 18, 19, 59, 75};
    for (const auto& sample : samples) {
        const std::size_t tick = sample["tick"];
        for (const auto& item : sample["blocks"].items()) {
            const std::vector<std::size_t>& slots = item.value().size() == camera.size() ? camera : actor;
            for (std::size_t i = 0; i < slots.size(); ++i) {
                ASSERT_EQ(performance.lane(std::stoul(item.key()), slots[i])->at(tick - 1),
                          item.value()[i].get<float>())
                    << "tick " << tick << ", block " << item.key() << ", property " << slots[i];
            }
        }
    }
}

TEST(Samples, PlaybackEqualsTheEngines) {
    REQUIRE_SAMPLES();
    std::vector<std::string> paths = test::samples_in("jstudio/pikmin2", {"szs"});
    paths.emplace_back("jstudio/synthetic/sequencing.stb");
    ASSERT_EQ(paths.size(), 76U);
    for (const std::string& path : paths) {
        SCOPED_TRACE(path);
        const Stb stb = sample_scene(path);
        const nlohmann::json expected = expected_values("playback/" + stem_of(path));
        const Performance performance = perform(stb, {.hold = 4, .clip_frames = 20}, Recording::everything);
        ASSERT_EQ(performance.ticks, expected["ticks"].get<std::size_t>());

        nlohmann::json held = nlohmann::json::array();
        for (std::size_t tick = 1; tick <= performance.ticks; ++tick) {
            if (performance.holds[tick - 1] > 0) {
                held.push_back(tick);
            }
        }
        nlohmann::json events = nlohmann::json::array();
        for (const Event& event : performance.events) {
            if (const nlohmann::json entry = spelled(stb, event); !entry.is_null()) {
                events.push_back(entry);
            }
        }
        EXPECT_EQ(held, expected["held_after"]);
        EXPECT_EQ(events, expected["events"]);
        expect_values(performance, expected["samples"]);
    }
}

} // namespace
} // namespace troupe::jstudio
