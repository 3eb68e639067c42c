#include "sonic/face/table.hpp"

#include "core/fail.hpp"
#include "core/text/text.hpp"

#include <algorithm>

namespace troupe::sonic {
namespace {

constexpr std::array<AnimationInfo, animation_count> stock_animations = {{
    {'A', "8:0", Use::cutscenes, "rest; in a string, a blink one time in four"},
    {'B', "2:1 1:2 1:3 1:3 1:2 1:1 1:0", Use::cutscenes, "blink"},
    {'C', "5:6 5:5 6:4 6:0 4:7 6:5 5:4 6:6 5:7", Use::cutscenes, "long speech"},
    {'D', "4:4 6:5 6:7 4:0 4:4 4:7 4:5", Use::cutscenes, "medium speech"},
    {'E', "4:7 6:6 6:5", Use::cutscenes, "short speech"},
    {'F', "3:6 4:15 4:4 3:13 4:14 4:5 6:14 4:7", Use::cutscenes, "angry speech"},
    {'G', "5:5 6:6 8:17 5:0 8:16 5:5 5:17 6:19", Use::cutscenes, "happy speech"},
    {'H', "2:1 2:2 2:3 2:3 2:1 2:8 24:8 8:13", Use::cutscenes, "blink, start, scowl"},
    {'I', "4:11 8:9 20:9", Use::both, "pain or alarm"},
    {'J', "4:0 32:9 12:9", Use::cutscenes, "growing scream"},
    {'K', "6:1 6:2 6:3 34:3 4:2 4:1 4:0", Use::cutscenes, "eyes shut for long, then open"},
    {'L', "2:1 3:2 3:3 2:3 2:2 2:1 2:0", Use::cutscenes, "slow blink"},
    {'M', "4:0 48:8 12:6", Use::cutscenes, "growing surprise"},
    {'N', "48:11 16:11", Use::cutscenes, "growing sad"},
    {'O', "48:12 16:12", Use::cutscenes, "growing distressed"},
    {'P', "4:4 5:17 7:17", Use::cutscenes, "happy"},
    {'Q', "", Use::unused, "laughter"},
    {'R', "18:8 10:8 36:6", Use::cutscenes, "surprise that fades"},
    {'S', "6:6 5:7 5:7", Use::cutscenes, "short speech that ends open"},
    {'T', "4:0 8:1 8:2 38:2 6:1", Use::cutscenes, "half-shut eyes"},
    {'U', "8:0 8:1 8:2 8:3", Use::cutscenes, "eyes close slowly"},
    {'V', "16:3", Use::cutscenes, "eyes shut"},
    {'W', "10:2 12:1 10:2", Use::cutscenes, "drowsy"},
    {'X', "8:3 8:2 8:1 8:0", Use::cutscenes, "eyes open slowly"},
    {'Y', "10:1", Use::unused, "lowered lids"},
    {'Z', "10:8", Use::cutscenes, "surprised"},
    {'a', "10:11", Use::cutscenes, "sad"},
    {'b', "10:17", Use::cutscenes, "smile"},
    {'c', "10:18", Use::unused, "grin"},
    {'d', "10:19", Use::unused, "smirk"},
    {'e', "2:8 60:8 60:8 60:8", Use::gameplay, "frozen in surprise"},
}};

constexpr int first_lower_case_animation = 26;

std::optional<Steps> parse_stock_steps(std::string_view text) {
    if (text.empty()) {
        return std::nullopt;
    }
    Steps steps;
    for (const std::string_view step : split(text, ' ')) {
        const auto number = [&](std::size_t i) {
            return static_cast<std::int8_t>(parse_integer(split(step, ':').at(i)).value_or(0));
        };
        steps.push_back({number(0), number(1)});
    }
    return steps;
}

} // namespace

const std::array<AnimationInfo, animation_count>& animations() {
    return stock_animations;
}

const FaceTable& stock_table() {
    static const FaceTable table = [] {
        FaceTable parsed;
        for (std::size_t id = 0; id < animation_count; ++id) {
            parsed[id] = parse_stock_steps(stock_animations[id].steps);
        }
        return parsed;
    }();
    return table;
}

int duration(std::span<const Step> steps) {
    int ticks = 0;
    for (const Step& step : steps) {
        ticks += step.ticks;
    }
    return ticks;
}

const Steps& steps_of(const FaceTable& table, std::size_t id) {
    if (id >= animation_count) {
        fail("animation {} is past the end of the face table, whose last is {}", id, animation_count - 1);
    }
    const std::optional<Steps>& steps = table[id];
    if (!steps) {
        fail("the steps of {} are unknown, so it can't be played; read them from your own game with --table sonic.exe",
             stock_animations[id].letter);
    }
    return *steps;
}

int animation_ticks(const FaceTable& table, std::size_t id) {
    const std::optional<Steps>& steps = table.at(id);
    if (!steps) {
        return unknown_animation_ticks;
    }
    return steps->empty() && id != 0 ? animation_ticks(table, 0) : duration(*steps);
}

int top_expression(std::span<const Step> steps) {
    int top = 0;
    for (const Step& step : steps) {
        top = std::max<int>(top, step.expression);
    }
    return top;
}

int top_expression(const FaceTable& table, std::size_t id) {
    const std::optional<Steps>& steps = table.at(id);
    return steps ? top_expression(*steps) : unknown_animation_top_expression;
}

int animation_number(char character) {
    if (character >= 'A' && character <= 'Z') {
        return character - 'A';
    }
    if (character >= 'a' && character <= 'z') {
        return character - 'a' + first_lower_case_animation;
    }
    const auto byte = static_cast<unsigned char>(character);
    return character == '0' || byte >= 0x80 ? -1 : byte;
}

std::size_t parse_animation(std::string_view text) {
    const std::optional<std::int64_t> number = parse_integer(text);
    for (std::size_t id = 0; id < animation_count; ++id) {
        if (number == static_cast<std::int64_t>(id) || text == std::string_view(&stock_animations[id].letter, 1)) {
            return id;
        }
    }
    fail("no animation {}; give an ID from 0 to 30, or a letter from A to Z or a to e", in_quotes(text));
}

std::string format_steps(std::span<const Step> steps) {
    std::string text;
    for (const Step& step : steps) {
        text += fmt::format("{}{}:{}", text.empty() ? "" : " ", +step.ticks, +step.expression);
    }
    return text;
}

} // namespace troupe::sonic
