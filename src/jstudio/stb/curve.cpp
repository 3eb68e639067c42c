#include "jstudio/stb/curve.hpp"

#include "core/fail.hpp"
#include "jstudio/stb/paragraph.hpp"

#include <set>

namespace troupe::jstudio {
namespace {

constexpr unsigned stride_shift = 28;
constexpr std::uint32_t key_count_mask = (1U << stride_shift) - 1;

constexpr std::array usual_order{Attribute::named_inputs,  Attribute::inputs, Attribute::range,
                                 Attribute::progress,      Attribute::adjust, Attribute::outside,
                                 Attribute::interpolation, Attribute::data};

std::vector<float> read_floats(ByteReader& in, std::uint64_t count) {
    std::vector<float> values(in.count(count, 4, "values"));
    std::generate(values.begin(), values.end(), [&] { return in.f32(); });
    return values;
}

CurveData read_curve_data(ByteReader& in, CurveType type) {
    switch (type) {
    case CurveType::composite:
        return {.operation = in.u32(), .operand = in.u32()};
    case CurveType::constant:
        return {read_floats(in, 1)};
    case CurveType::transition:
        return {read_floats(in, 2)};
    case CurveType::list: {
        const float interval = in.f32();
        return {.values = read_floats(in, in.u32()), .interval = interval};
    }
    case CurveType::keyed:
        return {read_floats(in, 2 * std::uint64_t{in.u32()}), 2};
    case CurveType::hermite: {
        const std::uint32_t word = in.u32();
        const std::uint32_t stride = word >> stride_shift;
        if (stride != 3 && stride != 4) {
            in.fail("a key has neither 3 numbers nor 4");
        }
        return {read_floats(in, std::uint64_t{stride} * (word & key_count_mask)), stride};
    }
    }
    in.fail("the curve's type is unknown");
}

Bytes write_curve_data(const CurveData& data, CurveType type) {
    const auto count = narrow<std::uint32_t>(data.values.size() / std::max(data.stride, 1U), "the number of keys");
    ByteWriter out(Endian::big);
    if (type == CurveType::composite) {
        out.u32(data.operation);
        out.u32(data.operand);
    } else if (type == CurveType::list) {
        out.f32(data.interval);
        out.u32(count);
    } else if (type == CurveType::keyed) {
        out.u32(count);
    } else if (type == CurveType::hermite) {
        out.u32(data.stride << stride_shift | count);
    }
    out.bytes(to_words(data.values));
    return out.finish();
}

template <class T, class Read> std::vector<T> read_counted(ByteReader& in, Read read) {
    std::vector<T> items(in.count(in.u32(), 4, "inputs"));
    std::generate(items.begin(), items.end(), read);
    return items;
}

void read_attribute(ByteReader& in, Attribute attribute, Curve& curve) {
    switch (attribute) {
    case Attribute::named_inputs:
        curve.named_inputs = read_counted<Name>(in, [&] { return read_name(in, in.u32()); });
        break;
    case Attribute::inputs:
        curve.inputs = read_counted<std::uint32_t>(in, [&] { return in.u32(); });
        break;
    case Attribute::range:
        curve.range = std::array{in.f32(), in.f32()};
        break;
    case Attribute::progress:
        curve.progress = in.u32();
        break;
    case Attribute::adjust:
        curve.adjust = in.u32();
        break;
    case Attribute::outside:
        curve.outside = std::array{in.u16(), in.u16()};
        break;
    case Attribute::interpolation:
        curve.interpolation = in.u32();
        break;
    case Attribute::data:
        curve.data = read_curve_data(in, curve.type);
        break;
    case Attribute::end:
        break;
    }
}

Bytes write_named_inputs(const std::vector<Name>& names) {
    ByteWriter out(Endian::big);
    out.u32(narrow<std::uint32_t>(names.size(), "the number of inputs"));
    for (const Name& name : names) {
        out.u32(narrow<std::uint32_t>(name.bytes.size(), "a name's size"));
        write_name(out, name, &name == &names.back());
    }
    return out.finish();
}

Bytes write_inputs(std::vector<std::uint32_t> inputs) {
    inputs.insert(inputs.begin(), narrow<std::uint32_t>(inputs.size(), "the number of inputs"));
    return to_words(inputs);
}

/// Nothing if the curve lacks the attribute.
std::optional<Bytes> write_attribute(Attribute attribute, const Curve& curve) {
    const auto stored = [](const auto& field, auto write) {
        return field ? std::optional<Bytes>(write(*field)) : std::nullopt;
    };
    switch (attribute) {
    case Attribute::named_inputs:
        return stored(curve.named_inputs, write_named_inputs);
    case Attribute::inputs:
        return stored(curve.inputs, write_inputs);
    case Attribute::range:
        return stored(curve.range, [](const auto& range) { return to_words<float>({range[0], range[1]}); });
    case Attribute::progress:
        return stored(curve.progress, to_word);
    case Attribute::adjust:
        return stored(curve.adjust, to_word);
    case Attribute::outside:
        return stored(curve.outside,
                      [](const auto& modes) { return to_word(std::uint32_t{modes[0]} << 16U | modes[1]); });
    case Attribute::interpolation:
        return stored(curve.interpolation, to_word);
    case Attribute::data:
        return stored(curve.data, [&](const CurveData& data) { return write_curve_data(data, curve.type); });
    case Attribute::end:
        break;
    }
    return std::nullopt;
}

/// Moves what is understood from the paragraph into the curve. What can't be parsed stays, for `check` to report.
void absorb(Paragraph& paragraph, Curve& curve) {
    ByteReader in(paragraph.content, Endian::big);
    try {
        read_attribute(in, static_cast<Attribute>(paragraph.type), curve);
    } catch (const Error&) {
        return;
    }
    paragraph.content = to_bytes(in.rest());
}

std::vector<Paragraph> usual_layout(const Curve& curve) {
    std::vector<Paragraph> layout;
    for (const Attribute attribute : usual_order) {
        if (write_attribute(attribute, curve)) {
            layout.push_back({static_cast<std::uint32_t>(attribute)});
        }
    }
    layout.push_back({static_cast<std::uint32_t>(Attribute::end)});
    return layout;
}

/// Calls `visit` for the last paragraph of each type, and returns the types.
template <class Visit> std::set<std::uint32_t> for_last_of_each_type(std::vector<Paragraph>& layout, Visit visit) {
    std::set<std::uint32_t> seen;
    std::for_each(layout.rbegin(), layout.rend(), [&](Paragraph& paragraph) {
        if (seen.insert(paragraph.type).second) {
            visit(paragraph);
        }
    });
    return seen;
}

} // namespace

void read_curve_body(ByteReader& in, Curve& curve) {
    std::vector<Paragraph> layout;
    while (!in.at_end() && (layout.empty() || static_cast<Attribute>(layout.back().type) != Attribute::end)) {
        layout.push_back(read_paragraph(in));
    }
    curve.trailing = to_bytes(in.rest());
    for_last_of_each_type(layout, [&](Paragraph& paragraph) { absorb(paragraph, curve); });
    if (layout != usual_layout(curve)) {
        curve.layout = std::move(layout);
    }
}

void write_curve_body(ByteWriter& out, const Curve& curve) {
    std::vector<Paragraph> layout = curve.layout.value_or(std::vector<Paragraph>{{}});
    const std::set<std::uint32_t> placed = for_last_of_each_type(layout, [&](Paragraph& paragraph) {
        const Bytes known = write_attribute(static_cast<Attribute>(paragraph.type), curve).value_or(Bytes{});
        paragraph.content.insert(paragraph.content.begin(), known.begin(), known.end());
    });
    for (const Attribute attribute : usual_order) {
        const auto type = static_cast<std::uint32_t>(attribute);
        if (std::optional<Bytes> content = placed.contains(type) ? std::nullopt : write_attribute(attribute, curve)) {
            write_paragraph(out, {type, *std::move(content)}, false);
        }
    }
    for (const Paragraph& paragraph : layout) {
        write_paragraph(out, paragraph, &paragraph == &layout.back() && curve.trailing.empty());
    }
    out.bytes(curve.trailing);
}

bool Curve::operator==(const Curve& other) const {
    const auto body = [](const Curve& curve) {
        ByteWriter out(Endian::big);
        write_curve_body(out, curve);
        return out.finish();
    };
    return type == other.type && name == other.name && body(*this) == body(other);
}

bool uses_range(const Curve& curve) {
    return curve.type >= CurveType::transition && curve.type <= CurveType::hermite;
}

bool has_values(const Curve& curve) {
    if (!curve.data) {
        return false;
    }
    const CurveData& data = *curve.data;
    switch (curve.type) {
    case CurveType::composite:
        return true;
    case CurveType::constant:
    case CurveType::list:
        return !data.values.empty();
    case CurveType::transition:
        return data.values.size() >= 2;
    case CurveType::keyed:
    case CurveType::hermite:
        return data.stride >= (curve.type == CurveType::keyed ? 2 : 3) && data.values.size() >= data.stride;
    }
    return false;
}

CurveTable& last_curve_table(std::vector<Block>& blocks) {
    const auto last = std::find_if(blocks.rbegin(), blocks.rend(),
                                   [](const Block& block) { return std::holds_alternative<CurveTable>(block); });
    return std::get<CurveTable>(last != blocks.rend() ? *last : *blocks.insert(blocks.begin(), CurveTable{}));
}

Curve constant_curve(float value) {
    return {.type = CurveType::constant, .data = CurveData{{value}}};
}

} // namespace troupe::jstudio
