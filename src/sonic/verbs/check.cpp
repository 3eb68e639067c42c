#include "core/findings.hpp"
#include "core/text/unicode.hpp"
#include "sonic/face/cues.hpp"
#include "sonic/face/source.hpp"
#include "sonic/face/table.hpp"
#include "sonic/head/head.hpp"
#include "sonic/rules.hpp"
#include "sonic/verbs/inputs.hpp"
#include "sonic/verbs/verbs.hpp"

namespace troupe::sonic::verbs {
namespace {

Findings check_against_voice(const FaceCue& cue, const Voice& voice, const FaceTable& table) {
    if (cue.call != Call::set && cue.call != Call::steps) {
        return {};
    }
    return check_length(cue.call == Call::set ? string_ticks(cue.string, table) : duration(cue.steps),
                        static_cast<std::int64_t>(voice.speech_ticks),
                        static_cast<std::int64_t>(voice.openings.size()));
}

class Checker {
public:
    explicit Checker(Job& job)
        : job_(&job), table_(table_option(job)), character_(job.options.get(option::character)) {}

    void check_options() const {
        if (const std::optional<std::string> path = job_->options.get(option::table)) {
            job_->add_findings(check_table(table_), *path);
        }
        const std::optional<CueSheet> sheet = cue_options(*job_);
        if (!sheet) {
            return;
        }
        job_->add_findings(check_options_sheet(*job_, *sheet, table_), {});
        job_->check_each(job_->inputs_of({"audio"}), [&](const Input& voice) {
            job_->add_findings(check_against_voice(sheet->cues.front(), load_voice(*job_, voice), table_),
                               voice.path());
        });
    }

    [[nodiscard]] Findings check_input(const Input& input) const {
        if (input.format == model_format) {
            return check_model(input);
        }
        if (input.format == motion_format) {
            return check_motion(input);
        }
        if (input.format == table_format) {
            return check_table(load_table(input));
        }
        if (input.format == cues_format) {
            return check_sheet(input);
        }
        if (input.format == lines_format) {
            return check_lines_file(input);
        }
        if (input.format == source_format) {
            return sonic::check(find_face_calls(read_text(input)), character_.value_or(Character::sonic), table_);
        }
        return input.format == program_format ? check_program(input) : Findings{};
    }

private:
    /// The model that the user named together with this motion, if that is the only one.
    [[nodiscard]] std::optional<Input> named_model(const Input& motion) const {
        std::vector<Input> models = job_->inputs_of({model_format});
        std::erase_if(models, [](const Input& model) { return !model.in_folder.empty(); });
        return models.size() == 1 && motion.in_folder.empty() ? std::optional(models.front()) : std::nullopt;
    }

    /// A head that is named by its model alone has its expressions in the motion beside it.
    [[nodiscard]] Findings check_model(const Input& input) const {
        Findings findings = sonic::check(load_model(input));
        const bool stands_for_head = job_->options.has(option::face) || character_;
        if (stands_for_head && input.in_folder.empty() && job_->inputs_of({motion_format}).empty()) {
            if (const std::optional<Input> motion = partner_of(*job_, input)) {
                job_->add_findings(check_motion(*motion), motion->path());
            }
        }
        return findings;
    }

    [[nodiscard]] Findings check_motion(const Input& input) const {
        const Motion motion = load_motion(input);
        Findings findings = sonic::check(motion);
        if (const std::optional<std::string> face = job_->options.get(option::face); face && input.in_folder.empty()) {
            add_at(findings, check_keys(*face, expression_count(motion), table_), {.pointer = "/nodes"});
        }
        const std::optional<Input> named = named_model(input);
        const std::optional<Input> model = named ? named : partner_of(*job_, input);

        // Flags and water have shape motions too. One that nobody called a face must have a face's keys.
        const std::size_t least_keys = named ? 1 : static_cast<std::size_t>(expression_count(Character::big));
        const bool is_face = expression_count(motion) >= least_keys || (named && character_);
        if (model && (is_face || named)) {
            const Model head = load_model(*model);
            const Findings fit = is_face ? check_fit(head, motion, character_) : check_node_motion_fit(head, motion);
            findings.insert(findings.end(), fit.begin(), fit.end());
        }
        return findings;
    }

    [[nodiscard]] Findings check_sheet(const Input& input) const {
        const CueSheet sheet = load_cues(input);
        Findings findings = sonic::check(sheet, table_);
        std::map<std::string, Voice> voices;
        for (std::size_t i = 0; i < sheet.cues.size(); ++i) {
            const FaceCue& cue = sheet.cues[i];
            if (cue.voice.empty()) {
                continue;
            }
            const std::optional<File> recording = voice_beside(*job_, input, cue.voice);
            if (!recording) {
                findings.push_back(rules::no_voice.at(fmt::format("/cues/{}/voice", i),
                                                      "{} isn't in the sheet's folder, so its length wasn't checked",
                                                      in_quotes(cue.voice)));
                continue;
            }
            if (voices.count(cue.voice) == 0) {
                voices[cue.voice] = load_voice(*job_, *recording);
            }
            add_at(findings, check_against_voice(cue, voices[cue.voice], table_),
                   {.pointer = fmt::format("/cues/{}", i)});
        }
        return findings;
    }

    [[nodiscard]] Findings check_lines_file(const Input& input) const {
        Findings findings = check_lines(load_lines(input), table_);
        if (!read_json(input).contains("voices")) {
            for (Finding& finding : findings) {
                finding.place.pointer.erase(0, std::string_view("/voices/0").size());
            }
        }
        return findings;
    }

    [[nodiscard]] Findings check_program(const Input& input) const {
        const Executable program(input);
        for (const Character character : heads_in(program)) {
            const Head head = read_head(program, character);
            const std::string_view name = info_of(character).name;
            job_->add_findings(sonic::check(head.model), input.path(), fmt::format("{}.{}", name, model_format));
            for (const Findings& found : {sonic::check(head.motion), check_fit(head.model, head.motion, character)}) {
                job_->add_findings(found, input.path(), fmt::format("{}.{}", name, motion_format));
            }
        }
        const std::optional<StoredTable> stored = find_face_table(program);
        return stored ? check_table(stored->table) : Findings{};
    }

    Job* job_;
    FaceTable table_;
    std::optional<Character> character_;
};

} // namespace

void check(Job& job) {
    if (job.request.inputs.empty() && !cue_options(job) && !job.options.has(option::table)) {
        fail_usage("there is nothing to check; give a file, or a string with --face");
    }
    const Checker checker(job);
    checker.check_options();
    job.check_each(job.inputs, [&](const Input& input) { job.add_findings(checker.check_input(input), input.path()); });
}

} // namespace troupe::sonic::verbs
