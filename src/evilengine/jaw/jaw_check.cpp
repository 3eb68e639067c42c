#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "evilengine/filler.hpp"
#include "evilengine/jaw/jaw_record.hpp"
#include "evilengine/rules.hpp"

#include <map>

namespace troupe::evilengine {
namespace {

std::string curve_pointer(std::size_t index) {
    return fmt::format("/curves/{}", index);
}

void check_curve_length(const JawTable& table, std::size_t index, Findings& findings) {
    const std::size_t frames = table.curves[index].openings.size();
    const std::string sound = format_id(table.curves[index].sound);
    const bool has_speakers = table.format.variant == JawVariant::speaker;
    if (frames > jaw_frame_limit) {
        const bool flips = !has_speakers && table.format.endian == Endian::big;
        findings.push_back(rules::too_long.as(flips ? Severity::error : Severity::warning)
                               .at(curve_pointer(index), "curve {} has {} frames, more than the engine's 65,535; {}",
                                   sound, frames,
                                   flips ? "the GameCube reverses such a count in memory on every frame"
                                         : "the GameCube and debug builds can't play it"));
    } else if (frames == 0 && has_speakers) {
        findings.push_back(
            rules::empty.at(curve_pointer(index), "curve {} has no frames; these games then read past its end", sound));
    } else if (frames < 2) {
        findings.push_back(rules::too_short.at(curve_pointer(index),
                                               "curve {} has {}, and the last is never played, so the mouth stays shut",
                                               sound, counted(frames, "frame")));
    }
}

void check_jaw_layout(const JawTable& table, const JawLayout& layout, Findings& findings) {
    std::vector<Extent> extents;
    for (std::size_t i = 0; i < std::min(layout.entries.size(), table.curves.size()); ++i) {
        const JawLayout::Entry& entry = layout.entries[i];
        const std::uint64_t length = std::uint64_t{record_header_bytes(table.format.variant)} + entry.frames;
        extents.push_back({entry.start, entry.start + length, i});
        if (entry.length != length) {
            findings.push_back(rules::wrong_length.at(
                curve_pointer(i),
                "entry {} gives a length of {} bytes, but its {} take {}; the game goes by the frames", i, entry.length,
                counted(entry.frames, "frame"), length));
        }
        if (entry.start % jaw_record_alignment != 0) {
            findings.push_back(rules::misaligned.at(
                curve_pointer(i), "entry {} has the offset {:#x}, no multiple of 4; the PS2 can't load its count", i,
                entry.start));
        }
    }
    for (const auto& [index, other] : find_overlaps(extents)) {
        findings.push_back(rules::shared_record.at(
            curve_pointer(index), "entry {} starts inside the record of entry {}, so they play the same bytes", index,
            other));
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
            findings.push_back(rules::duplicate_curve.at(
                curve_pointer(i), "curve {} is a duplicate: the game plays entry {} for that sound, and never this one",
                format_id(table.curves[i].sound), first->second));
        }
        check_curve_length(table, i, findings);
    }
    return findings;
}

} // namespace troupe::evilengine
