#pragma once

#include "core/bytes/byte_reader.hpp"
#include "core/bytes/byte_writer.hpp"
#include "troupe/jstudio/stb.hpp"

#include <map>

namespace troupe::jstudio {

/// The types of a curve's paragraphs.
enum class Attribute : std::uint32_t {
    end,
    data,
    named_inputs = 0x10,
    inputs,
    range,
    progress,
    adjust,
    outside,
    interpolation
};

enum class Direction : std::uint32_t { forward, reverse, reverse_begin, reverse_end, reverse_middle };
enum class Adjust : std::uint32_t { none, begin, end, middle, stretch };
enum class Outside : std::uint32_t { extend, repeat, turn, clamp };
enum class Blend : std::uint32_t { step, linear, plateau, bspline };
enum class Operator : std::uint32_t { pick = 1, index, chain, add, subtract, multiply, divide };

inline constexpr int ticks_per_second = 30;

/// The engine keeps this as a 32-bit float, and widens it.
inline constexpr double seconds_per_tick = 1.0F / ticks_per_second;

/// Reads a curve's paragraphs into one that has its type.
void read_curve_body(ByteReader& in, Curve& curve);
void write_curve_body(ByteWriter& out, const Curve& curve);

/// Whether the curve's type takes its time through the range, and so needs one.
[[nodiscard]] bool uses_range(const Curve& curve);

/// Whether it has the data that evaluating it reads.
[[nodiscard]] bool has_values(const Curve& curve);

[[nodiscard]] Curve constant_curve(float value);

/// Where new curves go, so that no index changes. If there is no table, one is put first.
[[nodiscard]] CurveTable& last_curve_table(std::vector<Block>& blocks);

/// Brings `x` into the span from 0 to `length`, by one of the `Outside` modes.
[[nodiscard]] double apply_outside(std::uint32_t mode, double x, double length);

struct Knot {
    double time = 0;
    double value = 0;
    double slope = 0;
};

/// The engine's cubic between two keys, in its order of operations.
[[nodiscard]] double hermite(double time, const Knot& from, const Knot& to);

/// The curves of all a scene's tables, with their inputs resolved. It borrows the scene.
class Curves {
public:
    explicit Curves(const Stb& stb);

    [[nodiscard]] std::size_t size() const { return nodes_.size(); }
    [[nodiscard]] const Curve& operator[](std::size_t index) const { return *nodes_[index].curve; }

    /// The first curve with exactly these bytes as its name.
    [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const;

    /// A composite's inputs, less those that the engine drops.
    [[nodiscard]] const std::vector<std::size_t>& inputs(std::size_t index) const { return nodes_[index].inputs; }

    /// The evaluations that one value takes. Past `limits::cutscene_steps`, the curve must not be evaluated.
    [[nodiscard]] std::uint64_t cost(std::size_t index) const { return nodes_[index].cost; }

    /// NaN if the curve lacks its range or its data.
    [[nodiscard]] double evaluate(std::size_t index, double seconds) const;

private:
    struct Node {
        const Curve* curve;
        std::vector<std::size_t> inputs;
        std::uint64_t cost = 1;
        std::size_t depth = 0;
    };

    void add(const Curve& curve);
    [[nodiscard]] double combine(const Node& node, double seconds) const;

    std::vector<Node> nodes_;
    std::map<std::string_view, std::size_t> by_name_;
};

} // namespace troupe::jstudio
