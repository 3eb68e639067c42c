#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::sonic {

/// An INI file as the Mod Loader reads it. An edit keeps every other line byte for byte, whatever its encoding.
/// The keys before the first section are in the section "".
class Ini {
public:
    explicit Ini(std::string_view text);

    [[nodiscard]] std::optional<std::string> get(std::string_view section, std::string_view key) const;

    /// Replaces the value, or adds the key at the end of its section, or adds the section too.
    void set(std::string_view section, std::string_view key, std::string_view value);

    [[nodiscard]] std::vector<std::string> sections() const;
    [[nodiscard]] std::string text() const;

private:
    struct Line {
        std::string text;
        std::string section;
        std::string key{}; ///< Empty unless the line has a value.
    };

    std::string mark_; ///< UTF-8's byte-order mark, if the file has one.
    std::string line_end_;
    std::vector<Line> lines_;
};

} // namespace troupe::sonic
