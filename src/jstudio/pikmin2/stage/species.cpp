#include "jstudio/pikmin2/stage/species.hpp"

#include "core/text/names.hpp"
#include "jstudio/pikmin2/pikmin2.hpp"

namespace troupe::jstudio::pikmin2 {
namespace {

constexpr std::string_view small_ones = "piki/pikis.szs";
constexpr std::string_view usual_list = "animmgr.txt";
constexpr std::string_view onion_list = "onyonanimmgr.txt";
using Rgb = std::array<float, 3>;

constexpr auto all_species = std::to_array<Species>({
    {"olimar", "Olimar", small_ones, "orima_model/orima1.bmd", 11, Body::walker, 1.3F},
    {"louie", "Louie", small_ones, "orima_model/orima3.bmd", 11, Body::walker, 1.5F, usual_list, {}, "president"},
    {"president", "the President", small_ones, "orima_model/syatyou.bmd", 11, Body::walker, 1.5F},
    {"red", "a red Pikmin", small_ones, "piki_model/piki_p2_red.bmd", 11},
    {"yellow", "a yellow Pikmin", small_ones, "piki_model/piki_p2_yellow.bmd", 11},
    {"blue", "a blue Pikmin", small_ones, "piki_model/piki_p2_blue.bmd", 11},
    {"purple", "a purple Pikmin", small_ones, "piki_model/piki_p2_black.bmd", 11, Body::walker, 1.2F},
    {"white", "a white Pikmin", small_ones, "piki_model/piki_p2_white.bmd", 11, Body::walker, 0.8F},
    {"bulbmin", "a Bulbmin", small_ones, "piki_model/piki_kochappy.bmd", 9},
    {"onyon_B", "the blue Onion", "onyon/arc.szs", "goal.bmd", 11, Body::vessel, 1, onion_list, Rgb{0, 20, 255}},
    {"onyon_R", "the red Onion", "onyon/arc.szs", "goal.bmd", 11, Body::vessel, 1, onion_list, Rgb{255, 0, 0}},
    {"onyon_Y", "the yellow Onion", "onyon/arc.szs", "goal.bmd", 11, Body::vessel, 1, onion_list, Rgb{255, 200, 0}},
    {"ufo", "the ship", "ufo/arc.szs", "ufo.bmd", 25, Body::vessel, 1, usual_list, {}, "golden ufo"},
    {"golden ufo", "the golden ship", "ufo_gold/arc.szs", "ufo.bmd", 25, Body::vessel},
    {"pod", "the pod", "pod/arc.szs", "pot.bmd", 4, Body::vessel, 1, usual_list, {}, "golden pod"},
    {"golden pod", "the golden pod", "pod_gold/arc.szs", "pot.bmd", 4, Body::vessel},
    {"hole", "a cave's hole", "objects/dungeon_hole/arc.szs", "dungeon_hole.bmd", 1, Body::walker, 1, ""},
    {"geyser", "a geyser", "objects/kanketusen/arc.szs", "kanketusen.bmd", 1},
});

/// By the start of the scene's folder. Any other scene takes whichever Pikmin is at hand.
constexpr auto pikmin_kinds = std::to_array<Named<std::string_view>>(
    {{"yellow", "g1F"}, {"yellow", "g34"}, {"blue", "g21"}, {"purple", "g24"}, {"white", "g27"}, {"bulbmin", "x13"}});

} // namespace

const Species* find_species(std::string_view name) {
    return find_named(all_species, name);
}

const Species* species_for(std::string_view actor, std::string_view folder, std::string_view anchor) {
    if (look_up_creature(actor) != Lookup::found) {
        return nullptr;
    }
    const std::string_view kind = species_of(actor);
    const std::size_t selector_at = actor.find_first_not_of('_', kind.size());
    const char selector = selector_at < actor.size() ? actor[selector_at] : ' ';
    if (kind == "onyon") {
        return find_species(fmt::format("onyon_{}", is_digit(selector) ? "BRY"[selector - '0'] : selector));
    }
    if (kind == "pikmin") {
        const auto* row = find_named(pikmin_kinds, folder.substr(0, 3));
        return find_species(row != nullptr ? row->value : "red");
    }
    if (kind == "target") {
        return anchor == "hole" || anchor == "geyser" ? find_species(anchor) : nullptr;
    }
    if (kind == "ufo" || kind == "pod") {
        return find_species(kind);
    }
    const bool is_second = kind == "theLouie" || ((kind == "orimaAlive" || kind == "orimaDead") && selector == '2');
    return find_species(is_second ? "louie" : "olimar");
}

} // namespace troupe::jstudio::pikmin2
