#include "sonic/engine.hpp"

namespace troupe::sonic {

const Engine& engine() {
    static const Engine description{.name = "sonic", .title = "Sonic Adventure"};
    return description;
}

} // namespace troupe::sonic
