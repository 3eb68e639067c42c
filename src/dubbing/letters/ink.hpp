#pragma once

#include "dubbing/letters/typeface.hpp"

#include <span>

namespace troupe::dubbing::letters {

/// A rectangle whose edges may lie inside pixels.
struct Frame {
    float x = 0;
    float y = 0;
    float width = 0;
    float height = 0;
};

[[nodiscard]] Frame frame_of(Area area);

struct Point {
    float x = 0;
    float y = 0;
};

/// The shape of a letter: how much of each pixel it covers, from 0 to 1.
class Ink {
public:
    Ink(int width, int height)
        : width_(width), height_(height), values_(static_cast<std::size_t>(width) * static_cast<std::size_t>(height)) {}

    /// The white of a cell, or with `with_outline` all of it that can be seen.
    Ink(const image::Image& picture, Area cell, bool with_outline = false);

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }

    /// Outside, there is none, and none can be added.
    [[nodiscard]] float at(int x, int y) const { return has(x, y) ? values_[index(x, y)] : 0; }
    void add(int x, int y, float amount);

    /// Around the pixels that have more than `least`. Empty if there is none.
    [[nodiscard]] Area bounds(float least = 0.2F) const;

    /// The sum along one row.
    [[nodiscard]] float in_row(int y) const;

    /// Adds a part of another shape, stretched to fill `to`.
    void stamp(const Ink& other, Area part, Frame to);

    /// Adds a line with round ends through these points.
    void stroke(std::span<const Point> points, float radius);

    /// Turned upside down.
    [[nodiscard]] Ink turned() const;

    /// With every stroke wider and taller by so many pixels.
    [[nodiscard]] Ink thickened(int across, int down) const;

private:
    [[nodiscard]] bool has(int x, int y) const { return x >= 0 && y >= 0 && x < width_ && y < height_; }
    [[nodiscard]] std::size_t index(int x, int y) const {
        return static_cast<std::size_t>(y) * static_cast<std::size_t>(width_) + static_cast<std::size_t>(x);
    }

    int width_;
    int height_;
    std::vector<float> values_;
};

/// The four bytes of a pixel, which must lie in the picture.
template <class Picture> [[nodiscard]] auto pixel_at(Picture& picture, int x, int y) {
    const std::size_t at = static_cast<std::size_t>(y) * picture.width + static_cast<std::size_t>(x);
    return std::span(picture.rgba).subspan(4 * at, 4);
}

/// Replaces a cell of the picture with a white letter, in the typeface's outline.
void paint_cell(Typeface& typeface, Area cell, const Ink& ink);

} // namespace troupe::dubbing::letters
