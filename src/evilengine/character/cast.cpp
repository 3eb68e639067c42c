#include "evilengine/character/cast.hpp"

#include "core/text/text.hpp"
#include "evilengine/hip/asset_names.hpp"

#include <algorithm>
#include <array>

namespace troupe::evilengine {
namespace {

struct CastMember {
    std::string_view name;
    std::string_view plate;
    std::array<std::string_view, 2> prefixes; ///< Of its sounds' names.
    std::array<std::string_view, 4> models;   ///< Without `.MINF`. A player's own is the first.
    bool is_player = false;
};

constexpr auto cast_members = std::to_array<CastMember>({
    {"SpongeBob", "spongebob", {"SB"}, {"spongebob_bind", "spongebob_bind_treedome", "spongebob_npc_bind"}, true},
    {"Patrick", "patrick", {"PS"}, {"patrick_bind", "patrick_npc_bind"}, true},
    {"Sandy", "sandy", {"SC"}, {"sandy_bind", "sandy_bikini_bind", "sandy_npc_bind"}, true},
    {"Squidward", "squidward", {"SQ"}, {"squidward_bind_01", "squidward_bandaid_bind_01", "squidward_music_bind_01"}},
    {"Mr. Krabs", "mrkrabs", {"MK"}, {"mr_krabs_bind"}},
    {"Plankton", "plankton", {"PL"}, {"plankton_bind"}},
    {"Larry", "larry", {"LL"}, {"larry_lobster_bind"}},
    {"Mrs. Puff", "mrspuff", {"MP"}, {"mspuffs_bind"}},
    {"Mermaid Man", "mermaidman", {"MM"}, {"mermaid_man_bind", "mermaid_man_chair_bind"}},
    {"Barnacle Boy", "barnacleboy", {"BB", "MC"}, {"barnacle_boy_bind"}},
    {"Flying Dutchman", "dutchman", {"FD"}, {"dutchman_notsubboss_bind"}},
    {"Newscaster", "fishnewscaster", {"FA"}, {"newscaster_tv_bind", "newscaster_bind"}},
    {"Bubble Buddy", "bubble_buddy", {"BU"}, {"bubble_buddy_bind"}},
    {"Gary", "gary", {}, {"gary_bind"}},
    {"Box Office Guy", "boattendant", {}, {}},
    {"Mermalair Computer", "mermalair", {}, {}},
    {"Mindy", "mindy", {"MIN"}, {"mindy_shell_bind"}},
});

struct HiddenParts {
    std::string_view model;
    unsigned mask;
};

constexpr auto hidden_parts = std::to_array<HiddenParts>({
    {"spongebob_bind", 0b100011},         // Underwear, a bare bottom, and the bubble wand.
    {"spongebob_bind_treedome", 0b10},    // The bubble wand.
    {"sandy_bind", 0b1},                  // Her shell board.
    {"squidward_bind_01", 0b101},         // Bandages and the clarinet.
    {"squidward_bandaid_bind_01", 0b100}, // The clarinet.
    {"squidward_music_bind_01", 0b1},     // Bandages.
    {"mermaid_man_bind", 0b1},            // A remote control.
    {"mindy_shell_bind", 0b11},           // Two screens of static, which would cover her.
});

std::string model_info_name(std::string_view model) {
    return std::string(model) + ".MINF";
}

bool is_model_called(AssetId id, std::string_view model) {
    return !model.empty() && asset_id(model_info_name(model)) == id;
}

template <class Test> const CastMember* cast_member_where(const Test& test) {
    const auto* found = std::find_if(cast_members.begin(), cast_members.end(), test);
    return found == cast_members.end() ? nullptr : found;
}

const CastMember* cast_member_saying(std::string_view sound_name) {
    const std::string name = upper_case(sound_name);
    return cast_member_where([&](const CastMember& member) {
        return std::any_of(member.prefixes.begin(), member.prefixes.end(),
                           [&](std::string_view prefix) { return !prefix.empty() && name.starts_with(prefix); });
    });
}

/// A voice line's name is its speaker's letters, its level's letters and a number, as in `PSDB06011`.
bool is_named_like_a_line(std::string_view sound_name) {
    const std::size_t number = sound_name.find_first_of("0123456789");
    const std::string_view letters = sound_name.substr(0, sound_name.find_first_of("_0123456789"));
    return number != std::string_view::npos && number <= letters.size() + 1 && letters.size() >= 4 &&
           letters.size() <= 6 && (letters == upper_case(letters) || letters == lower_case(letters));
}

} // namespace

Speaker guess_speaker(std::string_view sound_name, std::string_view plate, const AssetPool* pool) {
    const CastMember* member =
        cast_member_where([&](const CastMember& each) { return equal_ignoring_case(each.plate, plate); });
    if (member == nullptr && is_named_like_a_line(sound_name)) {
        member = cast_member_saying(sound_name);
    }
    if (member == nullptr) {
        return {.name = std::string(plate)};
    }
    Speaker speaker{.name = std::string(member->name)};
    for (const std::string_view model : member->models) {
        const AssetId id = model.empty() ? 0 : asset_id(model_info_name(model));
        if (pool != nullptr && id != 0 && pool->find(id, model_info_type) != nullptr) {
            speaker.model = id;
            break;
        }
        speaker.model = speaker.model == 0 ? id : speaker.model;
    }
    return speaker;
}

AssetId player_model(std::string_view sound_name) {
    const CastMember* member = cast_member_saying(sound_name);
    return member != nullptr && member->is_player ? asset_id(model_info_name(member->models.front())) : 0;
}

std::string_view character_name(AssetId model) {
    const CastMember* member = cast_member_where([&](const CastMember& each) {
        return std::any_of(each.models.begin(), each.models.end(),
                           [&](std::string_view name) { return is_model_called(model, name); });
    });
    return member == nullptr ? "" : member->name;
}

std::vector<AssetId> models_called(std::string_view word) {
    std::vector<AssetId> ids;
    for (const CastMember& member : cast_members) {
        const bool is_meant = equal_ignoring_case(word, member.name) || equal_ignoring_case(word, member.plate);
        for (const std::string_view name : member.models) {
            const AssetId id = asset_id(model_info_name(name));
            if (!name.empty() && (is_meant || equal_ignoring_case(word, name) || id_for(word) == id)) {
                ids.push_back(id);
            }
        }
    }
    return ids;
}

std::string model_label(AssetId model) {
    for (const CastMember& member : cast_members) {
        for (const std::string_view name : member.models) {
            if (is_model_called(model, name)) {
                return model_info_name(name);
            }
        }
    }
    return format_id(model);
}

bool is_hidden_part(AssetId model, std::size_t atomic) {
    return atomic < 8 && std::any_of(hidden_parts.begin(), hidden_parts.end(), [&](const HiddenParts& parts) {
               return is_model_called(model, parts.model) && (parts.mask >> atomic & 1U) != 0;
           });
}

} // namespace troupe::evilengine
