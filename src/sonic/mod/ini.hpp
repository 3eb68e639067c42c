#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::sonic {

inline constexpr std::uint32_t longest_ini = 1U << 20U;

/// An INI file as the Mod Loader reads it. An edit keeps every other line byte for byte, whatever its encoding.
/// The keys before the first section are in the section "". Values are as the file has them, with their escapes.
class Ini {
public:
    explicit Ini(std::string_view text);

    /// Of a key that stands twice, the later value.
    [[nodiscard]] std::optional<std::string> get(std::string_view section, std::string_view key) const;

    /// Whether the key has a space beside its `=`. `get` passes over that, but the Mod Loader doesn't.
    [[nodiscard]] bool is_spaced(std::string_view section, std::string_view key) const;

    /// Replaces the value, or adds the key at the end of its section, or adds the section too.
    void set(std::string_view section, std::string_view key, std::string_view value);

    /// Adds the other file's keys that this one lacks.
    void add_missing(const Ini& other);

    /// How many sections have this name.
    [[nodiscard]] std::size_t count(std::string_view section) const;

    /// Each name once, in the file's order.
    [[nodiscard]] const std::vector<std::string>& sections() const { return names_; }

    [[nodiscard]] std::string text() const;

private:
    /// A place in `blocks_`.
    struct LineAt {
        std::size_t block = 0;
        std::size_t line = 0;
    };

    struct Section {
        std::vector<std::size_t> blocks;
        std::map<std::string, std::vector<LineAt>, std::less<>> keys;
    };

    Section& open_block(std::string_view name);
    [[nodiscard]] std::optional<std::string_view> line_with(std::string_view section, std::string_view key) const;

    std::string mark_; ///< UTF-8's byte-order mark, if the file has one.
    std::string line_end_;
    std::vector<std::vector<std::string>> blocks_; ///< The lines before the first heading, and then from each heading.
    std::map<std::string, Section, std::less<>> sections_;
    std::vector<std::string> names_;
};

/// A person's text as a value, which can start no comment and no new line.
[[nodiscard]] std::string ini_text(std::string_view text);

/// A value, or a line of subtitles, as the Mod Loader reads it. `\n` and `\r` are escapes, and before any other
/// character a backslash is dropped.
[[nodiscard]] std::string without_escapes(std::string_view text);

} // namespace troupe::sonic
