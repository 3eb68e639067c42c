#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "evilengine/filler.hpp"
#include "evilengine/jaw/jaw_record.hpp"

#include <map>

namespace troupe::evilengine {
namespace {

constexpr std::string_view relayout_advice =
    "Convert the table to JSON, delete its \"layout\", and convert it back or put it into the archive.";

Finding curve_finding(Severity severity, std::string code, std::size_t index, std::string message,
                      std::string_view fix) {
    return {
        severity, std::move(code), {.pointer = fmt::format("/curves/{}", index)}, std::move(message), std::string(fix)};
}

void check_curve_length(const JawTable& table, std::size_t index, Findings& findings) {
    const std::size_t frames = table.curves[index].openings.size();
    const std::string sound = format_id(table.curves[index].sound);
    const bool has_speakers = table.format.variant == JawVariant::speaker;
    if (frames > jaw_frame_limit) {
        const bool flips = !has_speakers && table.format.endian == Endian::big;
        findings.push_back(
            curve_finding(flips ? Severity::error : Severity::warning, "jaw.too-long", index,
                          fmt::format("curve {} has {} frames, more than the engine's 65,535; {}", sound, frames,
                                      flips ? "the GameCube reverses such a count in memory on every frame"
                                            : "the GameCube and debug builds can't play it"),
                          "Split the line, so that each part is shorter than 18 minutes 12 seconds."));
    } else if (frames == 0 && has_speakers) {
        findings.push_back(
            curve_finding(Severity::error, "jaw.empty", index,
                          fmt::format("curve {} has no frames; these games then read past its end", sound),
                          "Remove the curve, or give it two frames of 0."));
    } else if (frames < 2) {
        findings.push_back(
            curve_finding(Severity::note, "jaw.too-short", index,
                          fmt::format("curve {} has {}, and the last is never played, so the mouth stays shut", sound,
                                      counted(frames, "frame")),
                          "If the line is spoken, remake the curve with `troupe lipsync`."));
    }
}

void check_jaw_layout(const JawTable& table, const JawLayout& layout, Findings& findings) {
    std::vector<Extent> extents;
    for (std::size_t i = 0; i < std::min(layout.entries.size(), table.curves.size()); ++i) {
        const JawLayout::Entry& entry = layout.entries[i];
        const std::uint64_t length = std::uint64_t{record_header_bytes(table.format.variant)} + entry.frames;
        extents.push_back({entry.start, entry.start + length, i});
        if (entry.length != length) {
            findings.push_back(curve_finding(
                Severity::warning, "jaw.wrong-length", i,
                fmt::format("entry {} gives a length of {} bytes, but its {} take {}; the game goes by the frames", i,
                            entry.length, counted(entry.frames, "frame"), length),
                relayout_advice));
        }
        if (entry.start % jaw_record_alignment != 0) {
            findings.push_back(curve_finding(
                Severity::warning, "jaw.misaligned", i,
                fmt::format("entry {} has the offset {:#x}, no multiple of 4; the PS2 can't load its count", i,
                            entry.start),
                relayout_advice));
        }
    }
    for (const auto& [index, other] : find_overlaps(extents)) {
        findings.push_back(curve_finding(
            Severity::warning, "jaw.overlap", index,
            fmt::format("entry {} starts inside the record of entry {}, so they play the same bytes", index, other),
            "Remake both curves with `troupe lipsync`."));
    }
}

} // namespace

Findings check(const JawTable& table) {
    Findings findings;
    if (table.layout) {
        check_jaw_layout(table, *table.layout, findings);
    }
    std::map<AssetId, std::size_t> first_curves;
    for (std::size_t i = 0; i < table.curves.size(); ++i) {
        if (const auto [first, is_new] = first_curves.emplace(table.curves[i].sound, i); !is_new) {
            findings.push_back(curve_finding(
                Severity::warning, "jaw.duplicate-id", i,
                fmt::format("curve {} is a duplicate: the game plays entry {} for that sound, and never this one",
                            format_id(table.curves[i].sound), first->second),
                "Remove one of the two from the table's JSON."));
        }
        check_curve_length(table, i, findings);
    }
    return findings;
}

} // namespace troupe::evilengine
