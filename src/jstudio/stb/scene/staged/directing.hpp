#pragma once

#include "jstudio/pikmin2/stage/acting.hpp"

/// Changes to the commands of Pikmin 2's actors.
namespace troupe::jstudio {

/// Gathers changes that events of one performance point at, and makes them all at once. It borrows the scene.
class ScriptEdits {
public:
    explicit ScriptEdits(const Stb& stb) : stb_(stb), result_(stb) {}

    /// Makes a stint play an entry of the archive.
    void play_entry(std::size_t block, const pikmin2::Stint& stint, pikmin2::Body body, std::size_t entry);

    /// Gives a creature this placement from its first frame to its last.
    void place_throughout(std::size_t block, pikmin2::Mode mode);

    [[nodiscard]] Stb finish();

private:
    /// A block, a command and a paragraph.
    using Address = std::array<std::size_t, 3>;

    [[nodiscard]] Address address_of(const Event& event) const;
    [[nodiscard]] Paragraph& paragraph_at(const Address& address);

    const Stb& stb_;
    Stb result_;
    std::map<Address, Paragraph, std::greater<>> followers_; ///< Each goes after the paragraph at its address.
    std::map<std::size_t, std::vector<Paragraph>> openings_; ///< By block.
};

/// Makes an object last for at least this many frames.
void lengthen(Object& object, std::uint64_t frames);

} // namespace troupe::jstudio
