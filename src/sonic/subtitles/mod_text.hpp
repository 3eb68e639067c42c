#pragma once

#include "sonic/mod/mod.hpp"
#include "sonic/subtitles/tables.hpp"
#include "troupe/core/finding.hpp"

#include <map>
#include <set>

namespace troupe::sonic {

inline constexpr std::string_view mod_text_format = "sonic-text";
inline constexpr std::string_view cutscene_text_type = "cutscenetext";

/// Whether it is the INI file that `EXEData` names, and replaces subtitles.
[[nodiscard]] bool is_mod_text(const File& file);

/// A language's file as the Mod Loader reads it: an entry on each line, with escapes.
[[nodiscard]] std::vector<std::string> read_entries(std::string_view text);
[[nodiscard]] std::string write_entries(std::span<const std::string> entries);

/// One table's entries in one language.
struct LanguageFile {
    std::optional<File> stored{};
    std::vector<std::string> entries{};
    std::set<std::size_t> from_sheet{}; ///< The entries that troupe took from a sheet. The table's section lists them.
    bool is_utf8 = true;
    bool has_changed = false;
};

struct ModTable {
    std::string section;
    std::string folder;
    std::array<LanguageFile, language_names.size()> files{};

    [[nodiscard]] LanguageFile& in(Language language) { return files.at(static_cast<std::size_t>(language)); }
    [[nodiscard]] const LanguageFile& in(Language language) const {
        return files.at(static_cast<std::size_t>(language));
    }

    /// From the mod's folder.
    [[nodiscard]] std::string place_of(Language language) const;
};

/// The subtitles that a mod replaces. All else that its files have is kept.
class ModText {
public:
    /// It reads all of them now. `files` must stay valid until `changes`.
    ModText(ModFiles files, const Ini& mod);

    [[nodiscard]] const std::map<const SubtitleTable*, ModTable>& tables() const { return tables_; }

    /// The INI file, with its path for messages, and its sections that have only one of a table's type and address.
    [[nodiscard]] const Ini& ini() const { return ini_; }
    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] const std::vector<std::string>& stray_sections() const { return stray_sections_; }

    /// Null if the mod lacks the table, the language's file or the line.
    [[nodiscard]] const std::string* entry(SubtitleKey key, Language language) const;

    [[nodiscard]] bool is_from_sheet(SubtitleKey key, Language language) const;
    [[nodiscard]] std::vector<Language> languages_from_sheets() const;

    /// An Error that names the first of the language's files which isn't UTF-8.
    void require_utf8(Language language) const;

    /// The one to which the Mod Loader converts a table's texts.
    [[nodiscard]] unsigned code_page(const ModTable& table, Language language) const;

    /// All languages but Japanese share one font, so any one's own code page tells what its cells mean.
    [[nodiscard]] unsigned code_page_of_font() const;

    /// Adds the table if the mod lacks it, and gives the language all its entries.
    void complete(const SubtitleTable& table, Language language, std::span<const std::string> stock);

    /// The table must be complete.
    void set(SubtitleKey key, Language language, std::string entry, bool is_from_sheet);

    /// For every table that it has now. The language is French, Spanish or German.
    void set_code_page(Language language, unsigned number);

    /// The files that differ from what the mod had, with paths from its folder. `mod` gets the keys that they need.
    [[nodiscard]] std::vector<Output> changes(Ini& mod);

private:
    void read_section(const std::string& section);
    [[nodiscard]] LanguageFile read_language(const ModTable& table, Language language) const;
    [[nodiscard]] ModTable& table_for(const SubtitleTable& facts);
    [[nodiscard]] std::string new_folder(const SubtitleTable& facts) const;
    [[nodiscard]] const LanguageFile* file_of(SubtitleKey key, Language language) const;

    ModFiles files_;
    Ini mod_;
    std::string place_; ///< Of the INI file.
    std::string path_;
    Ini ini_{""};
    std::string ini_before_;
    std::map<const SubtitleTable*, ModTable> tables_;
    std::vector<std::string> stray_sections_;
};

/// What would crash the game, or show wrongly.
[[nodiscard]] Findings check(const ModText& mod);

} // namespace troupe::sonic
