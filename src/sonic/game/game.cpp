#include "sonic/game/game.hpp"

#include "audio/header.hpp"
#include "audio/stream.hpp"
#include "core/bytes/byte_reader.hpp"
#include "core/paths.hpp"
#include "sonic/dub/voice_list.hpp"
#include "sonic/subtitles/tables.hpp"
#include "sonic/voices/bank.hpp"

#include <cmath>

namespace troupe::sonic {
namespace {

constexpr std::string_view pc_program_name = "sonic.exe";
constexpr auto program_names =
    std::to_array<std::string_view>({pc_program_name, "Sonic Adventure DX.exe", "1ST_READ.BIN"});

/// The folders that hold a release's data, as they are usually spelt.
constexpr auto data_folders =
    std::to_array<std::string_view>({"system", "System", "SYSTEM", "SoundData", "sounddata", "SONICAD", "sonicad"});

struct VoicePlaces {
    std::array<std::string_view, 2> folders; ///< Of the 2004 and the Steam release.
    std::array<std::string_view, 2> archives;
    std::uint32_t durations;
};

/// By language.
constexpr auto voice_places = std::to_array<VoicePlaces>({
    {{"system/sounddata/voice_jp/wma", "SoundData/VOICE_JP/WMA"}, {"SONICAD/EVENT_ADX.AFS", "EVENT_ADX.AFS"}, 0x910680},
    {{"system/sounddata/voice_us/wma", "SoundData/VOICE_US/WMA"},
     {"SONICAD/EVENT_ADX_US.AFS", "EVENT_ADX_US.AFS"},
     0x911688},
});

/// A program may lie among anything, such as downloads. So beside it, only the game's own folders are searched.
AnyCaseFolder folder_at(const FileStore& files, const std::string& path) {
    const bool is_folder = files.is_folder(path);
    AnyCaseFolder folder(files, is_folder ? path : folder_of(path), is_folder);
    for (const std::string_view name : data_folders) {
        folder.add_below(name);
    }
    return folder;
}

bool holds_game(const AnyCaseFolder& folder) {
    const auto has_file = [&](std::string_view place) { return folder.find(place).has_value(); };
    const auto has_voices = [&](const VoicePlaces& places) {
        return std::any_of(places.archives.begin(), places.archives.end(), has_file) ||
               std::any_of(places.folders.begin(), places.folders.end(),
                           [&](std::string_view place) { return !folder.paths_in(place).empty(); });
    };
    return std::any_of(program_names.begin(), program_names.end(), has_file) ||
           (!has_file("mod.ini") && std::any_of(voice_places.begin(), voice_places.end(), has_voices));
}

bool stands_for_game(const File& file) {
    const auto is_its_name = [&](std::string_view name) {
        return equal_ignoring_case(name_of_file(file.path()), name);
    };
    return std::any_of(program_names.begin(), program_names.end(), is_its_name) ||
           (extension_of(file.path()) != "dll" && is_game_program(file));
}

bool has_only_whole_tables(const Executable& program) {
    try {
        return !read_all_subtitles(program).empty();
    } catch (const Error&) {
        return false;
    }
}

/// By the bytes that the Mod Loader looks at too. Other releases have other things at the tables' addresses, and a few
/// of those may look like tables.
bool is_2004_program(const Executable& program) {
    constexpr std::uint32_t mark_address = 0x789E50;
    constexpr std::uint32_t mark = 0x5728EC83;
    const std::uint32_t found = program.word_at(mark_address).value_or(0);
    return program.is_windows() && (found == mark || found == 0 || has_only_whole_tables(program));
}

std::optional<std::uint32_t> stock_voice_length(const File& voice) {
    double seconds = audio::seconds_in_header(voice).value_or(0);
    if (seconds == 0) {
        const std::unique_ptr<audio::Stream> sound = audio::open_audio(voice);
        seconds = static_cast<double>(audio::count_frames(*sound)) / sound->rate();
    }
    return seconds > 0 ? std::optional(static_cast<std::uint32_t>(std::lround(seconds * 1000))) : std::nullopt;
}

} // namespace

Game::Game(const FileStore& files, const std::string& path) : folder_(folder_at(files, path)) {
    const std::optional<File> given = files.is_folder(path) ? std::nullopt : std::optional(files.open(path));
    if (given ? !stands_for_game(*given) : !holds_game(folder_)) {
        fail("{}: this is not Sonic Adventure. Give the folder that has sonic.exe, Sonic Adventure DX.exe or "
             "1ST_READ.BIN",
             path);
    }
    for (const std::optional<File>& file : {given, folder_.find(pc_program_name)}) {
        if (!file || program_) {
            continue;
        }
        const bool is_named = equal_ignoring_case(name_of_file(file->path()), pc_program_name);
        if (Executable program(*file); is_2004_program(program) && (is_named || has_subtitles(program))) {
            program_ = std::move(program);
            program_path_ = file->path();
        }
    }
}

bool Game::is_at(const FileStore& files, const std::string& path) {
    if (files.is_folder(path)) {
        return holds_game(folder_at(files, path));
    }
    const std::optional<File> file = files.find(path);
    return file && stands_for_game(*file);
}

Game::Voices Game::list_voices(Language language) const {
    const VoicePlaces& places = voice_places.at(static_cast<std::size_t>(language));
    Voices voices;
    for (const std::string_view folder : places.folders) {
        for (const std::string& path : folder_.paths_in(folder)) {
            const std::string stem = stem_of(path);
            const std::string type = extension_of(path);
            // A folder below may hold the user's backups.
            const bool is_own = equal_ignoring_case(name_of_file(folder_of(path)), name_of_file(folder));
            if (is_own && stem.size() == 4 && std::all_of(stem.begin(), stem.end(), is_digit) &&
                (type == "wma" || type == "adx" || type == "wav")) {
                voices.emplace(static_cast<std::uint32_t>(std::stoul(stem)), folder_.open(path));
            }
        }
    }
    for (const std::string_view name : places.archives) {
        if (const std::optional<File> archive = folder_.find(name)) {
            const Bank bank = read_bank(*archive);
            for (std::uint32_t id = 0; id < bank.entries.size(); ++id) {
                voices.emplace(id, bank.member(id));
            }
        }
    }
    return voices;
}

StockVoice Game::voice(std::uint32_t id, Language language) const {
    if (!voices_.contains(language)) {
        voices_.emplace(language, list_voices(language));
    }
    StockVoice voice;
    const Voices& voices = voices_.at(language);
    if (const auto found = voices.find(id); found != voices.end() && found->second.size() > 0) {
        voice.file = found->second;
        voice.length = stock_voice_length(found->second);
    }
    const std::uint32_t table = voice_places.at(static_cast<std::size_t>(language)).durations;
    const ByteView entry = program_ && id < voice_count ? program_->at(table + 2 * id) : ByteView();
    if (const int duration = entry.size() >= 2 ? ByteReader(entry, Endian::little).i16() : 0; duration > 0) {
        voice.least_wait = static_cast<std::uint32_t>(duration);
    }
    voice.length = voice.length ? voice.length : voice.least_wait;
    return voice;
}

} // namespace troupe::sonic
