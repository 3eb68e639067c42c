#include "sonic/mod/mod.hpp"

#include "core/bytes/bits.hpp"
#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "sonic/face/table.hpp"

namespace troupe::sonic {
namespace {

constexpr std::string_view mod_ini = R"(Name={0}
Description=Replaces the event head of {1}.
Version=1.0
CHRMODELSData=chrmodels.ini
)";

constexpr std::string_view data_ini = R"(name=CHRMODELS_orig

[Exports]
{objects}=basicdxmodelarray
{motions}=motionarray

[Files]
{model}=basicdxmodel
{motion}=animation

[Item0]
Export={objects}
Index={index}
Label={model_label}

[Item1]
Export={motions}
Index=0
Label={motion_label}
)";

/// Refuses steps that, with their terminator, would overrun the slot or change another animation too.
void require_own_slot(const StoredTable& stored, std::size_t id, const Steps& steps) {
    const Slot& slot = stored.slots[id];
    const char letter = animations()[id].letter;
    if (slot.address == 0 || steps.size() > slot.steps) {
        fail("{} has {}, but its slot holds {}; a patch can't move it, so shorten it, or play the steps from a DLL",
             letter, counted(steps.size(), "step"), slot.address == 0 ? 0 : slot.steps);
    }
    for (std::size_t other = 0; other < animation_count; ++other) {
        const Slot& neighbour = stored.slots[other];
        const bool overlaps = neighbour.address <= slot.address + 2 * steps.size() &&
                              slot.address <= neighbour.address + 2 * neighbour.steps;
        if (other != id && overlaps) {
            fail("{} shares its steps with {} in this executable, so a patch would change both", letter,
                 animations()[other].letter);
        }
    }
}

/// The Mod Loader finds the head and the motion by label, in one list, and an INI value must be one plain word.
void ensure_label(std::string& label, std::string fallback) {
    const auto in_identifier = [](char c) {
        return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    };
    if (label.empty() || !std::all_of(label.begin(), label.end(), in_identifier)) {
        label = std::move(fallback);
    }
}

} // namespace

std::string patch_list(const StoredTable& stored, const FaceTable& edited) {
    std::string writes;
    for (std::size_t id = 0; id < animation_count; ++id) {
        const std::optional<Steps>& steps = edited[id];
        if (!steps || steps == stored.table[id]) {
            continue;
        }
        require_own_slot(stored, id, *steps);
        writes += fmt::format("; {}: {}\n", animations()[id].letter, format_steps(*steps));
        for (std::size_t i = 0; i <= steps->size(); ++i) {
            const Step step = i < steps->size() ? (*steps)[i] : Step{0, 0};
            writes += fmt::format("write16 {:08X} 0x{:02X}{:02X}\n", stored.slots[id].address + 2 * i, +step.expression,
                                  +step.ticks);
        }
    }
    if (writes.empty()) {
        fail("the table is the same as the game's, so there is nothing to patch");
    }
    return "Patch \"Face table\" Required\n" + writes;
}

std::vector<Output> head_mod(Head head, Character character, std::string_view mod_name) {
    const CharacterInfo& info = info_of(character);
    const auto source = std::find_if(head_sources.begin(), head_sources.end(),
                                     [&](const HeadSource& s) { return s.character == character; });
    if (source == head_sources.end()) {
        fail("CHRMODELS.dll has no event head of {} to replace; it has those of Sonic, Tails, Knuckles, Amy and Big",
             info.title);
    }
    std::string& model_label = head.model.nodes.at(0).label;
    ensure_label(model_label, fmt::format("{}_head", info.name));
    ensure_label(head.motion.label, fmt::format("{}_face", info.name));
    if (head.motion.label == model_label) {
        head.motion.label += "_face";
    }

    const std::string model = fmt::format("{}_head.sa1mdl", info.name);
    const std::string motion = fmt::format("{}_head.saanim", info.name);
    const std::string data = fmt::format(
        data_ini, fmt::arg("objects", objects_export(*source)), fmt::arg("motions", motions_export(*source)),
        fmt::arg("model", model), fmt::arg("motion", motion), fmt::arg("index", source->object_index),
        fmt::arg("model_label", model_label), fmt::arg("motion_label", head.motion.label));
    return {{"mod.ini", to_bytes(fmt::format(mod_ini, printable(mod_name), info.title))},
            {"chrmodels.ini", to_bytes(data)},
            {model, write_model(head.model)},
            {motion, write_motion(head.motion)}};
}

} // namespace troupe::sonic
