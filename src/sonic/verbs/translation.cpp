#include "sonic/verbs/translation.hpp"

#include "dubbing/sheets/jobs.hpp"
#include "dubbing/sheets/rules.hpp"
#include "sonic/dub/voice_list.hpp"
#include "sonic/rules.hpp"
#include "sonic/verbs/subtitles/inputs.hpp"

namespace troupe::sonic::verbs {
namespace {

/// The name of a sheet's `archive`, by which the sheet tells its source language later.
std::string subtitle_archive(Language language) {
    return fmt::format("{}/sonic.exe", title_of(language));
}

class SubtitleTexts : public sheets::TextGame {
public:
    /// With `shows_mod`, the texts are the mod's and not the game's. `output` is where `write` goes, if it is called.
    SubtitleTexts(Translator translator, bool shows_mod, std::unique_ptr<ModOutput> output = nullptr)
        : output_(std::move(output)), translator_(std::move(translator)) {
        const std::string archive = subtitle_archive(shows_mod ? translator_.slot() : translator_.source());
        for (std::string& wording : translator_.wordings(shows_mod)) {
            const SubtitleKey key = translator_.subtitles()[texts_.size()].key;
            texts_.push_back({.archive = archive,
                              .id = subtitle_id(key),
                              .name = event_name(key.table->event),
                              .text = std::move(wording)});
        }
    }

    [[nodiscard]] std::span<const sheets::GameText> texts() const override { return texts_; }
    [[nodiscard]] bool is_listed(const sheets::GameText& text) const override { return !text.text.empty(); }

    [[nodiscard]] std::vector<sheets::GameText> described_texts() const override {
        std::map<std::string, std::size_t> voices;
        for (std::size_t id = 0; id < voice_count; ++id) {
            for (const std::size_t index : voice_facts(id).subtitle_indices) {
                voices.emplace(subtitle_id(voice_facts(id).subtitle_event, index), id);
            }
        }
        std::vector<sheets::GameText> described = texts_;
        for (std::size_t i = 0; i < described.size(); ++i) {
            described[i].context = fmt::format("{}.", story_of(translator_.subtitles()[i].key.table->event));
            if (const auto voice = voices.find(described[i].id); voice != voices.end()) {
                described[i].speaker = voice_facts(voice->second).speaker->title;
                described[i].context += fmt::format(" Voice {}.", voice_name(voice->second));
            }
        }
        return described;
    }

    [[nodiscard]] Findings translate(const sheets::Matching& matching, const sheets::Settings& settings) override {
        Findings findings = translator_.translate(matching.rows, settings);
        if (translator_.has_translation() && tells_slot) {
            findings.push_back(rules::translation_slot.advising(advice_for_players())
                                   .in({"sonic.exe"}, "the translation takes the place of {}", slot_title()));
        }
        return findings;
    }

    [[nodiscard]] letters::Pages pages(std::size_t text) const override { return translator_.pages(text); }

    [[nodiscard]] letters::GameFont& font(std::string_view /*name*/) override {
        if (!translator_.font().font.typeface.has_picture()) {
            fail("the font is not among these files. Give the whole game, which has {}", font_place);
        }
        return translator_.font().font;
    }

    void store_font(std::string_view /*name*/, std::span<const std::uint8_t> codes) override {
        translator_.font().store(codes);
    }

    [[nodiscard]] Findings font_findings() const override {
        if (translator_.font().font.typeface.has_picture()) {
            return {};
        }
        return {sheets::rules::no_font.advising("Give the whole game, or put the font beside sonic.exe.")
                    .in({std::string(font_place)}, "it is not among these files, so troupe assumes the letters of "
                                                   "western Europe, and 41 of them to a row")};
    }

    void write(Job& job) override {
        if (add_to(job, *output_)) {
            output_->finish();
        }
    }

    /// Returns whether the mod changes.
    bool add_to(Job& job, ModOutput& mod) {
        const std::string ini = mod.ini().text();
        std::vector<Output> files = translator_.changes(mod.ini());
        for (Output& file : files) {
            mod.add(file.path, std::move(file.bytes));
        }
        if (translator_.has_translation()) {
            const Language slot = translator_.slot();
            job.report.text +=
                fmt::format("The translation takes the place of {}. {}\n", slot_title(), advice_for_players());
            job.report.json["subtitles"] = {
                {"source", name_of(language_names, translator_.source())},
                {"slot", name_of(language_names, slot)},
                {"code_page", is_western(slot) ? translator_.font().page().number() : japanese_code_page}};
        }
        return !files.empty() || mod.ini().text() != ini;
    }

    bool tells_slot = false; ///< In a note, for a job that writes no mod.

private:
    [[nodiscard]] std::string_view slot_title() const { return title_of(translator_.slot()); }

    [[nodiscard]] std::string advice_for_players() const {
        return fmt::format("Players must choose {} as the text language in the game's options.", slot_title());
    }

    std::unique_ptr<ModOutput> output_;
    Translator translator_;
    std::vector<sheets::GameText> texts_;
};

} // namespace

std::unique_ptr<sheets::TextGame> open_texts(Job& job, std::span<const Input> inputs) {
    const Input* program = program_among(inputs);
    const Input* mod_text = mod_text_among(job, inputs, program);
    if (program == nullptr && mod_text == nullptr) {
        fail("{}: this program has no subtitles. Give the sonic.exe of the 2004 US release", inputs.front().path());
    }
    program = program != nullptr ? program : program_among(job.inputs);
    const std::optional<Game> game =
        program != nullptr ? std::optional<Game>(std::in_place, job.files, program->path()) : std::nullopt;

    const bool has_base = job.options.has(troupe::option::base) && job.request.verb == Verb::convert;
    std::unique_ptr<ModOutput> output;
    ModInHand mod;
    if (has_base && job.target != "pages") {
        output = std::make_unique<ModOutput>(job, "A translation of the subtitles.");
    }
    if (mod_text != nullptr) {
        mod = mod_around(job.files, *mod_text);
    } else if (output) {
        mod = {output->files(), output->ini()};
    } else if (has_base && !job.request.output.empty() && job.files.is_folder(job.request.output)) {
        mod = mod_in_folder(job.files, job.request.output);
    }
    Translator translator = translator_for(job, game ? &*game : nullptr, mod);
    if (mod_text != nullptr && !job.options.has(troupe::option::base)) {
        job.warn_of(sonic::check(translator.mod()), mod_text->path());
    }
    auto texts = std::make_unique<SubtitleTexts>(std::move(translator), mod_text != nullptr, std::move(output));
    texts->tells_slot = job.request.verb == Verb::check;
    return texts;
}

void translate_for_dub(Job& job, const Game& game, ModOutput& mod) {
    const std::vector<File> files = sheets::sheets_of_option(job);
    if (files.empty()) {
        return;
    }
    SubtitleTexts texts(translator_for(job, &game, {mod.files(), mod.ini()}), false);
    job.refuse_errors(sheets::apply_sheets(job, texts, files, true));
    texts.add_to(job, mod);
}

std::map<std::string, std::string> translated_subtitles(Job& job, const Game& game) {
    std::vector<sheets::SheetRow> rows;
    for (const File& file : sheets::sheets_of_option(job)) {
        const std::vector<sheets::SheetRow> own = sheets::read_sheet(file).rows;
        rows.insert(rows.end(), own.begin(), own.end());
    }
    if (rows.empty()) {
        return {};
    }
    const SubtitleTexts texts(translator_for(job, &game, {}), false);
    sheets::Matching matching = sheets::match_rows(rows, texts.texts());
    // A dub has reported them already, when it put the translation in.
    if (job.request.verb != Verb::dub) {
        job.refuse_errors(std::move(matching.findings));
    }
    std::map<std::string, std::string> translations;
    for (std::size_t i = 0; i < matching.rows.size(); ++i) {
        if (matching.rows[i] != nullptr && matching.rows[i]->is_translated()) {
            translations.emplace(texts.texts()[i].id, matching.rows[i]->translation);
        }
    }
    return translations;
}

} // namespace troupe::sonic::verbs
