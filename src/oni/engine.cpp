#include "oni/engine.hpp"

namespace troupe::oni {

const Engine& engine() {
    static const Engine description{.name = "oni", .title = "Oni"};
    return description;
}

} // namespace troupe::oni
