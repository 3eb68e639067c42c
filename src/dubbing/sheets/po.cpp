#include "dubbing/sheets/po.hpp"

#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "troupe/core/limits.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace troupe::dubbing::sheets {
namespace {

constexpr std::string_view po_escaped = "\n\t\r\"\\\a\b\f\v";
constexpr std::string_view po_escapes = "ntr\"\\abfv";

constexpr std::string_view usual_po_header = "Project-Id-Version: troupe sheet 1\n"
                                             "PO-Revision-Date: \n"
                                             "Last-Translator: \n"
                                             "Language-Team: \n"
                                             "Language: \n"
                                             "MIME-Version: 1.0\n"
                                             "Content-Type: text/plain; charset=UTF-8\n"
                                             "Content-Transfer-Encoding: 8bit\n";

/// What stands in an entry's `#.` comments.
constexpr auto po_facts = std::to_array<std::pair<std::string_view, std::string GameText::*>>(
    {{"#. name: ", &GameText::name}, {"#. speaker: ", &GameText::speaker}, {"#. context: ", &GameText::context}});

std::string unquoted(std::string_view line) {
    if (line.size() < 2 || line.front() != '"' || line.back() != '"') {
        fail("expected text between two quotes (\"), but found {}", in_quotes(line));
    }
    line = line.substr(1, line.size() - 2);
    std::string text;
    for (std::size_t at = 0; at < line.size(); ++at) {
        const std::size_t escape = at + 1 < line.size() ? po_escapes.find(line[at + 1]) : std::string_view::npos;
        if (line[at] == '"') {
            fail("a quote inside the text must be written as \\\"");
        }
        if (line[at] == '\\' && escape == std::string_view::npos) {
            fail("a backslash must be written as \\\\");
        }
        text += line[at] == '\\' ? po_escaped[escape] : line[at];
        at += line[at] == '\\' ? 1 : 0;
    }
    return text;
}

std::string po_field(std::string_view keyword, std::string_view text) {
    const bool has_lines = text.find('\n') < text.size() - std::min<std::size_t>(text.size(), 1);
    std::string field = std::string(keyword) + (has_lines ? " \"\"\n\"" : " \"");
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::size_t escape = po_escaped.find(text[at]);
        field += escape == std::string_view::npos ? std::string{text[at]} : std::string{'\\', po_escapes[escape]};
        field += text[at] == '\n' && at + 1 < text.size() ? "\"\n\"" : "";
    }
    return field + "\"\n";
}

class PoParser {
public:
    Sheet parse(std::string_view text) {
        check_limit(static_cast<std::uint64_t>(std::count(text.begin(), text.end(), '\n')), limits::csv_rows, "lines");
        for (const std::string_view line : split(text, '\n')) {
            within(fmt::format("line {}", ++line_), [&] { read_line(trimmed(line)); });
        }
        if (stage_ != Stage::comments && stage_ != Stage::translation) {
            fail("line {}: the file ends before this entry's msgstr, so it may be cut short", row_.place.line);
        }
        finish_entry();
        return std::move(sheet_);
    }

private:
    enum class Stage { comments, context, original, translation };

    void read_line(std::string_view line) {
        if (line.empty()) {
            return;
        }
        if (line.front() == '"' && field_ != nullptr) {
            *field_ += unquoted(line);
            return;
        }
        const std::string_view keyword = line.substr(0, line.find_first_of(" \t\""));
        if (keyword != "msgstr") {
            finish_entry();
        }
        if (line.front() == '#') {
            read_comment(line);
            return;
        }
        if (keyword == "msgctxt" && stage_ == Stage::comments) {
            start_field(Stage::context, row_.id);
        } else if (keyword == "msgid" && stage_ < Stage::original) {
            start_field(Stage::original, row_.text);
        } else if (keyword == "msgstr" && stage_ == Stage::original) {
            start_field(Stage::translation, row_.translation);
        } else {
            fail("expected {}, but found {}", stage_ == Stage::original ? "msgstr" : "msgid", in_quotes(line));
        }
        *field_ = unquoted(trimmed(line.substr(keyword.size())));
    }

    void start_field(Stage stage, std::string& field) {
        stage_ = stage;
        field_ = &field;
        row_.place.line = line_;
    }

    void read_comment(std::string_view line) {
        for (const auto& [prefix, fact] : po_facts) {
            if (line.starts_with(prefix)) {
                row_.*fact = line.substr(prefix.size());
                return;
            }
        }
        if (line.starts_with("#~")) {
            sheet_.po_obsolete += std::string(line) + '\n';
            row_ = stage_ == Stage::comments ? SheetRow{} : row_;
        } else if (line == "#" || line.starts_with("# ")) {
            row_.notes += std::string(line.substr(std::min<std::size_t>(line.size(), 2))) + '\n';
        } else {
            row_.is_draft = row_.is_draft || (line.starts_with("#,") && line.find("fuzzy") != std::string_view::npos);
            row_.others.emplace_back(line);
        }
    }

    void finish_entry() {
        if (stage_ != Stage::translation) {
            return;
        }
        SheetRow row = std::exchange(row_, {});
        stage_ = Stage::comments;
        field_ = nullptr;
        if (row.id.empty() && row.text.empty()) {
            sheet_.po_header = std::move(row.translation);
            return;
        }
        const std::size_t space = std::min(row.id.find(' '), row.id.size());
        row.archive = trimmed(std::string_view(row.id).substr(space));
        row.id.resize(space);
        row.notes.resize(row.notes.size() - (row.notes.empty() ? 0 : 1));
        sheet_.rows.push_back(std::move(row));
        check_limit(sheet_.rows.size(), limits::table_rows, "entries");
    }

    Sheet sheet_{.kind = SheetKind::po};
    SheetRow row_;
    Stage stage_ = Stage::comments;
    std::string* field_ = nullptr;
    int line_ = 0;
};

/// The file is always written as UTF-8, whatever it was read from.
std::string header_for(const Sheet& sheet) {
    std::string header = sheet.po_header.empty() ? std::string(usual_po_header) : sheet.po_header;
    if (const std::size_t at = header.find("charset="); at != std::string::npos) {
        header.replace(at, header.find('\n', at) - at, "charset=UTF-8");
    }
    return header;
}

} // namespace

Sheet parse_po(std::string_view text) {
    return PoParser().parse(text);
}

std::string format_po(const Sheet& sheet) {
    std::string text = po_field("msgid", "") + po_field("msgstr", header_for(sheet));
    for (const SheetRow& row : sheet.rows) {
        text += '\n';
        for (const std::string_view line :
             row.notes.empty() ? std::vector<std::string_view>() : split(row.notes, '\n')) {
            text += line.empty() ? "#\n" : "# " + std::string(line) + '\n';
        }
        for (const auto& [prefix, fact] : po_facts) {
            text += (row.*fact).empty() ? "" : std::string(prefix) + printable(row.*fact) + '\n';
        }
        for (const std::string& comment : row.others) {
            text += comment + '\n';
        }
        text += po_field("msgctxt", row.id + ' ' + row.archive) + po_field("msgid", row.text) +
                po_field("msgstr", row.translation);
    }
    return text + (sheet.po_obsolete.empty() ? "" : '\n' + sheet.po_obsolete);
}

} // namespace troupe::dubbing::sheets
