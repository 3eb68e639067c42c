#include "jstudio/verbs/translation.hpp"

#include "core/paths.hpp"
#include "disc/output/game_output.hpp"
#include "dubbing/sheets/rules.hpp"
#include "jstudio/font/western_font.hpp"
#include "jstudio/player/origin.hpp"
#include "jstudio/stb/paragraph.hpp"
#include "jstudio/stb/pointers.hpp"
#include "jstudio/stb/properties.hpp"
#include "jstudio/texts/translator.hpp"
#include "jstudio/verbs/inputs.hpp"

namespace troupe::jstudio::verbs {
namespace {

namespace sheets = dubbing::sheets;

bool has_name(const Input& input, std::string_view start) {
    return lower_case(name_of_file(input.path())).starts_with(start);
}

/// A file that a translation may change.
struct TextFile {
    Input input;
    std::string place; ///< Its path in a mod.
    Package original;
    Package before; ///< What the mod has already, or else the same.
    Package now;
};

class MessageTexts : public sheets::TextGame {
public:
    MessageTexts(const Job& job, std::span<const Input> inputs) {
        // Pikmin 2's disc has a thousand archives, and few of them matter.
        const bool is_game =
            std::any_of(inputs.begin(), inputs.end(), [](const Input& input) { return has_name(input, "mesres"); });
        for (const Input& input : inputs) {
            const bool matters = has_name(input, "mesres") || has_name(input, "font_foreign") ||
                                 has_name(input, "demo.") ||
                                 std::count(input.in_folder.begin(), input.in_folder.end(), '/') == 0;
            if (!is_game || matters) {
                within(input.path(), [&] { add_file(job, input); });
            }
        }
        find_font(job);
        if (font_file_) {
            TextFile& file = files_[*font_file_];
            model_ = within(file.input.path(), [&] { return read_western_font(file.original); });
        }
        font_ = font_file_
                    ? within(files_[*font_file_].place, [&] { return read_western_font(files_[*font_file_].now); })
                    : model_;
        for (std::size_t i = 0; i < files_.size(); ++i) {
            within(files_[i].input.path(), [&] { add_languages(job, i); });
        }
    }

    [[nodiscard]] std::span<const sheets::GameText> texts() const override { return texts_; }
    [[nodiscard]] std::vector<sheets::GameText> described_texts() const override { return texts_; }
    [[nodiscard]] bool is_listed(const sheets::GameText& text) const override { return !text.text.empty(); }

    [[nodiscard]] Findings translate(const sheets::Matching& matching, const sheets::Settings& settings) override {
        Findings findings;
        sheets::Lettering lettering(font_, model_, font_path(), settings);
        const texts::letters::Alphabet alphabet(model_.typeface, model_.map);
        for (OpenLanguage& open : languages_) {
            open.language.gather(std::span(matching.rows).subspan(open.first_text, open.language.size()), alphabet,
                                 lettering.painter, findings);
        }
        if (const std::vector<std::uint8_t> codes = lettering.paint(findings); !codes.empty()) {
            store_font("", codes);
        }
        for (OpenLanguage& open : languages_) {
            TextFile& file = files_[open.file];
            open.language.put_in(lettering, font_, settings.wrap, file.input.path(), findings);
            if (open.language.now() != open.stored) {
                file.now.replace(open.part, write_bmg(open.language.now()));
            }
        }
        return findings;
    }

    [[nodiscard]] texts::letters::Pages pages(std::size_t text) const override {
        const auto open = std::find_if(languages_.rbegin(), languages_.rend(),
                                       [&](const OpenLanguage& each) { return each.first_text <= text; });
        if (!open->language.is_western()) {
            fail("{}: troupe knows the box and the font only of Pikmin 2's western languages",
                 files_[open->file].input.path());
        }
        return open->language.pages(text - open->first_text, font_);
    }

    [[nodiscard]] texts::letters::GameFont& font(std::string_view /*name*/) override {
        if (!font_file_) {
            fail("the font is not among these files. Give {}, or the whole game", western_font_name);
        }
        return font_;
    }

    void store_font(std::string_view /*name*/, std::span<const std::uint8_t> codes) override {
        store_western_font(files_[font_file_.value()].now, font_, codes);
    }

    [[nodiscard]] Findings font_findings() const override {
        const auto is_western = [](const OpenLanguage& open) { return open.language.is_western(); };
        if (font_file_ || std::none_of(languages_.begin(), languages_.end(), is_western)) {
            return {};
        }
        return {sheets::rules::no_font.in(
            {font_path()}, "it is not among these files, so the letters and widths of the stock font are assumed")};
    }

    void write(Job& job) override {
        const TextFile& first = files_.front();
        const bool is_alone = first.input.in_folder.empty();
        if (is_alone && !job.writes_folder() && !disc::GameOutput::is_asked_for(job)) {
            job.write(first.now == first.original ? first.input.read() : first.now.write());
            return;
        }
        if (const std::string type = extension_of(job.request.output);
            !job.writes_folder() && (type == "szs" || type == "arc" || type == "bmg")) {
            fail_usage("-o must name a folder, since the base is a whole game");
        }
        disc::GameOutput output(job, first.input);
        for (const TextFile& file : files_) {
            if (file.now != file.before) {
                output.add(file.input, file.place, file.now.write());
            }
        }
        output.finish();
    }

private:
    struct OpenLanguage {
        std::size_t file;
        Package::Part part;
        std::size_t first_text;
        Bmg stored;
        texts::Language language;
    };

    [[nodiscard]] std::string font_path() const {
        return font_file_ ? files_[*font_file_].input.path() : std::string(western_font_name);
    }

    void add_scene(const Stb& stb, const std::string& path) {
        for (const std::uint32_t reference : messages_in(stb)) {
            scenes_.emplace(reference, folder_name_of(path));
        }
    }

    void add_file(const Job& job, const Input& input) {
        if (input.is_json && input.in_folder.empty()) {
            fail("a sheet goes with the game's own file. Convert this JSON to .szs or .bmg first");
        }
        if (input.is_json) {
            return;
        }
        const Package package = open_package(input);
        bool has_text = false;
        for (const Package::Part& part : package.parts()) {
            has_text = has_text || part.format == "bmg";
            if (part.format == "stb") {
                // A scene only tells which box shows a message, so a broken one mustn't stop the job.
                static_cast<void>(error_of([&] { add_scene(read_stb(package.read(part)), input.path()); }));
            }
        }
        const bool is_font =
            has_font(package) && !has_name(input, "font_jpn") && (!font_file_ || has_name(input, "font_foreign"));
        if (!has_text && !is_font) {
            return;
        }
        font_file_ = is_font ? std::optional(files_.size()) : font_file_;
        const std::string place = input.place();
        const std::string path = join_path(job.request.output, place);
        const bool is_in_mod = job.files.is_folder(job.request.output) && job.files.find(path);
        const Package before = is_in_mod ? within(path, [&] { return open_package(job.open(path)); }) : package;
        files_.push_back({input, place, package, before, before});
    }

    void find_font(const Job& job) {
        if (font_file_ || files_.empty()) {
            return;
        }
        for (const std::string& path : job.files.list(folder_of(files_.front().input.path()), false)) {
            if (equal_ignoring_case(name_of_file(path), western_font_name)) {
                within(path, [&] { add_file(job, job.open(path)); });
            }
        }
    }

    void add_languages(const Job& job, std::size_t index) {
        const TextFile& file = files_[index];
        std::vector<Package::Part> parts = file.original.parts();
        std::erase_if(parts, [](const Package::Part& part) { return part.format != "bmg"; });
        const texts::letters::Alphabet alphabet(model_.typeface, model_.map);
        for (const Package::Part& part : parts) {
            const Package::Part own = pick_part(file.now, "bmg", part.name, "");
            Bmg stored = open_text(job, file.now, own);
            texts::Language language(open_text(job, file.original, part), stored, scenes_);
            languages_.push_back({index, own, texts_.size(), std::move(stored), std::move(language)});
            for (std::size_t i = 0; i < languages_.back().language.size(); ++i) {
                texts_.push_back(languages_.back().language.text(i, alphabet));
                texts_.back().archive = parts.size() > 1 ? join_path(file.place, part.name) : file.place;
            }
        }
    }

    std::vector<TextFile> files_;
    std::optional<std::size_t> font_file_;
    texts::letters::GameFont model_ = stock_western_font();
    texts::letters::GameFont font_;
    std::map<std::uint32_t, std::string> scenes_;
    std::vector<OpenLanguage> languages_;
    std::vector<sheets::GameText> texts_;
};

} // namespace

std::unique_ptr<sheets::TextGame> open_texts(Job& job, std::span<const Input> inputs) {
    return std::make_unique<MessageTexts>(job, inputs);
}

} // namespace troupe::jstudio::verbs
