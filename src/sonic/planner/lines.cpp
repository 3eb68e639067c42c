#include "sonic/planner/lines.hpp"

#include "audio/stream.hpp"
#include "core/findings.hpp"
#include "core/paths.hpp"
#include "core/text/csv.hpp"
#include "sonic/dub/voice_list.hpp"
#include "sonic/face/cues.hpp"
#include "sonic/face/table.hpp"
#include "sonic/rules.hpp"
#include "troupe/core/limits.hpp"

#include <algorithm>
#include <set>

namespace troupe::sonic {
namespace {

constexpr std::string_view header_opening =
    R"(/* Faces for Sonic Adventure DX, made by troupe. It is C and C++, and needs no other header.
 * The addresses are those of the 2004 US release. They come from the Mod Loader's source,
 * and these calls have not been run in the game. */
#ifndef TROUPE_FACES_H
#define TROUPE_FACES_H

#ifndef TROUPE_EV_SetFace
#define TROUPE_EV_SetFace ((void (*)(void *, const char *))0x4310D0)
#define TROUPE_EV_ClrFace ((void (*)(void *))0x4310F0)
#endif

/* FACETBL. A step of 0 ticks ends a list. */
typedef struct troupe_step {
    signed char ticks, expression;
} troupe_step;

typedef struct troupe_voice {
    int id; /* -1 if the file's name wasn't a voice number */
    int milliseconds;
    const char *name;
    const char *string;
    const troupe_step *steps;
} troupe_voice;
)";

constexpr std::string_view header_closing = R"(    {-1, 0, 0, 0, 0} /* The end. */
};

/* Null if there is no such voice. */
static inline const troupe_voice *troupe_find_voice(int id) {
    const troupe_voice *voice;
    for (voice = troupe_voices; voice->name; ++voice) {
        if (voice->id == id && id >= 0) {
            return voice;
        }
    }
    return 0;
}

/* Call either of these just before EV_SerifPlay(id), with the speaker's task. They return 0 if they did nothing. */
static inline int troupe_play_string(void *task, const troupe_voice *voice) {
    if (!task || !voice) {
        return 0;
    }
    TROUPE_EV_ClrFace(task); /* Otherwise the running letter would finish first. */
    TROUPE_EV_SetFace(task, voice->string);
    return 1;
}

static inline int troupe_play_steps(void *task, const troupe_voice *voice) {
    char *twp = task ? *(char **)((char *)task + 0x20) : 0;
    char *ewp = twp ? *(char **)(twp + 0x3C) : 0;
    if (!ewp || !voice) {
        return 0;
    }
    TROUPE_EV_ClrFace(task);
    TROUPE_EV_SetFace(task, "0"); /* The normal head returns after the steps. */
    *(const troupe_step **)(ewp + 0x5C + 0x0C) = voice->steps; /* ewp->face.tablePtr */
    return 1;
}

/* Call this from Init, with helperFunctions.RegisterEnglishVoiceDuration or RegisterJapaneseVoiceDuration. */
#define TROUPE_REGISTER_VOICE_LENGTHS(register_duration) \
    do { \
        const troupe_voice *troupe_each; \
        for (troupe_each = troupe_voices; troupe_each->name; ++troupe_each) { \
            if (troupe_each->id >= 0 && troupe_each->milliseconds > 0) { \
                (register_duration)((unsigned short)troupe_each->id, (unsigned short)troupe_each->milliseconds); \
            } \
        } \
    } while (0)

#endif
)";

/// Plain ASCII whatever the text, with no trigraph and no escape that could swallow what follows.
std::string c_literal(std::string_view text) {
    std::string literal = "\"";
    for (const char c : text) {
        const bool plain = c >= ' ' && c <= '~' && c != '"' && c != '\\' && c != '?';
        literal += plain ? std::string(1, c) : fmt::format("\\{:03o}", static_cast<unsigned char>(c));
    }
    return literal + '"';
}

/// Named by position, so that no file's name ever has to be an identifier.
std::string steps_array(std::size_t position, std::span<const Step> steps) {
    constexpr std::size_t steps_per_row = 12;
    std::string text = fmt::format("\nstatic const troupe_step troupe_steps_{}[] = {{", position);
    for (std::size_t i = 0; i <= steps.size(); ++i) {
        const Step step = i < steps.size() ? steps[i] : Step{0, 0};
        text += fmt::format("{}{{{}, {}}},", i % steps_per_row == 0 ? "\n    " : " ", +step.ticks, +step.expression);
    }
    return text + "\n};\n";
}

Findings check_voice(const FaceLine& line, std::set<std::uint16_t>& ids) {
    Findings findings;
    if (line.voice_id && !ids.insert(*line.voice_id).second) {
        findings.push_back(rules::duplicate_id.at("", "{} is voice {} again, and only the first is found by that ID",
                                                  in_quotes(line.name), *line.voice_id));
    }
    if (line.voice_id && line.milliseconds > longest_voice_milliseconds) {
        findings.push_back(
            rules::voice_too_long.at("", "{} lasts {} ms, but the game's table of lengths holds up to {}",
                                     in_quotes(line.name), line.milliseconds, longest_voice_milliseconds));
    }
    return findings;
}

Steps steps_of_letters(std::string_view string, const FaceTable& table) {
    Steps steps;
    for (const char letter : string) {
        const auto id = static_cast<std::size_t>(animation_number(letter));
        if (id >= animation_count) {
            break;
        }
        const Steps& more = steps_of(table, id);
        steps.insert(steps.end(), more.begin(), more.end());
        check_limit(steps.size(), limits::take_values, "steps");
    }
    return steps;
}

} // namespace

std::optional<std::uint16_t> voice_id_of(std::string_view path) {
    const std::string stem = stem_of(path);
    const auto number = std::all_of(stem.begin(), stem.end(), is_digit) ? parse_integer(stem) : std::nullopt;
    return number && std::in_range<std::uint16_t>(*number) ? std::optional(static_cast<std::uint16_t>(*number))
                                                           : std::nullopt;
}

std::uint32_t milliseconds_of(const File& recording) {
    const std::unique_ptr<audio::Stream> sound = audio::open_audio(recording);
    return static_cast<std::uint32_t>((audio::count_frames(*sound) * 1000 + sound->rate() - 1) / sound->rate());
}

FaceLine line_of(const FaceCue& cue, const std::optional<File>& recording, const FaceTable& table) {
    FaceLine line{.name = cue.voice.empty() ? fmt::format("{} at tick {}", info_of(cue.character).name, cue.tick)
                                            : name_of_file(cue.voice),
                  .voice_id = voice_id_of(cue.voice),
                  .character = cue.character};
    if (recording) {
        line.milliseconds = milliseconds_of(*recording);
    }
    if (recording && expression_count(cue.character) > 0) {
        line.plan = plan_face(*recording, {.character = cue.character}, table);
    } else {
        line.plan = {"0", steps_of_letters(cue.string, table)};
    }
    if (cue.call == Call::set) {
        line.plan.string = cue.string;
    } else {
        line.plan.steps = cue.steps;
    }
    return line;
}

std::string lines_header(std::span<const FaceLine> lines) {
    std::string arrays;
    std::string rows;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const FaceLine& line = lines[i];
        arrays += steps_array(i, line.plan.steps);
        rows += fmt::format("    {{{}, {}, {}, {}, troupe_steps_{}}},\n", line.voice_id ? int{*line.voice_id} : -1,
                            std::min(line.milliseconds, longest_voice_milliseconds), c_literal(line.name),
                            c_literal(line.plan.string), i);
    }
    return fmt::format("{}{}\nstatic const troupe_voice troupe_voices[] = {{\n{}{}", header_opening, arrays, rows,
                       header_closing);
}

Findings check_lines(std::span<const FaceLine> lines, const FaceTable& table) {
    Findings findings;
    std::set<std::uint16_t> ids;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const FaceLine& line = lines[i];
        const FacePlan& plan = line.plan;
        const std::string pointer = fmt::format("/voices/{}", i);
        add_at(findings, check_voice(line, ids), {.pointer = pointer});
        add_at(findings, check_string(plan.string, line.character, table), {.pointer = pointer + "/string"});
        add_at(findings, check_steps(plan.steps, line.character), {.pointer = pointer + "/steps"});
        if (plan.voice_ticks > 0) {
            add_at(findings, check_length(string_ticks(plan.string, table), plan.speech_ticks, plan.voice_ticks),
                   {.pointer = pointer + "/string"});
        }
    }
    return findings;
}

std::string lines_table(std::span<const FaceLine> lines) {
    std::vector<std::vector<std::string>> rows{
        {"Voice", "ID", "ms", "Speech ticks", "Steps' r", "String's r", "String ticks", "String"}};
    for (const FaceLine& line : lines) {
        const FacePlan& plan = line.plan;
        rows.push_back(
            {line.name, line.voice_id ? std::to_string(*line.voice_id) : "", std::to_string(line.milliseconds),
             std::to_string(plan.speech_ticks), fmt::format("{:.2f}", plan.steps_fit.correlation),
             fmt::format("{:.2f}", plan.string_fit.correlation), std::to_string(plan.string_fit.ticks), plan.string});
    }
    return format_table(rows);
}

std::string lines_csv(std::span<const FaceLine> lines) {
    std::string text = csv_row(std::vector<std::string>{"name", "voice_id", "milliseconds", "speech_ticks", "string",
                                                        "string_ticks", "string_r", "steps", "steps_ticks", "steps_r"});
    for (const FaceLine& line : lines) {
        const FacePlan& plan = line.plan;
        text += csv_row(std::vector<std::string>{
            line.name, line.voice_id ? std::to_string(*line.voice_id) : "", std::to_string(line.milliseconds),
            std::to_string(plan.speech_ticks), plan.string, std::to_string(plan.string_fit.ticks),
            format_float(plan.string_fit.correlation), format_steps(plan.steps), std::to_string(plan.steps_fit.ticks),
            format_float(plan.steps_fit.correlation)});
    }
    return text;
}

} // namespace troupe::sonic
