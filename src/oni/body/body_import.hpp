#pragma once

#include "oni/body/rig.hpp"

/// From glTF meshes to a body.
namespace troupe::oni {

struct ImportedBody {
    Body body;
    std::vector<scene::Link> materials; ///< For each bone, the one that most of its triangles have.
    Findings findings;
};

/// A skinned triangle goes to the bone with the most weight in it, and a rigid mesh to the bone that it hangs from.
[[nodiscard]] ImportedBody import_body(const scene::Scene& scene, const Rig& rig);

/// Whether two meshes have the same triangles in any order, apart from another program's rounding.
[[nodiscard]] bool same_geometry(const Geometry& a, const Geometry& b);

} // namespace troupe::oni
