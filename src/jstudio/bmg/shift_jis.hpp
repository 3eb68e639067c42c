#pragma once

#include <string>
#include <string_view>

/// Code page 932, a character at a time, through the system. Systems differ, so callers convert back and compare.
namespace troupe::jstudio {

/// Both give nothing where the system has no counterpart.
[[nodiscard]] std::string shift_jis_to_utf8(std::string_view character);
[[nodiscard]] std::string utf8_to_shift_jis(std::string_view character);

} // namespace troupe::jstudio
