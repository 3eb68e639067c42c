#pragma once

#include "troupe/core/file.hpp"

namespace troupe {

/// Decodes the UTF-8 character at `at` and steps past it. A bad byte gives nothing, and is stepped over.
[[nodiscard]] std::optional<char32_t> next_code_point(std::string_view text, std::size_t& at);
void append_utf8(std::string& text, char32_t code);
[[nodiscard]] bool is_utf8(std::string_view text);

/// Control codes, and the marks that reorder text on a screen.
[[nodiscard]] bool is_control(char32_t code);

/// The terminal columns that the text takes: two for each Japanese character, and none for an accent.
[[nodiscard]] std::size_t display_width(std::string_view text);

/// Lower case in every alphabet, for comparing names as Windows does.
[[nodiscard]] std::string folded_case(std::string_view text);

/// macOS may keep an accent apart from its letter. This joins them where Unicode has one character for both.
[[nodiscard]] std::string with_joined_accents(std::string_view text);

/// A game's 8-bit text as UTF-8, and back. Every byte survives: the five that the code page leaves out
/// stand for the control codes of the same number. Encoding fails on a character that it lacks.
[[nodiscard]] std::string from_windows_1252(std::string_view bytes);
[[nodiscard]] std::string to_windows_1252(std::string_view given);

/// Text as people save it, as UTF-8 with LF line ends: with or without a byte-order mark, in UTF-8,
/// UTF-16 or Windows-1252, with CRLF or CR.
[[nodiscard]] std::string decode_text(ByteView bytes);

/// The same for a whole file, within `limits::text_bytes`. If it is neither UTF-8 nor UTF-16, it is read in the
/// encoding of its Reading. If that names none, it is read as Windows-1252, and a warning is reported.
[[nodiscard]] std::string read_text(const File& file);

} // namespace troupe
