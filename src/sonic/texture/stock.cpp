#include "sonic/texture/stock.hpp"

#include "core/text/names.hpp"
#include "sonic/head/head.hpp"

namespace troupe::sonic {
namespace {

struct StockHead {
    Provenance provenance;
    std::set<std::uint32_t> textures;
};

const std::vector<StockHead>& stock_heads() {
    static const std::vector<StockHead> heads{
        {{Character::sonic, Release::pc}, {0, 1, 2, 6, 8, 10}},
        {{Character::sonic, Release::dreamcast}, {0, 5, 7, 8, 11, 25, 26, 27}},
        {{Character::tails, Release::pc}, {6, 7, 8, 9, 10, 14}},
        {{Character::tails, Release::dreamcast}, {3, 4, 16, 17, 19, 20}},
        {{Character::amy, Release::pc}, {6, 7, 8, 14, 15, 30, 31}},
        {{Character::big, std::nullopt}, {1, 2, 6, 18, 19, 21, 27, 29, 30, 34, 35}},
    };
    return heads;
}

/// A texture of Sonic's head, and its position in each release's archive.
struct StockTexture {
    std::string_view name;
    std::size_t pc;
    std::size_t dreamcast;
};

constexpr auto sonics_textures = std::to_array<StockTexture>({
    {"mtx_kuchinaka0", 0, 26},
    {"mtx_kuchinaka1", 1, 27},
    {"s_anakage1", 2, 1},
    {"stx_btest1", 6, 0},
    {"stx_eye2", 7, 6},
    {"stx_ha", 8, 25},
    {"stx_hoho", 10, 11},
});

constexpr auto stock_archives = std::to_array<Named<Character>>({
    {Character::sonic, "SONIC"},
    {Character::tails, "MILES"},
    {Character::knuckles, "KNUCKLES"},
    {Character::amy, "AMY"},
    {Character::tikal, "TIKAL"},
    {Character::big, "BIG"},
});

} // namespace

std::string_view title_of(Release release) {
    return release == Release::pc ? "PC" : "Dreamcast";
}

Provenance provenance_of(const Model& head) {
    const std::set<std::uint32_t> used = textures_used(head);
    for (const StockHead& stock : stock_heads()) {
        if (stock.textures == used) {
            return stock.provenance;
        }
    }
    return {};
}

Provenance provenance_of(std::span<const Texture> archive) {
    // A mod may rename a few, and the mouth's textures are in other characters' archives too.
    constexpr std::ptrdiff_t enough = 3;
    for (const Release release : {Release::pc, Release::dreamcast}) {
        const auto is_in_place = [&](const StockTexture& texture) {
            const std::size_t position = release == Release::pc ? texture.pc : texture.dreamcast;
            return position < archive.size() && equal_ignoring_case(archive[position].name, texture.name);
        };
        if (std::count_if(sonics_textures.begin(), sonics_textures.end(), is_in_place) >= enough) {
            return {Character::sonic, release};
        }
    }
    return {};
}

std::string_view archive_name_of(Character character) {
    return name_of(stock_archives, character);
}

} // namespace troupe::sonic
