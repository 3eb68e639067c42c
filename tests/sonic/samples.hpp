#pragma once

#include "core/text/text.hpp"
#include "core/text/unicode.hpp"
#include "support/support.hpp"

#include <map>

namespace troupe::sonic {

using Row = std::map<std::string, std::string>;

inline File sonic_sample(const std::string& path) {
    return test::sample("sonic-adventure/" + path);
}

/// The rows of a sample table, by the names in its first line.
inline std::vector<Row> sample_rows(const std::string& path) {
    const std::string text = read_text(sonic_sample(path));
    const std::vector<std::string_view> lines = split(trimmed(text), '\n');
    const std::vector<std::string_view> names = split(lines.front(), '\t');
    std::vector<Row> rows;
    for (std::size_t i = 1; i < lines.size(); ++i) {
        Row& row = rows.emplace_back();
        std::size_t column = 0;
        for (const std::string_view cell : split(lines[i], '\t')) {
            row[std::string(names.at(column++))] = cell;
        }
    }
    return rows;
}

} // namespace troupe::sonic
