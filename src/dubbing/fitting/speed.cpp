#include "dubbing/fitting/speed.hpp"

#include "dubbing/fitting/lanes.hpp"

#include <sonic.h>

#include <algorithm>
#include <memory>
#include <new>

namespace troupe::dubbing {
namespace {

Wave at_speed(Wave wave, double speed) {
    const std::unique_ptr<sonicStreamStruct, decltype(&sonicDestroyStream)> stream(
        sonicCreateStream(static_cast<int>(wave.rate), static_cast<int>(wave.channels)), sonicDestroyStream);
    if (!stream) {
        throw std::bad_alloc();
    }
    sonicSetSpeed(stream.get(), static_cast<float>(speed));
    if (sonicWriteFloatToStream(stream.get(), wave.samples.data(), static_cast<int>(wave.frames())) == 0 ||
        sonicFlushStream(stream.get()) == 0) {
        throw std::bad_alloc();
    }
    const int frames = sonicSamplesAvailable(stream.get());
    wave.samples.resize(static_cast<std::size_t>(frames) * wave.channels);
    sonicReadFloatFromStream(stream.get(), wave.samples.data(), frames);
    return wave;
}

} // namespace

Wave sped_up(Wave wave, std::size_t frames) {
    if (wave.frames() <= frames) {
        return wave;
    }
    // libsonic works in 16 bits, and doesn't guard against samples past full scale.
    const float peak = std::max(peak_of(wave.samples), 1e-6F);
    wave.scale(1 / peak);

    // It leaves out whole periods of the voice, so its result can be a little longer than was asked for.
    constexpr int most_tries = 4;
    constexpr double margin = 1.002;
    double speed = 1;
    Wave faster = wave;
    for (int tries = 0; tries < most_tries && faster.frames() > frames; ++tries) {
        speed *= static_cast<double>(faster.frames()) / static_cast<double>(std::max<std::size_t>(frames, 1)) * margin;
        faster = at_speed(wave, speed);
    }
    faster.crop(0, std::min(frames, faster.frames()));
    faster.scale(peak);
    return faster;
}

} // namespace troupe::dubbing
