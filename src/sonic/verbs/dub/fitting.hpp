#pragma once

#include "sonic/verbs/dub/plan.hpp"

#include <mutex>

/// From a take's recording to the sound that the mod plays.
namespace troupe::sonic::verbs {

/// Reads takes one after another. The labelled parts of one recording cost a single pass, if they come in order.
class TakeReader {
public:
    [[nodiscard]] dubbing::Wave read(const DubTake& take);

private:
    std::optional<dubbing::WaveReader> reader_;
    std::string path_;
    double start_ = 0;
};

/// An empty take, or one that is too long for a line, is an Error.
void measure_take(DubTake& take, const dubbing::Wave& wave);

/// Gives a measured take the length, rate and loudness that the settings ask for.
[[nodiscard]] dubbing::Wave fit_take(DubTake& take, dubbing::Wave wave, const DubSettings& settings);

/// A zip is written only when all of its files are known, and a whole dub is too large to keep until then.
/// So its voices are fitted again when they are read.
class Refitter : public std::enable_shared_from_this<Refitter> {
public:
    explicit Refitter(const DubSettings& settings) : settings_(settings) {}

    /// The WAV file that `fit_take` gave, which had this size.
    [[nodiscard]] File file_of(DubTake take, std::uint64_t size);

private:
    class Voice;

    DubSettings settings_;
    std::mutex reading_;
    TakeReader reader_;
    const Voice* last_ = nullptr;
    Bytes last_wav_;
};

} // namespace troupe::sonic::verbs
