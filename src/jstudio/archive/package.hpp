#pragma once

#include "core/json/json.hpp"
#include "troupe/jstudio/play.hpp"

namespace troupe::jstudio {

/// A file with its wrappers taken off: Yaz0, RARC, both or neither.
class Package {
public:
    /// A file inside, or the file itself if it is no archive.
    struct Part {
        std::string name;        ///< Its path in the archive; otherwise empty.
        std::string_view format; ///< "stb", "bmg", or empty.
        std::size_t entry = 0;
    };

    explicit Package(Bytes bytes);
    explicit Package(Rarc archive) : rarc(std::move(archive)) {}

    [[nodiscard]] std::vector<Part> parts() const;

    /// A part's content. A member that is compressed on its own is unpacked, and packed again when it is replaced.
    [[nodiscard]] Bytes read(const Part& part) const;
    void replace(const Part& part, Bytes content);

    /// Builds every layer again. Yaz0 is always padded, which Pikmin 2 needs and the other games allow.
    [[nodiscard]] Bytes write() const;

    /// The archive's entries in order, with their checksums; null without an archive.
    [[nodiscard]] Json listing() const;

    bool operator==(const Package&) const = default;

    std::optional<Yaz0> yaz0; ///< Its settings, without its data.
    std::optional<Rarc> rarc;
    Bytes bare; ///< The content, if it is no archive.
};

} // namespace troupe::jstudio
