#pragma once

#include "troupe/evilengine/archive.hpp"

#include <set>

namespace troupe::evilengine {

/// Finds the models, clips and tables that can't be read, in the games and on the platforms whose forms troupe knows.
class CharacterChecker {
public:
    [[nodiscard]] Findings add(const Archive& archive, const std::string& path);

    /// A `MODL` that isn't RenderWare's at all counts only if a model info in one of the archives leads to it.
    [[nodiscard]] Findings finish() const;

private:
    void read(const Asset& asset, ByteView bytes);

    std::set<AssetId> used_models_;
    std::vector<std::pair<AssetId, Finding>> foreign_models_;
};

} // namespace troupe::evilengine
