#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace troupe::sonic {

inline constexpr unsigned western_code_page = 1252;
inline constexpr unsigned japanese_code_page = 932;

/// One of Windows' code pages with a byte for each letter. The Mod Loader turns a mod's texts into its bytes.
class CodePage {
public:
    /// A number that troupe doesn't know is an Error.
    explicit CodePage(unsigned number);

    [[nodiscard]] static constexpr bool is_known(unsigned number) { return number >= 1250 && number <= 1258; }

    [[nodiscard]] unsigned number() const { return number_; }

    /// 0 if the page leaves the code out.
    [[nodiscard]] char32_t letter_of(std::uint8_t code) const { return letters_.at(code); }
    [[nodiscard]] std::optional<std::uint8_t> code_of(char32_t letter) const;

private:
    unsigned number_;
    std::array<char32_t, 256> letters_{};
};

/// The page that has the most of these letters. Of equal ones, `preferred` wins, and then the western page.
[[nodiscard]] CodePage code_page_for(std::u32string_view letters, const CodePage& preferred);

/// As Windows reads it, on any system. A character that this system doesn't know becomes U+FFFD.
[[nodiscard]] std::string from_code_page_932(std::string_view bytes);

/// The letter as Windows' code page 932 has it, if it does.
[[nodiscard]] std::optional<char32_t> in_code_page_932(char32_t letter);

} // namespace troupe::sonic
