#pragma once

#include "troupe/sonic/head.hpp"

namespace troupe::sonic {

// Where the releases that mods target keep the face table, and the steps that it points to.
inline constexpr std::uint32_t pc_table_address = 0x91d010;
inline constexpr std::uint32_t pc_steps_address = 0x91cec8;
inline constexpr std::uint32_t dreamcast_table_address = 0x8c19c32c;
inline constexpr std::uint32_t dreamcast_load_address = 0x8c010000;

/// A program as it is in memory: a 32-bit Windows EXE or DLL, or else a Dreamcast's `1ST_READ.BIN`.
class Executable {
public:
    explicit Executable(const File& file);

    [[nodiscard]] bool is_windows() const { return is_windows_; }
    [[nodiscard]] ByteView bytes() const { return bytes_; }

    /// Whether the file ends before one of its sections does.
    [[nodiscard]] bool is_cut_short() const { return is_cut_short_; }

    /// The stored bytes from an address to the end of its section; empty if there are none.
    [[nodiscard]] ByteView at(std::uint32_t address) const;

    [[nodiscard]] std::optional<std::uint32_t> word_at(std::uint32_t address) const;
    [[nodiscard]] std::optional<std::uint32_t> address_of(std::size_t file_offset) const;

    /// The address that a DLL exports under this name.
    [[nodiscard]] std::optional<std::uint32_t> exported(std::string_view name) const;

private:
    struct Section {
        std::uint32_t address;
        std::uint32_t offset;
        std::uint32_t size;
    };

    void read_windows_headers();

    Bytes bytes_;
    bool is_windows_ = false;
    bool is_cut_short_ = false;
    std::uint32_t image_base_ = 0;
    std::uint32_t exports_ = 0;
    std::vector<Section> sections_;
};

/// The room that one animation has in memory.
struct Slot {
    std::uint32_t address = 0;
    std::size_t steps = 0; ///< How many fit before the terminator.
};

/// A face table, and where it lies.
struct StoredTable {
    FaceTable table;
    std::uint32_t address = 0;
    std::array<Slot, animation_count> slots;
};

/// Looks at the usual address, and then searches.
[[nodiscard]] std::optional<StoredTable> find_face_table(const Executable& program);

/// As `find_face_table`, but a file without one is an Error.
[[nodiscard]] StoredTable read_stored_table(const File& executable);

/// The stock table where the PC release's lengths put it: each list after the last, padded to four bytes.
[[nodiscard]] StoredTable stock_pc_table();

/// Where the game keeps one character's event head.
struct HeadSource {
    struct Addresses {
        std::uint32_t model;
        std::uint32_t motion;
    };

    Character character;
    std::string_view export_stem; ///< `CHRMODELS.dll` exports `___<stem>_OBJECTS` and `___<stem>_MOTIONS`.
    std::uint32_t object_index;   ///< The head's place in the first. Its motion is the first of the second.
    Addresses dreamcast;
    bool has_pupils_in_body =
        false; ///< Then the body is the first object, and the usual head is before the event head.
};

inline constexpr auto head_sources = std::to_array<HeadSource>({
    {Character::sonic, "SONIC", 47, {0x8c1dfbd8, 0x8c1fbbec}, true},
    {Character::tails, "MILES", 70, {0x8c279198, 0x8c28e9bc}},
    {Character::knuckles, "KNUCKLES", 56, {0x8c37273c, 0x8c38c870}, true},
    {Character::amy, "AMY", 32, {0x8c4d0718, 0x8c4e591c}, true},
    {Character::big, "BIG", 1, {0x8c5367c4, 0x8c53c310}},
});

[[nodiscard]] std::string objects_export(const HeadSource& source);
[[nodiscard]] std::string motions_export(const HeadSource& source);

/// The characters whose heads the program seems to hold.
[[nodiscard]] std::vector<Character> heads_in(const Executable& program);
[[nodiscard]] Head read_head(const Executable& program, Character character);

/// The eyes that hang on the body's head joint, as trees in the event head's space. There are none if the head has its
/// own, or if the program isn't `CHRMODELS.dll`.
[[nodiscard]] Model read_pupils(const Executable& program, Character character);

/// Whether the content is a program with a face table, subtitles or an event head.
[[nodiscard]] bool is_game_program(const File& file);

} // namespace troupe::sonic
