#pragma once

#include "jstudio/j3d/model.hpp"

namespace troupe::jstudio::j3d {

/// A shape as the model's tree names it.
struct ShapeUse {
    std::size_t shape = 0;
    std::size_t material = 0;
};

/// Fills the model's `lists` from VTX1, and its `shapes` from SHP1. It must have its `matrices`.
void read_geometry(Model& model, const Sections& sections, std::span<const ShapeUse> uses);

} // namespace troupe::jstudio::j3d
