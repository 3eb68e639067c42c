#include "core/text/text.hpp"
#include "core/text/unicode.hpp"
#include "playback/take_summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace troupe {
namespace {

constexpr std::array<std::string_view, 9> eighths{" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};

/// A channel as bars, `height` rows tall, top row first. A tick without a value is blank.
std::vector<std::string> draw_bars(const Channel& channel, std::size_t width, int height) {
    const ValueRange whole = range_of(channel.values);
    std::vector<std::string> rows(static_cast<std::size_t>(height));
    for (std::size_t column = 0; column < width; ++column) {
        const ValueRange part = range_of(column_of(channel.values, column, width));
        const double middle = part.empty() ? 0 : (whole.fraction(part.least) + whole.fraction(part.most)) / 2;
        long level = part.empty() ? 0 : 1 + std::lround(middle * (8 * height - 1));
        for (auto row = rows.rbegin(); row != rows.rend(); ++row, level -= 8) {
            *row += eighths.at(static_cast<std::size_t>(std::clamp(level, 0L, 8L)));
        }
    }
    return rows;
}

std::string draw_ruler(const Take& take, std::size_t width) {
    constexpr std::size_t label_room = 9;
    const double step = time_step(take, width / label_room);
    const double columns_a_second = static_cast<double>(width) * take.rate / static_cast<double>(take.ticks);
    std::string ruler;
    for (int mark = 0;; ++mark) {
        const std::string label = fmt::format("|{:.6g} s", mark * step);
        const auto column = static_cast<std::size_t>(mark * step * columns_a_second);
        if (column + label.size() > width) {
            return ruler;
        }
        ruler.resize(column, ' ');
        ruler += label;
    }
}

std::string draw_cue_marks(const Take& take, std::size_t width) {
    std::string marks(width, ' ');
    const auto ticks = static_cast<std::int64_t>(take.ticks);
    for (const Cue& cue : take.cues) {
        const std::int64_t tick = std::clamp<std::int64_t>(cue.tick - take.first_tick, 0, ticks - 1);
        marks[static_cast<std::size_t>(tick * static_cast<std::int64_t>(width) / ticks)] = '^';
    }
    return marks;
}

std::string draw_lanes(const Take& take, const std::vector<const Channel*>& channels, std::size_t columns) {
    constexpr std::size_t narrowest = 20;
    constexpr std::size_t gaps = 7;
    std::size_t name_width = 4;
    std::size_t range_width = 0;
    for (const Channel* channel : channels) {
        name_width = std::max(name_width, display_width(printable(channel->name)));
        range_width = std::max(range_width, display_width(describe_range(*channel)));
    }
    const std::size_t width = std::max(narrowest, columns - std::min(columns, name_width + range_width + gaps));
    const int height = channels.size() <= 2 ? 4 : 1;

    std::vector<std::vector<std::string>> rows;
    for (const Channel* channel : channels) {
        for (std::string& bars : draw_bars(*channel, width, height)) {
            rows.push_back({"", std::move(bars)});
        }
        rows.back() = {channel->name, rows.back()[1], describe_range(*channel)};
    }
    if (!take.cues.empty()) {
        rows.push_back({"cues", draw_cue_marks(take, width)});
    }
    rows.push_back({"", draw_ruler(take, width)});
    return format_table(rows);
}

std::string list_cues(const Take& take) {
    constexpr std::size_t most_listed = 200;
    std::vector<std::vector<std::string>> rows{{"tick", "time", "target", "cue"}};
    for (const Cue& cue : std::span(take.cues).first(std::min(most_listed, take.cues.size()))) {
        rows.push_back({std::to_string(cue.tick), fmt::format("{:.2f} s", seconds_at(take, cue.tick)), cue.target,
                        describe_cue(cue)});
    }
    std::string list = format_table(rows);
    if (take.cues.size() > most_listed) {
        list += fmt::format("  and {} more, which --json lists\n", take.cues.size() - most_listed);
    }
    return list;
}

} // namespace

std::string take_timeline(const Take& take, std::size_t columns) {
    std::vector<const Channel*> moving;
    for (const Channel& channel : take.channels) {
        if (range_of(channel.values).varies()) {
            moving.push_back(&channel);
        }
    }

    std::string text = describe_length(take) + '\n';
    if (take.ticks > 0 && (!moving.empty() || !take.cues.empty())) {
        text += '\n' + draw_lanes(take, moving, columns);
    }
    if (const auto still = describe_unchanging(take); !still.empty()) {
        text += "\nUnchanging:\n" + format_table(still);
    }
    if (!take.cues.empty()) {
        text += '\n' + list_cues(take);
    }
    return text;
}

} // namespace troupe
