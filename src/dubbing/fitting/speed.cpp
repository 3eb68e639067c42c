#include "dubbing/fitting/speed.hpp"

#include <memory>
#include <new>
#include <sonic.h>

namespace troupe::dubbing {
namespace {

audio::Pcm at_speed(audio::Pcm sound, double speed) {
    const std::unique_ptr<sonicStreamStruct, decltype(&sonicDestroyStream)> stream(
        sonicCreateStream(static_cast<int>(sound.rate), static_cast<int>(sound.channels)), sonicDestroyStream);
    if (!stream) {
        throw std::bad_alloc();
    }
    sonicSetSpeed(stream.get(), static_cast<float>(speed));
    if (sonicWriteShortToStream(stream.get(), sound.samples.data(), static_cast<int>(sound.frames())) == 0 ||
        sonicFlushStream(stream.get()) == 0) {
        throw std::bad_alloc();
    }
    const int frames = sonicSamplesAvailable(stream.get());
    sound.samples.resize(static_cast<std::size_t>(frames) * sound.channels);
    sonicReadShortFromStream(stream.get(), sound.samples.data(), frames);
    return sound;
}

} // namespace

audio::Pcm sped_up(const audio::Pcm& sound, std::size_t frames) {
    if (sound.frames() <= frames) {
        return sound;
    }
    // libsonic leaves out whole periods of the voice, so its result can be a little longer than was asked for.
    constexpr int most_tries = 4;
    constexpr double margin = 1.002;
    const double wanted = static_cast<double>(frames > 0 ? frames : 1);
    double speed = 1;
    audio::Pcm faster = sound;
    for (int tries = 0; tries < most_tries && faster.frames() > frames; ++tries) {
        speed *= static_cast<double>(faster.frames()) / wanted * margin;
        faster = at_speed(sound, speed);
    }
    if (faster.frames() > frames) {
        faster.samples.resize(frames * faster.channels);
    }
    return faster;
}

} // namespace troupe::dubbing
