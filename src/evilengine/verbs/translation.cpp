#include "evilengine/verbs/translation.hpp"

#include "core/paths.hpp"
#include "core/text/lists.hpp"
#include "dubbing/sheets/jobs.hpp"
#include "dubbing/sheets/rules.hpp"
#include "evilengine/character/conversations.hpp"
#include "evilengine/text/subtitle_asset.hpp"
#include "evilengine/text/text_asset.hpp"
#include "evilengine/text/translator.hpp"

namespace troupe::evilengine::verbs {
namespace {

namespace sheets = dubbing::sheets;

/// The archives that the game loads with these, and `font.HIP`, which lies in a level's folder or the one above.
std::vector<OpenArchive> open_neighbours(const Job& job, std::span<const OpenArchive> archives) {
    std::vector<OpenArchive> neighbours = open_companions(job, archives);
    const auto has_fonts = [](const OpenArchive& open) { return texts::Fonts::are_in(open.archive); };
    if (std::any_of(archives.begin(), archives.end(), has_fonts)) {
        return neighbours;
    }
    const std::string own = folder_of(archives.front().input.path());
    for (const std::string& folder : {own, folder_of(own)}) {
        for (const std::string& path : job.files.list(folder, false)) {
            if (!equal_ignoring_case(name_of_file(path), "font.hip")) {
                continue;
            }
            // The user didn't ask for this file, so it mustn't stop the job.
            std::optional<OpenArchive> font;
            static_cast<void>(error_of([&] { font = open_contents(job, job.open(path)); }));
            if (font && font->archive.platform == archives.front().archive.platform) {
                neighbours.push_back(*std::move(font));
                return neighbours;
            }
        }
    }
    return neighbours;
}

class ArchiveTexts : public sheets::TextGame {
public:
    /// It borrows the archives.
    ArchiveTexts(Job& job, std::vector<OpenArchive>& archives)
        : archives_(archives), neighbours_(open_neighbours(job, archives)),
          loaded_(as_loaded(archives, neighbours_)), original_{{}, texts::Fonts(archives.front().archive.game)} {
        for (const LoadedArchive& loaded : loaded_) {
            job.add_findings(original_.store.add(loaded.path, *loaded.archive), loaded.path);
            const bool is_better = !font_holder_ || level_of(loaded.path) == "font";
            font_holder_ = is_better && texts::Fonts::are_in(*loaded.archive)
                               ? std::optional(original_.store.archives.size() - 1)
                               : font_holder_;
        }
        if (font_holder_) {
            font_error_ = error_of([&] {
                original_.fonts = within(font_path(), [&] { return texts::Fonts(*loaded_[*font_holder_].archive); });
            });
        }
        const texts::letters::Alphabet alphabet = original_.alphabet();
        for (const texts::StoredText& text : original_.store.texts) {
            if (text.archive < archives.size()) {
                texts_.push_back({.archive = archives[text.archive].place(),
                                  .id = text.label(),
                                  .name = text.name,
                                  .text = texts::to_written(original_.letters_of(texts_.size(), alphabet))});
            }
        }
        now_.emplace(original_);
        map_before_ = original_.fonts[0].map;
        if (job.files.is_folder(job.request.output)) {
            take_mod(job);
        }
    }

    [[nodiscard]] std::span<const sheets::GameText> texts() const override { return texts_; }

    [[nodiscard]] std::vector<sheets::GameText> described_texts() const override {
        std::map<std::pair<std::string, AssetId>, std::string> speakers;
        for (const Conversation& conversation : read_conversations(loaded_)) {
            speakers[{conversation.archive, conversation.text}] = speakers_of(conversation);
        }
        std::vector<bool> is_inserted(original_.store.texts.size());
        for (const texts::StoredText& text : original_.store.texts) {
            for (const texts::Tag& tag : text.codes.tags) {
                if (const std::optional<std::size_t> found = original_.store.find(text.archive, tag.inserted())) {
                    is_inserted[*found] = true;
                }
            }
        }
        std::vector<sheets::GameText> described = texts_;
        for (std::size_t i = 0; i < described.size(); ++i) {
            const texts::StoredText& text = original_.store.texts[i];
            const texts::Showing showing = original_.showing(i, boxes());
            described[i].speaker = speakers[{loaded_[text.archive].path, text.id}];
            if (showing.turning != texts::Turning::unknown) {
                described[i].context = showing.description();
            } else if (is_inserted[i]) {
                described[i].context = "Other texts insert this one.";
            }
        }
        return described;
    }

    [[nodiscard]] Findings translate(const sheets::Matching& matching, const sheets::Settings& given) override {
        if (given.font_file != nullptr && !font_error_.empty()) {
            throw Error(font_error_);
        }
        sheets::Settings settings = given;
        settings.may_paint = given.may_paint || font_holder_ == std::size_t{0};
        Findings findings = texts::translate(*now_, original_, boxes(), font_path(), matching, settings);
        is_font_changed_ = now_->fonts[0].map != map_before_ || settings.font_file != nullptr;
        return findings;
    }

    [[nodiscard]] texts::letters::Pages pages(std::size_t text) const override {
        const texts::Showing showing = now_->showing(text, boxes());
        return texts::pages_of(now_->layout(text, showing.box), showing, now_->fonts);
    }

    [[nodiscard]] texts::letters::GameFont& font(std::string_view name) override {
        texts::letters::GameFont& found = now_->fonts[texts::Fonts::number_of(name)];
        if (!found.typeface.has_picture()) {
            fail("{}", font_error_.empty() ? "the font is not among these files. Give font.HIP, or the whole game"
                                           : font_error_);
        }
        return found;
    }

    void store_font(std::string_view name, std::span<const std::uint8_t> /*codes*/) override {
        const std::size_t number = texts::Fonts::number_of(name);
        if (number != 0 && !now_->fonts[number].map.painted.empty()) {
            fail_usage("--letter is only for the font of the texts, font1_sb");
        }
        now_->fonts.store(number);
        is_font_changed_ = true;
    }

    [[nodiscard]] Findings font_findings() const override {
        if (now_->fonts[0].typeface.has_picture()) {
            return {};
        }
        return {sheets::rules::no_font.in({font_path()}, "{}, so the letters and widths of the stock font are assumed",
                                          font_error_.empty() ? "it is not among these files" : font_error_)};
    }

    void write(Job& job) override {
        std::vector<AssetEdit> assets = finish();
        Edits edits(job, archives_);
        edits.set_assets(std::move(assets));
        edits.write(job);
    }

    /// The changed assets. After this, nothing else may be called.
    std::vector<AssetEdit> finish() {
        std::vector<AssetEdit> assets;
        for (std::size_t i = 0; i < texts_.size();) {
            i = add_asset_at(i, assets);
        }
        if (is_font_changed_ && font_holder_) {
            const std::size_t holder = std::min(*font_holder_, archives_.size());
            if (holder == archives_.size()) {
                archives_.push_back(std::move(neighbours_[*font_holder_ - holder]));
            }
            for (NewAsset& asset : now_->fonts.assets(endian_of(archives_[holder].archive.platform))) {
                assets.push_back({holder, std::move(asset)});
            }
        }
        return assets;
    }

private:
    static std::string speakers_of(const Conversation& conversation) {
        std::vector<std::string> names;
        for (const Turn& turn : conversation.turns) {
            if (!turn.speaker.name.empty() && !lists(names, turn.speaker.name)) {
                names.push_back(turn.speaker.name);
            }
        }
        return names.empty() ? conversation.host.name : joined(names, ", ");
    }

    [[nodiscard]] std::string font_path() const { return font_holder_ ? loaded_[*font_holder_].path : "font.HIP"; }

    [[nodiscard]] const texts::Boxes& boxes() const { return boxes_ ? *boxes_ : boxes_.emplace(loaded_); }

    /// What the folder that `-o` names has already is the starting point.
    void take_mod(const Job& job) {
        texts::TextStore mod;
        std::map<std::tuple<std::size_t, AssetId, std::optional<std::size_t>>, std::size_t> places;
        for (std::size_t i = 0; i < loaded_.size(); ++i) {
            const Input& input = (i < archives_.size() ? archives_[i] : neighbours_[i - archives_.size()]).input;
            const std::optional<Input> earlier = earlier_output(job, input, loaded_.size());
            if (!earlier) {
                continue;
            }
            const Archive archive = open_archive(job, *earlier);
            within(earlier->path(), [&] {
                const std::size_t first = mod.texts.size();
                mod.add(earlier->path(), archive);
                for (std::size_t at = first; at < mod.texts.size(); ++at) {
                    places[{i, mod.texts[at].id, mod.texts[at].subtitle}] = at;
                }
                if (i == font_holder_ && font_error_.empty()) {
                    now_->fonts = texts::Fonts(archive);
                }
            });
        }
        for (std::size_t i = 0; i < now_->store.texts.size(); ++i) {
            texts::StoredText& text = now_->store.texts[i];
            if (const auto found = places.find({text.archive, text.id, text.subtitle}); found != places.end()) {
                text.codes = std::move(mod.texts[found->second].codes);
                text.bytes = in_mod_[i] = std::move(mod.texts[found->second].bytes);
            }
        }
        map_before_ = now_->fonts[0].map;
    }

    /// Adds the asset whose first text this is, if it changed. Returns the next asset's first text.
    std::size_t add_asset_at(std::size_t first, std::vector<AssetEdit>& assets) const {
        const std::vector<texts::StoredText>& all = now_->store.texts;
        const texts::StoredText& text = all[first];
        std::size_t end = first;
        bool is_changed = false;
        for (; end < texts_.size() && all[end].archive == text.archive && all[end].id == text.id; ++end) {
            const auto earlier = in_mod_.find(end);
            is_changed |=
                all[end].bytes != (earlier != in_mod_.end() ? earlier->second : original_.store.texts[end].bytes);
        }
        const Archive& archive = archives_[text.archive].archive;
        const Endian endian = endian_of(archive.platform);
        if (is_changed && text.subtitle) {
            const auto is_it = [&](const Asset& asset) {
                return asset.id == text.id && asset.type == texts::subtitle_type;
            };
            texts::SubtitleAsset subtitles = texts::read_subtitle_asset(
                std::find_if(archive.assets.begin(), archive.assets.end(), is_it)->data.read(), endian);
            for (std::size_t i = first; i < end; ++i) {
                subtitles.lines[i - first].text = all[i].bytes;
            }
            assets.push_back(
                {text.archive,
                 {text.id, texts::subtitle_type, text.name, texts::write_subtitle_asset(subtitles, endian)}});
        } else if (is_changed) {
            assets.push_back({text.archive, {text.id, text_type, text.name, text_asset_of(text.bytes, endian)}});
        }
        return end;
    }

    std::vector<OpenArchive>& archives_;
    std::vector<OpenArchive> neighbours_;
    std::vector<LoadedArchive> loaded_; ///< The archives, and then their neighbours.
    std::optional<std::size_t> font_holder_;
    std::string font_error_;
    texts::Wording original_;
    std::optional<texts::Wording> now_;
    std::vector<sheets::GameText> texts_;
    std::map<std::size_t, std::string> in_mod_;
    texts::letters::LetterMap map_before_;
    bool is_font_changed_ = false;
    mutable std::optional<texts::Boxes> boxes_;
};

struct OwnArchives {
    std::vector<OpenArchive> opened;
};

class OpenedTexts : private OwnArchives, public ArchiveTexts {
public:
    OpenedTexts(Job& job, std::vector<OpenArchive> archives)
        : OwnArchives{std::move(archives)}, ArchiveTexts(job, opened) {}
};

} // namespace

std::unique_ptr<sheets::TextGame> open_texts(Job& job, std::span<const Input> inputs) {
    return std::make_unique<OpenedTexts>(job, open_archives(job, inputs));
}

std::vector<AssetEdit> translate_for_dub(Job& job, std::vector<OpenArchive>& archives) {
    const std::vector<File> files = sheets::sheets_of_option(job);
    if (files.empty()) {
        return {};
    }
    const bool has_room = archives.size() > 1 || !archives.front().input.in_folder.empty() || job.writes_folder() ||
                          job.request.output.empty() || disc::GameOutput::is_asked_for(job);
    ArchiveTexts game(job, archives);
    job.refuse_errors(sheets::apply_sheets(job, game, files, has_room));
    return game.finish();
}

} // namespace troupe::evilengine::verbs
