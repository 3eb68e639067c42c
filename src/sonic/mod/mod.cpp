#include "sonic/mod/mod.hpp"

#include "core/bytes/bits.hpp"
#include "core/fail.hpp"
#include "core/paths.hpp"
#include "core/text/text.hpp"
#include "sonic/face/table.hpp"
#include "sonic/head/blocks.hpp"
#include "sonic/mod/ini.hpp"

namespace troupe::sonic {
namespace {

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

/// One entry of an array that the game's DLL exports.
struct Item {
    std::string array;
    std::string index;
};

bool is_item(const Ini& data, const std::string& section, const Item& item) {
    return data.get(section, "Export") == item.array && data.get(section, "Index") == item.index;
}

/// The Mod Loader has one list of labels for all of a mod's files.
void avoid_other_items(const Ini& data, const Item& item, std::string& label, std::string_view character) {
    for (const std::string& section : data.sections()) {
        if (!is_item(data, section, item) && data.get(section, "Label") == label) {
            label += fmt::format("_{}", character);
        }
    }
}

void set_item(Ini& data, const Item& item, const std::string& label) {
    std::string section = "Item0";
    for (int number = 1; data.get(section, "Export") && !is_item(data, section, item); ++number) {
        section = fmt::format("Item{}", number);
    }
    data.set(section, "Export", item.array);
    data.set(section, "Index", item.index);
    data.set(section, "Label", label);
}

} // namespace

Ini read_ini(const ModFiles& existing, const std::string& path) {
    const std::optional<File> file = existing(path);
    if (file) {
        within(file->path(), [&] { check_limit(file->size(), longest_ini, "bytes in an INI file"); });
    }
    const Bytes bytes = file ? file->read() : Bytes();
    if (file && std::count(bytes.begin(), bytes.end(), 0) > 0) {
        fail("{}: this isn't plain text, so the Mod Loader can't read it. Save it as UTF-8", file->path());
    }
    return Ini(as_text(bytes));
}

void name_mod(Ini& mod, std::string_view name, std::string_view description) {
    if (!mod.get("", "Name").value_or("").empty()) {
        return;
    }
    mod.set("", "Name", ini_text(name));
    mod.set("", "Description", mod.get("", "Description").value_or(ini_text(description)));
    mod.set("", "Version", mod.get("", "Version").value_or("1.0"));
}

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

std::vector<Output> head_mod(Head head, Character character, std::string_view mod_name, const ModFiles& existing) {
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
    // The Mod Loader reads only the newest version of each file.
    if (head.model.layout.version != model_container.newest_version) {
        head.model.layout = {};
    }
    if (head.motion.layout.version != motion_container.newest_version) {
        head.motion.layout = {};
    }

    Ini mod = read_ini(existing, "mod.ini");
    name_mod(mod, mod_name, "Replaces event heads.");
    const std::string named = mod.get("", "CHRMODELSData").value_or("chrmodels.ini");
    const std::optional<std::string> data_path = path_inside("", named);
    if (!data_path) {
        fail("mod.ini: CHRMODELSData names {}, which is outside the mod's folder", in_quotes(named));
    }
    mod.set("", "CHRMODELSData", named);

    Ini data = read_ini(existing, *data_path);
    const Item model_item{std::string(objects_export(*source)), std::to_string(source->object_index)};
    const Item motion_item{std::string(motions_export(*source)), "0"};
    avoid_other_items(data, model_item, model_label, info.name);
    avoid_other_items(data, motion_item, head.motion.label, info.name);
    const std::string model = fmt::format("{}_head.sa1mdl", info.name);
    const std::string motion = fmt::format("{}_head.saanim", info.name);
    data.set("", "name", data.get("", "name").value_or("CHRMODELS_orig"));
    data.set("Exports", model_item.array, "basicdxmodelarray");
    data.set("Exports", motion_item.array, "motionarray");
    data.set("Files", model, "basicdxmodel");
    data.set("Files", motion, "animation");
    set_item(data, model_item, model_label);
    set_item(data, motion_item, head.motion.label);
    return {{"mod.ini", to_bytes(mod.text())},
            {*data_path, to_bytes(data.text())},
            {model, write_model(head.model)},
            {motion, write_motion(head.motion)}};
}

} // namespace troupe::sonic
