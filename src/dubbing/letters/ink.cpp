#include "dubbing/letters/ink.hpp"

#include <cmath>

namespace troupe::dubbing::letters {
namespace {

int pixel_of(float place) {
    return static_cast<int>(std::floor(place));
}

/// How much of a pixel lies between two places.
float share_of(int pixel, float from, float to) {
    return std::max(std::min(to, static_cast<float>(pixel + 1)) - std::max(from, static_cast<float>(pixel)), 0.0F);
}

float distance_to_line(Point point, Point a, Point b) {
    const Point along{b.x - a.x, b.y - a.y};
    const float square = along.x * along.x + along.y * along.y;
    const float dot = (point.x - a.x) * along.x + (point.y - a.y) * along.y;
    const float t = square > 0 ? std::clamp(dot / square, 0.0F, 1.0F) : 0;
    const Point away{point.x - a.x - t * along.x, point.y - a.y - t * along.y};
    return std::sqrt(away.x * away.x + away.y * away.y);
}

/// Full near the letter, and fading out over the outline's last pixels.
float outline_at(const Ink& ink, int x, int y, int outline) {
    float most = 0;
    for (int dy = -outline; dy <= outline; ++dy) {
        for (int dx = -outline; dx <= outline; ++dx) {
            const float left = static_cast<float>(outline) + 0.3F - std::sqrt(static_cast<float>(dx * dx + dy * dy));
            most = std::max(most, std::min(1.5F * ink.at(x + dx, y + dy), 1.0F) * std::min(left / 1.6F, 1.0F));
        }
    }
    return most;
}

std::uint8_t as_byte(float amount) {
    return static_cast<std::uint8_t>(std::lround(amount * 255));
}

} // namespace

Frame frame_of(Area area) {
    return {static_cast<float>(area.x), static_cast<float>(area.y), static_cast<float>(area.width),
            static_cast<float>(area.height)};
}

Ink::Ink(const image::Image& picture, Area cell, bool with_outline) : Ink(cell.width, cell.height) {
    for (int y = 0; y < height_; ++y) {
        for (int x = 0; x < width_; ++x) {
            const auto pixel = pixel_at(picture, cell.x + x, cell.y + y);
            values_[index(x, y)] = static_cast<float>((with_outline ? 255 : pixel[0]) * pixel[3]) / (255 * 255);
        }
    }
}

void Ink::add(int x, int y, float amount) {
    if (has(x, y)) {
        values_[index(x, y)] = std::clamp(amount, values_[index(x, y)], 1.0F);
    }
}

Area Ink::bounds(float least) const {
    int left = width_;
    int top = height_;
    int right = 0;
    int bottom = 0;
    for (int y = 0; y < height_; ++y) {
        for (int x = 0; x < width_; ++x) {
            if (values_[index(x, y)] > least) {
                left = std::min(left, x);
                top = std::min(top, y);
                right = std::max(right, x + 1);
                bottom = y + 1;
            }
        }
    }
    return right > 0 ? Area{left, top, right - left, bottom - top} : Area{};
}

float Ink::in_row(int y) const {
    float sum = 0;
    for (int x = 0; x < width_; ++x) {
        sum += at(x, y);
    }
    return sum;
}

void Ink::stamp(const Ink& other, Area part, Frame to) {
    if (part.width <= 0 || part.height <= 0 || !(to.width > 0.01F && to.height > 0.01F)) {
        return;
    }
    const Frame from = frame_of(part);
    const Point step{from.width / to.width, from.height / to.height};
    for (int y = std::max(pixel_of(to.y), 0); y < height_ && static_cast<float>(y) < to.y + to.height; ++y) {
        const float start_y = from.y + (static_cast<float>(y) - to.y) * step.y;
        const float top = std::max(start_y, from.y);
        const float bottom = std::min(start_y + step.y, from.y + from.height);
        for (int x = std::max(pixel_of(to.x), 0); x < width_ && static_cast<float>(x) < to.x + to.width; ++x) {
            const float start_x = from.x + (static_cast<float>(x) - to.x) * step.x;
            const float left = std::max(start_x, from.x);
            const float right = std::min(start_x + step.x, from.x + from.width);
            float sum = 0;
            for (int v = pixel_of(top); static_cast<float>(v) < bottom; ++v) {
                for (int u = pixel_of(left); static_cast<float>(u) < right; ++u) {
                    sum += other.at(u, v) * share_of(u, left, right) * share_of(v, top, bottom);
                }
            }
            add(x, y, sum / (step.x * step.y));
        }
    }
}

void Ink::stroke(std::span<const Point> points, float radius) {
    for (int y = 0; y < height_; ++y) {
        for (int x = 0; x < width_; ++x) {
            const Point centre{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F};
            for (std::size_t i = 0; i < points.size(); ++i) {
                add(x, y, radius + 0.5F - distance_to_line(centre, points[i], points[i == 0 ? 0 : i - 1]));
            }
        }
    }
}

Ink Ink::turned() const {
    Ink other = *this;
    std::reverse(other.values_.begin(), other.values_.end());
    return other;
}

Ink Ink::thickened(int across, int down) const {
    Ink wider(width_ + across, height_ + down);
    for (int y = 0; y < height_; ++y) {
        for (int x = 0; x < width_; ++x) {
            for (int step = 0; at(x, y) > 0 && step < (across + 1) * (down + 1); ++step) {
                wider.add(x + step % (across + 1), y + step / (across + 1), at(x, y));
            }
        }
    }
    return wider;
}

void paint_cell(Typeface& typeface, Area cell, const Ink& ink) {
    constexpr float faintest = 0.04F; // A game may count a column with any ink at all into the letter's width.
    for (int y = 0; y < cell.height; ++y) {
        for (int x = 0; x < cell.width; ++x) {
            const float white = ink.at(x, y) > faintest && (x > 0 || y > 0) ? ink.at(x, y) : 0;
            const auto pixel = pixel_at(typeface.picture, cell.x + x, cell.y + y);
            const bool is_outlined = typeface.outline > 0;
            std::fill_n(pixel.begin(), 3, as_byte(is_outlined ? white : 1));
            pixel[3] = as_byte(is_outlined ? std::max(white, outline_at(ink, x, y, typeface.outline)) : white);
        }
    }
}

} // namespace troupe::dubbing::letters
