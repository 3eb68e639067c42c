#include "dubbing/letters/alphabet.hpp"

#include "dubbing/letters/spelling.hpp"

#include <utility>

namespace troupe::dubbing::letters {
namespace {

bool passes_through(char32_t symbol) {
    return symbol <= U' ' || is_tag_mark(symbol);
}

std::size_t end_of_word(const Symbols& text, std::size_t start) {
    return static_cast<std::size_t>(
        std::find_if_not(text.begin() + static_cast<std::ptrdiff_t>(start), text.end(), is_letter) - text.begin());
}

void add_once(Symbols& set, char32_t symbol) {
    if (set.find(symbol) == Symbols::npos) {
        set += symbol;
    }
}

} // namespace

Alphabet::Alphabet(const Typeface& typeface, LetterMap map)
    : map_(std::move(map)), capitals_only_(typeface.capitals_only) {
    for (std::size_t code = 0; code < letters_.size(); ++code) {
        letters_.at(code) = western_letter(static_cast<std::uint8_t>(code));
    }
    for (const Cell& cell : typeface.cells) {
        const auto painted = map_.painted.find(cell.code);
        const bool is_painted = painted != map_.painted.end();
        const char32_t letter = is_painted ? painted->second.letter : cell.letter;
        if (letter == 0) {
            continue;
        }
        const char32_t lower = capitals_only_ ? small(letter) : letter;
        const std::uint8_t lower_code = cell.lower_code != 0 ? cell.lower_code : cell.code;
        codes_.emplace(capitals_only_ ? capital(letter) : letter, cell.code);
        codes_.emplace(lower, lower_code);
        // An ASCII code that draws a sign, as _ may draw ®, is still what the game's texts call it.
        if (is_painted || cell.code >= 0x80) {
            letters_.at(cell.code) = letter;
            letters_.at(lower_code) = lower;
        }
        is_painted_.at(cell.code) = is_painted_.at(lower_code) = is_painted;
    }
    for (char32_t letter = 0; letter < is_own_code_.size(); ++letter) {
        is_own_code_.at(letter) = letters_.at(letter) == letter && code_of(letter) == letter;
    }
}

std::optional<std::uint8_t> Alphabet::code_of(char32_t letter) const {
    auto found = codes_.find(letter);
    if (found == codes_.end() && capitals_only_) {
        found = codes_.find(capital(letter));
    }
    // Such a font is small, so Cyrillic and Greek borrow what they can.
    if (const char32_t twin = found == codes_.end() && capitals_only_ ? latin_twin(capital(letter)) : 0; twin != 0) {
        found = codes_.find(letter == capital(letter) ? twin : small(twin));
    }
    return found != codes_.end() ? std::optional(found->second) : std::nullopt;
}

void Alphabet::encode_letter(char32_t letter, const Symbols& original, Encoded& out) const {
    if (passes_through(letter) || (letter < is_own_code_.size() && is_own_code_.at(letter))) {
        out.codes += letter;
        return;
    }
    const std::optional<std::uint8_t> code = code_of(letter);
    if (code && letters_.at(*code) == letter) {
        out.codes += *code;
        return;
    }
    std::optional<std::uint8_t> own = western_code(letter);
    own = own && letters_.at(*own) == letter ? own : std::nullopt;
    if (own && !is_letter(letter) && original.find(letter) != Symbols::npos) {
        out.codes += *own;
    } else if (code) {
        out.codes += *code;
    } else if (const std::optional<Symbols> plain = plain_form(letter)) {
        for (const char32_t part : *plain) {
            encode_letter(part, original, out);
        }
    } else {
        out.codes.append(own ? 1 : 0, own.value_or(0));
        add_once(own ? out.undrawn : out.unstored, letter);
    }
}

Encoded Alphabet::encode(const Symbols& text, const Symbols& original) const {
    Encoded out;
    out.codes.reserve(text.size());
    for (const char32_t letter : text) {
        encode_letter(letter, original, out);
    }
    return out;
}

void Alphabet::restore_word(std::span<char32_t> word, std::u32string_view codes, char32_t neighbour, bool opens) const {
    const auto is_one_code = [&](std::size_t i) {
        return is_painted_.at(codes[i]) && code_of(capital(word[i])) == code_of(small(word[i]));
    };
    std::size_t capitals = 0;
    std::size_t smalls = 0;
    bool is_foreign = neighbour != 0;
    for (std::size_t i = 0; i < word.size(); ++i) {
        capitals += i > 0 && !is_one_code(i) && word[i] == capital(word[i]) ? 1 : 0;
        smalls += !is_one_code(i) && word[i] != capital(word[i]) ? 1 : 0;
        is_foreign = is_foreign && (has_latin_twins(word[i]) || twin_beside(capital(word[i]), neighbour) != 0);
    }
    for (std::size_t i = 0; i < word.size(); ++i) {
        const bool is_capital =
            is_one_code(i) ? (capitals > 0 && smalls == 0) || (i == 0 && opens) : word[i] == capital(word[i]);
        const char32_t twin = is_foreign ? twin_beside(capital(word[i]), neighbour) : 0;
        const char32_t letter = twin != 0 ? twin : word[i];
        word[i] = is_capital ? capital(letter) : small(letter);
    }
}

Symbols Alphabet::decode(const Symbols& codes) const {
    Symbols text = codes;
    for (char32_t& symbol : text) {
        symbol = symbol < letters_.size() ? letters_.at(symbol) : symbol;
    }
    if (!capitals_only_ || map_ == LetterMap{}) {
        return text;
    }
    const auto foreign = std::find_if(text.begin(), text.end(), has_latin_twins);
    char32_t neighbour = foreign != text.end() ? *foreign : 0;
    if (const auto known = map_.spellings.find(text_of(text)); known != map_.spellings.end()) {
        const Symbols meant = symbols_of(known->second);
        const auto first = std::find_if(meant.begin(), meant.end(), has_latin_twins);
        neighbour = first != meant.end() ? *first : 0;
    }
    bool opens_sentence = true;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t end = end_of_word(text, at);
        const bool has_codes = std::all_of(&codes[at], &codes[end], [](char32_t code) { return code < 0x100; });
        if (end > at && has_codes) {
            restore_word(std::span(text).subspan(at, end - at), std::u32string_view(codes).substr(at), neighbour,
                         std::exchange(opens_sentence, false));
            const auto name = map_.spellings.find(text_of(text.substr(at, end - at)));
            const Symbols meant = name != map_.spellings.end() ? symbols_of(name->second) : Symbols();
            if (meant.size() == end - at && small(meant.front()) == small(text[at])) {
                text.replace(at, meant.size(), meant);
            }
        } else {
            opens_sentence = opens_sentence || text[at] == U'.' || text[at] == U'!' || text[at] == U'?';
        }
        at = std::max(end, at + 1);
    }
    return text;
}

bool Alphabet::remember(const Symbols& text, const Symbols& codes) {
    constexpr std::size_t longest = 40;
    constexpr std::size_t most = 200; // The game keeps the font's archive in its memory.
    const std::size_t before = map_.spellings.size();
    const auto may_be_misread = [](char32_t symbol) {
        return symbol >= 0x80 && (has_latin_twins(symbol) || small(symbol) != symbol);
    };
    if (!capitals_only_ || before >= most || std::none_of(text.begin(), text.end(), may_be_misread)) {
        return false;
    }
    const Symbols read = decode(codes);
    if (text.size() <= longest && std::any_of(text.begin(), text.end(), has_latin_twins) &&
        std::none_of(read.begin(), read.end(), has_latin_twins)) {
        map_.spellings.emplace(text_of(read), text_of(text));
    }
    // The words of the two stand in the same order, even where a sign became several.
    for (std::size_t at = 0, own = 0; at < read.size() && own < text.size() && map_.spellings.size() < most;) {
        const Symbols word = read.substr(at, end_of_word(read, at) - at);
        const Symbols meant = text.substr(own, end_of_word(text, own) - own);
        if (word.size() > 1 && word.size() <= longest && word.size() == meant.size() && word[0] != meant[0] &&
            word[0] == small(meant[0]) && word.substr(1) == meant.substr(1)) {
            map_.spellings.emplace(text_of(word), text_of(meant));
        }
        at += word.empty() ? 1 : (meant.empty() ? 0 : word.size());
        own += meant.empty() ? 1 : (word.empty() ? 0 : meant.size());
    }
    return map_.spellings.size() > before;
}

} // namespace troupe::dubbing::letters
