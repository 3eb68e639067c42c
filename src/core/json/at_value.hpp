#pragma once

#include "core/json/json_view.hpp"

namespace troupe {

/// Runs `work`, and puts the value's path in front of an Error.
template <class Work> auto at_value(JsonView json, Work work) {
    try {
        return work();
    } catch (const Error& error) {
        json.fail(error.what());
    }
}

} // namespace troupe
