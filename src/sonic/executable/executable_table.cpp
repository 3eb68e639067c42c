#include "core/bytes/byte_writer.hpp"
#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "sonic/executable/executable.hpp"
#include "sonic/face/table.hpp"

namespace troupe::sonic {
namespace {

constexpr std::size_t step_bytes = 2;

/// A longer run of bytes without a terminator is taken for something other than steps.
constexpr std::size_t longest_stored_list = 4096;

/// Long enough to be unique, so any one of them that a mod has left alone finds the table.
constexpr std::array<std::size_t, 4> landmark_animations = {2, 3, 5, 6};
constexpr int most_search_hits = 16;

std::size_t padded_list_bytes(std::size_t steps) {
    return round_up((steps + 1) * step_bytes, 4);
}

std::optional<Steps> steps_at(const Executable& program, std::uint32_t address) {
    const ByteView bytes = program.at(address);
    Steps steps;
    for (std::size_t at = 0; at < bytes.size() && steps.size() < longest_stored_list; at += step_bytes) {
        if (bytes[at] == 0) {
            return steps;
        }
        if (at + 1 == bytes.size() || bytes[at] > 127 || bytes[at + 1] > 127) {
            break;
        }
        steps.push_back({static_cast<std::int8_t>(bytes[at]), static_cast<std::int8_t>(bytes[at + 1])});
    }
    return std::nullopt;
}

/// A list may grow into its padding, if that is blank and no other list starts there.
void claim_padding(const Executable& program, StoredTable& stored) {
    for (Slot& slot : stored.slots) {
        const std::size_t used = (slot.steps + 1) * step_bytes;
        const auto padding = static_cast<std::uint32_t>(slot.address + used);
        const auto starts_there = [&](const Slot& other) { return other.address == padding; };
        if (padding % 4 == step_bytes && as_text(program.at(padding)).starts_with(std::string_view("\0\0", 2)) &&
            std::none_of(stored.slots.begin(), stored.slots.end(), starts_there)) {
            ++slot.steps;
        }
    }
}

std::optional<StoredTable> table_at(const Executable& program, std::uint32_t address) {
    StoredTable stored{.address = address};
    std::size_t playable = 0;
    for (std::uint32_t id = 0; id < animation_count; ++id) {
        const std::optional<std::uint32_t> pointer = program.word_at(address + 4 * id);
        if (!pointer) {
            return std::nullopt;
        }
        const std::optional<Steps> steps = *pointer == 0 ? Steps{} : steps_at(program, *pointer);
        if (!steps) {
            return std::nullopt;
        }
        playable += steps->empty() ? 0 : 1;
        stored.table[id] = steps;
        stored.slots[id] = {*pointer, steps->size()};
    }
    claim_padding(program, stored);
    // A patch may empty a few animations, but blank memory would pass for a table of nothing else.
    return playable > animation_count / 2 ? std::optional(stored) : std::nullopt;
}

/// The addresses at which these bytes stand.
std::vector<std::uint32_t> addresses_of(const Executable& program, ByteView wanted) {
    const std::string_view text = as_text(program.bytes());
    std::vector<std::uint32_t> found;
    std::size_t at = text.find(as_text(wanted));
    for (int hits = 0; at != std::string_view::npos && hits < most_search_hits; ++hits) {
        if (const std::optional<std::uint32_t> address = program.address_of(at)) {
            found.push_back(*address);
        }
        at = text.find(as_text(wanted), at + 1);
    }
    return found;
}

/// Finds an animation's stock steps, then a pointer to them, and so the table around that pointer.
std::optional<StoredTable> search_by(const Executable& program, std::size_t id) {
    ByteWriter writer(Endian::little);
    for (const Step& step : steps_of(stock_table(), id)) {
        writer.write(step.ticks);
        writer.write(step.expression);
    }
    for (const std::uint32_t steps : addresses_of(program, writer.finish())) {
        writer.u32(steps);
        for (const std::uint32_t pointer : addresses_of(program, writer.finish())) {
            if (auto stored = table_at(program, pointer - static_cast<std::uint32_t>(4 * id))) {
                return stored;
            }
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<StoredTable> find_face_table(const Executable& program) {
    auto stored = table_at(program, program.is_windows() ? pc_table_address : dreamcast_table_address);
    for (const std::size_t id : landmark_animations) {
        if (!stored) {
            stored = search_by(program, id);
        }
    }
    return stored;
}

StoredTable read_stored_table(const File& executable) {
    const Executable program(executable);
    std::optional<StoredTable> stored = find_face_table(program);
    if (!stored) {
        fail("{}: no face table at {:#x}, and none found by search; it is in sonic.exe and 1ST_READ.BIN, unless they "
             "are packed or scrambled",
             printable(executable.path()), program.is_windows() ? pc_table_address : dreamcast_table_address);
    }
    return std::move(*stored);
}

FaceTable read_face_table(const File& executable) {
    return read_stored_table(executable).table;
}

StoredTable stock_pc_table() {
    StoredTable stored{stock_table(), pc_table_address};
    std::uint32_t address = pc_steps_address;
    for (std::size_t id = 0; id < animation_count; ++id) {
        const std::optional<Steps>& steps = stored.table[id];
        const std::size_t bytes = padded_list_bytes(steps ? steps->size() : unknown_animation_steps);
        stored.slots[id] = {address, bytes / step_bytes - 1};
        address += static_cast<std::uint32_t>(bytes);
    }
    return stored;
}

} // namespace troupe::sonic
