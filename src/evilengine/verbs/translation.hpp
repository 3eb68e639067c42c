#pragma once

#include "dubbing/sheets/game.hpp"
#include "evilengine/verbs/edits.hpp"

namespace troupe::evilengine::verbs {

/// The texts of these archives. Their font, and the texts that they insert, are also looked for beside them.
[[nodiscard]] std::unique_ptr<dubbing::sheets::TextGame> open_texts(Job& job, std::span<const Input> inputs);

/// For `dub --text`: the assets that the sheets change. If letters are painted, `font.HIP` joins the archives.
/// A fault that would break the game is an Error.
[[nodiscard]] std::vector<AssetEdit> translate_for_dub(Job& job, std::vector<OpenArchive>& archives);

} // namespace troupe::evilengine::verbs
