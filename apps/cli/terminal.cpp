#include "terminal.hpp"

#include "core/bytes/bits.hpp"
#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "core/text/unicode.hpp"
#include "disk.hpp"

#include <cstdlib>

namespace troupe::cli {
namespace {

constexpr std::string_view red = "1;31";
constexpr std::string_view yellow = "1;33";
constexpr std::string_view cyan = "1;36";
constexpr std::string_view faint = "2";

std::string_view environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

} // namespace

Terminal::Terminal(std::FILE* stream)
    : stream_(stream), columns_(terminal_columns(stream)),
      colour_(columns_ > 0 && environment("NO_COLOR").empty() && environment("TERM") != "dumb") {}

void Terminal::print(std::string_view text) {
    std::vector<std::string> lines;
    for (const std::string_view line : split(text, '\n')) {
        lines.push_back(printable(line));
    }
    put(joined(lines, "\n"));
}

void Terminal::print(const Finding& finding) {
    constexpr std::array colours{cyan, yellow, red};
    const std::string place = printable(to_string(finding.place));
    put(fmt::format("{}{}: {} {}\n", place.empty() ? "" : place + ": ",
                    painted(to_string(finding.severity), colours.at(static_cast<std::size_t>(finding.severity))),
                    printable(finding.message), painted('[' + finding.code + ']', faint)));
    if (!finding.fix.empty()) {
        put(fmt::format("  {} {}\n", painted("fix:", faint), printable(finding.fix)));
    }
}

void Terminal::print_error(std::string_view message) {
    put(painted("error", red) + ": ");
    print(std::string(message) + '\n');
}

void Terminal::print_file(const File& file) {
    if (columns_ == 0) {
        for_each_block(file, [&](std::uint64_t /*offset*/, ByteView block) {
            put(as_text(block));
            return true;
        });
        return;
    }
    const Bytes bytes = file.read();
    if (const std::string_view text = as_text(bytes); is_utf8(text) && text.find('\0') == std::string_view::npos) {
        print(text);
    } else {
        fail_usage("this output is binary, so it can't go to a terminal; name a file with -o");
    }
}

void Terminal::show(const Progress& progress) {
    constexpr std::size_t bar_width = 24;
    const auto now = std::chrono::steady_clock::now();
    if (columns_ == 0 || progress.total == 0 || now < next_bar_ || environment("TERM") == "dumb") {
        return;
    }
    next_bar_ = now + std::chrono::milliseconds(80);
    std::string bar;
    for (std::size_t i = 0; i < bar_width; ++i) {
        bar += i * progress.total < progress.done * bar_width ? "█" : "░";
    }
    put(fmt::format("{} {} {}/{}", printable(progress.task), bar, progress.done, progress.total));
    bar_showing_ = true;
}

std::size_t Terminal::columns() const {
    return columns_ > 0 ? columns_ : 100;
}

std::string Terminal::painted(std::string_view text, std::string_view colour) const {
    return colour_ ? fmt::format("\x1B[{}m{}\x1B[0m", colour, text) : std::string(text);
}

void Terminal::put(std::string_view text) {
    if (std::exchange(bar_showing_, false)) {
        std::fputs("\r\x1B[K", stream_);
    }
    const bool written = text.empty() || std::fwrite(text.data(), 1, text.size(), stream_) == text.size();
    if ((std::fflush(stream_) != 0 || !written) && stream_ == stdout) {
        fail("standard output can't be written: {}", std::strerror(errno));
    }
}

} // namespace troupe::cli
