#include "sonic/mod/ini.hpp"

#include "core/text/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace troupe::sonic {
namespace {

/// A `;` starts a comment, unless a backslash escapes it.
std::string_view before_comment(std::string_view line) {
    std::size_t end = 0;
    while (end < line.size() && line[end] != ';') {
        end += line[end] == '\\' ? 2U : 1U;
    }
    return line.substr(0, end);
}

} // namespace

Ini::Ini(std::string_view text)
    : mark_(text.starts_with("\xEF\xBB\xBF") ? text.substr(0, 3) : ""),
      line_end_(text.find("\r\n") == std::string_view::npos ? "\n" : "\r\n") {
    std::vector<std::string_view> lines = split(text.substr(mark_.size()), '\n');
    lines.resize(lines.size() - (!lines.empty() && lines.back().empty() ? 1 : 0));
    Section* section = &open_block("");
    for (std::string_view line : lines) {
        line.remove_suffix(line.ends_with('\r') ? 1 : 0);
        const std::string_view content = trimmed(before_comment(line));
        if (content.starts_with('[') && content.ends_with(']')) {
            section = &open_block(content.substr(1, content.size() - 2));
        } else if (const std::size_t equals = content.find('='); equals != std::string_view::npos) {
            section->keys[std::string(trimmed(content.substr(0, equals)))].push_back(
                {blocks_.size() - 1, blocks_.back().size()});
        }
        blocks_.back().emplace_back(line);
    }
}

Ini::Section& Ini::open_block(std::string_view name) {
    Section& section = sections_[std::string(name)];
    if (section.blocks.empty()) {
        names_.emplace_back(name);
    }
    section.blocks.push_back(blocks_.size());
    blocks_.emplace_back();
    return section;
}

std::optional<std::string_view> Ini::line_with(std::string_view section, std::string_view key) const {
    const auto own = sections_.find(section);
    if (own == sections_.end()) {
        return std::nullopt;
    }
    const auto lines = own->second.keys.find(key);
    if (lines == own->second.keys.end()) {
        return std::nullopt;
    }
    return before_comment(blocks_[lines->second.back().block][lines->second.back().line]);
}

std::optional<std::string> Ini::get(std::string_view section, std::string_view key) const {
    const std::optional<std::string_view> line = line_with(section, key);
    return line ? std::optional(std::string(trimmed(line->substr(line->find('=') + 1)))) : std::nullopt;
}

bool Ini::is_spaced(std::string_view section, std::string_view key) const {
    const std::optional<std::string_view> line = line_with(section, key);
    return line && !trimmed(*line).starts_with(fmt::format("{}={}", key, get(section, key).value_or("")));
}

void Ini::set(std::string_view section, std::string_view key, std::string_view value) {
    if (get(section, key) == value) {
        return;
    }
    if (count(section) == 0) {
        blocks_.back().emplace_back();
        open_block(section);
        blocks_.back().push_back(fmt::format("[{}]", section));
    }
    Section& own = sections_.find(section)->second;
    std::vector<LineAt>& lines = own.keys[std::string(key)];
    if (lines.empty()) {
        // Only blank lines move, so the places of the other keys stay true.
        std::vector<std::string>& block = blocks_[own.blocks.back()];
        const auto last =
            std::find_if(block.rbegin(), block.rend(), [](const std::string& line) { return !trimmed(line).empty(); });
        lines.push_back({own.blocks.back(), static_cast<std::size_t>(block.rend() - last)});
        block.emplace(last.base());
    }
    for (const LineAt at : lines) {
        blocks_[at.block][at.line] = fmt::format("{}={}", key, value);
    }
}

void Ini::add_missing(const Ini& other) {
    for (const std::string& name : other.names_) {
        std::map<std::pair<std::size_t, std::size_t>, std::string_view> in_order;
        for (const auto& [key, lines] : other.sections_.at(name).keys) {
            in_order.emplace(std::pair(lines.back().block, lines.back().line), key);
        }
        for (const auto& [place, key] : in_order) {
            if (!get(name, key)) {
                set(name, key, other.get(name, key).value_or(""));
            }
        }
    }
}

std::size_t Ini::count(std::string_view section) const {
    const auto own = sections_.find(section);
    return own != sections_.end() ? own->second.blocks.size() : 0;
}

std::string Ini::text() const {
    std::string whole = mark_;
    for (const std::vector<std::string>& block : blocks_) {
        for (const std::string& line : block) {
            whole += line + line_end_;
        }
    }
    return whole;
}

std::string without_escapes(std::string_view text) {
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] != '\\') {
            plain += text[at];
        } else if (++at < text.size()) {
            plain += text[at] == 'n' ? '\n' : (text[at] == 'r' ? '\r' : text[at]);
        }
    }
    return plain;
}

std::string ini_text(std::string_view text) {
    std::string value;
    for (const char c : printable(trimmed(text))) {
        value += c == '\\' || c == ';' ? std::string{'\\', c} : std::string{c};
    }
    return value;
}

} // namespace troupe::sonic
