#pragma once

#include "core/bytes/bits.hpp"
#include "core/text/text.hpp"
#include "support/support.hpp"
#include "troupe/evilengine/jaw.hpp"

namespace troupe::evilengine {

inline Bytes hex(std::string_view digits) {
    return from_hex(digits).value();
}

inline Archive reread(const Archive& archive) {
    return read_archive(File("test.HIP", write_archive(archive)));
}

} // namespace troupe::evilengine
