// DSP-ADPCM and VAG, which predict a sample from the two before it. Part of kernels.cpp.

struct DspRules {
    static constexpr std::size_t length = 14;
    static constexpr int weight_bits = 11;
    static constexpr int rounding = 1024;
    static constexpr bool may_clip = true;
};

struct VagRules {
    static constexpr std::size_t length = 28;
    static constexpr int weight_bits = 6;
    static constexpr int rounding = 0;
    static constexpr bool may_clip = false; ///< Decoders differ on what follows a clipped sample.
};

/// A weight times the low 16 bits of a sample, which is quicker than a product of 32 bits.
HWY_INLINE Ints weighted(Ints weight, Ints sample) {
    const ScalableTag<std::int16_t> shorts;
    Ints odd = Zero(ints);
    const Ints even =
        ReorderWidenMulAccumulate(ints, BitCast(shorts, weight), BitCast(shorts, sample), Zero(ints), odd);
    return RearrangeToOddPlusEven(even, odd);
}

/// The decoders of the trials that one register holds.
template <class Rules> class Predictors {
public:
    HWY_INLINE void start(const Trials& trials, std::size_t lane, Ints y1, Ints y2) {
        const RebindToUnsigned<decltype(ints)> bits;
        weight1_ = BitCast(ints, LoadU(bits, &trials.weight1[lane]));
        weight2_ = BitCast(ints, LoadU(bits, &trials.weight2[lane]));
        last_ = y2;
        push(y1);
    }

    [[nodiscard]] HWY_INLINE Ints predict() const {
        return ShiftRight<Rules::weight_bits>(weighted(weight1_, last_) + older_part_);
    }

    HWY_INLINE void push(Ints sample) {
        older_part_ = weighted(weight2_, last_) + Set(ints, Rules::rounding);
        last_ = sample;
    }

private:
    Ints weight1_, weight2_, last_, older_part_;
};

/// All the trials of one frame. Each sample waits for the one before it, so the time goes with the number of
/// instructions from one to the next, and the registers take turns.
template <class Rules> class FrameTrials {
public:
    static constexpr std::size_t length = Rules::length;

    /// The steps follow from the sound alone, so they are worked out while the last frame is still being coded.
    HWY_INLINE FrameTrials(const std::int16_t* samples, const Trials& trials) : trials_(trials) {
        std::copy_n(samples, samples_.size(), samples_.data());
        for (std::size_t lane = 0; lane < lanes; lane += width) {
            Predictors<Rules> predictors;
            predictors.start(trials, lane, sample(-1), sample(-2));
            Ints peak = Zero(ints);
            TROUPE_UNROLLED for (int i = 0; i < int{length}; ++i) {
                peak = Max(peak, Abs(sample(i) - predictors.predict()));
                predictors.push(sample(i));
            }
            const Floats wanted = ConvertTo(floats, peak) * LoadU(floats, &trials.step_scale[lane]);
            const Floats exponent_bits = BitCast(floats, Set(ints, 0x7F80'0000));
            const Ints step = ConvertTo(ints, And(Clamp(wanted, Set(floats, 1), Set(floats, 4096)), exponent_bits));
            StoreU(step, ints, &steps_[lane]);
            TROUPE_UNROLLED for (int i = 0; i < int{length}; ++i) {
                StoreU(sample(i) + ShiftRight<1>(step), ints, &aims_[i][lane]);
            }
        }
    }

    /// Gives the least error, with the number of its trial in place of the last bits.
    /// Without `Careful`, the trials take no notice of the ends of the 16-bit range.
    template <bool Careful> HWY_INLINE std::int32_t run(const History& history) {
        std::array<Predictors<Rules>, registers> predictors;
        std::array<Floats, registers> errors;
        TROUPE_UNROLLED for (std::size_t part = 0; part < registers; ++part) {
            predictors[part].start(trials_, part * width, Set(ints, history.y1), Set(ints, history.y2));
            errors[part] = Zero(floats);
        }
        for (int i = 0; i < int{length}; ++i) {
            TROUPE_UNROLLED for (std::size_t part = 0; part < registers; ++part) {
                errors[part] += code<Careful>(predictors[part], i, part * width);
            }
        }
        Ints least = Set(ints, INT32_MAX);
        TROUPE_UNROLLED for (std::size_t part = 0; part < registers; ++part) {
            const Ints numbers = Iota(ints, static_cast<std::int32_t>(part * width));
            least = Min(least, Or(AndNot(Set(ints, lanes - 1), BitCast(ints, errors[part])), numbers));
        }
        return GetLane(MinOfLanes(ints, least));
    }

    /// Whether a trial with this error is sure to have stayed within 16 bits.
    [[nodiscard]] HWY_INLINE bool leaves_room_for(std::int32_t error) const {
        std::int32_t peak = 0;
        for (const std::int32_t value : samples_) {
            peak = std::max(peak, std::abs(value));
        }
        const auto room = static_cast<float>(std::max(INT16_MAX - peak, 0));
        return troupe::bit_cast<float>(error | std::int32_t{lanes - 1}) < room * room;
    }

    HWY_INLINE CodedFrame<length> result(std::size_t trial, History& history) const {
        history = {decoded_[1][trial], decoded_[0][trial]};
        CodedFrame<length> coded{trial, std::countr_zero(static_cast<std::uint32_t>(steps_[trial]))};
        TROUPE_UNROLLED for (std::size_t i = 0; i < length; ++i) {
            coded.nibbles[i] = changes_[i][trial] >> coded.exponent & 0xF;
        }
        return coded;
    }

private:
    [[nodiscard]] HWY_INLINE Ints sample(int i) const { return Set(ints, samples_[i + 2]); }

    /// Codes one sample, and gives its error.
    template <bool Careful> HWY_INLINE Floats code(Predictors<Rules>& predictors, int i, std::size_t lane) {
        const Ints lowest = Set(ints, INT16_MIN);
        const Ints highest = Set(ints, INT16_MAX);
        const Ints step = LoadU(ints, &steps_[lane]);
        Ints aim = LoadU(ints, &aims_[i][lane]);
        if constexpr (Careful && !Rules::may_clip) {
            aim = Clamp(aim, lowest + step - Set(ints, 1), highest);
        }
        const Ints predicted = predictors.predict();
        const Ints eight_steps = ShiftLeft<3>(step);
        const Ints change = Clamp(And(aim - predicted, Neg(step)), Neg(eight_steps), eight_steps - step);
        const Ints unclipped = predicted + change;
        const Ints decoded = Careful ? Clamp(unclipped, lowest, highest) : unclipped;
        predictors.push(decoded);
        StoreU(change, ints, &changes_[i][lane]);
        StoreU(decoded, ints, &decoded_[i % 2][lane]);
        const Floats error = squared(sample(i) - decoded);
        if constexpr (Careful && !Rules::may_clip) {
            return IfThenElse(RebindMask(floats, decoded == unclipped), error, Set(floats, 1e30F));
        }
        return error;
    }

    const Trials& trials_;
    std::array<std::int32_t, length + 2> samples_;
    Lanes<std::int32_t> steps_;
    std::array<Lanes<std::int32_t>, length> aims_; ///< Half a step above the samples, since a change is rounded down.
    std::array<Lanes<std::int32_t>, length> changes_; ///< The nibbles times the step.
    std::array<Lanes<std::int32_t>, 2> decoded_;      ///< The last two samples.
};

template <class Rules>
CodedFrame<Rules::length> code_frame(const std::int16_t* samples, const Trials& trials, History& history) {
    FrameTrials<Rules> frame(samples, trials);
    std::int32_t least = frame.template run<false>(history);
    if (!frame.leaves_room_for(least)) {
        least = frame.template run<true>(history);
    }
    return frame.result(static_cast<std::size_t>(least) % lanes, history);
}

void choose_predictors(const FrameTerms& frames, std::span<const PredictorFactors> predictors,
                       Lanes<std::int32_t>& choices) {
    for (std::size_t lane = 0; lane < lanes; lane += width) {
        Floats least = Set(floats, hwy::HighestValue<float>());
        Ints choice = Zero(ints);
        for (std::size_t p = 0; p < predictors.size(); ++p) {
            Floats energy = Zero(floats);
            TROUPE_UNROLLED for (std::size_t term = 0; term < energy_terms; ++term) {
                energy += LoadU(floats, frames[term].data() + lane) * Set(floats, predictors[p][term]);
            }
            choice = IfThenElse(RebindMask(ints, energy < least), Set(ints, static_cast<std::int32_t>(p)), choice);
            least = Min(least, energy);
        }
        StoreU(choice, ints, choices.data() + lane);
    }
}
