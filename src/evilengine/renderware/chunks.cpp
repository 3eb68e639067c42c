#include "evilengine/renderware/chunks.hpp"

#include <fmt/format.h>

namespace troupe::evilengine::renderware {

std::optional<ByteReader> next_chunk(ByteReader& parent, Chunk type, std::string_view what) {
    while (parent.remaining() >= chunk_header_bytes) {
        const auto found = static_cast<Chunk>(parent.u32());
        const std::uint32_t size = parent.u32();
        parent.skip(sizeof(std::uint32_t));
        const ByteReader content = parent.take(size, what);
        if (found == type) {
            return content;
        }
    }
    return std::nullopt;
}

ByteReader take_chunk(ByteReader& parent, Chunk type, std::string_view what) {
    const ByteReader start = parent;
    if (const std::optional<ByteReader> content = next_chunk(parent, type, what)) {
        return *content;
    }
    start.fail(fmt::format("{} is missing", what));
}

} // namespace troupe::evilengine::renderware
