// Converting and merging curves, in a table or in an archive.

#include "core/text/text.hpp"
#include "evilengine/hip/archive_blocks.hpp"
#include "troupe/core/error.hpp"
#include "troupe/evilengine/jaw.hpp"

#include <deque>

namespace troupe::evilengine {
namespace {

JawCurve converted_curve(JawCurve curve, JawFormat from, JawFormat to) {
    curve.big_endian_count = curve.big_endian_count && from == to;
    if (from.variant == to.variant) {
        return curve;
    }
    const int old_widest = widest_opening(from.variant);
    for (std::uint8_t& opening : curve.openings) {
        opening = static_cast<std::uint8_t>((opening * widest_opening(to.variant) + old_widest / 2) / old_widest);
    }
    if (to.variant == JawVariant::speaker && curve.openings.empty()) {
        curve.openings.push_back(0); // Those games read past the end of an empty curve.
    }
    curve.speakers.assign(to.variant == JawVariant::speaker ? curve.openings.size() : 0, 0);
    curve.flags = 0;
    return curve;
}

/// Stretches the old curve's turns of speaking over the new one.
void inherit_speakers(JawCurve& curve, const JawCurve& old) {
    curve.flags = old.flags;
    for (std::size_t i = 0; i < curve.speakers.size() && !old.speakers.empty(); ++i) {
        curve.speakers[i] = old.speakers[std::uint64_t{i} * old.speakers.size() / curve.speakers.size()];
    }
}

/// A sound's first new curve replaces its first old one, and its second the second, so that merging an export
/// changes nothing even where IDs repeat. What replaces nothing goes to the first table.
void merge_into_tables(std::span<JawTable> tables, const JawTable& curves) {
    std::map<AssetId, std::deque<std::pair<JawTable*, std::size_t>>> places;
    for (JawTable& table : tables) {
        for (std::size_t i = 0; i < table.curves.size(); ++i) {
            places[table.curves[i].sound].emplace_back(&table, i);
        }
    }
    for (const JawCurve& curve : curves.curves) {
        const auto place = places.find(curve.sound);
        if (place == places.end() || place->second.empty()) {
            tables.front().curves.push_back(converted_curve(curve, curves.format, tables.front().format));
            continue;
        }
        const auto [table, index] = place->second.front();
        place->second.pop_front();
        JawCurve& old = table->curves[index];
        JawCurve fresh = converted_curve(curve, curves.format, table->format);
        if (curves.format.variant == JawVariant::classic) {
            inherit_speakers(fresh, old);
        }
        fresh.big_endian_count = old.big_endian_count;
        old = std::move(fresh);
    }
}

} // namespace

JawTable converted(JawTable table, JawFormat format) {
    if (table.format == format) {
        return table;
    }
    for (JawCurve& curve : table.curves) {
        curve = converted_curve(std::move(curve), table.format, format);
    }
    return {format, std::move(table.curves)};
}

void merge_curves(JawTable& table, const JawTable& curves) {
    merge_into_tables({&table, 1}, curves);
}

JawFormat jaw_format_of(const Archive& archive) {
    return {variant_of(archive.game), endian_of(archive.platform)};
}

JawTable read_jaw(const Archive& archive, const Asset& asset) {
    return within(printable(label_of(asset)), [&] { return read_jaw(asset.data.read(), jaw_format_of(archive)); });
}

bool merge_curves(Archive& archive, const JawTable& curves, std::string_view new_name) {
    if (curves.curves.empty()) {
        return false;
    }
    std::vector<AssetId> ids;
    std::vector<JawTable> tables;
    for (const Asset* asset : assets_of_type(archive, jaw_type)) {
        ids.push_back(asset->id);
        tables.push_back(read_jaw(archive, *asset));
    }
    if (tables.empty()) {
        add_asset(archive, asset_id(new_name), jaw_type, new_name,
                  write_jaw(converted(curves, jaw_format_of(archive))));
        return true;
    }
    merge_into_tables(tables, curves);
    bool changed = false;
    for (std::size_t i = 0; i < tables.size(); ++i) {
        changed |= replace_asset(archive, ids[i], write_jaw(tables[i]));
    }
    return changed;
}

} // namespace troupe::evilengine
