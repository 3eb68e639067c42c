#include "sonic/mod/dub_data.hpp"

#include "core/text/text.hpp"
#include "sonic/dub/voice_list.hpp"
#include "sonic/face/table.hpp"
#include "sonic/game/language.hpp"
#include "sonic/rules.hpp"
#include "sonic/verbs/verbs.hpp"

#include <map>

namespace troupe::sonic::verbs {
namespace {

struct DubTally {
    std::size_t voices = 0;
    std::size_t always = 0;
};

void describe_one_dub(Job& job, const Input& input) {
    const DubData data = within(input.path(), [&] { return read_dub_data(input); });
    // The speaker is an index into `dubbed_faces`, so that voices without one come last.
    std::map<std::pair<Language, std::size_t>, DubTally> tallies;
    for (const DubVoice& voice : data.voices) {
        const auto speaker = std::find(dubbed_faces.begin(), dubbed_faces.end(), voice.speaker) - dubbed_faces.begin();
        DubTally& tally = tallies[{static_cast<Language>(voice.language), static_cast<std::size_t>(speaker)}];
        ++tally.voices;
        tally.always += voice.speaker && voice.policy == FacePolicy::always ? 1 : 0;
    }
    std::vector<std::vector<std::string>> rows{{"Replaces", "Mouth", "Voices", "Policy always"}};
    Json mouths = Json::array();
    for (const auto& [key, tally] : tallies) {
        const CharacterInfo* face = key.second < dubbed_faces.size() ? &info_of(dubbed_faces[key.second]) : nullptr;
        rows.push_back({std::string(title_of(key.first)), std::string(face != nullptr ? face->title : "none"),
                        std::to_string(tally.voices), std::to_string(tally.always)});
        mouths.push_back({{"language", name_of(language_names, key.first)},
                          {"speaker", face != nullptr ? Json(face->name) : Json()},
                          {"voices", tally.voices},
                          {"always", tally.always}});
    }
    job.describe(input,
                 fmt::format("Data of a Sonic Adventure dub, version {}, with {}\n{}", dub_data_version,
                             counted(data.voices.size(), "voice"), data.voices.empty() ? "" : format_table(rows)),
                 {{"version", dub_data_version}, {"voices", data.voices.size()}, {"mouths", mouths}});
}

/// What the DLL would refuse is an Error of the reader. These are what it would play, but wrongly.
Findings dub_data_findings(const DubData& data) {
    Findings findings;
    if (data.voices.empty()) {
        findings.push_back(rules::dub_data_empty.in({}, "it has no voices, so no mouth will follow the dub"));
    }
    for (const DubVoice& voice : data.voices) {
        const Steps& chosen = voice.steps.at(static_cast<std::size_t>(voice.mood.value_or(Mood::neutral)));
        if (voice.speaker && chosen.empty() && voice.steps.front().empty()) {
            findings.push_back(rules::dub_data_no_steps.in({},
                                                           "voice {} has no steps, so the mouth of {} will stay shut",
                                                           voice_name(voice.id), info_of(*voice.speaker).title));
        }
    }
    return findings;
}

} // namespace

void describe_dub_data(Job& job) {
    for (const Input& input : job.inputs) {
        describe_one_dub(job, input);
    }
}

void check_dub_data(Job& job) {
    job.check_each(job.inputs, [&](const Input& input) {
        job.add_findings(dub_data_findings(read_dub_data(input)), input.path());
    });
}

} // namespace troupe::sonic::verbs
