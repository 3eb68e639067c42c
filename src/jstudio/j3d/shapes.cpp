#include "jstudio/j3d/shapes.hpp"

#include "core/fail.hpp"
#include "troupe/core/limits.hpp"

#include <cmath>

namespace troupe::jstudio::j3d {
namespace {

/// The hardware's numbers for a vertex's attributes.
constexpr std::uint32_t matrix_slot_code = 0;
constexpr std::uint32_t position_code = 9;
constexpr std::uint32_t tangent_frame_code = 25;
constexpr std::uint32_t end_code = 0xFF;

constexpr std::size_t longest_list = 0x10000;

struct NumberType {
    std::size_t size;
    float (*read)(ByteReader& in);
};

template <class T> constexpr NumberType number_type() {
    return {sizeof(T), [](ByteReader& in) { return static_cast<float>(in.read<T>()); }};
}

constexpr std::array number_types{number_type<std::uint8_t>(), number_type<std::int8_t>(), number_type<std::uint16_t>(),
                                  number_type<std::int16_t>(), NumberType{4, [](ByteReader& in) { return in.f32(); }}};

/// The bits of red, green, blue and alpha, from the top down.
struct ColorType {
    std::size_t size;
    std::array<unsigned, 4> bits;
};

constexpr auto color_types = std::to_array<ColorType>(
    {{2, {5, 6, 5, 0}}, {3, {8, 8, 8, 0}}, {4, {8, 8, 8, 0}}, {2, {4, 4, 4, 4}}, {3, {6, 6, 6, 6}}, {4, {8, 8, 8, 8}}});

std::vector<glm::vec4> read_colors(ByteReader in, const ColorType& type) {
    std::vector<glm::vec4> colors(std::min(in.size() / type.size, longest_list), glm::vec4(1));
    for (glm::vec4& color : colors) {
        std::uint32_t word = 0;
        for (const std::uint8_t byte : in.bytes(type.size)) {
            word = word << 8U | byte;
        }
        std::size_t below = 8 * type.size;
        for (std::size_t i = 0; i < 4 && type.bits[i] > 0; ++i) {
            const std::uint32_t most = (1U << type.bits[i]) - 1;
            below -= type.bits[i];
            color[static_cast<int>(i)] = static_cast<float>(word >> below & most) / static_cast<float>(most);
        }
    }
    return colors;
}

std::vector<glm::vec4> read_vectors(ByteReader in, const NumberType& type, std::size_t width, float unit) {
    std::vector<glm::vec4> vectors(std::min(in.size() / (type.size * width), longest_list), glm::vec4(0));
    for (glm::vec4& vector : vectors) {
        for (std::size_t i = 0; i < width; ++i) {
            vector[static_cast<int>(i)] = type.read(in) * unit;
        }
    }
    return vectors;
}

/// No length is stored: a list ends where the next one starts, so it includes its padding.
ByteReader list_bytes(const Section& section, std::size_t list) {
    constexpr std::size_t offsets_at = 0x0C;
    constexpr std::size_t offsets = attribute::count + 1; // The third is for tangent frames.
    const std::size_t start = section.offset(offsets_at + 4 * (list + (list > attribute::normal ? 1 : 0)));
    std::size_t end = start != 0 ? section.size() : 0;
    for (std::size_t i = 0; i < offsets; ++i) {
        const std::size_t other = section.offset(offsets_at + 4 * i);
        end = other > start ? std::min(end, other) : end;
    }
    return section.at(start).take(end - start, "a list of vertices");
}

void read_lists(Model& model, const Section& section) {
    ByteReader in = section.table(0x08);
    std::array<bool, attribute::count> seen{};
    for (std::uint32_t code = in.u32(); code != end_code; code = in.u32()) {
        const std::uint32_t count_code = in.u32();
        const std::uint32_t type = in.u32();
        const unsigned shift = in.bytes(4)[0] & 31U;
        const std::size_t list = code - position_code;
        if (list >= attribute::count || std::exchange(seen[list], true)) {
            continue;
        }
        const bool is_color = list == attribute::color || list == attribute::second_color;
        if (type >= (is_color ? color_types.size() : number_types.size())) {
            in.fail(fmt::format("vertices can't have the data type {}", type));
        }
        if (is_color) {
            model.lists[list] = read_colors(list_bytes(section, list), color_types[type]);
            continue;
        }
        const std::size_t least = list == attribute::position ? 2 : 1;
        const std::size_t width = list == attribute::normal ? 3 : least + (count_code & 1U);
        const float unit = number_types[type].size == 4 ? 1 : std::ldexp(1.0F, -static_cast<int>(shift));
        model.lists[list] = read_vectors(list_bytes(section, list), number_types[type], width, unit);
    }
}

/// The hardware's numbers for ways to join vertices.
enum class Drawing : std::uint8_t { quads = 0x80, triangles = 0x90, strip = 0x98, fan = 0xA0, points = 0xB8 };

void add_triangles(std::vector<std::uint32_t>& to, Drawing drawing, std::uint32_t first, std::uint32_t count) {
    const auto add = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        to.insert(to.end(), {first + a, first + b, first + c});
    };
    for (std::uint32_t k = 0; k + 2 < count; ++k) {
        if (drawing == Drawing::strip) {
            add(k + k % 2, k + 1 - k % 2, k + 2);
        } else if (drawing == Drawing::fan) {
            add(0, k + 1, k + 2);
        } else if (drawing == Drawing::triangles && k % 3 == 0) {
            add(k, k + 1, k + 2);
        } else if (drawing == Drawing::quads && k % 4 == 0 && k + 3 < count) {
            add(k, k + 1, k + 2);
            add(k, k + 2, k + 3);
        }
    }
}

class ShapeReader {
public:
    ShapeReader(const Model& model, Section section) : model_(model), section_(section) {}

    Shape read(const ShapeUse& use) {
        constexpr std::size_t entry_size = 0x28;
        enum Type { one_matrix, billboard, upright_billboard, several_matrices };
        if (use.shape >= section_.count()) {
            fail("the tree names it, but there are {} shapes", section_.count());
        }
        ByteReader entry = section_.entry(0x0C, 0x10, use.shape, entry_size);
        const unsigned type = entry.bytes(2)[0];
        const std::size_t groups = entry.u16();
        Shape shape{.material = use.material, .is_billboard = type == billboard || type == upright_billboard};
        read_layout(section_.table(0x18, entry.u16(), 1), shape);
        const std::size_t first_matrices = entry.u16();
        const std::size_t first_drawing = entry.u16();
        for (std::size_t group = 0; group < groups; ++group) {
            load_matrices(section_.table(0x24, first_matrices + group, 8), type == several_matrices);
            ByteReader record = section_.table(0x28, first_drawing + group, 8);
            const std::uint32_t size = record.u32();
            read_display_list(section_.table(0x20, record.u32(), 1).take(size, "a display list"), shape);
        }
        return shape;
    }

private:
    struct Field {
        std::uint32_t code;
        bool is_wide;
    };

    void spend(std::size_t elements) { check_limit(spent_ += elements + 1, limits::body_elements, "points"); }

    void read_layout(ByteReader in, Shape& shape) {
        enum Mode : std::uint32_t { absent, direct, byte_index, word_index };
        layout_.clear();
        for (std::uint32_t code = in.u32(); code != end_code; code = in.u32()) {
            const std::uint32_t mode = in.u32();
            if (code > tangent_frame_code || mode > word_index || (mode == direct && code >= position_code) ||
                layout_.size() > tangent_frame_code) {
                in.fail(fmt::format("troupe can't read attribute {} in mode {}", code, mode));
            }
            if (mode != absent) {
                layout_.push_back({code, mode == word_index});
            }
            if (mode != absent && code - position_code < attribute::count) {
                shape.has[code - position_code] = true;
            }
        }
        if (!shape.has[attribute::position]) {
            in.fail("its vertices have no positions");
        }
        // The hardware reads a tangent frame in the place of the normal.
        const auto order = [](const Field& f) { return f.code == tangent_frame_code ? position_code + 1 : f.code; };
        std::stable_sort(layout_.begin(), layout_.end(),
                         [&](const Field& a, const Field& b) { return order(a) < order(b); });
    }

    /// A slot that a group leaves out keeps what an earlier group put there.
    void load_matrices(ByteReader record, bool has_several) {
        constexpr std::uint16_t unchanged = 0xFFFF;
        const std::uint16_t only = record.u16();
        if (!has_several) {
            slots_.fill(only);
            return;
        }
        const std::size_t count = std::min<std::size_t>(record.u16(), slots_.size());
        ByteReader table = section_.table(0x1C, record.u32(), 2);
        for (std::size_t slot = 0; slot < count; ++slot) {
            const std::uint16_t matrix = table.u16();
            slots_[slot] = matrix != unchanged ? matrix : slots_[slot];
        }
    }

    Corner read_corner(ByteReader& in) const {
        Corner corner{slots_.front()};
        for (const Field& field : layout_) {
            const std::uint16_t value = field.is_wide ? in.u16() : in.u8();
            const std::size_t list = field.code - position_code;
            if (field.code == matrix_slot_code) {
                corner.matrix = slots_[value / 3 % slots_.size()];
            } else if (list < attribute::count) {
                const std::vector<glm::vec4>& values = model_.lists[list];
                if (value >= values.size()) {
                    in.fail(fmt::format("a vertex uses element {} of a list that has {}", value, values.size()));
                }
                if (const glm::vec4& v = values[value]; !(std::abs(v.x) + std::abs(v.y) + std::abs(v.z) < 1e12F)) {
                    in.fail("a vertex has a value that is not an ordinary number");
                }
                corner.indices[list] = value;
            }
        }
        if (corner.matrix >= model_.matrices.size()) {
            in.fail(fmt::format("a vertex uses matrix {}, but there are {}", corner.matrix, model_.matrices.size()));
        }
        return corner;
    }

    void read_display_list(ByteReader in, Shape& shape) {
        spend(0);
        while (!in.at_end()) {
            const auto drawing = static_cast<Drawing>(in.u8() & 0xF8U);
            if (drawing == Drawing{}) {
                return; // Padding.
            }
            if (drawing < Drawing::quads || drawing > Drawing::points) {
                in.fail(fmt::format("{:#x} is no drawing command", static_cast<unsigned>(drawing)));
            }
            const std::uint16_t count = in.u16();
            spend(count);
            add_triangles(shape.triangles, drawing, static_cast<std::uint32_t>(shape.corners.size()), count);
            for (std::size_t i = 0; i < count; ++i) {
                shape.corners.push_back(read_corner(in));
            }
        }
    }

    const Model& model_;
    Section section_;
    std::vector<Field> layout_;
    std::array<std::uint16_t, 10> slots_{};
    std::uint64_t spent_ = 0;
};

} // namespace

void read_geometry(Model& model, const Sections& sections, std::span<const ShapeUse> uses) {
    read_lists(model, sections["VTX1"]);
    ShapeReader reader(model, sections["SHP1"]);
    for (const ShapeUse& use : uses) {
        model.shapes.push_back(within(fmt::format("shape {}", use.shape), [&] { return reader.read(use); }));
    }
}

} // namespace troupe::jstudio::j3d
