#include "evilengine/character/character_check.hpp"

#include "evilengine/character/character.hpp"
#include "evilengine/hip/archive_blocks.hpp"
#include "evilengine/rules.hpp"
#include "job/job.hpp"

namespace troupe::evilengine {
namespace {

struct CheckedType {
    std::string_view type;
    const Rule& rule;
    void (*read)(ByteView asset);
};

template <auto Read> void read_and_drop(ByteView asset) {
    static_cast<void>(Read(asset));
}

/// An `ANIM` may hold a sequence of morphs instead, which no talking character uses.
void read_skeletal_clip(ByteView asset) {
    if (!as_text(asset).starts_with("MPSQ") && !as_text(asset).starts_with("QSPM")) {
        read_and_drop<read_animation>(asset);
    }
}

constexpr std::array<CheckedType, 4> checked_types{{
    {renderware::model_type, rules::bad_model, read_and_drop<renderware::read_model>},
    {animation_type, rules::bad_clip, read_skeletal_clip},
    {model_info_type, rules::bad_table, read_and_drop<read_model_info>},
    {animation_table_type, rules::bad_table, read_and_drop<read_animation_table>},
}};

} // namespace

Findings check_characters(const Archive& archive) {
    Findings findings;
    if ((archive.game != Game::bfbb && archive.game != Game::tssm) || archive.platform == Platform::ps2) {
        return findings;
    }
    // The game never loads the assets that lie in no layer, and some hold other data than their type says.
    const std::vector<std::vector<std::size_t>> layers = assets_by_layer(archive);
    for (const std::vector<std::size_t>& layer : std::span(layers).first(archive.layers.size())) {
        for (const std::size_t index : layer) {
            const Asset& asset = archive.assets[index];
            const auto* checked = std::find_if(checked_types.begin(), checked_types.end(),
                                               [&](const CheckedType& each) { return each.type == asset.type; });
            if (checked == checked_types.end() || asset.data.size() == 0) {
                continue;
            }
            if (const std::string error = error_of([&] { checked->read(asset.data.read()); }); !error.empty()) {
                findings.push_back(checked->rule.in({.member = label_of(asset)}, "it can't be read: {}", error));
            }
        }
    }
    return findings;
}

} // namespace troupe::evilengine
