#include "evilengine/helpers.hpp"
#include "evilengine/hip/asset_names.hpp"

#include <rapidcheck.h>

namespace troupe::evilengine {
namespace {

using Codes = std::vector<std::string>;

Archive small_archive() {
    Archive archive = new_archive(Game::bfbb, Platform::gamecube);
    add_asset(archive, 2, "TEXT", "second", hex("0102030405"));
    add_asset(archive, 1, "TEXT", "first", hex("06"));
    add_asset(archive, 3, "SNDS", "third", hex("0708"));
    return reread(archive);
}

std::vector<std::string> studio_archives() {
    const Bytes sources = test::sample("heavy-iron/SOURCES.tsv").read();
    std::vector<std::string> paths;
    for (const std::string_view line : split(as_text(sources), '\n')) {
        const std::string_view path = line.substr(0, line.find('\t'));
        if (trimmed(line).ends_with("\tstudio") && !path.ends_with(".jaw")) {
            paths.push_back("heavy-iron/" + std::string(path));
        }
    }
    return paths;
}

TEST(AssetId, MatchesTheGames) {
    EXPECT_EQ(asset_id(""), 0U);
    EXPECT_EQ(asset_id("sbdb027"), 0x208D15F8U);
    EXPECT_EQ(asset_id("DB06.jaw data"), 0xAD41EC68U);
    EXPECT_EQ(asset_id("a{|}~`"), 0x26636551U);
}

TEST(AssetChecksum, IsCrc32Mpeg2) {
    EXPECT_EQ(asset_checksum(as_bytes("123456789")), 0x0376E6E7U);
    EXPECT_EQ(asset_checksum({}), 0xFFFFFFFFU);
}

TEST(Archive, EverySampleIsSavedUnchanged) {
    REQUIRE_SAMPLES();
    const std::vector<std::string> paths = test::samples_in("heavy-iron", {"hip", "hop"});
    EXPECT_EQ(paths.size(), 137U);
    for (const std::string& path : paths) {
        const File file = test::sample(path);
        EXPECT_TRUE(write_archive(read_archive(file)) == file.read()) << path;
    }
}

TEST(Archive, StudioSamplesAreRebuiltFromTheirAssetsAlone) {
    REQUIRE_SAMPLES();
    EXPECT_EQ(studio_archives().size(), 18U);
    for (const std::string& path : studio_archives()) {
        const File file = test::sample(path);
        Archive archive = read_archive(file);
        archive.layout.reset();
        std::reverse(archive.assets.begin(), archive.assets.end());
        for (Asset& asset : archive.assets) {
            asset.offset = asset.plus = asset.checksum = 0xBAD;
        }
        for (Block& block : archive.blocks.at(1).children) {
            std::fill_n(block.fields.begin(), block.tag == "PCNT" ? block.fields.size() : 0, 0);
        }
        repack(archive);
        EXPECT_TRUE(write_archive(archive) == file.read()) << path;
    }
}

TEST(Archive, AnEditKeepsAllElseInEverySample) {
    REQUIRE_SAMPLES();
    for (const std::string& path : test::samples_in("heavy-iron", {"hip", "hop"})) {
        const Archive before = read_archive(test::sample(path));
        Archive edited = before;
        add_asset(edited, 0x7E57, "TEXT", "new", hex("010203"));
        const Archive after = reread(edited);
        ASSERT_EQ(after.assets.size(), before.assets.size() + 1) << path;
        auto kept = after.assets.begin();
        for (Asset asset : before.assets) {
            kept += kept->id == 0x7E57 ? 1 : 0;
            asset.offset = kept->offset;
            asset.plus = kept->plus;
            ASSERT_TRUE(asset == *kept++) << path << ": " << asset.name;
        }
        EXPECT_EQ(after.game, before.game) << path;
        EXPECT_EQ(after.platform, before.platform) << path;
        for (const Finding& finding : check(after)) {
            EXPECT_TRUE(finding.code == "hip.stale-checksum" || finding.code == "hip.no-layer") << finding.message;
        }
    }
}

TEST(Archive, PadsEachAssetForTheNextAndEachLayerToASector) {
    const Archive archive = small_archive();
    const Asset& first = *archive.find(2);
    EXPECT_EQ(first.offset % 32, 0U);
    EXPECT_EQ(first.plus, 11U);
    EXPECT_EQ(archive.find(1)->offset, first.offset + 16);
    EXPECT_EQ(archive.find(1)->plus, 0U);
    EXPECT_EQ(archive.find(3)->offset, first.offset + 32);
    EXPECT_EQ(layer_name(archive.game, archive.layers.at(1).type), "SRAM");
    EXPECT_EQ(archive.layers.at(1).type, 6U);
    EXPECT_TRUE(check(archive).empty());
}

TEST(Archive, KeepsUnknownBlocksAtEveryLevel) {
    Archive archive = small_archive();
    const Block stranger{"ODDS", hex("CAFE01")};
    archive.blocks.push_back(stranger);
    archive.blocks[1].children.push_back(stranger);
    archive.blocks[2].children[0].children.push_back({"ODDS", hex("02"), {}, 2});
    archive.blocks[3].children.push_back(stranger);
    archive.assets[0].blocks.insert(archive.assets[0].blocks.begin(), stranger);
    archive.layers[0].blocks.push_back(stranger);
    archive.trailer = Bytes(5);
    lay_out(archive);
    EXPECT_TRUE(reread(archive) == archive);
}

TEST(Archive, KeepsAStrayByteInANamesPadding) {
    Bytes bytes = write_archive(small_archive());
    bytes.at(as_text(bytes).find("second") + sizeof "second") = 'x';
    const Archive archive = read_archive(File("stray.HIP", bytes));
    EXPECT_EQ(archive.find(2)->name, "second");
    EXPECT_TRUE(write_archive(archive) == bytes);
}

TEST(Archive, RefusesEveryTruncation) {
    const Bytes bytes = write_archive(small_archive());
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        const File cut("cut.HIP", to_bytes(ByteView(bytes).first(size)));
        EXPECT_TRUE(test::fails_with("cut.HIP: ", [&] { static_cast<void>(read_archive(cut)); })) << size;
    }
}

TEST(Archive, WhateverSurvivesDamageIsSavedToAnEqualDocument) {
    const Bytes bytes = write_archive(small_archive());
    std::size_t refused = 0;
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        Bytes damaged = bytes;
        damaged[at] ^= at % 2 == 0 ? 0x80 : 0x04;
        std::optional<Archive> archive;
        try {
            archive = read_archive(File("damaged.HIP", damaged));
        } catch (const Error&) {
            ++refused;
            continue;
        }
        static_cast<void>(check(*archive));
        EXPECT_TRUE(reread(*archive) == *archive) << at;
    }
    EXPECT_GT(refused, 50U);
}

TEST(Archive, RefusesAStaleLayout) {
    Archive archive = small_archive();
    archive.assets[0].name = "a name that moves all the data";
    EXPECT_TRUE(test::fails_with("since it was laid out", [&] { static_cast<void>(write_archive(archive)); }));
}

TEST(Archive, GeneratedOnesRoundTrip) {
    EXPECT_TRUE(rc::check([] {
        Archive archive = new_archive(*rc::gen::element(Game::scooby, Game::bfbb, Game::tssm, Game::rotu),
                                      *rc::gen::element(Platform::gamecube, Platform::xbox, Platform::ps2));
        for (const AssetId id : *rc::gen::resize(12, rc::gen::arbitrary<std::set<AssetId>>())) {
            add_asset(archive, id, *rc::gen::element<std::string>("TEXT", "MODL", "SNDS", "RWTX"),
                      *rc::gen::container<std::string>(rc::gen::inRange('!', '~')), *rc::gen::arbitrary<Bytes>());
        }
        lay_out(archive);
        RC_ASSERT(reread(archive) == archive);
        RC_ASSERT(check(archive).empty());
    }));
}

TEST(ArchiveCheck, FindsEachFault) {
    const auto codes_after = [](const std::function<void(Archive&)>& damage) {
        Archive archive = small_archive();
        damage(archive);
        return test::codes_of(check(archive));
    };
    EXPECT_EQ(codes_after([](Archive& a) { a.layers[0].assets.push_back(9); }), Codes{"hip.missing-asset"});
    EXPECT_EQ(codes_after([](Archive& a) { a.layers[1].assets.push_back(1); }), Codes{"hip.listed-twice"});
    EXPECT_EQ(codes_after([](Archive& a) { a.layers[1].assets.clear(); }), Codes{"hip.no-layer"});
    EXPECT_EQ(codes_after([](Archive& a) { a.layers.emplace_back(); }), Codes{"hip.wrong-count"});
    EXPECT_EQ(codes_after([](Archive& a) { a.assets[1].plus = 0; }), Codes{"hip.layer-gap"});
    EXPECT_EQ(codes_after([](Archive& a) { a.assets[2].offset -= 31; }), Codes{"hip.overlap"});
    EXPECT_EQ(codes_after([](Archive& a) { a.assets[2].checksum = 0; }), Codes{"hip.stale-checksum"});
    EXPECT_EQ(codes_after([](Archive& a) { a.assets[2].id = 1; }), (Codes{"hip.duplicate-id", "hip.missing-asset"}));
}

TEST(AssetNames, FileNamesLeadBackToTheirAsset) {
    AssetNames names;
    const auto stored =
        std::to_array<std::string_view>({"Plain", "twin", "TWIN", "../up", "CON", "", ".dot", "00000001"});
    for (AssetId id = 0; id < stored.size(); ++id) {
        names.add(id + 10, stored[id]);
    }
    for (AssetId id = 10; id < 10 + stored.size(); ++id) {
        EXPECT_EQ(names.find(names.file_name(id)), id) << names.file_name(id);
    }
    EXPECT_EQ(names.file_name(10), "Plain");
    EXPECT_EQ(names.file_name(11), "twin [0000000B]");
    EXPECT_EQ(names.find("pLAIN"), 10U);
    EXPECT_TRUE(test::fails_with("give the ID", [&] { static_cast<void>(names.find("twin")); }));

    names.add(0xF2239CA1, "checkpoint_idle");
    EXPECT_EQ(names.find("checkpoint_idle.anm"), 0xF2239CA1);
}

} // namespace
} // namespace troupe::evilengine
