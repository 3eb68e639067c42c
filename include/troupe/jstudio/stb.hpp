#pragma once

#include "troupe/core/bytes.hpp"

#include <array>
#include <optional>
#include <string>
#include <variant>

/// STB cutscenes, as plain data that mirrors the file. docs/formats/jstudio.md has the layouts.
namespace troupe::jstudio {

struct Name {
    std::string bytes;            ///< Shift-JIS, with its NUL. Empty for an unnamed curve.
    std::optional<Bytes> padding; ///< Only if it isn't the usual zeros.

    bool operator==(const Name&) const = default;
};

/// A name from UTF-8 text, and the text of a name up to its NUL.
[[nodiscard]] Name make_name(std::string_view text);
[[nodiscard]] std::string text_of(const Name& name);

/// One instruction to an object, or one attribute of a curve.
struct Paragraph {
    std::uint32_t type = 0; ///< In a sequence, above 0xFF: `property << 5 | operation`.
    Bytes content;
    bool long_header = false;     ///< It has the 8-byte header although the short one would do.
    std::optional<Bytes> padding; ///< Only if it isn't the usual zeros.

    bool operator==(const Paragraph&) const = default;
};

/// Other values occur too: the engine skips them.
enum class Code : std::uint8_t { end, flags, wait, jump, suspend, run = 0x80 };

struct Command {
    Code code = Code::end;
    std::uint32_t argument = 0;        ///< 24 bits, below `run`. A jump's is a distance in bytes.
    std::vector<Paragraph> paragraphs; ///< Of a `run`.
    Bytes payload;                     ///< Of a code above `run`.

    bool operator==(const Command&) const = default;
};

enum class Kind : std::uint8_t { camera, actor, sound, message, control, ambient_light, light, fog, particle };

struct Object {
    Kind kind = Kind::actor;
    std::uint16_t flags = 0;
    Name name;
    std::vector<Command> sequence;
    Bytes trailing; ///< What follows an `end` and is no command.

    bool operator==(const Object&) const = default;
};

enum class CurveType : std::uint16_t { composite = 1, constant, transition, list, keyed, hermite };

struct CurveData {
    /// One for a constant, two for a transition, a list's values, or keys of `stride` numbers each.
    std::vector<float> values;
    std::uint32_t stride = 1;    ///< 2 for time and value; 3 with a slope; 4 with slopes in and out.
    float interval = 0;          ///< A list's, in seconds.
    std::uint32_t operation = 0; ///< A composite's.
    std::uint32_t operand = 0;   ///< A composite's: an integer, or the bits of a float.
};

/// A value as a function of seconds. An attribute that is absent has the engine's default.
struct Curve {
    CurveType type = CurveType::constant;
    Name name;
    std::optional<std::vector<Name>> named_inputs;
    std::optional<std::vector<std::uint32_t>> inputs;
    std::optional<std::array<float, 2>> range;
    std::optional<std::uint32_t> progress;
    std::optional<std::uint32_t> adjust;
    std::optional<std::array<std::uint16_t, 2>> outside; ///< Before the range, and after it.
    std::optional<std::uint32_t> interpolation;
    std::optional<CurveData> data;

    /// Only if the paragraphs are not just the above in order, and then the end. The last one of a known type
    /// stands for its attribute, and holds only what follows that.
    std::optional<std::vector<Paragraph>> layout;
    Bytes trailing;

    /// Compares numbers by their bits.
    bool operator==(const Curve& other) const;
};

/// Where a scene stands in the world. The yaw is in degrees.
struct Origin {
    float x = 0;
    float y = 0;
    float z = 0;
    float yaw = 0;
};

struct OriginEntry {
    std::uint16_t type = 1;
    Name name;
    Bytes content;

    bool operator==(const OriginEntry&) const = default;
};

/// Nothing unless the entry has type 1 and four numbers.
[[nodiscard]] std::optional<Origin> origin_of(const OriginEntry& entry);

/// An FVB or CTB file inside a block.
template <class Entry, std::uint16_t usual_version> struct Table {
    std::vector<Entry> entries;
    std::uint16_t version = usual_version;
    std::optional<std::uint32_t> stated_size; ///< Only if it isn't the true one.
    Bytes trailing;

    bool operator==(const Table&) const = default;
};

using CurveTable = Table<Curve, 0x100>;
using OriginTable = Table<OriginEntry, 1>;

struct UnknownBlock {
    std::string tag;
    Bytes content;

    bool operator==(const UnknownBlock&) const = default;
};

using Block = std::variant<Object, CurveTable, OriginTable, UnknownBlock>;

struct Stb {
    std::uint16_t version = 4; ///< Of JStudio: 3 in The Wind Waker, 4 in Pikmin 2, 6 in Twilight Princess.
    std::vector<Block> blocks; ///< In the order of updates.
    std::uint16_t container_version = 3;
    std::array<std::uint8_t, 6> reserved{};
    std::optional<std::uint32_t> stated_size; ///< Only if it isn't the end of the last block.
    Bytes trailing;

    bool operator==(const Stb&) const = default;
};

[[nodiscard]] Stb read_stb(ByteView bytes);
[[nodiscard]] Bytes write_stb(const Stb& stb);

} // namespace troupe::jstudio
