#include "dubbing/letters/pages.hpp"

#include "core/fail.hpp"
#include "troupe/core/limits.hpp"

#include <cmath>

namespace troupe::dubbing::letters {
namespace {

constexpr int page_margin = 14;
constexpr float widest_page = 900;
constexpr float tallest_page = 1500;
constexpr Colour around_box{24, 26, 32};

/// The room that each screen gets in the picture.
Area page_size(const Pages& pages) {
    Point end{pages.width, pages.height};
    for (const std::vector<PageLine>& screen : pages.screens) {
        for (const PageLine& line : screen) {
            for (const Mark& mark : line.marks) {
                end = {std::max(end.x, line.width), std::max(end.y, mark.frame.y + mark.frame.height)};
            }
        }
    }
    return {0, 0, static_cast<int>(std::clamp(end.x, 1.0F, widest_page)) + 2 * page_margin,
            static_cast<int>(std::clamp(end.y, 1.0F, tallest_page)) + 2 * page_margin};
}

void blend(image::Image& picture, const Ink& ink, Area at, Area page, Colour colour) {
    for (int y = std::max(at.y, page.y); y < std::min(at.y + at.height, page.y + page.height); ++y) {
        for (int x = std::max(at.x, 0); x < std::min(at.x + at.width, page.width); ++x) {
            const float amount = ink.at(x - at.x, y - at.y);
            const auto pixel = pixel_at(picture, x, y);
            for (std::size_t i = 0; i < colour.size(); ++i) {
                pixel[i] = static_cast<std::uint8_t>(std::lround(static_cast<float>(pixel[i]) * (1 - amount) +
                                                                 static_cast<float>(colour.at(i)) * amount));
            }
        }
    }
}

void fill_area(image::Image& picture, Area area, Colour colour) {
    for (int i = 0; i < area.width * area.height; ++i) {
        const auto pixel = pixel_at(picture, area.x + i % area.width, area.y + i / area.width);
        std::copy(colour.begin(), colour.end(), pixel.begin());
        pixel[3] = 255;
    }
}

void draw_mark(image::Image& picture, const Mark& mark, Area page) {
    constexpr float largest = 200;
    const Frame& frame = mark.frame;
    if (!(std::abs(frame.x) < widest_page && std::abs(frame.y) < tallest_page && frame.width > 0 && frame.height > 0 &&
          frame.width < largest && frame.height < largest)) {
        return;
    }
    const Point corner{std::floor(frame.x), std::floor(frame.y)};
    const Area at{static_cast<int>(corner.x) + page_margin, static_cast<int>(corner.y) + page.y + page_margin,
                  static_cast<int>(frame.width) + 2, static_cast<int>(frame.height) + 2};
    const Frame inside{frame.x - corner.x, frame.y - corner.y, frame.width, frame.height};
    const auto layer = [&](const Ink& shape, Frame to, Colour colour) {
        Ink ink(at.width, at.height);
        ink.stamp(shape, {0, 0, shape.width(), shape.height()}, to);
        blend(picture, ink, at, page, colour);
    };
    if (mark.typeface == nullptr) {
        Ink disc(32, 32);
        disc.stroke(std::array{Point{16, 16}}, 13);
        layer(disc, inside, {70, 170, 110});
    } else if (!mark.typeface->has_picture()) {
        Ink block(1, 1);
        block.add(0, 0, 0.6F);
        const float scale = frame.width / static_cast<float>(mark.cell->area.width);
        layer(block,
              {inside.x + static_cast<float>(mark.cell->left) * scale + 1, inside.y + 0.2F * frame.height,
               static_cast<float>(mark.cell->advance) * scale - 2, 0.6F * frame.height},
              mark.colour);
    } else {
        if (mark.typeface->outline > 0) {
            layer(Ink(mark.typeface->picture, mark.cell->area, true), inside, {});
        }
        layer(Ink(mark.typeface->picture, mark.cell->area), inside, mark.colour);
    }
}

} // namespace

image::Image draw_pages(const Pages& pages) {
    Area page = page_size(pages);
    const std::size_t count = std::max<std::size_t>(pages.screens.size(), 1);
    check_limit(std::uint64_t{count} * static_cast<std::uint64_t>(page.width * page.height), limits::image_pixels / 4,
                "pixels");
    image::Image picture{.width = static_cast<std::uint32_t>(page.width),
                         .height = static_cast<std::uint32_t>(count) * static_cast<std::uint32_t>(page.height)};
    picture.rgba.resize(std::size_t{4} * picture.width * picture.height);
    fill_area(picture, {0, 0, page.width, static_cast<int>(picture.height)}, around_box);
    for (const std::vector<PageLine>& screen : pages.screens) {
        constexpr int border = 6;
        fill_area(picture,
                  {page_margin - border, page.y + page_margin - border,
                   static_cast<int>(std::clamp(pages.width, 1.0F, widest_page)) + 2 * border,
                   static_cast<int>(std::clamp(pages.height, 1.0F, tallest_page)) + 2 * border},
                  pages.paper);
        for (const PageLine& line : screen) {
            for (const Mark& mark : line.marks) {
                draw_mark(picture, mark, page);
            }
        }
        page.y += page.height;
    }
    return picture;
}

Json pages_json(const Pages& pages) {
    Json screens = Json::array();
    for (const std::vector<PageLine>& screen : pages.screens) {
        Json& lines = screens.emplace_back(Json::array());
        for (const PageLine& line : screen) {
            lines.push_back({{"text", line.words}, {"width", line.width}});
        }
    }
    return {{"box", pages.box}, {"width", pages.width}, {"height", pages.height}, {"screens", std::move(screens)}};
}

} // namespace troupe::dubbing::letters
