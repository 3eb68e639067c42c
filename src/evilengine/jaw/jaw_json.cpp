#include "evilengine/jaw/jaw_json.hpp"

#include "evilengine/titles.hpp"
#include "troupe/core/limits.hpp"

namespace troupe::evilengine {
namespace {

Json curve_to_json(const JawCurve& curve, JawVariant variant, const AssetNames& names) {
    Json json{{"sound", format_id(curve.sound)}};
    if (const std::string name = names.name(curve.sound); !name.empty()) {
        json["name"] = name;
    }
    if (curve.big_endian_count) {
        json["big_endian_count"] = true;
    }
    json["openings"] = curve.openings;
    if (variant == JawVariant::speaker) {
        json["speakers"] = curve.speakers;
        json["flags"] = curve.flags;
    }
    return json;
}

Bytes bytes_up_to(JsonView list, int most) {
    Bytes values;
    for (const JsonView& item : list.items()) {
        values.push_back(static_cast<std::uint8_t>(item.integer(0, most)));
    }
    return values;
}

/// One speaker for each opening, or one number for all of them.
Bytes speakers_from_json(std::optional<JsonView> json, std::size_t frames) {
    constexpr int last = 3;
    if (!json || !json->json().is_array()) {
        return Bytes(frames, json ? static_cast<std::uint8_t>(json->integer(0, last)) : 0);
    }
    Bytes speakers = bytes_up_to(*json, last);
    if (speakers.size() != frames) {
        json->fail(fmt::format("has {} for {}; give one for each, or a single number for all",
                               counted(speakers.size(), "speaker"), counted(frames, "opening")));
    }
    return speakers;
}

JawCurve curve_from_json(JsonView json, JawFormat format, AssetNames& names) {
    if (format.variant == JawVariant::speaker) {
        json.allow_keys({"sound", "name", "openings", "speakers", "flags"});
    } else {
        json.allow_keys({"sound", "name", "openings", "big_endian_count"});
    }
    const auto name = json.get<std::string>("name", "");
    const auto sound = name.empty() ? json["sound"].as<std::string>() : json.get("sound", name);
    JawCurve curve{.sound = id_for(sound),
                   .openings = bytes_up_to(json["openings"], widest_opening(format.variant)),
                   .flags = json.get<std::uint32_t>("flags", 0),
                   // Only the GameCube reads such a count, and a count of 0 is the same either way.
                   .big_endian_count = json.get("big_endian_count", false) && format.endian == Endian::big};
    curve.big_endian_count = curve.big_endian_count && !curve.openings.empty();
    if (format.variant == JawVariant::speaker) {
        curve.speakers = speakers_from_json(json.find("speakers"), curve.openings.size());
    }
    names.add(curve.sound, name.empty() ? name_in(sound) : name);
    return curve;
}

Json layout_to_json(const JawLayout& layout) {
    Json json{{"size", layout.size}, {"entries", Json::array()}, {"filler", Json::array()}};
    for (const JawLayout::Entry& entry : layout.entries) {
        json["entries"].push_back({{"start", entry.start}, {"length", entry.length}, {"frames", entry.frames}});
    }
    for (const Filler& filler : layout.filler) {
        json["filler"].push_back({{"offset", filler.offset}, {"bytes", to_hex(filler.bytes)}});
    }
    return json;
}

JawLayout layout_from_json(JsonView json) {
    json.allow_keys({"size", "entries", "filler"});
    JawLayout layout{.size = static_cast<std::uint32_t>(json["size"].integer(0, limits::file_bytes))};
    for (const JsonView& entry : json["entries"].items()) {
        entry.allow_keys({"start", "length", "frames"});
        layout.entries.push_back({entry["start"].as<std::uint32_t>(), entry["length"].as<std::uint32_t>(),
                                  entry["frames"].as<std::uint32_t>()});
    }
    for (const JsonView& filler : json.items_of("filler")) {
        filler.allow_keys({"offset", "bytes"});
        layout.filler.push_back({filler["offset"].as<std::uint32_t>(), filler["bytes"].hex()});
    }
    return layout;
}

} // namespace

Json to_json(const JawTable& table, const AssetNames& names) {
    Json json = new_document("jaw");
    json["variant"] = name_of(variant_titles, table.format.variant);
    json["byte_order"] = name_of(endian_titles, table.format.endian);
    json["curves"] = Json::array();
    for (const JawCurve& curve : table.curves) {
        json["curves"].push_back(curve_to_json(curve, table.format.variant, names));
    }
    if (table.layout) {
        json["layout"] = layout_to_json(*table.layout);
    }
    return json;
}

JawTable jaw_from_json(JsonView json, AssetNames& names) {
    json.expect_schema("jaw");
    json.allow_keys({"schema", "variant", "byte_order", "curves", "layout"});
    JawTable table;
    if (const std::optional<JsonView> variant = json.find("variant")) {
        table.format.variant = variant->one_of(variant_titles, "variant").value;
    }
    if (const std::optional<JsonView> order = json.find("byte_order")) {
        table.format.endian = order->one_of(endian_titles, "byte order").value;
    }
    const std::vector<JsonView> curves = json["curves"].items();
    check_limit(curves.size(), limits::members, "curves");
    for (const JsonView& curve : curves) {
        table.curves.push_back(curve_from_json(curve, table.format, names));
    }
    if (const std::optional<JsonView> layout = json.find("layout")) {
        // Only the bytes tell whether a layout still fits edited curves, and what remains of it.
        table.layout = layout_from_json(*layout);
        table = read_jaw(write_jaw(table), table.format);
    }
    return table;
}

} // namespace troupe::evilengine
