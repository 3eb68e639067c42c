#include "sonic/verbs/banks.hpp"

#include "audio/adx.hpp"
#include "audio/stream.hpp"
#include "core/paths.hpp"
#include "job/extract.hpp"
#include "sonic/rules.hpp"
#include "sonic/voices/bank.hpp"

namespace troupe::sonic::verbs {
namespace {

constexpr auto bank_titles = std::to_array<Named<BankKind>>({{BankKind::afs, "AFS archive"},
                                                             {BankKind::dat_2004, "DAT bank of the 2004 release"},
                                                             {BankKind::dat_steam, "DAT bank of the Steam release"}});
constexpr auto bank_kinds = std::to_array<Named<BankKind>>(
    {{BankKind::afs, "afs"}, {BankKind::dat_2004, "dat-2004"}, {BankKind::dat_steam, "dat-steam"}});

std::string_view sound_kind(const File& member) {
    if (member.size() == 0) {
        return "empty";
    }
    if (audio::is_adx(member)) {
        return "ADX";
    }
    return member.starts_with("RIFF") ? "WAV" : "other";
}

bool is_bank_sound(const File& member) {
    return sound_kind(member) == "ADX" || sound_kind(member) == "WAV";
}

double seconds_of_sound(const File& member) {
    const std::unique_ptr<audio::Stream> sound = audio::open_audio(member);
    return static_cast<double>(audio::count_frames(*sound)) / sound->rate();
}

/// The members that `--select` names, or else all. An AFS entry is also found by its bare number.
std::vector<std::size_t> chosen_members(const Bank& bank, const Directory& directory,
                                        const std::vector<std::string>& names) {
    std::set<std::size_t> chosen;
    for (std::size_t i = 0; names.empty() && i < bank.entries.size(); ++i) {
        chosen.insert(i);
    }
    for (const std::string& name : names) {
        std::vector<std::size_t> named = directory.named(name);
        const std::string stem = stem_of(name);
        const bool is_by_stem = named.empty();
        for (std::size_t i = 0; is_by_stem && i < bank.entries.size(); ++i) {
            const bool has_number = bank.kind == BankKind::afs && parse_integer(stem) == static_cast<std::int64_t>(i);
            if (has_number || equal_ignoring_case(stem_of(directory.members[i].name), stem)) {
                named.push_back(i);
            }
        }
        if (named.empty()) {
            fail("{}: {}", bank.file.path(), no_such("member", name, directory.paths));
        }
        chosen.insert(named.begin(), named.end());
    }
    return {chosen.begin(), chosen.end()};
}

void describe_banks(Job& job) {
    for (const Input& input : job.inputs) {
        const Bank bank = read_bank(input);
        const Directory directory(members_of(bank));
        std::vector<std::vector<std::string>> rows{{"member", "bytes", "kind", "seconds", ""}};
        Json members = Json::array();
        for (std::size_t i = 0; i < bank.entries.size(); ++i) {
            const BankEntry& entry = bank.entries[i];
            const File member = bank.member(i);
            Json json{{"name", entry.name}, {"path", directory.paths[i]}, {"size", entry.size},
                      {"kind", "damaged"},  {"seconds", nullptr},         {"packed", entry.is_packed}};
            std::string seconds;
            const std::string error = error_of([&] {
                json["size"] = member.size();
                if (is_bank_sound(member)) {
                    const double length = seconds_of_sound(member);
                    json["seconds"] = length;
                    seconds = fmt::format("{:.2f}", length);
                }
                json["kind"] = sound_kind(member);
            });
            if (!error.empty()) {
                job.add(rules::damaged_member.as(Severity::warning)
                            .in({input.path(), directory.paths[i]}, "{}", cause_in(error, {member})));
            }
            const std::string_view remark = entry.is_packed ? "packed" : "";
            rows.push_back({directory.paths[i], json["size"].dump(), json["kind"].get<std::string>(), seconds,
                            bank.kind == BankKind::afs ? entry.name : std::string(remark)});
            members.push_back(std::move(json));
        }
        // A game has many banks, and one has thousands of members.
        job.describe(input,
                     fmt::format("{}, {}\n{}", name_of(bank_titles, bank.kind), counted(members.size(), "member"),
                                 input.in_folder.empty() ? format_table(rows) : ""),
                     {{"kind", name_of(bank_kinds, bank.kind)}, {"members", std::move(members)}});
    }
}

Findings check_bank_member(const Bank& bank, const File& member, const Place& place) {
    Findings findings;
    const std::string error = error_of([&] {
        const std::string_view usual = bank.kind == BankKind::dat_2004 ? "WAV" : "ADX";
        // An AFS may be for any kind of file, so only a sound of the wrong kind is a fault there.
        const bool is_sound_meant = bank.kind == BankKind::afs ? audio::is_audio(member) : member.size() > 0;
        if (is_sound_meant && sound_kind(member) != usual) {
            findings.push_back(rules::other_sound_format.advising(fmt::format("Convert it to {} first.", usual))
                                   .in(place, "it is not {}, which the game expects in this archive", usual));
        }
        if (is_bank_sound(member)) {
            static_cast<void>(seconds_of_sound(member));
        }
    });
    if (!error.empty()) {
        findings.push_back(rules::damaged_member.in(place, "{}", cause_in(error, {member})));
    }
    return findings;
}

void check_banks(Job& job) {
    job.check_each(job.inputs, [&](const Input& input) {
        const Bank bank = read_bank(input);
        if (bank.has_lost_names) {
            job.add(rules::lost_names.in({input.path()}, "the file ends before its table of names does"));
        }
        for (std::size_t i = 0; i < bank.entries.size(); ++i) {
            job.add_findings(check_bank_member(bank, bank.member(i), {input.path(), bank.path_of(i)}), input.path());
        }
    });
}

void write_one_sound(Job& job) {
    const Bank bank = read_bank(job.inputs.front());
    const std::vector<std::size_t> chosen =
        chosen_members(bank, Directory(members_of(bank)), job.options.all(troupe::option::select));
    if (job.inputs.size() > 1 || chosen.size() != 1) {
        fail_usage("a WAV file holds one sound. Name one member of one archive with --select, or give -o a folder");
    }
    const File member = bank.member(chosen.front());
    if (member.size() == 0) {
        fail("{}: the member is empty", member.path());
    }
    job.write(audio::write_wav(audio::read_audio(member)));
}

void convert_banks(Job& job) {
    if (!job.writes_folder() && (extension_of(job.request.output) == "wav" || job.request.output == "-")) {
        write_one_sound(job);
        return;
    }
    UniquePaths paths;
    for (const Input& input : job.inputs) {
        const Bank bank = read_bank(input);
        const Directory directory(members_of(bank));
        const std::string folder = job.inputs.size() > 1 ? paths.claim(safe_file_name(stem_of(input.path()))) : "";
        std::size_t sounds = 0;
        for (const std::size_t i : chosen_members(bank, directory, job.options.all(troupe::option::select))) {
            job.progress("Converting", i, bank.entries.size());
            const File member = bank.member(i);
            if (audio::is_audio(member)) {
                const std::string path = paths.claim(join_path(folder, with_extension(directory.paths[i], "wav")));
                job.write(join_path(job.request.output, path), audio::write_wav(audio::read_audio(member)));
                ++sounds;
            } else if (member.size() > 0) {
                job.add(rules::no_sound.in({input.path(), directory.paths[i]}, "it is no sound, so it is left out"));
            }
        }
        job.report.text += fmt::format("{}: {}\n", printable(input.path()), counted(sounds, "sound"));
    }
}

void put_into_bank(Job& job) {
    const std::optional<std::string> as = job.options.get(troupe::option::as);
    if (as && job.inputs.size() != 2) {
        fail_usage("--as names the place of one file, but there are {}", job.inputs.size() - 1);
    }
    if (job.inputs.size() < 2 || job.inputs[1].argument == 0) {
        fail_usage("put takes one archive, and then the files to put into it");
    }
    const Bank bank = read_bank(job.inputs.front());
    const Directory directory(members_of(bank));
    std::map<std::size_t, File> changes;
    for (const Input& file : std::span(job.inputs).subspan(1)) {
        const std::string name = as.value_or(name_of_file(file.path()));
        std::vector<std::size_t> named = chosen_members(bank, directory, {name});
        // A safe path names one member, even where the stored names repeat.
        if (std::count(directory.paths.begin(), directory.paths.end(), name) > 0) {
            std::erase_if(named, [&](std::size_t i) { return directory.paths[i] != name; });
        }
        if (named.size() > 1) {
            fail_usage("{} could mean {} or {}; say which with --as", in_quotes(name),
                       printable(directory.paths[named[0]]), printable(directory.paths[named[1]]));
        }
        const std::string& place = directory.paths[named.front()];
        if (const auto [other, is_new] = changes.emplace(named.front(), file); !is_new) {
            fail("{} and {} are both meant for {}", other->second.path(), file.path(), in_quotes(place));
        }
        job.warn_of(check_bank_member(bank, file, {file.path()}), file.path());
    }
    job.report.text += fmt::format("Replaced {}.\n", counted(changes.size(), "member"));
    const std::string& output = job.request.output;
    job.write(job.writes_folder() ? join_path(output, name_of_file(bank.file.path())) : output,
              write_bank(bank, changes));
}

} // namespace

std::vector<Row> bank_rows() {
    const Kinds banks{afs_format, dat_format};
    return {
        {.verb = Verb::info, .does = "List the sounds of an AFS or DAT", .from = banks, .run = describe_banks},
        {.verb = Verb::check, .does = "Check the sounds of an AFS or DAT", .from = banks, .run = check_banks},
        {.verb = Verb::extract,
         .does = "Copy out the members of an AFS or DAT",
         .from = banks,
         .options = {troupe::option::select},
         .run = extract<bank_container>},
        {.verb = Verb::put,
         .does = "Replace sounds in an AFS or DAT",
         .from = banks,
         .with = {anything},
         .options = {troupe::option::as},
         .run = put_into_bank},
        {.verb = Verb::convert,
         .does = "Turn the sounds of an AFS or DAT into WAV",
         .from = banks,
         .to = {a_folder, "wav"},
         .options = {troupe::option::select},
         .run = convert_banks},
    };
}

} // namespace troupe::sonic::verbs
