#pragma once

#include "core/bytes/byte_reader.hpp"
#include "core/bytes/byte_writer.hpp"
#include "troupe/core/error.hpp"
#include "troupe/sonic/head.hpp"

#include <functional>
#include <map>

/// Structures that point at one another, and the container that `.sa1mdl` and `.saanim` keep them in.
namespace troupe::sonic {

/// What tells the two containers apart.
struct ContainerKind {
    std::string_view magic;
    std::uint8_t newest_version;
    std::uint32_t header_bytes;
    bool (*labels_count_from_file_start)(std::uint8_t version);
};

inline constexpr ContainerKind model_container{{"SA1MDL\0", 7}, 3, 16, [](std::uint8_t v) { return v == 2; }};
inline constexpr ContainerKind motion_container{{"SAANIM\0", 7}, 2, 20, [](std::uint8_t) { return false; }};

inline constexpr std::uint32_t root_pointer_offset = 8;
inline constexpr std::uint32_t metadata_pointer_offset = 12;
inline constexpr std::uint8_t first_version_with_chunks = 2;

inline constexpr std::string_view label_tag = "LABL";
inline constexpr std::string_view end_tag{"END\0", 4};

/// Refuses a chunk whose tag the container can't hold, or uses itself.
void validate(std::span<const Chunk> chunks);
inline constexpr std::uint32_t last_label_mark = 0xffffffff;

inline constexpr std::size_t vector_bytes = 12;
[[nodiscard]] Vector read_vector(ByteReader& reader);
void write_vector(ByteWriter& writer, const Vector& vector);
[[nodiscard]] Bytes vectors_as_bytes(std::span<const Vector> vectors);

/// Follows pointers, and notes where each structure lies.
class BlockReader {
public:
    /// The bytes from an address to the end of what holds it; empty if nothing does.
    using Memory = std::function<ByteView(std::uint32_t address)>;

    /// `stored_bytes` is the size of the whole file, which bounds how much shared data may unfold.
    BlockReader(Memory memory, std::size_t stored_bytes);

    /// Reads on from an address without claiming anything, for a structure whose size isn't known yet.
    [[nodiscard]] ByteReader peek(std::string_view part, std::uint32_t address) const;

    [[nodiscard]] ByteReader block(std::string part, std::uint32_t address, std::uint64_t size);

    /// `count` items, or none at a null pointer.
    template <class Read>
    auto list(std::string part, std::uint32_t address, std::size_t count, std::size_t item_bytes, Read read) {
        std::vector<decltype(read(std::declval<ByteReader&>()))> items;
        if (address != 0) {
            ByteReader reader = block(std::move(part), address, std::uint64_t{count} * item_bytes);
            items.reserve(count);
            for (std::size_t i = 0; i < count; ++i) {
                items.push_back(read(reader));
            }
        }
        return items;
    }

    [[nodiscard]] std::vector<Layout::Block> finish() { return std::move(blocks_); }

private:
    Memory memory_;
    std::uint64_t allowance_;
    std::vector<Layout::Block> blocks_;
};

/// A container, opened far enough to follow its root pointer. It borrows the bytes.
class ContainerReader {
public:
    ContainerReader(ByteView bytes, const ContainerKind& kind);
    ContainerReader(const ContainerReader&) = delete;
    ContainerReader& operator=(const ContainerReader&) = delete;

    [[nodiscard]] std::uint8_t version() const { return layout_.version; }
    [[nodiscard]] std::uint32_t data_end() const { return layout_.data_end; }
    [[nodiscard]] BlockReader& blocks() { return blocks_; }
    [[nodiscard]] const std::vector<Chunk>& chunks() const { return chunks_; }

    /// Reads a field of the header. Those that are never read, as in the oldest versions, are kept as a gap.
    [[nodiscard]] std::uint32_t header_word(std::uint32_t offset);

    /// Ends the reading. `own_label` gives the place for a part's label if the document has one, or else null.
    [[nodiscard]] Layout finish(const std::function<std::string*(const std::string& part)>& own_label);

private:
    void read_metadata(const ContainerKind& kind);
    void read_labels(ByteReader table, const ByteReader& names);
    void find_gaps();

    ByteView bytes_;
    std::uint32_t header_end_ = 0;
    Layout layout_;
    BlockReader blocks_;
    std::vector<Chunk> chunks_;
    std::vector<std::pair<std::uint32_t, std::string>> labels_;
};

/// Stores structures, each after all that it points to.
class ContainerWriter {
public:
    /// With `keep`, every structure goes where `layout` says, and one that doesn't fit there is an Error.
    /// Otherwise they follow each other, and only the layout's labels and sharing carry over.
    ContainerWriter(const ContainerKind& kind, const Layout& layout, bool keep);

    [[nodiscard]] std::uint8_t version() const { return version_; }

    /// Returns the pointer to the bytes. `label` is for a part that holds its own.
    std::uint32_t put(const std::string& part, const Bytes& bytes, const std::string* label = nullptr);

    void set_header_word(std::uint32_t offset, std::uint32_t value);

    [[nodiscard]] Bytes finish(std::span<const Chunk> chunks);

private:
    struct Label {
        std::size_t order;
        std::uint32_t offset;
        std::string name;
    };

    std::uint32_t put_in_place(const std::string& part, const Bytes& bytes, const std::string* label);
    std::uint32_t append(const std::string& part, const Bytes& bytes, const std::string* label);
    void copy_to(std::uint32_t offset, ByteView bytes);
    void settle_labels();
    [[nodiscard]] Bytes label_chunk(std::size_t body_offset) const;
    void write_metadata(ByteWriter& writer, std::span<const Chunk> chunks) const;

    const ContainerKind* kind_;
    const Layout* layout_;
    bool keep_;
    std::uint8_t version_;
    Bytes data_;
    std::map<std::string_view, std::size_t> unplaced_; ///< From a part to its position in the layout's blocks.
    std::map<std::pair<std::uint32_t, Bytes>, std::uint32_t> shared_;
    std::vector<Label> labels_;
    std::vector<Label> array_labels_; ///< Of a fresh layout; they give way to the document's own.
};

/// Writes a document as its layout says if that reads back as the same document, and afresh if not.
template <class Document, class Write, class Read>
[[nodiscard]] Bytes write_container(const Document& document, const ContainerKind& kind, Write write, Read read) {
    const auto attempt = [&](bool keep) {
        ContainerWriter writer(kind, document.layout, keep);
        write(writer, document);
        return writer.finish(document.chunks);
    };
    if (document.layout.data_end != 0) {
        try {
            Bytes bytes = attempt(true);
            if (read(ByteView(bytes)) == document) {
                return bytes;
            }
        } catch (const Error&) {
            return attempt(false); // The content has outgrown its layout; a fault of its own shows again here.
        }
    }
    return attempt(false);
}

/// The structures of a model or motion in any memory. `dx` picks the PC release's longer mesh sets.
[[nodiscard]] std::vector<Node> read_nodes(BlockReader& blocks, std::uint32_t root, bool dx);
[[nodiscard]] Motion read_motion_of(const Model& model, BlockReader& blocks, std::uint32_t address);

/// Throws unless the nodes are in tree order, with complete lists of normals, colours and UVs.
void validate(const Model& model);

/// Throws unless every key has its channel, and the shape keys of one list are alike in length.
void validate(const Motion& motion);

} // namespace troupe::sonic
