#include "core/paths.hpp"
#include "evilengine/hip/archive_blocks.hpp"
#include "evilengine/sound/sound_table.hpp"
#include "evilengine/titles.hpp"
#include "evilengine/verbs/curves.hpp"
#include "evilengine/verbs/verbs.hpp"
#include "troupe/core/limits.hpp"

namespace troupe::evilengine::verbs {
namespace {

constexpr std::size_t type_length = 4;
constexpr std::string_view raw_type = "RAW ";

/// The endings of the studio's own asset names.
constexpr auto types_by_extension = std::to_array<Named<std::string_view>>({
    {"ANIM", "anm"},
    {"BSP ", "bsp"},
    {"JAW ", "jaw"},
    {"JAW ", "jaw data"},
    {"MINF", "minf"},
    {"MODL", "dff"},
    {"RWTX", "rw3"},
});

std::string padded_type(std::string_view type) {
    std::string padded = upper_case(type);
    padded.resize(type_length, ' ');
    return padded;
}

/// From `--type`, the content, or an extension that is the studio's or a type of this archive. Empty if none tells.
std::string type_for(const Job& job, const Archive& archive, const Input& file, std::string_view word) {
    if (const std::optional<std::string> given = job.options.get(option::type)) {
        return *given;
    }
    if (file.format == "jaw") {
        return std::string(jaw_type);
    }
    for (const std::string& extension : {extension_of(word), extension_of(file.path())}) {
        if (const auto* row = find_named(types_by_extension, extension)) {
            return std::string(row->value);
        }
        const auto has_type = [&](const Asset& asset) { return asset.type == padded_type(extension); };
        if (extension.size() <= type_length && std::any_of(archive.assets.begin(), archive.assets.end(), has_type)) {
            return padded_type(extension);
        }
    }
    return {};
}

/// A file goes in as it is, except that a table's JSON becomes the table.
Bytes stored_bytes(const Job& job, const Input& file) {
    const bool is_table_json = file.format == "jaw" && file.is_json;
    return is_table_json ? write_jaw(read_input_tables(job, file).tables.front().table) : file.read();
}

/// `put` stores whatever it is given, but says so when the game is unlikely to want it.
void warn_of_misfit(Job& job, const Archive& archive, const Asset& asset, const Input& file) {
    if (is_sound(asset) && file.format == "audio") {
        job.warn("hip.raw-audio", {file.path()}, "it is stored as it is, so the game will play it as noise",
                 "Use `troupe dub`, which encodes the audio and updates the sound table.");
    } else if (asset.type == jaw_type) {
        JawFormat format;
        const std::string error =
            error_of([&] { format = read_jaw(asset.data.read(), jaw_format_of(archive)).format; });
        if (!error.empty()) {
            job.warn("jaw.unreadable", {file.path()}, "it is stored, but it is no valid JAW table: " + error,
                     "Put in a table that `troupe check` accepts.");
        } else if (!reads_format(archive, format)) {
            job.warn("jaw.wrong-format", {file.path()},
                     fmt::format("it has {}, but the archive's game reads {}", title_of(format),
                                 title_of(jaw_format_of(archive))),
                     "Use `troupe convert TABLE --base ARCHIVE`, which converts the curves.");
        }
    }
}

class Putter {
public:
    Putter(Job& job, const Input& input) : job_(job), input_(input), archive_(open_archive(job, input)) {
        refuse_porting(job, input, archive_);
        job.report.json["assets"] = Json::array();
    }

    void put(const Input& file) {
        const std::optional<std::string> given = job_.options.get(option::as);
        const std::string word = given.value_or(name_of_file(file.path()));
        std::optional<AssetId> id = names_.find(word);
        id = id || given ? id : names_.find(stem_of(word));

        Bytes bytes = stored_bytes(job_, file);
        std::string_view action = "added";
        if (id) {
            action = replace_asset(archive_, *id, std::move(bytes)) ? "replaced" : "unchanged";
        } else {
            id = add(file, word, std::move(bytes));
        }
        const Asset& asset = *archive_.find(*id);
        if (const auto [other, is_new] = sources_.emplace(*id, file.path()); !is_new) {
            fail("{} and {} are both meant for {}", other->second, file.path(), in_quotes(label_of(asset)));
        }
        if (action != "unchanged") {
            warn_of_misfit(job_, archive_, asset, file);
        }
        rows_.push_back(
            {std::string(action), label_of(asset), format_id(*id), asset.type, counted(asset.data.size(), "byte")});
        job_.report.json["assets"].push_back({{"action", action},
                                              {"id", format_id(*id)},
                                              {"name", asset.name},
                                              {"type", asset.type},
                                              {"file", file.path()}});
    }

    void finish() {
        job_.report.text += format_table(rows_, 0);
        job_.write(output_path(job_, input_, 1), write_archive(archive_));
    }

private:
    AssetId add(const Input& file, const std::string& word, Bytes bytes) {
        std::string type = type_for(job_, archive_, file, word);
        if (type.empty()) {
            if (const std::string hint = did_you_mean(word, names_.labels()); !hint.empty()) {
                fail("no asset {}{} To add it as a new one, give --type", in_quotes(word), hint);
            }
            type = raw_type;
            job_.warn("hip.unknown-type", {file.path()}, "nothing tells its type, so it is added as RAW",
                      "Give --type, or name the asset to replace with --as.");
        }
        const std::optional<std::size_t> layer = job_.options.get(option::layer);
        add_asset(archive_, id_for(word), type, name_in(word), std::move(bytes), layer);
        names_.add(id_for(word), name_in(word));
        return id_for(word);
    }

    Job& job_;
    const Input& input_;
    Archive archive_;
    AssetNames names_ = names_of(archive_);
    std::map<AssetId, std::string> sources_;
    std::vector<std::vector<std::string>> rows_;
};

} // namespace

std::string option::parse_type(std::string_view text) {
    if (text.empty() || text.size() > type_length || printable(text) != text) {
        fail("{} must have one to four characters, such as TEXT", in_quotes(text));
    }
    return padded_type(text);
}

void put(Job& job) {
    if (job.inputs.size() < 2) {
        fail("{}: holds no file to put", job.request.inputs.back());
    }
    const Input& archive = job.inputs.front();
    if (archive.is_json || !archive.in_folder.empty()) {
        fail("{}: a HIP/HOP archive is needed here", job.request.inputs.front());
    }
    if (job.options.has(option::as) && job.inputs.size() > 2) {
        fail_usage("--as names one asset, but {} files are given", job.inputs.size() - 1);
    }
    Putter putter(job, archive);
    for (const Input& file : std::span(job.inputs).subspan(1)) {
        within(archive.path(), [&] { putter.put(file); });
    }
    within(archive.path(), [&] { putter.finish(); });
}

} // namespace troupe::evilengine::verbs
