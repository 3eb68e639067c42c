#include "jstudio/engine.hpp"

namespace troupe::jstudio {

const Engine& engine() {
    static const Engine description{.name = "jstudio", .title = "JStudio"};
    return description;
}

} // namespace troupe::jstudio
