#pragma once

#include "troupe/core/finding.hpp"

#include <utility>

namespace troupe {

/// Adds `more`, and gives each of them this place.
inline void add_at(Findings& findings, Findings more, const Place& place) {
    for (Finding& finding : more) {
        finding.place = place;
        findings.push_back(std::move(finding));
    }
}

} // namespace troupe
