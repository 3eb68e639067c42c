#include "sonic/subtitles/tables.hpp"

#include "core/bytes/bits.hpp"
#include "core/text/unicode.hpp"
#include "sonic/subtitles/code_page.hpp"

namespace troupe::sonic {
namespace {

constexpr auto stock_subtitle_tables = std::to_array<SubtitleTable>({
    {0x001, 0x2C12BD8, 2},  {0x002, 0x2C0F2B8, 3},  {0x003, 0x2C0F064, 5},  {0x006, 0x2C0EFC8, 18},
    {0x007, 0x2C0EE08, 12}, {0x008, 0x2C0EC70, 20}, {0x009, 0x2C0EA98, 6},  {0x00B, 0x2C0E9AC, 15},
    {0x00C, 0x2C0E840, 12}, {0x00D, 0x2C0DF7C, 3},  {0x011, 0x2C0DF20, 4},  {0x012, 0x2C0DE94, 8},
    {0x013, 0x2C0DDB8, 9},  {0x014, 0x2C0DCE8, 3},  {0x015, 0x2C0DC80, 3},  {0x016, 0x2C0DC08, 7},
    {0x017, 0x2BF4BD0, 4},  {0x01A, 0x2BF4B20, 12}, {0x01B, 0x2BF49F0, 11}, {0x01C, 0x2BF48D8, 16},
    {0x01D, 0x2BF4760, 6},  {0x01E, 0x2BF40D4, 5},  {0x020, 0x2BF4044, 2},  {0x021, 0x2BF4000, 2},
    {0x022, 0x2BF3FA4, 4},  {0x023, 0x2BF3F28, 6},  {0x024, 0x2BF3E84, 3},  {0x028, 0x2BF1FA4, 5},
    {0x029, 0x2BF190C, 7},  {0x02A, 0x2BF1854, 5},  {0x02B, 0x2BF1458, 6},  {0x030, 0x2BEFA3C, 9},
    {0x032, 0x2BEF93C, 18}, {0x033, 0x2BEF784, 13}, {0x034, 0x2BEF5D8, 22}, {0x035, 0x2BEF3D8, 6},
    {0x038, 0x2BEF32C, 5},  {0x039, 0x2BEF254, 17}, {0x03A, 0x2BEF0A0, 12}, {0x03B, 0x2BEEF7C, 3},
    {0x040, 0x2BEE1C0, 8},  {0x042, 0x2BEE0EC, 3},  {0x044, 0x2BEE094, 2},  {0x045, 0x2BEE040, 15},
    {0x046, 0x2BEDED8, 6},  {0x047, 0x2BECD00, 8},  {0x048, 0x2BECC28, 6},  {0x04B, 0x2BEC49C, 13},
    {0x04C, 0x2BE9B40, 12}, {0x04D, 0x2BE93A4, 11}, {0x04E, 0x2BE929C, 7},  {0x050, 0x2BE91D4, 6},
    {0x051, 0x2BE9140, 2},  {0x054, 0x2BE6C9C, 7},  {0x056, 0x2BE4F10, 5},  {0x060, 0x2BE4E60, 12},
    {0x061, 0x2BE4528, 13}, {0x062, 0x2BE3B94, 12}, {0x063, 0x2BE3A70, 11}, {0x064, 0x2BE3960, 4},
    {0x065, 0x2BE38DC, 30}, {0x067, 0x2BE363C, 2},  {0x068, 0x2BE35C0, 2},  {0x069, 0x2BE3530, 16},
    {0x06A, 0x2BE33A0, 24}, {0x06C, 0x2BE3198, 3},  {0x06D, 0x2BE1F40, 14}, {0x06E, 0x2BE1DFC, 4},
    {0x06F, 0x2BE1D80, 1},  {0x070, 0x2BE1D40, 5},  {0x071, 0x2BE1CA0, 5},  {0x072, 0x2BE1BF8, 9},
    {0x075, 0x2BE0FA4, 1},  {0x080, 0x2BE0F4C, 22}, {0x082, 0x2BE0D7C, 5},  {0x084, 0x2BE01C8, 4},
    {0x085, 0x2BE0144, 8},  {0x086, 0x2BE0088, 3},  {0x087, 0x2BE0008, 16}, {0x088, 0x2BDFE88, 13},
    {0x089, 0x2BDFD68, 2},  {0x08A, 0x2BDFD04, 9},  {0x08B, 0x2BDFBD8, 16}, {0x08C, 0x2BDFA4C, 13},
    {0x08E, 0x2BDD928, 2},  {0x08F, 0x2BDD8C4, 10}, {0x091, 0x2BDD7D0, 14}, {0x092, 0x2BDD68C, 2},
    {0x094, 0x2BDD648, 2},  {0x095, 0x2BDCF0C, 3},  {0x096, 0x2BDCEB0, 2},  {0x097, 0x2BDCE5C, 7},
    {0x098, 0x2BDCDB4, 2},  {0x099, 0x2BDCD58, 11}, {0x09A, 0x2BDCC58, 4},  {0x09B, 0x2BDCBB4, 3},
    {0x09D, 0x2BDCB54, 2},  {0x09F, 0x2BDCB10, 5},  {0x0A0, 0x2BDCA80, 4},  {0x0B0, 0x2BDCA04, 6},
    {0x0B1, 0x2BDC970, 4},  {0x0B2, 0x2BDC8F4, 2},  {0x0B3, 0x2BDC8A0, 3},  {0x0B4, 0x2BDC830, 9},
    {0x0B5, 0x2BDC748, 7},  {0x0B7, 0x2BDC668, 10}, {0x0B9, 0x2BDC0F4, 4},  {0x0BA, 0x2BDC068, 10},
    {0x0BB, 0x2BDBF34, 13}, {0x0BC, 0x2BDBE14, 1},  {0x0BD, 0x2BDBDD4, 1},  {0x0BE, 0x2BDBDA4, 2},
    {0x0BF, 0x2BDBD40, 28}, {0x0C0, 0x2BDBAF0, 3},  {0x0C1, 0x2BDBA70, 5},  {0x0C2, 0x2BDB9C0, 20},
    {0x0C3, 0x2BDB804, 3},  {0x0C5, 0x2BDAB64, 3},  {0x0D0, 0x2BD9F24, 8},  {0x0D1, 0x2BD9E68, 3},
    {0x0D2, 0x2BD9E00, 3},  {0x0D3, 0x2BD9D90, 6},  {0x0D4, 0x2BD9CEC, 4},  {0x0D8, 0x2BD9C80, 4},
    {0x0D9, 0x2BD9C04, 2},  {0x0DA, 0x2BD9BB0, 4},  {0x0DB, 0x2BD71D8, 2},  {0x0DC, 0x2BD717C, 11},
    {0x0DD, 0x2BD7074, 4},  {0x0DE, 0x2BD6FD8, 16}, {0x0DF, 0x2BD6CFC, 5},  {0x0E0, 0x2BD6C6C, 3},
    {0x0F2, 0x2BD6088, 4},  {0x0F3, 0x2BD5FB8, 10}, {0x0F4, 0x2BD5EC4, 10}, {0x0F5, 0x2BD5DB8, 14},
    {0x0F6, 0x2BD54C8, 2},  {0x0F7, 0x2BD5408, 14}, {0x0F8, 0x2BD52C0, 6},  {0x0F9, 0x2BD521C, 8},
    {0x0FA, 0x2BD5140, 5},  {0x0FB, 0x2BD50B0, 6},  {0x0FD, 0x2BD4FE4, 22}, {0x0FE, 0x2BD4CC0, 8},
    {0x0FF, 0x2BD4BC0, 10}, {0x100, 0x2BD4AD8, 3},  {0x101, 0x2BD4A80, 3},  {0x102, 0x2BD4A28, 8},
    {0x103, 0x2BD496C, 1},  {0x104, 0x2BD493C, 2},  {0x106, 0x2BD48F8, 2},  {0x107, 0x2BD48B4, 1},
    {0x110, 0x2BD4884, 3},  {0x111, 0x2BD482C, 3},  {0x112, 0x2BD47D4, 9},  {0x113, 0x2BD4704, 1},
    {0x114, 0x2BD46D4, 2},  {0x120, 0x2BD4690, 1},  {0x121, 0x2BD4660, 1},  {0x122, 0x2BD4630, 2},
    {0x130, 0x2BD45EC, 2},  {0x131, 0x2BD45A8, 1},  {0x140, 0x2BD4578, 4},  {0x141, 0x2BD450C, 5},
    {0x142, 0x2BD3CD8, 4},  {0x150, 0x2BD3C6C, 1},  {0x160, 0x2BD3BB0, 2},  {0x165, 0x2BD3B6C, 2},
    {0x166, 0x2BD3B28, 6},  {0x167, 0x2BD0A5C, 3},  {0x168, 0x2BD0A04, 2},  {0x169, 0x2BD09C0, 2},
    {0x16A, 0x2BCEBF0, 4},  {0x16B, 0x2BCEB84, 2},  {0x16C, 0x2BCEB40, 2},  {0x16D, 0x2BCEAFC, 3},
    {0x16E, 0x2BCCC68, 2},  {0x16F, 0x2BCCC24, 2},  {0x170, 0x2BCCBE0, 2},  {0x171, 0x2BCCB9C, 2},
});

/// Each story has the events from its number up to the next one's.
constexpr auto stories = std::to_array<Named<std::uint16_t>>({
    {0x000, "Sonic's story"},   {0x030, "Tails' story"},    {0x058, "Amy's story"},    {0x080, "Knuckles' story"},
    {0x0B0, "Gamma's story"},   {0x0D0, "Big's story"},     {0x0F0, "The last story"}, {0x100, "Sonic's story"},
    {0x110, "Tails' story"},    {0x120, "Knuckles' story"}, {0x130, "Amy's story"},    {0x140, "Gamma's story"},
    {0x150, "Big's story"},     {0x160, "The last story"},  {0x165, "Sonic's story"},  {0x168, "Tails' story"},
    {0x16A, "Knuckles' story"}, {0x16C, "Amy's story"},     {0x16E, "Gamma's story"},  {0x170, "Big's story"},
});

constexpr std::size_t longest_subtitle = 1'000;

[[noreturn]] void fail_other_program(const SubtitleTable& table, std::string_view fault) {
    fail("the subtitles of {}, at {:#x}, {}. This file is damaged, or it isn't the sonic.exe of the 2004 US release, "
         "which the Mod Loader needs",
         event_name(table.event), table.address, fault);
}

std::string read_subtitle(const Executable& program, const SubtitleTable& table, std::uint32_t address,
                          Language language) {
    const std::string_view rest = as_text(program.at(address)).substr(0, longest_subtitle + 1);
    const std::size_t end = rest.find('\0');
    if (end == std::string_view::npos) {
        fail_other_program(table, fmt::format("have no text of up to {} bytes at {:#x}", longest_subtitle, address));
    }
    return is_western(language) ? from_windows_1252(rest.substr(0, end)) : from_code_page_932(rest.substr(0, end));
}

} // namespace

std::span<const SubtitleTable> subtitle_tables() {
    return stock_subtitle_tables;
}

const SubtitleTable* subtitle_table_of(std::uint16_t event) {
    const auto* found = std::find_if(stock_subtitle_tables.begin(), stock_subtitle_tables.end(),
                                     [&](const SubtitleTable& table) { return table.event == event; });
    return found != stock_subtitle_tables.end() ? found : nullptr;
}

std::string event_name(std::uint16_t event) {
    return fmt::format("EV{:04X}", event);
}

std::string_view story_of(std::uint16_t event) {
    return std::find_if(stories.rbegin(), stories.rend(), [&](const auto& story) { return story.value <= event; })
        ->name;
}

std::string subtitle_id(std::uint16_t event, std::size_t index) {
    return fmt::format("{}_{:02}", event_name(event), index);
}

std::vector<std::string> read_subtitles(const Executable& program, const SubtitleTable& table, Language language) {
    std::array<std::uint32_t, language_names.size()> arrays{};
    for (std::uint32_t i = 0; i < arrays.size(); ++i) {
        arrays.at(i) = program.word_at(table.address + 4 * i).value_or(0);
        if (arrays.at(i) != 0 && program.at(arrays.at(i)).size() < 4 * table.length) {
            fail_other_program(table, fmt::format("point to {:#x}, which is not in the file", arrays.at(i)));
        }
    }
    if (arrays == decltype(arrays){}) {
        return {};
    }
    const std::uint32_t array = arrays.at(static_cast<std::size_t>(language));
    std::vector<std::string> entries(table.length);
    for (std::uint32_t i = 0; array != 0 && i < table.length; ++i) {
        if (const std::uint32_t address = program.word_at(array + 4 * i).value_or(0); address != 0) {
            entries[i] = read_subtitle(program, table, address, language);
        }
    }
    return entries;
}

std::vector<Subtitle> read_all_subtitles(const Executable& program) {
    if (program.is_cut_short()) {
        fail("the file is cut short. Copy it from the game again");
    }
    std::vector<Subtitle> all;
    for (const SubtitleTable& table : subtitle_tables()) {
        const std::size_t first = all.size();
        for (const auto& language : language_names) {
            std::vector<std::string> entries = read_subtitles(program, table, language.value);
            all.resize(first + entries.size());
            for (std::size_t i = 0; i < entries.size(); ++i) {
                all[first + i].key = {&table, i};
                all[first + i].stock.at(static_cast<std::size_t>(language.value)) = std::move(entries[i]);
            }
        }
    }
    return all;
}

bool has_subtitles(const Executable& program) {
    return std::any_of(stock_subtitle_tables.begin(), stock_subtitle_tables.end(), [&](const SubtitleTable& table) {
        try {
            return !read_subtitles(program, table, Language::english).empty();
        } catch (const Error&) {
            return false;
        }
    });
}

std::string wording_of(std::string_view entry) {
    std::string wording;
    for (std::size_t at = 0; at < entry.size();) {
        const char32_t letter = next_code_point(entry, at).value_or(0xFFFD);
        if (letter == U'\n' || (letter >= U' ' && letter != 0xFEFF)) {
            append_utf8(wording, letter);
        }
    }
    return wording;
}

} // namespace troupe::sonic
