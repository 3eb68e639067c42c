#include "evilengine/engine.hpp"

namespace troupe::evilengine {

const Engine& engine() {
    static const Engine description{.name = "evilengine", .title = "Heavy Iron"};
    return description;
}

} // namespace troupe::evilengine
