#include "jstudio/bmg/shift_jis.hpp"

#include <array>
#include <cstdint>

#ifdef _WIN32

// Not <windows.h>, whose macros would reach the rest of a layer that is built as one unit.
extern "C" {
__declspec(dllimport) int __stdcall MultiByteToWideChar(unsigned, unsigned long, const char*, int, wchar_t*, int);
__declspec(dllimport) int __stdcall WideCharToMultiByte(unsigned, unsigned long, const wchar_t*, int, char*, int,
                                                        const char*, int*);
}

namespace troupe::jstudio {
namespace {

constexpr unsigned shift_jis_page = 932;
constexpr unsigned utf8_page = 65001;

std::string between_pages(std::string_view character, unsigned from, unsigned to) {
    constexpr unsigned long refuse_invalid = 8;
    constexpr int room = 8;
    std::array<wchar_t, room> wide{};
    std::array<char, room> narrow{};
    const int units = MultiByteToWideChar(from, refuse_invalid, character.data(), static_cast<int>(character.size()),
                                          wide.data(), room);
    const int size =
        units > 0 ? WideCharToMultiByte(to, 0, wide.data(), units, narrow.data(), room, nullptr, nullptr) : 0;
    return {narrow.data(), static_cast<std::size_t>(size)};
}

} // namespace

std::string shift_jis_to_utf8(std::string_view character) {
    return between_pages(character, shift_jis_page, utf8_page);
}

std::string utf8_to_shift_jis(std::string_view character) {
    return between_pages(character, utf8_page, shift_jis_page);
}

} // namespace troupe::jstudio

#else

#include <iconv.h>

namespace troupe::jstudio {
namespace {

// Emscripten's iconv knows only the standard table, which lacks the rare characters that Microsoft added.
#ifdef __EMSCRIPTEN__
constexpr const char* encoding_name = "SHIFT_JIS";
#else
constexpr const char* encoding_name = "CP932";
#endif

/// Converts single characters. Where the system's iconv lacks the encoding, it converts none.
class Converter {
public:
    Converter(const char* to, const char* from) : handle_(iconv_open(to, from)) {}
    Converter(const Converter&) = delete;
    Converter& operator=(const Converter&) = delete;

    ~Converter() {
        if (is_open()) {
            iconv_close(handle_);
        }
    }

    /// Empty if there is no exact counterpart.
    [[nodiscard]] std::string operator()(std::string_view character) const {
        std::string input(character);
        std::array<char, 8> output{};
        char* from = input.data();
        char* to = output.data();
        std::size_t unread = input.size();
        std::size_t room = output.size();
        const bool converted = is_open() && iconv(handle_, &from, &unread, &to, &room) == 0;
        return converted ? std::string(output.data(), to) : std::string();
    }

private:
    [[nodiscard]] bool is_open() const { return reinterpret_cast<std::intptr_t>(handle_) != -1; }

    iconv_t handle_;
};

} // namespace

std::string shift_jis_to_utf8(std::string_view character) {
    thread_local const Converter convert("UTF-8", encoding_name);
    return convert(character);
}

std::string utf8_to_shift_jis(std::string_view character) {
    thread_local const Converter convert(encoding_name, "UTF-8");
    return convert(character);
}

} // namespace troupe::jstudio

#endif
