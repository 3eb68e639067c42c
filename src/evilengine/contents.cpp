#include "evilengine/contents.hpp"

#include "evilengine/hip/archive_blocks.hpp"

namespace troupe::evilengine {

std::vector<TableAsset> read_tables(const Archive& archive) {
    std::vector<TableAsset> tables;
    for (const Asset* asset : assets_of_type(archive, jaw_type)) {
        tables.push_back({asset->id, label_of(*asset), read_jaw(archive, *asset)});
    }
    return tables;
}

bool reads_format(const Archive& archive, JawFormat format) {
    const JawFormat own = jaw_format_of(archive);
    return (archive.game == Game::unknown || format.variant == own.variant) &&
           (archive.platform == Platform::unknown || format.endian == own.endian);
}

Contents::Contents(Archive whole)
    : archive(std::move(whole)), sounds(read_sounds(archive)), tables(read_tables(archive)) {
    for (std::size_t i = 0; i < sounds.size(); ++i) {
        sound_indices.emplace(sounds[i].id, i);
        if (sounds[i].data) {
            sound_names.add(sounds[i].id, "");
        }
    }
    for (const Asset& asset : archive.assets) {
        if (sound(asset.id) != nullptr) {
            sound_names.add(asset.id, asset.name);
        }
    }
    for (const TableAsset& asset : tables) {
        for (const JawCurve& curve : asset.table.curves) {
            curve_frames.emplace(curve.sound, curve.openings.size());
        }
    }
}

const Sound* Contents::sound(AssetId id) const {
    const auto found = sound_indices.find(id);
    return found != sound_indices.end() && sounds[found->second].data ? &sounds[found->second] : nullptr;
}

bool is_same_audio(const Sound& a, const Sound& b) {
    return a.codec == b.codec && a.rate == b.rate && a.channels == b.channels && a.frames == b.frames &&
           a.dsp_channels == b.dsp_channels && a.data.value().read() == b.data.value().read();
}

} // namespace troupe::evilengine
