#pragma once

#include "troupe/core/file.hpp"

#include <cstdint>

namespace troupe::jstudio::pikmin2 {

/// The bytes of one of the game's text files. The game's own are Shift-JIS. UTF-16, as an editor may save it, becomes
/// UTF-8.
[[nodiscard]] std::string bytes_of_text(ByteView bytes);
[[nodiscard]] std::string bytes_of_text(const File& file);

/// The words of such a file, without its comments. It borrows the text.
class Words {
public:
    /// To the game, a brace is a space. It may also be kept, to help a person who has left one out.
    enum class Braces { separate, are_kept };

    explicit Words(std::string_view text, Braces braces = Braces::separate);

    [[nodiscard]] bool at_end();
    std::string_view next();
    void expect(std::string_view wanted);
    float number();
    std::uint32_t count();

    /// A word in UTF-8. Each is judged alone, since a person may have pasted UTF-8 into a Shift-JIS file.
    [[nodiscard]] static std::string text_of(std::string_view word);

    [[nodiscard]] int line() const { return line_; }
    [[nodiscard]] std::size_t position() const { return at_; }

private:
    [[nodiscard]] bool separates(char c) const;

    std::string_view text_;
    Braces braces_;

    std::size_t at_ = 0;
    int line_ = 1;
};

} // namespace troupe::jstudio::pikmin2
