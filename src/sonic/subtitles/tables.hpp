#pragma once

#include "sonic/executable/executable.hpp"
#include "sonic/game/language.hpp"

namespace troupe::sonic {

/// One event's subtitles in the 2004 `sonic.exe`: five pointers, each to one language's array of strings.
struct SubtitleTable {
    std::uint16_t event;
    std::uint32_t address;
    std::size_t length; ///< The same in each language.
};

/// One entry of one table.
struct SubtitleKey {
    const SubtitleTable* table = nullptr;
    std::size_t index = 0;
};

/// One entry, as the game has it in each language.
struct Subtitle {
    SubtitleKey key;
    std::array<std::string, language_names.size()> stock{};

    [[nodiscard]] const std::string& in(Language language) const {
        return stock.at(static_cast<std::size_t>(language));
    }
};

/// All 180, by event.
[[nodiscard]] std::span<const SubtitleTable> subtitle_tables();

/// Null if the event has no subtitles.
[[nodiscard]] const SubtitleTable* subtitle_table_of(std::uint16_t event);

/// `EV001A`, and the story that it is a part of: `Sonic's story`.
[[nodiscard]] std::string event_name(std::uint16_t event);
[[nodiscard]] std::string_view story_of(std::uint16_t event);

/// An entry's ID in a sheet, such as `EV001A_03`. The index counts from 0.
[[nodiscard]] std::string subtitle_id(std::uint16_t event, std::size_t index);

[[nodiscard]] inline std::string subtitle_id(SubtitleKey key) {
    return subtitle_id(key.table->event, key.index);
}

/// All of a table's entries as UTF-8, with their control codes. A null entry is empty. There are none at all if the
/// program has nothing at the table's address. Pointers that lead nowhere are an Error.
[[nodiscard]] std::vector<std::string> read_subtitles(const Executable& program, const SubtitleTable& table,
                                                      Language language);

/// Table after table. A program that is cut short, or is of another release, is an Error.
[[nodiscard]] std::vector<Subtitle> read_all_subtitles(const Executable& program);

/// Whether some table is where the 2004 release has it.
[[nodiscard]] bool has_subtitles(const Executable& program);

/// An entry as people read it: without the centring code, and with `\n` between its rows.
[[nodiscard]] std::string wording_of(std::string_view entry);

} // namespace troupe::sonic
