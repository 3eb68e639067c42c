#include "core/bytes/bits.hpp"
#include "core/text/encoding.hpp"
#include "dubbing/letters/spelling.hpp"
#include "sonic/rules.hpp"
#include "sonic/subtitles/code_page.hpp"
#include "sonic/subtitles/mod_text.hpp"

namespace troupe::sonic {
namespace {

namespace letters = dubbing::letters;

/// `\a` is a way to write the centring code in C, but not here.
bool has_lost_escape(std::string_view text) {
    for (std::size_t at = text.find('\\'); at != std::string_view::npos; at = text.find('\\', at + 2)) {
        if (text.substr(at).starts_with("\\a")) {
            return true;
        }
    }
    return false;
}

class ModTextChecker {
public:
    explicit ModTextChecker(const ModText& mod) : mod_(mod) {}

    Findings findings;

    void add_stray(const std::string& section) {
        const Place place{mod_.path(), section};
        if (mod_.ini().get(section, "type") == cutscene_text_type) {
            findings.push_back(rules::no_such_table.in(place, "no event has its subtitles at {}",
                                                       in_quotes(mod_.ini().get(section, "address").value_or(""))));
        } else {
            findings.push_back(rules::subtitle_ini.advising("Write type=cutscenetext, in small letters.")
                                   .in(place, "its address is that of subtitles, but its type isn't"));
        }
    }

    void check_section(const std::string& section) {
        const Place place{mod_.path(), section};
        if (mod_.ini().count(section) > 1) {
            findings.push_back(rules::subtitle_ini.advising("Give each section a name of its own.")
                                   .in(place, "two sections have this name, so the Mod Loader uses only one"));
        }
        for (const std::string_view key : {"type", "address", "filename", "codepage"}) {
            if (mod_.ini().is_spaced(section, key)) {
                findings.push_back(rules::subtitle_ini.advising("Remove the spaces.")
                                       .in(place, "{} has a space beside its =, so the Mod Loader misreads it", key));
            }
        }
    }

    void check_language(const SubtitleTable& facts, const ModTable& table, Language language) {
        const LanguageFile& file = table.in(language);
        if (!file.stored && !file.has_changed) {
            findings.push_back(rules::missing_subtitles.in({mod_.path(), table.section},
                                                           "{} is missing, so the game would read past an empty table",
                                                           printable(table.place_of(language))));
            return;
        }
        const Place place{file.stored ? file.stored->path() : table.place_of(language)};
        if (file.entries.size() < facts.length) {
            findings.push_back(rules::missing_subtitles.in(place, "it has {}, but the game reads {}",
                                                           counted(file.entries.size(), "line"), facts.length));
        }
        const Bytes stored = file.stored && !file.has_changed ? file.stored->read() : Bytes();
        if (!file.is_utf8 || as_text(stored).starts_with("\uFEFF")) {
            findings.push_back(
                rules::subtitle_encoding.in(place, "it is not plain UTF-8, so the game would show wrong signs"));
        }
        if (has_lost_escape(as_text(stored))) {
            findings.push_back(rules::subtitle_escape.advising("Use the control character 7 itself.")
                                   .in(place, "the Mod Loader reads \\a as the letter a"));
        }
        const unsigned page = mod_.code_page(table, language);
        if (const letters::Symbols lost = file.is_utf8 ? lacking(joined(file.entries, ""), page) : U""; !lost.empty()) {
            findings.push_back(rules::subtitle_letters.in(
                place, "code page {} lacks {}, so the game would show other signs", page, letters::listed(lost)));
        }
    }

private:
    /// A mod with another alphabet has the game's own French, Spanish and German too. Those are no fault of its own.
    letters::Symbols lacking(const std::string& text, unsigned number) {
        const bool is_two_byte = number == japanese_code_page;
        if (is_two_byte ? from_utf8(text, encodings::shift_jis).has_value() : !CodePage::is_known(number)) {
            return {};
        }
        const CodePage* page = is_two_byte ? nullptr : &pages_.try_emplace(number, number).first->second;
        const letters::Symbols all = letters::symbols_of(text);
        letters::Symbols lost;
        for (const char32_t letter : std::set<char32_t>(all.begin(), all.end())) {
            const bool is_held = is_two_byte ? in_code_page_932(letter) || letter == U'\uFFFD'
                                             : page->code_of(letter) || letters::western_code(letter);
            lost.append(is_held ? 0 : 1, letter);
        }
        return lost;
    }

    const ModText& mod_;
    std::map<unsigned, CodePage> pages_;
};

} // namespace

Findings check(const ModText& mod) {
    ModTextChecker checker(mod);
    for (const std::string& section : mod.stray_sections()) {
        checker.add_stray(section);
    }
    if (mod.tables().empty() && mod.stray_sections().empty() &&
        lower_case(mod.ini().text()).find(cutscene_text_type) != std::string::npos) {
        checker.findings.push_back(
            rules::subtitle_ini.advising("Give each section the lines type=cutscenetext, address= and filename=.")
                .in({mod.path()}, "the Mod Loader finds no subtitles in it"));
    }
    for (const auto& [facts, table] : mod.tables()) {
        checker.check_section(table.section);
        for (const auto& language : language_names) {
            checker.check_language(*facts, table, language.value);
        }
    }
    return std::move(checker.findings);
}

} // namespace troupe::sonic
