#pragma once

#include "dubbing/sheets/lettering.hpp"
#include "jstudio/texts/box.hpp"

namespace troupe::jstudio::texts {

/// One BMG file of a translation.
class Language {
public:
    /// `now` has the same messages as the `original`, and is where the translation starts from. `scenes` has, by
    /// reference, the name of a scene that shows a message.
    Language(Bmg original, Bmg now, const std::map<std::uint32_t, std::string>& scenes);

    [[nodiscard]] const Bmg& now() const { return now_; }
    [[nodiscard]] std::size_t size() const { return original_.messages.size(); }

    /// Whether it is Pikmin 2's, and is shown in the western font. Only then do the game's rules apply.
    [[nodiscard]] bool is_western() const { return is_western_; }

    /// Its archive is left empty. `alphabet` is that of the original's font.
    [[nodiscard]] dubbing::sheets::GameText text(std::size_t message, const letters::Alphabet& alphabet) const;

    /// Reads the translations, one row or null for each message, and tells the painter what they need.
    void gather(std::span<const dubbing::sheets::SheetRow* const> rows, const letters::Alphabet& alphabet,
                letters::Painter& painter, Findings& findings);

    /// Stores and checks what was gathered, once the letters are painted.
    void put_in(dubbing::sheets::Lettering& lettering, const letters::GameFont& font, bool wrap,
                const std::string& path, Findings& findings);

    [[nodiscard]] letters::Pages pages(std::size_t message, const letters::GameFont& font) const;

private:
    struct NewText {
        std::size_t message;
        const dubbing::sheets::SheetRow* row;
        Marked letters;
        Marked original;
    };

    [[nodiscard]] Marked original_letters(std::size_t message, const letters::Alphabet& alphabet) const;
    [[nodiscard]] bool is_boxed(std::size_t message) const;
    [[nodiscard]] int spacing_of(std::size_t message) const;
    [[nodiscard]] Marked wrap_text(const NewText& text, Marked codes, const letters::GameFont& font) const;
    [[nodiscard]] Findings check_text(const NewText& text, const Marked& codes, const letters::GameFont& font) const;
    void read_row(std::size_t message, const dubbing::sheets::SheetRow& row, const letters::Alphabet& alphabet,
                  letters::Painter& painter);
    void use_single_bytes(const letters::GameFont& font, const std::string& path, Findings& findings);

    Bmg original_;
    Bmg now_;
    std::map<std::size_t, std::string> scenes_; ///< By message.
    bool is_western_;
    std::vector<NewText> fresh_;
};

/// For `check`: what would halt Pikmin 2. Nothing for another game's text.
[[nodiscard]] Findings check_pikmin2_text(const Bmg& bmg);

} // namespace troupe::jstudio::texts
