#include "evilengine/cutscene/tracks.hpp"

#include "audio/xbox_adpcm.hpp"
#include "core/bytes/pieces.hpp"
#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "evilengine/hip/archive_blocks.hpp"
#include "evilengine/rules.hpp"
#include "evilengine/sound/sound_table.hpp"
#include "job/job.hpp"
#include "troupe/core/limits.hpp"

#include <algorithm>
#include <set>

namespace troupe::evilengine {
namespace {

/// Where a GameCube entry has its DSP state, and within that the first frame's header and the history.
constexpr std::size_t dsp_state_offset = 0x1C;
constexpr std::size_t dsp_predictor_bytes = 0x20;
constexpr std::size_t dsp_first_header_offset = 0x22;
constexpr std::size_t dsp_history_end = 0x28;

struct TrackEntry {
    AssetId table = 0;
    SoundEntry entry;
};

using TrackEntries = std::multimap<AssetId, TrackEntry>;

TrackEntries read_track_entries(const Archive& archive) {
    const bool is_known = archive.game == Game::bfbb || archive.game == Game::tssm || archive.game == Game::unknown;
    const auto read_tracks = sound_layout_of(archive).read_tracks;
    if (!is_known || read_tracks == nullptr) {
        fail("it isn't known how this game stores a cutscene's sound on this console");
    }
    TrackEntries entries;
    for (const Asset* table : assets_of_type(archive, sound_table_type)) {
        if (archive.find(table->id) != table) {
            fail("another asset has the same ID as the sound table");
        }
        for (SoundEntry& entry : table->data.size() == 0 ? std::vector<SoundEntry>() : read_tracks({archive, *table})) {
            const AssetId id = entry.sound.id;
            entries.emplace(id, TrackEntry{table->id, std::move(entry)});
        }
    }
    return entries;
}

/// The samples that fit whole into the track's bytes.
std::uint64_t capacity_of(const Sound& sound) {
    Sound frame = sound;
    frame.frames = sound.codec == Codec::dsp          ? audio::dsp_frame_samples
                   : sound.codec == Codec::xbox_adpcm ? audio::xbox_block_samples
                                                      : 1;
    return sound.data->size() / coded_bytes(frame) * frame.frames;
}

Track make_track(const Asset& asset, TrackLayout layout, double seconds, const TrackEntries& entries) {
    if (const std::size_t count = entries.count(layout.id); count != 1) {
        fail("the archive's sound table has {} for it", count == 0 ? "no entry" : "several entries");
    }
    const TrackEntry& found = entries.find(layout.id)->second;
    Sound sound = found.entry.sound;
    if (sound.codec == Codec::unknown) {
        fail("it is {}, whose layout is unknown", sound.unknown_layout);
    }
    if (sound.rate < limits::lowest_sample_rate || sound.rate > limits::highest_sample_rate ||
        sound.channels > limits::audio_channels) {
        fail("the sound table gives it {} at {} Hz", counted(sound.channels, "channel"), sound.rate);
    }
    Pieces data;
    for (const Slice& slice : layout.slices) {
        if (sound.codec == Codec::dsp && data.size() % audio::dsp_frame_bytes != 0) {
            fail("a slice of it ends in the middle of a frame");
        }
        data.append(asset.data, slice.offset, slice.size);
    }
    const bool is_shared = sound.data && sound.data->size() > 0;
    sound.data = data.file(asset.data.path());
    sound.frames = capacity_of(sound);
    sound.loops = false;
    if (sound.frames == 0) {
        fail("it holds no sound");
    }
    const double limit = std::min(seconds, sound.seconds());
    return {asset.id, label_of(asset), std::move(layout),  std::move(sound),
            limit,    found.table,     found.entry.offset, is_shared};
}

void read_tracks_of(Cutscene& cutscene, const Archive& archive, const Asset& asset, const TrackEntries& entries) {
    const CutsceneLayout layout = read_cutscene_layout(archive, asset);
    std::vector<Track> tracks;
    for (const TrackLayout& each : layout.tracks) {
        Track track =
            within("track " + format_id(each.id), [&] { return make_track(asset, each, layout.seconds, entries); });
        for (const std::string_view part : {each.language, each.side}) {
            track.name += part.empty() ? "" : '_' + std::string(part);
        }
        if (layout.tracks.size() > 1 && each.language.empty() && each.side.empty()) {
            track.name += '_' + format_id(each.id);
        }
        tracks.push_back(std::move(track));
    }
    cutscene.seconds = layout.seconds;
    cutscene.tracks = std::move(tracks);
}

/// Changes some of an asset's bytes, and with them its checksum.
template <class Change> bool overwrite(Archive& archive, AssetId id, const Change& change) {
    Bytes bytes = archive.find(id)->data.read();
    change(bytes);
    std::optional<DataArea> layout = std::move(archive.layout);
    const bool changed = replace_asset(archive, id, std::move(bytes));
    archive.layout = std::move(layout);
    return changed;
}

} // namespace

std::vector<Cutscene> read_cutscenes(const Archive& archive) {
    std::vector<Cutscene> cutscenes;
    std::optional<TrackEntries> entries;
    std::map<AssetId, std::size_t> indices;
    std::map<AssetId, int> uses;
    bool has_doubt = false;
    for (const Asset& asset : archive.assets) {
        if (asset.type != cutscene_type) {
            continue;
        }
        if (indices.empty()) {
            indices = index_assets(archive);
        }
        Cutscene cutscene{asset.id, label_of(asset)};
        cutscene.doubt = error_of([&] {
            if (&archive.assets[indices.at(asset.id)] != &asset) {
                fail("another asset has the same ID");
            }
            if (!entries) {
                entries = read_track_entries(archive);
            }
            read_tracks_of(cutscene, archive, asset, *entries);
        });
        has_doubt = has_doubt || !cutscene.doubt.empty();
        for (const Track& track : cutscene.tracks) {
            ++uses[track.sound.id];
        }
        cutscenes.push_back(std::move(cutscene));
    }
    for (Cutscene& cutscene : cutscenes) {
        for (Track& track : cutscene.tracks) {
            // Which entries a cutscene in doubt uses is not known.
            track.is_shared = track.is_shared || has_doubt || uses[track.sound.id] > 1;
        }
    }
    return cutscenes;
}

Track encode_track(Track track, audio::Pcm pcm) {
    Sound& sound = track.sound;
    if (pcm.rate != sound.rate || pcm.channels != sound.channels) {
        fail("the track needs {} at {} Hz", counted(sound.channels, "channel"), sound.rate);
    }
    check_limit(sound.frames * sound.channels, limits::pcm_samples, "samples");
    pcm.samples.resize(static_cast<std::size_t>(sound.frames * sound.channels));
    Bytes bytes;
    if (sound.codec == Codec::dsp && track.is_shared) {
        bytes = audio::encode_dsp_frames(pcm.samples, dsp_state_of(sound, 0));
    } else {
        const Sound fresh = encode_sound(sound, pcm);
        bytes = fresh.data->read();
        if (sound.codec == Codec::dsp) {
            std::copy_n(fresh.dsp_channels.begin(), dsp_predictor_bytes, sound.dsp_channels.begin());
            std::fill(sound.dsp_channels.begin() + dsp_first_header_offset,
                      sound.dsp_channels.begin() + dsp_history_end, 0);
        }
    }
    if (sound.codec == Codec::dsp) {
        sound.dsp_channels[dsp_first_header_offset + 1] = bytes.front();
    }
    bytes.resize(static_cast<std::size_t>(sound.data->size()));
    sound.data = File("", std::move(bytes));
    return track;
}

bool replace_tracks(Archive& archive, std::span<const Track> tracks) {
    const std::vector<Cutscene> cutscenes = tracks.empty() ? std::vector<Cutscene>() : read_cutscenes(archive);
    bool changed = false;
    for (const Track& track : tracks) {
        const Track* old = find_track(cutscenes, track);
        if (old == nullptr) {
            fail("the archive has no track {} of the same layout to replace", in_quotes(track.name));
        }
        changed |= overwrite(archive, track.cutscene, [&](Bytes& bytes) {
            std::uint64_t done = 0;
            for (const Slice& slice : track.layout.slices) {
                track.sound.data->read_into(done, std::span(bytes).subspan(static_cast<std::size_t>(slice.offset),
                                                                           static_cast<std::size_t>(slice.size)));
                done += slice.size;
            }
        });
        if (const Bytes& state = track.sound.dsp_channels; !state.empty()) {
            changed |= overwrite(archive, old->table, [&](Bytes& bytes) {
                std::copy(state.begin(), state.end(), bytes.data() + old->entry + dsp_state_offset);
            });
        }
    }
    return changed;
}

const Track* find_track(std::span<const Cutscene> cutscenes, const Track& like) {
    for (const Cutscene& cutscene : cutscenes) {
        for (const Track& track : cutscene.tracks) {
            if (track.cutscene == like.cutscene && track.layout.slices == like.layout.slices &&
                track.sound.codec == like.sound.codec && track.sound.rate == like.sound.rate) {
                return &track;
            }
        }
    }
    return nullptr;
}

Findings check_cutscenes(std::span<const Cutscene> cutscenes) {
    Findings findings;
    for (const Cutscene& cutscene : cutscenes) {
        if (!cutscene.doubt.empty()) {
            findings.push_back(rules::unknown_cutscene.in({.member = cutscene.name}, "{}", cutscene.doubt));
        }
    }
    return findings;
}

Findings check_sounds_beside(const Archive& archive, std::span<const Cutscene> cutscenes) {
    std::set<std::string> track_ids;
    for (const Cutscene& cutscene : cutscenes) {
        for (const Track& track : cutscene.tracks) {
            track_ids.insert(format_id(track.sound.id));
        }
    }
    Findings findings = check_sounds(archive);
    std::erase_if(findings, [&](const Finding& finding) {
        return finding.code == rules::no_asset.code && track_ids.contains(finding.place.member);
    });
    return findings;
}

} // namespace troupe::evilengine
