#pragma once

#include "audio/stream.hpp"

namespace troupe::audio {

enum class Quality {
    analysis,  ///< Flat to about 80% of the band, and quick.
    listening, ///< Transparent.
};

/// The sound at another rate, with no delay: n frames become round(n × new rate / old rate).
[[nodiscard]] std::unique_ptr<Stream> with_rate(std::unique_ptr<Stream> sound, std::uint32_t rate, Quality quality);

} // namespace troupe::audio
