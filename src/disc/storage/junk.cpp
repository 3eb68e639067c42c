#include "disc/storage/junk.hpp"

#include "core/bytes/bits.hpp"

namespace troupe::disc {
namespace {

/// A lagged Fibonacci generator: each word is mixed with the one that was made 32 words before it.
constexpr std::size_t junk_words = 521;
constexpr std::size_t junk_lag = 32;
using JunkState = std::array<std::uint32_t, junk_words>;

void stir(JunkState& words) {
    for (std::size_t i = 0; i < junk_lag; ++i) {
        words[i] ^= words[i + junk_words - junk_lag];
    }
    // GCC uses vector instructions only for a loop that leaves no remainder, so the last word stands apart.
    for (std::size_t i = junk_lag; i < junk_words - 1; ++i) {
        words[i] ^= words[i - junk_lag];
    }
    words[junk_words - 1] ^= words[junk_words - 1 - junk_lag];
}

} // namespace

void make_junk(const JunkSeed& seed, std::size_t skipped, std::span<std::uint8_t> into) {
    JunkState words;
    std::copy(seed.begin(), seed.end(), words.begin());
    for (std::size_t i = seed.size(); i < junk_words; ++i) {
        words[i] = (words[i - 17] << 23U) ^ (words[i - 16] >> 9U) ^ words[i - 1];
    }
    // A word's second byte comes from bit 18 and not 16. Stirring never moves a bit, so this can be done once.
    for (std::uint32_t& word : words) {
        word = in_order((word & 0xFF00FFFFU) | ((word >> 2U) & 0x00FF0000U), Endian::big);
    }
    constexpr std::size_t first_stirs = 3;
    for (std::size_t i = 0; i < first_stirs + skipped / sizeof words; ++i) {
        stir(words);
    }
    for (skipped %= sizeof words; !into.empty(); skipped = 0) {
        stir(words);
        const std::size_t count = std::min(sizeof words - skipped, into.size());
        std::memcpy(into.data(), reinterpret_cast<const std::uint8_t*>(words.data()) + skipped, count);
        into = into.subspan(count);
    }
}

} // namespace troupe::disc
