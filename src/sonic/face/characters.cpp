#include "sonic/face/table.hpp"

#include <utility>

namespace troupe::sonic {
namespace {

constexpr std::array<ExpressionInfo, stock_expression_count> usual_expressions = {{
    {"neutral", "eyes open, mouth shut"},
    {"blink_1", "lids a third down"},
    {"blink_2", "lids two thirds down"},
    {"eyes_shut", "eyes and mouth shut"},
    {"eh", "speech: a medium mouth"},
    {"ee", "speech: a wide slit"},
    {"oo", "speech: small and round"},
    {"ah", "speech: medium and round"},
    {"surprise", "a large mouth"},
    {"scream", "a very large mouth"},
    {"grimace", "a wide mouth, corners down; in no stock animation"},
    {"worry", "worried eyes, corners down"},
    {"distress", "worried eyes, a wide mouth"},
    {"anger", "a scowl, mouth shut"},
    {"shout", "a scowl, a very large mouth"},
    {"pout", "mouth shut or nearly"},
    {"laugh", "a large mouth, corners up"},
    {"happy", "a medium mouth, corners up"},
    {"grin", "part open, to one side"},
    {"smirk", "to one side"},
}};

// Measured on the PC heads by tools/sonic/measure_mouths.py.
constexpr auto sonic_openings =
    std::to_array<float>({0.00F, 0.00F, 0.00F, 0.00F, 1.00F, 0.41F, 0.39F, 0.84F, 1.59F, 1.35F,
                          0.85F, 0.74F, 0.58F, 0.16F, 1.49F, 0.29F, 1.57F, 0.85F, 0.42F, 0.11F});
constexpr auto tails_openings =
    std::to_array<float>({0.00F, 0.00F, 0.00F, 0.00F, 0.73F, 0.83F, 0.87F, 1.00F, 1.23F, 1.52F,
                          0.84F, 0.84F, 1.27F, 0.00F, 1.23F, 0.36F, 1.03F, 1.30F, 0.75F, 1.24F});
constexpr auto amy_openings =
    std::to_array<float>({0.00F, 0.00F, 0.00F, 0.00F, 0.99F, 0.71F, 0.56F, 1.00F, 1.40F, 1.75F,
                          1.11F, 0.38F, 1.28F, 0.17F, 1.74F, 0.13F, 1.82F, 1.27F, 1.07F, 0.55F});
constexpr auto big_openings = std::to_array<float>({0.00F, 0.00F, 0.00F, 0.00F, 0.81F, 1.00F, 1.00F, 1.00F});

constexpr std::array<CharacterInfo, 9> all_characters = {{
    {Character::sonic, "sonic", "Sonic", sonic_openings, ""},
    {Character::tails, "tails", "Tails", tails_openings, "his expressions 5 and 6 are the others' 6 and 5"},
    {Character::knuckles, "knuckles", "Knuckles", sonic_openings, "his mouth is unmeasured, so Sonic's stands in"},
    {Character::amy, "amy", "Amy", amy_openings, ""},
    {Character::tikal, "tikal", "Tikal", amy_openings, "her mouth is unmeasured, so Amy's stands in"},
    {Character::big, "big", "Big", big_openings, "his usual mouth stays visible beside the event head's"},
    {Character::eggman, "eggman", "Eggman", {}, "he has no face task"},
    {Character::gamma, "gamma", "Gamma", {}, "he has no face task"},
    {Character::super_sonic, "super-sonic", "Super Sonic", {}, "his model has no event head"},
}};

} // namespace

const std::array<CharacterInfo, 9>& characters() {
    return all_characters;
}

const CharacterInfo& info_of(Character character) {
    return all_characters.at(static_cast<std::size_t>(character));
}

std::array<ExpressionInfo, stock_expression_count> expressions(Character character) {
    auto named = usual_expressions;
    if (character == Character::tails) {
        std::swap(named[5], named[6]);
    }
    if (character == Character::big) {
        named[1] = named[2] = named[3] = {"shut", "eyes open, mouth shut"};
        named[5] = named[6] = named[7] = {"open", "speech: 5, 6 and 7 are the same face"};
    }
    return named;
}

int expression_count(Character character) {
    return static_cast<int>(info_of(character).openings.size());
}

float mouth_opening(Character character, int expression) {
    const std::span<const float> openings = info_of(character).openings;
    const auto index = static_cast<std::size_t>(expression);
    return index < openings.size() ? openings[index] : 0;
}

float mouth_opening(Character character, const Pose& pose) {
    return mouth_opening(character, pose.from) * (1 - pose.weight) + mouth_opening(character, pose.to) * pose.weight;
}

} // namespace troupe::sonic
