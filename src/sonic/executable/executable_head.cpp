#include "core/fail.hpp"
#include "sonic/executable/executable.hpp"
#include "sonic/face/table.hpp"
#include "sonic/head/blocks.hpp"

namespace troupe::sonic {
namespace {

/// Hers is in `sonic.exe`, which exports nothing.
constexpr HeadSource::Addresses pc_tikal{0x8d8ae8, 0x8ee3d0};
constexpr std::uint32_t motion_channels_offset = 8;

std::optional<HeadSource::Addresses> claimed_addresses(const Executable& program, Character character) {
    if (character == Character::tikal && program.is_windows()) {
        return pc_tikal;
    }
    for (const HeadSource& source : head_sources) {
        if (source.character != character) {
            continue;
        }
        if (!program.is_windows()) {
            return source.dreamcast;
        }
        const std::optional<std::uint32_t> objects = program.exported(objects_export(source));
        const std::optional<std::uint32_t> motions = program.exported(motions_export(source));
        if (objects && motions) {
            return HeadSource::Addresses{program.word_at(*objects + 4 * source.object_index).value_or(0),
                                         program.word_at(*motions).value_or(0)};
        }
    }
    return std::nullopt;
}

/// Another build holds something else at the same address, so the motion must at least have a face's channels.
std::optional<HeadSource::Addresses> head_addresses(const Executable& program, Character character) {
    const std::optional<HeadSource::Addresses> found = claimed_addresses(program, character);
    if (!found || program.at(found->model).empty()) {
        return std::nullopt;
    }
    const std::uint32_t channels = program.word_at(found->motion + motion_channels_offset).value_or(0) & 0xffffU;
    return (channels | Motion::normals) == (Motion::points | Motion::normals) ? found : std::nullopt;
}

} // namespace

std::string objects_export(const HeadSource& source) {
    return fmt::format("___{}_OBJECTS", source.export_stem);
}

std::string motions_export(const HeadSource& source) {
    return fmt::format("___{}_MOTIONS", source.export_stem);
}

std::vector<Character> heads_in(const Executable& program) {
    std::vector<Character> found;
    for (const CharacterInfo& character : characters()) {
        if (head_addresses(program, character.value)) {
            found.push_back(character.value);
        }
    }
    return found;
}

Head read_head(const Executable& program, Character character) {
    const std::string_view name = info_of(character).name;
    const std::optional<HeadSource::Addresses> addresses = head_addresses(program, character);
    if (!addresses) {
        fail("no event head of {} here; on PC, Tikal's is in sonic.exe and the others are in CHRMODELS.dll, which the "
             "Mod Loader renames to CHRMODELS_orig.dll",
             info_of(character).title);
    }
    const auto memory = [&](std::uint32_t address) { return program.at(address); };
    return within(name, [&] {
        Head head;
        BlockReader model_blocks(memory, program.bytes().size());
        head.model.nodes = read_nodes(model_blocks, addresses->model, program.is_windows());
        for (std::size_t i = 0; i < head.model.nodes.size(); ++i) {
            Node& node = head.model.nodes[i];
            node.label = i == 0 ? fmt::format("{}_head", name) : fmt::format("{}_head_{}", name, i);
            if (node.attach) {
                node.attach->label = node.label + "_attach";
            }
        }
        BlockReader motion_blocks(memory, program.bytes().size());
        head.motion = read_motion_of(head.model, motion_blocks, addresses->motion);
        head.motion.label = fmt::format("{}_face", name);
        return head;
    });
}

Head read_head(const File& executable, Character character) {
    return within(executable.path(), [&] { return read_head(Executable(executable), character); });
}

} // namespace troupe::sonic
