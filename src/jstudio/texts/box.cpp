#include "jstudio/texts/box.hpp"

#include "core/text/text.hpp"
#include "dubbing/letters/spelling.hpp"
#include "jstudio/rules.hpp"

#include <cmath>

namespace troupe::jstudio::texts {
namespace {

constexpr float button_size = 32;

/// The settings that last across lines and pages, and the place on the line.
class Pen {
public:
    explicit Pen(const Measure& measure) : measure_(&measure), spacing_(measure.spacing) {}

    float x = 0;
    float width = 0; ///< Up to the last thing that is seen.
    float scale = 1;
    float stretch = 1;
    bool is_red = false;

    void new_line() { x = width = 0; }

    void pass(const Marked& codes, std::size_t at) {
        constexpr int missing_advance = 11; // A code that the font lacks is drawn as a space.
        const MessageTag* tag = codes.tag_at(at);
        if (tag != nullptr && tag->group != 0) {
            set(*tag);
            return;
        }
        const letters::Cell* cell = tag == nullptr ? measure_->typeface.cell_of(codes.symbols[at]) : nullptr;
        x += tag != nullptr ? button_size * scale
                            : static_cast<float>(cell != nullptr ? cell->advance : missing_advance) * scale * stretch;
        width = codes.is_seen(at) ? x : width;
        x += tag != nullptr ? 0 : static_cast<float>(spacing_);
    }

private:
    void set(const MessageTag& tag) {
        const Bytes& bytes = tag.arguments;
        const float percent = bytes.size() == 2 ? static_cast<float>(bytes[0] * 256 + bytes[1]) / 100 : 1;
        if (tag.is(255, 1)) {
            scale = percent;
        } else if (tag.is(3, 7) || tag.is(3, 6)) {
            stretch = percent;
        } else if (tag.is(3, 1) || tag.is(3, 0)) {
            spacing_ = bytes.size() == 1 ? bytes[0] - (bytes[0] >= 128 ? 256 : 0) : measure_->spacing;
        } else if (tag.is(255, 0)) {
            is_red = bytes != Bytes{0};
        }
    }

    const Measure* measure_;
    int spacing_;
};

/// Puts a line break after each `{page}` that more follows.
void end_pages(Marked& codes) {
    Symbols& symbols = codes.symbols;
    for (std::size_t at = 0; at < symbols.size(); ++at) {
        std::size_t next = at + 1;
        while (codes.is_page_end(at) && next < symbols.size() && symbols[next] != U'\n' && !codes.is_seen(next)) {
            ++next;
        }
        if (codes.is_page_end(at) && next < symbols.size() && symbols[next] != U'\n') {
            symbols.erase(at + 1, symbols.find_first_not_of(U' ', at + 1) - at - 1);
            symbols.insert(at + 1, 1, U'\n');
        }
        at = next - 1;
    }
}

/// Joins the lines of each page that doesn't fit. A blank line, which parts paragraphs, stays where there are no pages.
Symbols with_full_pages_joined(const Marked& codes, const Measure& measure, float width, std::size_t rows) {
    const std::vector<BoxLine> lines = lines_of(codes, measure);
    std::vector<bool> is_full(lines.back().page + 1);
    for (const BoxLine& line : lines) {
        is_full[line.page] = is_full[line.page] || line.width > width || (line.row >= rows && line.width > 0);
    }
    Symbols symbols;
    for (std::size_t i = 0; i + 1 < lines.size(); ++i) {
        symbols += codes.symbols.substr(lines[i].first, lines[i].end - lines[i].first);
        const bool is_paragraph = rows > box_rows && (lines[i].width == 0 || lines[i + 1].width == 0);
        if (!is_full[lines[i].page] || lines[i + 1].page != lines[i].page || is_paragraph) {
            symbols += U'\n';
        } else if (!symbols.empty() && symbols.back() != U' ' && symbols.back() != U'\n') {
            symbols += U' ';
        }
    }
    return symbols + codes.symbols.substr(lines.back().first);
}

letters::Mark mark_for(const Marked& codes, std::size_t at, const Pen& pen, const Measure& measure, float baseline) {
    constexpr float ascent = 21;
    const letters::Cell* cell = codes.tag_at(at) == nullptr ? measure.typeface.cell_of(codes.symbols[at]) : nullptr;
    if (cell == nullptr) {
        const float size = codes.tag_at(at) != nullptr ? button_size * pen.scale : 0;
        return {.frame = {pen.x, baseline + 6 - size, size, size}};
    }
    const letters::Frame size = letters::frame_of(cell->area);
    return {&measure.typeface,
            cell,
            {pen.x - static_cast<float>(cell->left) * pen.scale * pen.stretch, baseline - ascent * pen.scale,
             size.width * pen.scale * pen.stretch, size.height * pen.scale},
            pen.is_red ? letters::Colour{255, 110, 90} : letters::Colour{255, 255, 255}};
}

} // namespace

std::vector<BoxLine> lines_of(const Marked& codes, const Measure& measure) {
    std::vector<BoxLine> lines(1);
    Pen pen(measure);
    bool ends_page = false;
    for (std::size_t at = 0; at < codes.symbols.size(); ++at) {
        if (codes.symbols[at] == U'\n') {
            const BoxLine last = lines.back();
            lines.push_back({at + 1, at + 1, last.page + (ends_page ? 1 : 0), ends_page ? 0 : last.row + 1});
            ends_page = false;
            pen.new_line();
            continue;
        }
        pen.pass(codes, at);
        ends_page = ends_page || codes.is_page_end(at);
        lines.back().end = at + 1;
        lines.back().width = pen.width;
    }
    return lines;
}

Marked wrapped(Marked codes, const Measure& measure, float width, std::size_t rows) {
    end_pages(codes);
    codes.symbols = with_full_pages_joined(codes, measure, width, rows);
    Marked out{.tags = codes.tags};
    Pen pen(measure);
    std::size_t row = 0;
    std::size_t first = 0; // Of the line in hand.
    std::optional<std::pair<std::size_t, Pen>> last_space;
    const auto finish_line = [&](std::size_t end, std::size_t next, bool is_broken) {
        bool ends_page = false;
        for (std::size_t at = first; at < end; ++at) {
            out.symbols += codes.symbols[at];
            ends_page = ends_page || codes.is_page_end(at);
        }
        if (is_broken && !ends_page && row + 1 >= rows) {
            out.symbols += letters::tag_mark(out.tags.size());
            out.tags.push_back({2, 0});
            ends_page = true;
        }
        out.symbols += U'\n';
        row = ends_page ? 0 : row + 1;
        first = next;
        last_space.reset();
        pen.new_line();
    };
    for (std::size_t at = 0; at < codes.symbols.size(); ++at) {
        if (codes.symbols[at] == U'\n') {
            finish_line(at, at + 1, false);
            continue;
        }
        const Pen before = pen;
        pen.pass(codes, at);
        // French puts a space before these signs, but no line may start with one.
        const bool is_held =
            at + 1 < codes.symbols.size() && std::u32string_view(U"?!:;").find(codes.symbols[at + 1]) != Symbols::npos;
        if (codes.symbols[at] == U' ' && pen.width > 0 && !is_held) {
            last_space.emplace(at, pen);
        } else if (pen.width > width && before.width > 0) {
            const std::size_t end = last_space ? last_space->first : at;
            const std::size_t next = last_space ? end + 1 : end;
            pen = last_space ? last_space->second : before;
            finish_line(end, next, true);
            at = next - 1;
        }
    }
    out.symbols += codes.symbols.substr(first);
    return out;
}

Findings check_box(const Marked& codes, const Measure& measure) {
    // The stock French runs past the box's 500 pixels, as far as its frame and the picture of the A button allow.
    constexpr float widest = 540;
    constexpr float widest_beside_prompt = 510;
    Findings findings;
    for (const BoxLine& line : lines_of(codes, measure)) {
        const float most = line.row + 1 == box_rows ? widest_beside_prompt : widest;
        if (line.width > most) {
            findings.push_back(
                rules::wide_line.at("", "line {} of page {} is {:.0f} pixels wide, but the box has room for {}",
                                    line.row + 1, line.page + 1, std::ceil(line.width), most));
        }
        const std::string overflow =
            fmt::format("page {} has more than {} lines, and the game hides the rest", line.page + 1, box_rows);
        if (line.row >= box_rows && line.width > 0 &&
            std::none_of(findings.begin(), findings.end(),
                         [&](const Finding& other) { return other.message == overflow; })) {
            findings.push_back(rules::long_page.at("", "{}", overflow));
        }
        bool has_ended = false;
        for (std::size_t at = line.first; at < line.end; ++at) {
            if (has_ended && (codes.is_seen(at) || codes.is_page_end(at))) {
                findings.push_back(rules::after_page.at(
                    "", "what follows {{page}} on the last line of page {} scrolls away unread", line.page + 1));
                break;
            }
            has_ended = has_ended || codes.is_page_end(at);
        }
    }
    return findings;
}

Findings check_halts(const Marked& text) {
    constexpr std::ptrdiff_t most_line_breaks = 62;
    constexpr std::ptrdiff_t most_pages = 9;
    Findings findings;
    if (const auto breaks = std::count(text.symbols.begin(), text.symbols.end(), U'\n'); breaks > most_line_breaks) {
        findings.push_back(rules::text_limit.at("", "it has {} line breaks, and the game halts on more than {}", breaks,
                                                most_line_breaks));
    }
    const auto pages =
        std::count_if(text.tags.begin(), text.tags.end(), [](const MessageTag& tag) { return tag.is(2, 0); });
    if (pages > most_pages) {
        findings.push_back(
            rules::text_limit.at("", "it has {} pages, and the game halts on more than {}", pages, most_pages));
    }
    const auto halting = std::find_if(text.tags.begin(), text.tags.end(), [](const MessageTag& tag) {
        return (tag.group == 0 && button_name(tag).empty()) || (tag.group == 2 && tag.code > 2) ||
               (tag.is(2, 0) && !tag.arguments.empty());
    });
    if (halting != text.tags.end()) {
        findings.push_back(rules::halting_tag.at("", "the game halts on {}", format_named_tag(*halting)));
    }
    return findings;
}

letters::Pages pages_of(const Marked& codes, const Measure& measure, const letters::Alphabet& alphabet, bool is_boxed) {
    constexpr float first_baseline = 21;
    constexpr float pitch = 40;
    const std::vector<BoxLine> lines = lines_of(codes, measure);
    letters::Pages pages{is_boxed ? "The box of cutscenes, 3 lines." : "This box is a guess.",
                         box_width,
                         static_cast<float>(is_boxed ? box_rows : lines.size()) * pitch + (is_boxed ? 10 : 0),
                         {40, 90, 130}};
    Pen pen(measure);
    for (const BoxLine& line : lines) {
        pages.screens.resize(is_boxed ? line.page + 1 : 1);
        const float baseline = first_baseline + pitch * static_cast<float>(pages.screens.back().size());
        letters::PageLine drawn{.width = line.width};
        pen.new_line();
        for (std::size_t at = line.first; at < line.end; ++at) {
            if (codes.is_seen(at)) {
                drawn.marks.push_back(mark_for(codes, at, pen, measure, baseline));
            }
            const MessageTag* tag = codes.tag_at(at);
            drawn.words += tag == nullptr ? letters::text_of(alphabet.decode(codes.symbols.substr(at, 1)))
                                          : (tag->group == 0 ? format_named_tag(*tag) : "");
            pen.pass(codes, at);
        }
        pages.screens.back().push_back(std::move(drawn));
    }
    if (pages.screens.size() > 1 && pages.screens.back().size() == 1 && pages.screens.back().front().marks.empty()) {
        pages.screens.pop_back();
    }
    return pages;
}

} // namespace troupe::jstudio::texts
