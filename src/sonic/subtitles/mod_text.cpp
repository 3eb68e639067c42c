#include "sonic/subtitles/mod_text.hpp"

#include "core/bytes/bits.hpp"
#include "core/paths.hpp"
#include "core/text/unicode.hpp"
#include "sonic/subtitles/code_page.hpp"

#include <fmt/ranges.h>

namespace troupe::sonic {
namespace {

constexpr std::uint32_t pc_image_base = 0x400000;

constexpr std::uint64_t longest_language_file = 100'000;
constexpr std::size_t most_language_lines = 1'000;

/// The Mod Loader passes over keys that it doesn't know.
std::string sheet_key(Language language) {
    return fmt::format("troupe_{}", name_of(language_names, language));
}

/// In `mod.ini`.
std::string code_page_key(Language language) {
    return fmt::format("Codepage{}", title_of(language));
}

/// A value of an INI file as a path from the mod's folder.
std::string place_named(std::string_view key, const std::string& value) {
    const std::optional<std::string> place = path_inside("", without_escapes(value));
    if (!place) {
        fail("{} is {}, which is no place in the mod's folder", key, in_quotes(value));
    }
    return *place;
}

const SubtitleTable* table_at(const std::string& address) {
    const std::optional<std::int64_t> offset = parse_integer(address.starts_with("0x") ? address : "0x" + address);
    const std::span<const SubtitleTable> all = subtitle_tables();
    const auto found = std::find_if(all.begin(), all.end(), [&](const SubtitleTable& table) {
        return offset == std::int64_t{table.address - pc_image_base};
    });
    return found != all.end() ? &*found : nullptr;
}

} // namespace

bool is_mod_text(const File& file) {
    if (extension_of(file.path()) != "ini") {
        return false;
    }
    Bytes text = file.head(longest_ini);
    std::erase(text, 0); // So that a file in UTF-16 gets the message that says so.
    return lower_case(as_text(text)).find(cutscene_text_type) != std::string_view::npos;
}

std::vector<std::string> read_entries(std::string_view text) {
    std::vector<std::string> entries;
    while (!text.empty()) {
        check_limit(entries.size() + 1, most_language_lines, "lines of subtitles");
        std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        line.remove_suffix(line.ends_with('\r') ? 1 : 0);
        entries.push_back(without_escapes(line));
    }
    return entries;
}

std::string write_entries(std::span<const std::string> entries) {
    constexpr std::string_view special = "\n\r\\";
    constexpr std::string_view escapes = "nr\\";
    std::string text;
    for (const std::string& entry : entries) {
        for (const char c : entry) {
            const std::size_t at = special.find(c);
            text += at != std::string_view::npos ? std::string{'\\', escapes[at]} : std::string(1, c);
        }
        text += "\r\n";
    }
    return text;
}

std::string ModTable::place_of(Language language) const {
    return join_path(folder, fmt::format("{}.txt", title_of(language)));
}

ModText::ModText(ModFiles files, const Ini& mod)
    : files_(std::move(files)), mod_(mod), place_("text_data.ini"), path_("mod.ini") {
    const std::string named = mod.get("", "EXEData").value_or("");
    if (named.empty()) {
        // A file that the mod doesn't load stays as it is, and out of use.
        while (files_(place_)) {
            place_ = "troupe_" + place_;
        }
        return;
    }
    place_ = within("mod.ini", [&] { return place_named("EXEData", named); });
    const std::optional<File> file = files_(place_);
    path_ = file ? file->path() : place_;
    ini_ = read_ini(files_, place_);
    ini_before_ = ini_.text();
    for (const std::string& section : ini_.sections()) {
        read_section(section);
    }
}

void ModText::read_section(const std::string& section) {
    const SubtitleTable* facts = table_at(lower_case(ini_.get(section, "address").value_or("")));
    if (const bool is_text = ini_.get(section, "type") == cutscene_text_type; !is_text || facts == nullptr) {
        stray_sections_.insert(stray_sections_.end(), is_text || facts != nullptr ? 1 : 0, section);
        return;
    }
    if (const auto other = tables_.find(facts); other != tables_.end()) {
        fail("{}: [{}] and [{}] both replace the subtitles of {}. Remove one of them", path_,
             printable(other->second.section), printable(section), event_name(facts->event));
    }
    ModTable& table = tables_[facts];
    table.section = section;
    table.folder = within(fmt::format("{}: [{}]", path_, printable(section)),
                          [&] { return place_named("filename", ini_.get(section, "filename").value_or("")); });
    for (const auto& language : language_names) {
        table.in(language.value) = read_language(table, language.value);
    }
}

LanguageFile ModText::read_language(const ModTable& table, Language language) const {
    LanguageFile file{files_(table.place_of(language))};
    if (!file.stored) {
        return file;
    }
    within(file.stored->path(), [&] {
        check_limit(file.stored->size(), longest_language_file, "bytes of subtitles");
        const Bytes bytes = file.stored->read();
        const std::string_view text = as_text(bytes);
        file.entries = read_entries(text.substr(text.starts_with("\uFEFF") ? 3 : 0));
        file.is_utf8 = is_utf8(text) && before_nul(text) == text;
    });
    const std::string list = ini_.get(table.section, sheet_key(language)).value_or("");
    for (const std::string_view number : split(list, ',')) {
        const std::int64_t index = parse_integer(trimmed(number)).value_or(-1);
        if (index >= 0 && index < std::ssize(file.entries)) {
            file.from_sheet.insert(static_cast<std::size_t>(index));
        }
    }
    return file;
}

const LanguageFile* ModText::file_of(SubtitleKey key, Language language) const {
    const auto table = tables_.find(key.table);
    return table != tables_.end() ? &table->second.in(language) : nullptr;
}

const std::string* ModText::entry(SubtitleKey key, Language language) const {
    const LanguageFile* file = file_of(key, language);
    return file != nullptr && key.index < file->entries.size() ? &file->entries[key.index] : nullptr;
}

bool ModText::is_from_sheet(SubtitleKey key, Language language) const {
    const LanguageFile* file = file_of(key, language);
    return file != nullptr && file->from_sheet.contains(key.index);
}

std::vector<Language> ModText::languages_from_sheets() const {
    std::vector<Language> languages;
    for (const auto& language : language_names) {
        if (std::any_of(tables_.begin(), tables_.end(),
                        [&](const auto& table) { return !table.second.in(language.value).from_sheet.empty(); })) {
            languages.push_back(language.value);
        }
    }
    return languages;
}

void ModText::require_utf8(Language language) const {
    for (const auto& table : tables_) {
        if (const LanguageFile& file = table.second.in(language); file.stored && !file.is_utf8) {
            fail("{}: it is not UTF-8, so neither troupe nor the Mod Loader can read its letters. Save it as UTF-8",
                 file.stored->path());
        }
    }
}

unsigned ModText::code_page(const ModTable& table, Language language) const {
    const unsigned usual = is_western(language) ? western_code_page : japanese_code_page;
    const std::optional<std::string> own = ini_.get(table.section, "codepage");
    const std::optional<std::string> given = own ? own : mod_.get("", code_page_key(language));
    if (!given || (own && !is_western(language))) {
        return usual;
    }
    return static_cast<unsigned>(std::clamp<std::int64_t>(parse_integer(*given).value_or(0), 0, 0xFFFF));
}

unsigned ModText::code_page_of_font() const {
    for (const Language language : {Language::french, Language::spanish, Language::german, Language::english}) {
        for (const auto& table : tables_) {
            const unsigned number = code_page(table.second, language);
            if (number != western_code_page && (is_western(language) || CodePage::is_known(number))) {
                return number;
            }
        }
    }
    return western_code_page;
}

std::string ModText::new_folder(const SubtitleTable& facts) const {
    ModTable table{"", "text/" + event_name(facts.event)};
    const auto has_file = [&](const auto& language) { return files_(table.place_of(language.value)).has_value(); };
    const auto has_folder = [&](const auto& other) { return equal_ignoring_case(other.second.folder, table.folder); };
    while (std::any_of(language_names.begin(), language_names.end(), has_file) ||
           std::any_of(tables_.begin(), tables_.end(), has_folder)) {
        table.folder += '_';
    }
    return table.folder;
}

ModTable& ModText::table_for(const SubtitleTable& facts) {
    if (const auto known = tables_.find(&facts); known != tables_.end()) {
        return known->second;
    }
    ModTable table{event_name(facts.event), new_folder(facts)};
    while (ini_.count(table.section) > 0) {
        table.section += '_';
    }
    ini_.set(table.section, "type", cutscene_text_type);
    ini_.set(table.section, "address", fmt::format("{:X}", facts.address - pc_image_base));
    ini_.set(table.section, "filename", table.folder);
    ini_.set(table.section, "length", std::to_string(facts.length));
    return tables_[&facts] = std::move(table);
}

void ModText::complete(const SubtitleTable& table, Language language, std::span<const std::string> stock) {
    LanguageFile& file = table_for(table).in(language);
    while (file.entries.size() < stock.size()) {
        file.entries.push_back(stock[file.entries.size()]);
        file.has_changed = true;
    }
}

void ModText::set(SubtitleKey key, Language language, std::string entry, bool is_from_sheet) {
    ModTable& table = tables_.at(key.table);
    LanguageFile& file = table.in(language);
    file.has_changed = file.has_changed || file.entries.at(key.index) != entry;
    file.entries.at(key.index) = std::move(entry);
    if (is_from_sheet ? file.from_sheet.insert(key.index).second : file.from_sheet.erase(key.index) > 0) {
        ini_.set(table.section, sheet_key(language), fmt::format("{}", fmt::join(file.from_sheet, ",")));
    }
}

void ModText::set_code_page(Language language, unsigned number) {
    // A section's key would switch off what mod.ini says of these two.
    const bool is_mods_choice =
        mod_.get("", code_page_key(Language::english)) || mod_.get("", code_page_key(Language::japanese));
    for (const auto& [facts, table] : tables_) {
        if (code_page(table, language) == number) {
            continue;
        }
        if (is_mods_choice && !ini_.get(table.section, "codepage")) {
            mod_.set("", code_page_key(language), std::to_string(number));
        } else {
            ini_.set(table.section, "codepage", std::to_string(number));
        }
    }
}

std::vector<Output> ModText::changes(Ini& mod) {
    std::map<std::string, std::size_t> users;
    for (const auto& table : tables_) {
        ++users[folded_case(table.second.folder)];
    }
    std::vector<Output> outputs;
    for (auto& [facts, table] : tables_) {
        const bool has_changed = std::any_of(table.files.begin(), table.files.end(),
                                             [](const LanguageFile& file) { return file.has_changed; });
        // Two events with the same lines may share a folder, until one of them changes.
        const bool moves = has_changed && users[folded_case(table.folder)] > 1;
        if (moves) {
            table.folder = new_folder(*facts);
            ini_.set(table.section, "filename", table.folder);
        }
        for (const auto& language : language_names) {
            if (const LanguageFile& file = table.in(language.value); file.has_changed || moves) {
                outputs.push_back({table.place_of(language.value), to_bytes(write_entries(file.entries))});
            }
        }
    }
    if (const std::string text = ini_.text(); text != ini_before_) {
        outputs.push_back({place_, to_bytes(text)});
    }
    if (!tables_.empty() && mod.get("", "EXEData").value_or("").empty()) {
        mod.set("", "EXEData", place_);
    }
    for (const auto& language : language_names) {
        if (const std::optional<std::string> page = mod_.get("", code_page_key(language.value))) {
            mod.set("", code_page_key(language.value), *page);
        }
    }
    return outputs;
}

} // namespace troupe::sonic
