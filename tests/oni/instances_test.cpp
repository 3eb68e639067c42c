#include "oni/examples.hpp"
#include "oni/level/instances_json.hpp"
#include "oni/level/linking.hpp"
#include "oni/motion/keys.hpp"
#include "oni/templates/fields_json.hpp"
#include "oni/texture/texture.hpp"

#include <rapidcheck.h>

namespace troupe::oni {
namespace {

std::size_t below(std::size_t end) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, end));
}

Bytes noise(std::size_t size) {
    std::uint32_t state = *rc::gen::arbitrary<std::uint32_t>();
    Bytes bytes(size);
    for (std::uint8_t& byte : bytes) {
        state = state * 1664525U + 1013904223U;
        byte = static_cast<std::uint8_t>(state >> 24U);
    }
    return bytes;
}

Bytes any_rotations(Instance& tram) {
    set_integer(tram, "key_size", *rc::gen::element(3, 4, 6, 8, 16));
    set_integer(tram, "bone_count", *rc::gen::element(1, 3, 19));
    const KeyFormat& format = key_format(tram);
    std::vector<Stream> streams(static_cast<std::size_t>(integer_of(tram, "bone_count")));
    for (Stream& stream : streams) {
        for (std::uint32_t frame = 0; frame < integer_of(tram, "frames"); ++frame) {
            if (frame == 0 || frame + 1 == integer_of(tram, "frames") || below(2) == 0) {
                const auto value = static_cast<float>(format.least) +
                                   static_cast<float>(below(static_cast<std::size_t>(format.most - format.least) + 1));
                stream.push_back(
                    {frame, {value, static_cast<float>(format.most), static_cast<float>(format.least), 1}});
            }
        }
    }
    return write_rotations(format, streams);
}

void add_any_part(Instance& instance, const Field& field) {
    std::size_t count =
        field.shape == Shape::part_per_frame ? static_cast<std::size_t>(integer_of(instance, "frames")) : 1;
    if (field.shape == Shape::part) {
        count = below(4);
        store_integer(instance.data, field.count_offset, field.count_kind, static_cast<std::int64_t>(count));
    }
    store_integer(instance.data, field.offset, Kind::u32, 0);
    if (field.kind == Kind::rotations) {
        instance.parts["rotations"] = any_rotations(instance);
    } else if (field.kind == Kind::pixels) {
        store_integer(instance.data, field.offset + 4, Kind::u32, 0);
        set_integer(instance, "format", *rc::gen::element(0, 1, 2, 7, 8, 9));
        set_integer(instance, "width", 1 + static_cast<std::int64_t>(below(9)));
        set_integer(instance, "height", 1 + static_cast<std::int64_t>(below(9)));
        instance.parts["pixels"] = noise(pixel_bytes(instance));
    } else if (count > 0 && below(4) > 0) {
        instance.parts[std::string(field.key)] = noise(count * field.size);
    }
}

/// Every byte that doesn't give the instance its shape is random, padding and text included.
Instance any_instance(std::string_view tag, std::size_t index, std::size_t count) {
    const Template& described = *find_template(tag);
    const Field& last = described.fields.back();
    const std::size_t elements = last.shape == Shape::list ? below(4) : 0;
    Instance instance = new_instance(tag, index == 0 || below(2) == 0 ? fmt::format("{}é/{}", tag, index) : "");
    instance.data = noise(described.size + elements * last.size + below(40));
    std::fill_n(instance.data.begin(), id_bytes, 0);
    if (last.shape == Shape::list) {
        store_integer(instance.data, last.count_offset, last.count_kind, static_cast<std::int64_t>(elements));
    }
    for (const LinkSite& site : links_of(instance)) {
        store_integer(instance.data, site.offset, Kind::link, below(4) == 0 ? 0 : id_of(below(count)));
    }
    if (tag == "TRAM") {
        set_integer(instance, "frames", 1 + static_cast<std::int64_t>(below(6)));
    }
    for (const Field* part : part_fields(tag)) {
        add_any_part(instance, *part);
    }
    return instance;
}

InstanceFile any_file() {
    static const std::vector<std::string_view> tags =
        split("TRAM TRAM TXMP TRBS TRCM TRGA TRTA TRIA TRMA M3GM PNTA VCRA TXCA IDXA TRAC TRSC TRAS ONCC ONCV ONCP "
              "ONIA CBPM CBPI",
              ' ');
    InstanceFile file{*rc::gen::element(Container::oni, Container::level), *rc::gen::element(Layout::pc, Layout::mac),
                      *rc::gen::arbitrary<std::uint32_t>()};
    const std::size_t count = 1 + below(4);
    while (file.instances.size() < count) {
        file.instances.push_back(any_instance(tags[below(tags.size())], file.instances.size(), count + 1));
    }
    file.instances.push_back(new_placeholder("MtrlCloth"));
    return file;
}

InstanceFile through_json(const InstanceFile& file) {
    const Json json = parse_json(format_json(to_json(file)));
    return instances_from_json(JsonView(json));
}

TEST(Instances, AnyDocumentSurvivesBytesAndJson) {
    EXPECT_TRUE(rc::check("round trip", [] {
        const InstanceFile file = any_file();
        RC_ASSERT(reread(write_instances(file)) == file);
        RC_ASSERT(through_json(file) == file);
        std::ignore = check(file);
    }));
}

TEST(Instances, DamagedBytesAreRefusedOrKept) {
    EXPECT_TRUE(rc::check("damage", [] {
        FileSet bytes = write_instances(any_file());
        bytes[0][below(std::min<std::size_t>(bytes[0].size(), 400))] = static_cast<std::uint8_t>(below(256));
        std::optional<InstanceFile> file;
        try {
            file = reread(bytes);
        } catch (const Error&) {
            return;
        }
        RC_ASSERT(write_instances(*file)[0] == bytes[0]);
        std::ignore = check(*file);
    }));
}

/// A level as Bungie's tools leave one: sizes rounded up, `AD DE` in all that is unused, and a type that isn't known.
FileSet retail_level() {
    InstanceFile level =
        pack_level(std::array{example("TRAMrivet_punch"), example("TRBSrivet")}, "level1_Final.dat", Layout::pc);
    level.instances.push_back(new_instance("IDXA", "WXYZenvironment"));
    for (Instance& instance : level.instances) {
        while (instance.data.size() % 32 != 0) {
            instance.data.push_back(instance.data.size() % 2 == 0 ? 0xAD : 0xDE);
        }
    }
    FileSet bytes = write_instances(level);
    std::copy_n("ZYXW", 4, &bytes[0][header::size + header::descriptor_size * (level.instances.size() - 1)]);
    std::fill_n(&bytes[0][0x30], 16, 0xAD);
    std::fill_n(bytes[1].begin(), 32, 0xDE);
    bytes[1].resize(bytes[1].size() + 100, 0x77);
    return bytes;
}

TEST(Instances, RetailPaddingAndUnknownTypesAreKept) {
    const FileSet bytes = retail_level();
    InstanceFile level = through_json(reread(bytes));
    EXPECT_EQ(write_instances(level), bytes);

    set_integer(level.instances[0], "hard_pause", 7);
    const FileSet edited = write_instances(level);
    EXPECT_EQ(differences(edited[0], bytes[0], 0).size(), 1U);
    EXPECT_EQ(edited[1], bytes[1]);
}

TEST(Instances, AnUnknownTypeIsNeverMoved) {
    InstanceFile level = reread(retail_level());
    EXPECT_TRUE(test::fails_with("no type WXYZ",
                                 [&] { std::ignore = pack_level(std::array{level}, "level0_x.dat", Layout::pc); }));
    level.instances[0].name += "longer";
    EXPECT_TRUE(test::fails_with("no type WXYZ", [&] { std::ignore = write_instances(level); }));
}

TEST(Instances, AnEditOutlastsThePaddingUnderIt) {
    InstanceFile file = example("TRAMrivet_punch");
    std::copy_n("hit\0junk", 8, &file.instances[0].data[0x140]);
    Json json = to_json(file);
    json["instances"][0]["impact"] = "long name";
    EXPECT_EQ(get_field(instances_from_json(JsonView(json)).instances[0], "impact"), "long name");
}

TEST(Instances, StreamsThatShareBytesSurviveJson) {
    InstanceFile file = example("TRAMrivet_idle");
    Bytes& part = file.instances[0].parts.at("rotations");
    store_integer(part, 2, Kind::u16, load_integer(part, 0, Kind::u16));
    EXPECT_EQ(through_json(file), file);
}

TEST(Instances, TheChecksumsAddUpToBothHeaders) {
    std::array<std::uint64_t, 2> sums{};
    std::uint64_t order = 0;
    for (const Template& type : all_templates()) {
        ++order;
        sums = {sums[0] + order * type.checksum, sums[1] + order * type.mac_checksum};
    }
    EXPECT_EQ(sums[0], 0x0003BCDF33DC271FU);
    EXPECT_EQ(sums[1], 0x0003BCDF23C13061U);
}

TEST(Instances, LevelIdsFollowTheFileName) {
    EXPECT_EQ(level_id_of("a/level3_Final.dat"), 0x06000001U);
    EXPECT_EQ(level_id_of("level0_alpha.dat"), 0xDDU);
    EXPECT_EQ(level_id_of("level0_mod_v1.2.dat"), 0x18FU);
    for (const char* wrong : {"mymod.dat", "level_x.dat", "level0_.dat", "level128_x.dat"}) {
        EXPECT_FALSE(level_id_of(wrong)) << wrong;
    }
}

TEST(Instances, OnlyTheTablesAndTheWantedInstanceAreRead) {
    struct Counting : Source {
        Bytes bytes;
        mutable std::size_t asked = 0;
        [[nodiscard]] std::uint64_t size() const override { return bytes.size(); }
        void read(std::uint64_t offset, std::span<std::uint8_t> into) const override {
            asked += into.size();
            std::copy_n(bytes.begin() + static_cast<std::ptrdiff_t>(offset), into.size(), into.begin());
        }
    };
    const FileSet bytes = retail_level();
    const auto source = std::make_shared<Counting>();
    source->bytes = bytes[0];
    const Archive level(File("level1_Final.dat", source), File("level1_Final.raw", bytes[1]), std::nullopt);
    EXPECT_EQ(unpack(level, 0).instances[0].parts, example("TRAMrivet_punch").instances[0].parts);
    EXPECT_LT(source->asked, bytes[0].size() / 10);
}

} // namespace
} // namespace troupe::oni
