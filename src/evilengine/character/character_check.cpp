#include "evilengine/character/character_check.hpp"

#include "core/text/text.hpp"
#include "evilengine/character/character.hpp"
#include "evilengine/hip/archive_blocks.hpp"
#include "evilengine/renderware/chunks.hpp"
#include "evilengine/rules.hpp"
#include "job/job.hpp"

namespace troupe::evilengine {
namespace {

const Rule* rule_for_type(std::string_view type) {
    if (type == model_info_type || type == animation_table_type) {
        return &rules::bad_table;
    }
    if (type == animation_type) {
        return &rules::bad_clip;
    }
    return type == renderware::model_type ? &rules::bad_model : nullptr;
}

/// An `ANIM` may hold one of these instead of a skeletal clip. No talking character uses them.
bool is_morph_sequence(ByteView asset) {
    return as_text(asset).starts_with("MPSQ") || as_text(asset).starts_with("QSPM");
}

bool opens_as_clump(ByteView asset) {
    return !asset.empty() && static_cast<renderware::Chunk>(asset.front()) == renderware::Chunk::clump;
}

} // namespace

void CharacterChecker::read(const Asset& asset, ByteView bytes) {
    if (asset.type == model_info_type) {
        const ModelInfo info = read_model_info(bytes);
        used_models_.insert(info.models.begin(), info.models.end());
    } else if (asset.type == animation_table_type) {
        static_cast<void>(read_animation_table(bytes));
    } else if (asset.type == renderware::model_type) {
        static_cast<void>(renderware::read_model(bytes));
    } else if (!bytes.empty() && !is_morph_sequence(bytes)) { // The Movie game has empty ones, named like its tables.
        static_cast<void>(read_animation(bytes));
    }
}

Findings CharacterChecker::add(const Archive& archive, const std::string& path) {
    Findings findings;
    if ((archive.game != Game::bfbb && archive.game != Game::tssm) || archive.platform == Platform::ps2) {
        return findings;
    }
    // The game never loads the assets that lie in no layer, and some hold other data than their type says.
    const std::vector<std::vector<std::size_t>> layers = assets_by_layer(archive);
    for (const std::vector<std::size_t>& layer : std::span(layers).first(archive.layers.size())) {
        for (const std::size_t index : layer) {
            const Asset& asset = archive.assets[index];
            const Rule* rule = rule_for_type(asset.type);
            Bytes bytes;
            const std::string error = rule == nullptr ? "" : error_of([&] { read(asset, bytes = asset.data.read()); });
            if (error.empty()) {
                continue;
            }
            Finding finding =
                rule->in({path, label_of(asset)}, "{} can't be read: {}", in_quotes(label_of(asset)), error);
            if (rule == &rules::bad_model && !opens_as_clump(bytes)) {
                foreign_models_.emplace_back(asset.id, std::move(finding));
            } else {
                findings.push_back(std::move(finding));
            }
        }
    }
    return findings;
}

Findings CharacterChecker::finish() const {
    Findings findings;
    for (const auto& [id, finding] : foreign_models_) {
        if (used_models_.contains(id)) {
            findings.push_back(finding);
        }
    }
    return findings;
}

} // namespace troupe::evilengine
