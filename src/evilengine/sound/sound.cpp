#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "evilengine/hip/archive_blocks.hpp"
#include "evilengine/rules.hpp"
#include "evilengine/sound/sound_table.hpp"
#include "troupe/core/limits.hpp"

#include <algorithm>
#include <set>

namespace troupe::evilengine {
namespace {

/// An archive has one table, or a few after merging. Each costs a pass over the assets.
std::vector<const Asset*> sound_tables(const Archive& archive) {
    std::vector<const Asset*> tables = assets_of_type(archive, sound_table_type);
    std::erase_if(tables, [](const Asset* table) { return table->data.size() == 0; });
    check_limit(tables.size(), limits::sound_tables, "sound tables");
    return tables;
}

void check_sound(const Sound& sound, const std::string& name, Findings& findings) {
    if (!sound.data) {
        findings.push_back(rules::no_asset.in({.member = name},
                                              "the sound table has an entry for this ID, but no sound asset has it"));
    } else if (sound.codec == Codec::unknown) {
        findings.push_back(
            rules::unknown_layout.in({.member = name}, "it is {}, whose layout is unknown", sound.unknown_layout));
    } else if (sound.rate == 0) {
        findings.push_back(rules::no_rate.in({.member = name}, "its sample rate is 0, so it never plays to its end"));
    } else if (coded_bytes(sound) > sound.data->size()) {
        findings.push_back(rules::short_data.in(
            {.member = name}, "the sound table describes {} bytes, but there are {}; the game plays on into other data",
            coded_bytes(sound), sound.data->size()));
    } else if (sound.stray_bytes > 0) {
        findings.push_back(rules::stray_header.in(
            {.member = name}, "it starts with {} bytes of file header, which the game plays as noise",
            sound.stray_bytes));
    }
}

} // namespace

SoundTable::SoundTable(const Archive& whole, const Asset& table) : archive(whole), asset(table) {
    for (const Asset& other : archive.assets) {
        if (is_sound(other)) {
            sound_assets.emplace(other.id, &other);
        }
    }
}

std::optional<File> SoundTable::data_of(AssetId id) const {
    const auto found = sound_assets.find(id);
    return found == sound_assets.end() ? std::nullopt : std::optional(found->second->data);
}

const SoundLayout& sound_layout_of(const Archive& archive) {
    switch (archive.platform) {
    case Platform::gamecube:
        return archive.game == Game::scooby || archive.game == Game::bfbb ? gamecube_sounds : fsb_sounds;
    case Platform::xbox:
        return xbox_sounds;
    case Platform::ps2:
        return ps2_sounds;
    case Platform::unknown:
        break;
    }
    fail("the archive doesn't say which platform its sounds are for; give --platform");
}

std::vector<Sound> sounds_of(std::vector<SoundEntry> entries) {
    std::vector<Sound> sounds(entries.size());
    std::transform(entries.begin(), entries.end(), sounds.begin(),
                   [](SoundEntry& entry) { return std::move(entry.sound); });
    return sounds;
}

Bytes update_entries(const SoundTable& table, const std::vector<SoundEntry>& entries, const NewSounds& sounds,
                     Bytes (*write_fields)(const Sound&)) {
    Bytes bytes = table.bytes;
    for (const SoundEntry& entry : entries) {
        if (const auto fresh = sounds.find(entry.sound.id); fresh != sounds.end()) {
            const Bytes fields = write_fields(*fresh->second);
            std::copy(fields.begin(), fields.end(), bytes.data() + entry.offset);
        }
    }
    return bytes;
}

std::vector<Sound> read_sounds(const Archive& archive) {
    std::vector<Sound> sounds;
    std::set<AssetId> found;
    for (const Asset* asset : sound_tables(archive)) {
        within(printable(label_of(*asset)), [&] {
            for (Sound& sound : sound_layout_of(archive).read({archive, *asset})) {
                if (found.insert(sound.id).second) {
                    sounds.push_back(std::move(sound));
                }
            }
        });
    }
    return sounds;
}

bool replace_sounds(Archive& archive, std::span<const Sound> sounds) {
    if (sounds.empty()) {
        return false;
    }
    std::map<AssetId, Codec> codecs;
    for (const Sound& old : read_sounds(archive)) {
        codecs[old.id] = old.data ? old.codec : Codec::unknown;
    }
    NewSounds by_id;
    for (const Sound& sound : sounds) {
        if (!sound.data || sound.codec == Codec::unknown || codecs[sound.id] != sound.codec) {
            fail("the archive has no sound {} in the same codec to replace", format_id(sound.id));
        }
        by_id[sound.id] = &sound;
    }

    const SoundLayout& layout = sound_layout_of(archive);
    bool changed = false;
    for (const Asset* asset : sound_tables(archive)) {
        changed |= replace_asset(archive, asset->id, layout.update({archive, *asset}, by_id));
    }
    for (const Sound& sound : sounds) {
        changed |= !layout.holds_audio && replace_asset(archive, sound.id, sound.data->read());
    }
    return changed;
}

Findings check_sounds(const Archive& archive) {
    Findings findings;
    const std::map<AssetId, std::size_t> indices = index_assets(archive);
    std::set<AssetId> described;
    for (const Sound& sound : read_sounds(archive)) {
        const auto asset = indices.find(sound.id);
        check_sound(sound, asset == indices.end() ? format_id(sound.id) : label_of(archive.assets[asset->second]),
                    findings);
        described.insert(sound.id);
    }
    for (const Asset& asset : archive.assets) {
        if (is_sound(asset) && !described.contains(asset.id)) {
            findings.push_back(rules::no_entry.in(
                {.member = label_of(asset)}, "the sound table has no entry for this sound, so the game can't play it"));
        }
    }
    for (const Asset* asset : sound_tables(archive)) {
        if (const auto check_layout = sound_layout_of(archive).check) {
            for (Finding& finding : check_layout({archive, *asset})) {
                finding.place.member = label_of(*asset);
                findings.push_back(std::move(finding));
            }
        }
    }
    return findings;
}

} // namespace troupe::evilengine
