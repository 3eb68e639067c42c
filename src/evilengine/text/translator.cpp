#include "evilengine/text/translator.hpp"

#include "core/text/unicode.hpp"
#include "dubbing/letters/spelling.hpp"
#include "dubbing/sheets/lettering.hpp"
#include "dubbing/sheets/rules.hpp"
#include "evilengine/rules.hpp"
#include "evilengine/text/tag_check.hpp"

namespace troupe::evilengine::texts {
namespace {

namespace sheets = dubbing::sheets;

/// For a text that may need more screens from its box than the original does.
Findings check_screens(const Layout& now, const Layout& original, const Showing& showing) {
    const TextBox& box = showing.box;
    if (now.box_turns <= original.box_turns) {
        return {};
    }
    const std::string need = fmt::format("it needs {} of {}, and the original {}", counted(now.screens, "screen"),
                                         printable(box.name), original.screens);
    switch (showing.turning) {
    case Turning::clipped:
        return {rules::text_overflow.in({}, "it takes {}, but {} shows {} and cuts off the rest",
                                        counted(now.lines.size(), "line"), printable(box.name), box.lines())};
    case Turning::never:
        return {rules::text_screen.in({},
                                      "{}, but {} never turns the page. The rest isn't shown, and its tags don't act",
                                      need, printable(showing.talk_box))};
    case Turning::timer:
        return {rules::text_screen.in({}, "{}. {} turns the page by itself, so the rest comes late", need,
                                      printable(showing.talk_box))};
    case Turning::button:
    case Turning::unknown:
        break;
    }
    return {};
}

class Translator {
public:
    Translator(Wording& now, const Wording& original, const sheets::Matching& matching)
        : now_(now), original_(original), matching_(matching), causes_(now.store.texts.size()) {}

    void put_in(const std::string& font_path, const sheets::Settings& settings) {
        sheets::Lettering lettering(now_.fonts[0], original_.fonts[0], font_path, settings);
        gather(lettering.painter);
        if (const std::vector<std::uint8_t> codes = lettering.paint(findings); !codes.empty()) {
            now_.fonts.follow_font_0(codes, original_.fonts, settings.font_file);
            now_.fonts.store(0);
        }
        for (NewText& fresh : fresh_) {
            StoredText& text = now_.store.texts[fresh.index];
            const Game game = now_.store.archives[text.archive].game;
            const Place& place = matching_.rows[fresh.index]->place;
            fresh.letters.symbols = lettering.encode(fresh.letters.symbols, fresh.original, place, findings);
            if (const std::string error = error_of([&] { text.bytes = to_stored(fresh.letters, game); });
                !error.empty()) {
                findings.push_back(sheets::rules::tag_added.as(Severity::error).in(place, "the tag {}", error));
            }
            text.codes = from_stored(text.bytes, game);
            causes_[fresh.index] = matching_.rows[fresh.index]->is_translated() ? &place : nullptr;
        }
    }

    void check(const Boxes& boxes) {
        for (std::size_t i = 0; i < causes_.size() && !fresh_.empty(); ++i) {
            const StoredText& text = now_.store.texts[i];
            if (causes_[i] != nullptr) {
                add(check_tags(original_.store.texts[i].codes, text.codes, now_.store.inserts_for(text.archive),
                               *causes_[i]),
                    *causes_[i]);
                add(check_room(i, boxes), *causes_[i]);
            } else if (const Place* cause = translated_insertion(text)) {
                add(check_room(i, boxes), *cause, fmt::format("{} inserts this text. There, ", in_quotes(text.name)));
            }
        }
    }

    Findings findings;

private:
    struct NewText {
        std::size_t index;
        Markup letters;
        Symbols original;
    };

    void gather(letters::Painter& painter) {
        const letters::Alphabet old_alphabet = original_.alphabet();
        const bool is_same_font = now_.fonts[0].map.painted == original_.fonts[0].map.painted;
        for (std::size_t i = 0; i < causes_.size(); ++i) {
            const sheets::SheetRow* row = i < matching_.rows.size() ? matching_.rows[i] : nullptr;
            StoredText& text = now_.store.texts[i];
            if (row == nullptr || (!row->is_translated() && text.bytes == original_.store.texts[i].bytes)) {
                painter.keep(text.codes.symbols);
                continue;
            }
            Markup old = original_.letters_of(i, old_alphabet);
            const bool is_original = !row->is_translated() || row->translation == to_written(old);
            if (is_original && is_same_font) {
                text = original_.store.texts[i];
                painter.keep(text.codes.symbols);
                continue;
            }
            fresh_.push_back(
                {i, is_original ? old : from_written(with_joined_accents(row->translation)), std::move(old.symbols)});
            painter.need(fresh_.back().letters.symbols, fresh_.back().original);
        }
        for (const sheets::SheetRow* row : matching_.elsewhere) {
            const Symbols text = from_written(row->text).symbols;
            painter.keep(old_alphabet.encode(text, text).codes);
        }
    }

    /// The row of a translated text that this one inserts, as a longer name may make it overflow.
    [[nodiscard]] const Place* translated_insertion(const StoredText& text) const {
        for (const Tag& tag : text.codes.tags) {
            const std::optional<std::size_t> inserted =
                tag.inserted() != 0 ? now_.store.find(text.archive, tag.inserted()) : std::nullopt;
            if (inserted && causes_[*inserted] != nullptr) {
                return causes_[*inserted];
            }
        }
        return nullptr;
    }

    [[nodiscard]] Findings check_room(std::size_t index, const Boxes& boxes) const {
        const Showing showing = now_.showing(index, boxes);
        const Layout layout = now_.layout(index, showing.box);
        const StoredText& text = now_.store.texts[index];
        Findings found = check_limits(text, layout, now_.store.archives[text.archive].game);
        if (found.empty() && layout.box_turns > 0 && showing.turning != Turning::button &&
            showing.turning != Turning::unknown) {
            return check_screens(layout, original_.layout(index, showing.box), showing);
        }
        if (found.empty() && layout.box_turns > 0 && showing.turning == Turning::unknown) {
            // Nothing tells how this text is shown, so only one that grew by far is named.
            const std::size_t before = original_.layout(index, showing.box).lines.size();
            if (layout.lines.size() > 2 * before + showing.box.lines()) {
                found.push_back(rules::text_overflow.in(
                    {}, "it takes about {}, and the original {}. No box in hand shows it, so it may not fit",
                    counted(layout.lines.size(), "line"), before));
            }
        }
        return found;
    }

    void add(Findings more, const Place& place, const std::string& opening = {}) {
        for (Finding& finding : more) {
            finding.place = place;
            finding.message.insert(0, opening);
            findings.push_back(std::move(finding));
        }
    }

    Wording& now_;
    const Wording& original_;
    const sheets::Matching& matching_;
    std::vector<NewText> fresh_;
    std::vector<const Place*> causes_; ///< For each text that was translated, its row.
};

} // namespace

Markup Wording::letters_of(std::size_t text, const letters::Alphabet& alphabet) const {
    const Markup& codes = store.texts[text].codes;
    return {alphabet.decode(codes.symbols), codes.tags};
}

Showing Wording::showing(std::size_t text, const Boxes& boxes) const {
    const StoredText& stored = store.texts[text];
    const TextStore::Source& source = store.archives[stored.archive];
    const Showing* known = boxes.showing(source.path, stored.id);
    return stored.subtitle ? subtitle_showing() : known != nullptr ? *known : usual_showing(source.game);
}

Layout Wording::layout(std::size_t text, const TextBox& box) const {
    return lay_out(store.texts[text].codes, box, fonts, store.inserts_for(store.texts[text].archive));
}

Findings translate(Wording& now, const Wording& original, const Boxes& boxes, const std::string& font_path,
                   const sheets::Matching& matching, const sheets::Settings& settings) {
    Translator translator(now, original, matching);
    translator.put_in(font_path, settings);
    translator.check(boxes);
    return std::move(translator.findings);
}

} // namespace troupe::evilengine::texts
