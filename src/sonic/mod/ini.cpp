#include "sonic/mod/ini.hpp"

#include "core/text/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace troupe::sonic {

Ini::Ini(std::string_view text)
    : mark_(text.starts_with("\xEF\xBB\xBF") ? text.substr(0, 3) : ""),
      line_end_(text.find("\r\n") == std::string_view::npos ? "\n" : "\r\n") {
    std::vector<std::string_view> parts = split(text.substr(mark_.size()), '\n');
    parts.resize(parts.size() - (!parts.empty() && parts.back().empty() ? 1 : 0));
    std::string section;
    for (std::string_view line : parts) {
        line.remove_suffix(line.ends_with('\r') ? 1 : 0);
        const std::string_view content = trimmed(line.substr(0, line.find(';')));
        if (content.starts_with('[') && content.ends_with(']')) {
            section = content.substr(1, content.size() - 2);
        }
        const std::size_t equals = content.find('=');
        lines_.push_back({std::string(line), section,
                          std::string(equals == std::string_view::npos ? "" : trimmed(content.substr(0, equals)))});
    }
}

std::optional<std::string> Ini::get(std::string_view section, std::string_view key) const {
    for (const Line& line : lines_) {
        if (line.section == section && line.key == key) {
            const std::string_view content = std::string_view(line.text).substr(0, line.text.find(';'));
            return std::string(trimmed(content.substr(content.find('=') + 1)));
        }
    }
    return std::nullopt;
}

void Ini::set(std::string_view section, std::string_view key, std::string_view value) {
    if (get(section, key) == value) {
        return;
    }
    Line fresh{fmt::format("{}={}", key, value), std::string(section), std::string(key)};
    auto after_section = lines_.begin();
    for (auto line = lines_.begin(); line != lines_.end(); ++line) {
        if (line->section == section && line->key == key) {
            *line = std::move(fresh);
            return;
        }
        after_section = line->section == section && !trimmed(line->text).empty() ? line + 1 : after_section;
    }
    if (after_section == lines_.begin() && !section.empty()) {
        lines_.push_back({"", lines_.empty() ? "" : lines_.back().section});
        lines_.push_back({fmt::format("[{}]", section), std::string(section)});
        after_section = lines_.end();
    }
    lines_.insert(after_section, std::move(fresh));
}

std::vector<std::string> Ini::sections() const {
    std::vector<std::string> names;
    for (const Line& line : lines_) {
        if (names.empty() || names.back() != line.section) {
            names.push_back(line.section);
        }
    }
    return names;
}

std::string Ini::text() const {
    std::string whole = mark_;
    for (const Line& line : lines_) {
        whole += line.text + line_end_;
    }
    return whole;
}

} // namespace troupe::sonic
