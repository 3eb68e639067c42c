#include "core/fail.hpp"
#include "sonic/executable/executable.hpp"
#include "sonic/face/table.hpp"
#include "sonic/head/blocks.hpp"
#include "sonic/head/head.hpp"
#include "troupe/core/limits.hpp"

namespace troupe::sonic {
namespace {

/// Hers is in `sonic.exe`, which exports nothing.
constexpr HeadSource::Addresses pc_tikal{0x8d8ae8, 0x8ee3d0};
constexpr std::uint32_t motion_channels_offset = 8;
constexpr std::uint32_t child_offset = 44;
constexpr std::uint32_t sibling_offset = 48;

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

/// A node, as one of its parent's children.
struct Sibling {
    std::uint32_t eldest;
    std::uint32_t address;
    std::size_t number = 0;
};

std::optional<Sibling> find_in_tree(const Executable& program, std::uint32_t root, std::uint32_t wanted) {
    std::vector<Sibling> pending{{root, root}};
    for (std::size_t seen = 1; !pending.empty(); ++seen) {
        check_limit(seen, limits::sonic_nodes, "nodes");
        const Sibling node = pending.back();
        pending.pop_back();
        if (node.address == wanted) {
            return node;
        }
        if (const std::uint32_t next = program.word_at(node.address + sibling_offset).value_or(0)) {
            pending.push_back({node.eldest, next, node.number + 1});
        }
        if (const std::uint32_t child = program.word_at(node.address + child_offset).value_or(0)) {
            pending.push_back({child, child});
        }
    }
    return std::nullopt;
}

/// The trees that show something, less the one with this number.
std::vector<Node> other_trees(std::span<const Node> nodes, std::size_t left_out) {
    std::vector<Node> kept;
    for (std::size_t start = 0, number = 0; start < nodes.size(); ++number) {
        const auto is_root = [](const Node& node) { return !node.parent; };
        const std::span<const Node> rest = nodes.subspan(start);
        const std::span<const Node> tree =
            rest.first(static_cast<std::size_t>(std::find_if(rest.begin() + 1, rest.end(), is_root) - rest.begin()));
        if (number != left_out &&
            std::any_of(tree.begin(), tree.end(), [](const Node& node) { return node.attach.has_value(); })) {
            const std::size_t dropped = start - kept.size();
            for (Node node : tree) {
                node.parent = node.parent ? std::optional(*node.parent - dropped) : std::nullopt;
                node.label = fmt::format("{}_{}", node.attach ? "pupil" : "eye", kept.size());
                kept.push_back(std::move(node));
            }
        }
        start += tree.size();
    }
    return kept;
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

Model read_pupils(const Executable& program, Character character) {
    for (const HeadSource& source : head_sources) {
        const bool has_some = source.character == character && source.has_pupils_in_body;
        const std::optional<std::uint32_t> objects = has_some ? program.exported(objects_export(source)) : std::nullopt;
        const std::uint32_t body = objects ? program.word_at(*objects).value_or(0) : 0;
        if (body == 0) {
            continue;
        }
        const std::optional<Sibling> head =
            find_in_tree(program, body, program.word_at(*objects + 4 * (source.object_index - 1)).value_or(0));
        if (!head) {
            fail("{}'s usual head isn't one of its nodes", info_of(character).title);
        }
        BlockReader blocks([&](std::uint32_t address) { return program.at(address); }, program.bytes().size());
        Model pupils{other_trees(read_nodes(blocks, head->eldest, true), head->number)};
        refuse_errors(pupils.nodes.empty() ? Findings{} : check(pupils));
        return pupils;
    }
    return {};
}

Head read_head(const File& executable, Character character) {
    return within(executable.path(), [&] { return read_head(Executable(executable), character); });
}

} // namespace troupe::sonic
