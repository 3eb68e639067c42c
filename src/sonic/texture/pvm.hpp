#pragma once

#include "sonic/texture/texture.hpp"

namespace troupe::sonic {

/// A PVM archive, or a GVM, which is its GameCube form. Its textures are ranges of the file, still unread.
struct Pvm {
    /// Which fields the entries have. Higher bits announce chunks other than textures.
    enum Field : std::uint16_t { global_indices = 1, sizes = 2, formats = 4, names = 8 };

    struct Entry {
        std::uint16_t number = 0;
        std::string name; ///< All of its 28 bytes.
        /// Copies of the chunk's own, which the game ignores and some tools get wrong.
        std::array<std::uint8_t, 2> format{};
        std::uint16_t size = 0;
        std::uint32_t global_index = 0;
        File before{"", Bytes{}}; ///< Chunks of other kinds.
        File chunk{"", Bytes{}};
    };

    Console console = Console::dreamcast;
    std::uint16_t flags = global_indices | sizes | formats | names;
    std::vector<Entry> entries;
    std::optional<Bytes> padding; ///< After the entries. Without it, the first chunk is aligned.
    File tail{"", Bytes{}};
};

[[nodiscard]] Pvm read_pvm(const File& file);
[[nodiscard]] File write_pvm(const Pvm& pvm, std::string path);

[[nodiscard]] std::vector<Texture> textures_of(const Pvm& pvm);

/// Any texture takes the place of one, and keeps its name and global index.
void replace_texture(Pvm& pvm, std::size_t position, const File& texture);
void add_texture(Pvm& pvm, const Texture& texture);

} // namespace troupe::sonic
