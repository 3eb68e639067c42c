#include "job/mouth_options.hpp"

namespace troupe::lipsync {

float parse_gate(std::string_view text) {
    constexpr double below_any_sound = -200;
    const std::optional<double> level = equal_ignoring_case(text, "off") ? below_any_sound : parse_number(text);
    if (!level || *level < below_any_sound || *level > 0) {
        fail("give off or a number from {} to 0, not {}", below_any_sound, in_quotes(text));
    }
    return static_cast<float>(*level);
}

Settings settings_from(const Options& options) {
    Settings settings;
    settings.style = options.value(option::style);
    settings.gain = options.value(option::gain);
    if (const std::optional<float> level = options.get(option::gate)) {
        settings.gate_db = *level;
    }
    return settings;
}

} // namespace troupe::lipsync
