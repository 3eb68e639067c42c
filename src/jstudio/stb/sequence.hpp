#pragma once

#include "troupe/jstudio/stb.hpp"

/// The path through an object's commands. It has no conditions, so it is known without playing.
namespace troupe::jstudio {

inline constexpr std::uint32_t argument_mask = 0xFFFFFF;

/// An object with this flag stands still until the game clears it.
inline constexpr std::uint16_t inactive_flag = 0x8000;

/// The paragraph types that are no property.
namespace reserved {
enum Type : std::uint32_t { flags = 1, wait, jump, data = 0x80, data_with_id };
} // namespace reserved

enum class FlagOperation : std::uint8_t { set = 1, keep, toggle };

/// Applies the argument of a flags command or paragraph.
[[nodiscard]] std::uint16_t apply_flags(std::uint16_t flags, std::uint32_t argument);

/// The argument of a jump or suspend.
[[nodiscard]] std::int32_t signed_argument(const Command& command);

[[nodiscard]] std::size_t stored_size(const Command& command);

/// Where each command starts, in bytes from the first.
class Offsets {
public:
    explicit Offsets(const std::vector<Command>& sequence);

    /// The command that starts `distance` bytes from the start of another, if one does.
    [[nodiscard]] std::optional<std::size_t> target(std::size_t from, std::int64_t distance) const;
    [[nodiscard]] std::int64_t distance(std::size_t from, std::size_t to) const { return starts_[to] - starts_[from]; }

private:
    std::vector<std::int64_t> starts_;
};

/// What happens once a command has run.
struct Flow {
    std::uint32_t wait = 0;
    std::optional<std::size_t> next; ///< Nothing after an end, a jump to no command, or the last command.
    bool jumps = false;
};

[[nodiscard]] std::vector<Flow> flow_of(const Object& object);

enum class Ending { end, loop, loop_without_wait, bad_jump, no_end };

struct Visit {
    std::size_t command = 0;
    std::uint64_t frame = 0; ///< The sum of the waits before it.
};

/// The commands in the order that they first run.
struct Route {
    std::vector<Visit> visits;
    std::uint64_t frames = 0;
    Ending ending = Ending::end;
};

[[nodiscard]] Route route_of(const Object& object);

} // namespace troupe::jstudio
