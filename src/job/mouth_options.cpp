#include "job/mouth_options.hpp"

#include <array>

namespace troupe::lipsync {

Settings settings_from(const Options& options) {
    constexpr auto styles = std::to_array<Named<Style>>({{Style::game, "game"}, {Style::natural, "natural"}});
    constexpr float below_any_sound = -200;

    Settings settings;
    settings.style = options.choice("style", styles).value_or(Style::game);
    settings.gain = static_cast<float>(options.number("gain", 0, 100).value_or(1));
    if (lower_case(options.text("gate").value_or("")) == "off") {
        settings.gate_db = below_any_sound;
    } else if (const std::optional<double> level = options.number("gate", below_any_sound, 0)) {
        settings.gate_db = static_cast<float>(*level);
    }
    return settings;
}

} // namespace troupe::lipsync
