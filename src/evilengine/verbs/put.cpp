#include "core/paths.hpp"
#include "evilengine/hip/archive_blocks.hpp"
#include "evilengine/rules.hpp"
#include "evilengine/sound/sound_table.hpp"
#include "evilengine/text/text_asset.hpp"
#include "evilengine/titles.hpp"
#include "evilengine/verbs/curves.hpp"
#include "evilengine/verbs/verbs.hpp"
#include "troupe/core/limits.hpp"

namespace troupe::evilengine::verbs {
namespace {

constexpr std::size_t type_length = 4;
constexpr std::string_view raw_type = "RAW ";

/// The endings of Heavy Iron's own asset names.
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

/// From `--type`, the content, or an extension that is Heavy Iron's or a type of this archive. Empty if none tells.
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

/// A file goes in as it is, except that a table's JSON becomes the table, and a text gets its length.
Bytes stored_bytes(const Job& job, const Archive& archive, const Input& file, std::string_view type) {
    if (type == text_type) {
        return within(file.path(), [&] { return text_asset_from(file, endian_of(archive.platform)); });
    }
    const bool is_table_json = file.format == "jaw" && file.is_json;
    return is_table_json ? write_jaw(read_input_tables(job, file).tables.front().table) : file.read();
}

/// `put` stores whatever it is given, but says so when the game is unlikely to want it.
void warn_of_misfit(Job& job, const Archive& archive, const Asset& asset, const Input& file) {
    if (is_sound(asset) && file.format == "audio") {
        job.add(rules::raw_audio.in({file.path()}, "it is stored as it is, so the game will play it as noise"));
    } else if (asset.type == jaw_type) {
        JawFormat format;
        const std::string error =
            error_of([&] { format = read_jaw(asset.data.read(), jaw_format_of(archive)).format; });
        if (!error.empty()) {
            job.add(
                rules::unreadable.in({file.path()}, "{}", "it is stored, but it is not a valid JAW table: " + error));
        } else if (!reads_format(archive, format)) {
            job.add(rules::put_wrong_format.in({file.path()}, "it has {}, but the archive's game reads {}",
                                               title_of(format), title_of(jaw_format_of(archive))));
        }
    }
}

class Putter {
public:
    Putter(Job& job, const Input& input)
        : job_(job), input_(input), archive_(open_archive(job, archive_to_edit(job, input))) {
        refuse_porting(job, input, archive_);
        job.report.json["assets"] = Json::array();
    }

    void put(const Input& file) {
        const std::optional<std::string> given = job_.options.get(option::as);
        const std::string word = given.value_or(name_of_file(file.path()));
        std::optional<AssetId> id = names_.find(word);
        id = id || given ? id : names_.find(stem_of(word));

        std::string_view action = "added";
        if (id) {
            action = replace_asset(archive_, *id, stored_bytes(job_, archive_, file, archive_.find(*id)->type))
                         ? "replaced"
                         : "unchanged";
        } else {
            id = add(file, word);
        }
        const Asset& asset = *archive_.find(*id);
        if (const auto [other, is_new] = sources_.emplace(*id, file.path()); !is_new) {
            fail("{} and {} are both meant for {}", other->second, file.path(), in_quotes(label_of(asset)));
        }
        if (action != "unchanged") {
            warn_of_misfit(job_, archive_, asset, file);
            changes_sounds_ = changes_sounds_ || is_sound(asset) || asset.type == sound_table_type;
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
        if (changes_sounds_) {
            check_sound_tables();
        }
        job_.report.text += format_table(rows_, 0);
        write_one_archive(job_, input_, write_archive(archive_));
    }

private:
    void check_sound_tables() {
        check_limit(assets_of_type(archive_, sound_table_type).size(), limits::sound_tables, "sound tables");
        Findings findings;
        if (const std::string error = error_of([&] { findings = check_sounds(archive_); }); !error.empty()) {
            job_.add(rules::broken_by_put.in({job_.request.output}, "its sounds can't be read any more: {}", error));
        }
        const auto is_about_other_assets = [&](const Finding& finding) {
            const std::optional<AssetId> id = parse_id(finding.place.member);
            return finding.severity == Severity::note ||
                   std::none_of(sources_.begin(), sources_.end(), [&](const auto& source) {
                       const Asset& asset = *archive_.find(source.first);
                       return asset.type == sound_table_type || asset.id == id ||
                              label_of(asset) == finding.place.member;
                   });
        };
        std::erase_if(findings, is_about_other_assets);
        job_.warn_of(std::move(findings), job_.request.output);
    }

    AssetId add(const Input& file, const std::string& word) {
        std::string type = type_for(job_, archive_, file, word);
        if (type.empty()) {
            if (const std::string hint = did_you_mean(word, names_.labels()); !hint.empty()) {
                fail("no asset {}{} To add it as a new one, give --type", in_quotes(word), hint);
            }
            type = raw_type;
            job_.add(rules::unknown_type.in({file.path()}, "troupe can't see its type, so it is added as RAW"));
        }
        const std::optional<std::size_t> layer = job_.options.get(option::layer);
        add_asset(archive_, id_for(word), type, name_in(word), stored_bytes(job_, archive_, file, type), layer);
        names_.add(id_for(word), name_in(word));
        return id_for(word);
    }

    Job& job_;
    const Input& input_;
    Archive archive_;
    AssetNames names_ = names_of(archive_);
    std::map<AssetId, std::string> sources_;
    std::vector<std::vector<std::string>> rows_;
    bool changes_sounds_ = false;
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
    if (archive.is_json) {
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
