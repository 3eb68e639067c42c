// The header of an archive: what it says of its game and platform, and a new one that says the same.

#include "core/bytes/byte_reader.hpp"
#include "core/bytes/byte_writer.hpp"
#include "core/text/names.hpp"
#include "core/text/unicode.hpp"
#include "evilengine/hip/archive_blocks.hpp"
#include "evilengine/titles.hpp"

namespace troupe::evilengine {
namespace {

constexpr std::uint32_t scooby_client_version = 0x00040006;
constexpr std::uint32_t later_client_version = 0x000A000F;
constexpr std::string_view bfbb_plat_title = "Sponge Bob";

/// A platform's first code is that of Battle for Bikini Bottom, and its last that of the later games.
constexpr auto platform_codes = std::to_array<Named<Platform>>({
    {Platform::gamecube, "GC"},
    {Platform::xbox, "XB"},
    {Platform::xbox, "BX"},
    {Platform::ps2, "P2"},
    {Platform::ps2, "PS2"},
});

/// The later games differ only in when they were packed, and Scooby-Doo's platforms likewise.
struct Release {
    std::string_view month; ///< Empty for any.
    std::string_view year;
    Game game;
    Platform platform = Platform::unknown;
};

constexpr auto releases = std::to_array<Release>({
    {"Apr", "2002", Game::scooby, Platform::ps2},
    {"Aug", "2002", Game::scooby, Platform::gamecube},
    {"", "2003", Game::scooby, Platform::xbox},
    {"", "2004", Game::tssm},
    {"", "2005", Game::rotu},
    {"", "2006", Game::ratatouille},
});

/// Industrial Park's numbering, in its `HIPB` block.
constexpr std::array editor_platforms{Platform::unknown, Platform::ps2, Platform::gamecube, Platform::xbox};
constexpr std::array editor_games{Game::unknown, Game::scooby, Game::bfbb, Game::tssm, Game::rotu, Game::ratatouille};

struct Origin {
    Game game = Game::unknown;
    Platform platform = Platform::unknown;
};

std::vector<std::string_view> header_strings(const Archive& archive, std::string_view tag, std::size_t skipped) {
    const Block* block = find_block(archive.blocks, "PACK", tag);
    if (block == nullptr || block->fields.size() < skipped) {
        return {};
    }
    std::vector<std::string_view> strings = split(as_text(block->fields).substr(skipped), '\0');
    std::erase(strings, std::string_view());
    return strings;
}

/// What the user told Industrial Park. The game never reads that block, so damage to it is no error.
Origin editor_origin(const Archive& archive) {
    Origin origin;
    const Block* block = find_block(archive.blocks, "HIPB");
    if (block == nullptr) {
        return origin;
    }
    try {
        ByteReader in(block->fields, Endian::big);
        const std::uint32_t version = in.u32();
        in.u32(); // Whether the editor hides the layers.
        if (version >= 2) {
            const std::uint32_t platform = in.u32();
            origin.platform = editor_platforms[platform < editor_platforms.size() ? platform : 0];
        }
        if (version >= 3) {
            for (std::uint32_t named_layers = in.u32(); named_layers > 0; --named_layers) {
                in.u32();
                in.skip(1 - in.c_string().size() % 2);
            }
            const std::uint32_t game = in.u32();
            origin.game = editor_games[game < editor_games.size() ? game : 0];
        }
    } catch (const Error&) {
        return origin;
    }
    return origin;
}

Origin dated_origin(const Archive& archive) {
    const std::string date = creation_date(archive);
    const auto has = [&](std::string_view part) { return date.find(part) != std::string::npos; };
    for (const Release& release : releases) {
        // A date with slashes is the day on which an editor saved the file.
        if (has(release.month) && has(release.year) && !has("/")) {
            return {release.game, release.platform};
        }
    }
    return {};
}

/// Only the GameCube ends its data off a 2048-byte sector, and only its sound table has this second word.
bool looks_like_gamecube(const Archive& archive) {
    const bool off_sector = archive.layout && archive.layout->end % sector_bytes(Platform::xbox) != 0;
    const std::vector<const Asset*> tables = assets_of_type(archive, "SNDI");
    return off_sector || (!tables.empty() && as_text(tables[0]->data.head(8)).ends_with("\xCD\xCD\xCD\xCD"));
}

template <class T> T first_known(std::initializer_list<T> guesses) {
    const auto known = std::find_if(guesses.begin(), guesses.end(), [](T guess) { return guess != T::unknown; });
    return known == guesses.end() ? T::unknown : *known;
}

Block header_block(std::string tag, std::initializer_list<std::uint32_t> words,
                   std::initializer_list<std::string_view> strings = {}) {
    ByteWriter out(Endian::big);
    for (const std::uint32_t word : words) {
        out.u32(word);
    }
    for (const std::string_view string : strings) {
        out.c_string(string);
        out.align(2);
    }
    return {std::move(tag), out.finish()};
}

Block platform_block(Game game, Platform platform) {
    if (game == Game::bfbb) {
        return header_block("PLAT", {},
                            {name_of(platform_codes, platform), title_of(platform_titles, platform), "NTSC",
                             "US Common", bfbb_plat_title});
    }
    const auto code = std::find_if(platform_codes.rbegin(), platform_codes.rend(),
                                   [&](const auto& row) { return row.value == platform; });
    return header_block("PLAT", {}, {code->name, "US", "NTSC", "Incredibles"});
}

/// The first day of the release that `detect_origin` takes for this game and platform.
std::string release_date(Game game, Platform platform) {
    for (const Release& release : releases) {
        if (release.game == game && (release.platform == platform || release.platform == Platform::unknown)) {
            return fmt::format("Mon {} 01 00:00:00 {}", release.month.empty() ? "Sep" : release.month, release.year);
        }
    }
    return {};
}

std::uint32_t pack_flags(Game game, Platform platform) {
    constexpr std::uint32_t common = 0x2E;
    constexpr std::uint32_t bfbb_gamecube = 0x0229002E;
    constexpr std::uint32_t bfbb_xbox = 0x022A002E;
    if (game != Game::bfbb || platform == Platform::ps2) {
        return common;
    }
    return platform == Platform::gamecube ? bfbb_gamecube : bfbb_xbox;
}

} // namespace

std::string creation_date(const Archive& archive) {
    const std::vector<std::string_view> strings = header_strings(archive, "PCRT", sizeof(std::uint32_t));
    return strings.empty() ? "" : from_windows_1252(trimmed(strings.front()));
}

void detect_origin(Archive& archive) {
    constexpr std::size_t bfbb_string_count = 5;
    const std::vector<std::string_view> plat = header_strings(archive, "PLAT", 0);
    const Origin editor = editor_origin(archive);
    const Origin dated = dated_origin(archive);
    const auto later = [](Game game) { return game > Game::bfbb ? game : Game::unknown; };

    if (plat.empty()) {
        archive.game = Game::scooby;
    } else if (plat.size() == bfbb_string_count || plat.back() == bfbb_plat_title) {
        archive.game = Game::bfbb;
    } else {
        archive.game = first_known({later(editor.game), later(dated.game)});
    }

    const auto* code = plat.empty() ? nullptr : find_named(platform_codes, plat.front());
    archive.platform =
        first_known({code != nullptr ? code->value : Platform::unknown, editor.platform,
                     looks_like_gamecube(archive) ? Platform::gamecube : Platform::unknown, dated.platform});
}

Archive new_archive(Game game, Platform platform) {
    if (platform == Platform::unknown) {
        fail("a new archive needs a platform");
    }
    constexpr std::uint32_t unused = 0xFFFFFFFF;
    Block pack{
        .tag = "PACK",
        .children = {header_block("PVER", {2, game == Game::scooby ? scooby_client_version : later_client_version, 1}),
                     header_block("PFLG", {pack_flags(game, platform)}), header_block("PCNT", {0, 0, 0, 0, 0}),
                     header_block("PCRT", {0}, {release_date(game, platform)}), header_block("PMOD", {0})}};
    if (game != Game::scooby) {
        pack.children.push_back(platform_block(game, platform));
    }
    const Block directory{.tag = "DICT",
                          .children = {{.tag = "ATOC", .children = {header_block("AINF", {0})}},
                                       {.tag = "LTOC", .children = {header_block("LINF", {0})}}}};
    const Block stream{.tag = "STRM", .children = {header_block("DHDR", {unused}), header_block("DPAK", {0})}};
    return {.game = game, .platform = platform, .blocks = {{.tag = "HIPA"}, pack, directory, stream}};
}

} // namespace troupe::evilengine
