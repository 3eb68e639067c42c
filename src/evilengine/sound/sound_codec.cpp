// Between a sound's stored bytes and its samples: the consoles' codecs, a channel at a time.

#include "audio/dsp_adpcm.hpp"
#include "audio/vag.hpp"
#include "audio/xbox_adpcm.hpp"
#include "core/bytes/byte_reader.hpp"
#include "core/bytes/byte_writer.hpp"
#include "core/fail.hpp"
#include "evilengine/sound/sound_table.hpp"
#include "troupe/core/limits.hpp"

namespace troupe::evilengine {
namespace {

using audio::Samples;

/// How a codec stores its channels: in frames, and taking turns every so many bytes.
struct Framing {
    std::size_t bytes = 2;
    std::size_t samples = 1;
    std::size_t interleave = 2;
};

Framing framing_of(Codec codec) {
    switch (codec) {
    case Codec::dsp:
    case Codec::fsb3_dsp:
        return {audio::dsp_frame_bytes, audio::dsp_frame_samples, 2};
    case Codec::xbox_adpcm:
        return {audio::xbox_block_bytes, audio::xbox_block_samples, 4};
    case Codec::vag:
        return {audio::vag_frame_bytes, audio::vag_frame_samples, audio::vag_frame_bytes};
    default:
        return {};
    }
}

bool is_dsp(Codec codec) {
    return codec == Codec::dsp || codec == Codec::fsb3_dsp;
}

Endian pcm_endian(Codec codec) {
    return codec == Codec::pcm16_big_endian ? Endian::big : Endian::little;
}

/// One of `count` channels that take turns every `run` items.
template <class T>
std::vector<T> take_channel(const std::vector<T>& all, std::size_t channel, std::size_t count, std::size_t run) {
    if (count == 1) {
        return all;
    }
    std::vector<T> one;
    for (std::size_t at = channel * run; at + run <= all.size(); at += count * run) {
        one.insert(one.end(), all.data() + at, all.data() + at + run);
    }
    return one;
}

template <class T> std::vector<T> interleave_channels(std::vector<std::vector<T>> channels, std::size_t run) {
    if (channels.size() == 1) {
        return std::move(channels.front());
    }
    std::vector<T> all;
    for (std::size_t at = 0; at < channels.front().size(); at += run) {
        for (const std::vector<T>& channel : channels) {
            all.insert(all.end(), channel.data() + at, channel.data() + at + run);
        }
    }
    return all;
}

void write_dsp_channel(ByteWriter& out, const audio::DspSound& coded, bool loops) {
    for (const auto& pair : coded.state.predictors) {
        out.i16(pair[0]);
        out.i16(pair[1]);
    }
    out.u16(0);
    for (const bool is_used : {true, loops}) { // The state at the start, and at the loop's start.
        out.u16(is_used ? coded.frames.front() : 0);
        out.i16(coded.state.y1);
        out.i16(coded.state.y2);
    }
}

Samples decode_channel(const Sound& sound, std::size_t channel, ByteView bytes) {
    const auto frames = static_cast<std::size_t>(sound.frames);
    if (is_dsp(sound.codec)) {
        return audio::decode_dsp(bytes, frames, dsp_state_of(sound, channel));
    }
    Samples samples;
    if (sound.codec == Codec::xbox_adpcm) {
        samples = audio::decode_xbox_adpcm(bytes);
    } else if (sound.codec == Codec::vag) {
        samples = audio::decode_vag(bytes);
    } else {
        for (ByteReader in(bytes, pcm_endian(sound.codec)); !in.at_end();) {
            samples.push_back(in.i16());
        }
    }
    samples.resize(frames);
    return samples;
}

Bytes encode_channel(const Sound& sound, const Samples& samples, ByteWriter& dsp_channels) {
    if (is_dsp(sound.codec)) {
        audio::DspSound coded = audio::encode_dsp(samples);
        write_dsp_channel(dsp_channels, coded, sound.loops);
        return std::move(coded.frames);
    }
    if (sound.codec == Codec::xbox_adpcm) {
        return audio::encode_xbox_adpcm(samples);
    }
    if (sound.codec == Codec::vag) {
        return audio::encode_vag(samples, sound.loops);
    }
    ByteWriter out(pcm_endian(sound.codec));
    for (const std::int16_t sample : samples) {
        out.i16(sample);
    }
    return out.finish();
}

const File& known_data(const Sound& sound) {
    if (sound.codec == Codec::unknown) {
        fail("it is {}, whose layout is unknown, so troupe leaves it untouched", sound.unknown_layout);
    }
    if (!sound.data) {
        fail("the sound table has an entry for it, but the archive has no such asset");
    }
    if (sound.channels == 0 || sound.channels > limits::audio_channels) {
        fail("the sound table gives it {} channels", sound.channels);
    }
    return *sound.data;
}

} // namespace

audio::DspState dsp_state_of(const Sound& sound, std::size_t channel) {
    ByteReader in(sound.dsp_channels, Endian::big, "the predictors");
    in.seek(channel * dsp_channel_bytes);
    audio::DspState state;
    for (auto& pair : state.predictors) {
        pair = {in.i16(), in.i16()};
    }
    in.u16(); // The gain.
    in.u16(); // A copy of the first frame's header.
    state.y1 = in.i16();
    state.y2 = in.i16();
    return state;
}

std::uint64_t coded_bytes(const Sound& sound) {
    if (is_dsp(sound.codec) && sound.channels == 1) {
        return (audio::dsp_nibbles(sound.frames) + 1) / 2; // The last frame may be cut short.
    }
    const Framing framing = framing_of(sound.codec);
    return (sound.frames + framing.samples - 1) / framing.samples * framing.bytes * sound.channels;
}

audio::Pcm decode_sound(const Sound& sound) {
    const File& data = known_data(sound);
    if (sound.rate == 0 || sound.rate > limits::highest_sample_rate) {
        fail("the sound table gives it a sample rate of {}", sound.rate);
    }
    if (coded_bytes(sound) > data.size()) {
        fail("its {} samples take {} bytes, but there are only {}", sound.frames, coded_bytes(sound), data.size());
    }
    check_limit(sound.frames * sound.channels, limits::pcm_samples, "samples");

    const Bytes bytes = data.read(0, coded_bytes(sound));
    std::vector<Samples> channels;
    for (std::size_t channel = 0; channel < sound.channels; ++channel) {
        const Bytes own = take_channel(bytes, channel, sound.channels, framing_of(sound.codec).interleave);
        channels.push_back(decode_channel(sound, channel, own));
    }
    return {sound.rate, sound.channels, interleave_channels(std::move(channels), 1)};
}

Sound encode_sound(const Sound& old, const audio::Pcm& pcm) {
    known_data(old);
    if (pcm.channels != old.channels) {
        fail("the audio has {} channels, but the sound that it replaces has {}", pcm.channels, old.channels);
    }
    if (pcm.frames() == 0) {
        fail("it holds no audio");
    }
    Sound sound = old;
    sound.rate = pcm.rate;
    sound.stray_bytes = 0;
    const Framing framing = framing_of(sound.codec);
    // Only the GameCube's tables count samples; the others count bytes, and so whole frames.
    sound.frames = is_dsp(sound.codec) ? pcm.frames() : round_up(pcm.frames(), framing.samples);

    ByteWriter dsp_channels(Endian::big);
    std::vector<Bytes> channels;
    for (std::size_t channel = 0; channel < pcm.channels; ++channel) {
        channels.push_back(encode_channel(sound, take_channel(pcm.samples, channel, pcm.channels, 1), dsp_channels));
    }
    Bytes bytes = interleave_channels(std::move(channels), framing.interleave);
    if (sound.codec == Codec::dsp) {
        constexpr std::size_t streamed_unit = 32; // The engine streams the length rounded up to this.
        bytes.resize(round_up(bytes.size(), streamed_unit));
    }
    sound.dsp_channels = dsp_channels.finish();
    sound.data = File("", std::move(bytes));
    return sound;
}

} // namespace troupe::evilengine
