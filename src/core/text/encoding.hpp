#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

/// Text in encodings other than UTF-8. The system converts it: iconv, or on Windows its own code pages.
namespace troupe {

struct TextEncoding {
    std::string_view name; ///< As `--encoding` takes it.
    unsigned code_page;    ///< Windows' number for it.
    const char* iconv_name;

    bool operator==(const TextEncoding& other) const { return code_page == other.code_page; }
};

namespace encodings {

inline constexpr TextEncoding utf_8{"utf-8", 65001, "UTF-8"};
inline constexpr TextEncoding utf_16le{"utf-16le", 1200, "UTF-16LE"};
inline constexpr TextEncoding utf_16be{"utf-16be", 1201, "UTF-16BE"};
inline constexpr TextEncoding windows_1252{"windows-1252", 1252, "CP1252"};

// Emscripten's iconv knows only the standard table, which lacks the rare characters that Microsoft added.
#ifdef __EMSCRIPTEN__
inline constexpr TextEncoding shift_jis{"shift-jis", 932, "SHIFT_JIS"};
#else
inline constexpr TextEncoding shift_jis{"shift-jis", 932, "CP932"};
#endif

} // namespace encodings

/// Those that Linux, Windows and the studio can all read.
[[nodiscard]] std::span<const TextEncoding> known_encodings();

/// Takes the usual spellings: `Windows-1251`, `cp1251`, `Shift_JIS`. Any other is an Error that lists the names.
[[nodiscard]] const TextEncoding& encoding_named(std::string_view name);

/// Nothing if the bytes aren't valid in the encoding.
[[nodiscard]] std::optional<std::string> to_utf8(std::string_view bytes, const TextEncoding& from);

/// Nothing unless the encoding has every character, so that the bytes read back as the same text.
[[nodiscard]] std::optional<std::string> from_utf8(std::string_view text, const TextEncoding& to);

} // namespace troupe
