#include "core/bytes/bits.hpp"
#include "samples.hpp"
#include "sonic/dub/loading.hpp"
#include "sonic/dub/voice_list.hpp"
#include "sonic/subtitles/tables.hpp"

#include <rapidcheck/gtest.h>

#include <set>

namespace troupe::sonic {
namespace {

TEST(VoiceList, AgreesWithThePublishedOne) {
    REQUIRE_SAMPLES();
    const auto rows = sample_rows("../sonic-dubbing/voices/voice-list.tsv");
    ASSERT_EQ(rows.size(), voice_count);
    const auto listed = [](const std::string& cell) {
        const std::vector<std::string_view> parts = split(cell, ',');
        return cell == "-" ? std::set<std::string>() : std::set<std::string>(parts.begin(), parts.end());
    };
    for (const auto& row : rows) {
        SCOPED_TRACE(row.at("id"));
        const VoiceFacts& facts = voice_facts(std::stoul(row.at("id")));
        EXPECT_EQ(facts.speaker->name, row.at("speaker") == "-" ? "unknown" : row.at("speaker"));
        std::set<std::string> events;
        for (const std::uint16_t event : facts.events) {
            events.insert(event_name(event));
        }
        EXPECT_EQ(events, listed(row.at("events")));
        std::set<std::string> indices;
        for (const std::size_t index : facts.subtitle_indices) {
            indices.insert(std::to_string(index));
        }
        EXPECT_EQ(indices, listed(row.at("subtitle_index")));
        const SubtitleTable* table = subtitle_table_of(facts.subtitle_event);
        EXPECT_EQ(table == nullptr ? 0 : table->address, parse_integer(row.at("subtitle_table")).value_or(0));
    }
}

/// As the Mod Loader reads a value: a backslash makes the next character plain, and a `;` ends it.
std::string as_loaded(std::string_view line) {
    std::string value;
    for (std::size_t at = line.find('=') + 1; at < line.size() && line[at] != ';'; ++at) {
        value += line.at(line[at] == '\\' ? ++at : at);
    }
    return value;
}

RC_GTEST_PROP(ModIni, KeepsAnyNameAsText, ()) {
    const std::string name = 'x' +
                             joined(*rc::gen::container<std::vector<std::string>>(
                                        rc::gen::element<std::string>("n", ";", "\\", "=", "[", "]", " ", "ñ")),
                                    "") +
                             'x';
    Ini mod("");
    name_mod(mod, name, "Two\nlines");
    const std::string text = mod.text();
    const std::vector<std::string_view> lines = split(trimmed(text), '\n');
    RC_ASSERT(lines.size() == 3U);
    RC_ASSERT(as_loaded(lines[0]) == name);
    RC_ASSERT(Ini(text).get("", "Name") == ini_text(name));
}

TEST(ModIni, TakesOnlyTheKeysThatItLacks) {
    Ini mod("Name=Mine ; kept\n");
    mod.add_missing(Ini("Name=Theirs\n; a note\nAuthor=A\\;B\n[IgnoreFiles]\na.pvm=true\n"));
    EXPECT_EQ(mod.text(), "Name=Mine ; kept\nAuthor=A\\;B\n\n[IgnoreFiles]\na.pvm=true\n");
}

/// A disk with one mod on it.
struct OneMod : FileStore {
    std::vector<std::string> paths;

    [[nodiscard]] std::optional<File> find(const std::string& path) const override {
        return std::count(paths.begin(), paths.end(), path) > 0 ? std::optional(File(path, Bytes())) : std::nullopt;
    }
    [[nodiscard]] bool is_folder(const std::string& path) const override { return path == "Dub"; }
    [[nodiscard]] std::vector<std::string> list(const std::string& /*folder*/, bool /*recursive*/) const override {
        return paths;
    }
};

TEST(DubMod, NamesNoDllThatItLacks) {
    for (const bool had_one : {false, true}) {
        OneMod disk;
        disk.paths.resize(had_one ? 1 : 0, "Dub/troupe-dub.dll");
        const Request request{.output = "Dub"};
        Report report;
        std::map<std::string, Bytes> written;
        Job job{request, disk, report, nullptr, [&](const File& file) { written[file.path()] = file.read(); }};
        ModOutput mod(job, "");
        EXPECT_EQ(add_mouths(mod, {}, {}), had_one);
        mod.finish();
        EXPECT_EQ(written.size(), 2U);
        EXPECT_TRUE(written.contains("Dub/troupe-dub.bin"));
        EXPECT_EQ(Ini(as_text(written.at("Dub/mod.ini"))).get("", "DLLFile").has_value(), had_one);
    }
}

} // namespace
} // namespace troupe::sonic
