// Converting and filtering samples. Part of kernels.cpp.

template <int Size> void from_integers(const std::uint8_t* bytes, std::span<float> out) {
    constexpr float scale = 1.0F / (1U << 31U);
    std::size_t i = 0;
#if HWY_TARGET != HWY_SCALAR
    const Full128<std::uint8_t> sixteen;
    const Full128<float> four;
    // Each sample moves to the top of its lane. An index of 0x80 gives a zero.
    std::array<std::uint8_t, 16> order{};
    for (int at = 0; at < 16; ++at) {
        order[at] = at % 4 < 4 - Size ? 0x80 : at / 4 * Size + at % 4 - (4 - Size);
    }
    const auto indices = LoadU(sixteen, order.data());
    for (; i * Size + order.size() <= out.size() * Size; i += 4) {
        const auto whole =
            BitCast(Full128<std::int32_t>(), TableLookupBytesOr0(LoadU(sixteen, bytes + i * Size), indices));
        StoreU(ConvertTo(four, whole) * Set(four, scale), four, out.data() + i);
    }
#endif
    for (; i < out.size(); ++i) {
        std::uint32_t whole = 0;
        std::memcpy(&whole, bytes + i * Size, Size);
        out[i] = static_cast<float>(static_cast<std::int32_t>(whole << (32 - 8 * Size))) * scale;
    }
}

template <class Tag> HWY_INLINE void round_to_16_bits(Tag tag, const float* in, std::int16_t* out) {
    const Rebind<std::int16_t, Tag> shorts;
    const auto scaled = Clamp(LoadU(tag, in) * Set(tag, 32768), Set(tag, -32768), Set(tag, 32767));
    const auto rounded = ConvertTo(RebindToSigned<Tag>(), scaled + CopySignToAbs(Set(tag, 0.5F), scaled));
    StoreU(DemoteTo(shorts, rounded), shorts, out);
}

void to_16_bits(std::span<const float> samples, std::int16_t* out) {
    std::size_t i = 0;
    for (; i + width <= samples.size(); i += width) {
        round_to_16_bits(floats, samples.data() + i, out + i);
    }
    for (; i < samples.size(); ++i) {
        round_to_16_bits(CappedTag<float, 1>(), samples.data() + i, out + i);
    }
}

void mix_pairs(const float* pairs, float sign, std::span<float> out) {
    std::size_t i = 0;
    for (; i + width <= out.size(); i += width) {
        Floats left;
        Floats right;
        LoadInterleaved2(floats, pairs + 2 * i, left, right);
        StoreU((left + right * Set(floats, sign)) * Set(floats, 0.5F), floats, &out[i]);
    }
    for (; i < out.size(); ++i) {
        out[i] = (pairs[2 * i] + pairs[2 * i + 1] * sign) * 0.5F;
    }
}

void filter(const FilterRun& run) {
    // Eight sums at once keep the processor busy, and still fit its registers.
    constexpr std::size_t places = std::max<std::size_t>(FilterRun::places / registers, 1);
    const std::size_t stride = run.in_stride;
    for (std::size_t first = 0; first < FilterRun::places; first += places) {
        std::array<Floats, places * registers> sums;
        TROUPE_UNROLLED for (Floats& sum : sums) {
            sum = Zero(floats);
        }
        const float* in = run.in + first * stride;
        for (const Lanes<float>& tap : run.taps) {
            TROUPE_UNROLLED for (std::size_t i = 0; i < places * registers; ++i) {
                sums[i] += LoadU(floats, tap.data() + i % registers * width) * Set(floats, in[i / registers * stride]);
            }
            ++in;
        }
        TROUPE_UNROLLED for (std::size_t i = 0; i < places * registers; ++i) {
            StoreU(sums[i], floats, run.out + (first + i / registers) * run.out_stride + i % registers * width);
        }
    }
}

float filter_between(std::span<const Lanes<float>> taps, float share, const float* in) {
    const Lanes<float>* later_taps = taps.data() + taps.size();
    Lanes<float> sums;
    for (std::size_t lane = 0; lane < lanes; lane += width) {
        Floats early = Zero(floats);
        Floats late = Zero(floats);
        for (std::size_t i = 0; i < taps.size(); ++i) {
            const Floats samples = LoadU(floats, in + i * lanes + lane);
            early += samples * LoadU(floats, taps[i].data() + lane);
            late += samples * LoadU(floats, later_taps[i].data() + lane);
        }
        StoreU(early + (late - early) * Set(floats, share), floats, sums.data() + lane);
    }
    TROUPE_UNROLLED for (std::size_t half = lanes / 2; half > 0; half /= 2) {
        for (std::size_t lane = 0; lane < half; ++lane) {
            sums[lane] += sums[lane + half];
        }
    }
    return sums[0];
}
