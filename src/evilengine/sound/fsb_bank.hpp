#pragma once

#include "core/bytes/byte_reader.hpp"
#include "troupe/evilengine/sound.hpp"

/// FMOD's FSB3 sound banks.
namespace troupe::evilengine {

struct FsbSample {
    Bytes header; ///< Always a full one, even where the bank stores only what differs from the first.
    Sound sound;  ///< All but its ID and flags, which the bank doesn't know.
};

struct FsbBank {
    std::uint32_t version = 0;
    std::uint32_t flags = 0;
    std::vector<FsbSample> samples;
};

/// `in` stands at a bank within the bytes of `file`, from which the samples' data is read on demand.
[[nodiscard]] FsbBank read_fsb(ByteReader in, const File& file);

/// Keeps short headers if the bank had them and its samples still share one format.
[[nodiscard]] Bytes write_fsb(const FsbBank& bank);

void replace_sample(FsbSample& sample, const Sound& sound);

} // namespace troupe::evilengine
