#include "loader.hpp"

#include "log.hpp"

namespace sadx {
namespace {

template <class Visit> void for_each_voice(Dub& dub, const Visit& visit) {
    for (const Language language : languages) {
        for (uint32_t id = 0; id < voice_count; ++id) {
            if (Voice& voice = dub.voice(language, id); voice.is_dubbed) {
                visit(language, id, voice);
            }
        }
    }
}

int32_t supplier_of(const Helpers& helpers, Language language, uint32_t id) {
    const char* const folder = language == Language::english ? "VOICE_US" : "VOICE_JP";
    return helpers.file_mod_index(Text(R"(SYSTEM\SoundData\)", folder, R"(\WMA\)", FourDigits{id}, ".wma").c_str());
}

} // namespace

void drop_lost_voices(Dub& dub, const Helpers& helpers, int32_t own_index) {
    if (helpers.version < Helpers::file_mod_index_since) {
        log("this Mod Loader can't say whether another mod has the same voices");
        return;
    }
    uint32_t own = 0;
    uint32_t lost = 0;
    uint32_t missing = 0;
    for_each_voice(dub, [&](Language language, uint32_t id, const Voice& /*voice*/) {
        const int32_t supplier = supplier_of(helpers, language, id);
        ++(supplier == own_index ? own : supplier < 0 ? missing : lost);
    });
    log("sounds: ", own, " from this mod, ", lost, " from other mods, ", missing, " from no mod");

    // If the loader finds none of this mod's sounds, it may list them in another way. Then "no mod" proves nothing.
    for_each_voice(dub, [&](Language language, uint32_t id, Voice& voice) {
        const int32_t supplier = supplier_of(helpers, language, id);
        if (supplier != own_index && (supplier >= 0 || own > 0)) {
            voice = {};
        }
    });
}

void register_durations(Dub& dub, const Helpers& helpers) {
    if (helpers.version < Helpers::durations_since) {
        log("problem: this Mod Loader is too old to take the voices' durations; update it");
        return;
    }
    uint32_t count = 0;
    for_each_voice(dub, [&](Language language, uint32_t id, const Voice& voice) {
        if (voice.milliseconds > 0) {
            const auto send =
                language == Language::english ? helpers.register_english_duration : helpers.register_japanese_duration;
            send(static_cast<uint16_t>(id), voice.milliseconds);
            ++count;
        }
    });
    log("durations: ", count, " registered");
}

} // namespace sadx
