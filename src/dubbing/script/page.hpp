#pragma once

#include "troupe/core/bytes.hpp"

#include <string>
#include <string_view>

/// What an actor's script and the review's page share.
namespace troupe::dubbing {

/// A whole HTML page that needs no network. `title` is text, and `body` is HTML.
[[nodiscard]] Bytes html_page(std::string_view title, std::string_view body);

/// A player for the sound at this path below the page's folder. `label` names it for a screen reader.
[[nodiscard]] std::string html_player(std::string_view path, std::string_view label);

/// As `1:05`.
[[nodiscard]] std::string as_minutes(double seconds);

} // namespace troupe::dubbing
