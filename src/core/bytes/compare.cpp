#include "core/bytes/compare.hpp"

#include "core/bytes/bits.hpp"

#include <algorithm>

namespace troupe {

bool has_at(const File& file, std::uint64_t offset, std::string_view magic) {
    return offset + magic.size() <= file.size() && as_text(file.read(offset, magic.size())) == magic;
}

bool have_same_bytes(const File& a, const File& b, const std::function<void()>& before_block) {
    constexpr std::uint64_t block_bytes = 1U << 20U;
    Bytes of_a;
    Bytes of_b;
    bool is_same = a.size() == b.size();
    for (std::uint64_t at = 0; is_same && at < a.size(); at += block_bytes) {
        before_block();
        of_a.resize(static_cast<std::size_t>(std::min(block_bytes, a.size() - at)));
        of_b.resize(of_a.size());
        a.read_into(at, of_a);
        b.read_into(at, of_b);
        is_same = of_a == of_b;
    }
    return is_same;
}

} // namespace troupe
