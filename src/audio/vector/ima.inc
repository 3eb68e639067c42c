// IMA ADPCM, with a block in each lane. Part of kernels.cpp.

/// For each index and magnitude, the next step, and in the high half that for the next larger magnitude.
/// A look-up is slow, and this way one serves for both.
constexpr auto ima_next_steps = [] {
    std::array<std::int32_t, ima_steps.size() * 8> table{};
    for (int i = 0; i < static_cast<int>(table.size()); ++i) {
        table[i] = ima_steps[ima_index_after(i / 8, i % 8)] |
                   ima_steps[ima_index_after(i / 8, std::min(i % 8 + 1, ima_magnitude))] << 16;
    }
    return table;
}();

struct ImaDecoders {
    Ints sample, index, step;

    [[nodiscard]] HWY_INLINE Ints nearest_nibble(Ints target) const {
        // A quotient below 8 is never so near the next whole number that rounding takes it there.
        const Floats quarters = ConvertTo(floats, ShiftLeft<2>(Abs(target - sample))) / ConvertTo(floats, step);
        const Ints magnitude = ConvertTo(ints, Min(quarters, Set(floats, ima_magnitude)));
        return Or(magnitude, IfThenElseZero(target < sample, Set(ints, ima_sign)));
    }

    [[nodiscard]] HWY_INLINE Ints sample_after(Ints nibble) const {
        const Ints change = ShiftRight<3>(step) + IfThenElseZero(TestBit(nibble, Set(ints, 1)), ShiftRight<2>(step)) +
                            IfThenElseZero(TestBit(nibble, Set(ints, 2)), ShiftRight<1>(step)) +
                            IfThenElseZero(TestBit(nibble, Set(ints, 4)), step);
        const Ints moved = IfThenElse(TestBit(nibble, Set(ints, ima_sign)), sample - change, sample + change);
        return Clamp(moved, Set(ints, INT16_MIN), Set(ints, INT16_MAX));
    }

    [[nodiscard]] HWY_INLINE ImaDecoders after(Ints nibble, Ints next_step) const {
        const Ints rise = ShiftLeft<1>(And(nibble, Set(ints, 3))) + Set(ints, 2);
        const Ints moved = index + IfThenElse(TestBit(nibble, Set(ints, 4)), rise, Set(ints, -1));
        return {sample_after(nibble), Clamp(moved, Zero(ints), Set(ints, ima_last_index)), next_step};
    }
};

/// A nibble also sets the next step, so one that overshoots now can pay off on the next sample.
HWY_INLINE Ints code_ima_sample(ImaDecoders& decoders, Ints target, Ints next) {
    const Ints nearest = decoders.nearest_nibble(target);
    const Ints magnitude = And(nearest, Set(ints, ima_magnitude));
    const Ints larger = nearest + IfThenElseZero(magnitude < Set(ints, ima_magnitude), Set(ints, 1));
    const Ints steps = GatherIndex(ints, ima_next_steps.data(), ShiftLeft<3>(decoders.index) + magnitude);
    const ImaDecoders a = decoders.after(nearest, And(steps, Set(ints, 0xFFFF)));
    const ImaDecoders b = decoders.after(larger, ShiftRight<16>(steps));
    const Floats error_a = squared(target - a.sample) + squared(next - a.sample_after(a.nearest_nibble(next)));
    const Floats error_b = squared(target - b.sample) + squared(next - b.sample_after(b.nearest_nibble(next)));
    const auto overshoots = RebindMask(ints, error_b < error_a);
    decoders = {IfThenElse(overshoots, b.sample, a.sample), IfThenElse(overshoots, b.index, a.index),
                IfThenElse(overshoots, b.step, a.step)};
    return IfThenElse(overshoots, larger, nearest);
}

void code_ima_blocks(ImaBlocks& blocks) {
    constexpr std::size_t last = ImaBlocks::length - 1;
    for (std::size_t lane = 0; lane < lanes; lane += width) {
        std::array<ImaDecoders, ImaBlocks::tries> decoders;
        std::array<Floats, ImaBlocks::tries> errors;
        for (std::size_t n = 0; n < ImaBlocks::tries; ++n) {
            const Ints index = LoadU(ints, &blocks.first_index[n][lane]);
            decoders[n] = {LoadU(ints, &blocks.samples[0][lane]), index, GatherIndex(ints, ima_steps.data(), index)};
            errors[n] = Zero(floats);
        }
        for (std::size_t i = 0; i < last; ++i) {
            const Ints target = LoadU(ints, &blocks.samples[i + 1][lane]);
            const Ints next = LoadU(ints, &blocks.samples[std::min(i + 2, last)][lane]);
            for (std::size_t n = 0; n < ImaBlocks::tries; ++n) {
                std::int32_t* const word = &blocks.words[n][i / 8][lane];
                const Ints nibble =
                    ShiftLeftSame(code_ima_sample(decoders[n], target, next), static_cast<int>(i % 8 * 4));
                StoreU(i % 8 == 0 ? nibble : Or(LoadU(ints, word), nibble), ints, word);
                errors[n] += squared(target - decoders[n].sample);
            }
        }
        for (std::size_t n = 0; n < ImaBlocks::tries; ++n) {
            StoreU(errors[n], floats, &blocks.error[n][lane]);
        }
    }
}
