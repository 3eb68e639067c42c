#include "lipsync/network/strip.hpp"

#include "lipsync/sound/four_floats.hpp"

namespace troupe::lipsync {
namespace {

template <class Vector>
__attribute__((always_inline)) inline void add_terms_as(Strip& sums, const Strip* rows, std::span<const Term> terms) {
    constexpr std::size_t count = sizeof(Strip) / sizeof(Vector);
    Vector totals[count]; // NOLINT(modernize-avoid-c-arrays)
    std::memcpy(totals, &sums, sizeof totals);
    for (const Term& term : terms) {
        const auto* row = reinterpret_cast<const char*>(rows + term.row);
#pragma GCC unroll 8
        for (std::size_t i = 0; i < count; ++i) {
            Vector weights;
            std::memcpy(&weights, row + i * sizeof weights, sizeof weights);
            totals[i] += weights * term.value;
        }
    }
    std::memcpy(sums.data(), totals, sizeof totals);
}

#ifdef __x86_64__
__attribute__((target("avx"))) void add_terms_with_avx(Strip& sums, const Strip* rows, std::span<const Term> terms) {
    using EightFloats = float __attribute__((vector_size(32)));
    add_terms_as<EightFloats>(sums, rows, terms);
}
#endif

} // namespace

void add_terms(Strip& sums, const Strip* rows, std::span<const Term> terms) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx")) {
        add_terms_with_avx(sums, rows, terms);
        return;
    }
#endif
    add_terms_as<FourFloats>(sums, rows, terms);
}

} // namespace troupe::lipsync
