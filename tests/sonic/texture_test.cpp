#include "core/bytes/bits.hpp"
#include "image/dreamcast.hpp"
#include "sonic/texture/pack.hpp"
#include "sonic/texture/prs.hpp"
#include "sonic/texture/pvm.hpp"
#include "support/support.hpp"

#include <rapidcheck.h>

namespace troupe::sonic {
namespace {

template <class T> T pick(T least, T most) {
    return *rc::gen::resize(100, rc::gen::inRange<T>(least, static_cast<T>(most + 1)));
}

Bytes some_bytes(std::size_t count) {
    std::uint32_t state = pick<std::uint32_t>(0, 1'000'000);
    Bytes bytes(count);
    std::generate(bytes.begin(), bytes.end(),
                  [&] { return static_cast<std::uint8_t>((state = state * 1664525 + 1013904223) >> 24U); });
    return bytes;
}

/// Opaque, cut out or translucent.
image::Image some_picture() {
    image::Image picture{"", 8U << pick(0U, 2U), 8U << pick(0U, 2U)};
    picture.rgba = some_bytes(std::size_t{picture.width} * picture.height * 4);
    const int kind = pick(0, 2);
    for (std::size_t i = 3; kind < 2 && i < picture.rgba.size(); i += 4) {
        picture.rgba[i] = kind == 0 || picture.rgba[i] > 127 ? 255 : 0;
    }
    return picture;
}

bool is_same_texture(const Texture& a, const Texture& b) {
    return a.name == b.name && a.file.path() == b.file.path() && a.file.read() == b.file.read() &&
           a.global_index == b.global_index && a.replaced_size == b.replaced_size;
}

TEST(Prs, ReadsEachKindOfCopy) {
    // Two literals, a near copy of 3 from 2 back, a far copy of 4 from 5 back, a long one of 11 from 1 back, the end.
    const Bytes stream{0b1010'0011, 'a', 'b', 0xFE, 0xDA, 0xFF, 0b1010, 0xF8, 0xFF, 10, 0, 0};
    EXPECT_EQ(as_text(unpack_prs(stream)), "ababa"
                                           "abab"
                                           "bbbbbbbbbbb");
    EXPECT_TRUE(test::fails_with("no end mark", [&] { (void)unpack_prs(ByteView(stream).first(10)); }));
    EXPECT_TRUE(test::fails_with("reaches back 2 bytes", [] { (void)unpack_prs(Bytes{1, 'a', 0xFE}); }));
}

TEST(Prs, UnpacksToWhatWasPacked) {
    EXPECT_TRUE(rc::check([] {
        // Repeats from every kind of distance, the edges of both windows among them.
        Bytes data = some_bytes(*rc::gen::element<std::size_t>(0, 1, 2, 300, 8200));
        for (int part = pick(0, 12); part > 0 && !data.empty(); --part) {
            const auto back =
                std::min(*rc::gen::element<std::size_t>(1, 3, 255, 256, 257, 8191, 8192, 8193), data.size());
            for (auto count = *rc::gen::element(1, 2, 3, 5, 6, 9, 10, 256, 257); count > 0; --count) {
                data.push_back(data[data.size() - back]);
            }
            data.push_back(some_bytes(1)[0]);
        }
        RC_ASSERT(unpack_prs(pack_prs(data)) == data);
    }));
    EXPECT_LT(pack_prs(Bytes(25'600, 7)).size(), 350U);
}

TEST(Pvr, KeepsEachChannelToItsBits) {
    EXPECT_TRUE(rc::check([] {
        const image::Image picture = some_picture();
        const image::PvrPicture format = image::pvr_format_for(picture, pick(0, 1) == 1);
        const image::Image back = image::decode_pvr(image::encode_pvr(picture, format), format);
        const int half_step = format.pixel_format == 2 ? 8 : 5;
        RC_ASSERT(std::equal(picture.rgba.begin(), picture.rgba.end(), back.rgba.begin(), back.rgba.end(),
                             [&](int a, int b) { return std::abs(a - b) <= half_step; }));
        RC_ASSERT(image::decode_pvr(image::encode_pvr(back, format), format).rgba == back.rgba);
    }));
}

TEST(Pvm, ReadsBackWhatWasWritten) {
    EXPECT_TRUE(rc::check([] {
        Pvm pvm{.console = static_cast<Console>(pick(0, 1)), .flags = pick<std::uint16_t>(0, 0x10F)};
        for (int i = pick(0, 2); i > 0; --i) {
            add_texture(pvm, {std::string(pick<std::size_t>(1, 28), 'n'),
                              File("", image::write_stored_png(some_picture())), pick(0U, 99'999U)});
            pvm.entries.back().before = File("", pick(0, 1) == 0 ? Bytes{} : Bytes{'M', 'D', 'L', 'N', 1, 0, 0, 0, 9});
        }
        pvm.tail = File("", some_bytes(pick<std::size_t>(0, 9)));
        const Bytes bytes = write_pvm(pvm, "").read();
        const Pvm back = read_pvm(File("", bytes));
        RC_ASSERT(write_pvm(back, "").read() == bytes);
        const std::vector<Texture> textures = textures_of(back);
        RC_ASSERT(textures.size() == pvm.entries.size());
        for (std::size_t i = 0; i < textures.size(); ++i) {
            RC_ASSERT(back.entries[i].chunk.read() == pvm.entries[i].chunk.read());
            RC_ASSERT(textures[i].name == ((pvm.flags & Pvm::names) != 0 ? pvm.entries[i].name : std::to_string(i)));
            RC_ASSERT(textures[i].global_index.value_or(0) ==
                      ((pvm.flags & Pvm::global_indices) != 0 ? pvm.entries[i].global_index : 0));
        }
    }));
}

TEST(Pvm, SamplesAreWrittenAsTheyWereRead) {
    REQUIRE_SAMPLES();
    const std::vector<std::string> paths = test::samples_in("sonic-dubbing/textures", {"pvm"});
    ASSERT_EQ(paths.size(), 3U);
    for (const std::string& path : paths) {
        EXPECT_EQ(write_pvm(read_pvm(test::sample(path)), "").read(), test::sample(path).read()) << path;
    }
}

/// A folder in which every picture exists.
struct AnyPictures : FileStore {
    [[nodiscard]] std::optional<File> find(const std::string& path) const override { return File(path, Bytes()); }
    [[nodiscard]] bool is_folder(const std::string& /*path*/) const override { return false; }
    [[nodiscard]] std::vector<std::string> list(const std::string& /*folder*/, bool /*recursive*/) const override {
        return {};
    }
};

TEST(TexturePack, ReadsBackTheIndexThatWasWritten) {
    EXPECT_TRUE(rc::check([] {
        std::vector<Texture> textures;
        for (int i = pick(0, 4); i > 0; --i) {
            const auto name = *rc::gen::element<std::string>("eye", "#1", "a b", "глаз", "7", "a.b", "8x8");
            textures.push_back({name, File(name + ".png", Bytes()), *rc::gen::arbitrary<std::uint32_t>(),
                                pick(0, 1) == 0 ? std::nullopt : std::optional(TextureSize{pick(0U, 999U), 64})});
        }
        const std::vector<Texture> back = read_pack(File("pack/index.txt", write_pack_index(textures)), AnyPictures());
        RC_ASSERT(std::equal(textures.begin(), textures.end(), back.begin(), back.end(), is_same_texture));
    }));
}

TEST(Pvmx, ReadsBackWhatWasWritten) {
    EXPECT_TRUE(rc::check([] {
        std::vector<Texture> textures;
        for (int i = pick(0, 4); i > 0; --i) {
            const std::string name(pick<std::size_t>(1, 40), 'n');
            textures.push_back({name, File(name + ".png", some_bytes(pick<std::size_t>(0, 50))),
                                pick(0, 1) == 0 ? std::nullopt : std::optional(pick(0U, 99'999U)),
                                pick(0, 1) == 0 ? std::nullopt : std::optional(TextureSize{pick(0U, 999U), 64})});
        }
        const std::vector<Texture> back = read_pvmx(write_pvmx(textures, ""));
        RC_ASSERT(std::equal(textures.begin(), textures.end(), back.begin(), back.end(), is_same_texture));
    }));
}

} // namespace
} // namespace troupe::sonic
