#pragma once

#include "core/bytes/byte_reader.hpp"

#include <map>
#include <optional>
#include <vector>

/// J3D: the models, textures and clips of Nintendo's GameCube and Wii games. docs/formats/j3d.md has the layouts.
namespace troupe::jstudio::j3d {

inline constexpr std::size_t header_size = 0x20;

enum class FileKind { other, model, texture, clip };

/// By its signature, or else by its name: a BTI has no signature, and a damaged file may have lost its own.
[[nodiscard]] FileKind kind_of(ByteView head, std::string_view name);

/// One section of a file. Its offsets count from its tag.
class Section {
public:
    explicit Section(ByteReader whole) : whole_(whole) {}

    [[nodiscard]] ByteReader at(std::uint64_t position) const;

    /// The offset that stands at `field`. 0 means that the table is absent.
    [[nodiscard]] std::uint32_t offset(std::size_t field) const { return at(field).u32(); }

    /// A reader at one element of the table whose offset stands at `field`.
    [[nodiscard]] ByteReader table(std::size_t field, std::uint64_t index = 0, std::size_t element_size = 0) const;

    /// Most sections open with the number of their entries.
    [[nodiscard]] std::size_t count() const { return at(8).u16(); }

    /// The entry for an item, which a table of numbers at `remap_field` may redirect.
    [[nodiscard]] ByteReader entry(std::size_t field, std::size_t remap_field, std::size_t item,
                                   std::size_t entry_size) const;

    /// `count` names in UTF-8. Those that the table lacks are empty.
    [[nodiscard]] std::vector<std::string> names(std::size_t field, std::size_t count) const;

    [[nodiscard]] std::size_t size() const { return whole_.size(); }

private:
    ByteReader whole_;
};

/// A file's sections by tag. The last may claim more bytes than the file has, as in most BCA files.
class Sections {
public:
    explicit Sections(ByteView file);

    [[nodiscard]] std::optional<Section> find(std::string_view tag) const;

    /// A section that must be there.
    [[nodiscard]] Section operator[](std::string_view tag) const;

private:
    std::map<std::string, Section, std::less<>> sections_;
};

/// A float that is an ordinary number. Any other is an Error.
[[nodiscard]] float read_number(ByteReader& in);

} // namespace troupe::jstudio::j3d
