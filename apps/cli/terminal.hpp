#pragma once

#include "troupe/core/finding.hpp"
#include "troupe/core/request.hpp"

#include <chrono>
#include <cstdio>

namespace troupe::cli {

/// Standard output or standard error. No control character but a line's end passes through it, and colour
/// and progress appear only on a terminal.
class Terminal {
public:
    explicit Terminal(std::FILE* stream);

    void print(std::string_view text);
    void print(const Finding& finding);
    void print_error(std::string_view message);

    /// An output file's content, unchanged unless it would reach a terminal.
    void print_file(const File& file);

    /// Draws a bar, which the next print wipes.
    void show(const Progress& progress);

    [[nodiscard]] std::size_t columns() const;

private:
    [[nodiscard]] std::string painted(std::string_view text, std::string_view colour) const;
    void put(std::string_view text);

    std::FILE* stream_;
    std::size_t columns_;
    bool colour_;
    bool bar_showing_ = false;
    std::chrono::steady_clock::time_point next_bar_ = std::chrono::steady_clock::now();
};

} // namespace troupe::cli
