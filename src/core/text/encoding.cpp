#include "core/text/encoding.hpp"

#include "core/fail.hpp"
#include "core/text/text.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <map>
#include <memory>

#ifdef _WIN32
// Not <windows.h>, whose macros would reach the rest of a layer that is built as one unit.
extern "C" {
__declspec(dllimport) int __stdcall MultiByteToWideChar(unsigned, unsigned long, const char*, int, wchar_t*, int);
__declspec(dllimport) int __stdcall WideCharToMultiByte(unsigned, unsigned long, const wchar_t*, int, char*, int,
                                                        const char*, int*);
}
#else
#include <iconv.h>
#endif

namespace troupe {
namespace {

constexpr auto encoding_table = std::to_array<TextEncoding>({
    encodings::utf_8,
    encodings::utf_16le,
    encodings::utf_16be,
    {"windows-1250", 1250, "CP1250"},
    {"windows-1251", 1251, "CP1251"},
    encodings::windows_1252,
    {"windows-1253", 1253, "CP1253"},
    {"windows-1254", 1254, "CP1254"},
    {"windows-1255", 1255, "CP1255"},
    {"windows-1256", 1256, "CP1256"},
    {"windows-1257", 1257, "CP1257"},
    {"windows-1258", 1258, "CP1258"},
    {"iso-8859-1", 28591, "ISO-8859-1"},
    {"iso-8859-2", 28592, "ISO-8859-2"},
    {"iso-8859-15", 28605, "ISO-8859-15"},
    {"koi8-r", 20866, "KOI8-R"},
    {"koi8-u", 21866, "KOI8-U"},
    encodings::shift_jis,
    {"gbk", 936, "GBK"},
    {"big5", 950, "BIG5"},
    {"euc-kr", 949, "CP949"},
});

/// Other names, as `encoding_key` gives them, with their code pages.
constexpr auto encoding_aliases = std::to_array<std::pair<std::string_view, unsigned>>(
    {{"utf16", 1200}, {"latin1", 28591}, {"latin2", 28592}, {"sjis", 932}, {"gb2312", 936}});

std::string encoding_key(std::string_view name) {
    std::string key = lower_case(name);
    key.erase(std::remove_if(key.begin(), key.end(), [](char c) { return c == '-' || c == '_' || c == ' '; }),
              key.end());
    return key;
}

#ifdef _WIN32

bool is_utf_16(const TextEncoding& encoding) {
    return encoding == encodings::utf_16le || encoding == encodings::utf_16be;
}

std::wstring in_order_of(std::wstring wide, const TextEncoding& encoding) {
    if (encoding == encodings::utf_16be) {
        std::transform(wide.begin(), wide.end(), wide.begin(), [](wchar_t unit) { return unit << 8 | unit >> 8; });
    }
    return wide;
}

/// Empty if the bytes aren't valid.
std::wstring to_wide(std::string_view bytes, const TextEncoding& from) {
    constexpr unsigned long refuse_invalid = 8;
    std::wstring wide(bytes.size(), 0);
    if (is_utf_16(from)) {
        std::memcpy(wide.data(), bytes.data(), bytes.size());
        return in_order_of(wide.substr(0, bytes.size() % 2 == 0 ? bytes.size() / 2 : 0), from);
    }
    const int size = narrow<int>(bytes.size(), "the text's size");
    wide.resize(MultiByteToWideChar(from.code_page, refuse_invalid, bytes.data(), size, wide.data(), size));
    return wide;
}

std::optional<std::string> recoded(std::string_view input, const TextEncoding& from, const TextEncoding& to) {
    const std::wstring wide = in_order_of(to_wide(input, from), to);
    std::string output(reinterpret_cast<const char*>(wide.data()), wide.size() * 2);
    if (!is_utf_16(to)) {
        const unsigned long refuse_invalid = to == encodings::utf_8 ? 0x80 : 0;
        output.resize(wide.size() * 3);
        output.resize(WideCharToMultiByte(to.code_page, refuse_invalid, wide.data(), static_cast<int>(wide.size()),
                                          output.data(), static_cast<int>(output.size()), nullptr, nullptr));
    }
    return output.empty() && !input.empty() ? std::nullopt : std::optional(output);
}

#else

/// Opening one takes far longer than converting a character, so each thread keeps its own.
iconv_t converter(const TextEncoding& from, const TextEncoding& to) {
    using Converter = std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)>;
    thread_local std::map<std::pair<unsigned, unsigned>, Converter> opened;
    const std::pair key(from.code_page, to.code_page);
    if (!opened.contains(key)) {
        iconv_t handle = iconv_open(to.iconv_name, from.iconv_name);
        if (reinterpret_cast<std::intptr_t>(handle) == -1) {
            fail("this system can't convert text from {} to {}", from.name, to.name);
        }
        opened.emplace(key, Converter(handle, iconv_close));
    }
    return opened.at(key).get();
}

std::optional<std::string> recoded(std::string_view input, const TextEncoding& from, const TextEncoding& to) {
    iconv_t handle = converter(from, to);
    std::string output(input.size() * 3, '\0');
    char* next_in = const_cast<char*>(input.data()); // iconv only reads it.
    char* next_out = output.data();
    std::size_t unread = input.size();
    std::size_t room = output.size();
    const bool exact = input.empty() || iconv(handle, &next_in, &unread, &next_out, &room) == 0;
    iconv(handle, nullptr, nullptr, &next_out, &room); // Some hold back a letter, in case an accent follows.
    output.resize(output.size() - room);
    return exact ? std::optional(std::move(output)) : std::nullopt;
}

#endif

} // namespace

std::span<const TextEncoding> known_encodings() {
    return encoding_table;
}

const TextEncoding& encoding_named(std::string_view name) {
    std::string key = encoding_key(name);
    for (const auto& [alias, code_page] : encoding_aliases) {
        key = key == alias ? std::to_string(code_page) : key;
    }
    std::vector<std::string> names;
    for (const TextEncoding& encoding : encoding_table) {
        const std::string number = std::to_string(encoding.code_page);
        if (key == encoding_key(encoding.name) || key == number || key == "cp" + number || key == "windows" + number) {
            return encoding;
        }
        names.emplace_back(encoding.name);
    }
    fail("there is no encoding {}; use one of these: {}", in_quotes(name), joined(names, ", "));
}

std::optional<std::string> to_utf8(std::string_view bytes, const TextEncoding& from) {
    return recoded(bytes, from, encodings::utf_8);
}

std::optional<std::string> from_utf8(std::string_view text, const TextEncoding& to) {
    // Some systems put a similar character in place of one that is missing.
    std::optional<std::string> bytes = recoded(text, encodings::utf_8, to);
    return bytes && to_utf8(*bytes, to) == text ? bytes : std::nullopt;
}

} // namespace troupe
