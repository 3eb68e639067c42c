#include "troupe/core/error.hpp"

namespace troupe {

void Error::add_context(std::string_view place) {
    const std::string prefix = std::string(place) + ": ";
    if (!place.empty() && !message_.starts_with(prefix)) {
        message_.insert(0, prefix);
    }
}

} // namespace troupe
