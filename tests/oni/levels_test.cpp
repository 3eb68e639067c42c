#include "core/bytes/bits.hpp"
#include "oni/examples.hpp"
#include "oni/level/checks.hpp"
#include "oni/level/instances_json.hpp"
#include "oni/level/linking.hpp"
#include "oni/level/patch.hpp"

namespace troupe::oni {
namespace {

using test::fails_with;

// In the header, and in a descriptor.
constexpr std::size_t instance_count_at = 0x14;
constexpr std::size_t data_block_at = 0x20;
constexpr std::size_t name_block_at = 0x28;
constexpr std::size_t tag_at = 0;
constexpr std::size_t offset_at = 4;
constexpr std::size_t size_at = 12;
constexpr std::size_t flags_at = 16;

/// A level whose words can be overwritten.
struct LevelBytes {
    explicit LevelBytes(const std::vector<InstanceFile>& files, Layout layout = Layout::pc)
        : bytes(write_instances(pack_level(files, "level0_A.dat", layout))) {}

    LevelBytes& set(std::size_t at, std::int64_t word) {
        store_integer(bytes[main_file], at, Kind::u32, word);
        return *this;
    }

    LevelBytes& describe(std::size_t index, std::size_t at, std::int64_t word) {
        return set(0x40 + 20 * index + at, word);
    }

    [[nodiscard]] Archive open() const {
        return {File("x.dat", bytes[0]), File("x.raw", bytes[1]), File("x.sep", bytes[2])};
    }

    [[nodiscard]] Archive with(const std::vector<InstanceFile>& files, std::uint32_t id = 3) const {
        const LevelFiles patched = patch_level(open(), files, id);
        return {patched[main_file].value(), patched[raw_file], patched[sep_file]};
    }

    FileSet bytes;
};

InstanceFile alone(const std::string& name, std::string_view fields = "{}") {
    return {.instances = {made(name, fields)}};
}

InstanceFile from_json_instances(std::string_view instances) {
    const Json json = parse_json(fmt::format(R"({{"schema": "troupe.oni/1", "instances": [{}]}})", instances));
    return instances_from_json(JsonView(json));
}

LevelBytes two_moves() {
    return LevelBytes({alone("TRAMa"), alone("TRAMb")});
}

TEST(Levels, DamagedTablesAreNamed) {
    const auto refused = [](const LevelBytes& level, std::string_view cause) {
        return fails_with(cause, [&] { std::ignore = level.open().load_all(); });
    };
    constexpr std::int64_t oni_version = 0x56523332;
    EXPECT_TRUE(refused(two_moves().set(8, 0x31335256), "x.dat: this level is big-endian"));
    EXPECT_TRUE(refused(two_moves().set(8, oni_version).set(instance_count_at, 0), "it holds no instance"));
    EXPECT_TRUE(
        refused(two_moves().set(8, oni_version).describe(0, flags_at, 2), "the subject, is only a placeholder"));
    EXPECT_TRUE(refused(two_moves().describe(1, offset_at, 0),
                        "TRAMb: it is no placeholder, but its descriptor gives it no data"));
    EXPECT_TRUE(refused(two_moves().describe(1, size_at, 0), "gives it no data"));
    EXPECT_EQ(two_moves().describe(0, flags_at, 2).describe(1, flags_at, 2).open().level_id(), 0U);
}

TEST(Levels, CheckFindsWhatTheTablesMiscount) {
    constexpr std::size_t names = 0x40 + 2 * 20;
    constexpr std::size_t types = names + std::size_t{2} * 8;
    EXPECT_TRUE(says(check_tables(two_moves().set(names, 2).open()), "lists instance 2, which has no name"));
    EXPECT_TRUE(says(check_tables(two_moves().describe(0, flags_at, 1).open()), "lists instance 0, which has no name"));
    EXPECT_TRUE(says(check_tables(two_moves().set(names, 1).open()), "lists 1 of the 2 names"));
    EXPECT_TRUE(says(check_tables(two_moves().set(types + 12, 5).open()), "counts 5 of TRAM, but it has 2"));
    EXPECT_TRUE(says(check_tables(two_moves().set(types + 8, 0x58585858).open()), "counts 0 of TRAM, but it has 2"));
}

TEST(Levels, PatchingRefusesWhatWouldBreakTheLevel) {
    const auto refused = [](const LevelBytes& level, const InstanceFile& file, std::string_view cause) {
        return fails_with(cause, [&] { std::ignore = level.with({file}); });
    };
    InstanceFile list = alone("TRACa");
    set_integer(list.instances[0], "parent", id_of(9));
    EXPECT_TRUE(refused(two_moves(), list, "TRACa: /parent links to no instance"));
    EXPECT_TRUE(fails_with("/parent links to no instance", [&] { std::ignore = join({&list, 1}); }));
    const std::uint32_t link = link_to(list, "XXXXa");
    set_integer(list.instances[0], "parent", link);
    EXPECT_TRUE(refused(two_moves(), list, "it links to \"XXXXa\", but Oni has no type XXXX"));
    EXPECT_TRUE(refused(two_moves().describe(0, tag_at, 0x54524143), alone("TRAMa"),
                        "the level's \"TRAMa\" is a TRAC, not a TRAM"));
    EXPECT_TRUE(refused(two_moves(), alone("TRAM" + std::string(60, 'x')), "the game has room for 63 characters"));
    EXPECT_TRUE(refused(two_moves().set(data_block_at, 0x20), alone("TRAMa", R"({"hard_pause": 3})"),
                        "its tables and instances overlap"));

    const LevelBytes mac({alone("TRAMa")}, Layout::mac);
    EXPECT_TRUE(fails_with("the level's .sep file is missing", [&] {
        std::ignore = patch_level(Archive(File("x", mac.bytes[0]), File("x", mac.bytes[1]), {}), {}, 3);
    }));
}

TEST(Levels, BytesThatTwoInstancesShareAreNeverOverwritten) {
    const InstanceFile paused = alone("TRAMa", R"({"hard_pause": 3})");
    const Archive patched = two_moves().describe(1, offset_at, 8).with({paused, alone("TRAMa")});
    EXPECT_EQ(integer_of(patched.load(0), "hard_pause"), 3);
    EXPECT_EQ(integer_of(patched.load(1), "hard_pause"), 0);

    // Flag 4 says that an instance's bytes are another's.
    const Archive own = two_moves().describe(0, flags_at, 4).with({paused});
    EXPECT_EQ(own.descriptors[0].head.flags, 0U);
    EXPECT_GT(own.descriptors[0].offset, own.descriptors[1].offset);
}

TEST(Levels, ALevelWithItsNamesFirstIsPatchedToo) {
    LevelBytes level = two_moves();
    Bytes& dat = level.bytes[main_file];
    const Archive old = level.open();
    const std::uint32_t start = old.blocks[data_block];
    dat.resize(round_up(dat.size(), alignment));
    std::rotate(dat.begin() + start, dat.begin() + old.blocks[name_block], dat.end());
    level.set(name_block_at, start).set(data_block_at, start + alignment);

    const InstanceFile body = unpack(example("TRBSrivet"), 0);
    const Archive patched = level.with({body, example("TRACrivet")}, 5);
    EXPECT_TRUE(check_tables(patched).empty());
    EXPECT_EQ(patched.level_id(), 5U);
    EXPECT_TRUE(patched.load(1) == made("TRAMb"));
    EXPECT_TRUE(unpack(patched, 2).instances == body.instances);
}

TEST(Levels, ANameThatStandsTwiceMeansTheOneWithData) {
    constexpr std::size_t name_at = 8;
    const InstanceFile paused = alone("TRAMa", R"({"hard_pause": 3})");
    const Archive first = two_moves().describe(1, name_at, 0).with({paused}, 5);
    EXPECT_EQ(integer_of(first.load(0), "hard_pause"), 3);
    const Archive second = two_moves().describe(1, name_at, 0).describe(0, flags_at, 2).with({paused}, 5);
    EXPECT_EQ(integer_of(second.load(1), "hard_pause"), 3);
    EXPECT_EQ(second.level_id(), 5U);
}

TEST(Levels, APartMustBeWhatItsFieldsSay) {
    const auto refused = [](const Instance& instance, std::string_view cause) {
        return fails_with(cause, [&] { std::ignore = write_instances({.instances = {instance}}); });
    };
    Instance script = new_instance("BINA", "BINAa");
    store_integer(script.data, 8, Kind::u32, 4);
    script.parts["0xC"] = Bytes(3);
    EXPECT_TRUE(refused(script, "BINAa: its part 0xC has 3 bytes, which is not what its fields say"));
    script.parts = {{"0xC", Bytes(4)}, {"0x10", Bytes(1)}};
    EXPECT_TRUE(refused(script, "it has a part that a BINA does not have"));
    script.parts.clear();
    store_integer(script.data, 0xC, Kind::u32, 64);
    EXPECT_TRUE(refused(script, "its part 0xC has 0 bytes"));
    Instance subtitles = new_instance("SUBT", "SUBTa");
    subtitles.parts["0x18"] = to_bytes("no end");
    EXPECT_TRUE(refused(subtitles, "its part 0x18 has 6 bytes"));
    EXPECT_TRUE(refused({"TRAMS", "TRAMSa", Instance::placeholder}, "a tag has four characters"));
}

TEST(Levels, AnEmptyPartStaysInsideTheFileThatItMovesTo) {
    constexpr std::size_t attacks_at = 0x14;
    LevelBytes level = two_moves();
    level.set(level.open().blocks[data_block] + attacks_at, 900'000);
    EXPECT_EQ(load_integer(unpack(level.open(), 0).instances[0].data, attacks_at, Kind::u32), 32);
}

TEST(Levels, TheMacLayoutPrefersPixelsInTheRaw) {
    const InstanceFile texture =
        alone("TXMPa", R"({"width": 1, "height": 1, "format": "rgba", "pixels": [["01020304"]]})");
    LevelBytes level({texture}, Layout::mac);
    level.bytes[raw_file].resize(64, 9);
    level.set(level.open().blocks[data_block] + field_of("TXMP", "pixels").offset, 32);
    EXPECT_EQ(level.open().load(0).parts.at("pixels"), Bytes(4, 9));
}

TEST(InstanceJson, KeepsWhatHasNoName) {
    InstanceFile file = alone("TRACa");
    set_integer(file.instances[0], "parent", 0x7F00);
    file.instances[0].flags = 0x100000;
    file.instances.push_back(new_instance("TRAC", "#0"));
    const Json json = to_json(file);
    EXPECT_EQ(json["instances"][0]["parent"], 0x7F00);
    EXPECT_EQ(json["instances"][0]["descriptor_flags"], 0x100000);
    EXPECT_TRUE(instances_from_json(JsonView(json)).instances == file.instances);
}

TEST(InstanceJson, PaddingForWhatIsGoneIsPassedOver) {
    EXPECT_TRUE(from_json_instances(R"({"name": "TRAMa", "padding": {"attacks": [[0, "ff"]], "data": [[9000, "ff"]]}})")
                    .instances == alone("TRAMa").instances);
}

TEST(InstanceJson, AMistakeIsNamed) {
    const auto refused = [](std::string_view instances, std::string_view cause) {
        return fails_with(cause, [&] { from_json_instances(instances); });
    };
    constexpr std::string_view texture = R"({{"name": "TXMPa", "width": 2, "height": 1, "format": {}, "pixels": {}}})";
    EXPECT_TRUE(refused(fmt::format(texture, 7, R"([["00"]])"),
                        "/pixels/0/0: this row has 1 bytes, but its width and format need 8"));
    EXPECT_TRUE(refused(fmt::format(texture, 7, R"("00")"), "/instances/0/pixels"));
    EXPECT_TRUE(refused(fmt::format(texture, 5, "[]"), "its pixel format is 5"));
    const Json steps{{"name", "TRAMa"}, {"footsteps", std::vector(256, Json::object())}};
    EXPECT_TRUE(refused(format_json(steps), "256 footsteps are more than the format can count"));
}

} // namespace
} // namespace troupe::oni
