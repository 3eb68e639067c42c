#include "evilengine/text/layout.hpp"

#include "core/text/text.hpp"
#include "dubbing/letters/spelling.hpp"
#include "evilengine/rules.hpp"

namespace troupe::evilengine::texts {
namespace {

using Kind = Layout::Kind;

constexpr std::size_t most_pieces = 512;
constexpr std::size_t most_lines = 127;
constexpr std::size_t most_tag_bytes = 1024;
constexpr std::size_t most_depth = 16;

constexpr letters::Colour usual_colour{20, 40, 110};

float changed_by(const Tag& tag, float old) {
    const std::string_view given = std::string_view(tag.value).substr(0, tag.value.find_first_of(",;"));
    const auto value = static_cast<float>(std::clamp(parse_number(trimmed(given)).value_or(0), -1000.0, 1000.0));
    return tag.operation == '*' ? old * value : tag.operation == '+' ? old + value : value;
}

/// Follows the insertions and the formatting tags.
class Expander {
public:
    Expander(Layout& layout, const TextBox& box, const Fonts& fonts, const Inserts& inserts)
        : layout_(layout), fonts_(fonts), inserts_(inserts), usual_{.font = static_cast<std::uint8_t>(box.font),
                                                                    .colour = usual_colour,
                                                                    .width = box.character_width,
                                                                    .height = box.character_height},
          pen_(usual_) {}

    void add_text(const Markup& text, std::size_t depth) {
        // Insertions can multiply a text's length. This is far past every limit.
        constexpr std::size_t most_items = 20'000;
        layout_.depth = std::max(layout_.depth, depth);
        for (const char32_t code : text.symbols) {
            if (layout_.items.size() > most_items || layout_.depth > most_depth) {
                return;
            }
            if (letters::is_tag_mark(code)) {
                add_tag(text.tags[code - letters::first_tag_mark], depth);
            } else {
                add(code == U'\n' ? Kind::new_line : Kind::character, code, fonts_.advance(pen_.font, code));
            }
        }
    }

private:
    void add(Kind kind, char32_t code = 0, float characters = 0) {
        pen_.kind = kind;
        pen_.code = code;
        pen_.advance = characters * pen_.width;
        layout_.items.push_back(pen_);
    }

    void add_tag(const Tag& tag, std::size_t depth) {
        const std::string_view name = tag.name;
        layout_.tag_bytes += name == "sound" ? 24 : name == "wait" ? 16 : name == "tex" ? 40 : 0;
        if (name == "n" || name == "pb" || name == "wait") {
            add(name == "n" ? Kind::new_line : name == "pb" ? Kind::new_page : Kind::wait);
            return;
        }
        if (name == "tex" || name == "model") {
            add(Kind::picture, 0, 1);
            return;
        }
        add(Kind::tag);
        if (const Markup* inserted = tag.inserted() != 0 ? inserts_(tag.inserted()) : nullptr) {
            add_text(*inserted, depth + 1);
            add(Kind::tag);
        } else if (name == "var" || name == "timer" || name == "counter") {
            add_text({U"00"}, depth + 1);
            add(Kind::tag);
        } else if (name == "~") {
            reset(tag.value);
        } else {
            set_format(tag);
        }
    }

    void set_format(const Tag& tag) {
        const std::string_view name = tag.name;
        const std::size_t channel = name.size() == 1 ? std::string_view("rgb").find(name) : std::string_view::npos;
        if (name == "w" || name == "h") {
            float& size = name == "w" ? pen_.width : pen_.height;
            size = std::clamp(changed_by(tag, size), 0.0F, 4.0F);
        } else if (name == "f") {
            pen_.font = static_cast<std::uint8_t>(std::clamp(changed_by(tag, pen_.font), 0.0F, Fonts::count - 1.0F));
        } else if (channel != std::string_view::npos) {
            const float amount = changed_by(tag, static_cast<float>(pen_.colour.at(channel)) / 255);
            pen_.colour.at(channel) = static_cast<std::uint8_t>(std::clamp(amount, 0.0F, 1.0F) * 255);
        } else if (const std::optional<Bytes> argb = name == "c" ? from_hex(tag.value) : std::nullopt;
                   argb && argb->size() == 4 && tag.operation == '=') {
            std::copy_n(argb->begin() + 1, 3, pen_.colour.begin());
        }
    }

    void reset(std::string_view what) {
        const bool is_all = what == "all";
        pen_.width = is_all || what == "w" ? usual_.width : pen_.width;
        pen_.height = is_all || what == "h" ? usual_.height : pen_.height;
        pen_.font = is_all || what == "f" ? usual_.font : pen_.font;
        pen_.colour = is_all || what == "c" ? usual_.colour : pen_.colour;
    }

    Layout& layout_;
    const Fonts& fonts_;
    const Inserts& inserts_;
    Layout::Item usual_;
    Layout::Item pen_;
};

bool is_space(const Layout::Item& item) {
    return item.kind == Kind::character && (item.code == U' ' || item.code == U'\t');
}

bool is_seen(const Layout::Item& item) {
    return item.kind == Kind::picture || (item.kind == Kind::character && !is_space(item));
}

class LineBreaker {
public:
    LineBreaker(Layout& layout, const TextBox& box) : layout_(layout), items_(layout.items), box_(box) {}

    void run() {
        float width = 0;
        for (std::size_t at = 0; at < items_.size(); ++at) {
            layout_.pieces = std::max(layout_.pieces, finished_pieces_ + at + 1 - first_);
            width += items_[at].advance;
            if (items_[at].kind == Kind::new_line || items_[at].kind == Kind::new_page) {
                finish_line(at + 1);
                is_new_page_ = is_new_page_ || items_[at].kind == Kind::new_page;
                width = 0;
            } else if (width > box_.width) {
                at = break_for(at);
                finish_line(at + 1);
                width = 0;
            }
        }
        if (first_ < items_.size()) {
            finish_line(items_.size());
        }
    }

private:
    /// The last item of a line that this one made too wide.
    [[nodiscard]] std::size_t break_for(std::size_t last) const {
        for (std::size_t at = last; at > first_; --at) {
            if (is_space(items_[at]) || (at < last && items_[at].kind == Kind::character && items_[at].code == U'-')) {
                return at;
            }
        }
        return last;
    }

    void finish_line(std::size_t end) {
        Layout::Line line{first_, end};
        bool is_blank = true;
        for (std::size_t at = first_; at < end; ++at) {
            const bool goes_on =
                at > first_ && items_[at].kind == Kind::character && items_[at - 1].kind == Kind::character;
            finished_pieces_ += goes_on ? 0 : 1;
            line.height = std::max(line.height, is_seen(items_[at]) ? items_[at].height : 0);
            is_blank = is_blank && !is_seen(items_[at]);
        }
        line.height = is_blank ? items_[first_].height : line.height;
        // A blank line brings no screen of its own.
        const float room = std::max(box_.height - 0.001F * box_.character_height, line.height);
        if (!is_blank && (is_new_page_ || taken_ + line.height > room)) {
            layout_.box_turns += layout_.screens > 0 && !has_waited_ ? 1 : 0;
            taken_ = layout_.screens++ == 0 ? taken_ : 0;
            is_new_page_ = false;
        }
        taken_ += line.height;
        for (std::size_t at = first_; at < end; ++at) {
            has_waited_ = items_[at].kind == Kind::wait || (has_waited_ && !is_seen(items_[at]));
        }
        line.screen = std::max<std::size_t>(layout_.screens, 1) - 1;
        layout_.lines.push_back(line);
        first_ = end;
    }

    Layout& layout_;
    std::span<const Layout::Item> items_;
    const TextBox& box_;
    std::size_t first_ = 0;
    std::size_t finished_pieces_ = 0;
    float taken_ = 0;
    bool is_new_page_ = true;
    bool has_waited_ = false;
};

} // namespace

Layout lay_out(const Markup& codes, const TextBox& box, const Fonts& fonts, const Inserts& inserts) {
    Layout layout;
    layout.items.reserve(2 * codes.symbols.size());
    Expander(layout, box, fonts, inserts).add_text(codes, 0);
    LineBreaker(layout, box).run();
    return layout;
}

Findings check_limits(const Layout& layout) {
    if (layout.depth > most_depth) {
        return {rules::text_limit.advising("Check that the text doesn't insert itself.")
                    .in({}, "its insertions go more than {} deep, which overruns the game's memory", most_depth)};
    }
    Findings findings;
    const auto check = [&](std::size_t amount, std::size_t most, std::string_view what) {
        if (amount > most) {
            findings.push_back(rules::text_limit.in(
                {}, "it has {} {}, but the game has room for {} and overruns its memory", amount, what, most));
        }
    };
    check(layout.pieces, most_pieces, "pieces (tags, and runs of letters between them)");
    check(layout.lines.size(), most_lines, "lines");
    check(layout.tag_bytes, most_tag_bytes, "bytes of data for its sounds, waits and pictures");
    return findings;
}

letters::Pages pages_of(const Layout& layout, const Showing& showing, const Fonts& fonts) {
    constexpr letters::Point screen{640, 480};
    const letters::Alphabet alphabet(fonts[0].typeface, fonts[0].map);
    letters::Pages pages{
        showing.description(), showing.box.width * screen.x, showing.box.height * screen.y, {236, 222, 170}};
    pages.screens.resize(std::max<std::size_t>(layout.screens, 1));
    std::vector<float> tops(pages.screens.size());
    for (const Layout::Line& line : layout.lines) {
        letters::PageLine drawn;
        Symbols codes;
        for (const Layout::Item& item : std::span(layout.items).subspan(line.first, line.end - line.first)) {
            const letters::Cell* cell = item.kind == Kind::character ? fonts.cell(item.font, item.code) : nullptr;
            letters::Frame frame{drawn.width, tops[line.screen], item.width * screen.x, item.height * screen.y};
            if (cell != nullptr) {
                frame.x -= frame.width * static_cast<float>(cell->left) / static_cast<float>(cell->area.width);
                drawn.marks.push_back({&fonts[item.font].typeface, cell, frame, item.colour});
            } else if (item.kind == Kind::picture) {
                drawn.marks.push_back({.frame = frame});
            }
            codes.append(item.kind == Kind::character ? 1 : 0, item.code);
            drawn.width += item.advance * screen.x;
        }
        drawn.words = letters::text_of(alphabet.decode(codes));
        if (!codes.empty() || !drawn.marks.empty() || layout.items[line.end - 1].kind == Kind::new_line) {
            tops[line.screen] += line.height * screen.y;
            pages.screens[line.screen].push_back(std::move(drawn));
        }
    }
    return pages;
}

} // namespace troupe::evilengine::texts
