#include "core/text/text.hpp"
#include "core/text/unicode.hpp"
#include "playback/take_summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace troupe {
namespace {

constexpr double plot_left = 16;
constexpr double plot_width = 928;
constexpr double label_height = 22;

constexpr std::string_view plot_style = R"(<style>
text { font: 12px system-ui, sans-serif; fill: #1f2430 }
.page { fill: #ffffff } .lane { fill: #f3f5f9 } .soft { fill: #5d6678 } .grid { stroke: #dde1ea }
.curve { fill: none; stroke: #2f62d9; stroke-width: 1.5; stroke-linejoin: round } .cue { fill: #d9730d }
@media (prefers-color-scheme: dark) {
  text { fill: #e6e9f0 } .page { fill: #14171f } .lane { fill: #1e222d } .soft { fill: #9aa3b5 }
  .grid { stroke: #333a4a } .curve { stroke: #7ba3ff }
}
</style>
)";

/// Stacks labelled lanes down the page, over one time axis.
class Plot {
public:
    explicit Plot(const Take& take) : take_(take), step_(time_step(take, 12)) {}

    void add_label(std::string_view name, std::string_view detail) {
        body_ +=
            fmt::format(R"(<text x="{0}" y="{1}">{2}</text>)"
                        R"(<text x="{3}" y="{1}" text-anchor="end" class="soft">{4}</text>)"
                        "\n",
                        plot_left, top_ + label_height - 6, xml_text(name), plot_left + plot_width, xml_text(detail));
        top_ += label_height;
    }

    void add_channel(const Channel& channel, double height) {
        add_label(channel.name, describe_range(channel));
        const double top = add_lane(height);
        body_ += fmt::format("<path class=\"curve\" d=\"{}\"/>\n", trace(channel, top + 3, height - 6));
    }

    void add_cues() {
        constexpr double height = 20;
        add_label("cues", counted(take_.cues.size(), "cue"));
        const double top = add_lane(height);
        for (const Cue& cue : take_.cues) {
            body_ += fmt::format(R"(<path class="cue" d="M{:.1f} {}l5 6-5 6-5-6z"><title>{}: {} {}</title></path>)"
                                 "\n",
                                 x_at(seconds_at(take_, cue.tick)), top + 4, cue.tick, xml_text(cue.target),
                                 xml_text(describe_cue(cue)));
        }
    }

    void add_axis() {
        for (int mark = 0; x_at(mark * step_) < plot_left + plot_width - 30; ++mark) {
            body_ += fmt::format("<text x=\"{:.1f}\" y=\"{}\" class=\"soft\">{:.6g} s</text>\n", x_at(mark * step_),
                                 top_ + 15, mark * step_);
        }
        top_ += label_height;
    }

    [[nodiscard]] std::string finish() const {
        return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}">)"
                           "\n{2}<rect class=\"page\" width=\"{0}\" height=\"{1}\"/>\n{3}</svg>\n",
                           2 * plot_left + plot_width, top_ + 8, plot_style, body_);
    }

private:
    [[nodiscard]] double x_at(double seconds) const {
        return plot_left +
               plot_width * seconds * take_.rate / static_cast<double>(std::max<std::size_t>(take_.ticks, 1));
    }

    /// Draws a lane's ground and grid, and returns its top.
    double add_lane(double height) {
        std::string grid;
        for (int mark = 1; x_at(mark * step_) < plot_left + plot_width; ++mark) {
            grid += fmt::format("M{:.1f} {}v{}", x_at(mark * step_), top_, height);
        }
        body_ += fmt::format(R"(<rect class="lane" x="{}" y="{}" width="{}" height="{}" rx="3"/>)"
                             "<path class=\"grid\" d=\"{}\"/>\n",
                             plot_left, top_, plot_width, height, grid);
        top_ += height;
        return top_ - height;
    }

    /// Where ticks outnumber pixels, each column spans its least and greatest value, so no peak is lost.
    static std::string trace(const Channel& channel, double top, double height) {
        const ValueRange whole = range_of(channel.values);
        const auto y_at = [&](float value) { return top + height * (1 - whole.fraction(value)); };
        const std::size_t columns = std::min(channel.values.size(), static_cast<std::size_t>(2 * plot_width));
        std::string path;
        bool drawing = false;
        for (std::size_t column = 0; column < columns; ++column) {
            const ValueRange part = range_of(column_of(channel.values, column, columns));
            const double x = plot_left + plot_width * static_cast<double>(column) / static_cast<double>(columns);
            if (!part.empty()) {
                path += drawing && channel.discrete
                            ? fmt::format("H{:.1f}V{:.1f}", x, y_at(part.least))
                            : fmt::format("{}{:.1f} {:.1f}", drawing ? 'L' : 'M', x, y_at(part.least));
                path += part.varies() ? fmt::format("V{:.1f}", y_at(part.most)) : "";
            }
            drawing = !part.empty();
        }
        return path;
    }

    const Take& take_;
    double step_;
    double top_ = 6;
    std::string body_;
};

} // namespace

std::string take_svg(const Take& take) {
    const auto moves = [](const Channel& channel) { return range_of(channel.values).varies(); };
    const double lane_height = std::count_if(take.channels.begin(), take.channels.end(), moves) <= 2 ? 140 : 48;

    Plot plot(take);
    for (const Channel& channel : take.channels) {
        if (moves(channel)) {
            plot.add_channel(channel, lane_height);
        }
    }
    if (!take.cues.empty()) {
        plot.add_cues();
    }
    plot.add_axis();
    for (const std::vector<std::string>& row : describe_unchanging(take)) {
        plot.add_label(row[0], "unchanging: " + row[1]);
    }
    plot.add_label("", describe_length(take));
    return plot.finish();
}

} // namespace troupe
