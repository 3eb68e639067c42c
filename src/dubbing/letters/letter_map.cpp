#include "dubbing/letters/letter_map.hpp"

#include "core/json/json_view.hpp"
#include "dubbing/letters/spelling.hpp"

namespace troupe::dubbing::letters {
namespace {

constexpr auto maker_names =
    std::to_array<Named<Maker>>({{Maker::accents, "accents"}, {Maker::font_file, "font"}, {Maker::artist, "artist"}});

} // namespace

std::string write_letter_map(const LetterMap& map) {
    Json json = new_document("letters");
    json["letters"] = Json::array();
    for (const auto& [code, painted] : map.painted) {
        json["letters"].push_back(
            {{"code", code}, {"letter", text_of({&painted.letter, 1})}, {"by", name_of(maker_names, painted.maker)}});
    }
    for (const auto& [stored, text] : map.spellings) {
        json["spellings"].push_back(Json::array({stored, text}));
    }
    return json.dump();
}

LetterMap read_letter_map(std::string_view text) {
    return within(letter_map_name, [&] {
        const Json json = parse_json(text);
        const JsonView document(json);
        document.expect_schema("letters");
        LetterMap map;
        for (const JsonView entry : document["letters"].items()) {
            const Symbols letter = symbols_of(entry["letter"].as<std::string>());
            if (letter.size() != 1) {
                entry["letter"].fail("expected one letter");
            }
            map.painted[entry["code"].as<std::uint8_t>()] = {letter[0], entry["by"].one_of(maker_names, "maker").value};
        }
        for (const JsonView entry : document.items_of("spellings")) {
            const auto pair = entry.as<std::array<std::string, 2>>();
            map.spellings[pair[0]] = pair[1];
        }
        return map;
    });
}

} // namespace troupe::dubbing::letters
