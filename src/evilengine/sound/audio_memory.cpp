#include "evilengine/sound/audio_memory.hpp"

#include "core/paths.hpp"
#include "core/text/lists.hpp"
#include "core/text/text.hpp"
#include "evilengine/rules.hpp"
#include "job/job.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <map>

namespace troupe::evilengine {
namespace {

using AudioLoads = std::vector<const AudioLoad*>;

constexpr auto always_open = std::to_array<std::string_view>({"boot.hip", "mnu4.hip", "mnu5.hip", "spsb.hop"});

/// Patrick's and Sandy's. One of them is open in a level where that character can be played.
constexpr auto second_characters = std::to_array<std::string_view>({"sppa.hop", "spsc.hop"});

std::string lower_name(std::string_view path) {
    return lower_case(name_of_file(path));
}

/// The archives that every level shares. Of several with one name, the one nearest to the level counts.
class SharedArchives {
public:
    bool add(const AudioLoad& archive) {
        const std::string name = lower_name(archive.path);
        const bool is_shared = lists(always_open, name) || lists(second_characters, name);
        if (is_shared) {
            by_name_[name].push_back(&archive);
        }
        return is_shared;
    }

    [[nodiscard]] AudioLoads nearest(std::span<const std::string_view> names, const std::string& level) const {
        const auto shared_length = [&](const AudioLoad* archive) {
            return std::mismatch(level.begin(), level.end(), archive->path.begin(), archive->path.end()).first;
        };
        AudioLoads found;
        for (const std::string_view name : names) {
            if (const auto copies = by_name_.find(name); copies != by_name_.end()) {
                found.push_back(*std::max_element(
                    copies->second.begin(), copies->second.end(),
                    [&](const AudioLoad* a, const AudioLoad* b) { return shared_length(a) < shared_length(b); }));
            }
        }
        return found;
    }

private:
    std::map<std::string, AudioLoads, std::less<>> by_name_;
};

std::optional<Finding> overflow_of(const Rule& rule, const AudioLoads& open) {
    constexpr double bytes_a_second = 22050 * 8 / 14.0;
    std::uint64_t total = 0;
    const AudioLoad* suspect = nullptr;
    std::vector<std::string> parts;
    for (const AudioLoad* archive : open) {
        total += archive->bytes;
        if (archive->is_suspect && (suspect == nullptr || archive->bytes > suspect->bytes)) {
            suspect = archive;
        }
        parts.push_back(fmt::format("{} {}", printable(name_of_file(archive->path)), archive->bytes));
    }
    if (total <= audio_memory_bytes || suspect == nullptr) {
        return std::nullopt;
    }
    const std::uint64_t excess = total - audio_memory_bytes;
    return rule.in({suspect->path},
                   "the sounds are {} too large for the game's audio memory, which is {:.1f} s of sound at 22050 Hz. "
                   "The game has {} bytes for all the archives that are open together, and these take {}: {}",
                   counted(excess, "byte"), static_cast<double>(excess) / bytes_a_second, audio_memory_bytes, total,
                   joined(parts, ", "));
}

} // namespace

std::uint64_t audio_load_of(const Archive& archive, std::string_view path) {
    if (archive.game != Game::bfbb || archive.platform != Platform::gamecube) {
        return 0;
    }
    const bool streams = lower_name(path) == "mnu5.hip" || lower_name(path) == "spsb.hip";
    std::uint64_t start = std::numeric_limits<std::uint64_t>::max();
    std::uint64_t end = 0;
    for (const Asset& asset : archive.assets) {
        if (asset.data.size() > 0 && (asset.type == "SND " || (asset.type == "SNDS" && !streams))) {
            start = std::min<std::uint64_t>(start, asset.offset);
            end = std::max(end, asset.offset + asset.data.size());
        }
    }
    return end - std::min(start, end);
}

Findings check_audio_memory(std::span<const AudioLoad> archives) {
    SharedArchives shared;
    std::map<std::string, AudioLoads> levels;
    for (const AudioLoad& archive : archives) {
        if (archive.bytes > 0 && !shared.add(archive)) {
            levels[lower_case(with_extension(archive.path, ""))].push_back(&archive);
        }
    }
    if (levels.empty()) {
        levels[""]; // The shared archives may be too large on their own.
    }

    Findings findings;
    for (auto& [name, open] : levels) {
        const std::string place = open.empty() ? "" : open.front()->path;
        for (const AudioLoad* archive : shared.nearest(always_open, place)) {
            open.push_back(archive);
        }
        std::optional<Finding> finding = overflow_of(rules::too_much_audio, open);
        for (const AudioLoad* character : shared.nearest(second_characters, place)) {
            AudioLoads with_character = open;
            with_character.push_back(character);
            finding = finding ? finding : overflow_of(rules::too_much_audio_with_character, with_character);
        }
        if (finding) {
            findings.push_back(*std::move(finding));
        }
    }
    return findings;
}

Findings check_limits(std::span<const File> game, std::span<const File> changes) {
    // An archive that can't be read is the business of `check`.
    const auto load_of = [](const File& file) {
        std::uint64_t bytes = 0;
        if (extension_of(file.path()) == "hip" || extension_of(file.path()) == "hop") {
            static_cast<void>(error_of([&] { bytes = audio_load_of(read_archive(file), file.path()); }));
        }
        return bytes;
    };
    std::map<std::string, std::uint64_t> new_loads;
    for (const File& file : changes) {
        new_loads[file.path()] = load_of(file);
    }
    if (std::all_of(new_loads.begin(), new_loads.end(), [](const auto& load) { return load.second == 0; })) {
        return {};
    }
    std::vector<AudioLoad> loads;
    for (const File& file : game) {
        const std::uint64_t old_bytes = load_of(file);
        const std::uint64_t bytes = new_loads.contains(file.path()) ? new_loads[file.path()] : old_bytes;
        loads.push_back({file.path(), bytes, bytes > old_bytes});
    }
    return check_audio_memory(loads);
}

} // namespace troupe::evilengine
