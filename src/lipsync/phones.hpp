#pragma once

#include <array>
#include <cstdint>

/// The sounds of speech, in classes that look alike on the mouth.
namespace troupe::lipsync {

/// The order is that of the network's outputs, and of `MOUTHS` in tools/lipsync/phones.py.
enum class Phone : std::uint8_t {
    pause,
    pp, ///< p, b, m
    ff, ///< f, v
    th,
    dd, ///< t, d, and a tapped r
    nn,
    kk, ///< k, g, ng
    ss, ///< s, z
    ch, ///< sh, ch, j
    rr, ///< The English r
    ll,
    hh,
    ww,
    yy,
    aa,    ///< "father"
    ae,    ///< "cat"
    eh,    ///< "bed"
    ih,    ///< "bit"
    ee,    ///< "see"
    schwa, ///< "but"
    oh,    ///< "law"
    ou,    ///< "too"
};

inline constexpr std::size_t phone_count = 22;

/// How likely each Phone is in one frame. They sum to 1.
using Chances = std::array<float, phone_count>;

[[nodiscard]] constexpr std::size_t index_of(Phone phone) {
    return static_cast<std::size_t>(phone);
}

/// The chances summed by group, such as a mouth shape. `group_of` has an enumerator below `groups` for each Phone.
template <std::size_t groups, class Group>
[[nodiscard]] std::array<float, groups> grouped(const Chances& chances,
                                                const std::array<Group, phone_count>& group_of) {
    std::array<float, groups> sums{};
    for (std::size_t phone = 0; phone < phone_count; ++phone) {
        sums[static_cast<std::size_t>(group_of[phone])] += chances[phone];
    }
    return sums;
}

} // namespace troupe::lipsync
