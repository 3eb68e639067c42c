#pragma once

#include "core/json/json_view.hpp"
#include "sonic/mod/dub_data.hpp"
#include "sonic/planner/lines.hpp"
#include "troupe/sonic/cues.hpp"
#include "troupe/sonic/head.hpp"

namespace troupe::sonic {

// The formats' names, which their JSON schemas share.
inline constexpr std::string_view model_format = "sa1mdl";
inline constexpr std::string_view motion_format = "saanim";
inline constexpr std::string_view table_format = "face-table";
inline constexpr std::string_view cues_format = "face-cues";
inline constexpr std::string_view lines_format = "face-lines";
inline constexpr std::string_view program_format = "sonic-program";
inline constexpr std::string_view source_format = "mod-source";

[[nodiscard]] Json to_json(const Model& model);
[[nodiscard]] Model model_from_json(const JsonView& json);

[[nodiscard]] Json to_json(const Motion& motion);
[[nodiscard]] Motion motion_from_json(const JsonView& json);

[[nodiscard]] Json to_json(const FaceTable& table);

/// An animation that the JSON leaves out, or leaves without steps, keeps those of `base`.
[[nodiscard]] FaceTable table_from_json(const JsonView& json, const FaceTable& base = stock_table());

[[nodiscard]] Json to_json(const CueSheet& sheet);
[[nodiscard]] CueSheet cues_from_json(const JsonView& json);

/// One line stands in the document itself, unless `as_list` puts it under `voices` as several always are.
[[nodiscard]] Json to_json(std::span<const FaceLine> lines, bool as_list);
[[nodiscard]] std::vector<FaceLine> lines_from_json(const JsonView& json);

/// As `[[ticks, expression], …]`.
[[nodiscard]] Json steps_json(std::span<const Step> steps);

} // namespace troupe::sonic
