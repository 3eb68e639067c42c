// Highway reads this file again for each instruction set, and with it the three files of kernels.
//
// Only its headers are used. Its library would choose the set, but times a clock for 3 ms whenever it is loaded.

#include "audio/vector/kernels.hpp"

#include "audio/ima.hpp"
#include "core/bytes/bits.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <vector>

#define HWY_DISABLED_TARGETS ~(HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_NEON | HWY_WASM | HWY_EMU128 | HWY_SCALAR)
#define HWY_DISABLE_PCLMUL_AES
#define HWY_DISABLE_F16C
#define HWY_IS_DEBUG_BUILD 0
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "audio/vector/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace troupe::audio::HWY_NAMESPACE {
namespace {

using namespace hwy::HWY_NAMESPACE;

constexpr ScalableTag<float> floats;
constexpr ScalableTag<std::int32_t> ints;
using Floats = Vec<decltype(floats)>;
using Ints = Vec<decltype(ints)>;

/// The lanes in one register, and the registers that all lanes take.
constexpr std::size_t width = MaxLanes(floats);
constexpr std::size_t registers = lanes / width;

/// A loop over a few registers must be unrolled, or they are kept in memory.
#define TROUPE_UNROLLED _Pragma("GCC unroll 14")

HWY_INLINE Floats squared(Ints miss) {
    return ConvertTo(floats, miss) * ConvertTo(floats, miss);
}

#include "audio/vector/ima.inc"
#include "audio/vector/prediction.inc"
#include "audio/vector/samples.inc"

constexpr Kernels kernels_called(std::string_view name) {
    return {name,           from_integers<2>,  from_integers<3>,     to_16_bits,           mix_pairs,      filter,
            filter_between, choose_predictors, code_frame<DspRules>, code_frame<VagRules>, code_ima_blocks};
}

} // namespace
} // namespace troupe::audio::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace troupe::audio {

std::span<const Kernels* const> usable_kernels() {
    static const std::vector<const Kernels*> usable = [] {
        std::vector<const Kernels*> found;
#if (HWY_TARGETS & HWY_AVX3) != 0
        static constexpr Kernels avx512 = N_AVX3::kernels_called("avx512");
        if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
            __builtin_cpu_supports("avx512bw")) {
            found.push_back(&avx512);
        }
#endif
#if (HWY_TARGETS & HWY_AVX2) != 0
        static constexpr Kernels avx2 = N_AVX2::kernels_called("avx2");
        if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma")) {
            found.push_back(&avx2);
        }
#endif
#if (HWY_TARGETS & HWY_SSE4) != 0
        static constexpr Kernels sse4 = N_SSE4::kernels_called("sse4");
        if (__builtin_cpu_supports("sse4.2")) {
            found.push_back(&sse4);
        }
#endif
        static constexpr Kernels baseline = HWY_STATIC_DISPATCH(kernels_called)("baseline");
        found.push_back(&baseline);
        return found;
    }();
    return usable;
}

} // namespace troupe::audio
#endif
