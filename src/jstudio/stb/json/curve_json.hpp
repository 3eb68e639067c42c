#pragma once

#include "core/json/json_view.hpp"
#include "troupe/jstudio/stb.hpp"

#include <map>

namespace troupe::jstudio {

/// The labels by which JSON refers to curves, in place of their indices. Each tells of the curve's first use.
[[nodiscard]] std::vector<std::string> curve_ids(const Stb& stb);

/// An id, or `{"curve_index": n}` for a curve that is missing.
[[nodiscard]] Json reference_json(std::uint32_t index, std::span<const std::string> ids);

[[nodiscard]] Json curve_json(const Curve& curve, std::size_t index, std::span<const std::string> ids);

/// Reads curves, and numbers them.
class CurveReader {
public:
    /// Gives the next index to a listed curve. Call it for all of them before reading any.
    void declare(JsonView curve);

    [[nodiscard]] Curve read(JsonView json) const;

    /// The index for an id, or for a curve or number that is written in place.
    [[nodiscard]] std::uint32_t refer(JsonView json);

    /// The curves that were written in place. They follow all the listed ones.
    [[nodiscard]] const std::vector<Curve>& added() const { return added_; }

private:
    [[nodiscard]] std::uint32_t look_up(JsonView json) const;

    std::map<std::string, std::uint32_t> indices_;
    std::uint32_t listed_ = 0;
    std::vector<Curve> added_;
};

} // namespace troupe::jstudio
