#include "oni/templates/templates.hpp"

#include <array>

namespace troupe::oni {
namespace {

/// What it takes to move an instance. Links are written as `offset:TAG`, with `:count` for several in a row, and with
/// no tag if any is allowed. A type that has named fields leaves its links and its list to those.
struct TypeRow {
    std::string_view tag;
    std::uint64_t checksum;
    std::size_t size; ///< Without the list, whose count is its last field.
    std::string_view links{};
    Kind counter = Kind::u32;
    std::size_t element_size = 0;
    std::string_view element_links{};
};

/// In the engine's order. A sound's size is that of the Mac layout, which is the smaller.
constexpr std::array<TypeRow, 114> type_rows{{
    {"AISA", 0x2A224C6BE9, 0x20, "", Kind::u16, 0x160, "0x28:ONCC 0x150:ONWC"},
    {"AITR", 0x1AEA55, 0x20, "", Kind::u16, 0x54},
    {"AIWA", 0x107F03, 0x20, "", Kind::u16, 0x1C},
    {"AKAA", 0x11DE77, 0x20, "", Kind::u32, 0xC},
    {"ABNA", 0x126DA0, 0x20, "", Kind::u32, 0x10},
    {"AKVA", 0xDF05E0, 0x20, "", Kind::u32, 0x74},
    {"AKBA", 0x3A2884, 0x20, "", Kind::u32, 0x1C},
    {"AKBP", 0xCF449, 0x20, "", Kind::u16, 0xC},
    {"AKDA", 0x2E5464, 0x20, "", Kind::u32, 0x34},
    {"AKEV", 0x883014DE75, 0x80,
     "0x8:PNTA 0xC:PLEA 0x10:TXCA 0x14:AGQG 0x18:AGQR 0x1C:AGQC 0x20:AGDB 0x24:TXMA 0x28:AKVA 0x2C:AKBA 0x30:IDXA:2 "
     "0x38:AKBP 0x3C:ABNA 0x40:AKOT 0x44:AKAA 0x48:AKDA"},
    {"AGQC", 0x1CCB91, 0x20, "", Kind::u32, 0x1C},
    {"AGDB", 0x72E17, 0x20, "", Kind::u32, 0x8},
    {"AGQG", 0x1C03D2, 0x20, "", Kind::u32, 0x38},
    {"AGQM", 0x44AA6, 0x10},
    {"AGQR", 0x83A3B, 0x20, "", Kind::u32, 0x4},
    {"AKOT", 0x11E7B8DA08, 0x1C, "0x8:OTIT 0xC:OTLF 0x10:QTNA 0x14:IDXA:2"},
    {"OTIT", 0xA51D2, 0x20, "", Kind::u32, 0x20},
    {"OTLF", 0x1EAC0B, 0x20, "", Kind::u32, 0x24},
    {"QTNA", 0x66ECC, 0x20, "", Kind::u32, 0x10},
    {"BINA", 0xDB41, 0x10},
    {"ENVP", 0x67C1C3, 0x20, "", Kind::u16, 0xD0},
    {"FXLR", 0x69583F8A9, 0x14, "0xC:TXMP 0x10:M3GM"},
    {"3CLA", 0x4E6BE, 0x20, "", Kind::u32, 0xC},
    {"EDIA", 0x7B6F7, 0x20, "", Kind::u32, 0x8},
    {"M3GM", 0x27A078E436, 0x2C},
    {"GMAN", 0x9A672F5A5, 0x20, "", Kind::u32, 0x4, "0x0:M3GM"},
    {"M3GA", 0x5206B20B2, 0x20, "", Kind::u32, 0x4, "0x0:M3GM"},
    {"PLEA", 0x7BC38, 0x20, "", Kind::u32, 0x10},
    {"PNTA", 0x37676C, 0x40},
    {"QUDA", 0x35E6A, 0x20, "", Kind::u32, 0x10},
    {"TXCA", 0x9141A, 0x20},
    {"TXMP", 0x891187581, 0xAC},
    {"TXAN", 0xA8B134387, 0x20, "", Kind::u32, 0x4, "0x0:TXMP"},
    {"TXMA", 0x599DE7F90, 0x20, "", Kind::u32, 0x4, "0x0:TXMP"},
    {"TXMB", 0xA8B166A52, 0x20, "", Kind::u32, 0x4, "0x0:TXMP"},
    {"TXPC", 0xBA77E, 0x20, "", Kind::u32, 0x4},
    {"M3TA", 0x2F7C1, 0x20, "", Kind::u32, 0xC},
    {"VCRA", 0x54739, 0x20},
    {"Impt", 0x44F16, 0x14, "0x10:"},
    {"Mtrl", 0x28E0D, 0x14, "0x10:"},
    {"NMSA", 0xC099C, 0x20, "", Kind::u16, 0x10},
    {"CONS", 0x13DA8B0BDD, 0x90, "0x24:OFGA 0x28:M3GM"},
    {"DOOR", 0x63172FD67, 0x6C, "0x8:OFGA:2 0x10:OBAN"},
    {"OFGA", 0x1374FAC362, 0x20, "0x18:ENVP", Kind::u32, 0xC, "0x4:M3GM 0x8:OBLS"},
    {"OBLS", 0xB703D, 0x28},
    {"TRIG", 0x21DCD0CD2C, 0x74, "0x18:M3GM 0x1C:OBLS 0x24:TRGE 0x28:OBAN"},
    {"TRGE", 0x871A6B93C, 0x28, "0x20:M3GM"},
    {"TURR", 0x49C85805BE, 0x648, "0x60:M3GM 0x64:OBLS 0x6C:M3GM 0x74:M3GM"},
    {"OBAN", 0x4E0C24, 0x80, "", Kind::u16, 0x20},
    {"OBDC", 0x7BD9ECA0B, 0x20, "", Kind::u16, 0x18, "0x4:OBAN"},
    {"OBOA", 0x134F8986E1, 0x20, "", Kind::u16, 0xF0, "0x0:M3GA 0x4:OBAN 0x8:ENVP"},
    {"CBPI", 0xC0BF9D6C2, 0xEC},
    {"CBPM", 0x26BA4351F, 0x54},
    {"ONCC", 0x4A5AAC759EF, 0xC98},
    {"ONIA", 0x2B2F9A, 0x20},
    {"ONCP", 0x2F7321, 0x20},
    {"ONCV", 0x299F5, 0x4C},
    {"CRSA", 0xC1543D4CC, 0x20, "", Kind::u32, 0x44C, "0xA0:ONCC"},
    {"DPge", 0x7BA8A686B, 0x44, "0x40:IGPG"},
    {"FILM", 0xB331B62AD, 0x40, "0x28:TRAM:2", Kind::u32, 0x18},
    {"ONFA", 0x1B0CE7, 0x20, "", Kind::u16, 0x44},
    {"ONGS", 0x226EBB6, 0xF44},
    {"HPge", 0x44B2F713B, 0x10, "0xC:IGPG"},
    {"IGHH", 0x8E58E58DE, 0x40, "0x24:TXMP:2", Kind::u32, 0x44},
    {"IGPG", 0x11CE67887D, 0x24, "0x8:TSFF 0x18: 0x1C:IGSA:2"},
    {"IGPA", 0x4DDBE0905, 0x20, "", Kind::u32, 0x4, "0x0:IGPG"},
    {"IGSt", 0x2A2A47725, 0x198, "0x8:TSFF"},
    {"IGSA", 0x4DDBEA408, 0x20, "", Kind::u32, 0x4, "0x0:IGSt"},
    {"IPge", 0x2938369BA, 0x10, "0xC:IGPG"},
    {"KeyI", 0x403F4757AD, 0x30, "0x8:TXMP:10"},
    {"ONLV", 0x7DB79A2EA3, 0x304,
     "0x48:AKEV 0x4C:OBOA 0x50:ONMA 0x54:ONFA 0x58:ONTA 0x5C:ONSK 0x64:AISA 0x68:AITR 0x6C:ONSA 0x70:OBDC 0x74:ONOA "
     "0x78:ENVP 0x300:CRSA"},
    {"ONLD", 0x412A1, 0x4C},
    {"ONMA", 0x124779, 0x20, "", Kind::u16, 0x58},
    {"ONOA", 0x64BE75C7C, 0x20, "", Kind::u32, 0x8, "0x4:IDXA"},
    {"OPge", 0x44B30BBFB, 0x10, "0xC:IGPA"},
    {"ONSK", 0x14C2261067, 0xF4, "0x8:TXMP:20"},
    {"ONSA", 0x44634, 0x20, "", Kind::u16, 0x2},
    {"TxtC", 0x1B7AC8B27, 0xC, "0x8:IGPA"},
    {"ONTA", 0xA0FCC0, 0x20, "", Kind::u32, 0x1A0},
    {"ONVL", 0x54434C58A, 0x20, "", Kind::u32, 0x4, "0x0:ONCV"},
    {"WPge", 0x46F5889B5, 0x10, "0x8:ONWC 0xC:IGPG"},
    {"OSBD", 0xDB6C, 0x10},
    {"PSpc", 0x82648, 0x54, "0x50:"},
    {"PSpL", 0xCCC05, 0x20, "", Kind::u32, 0x8, "0x4:"},
    {"PSUI", 0x3CD544E96FB, 0xB8, "0x8:PSpc:44"},
    {"SNDD", 0x370578, 0x18},
    {"SUBT", 0x46C68, 0x20, "", Kind::u32, 0x4},
    {"UUEA", 0xAEEBC, 0x20, "", Kind::u32, 0x80},
    {"TMFA", 0x25324, 0x20, "", Kind::u16, 0x4},
    {"IDXA", 0x2708F, 0x20},
    {"TStr", 0x64A0, 0x88},
    {"StNA", 0x5998CB520, 0x20, "", Kind::u16, 0x4, "0x0:TStr"},
    {"TMRA", 0x73521, 0x20, "", Kind::u32, 0x4, "0x0:"},
    {"TRAS", 0x1FA21A930, 0x24},
    {"TRAM", 0x107E3CC918, 0x188},
    {"TRAC", 0xF26E9FB2F, 0x20},
    {"TRCM", 0x2392DE054E, 0x68},
    {"TRBS", 0x2A2924239, 0x1C},
    {"TRMA", 0x599DE6D57, 0x20},
    {"TRFT", 0x221AF, 0x20, "", Kind::u16, 0x4},
    {"TRGA", 0x5206B20F8, 0x20},
    {"TRIA", 0xAC482, 0x20},
    {"TRSC", 0x599786B17, 0x20},
    {"TRTA", 0x759E8, 0x20},
    {"TSFT", 0x16BA91DEEA, 0x420, "0x1C:TSGA:256", Kind::u32, 0x4},
    {"TSFF", 0xA8A6C488A, 0x20, "0x18:TSFL", Kind::u32, 0x4, "0x0:TSFT"},
    {"TSFL", 0x8DE29, 0x148},
    {"TSGA", 0x2A4E98, 0x1408},
    {"UVDL", 0xA16E5, 0x20, "", Kind::u32, 0x40},
    {"WMCL", 0x9D076, 0x20, "", Kind::u32, 0x8, "0x4:"},
    {"WMDD", 0x1C001DF3C4, 0x120, "", Kind::u32, 0x124, "0x114:TSFF"},
    {"WMMB", 0x6D20C6737, 0x20, "", Kind::u32, 0x4, "0x0:WMM_"},
    {"WMM_", 0xC1A38, 0x60, "", Kind::u32, 0x44},
    {"ONWC", 0x193A3E0EEB5, 0x71C, "0x28:TXMP 0x34:TXMP 0x40:TXMP 0x54:TXMP:3 0x60:M3GM 0x6FC:TXMP:2"},
}};

constexpr auto mac_checksums = std::to_array<Named<std::uint64_t>>(
    {{0x15E11, "BINA"}, {0x8911EEB5F, "TXMP"}, {0x15E3C, "OSBD"}, {0x411EB, "SNDD"}});

std::vector<Field> link_fields(std::string_view links) {
    std::vector<Field> fields;
    for (const std::string_view word : links.empty() ? std::vector<std::string_view>() : split(links, ' ')) {
        const std::vector<std::string_view> parts = split(word, ':');
        const auto number = [&](std::size_t i) {
            return static_cast<std::size_t>(parse_integer(parts[i]).value_or(0));
        };
        fields.push_back(table::link("links", number(0), parts[1]).times(parts.size() > 2 ? number(2) : 1));
    }
    return fields;
}

Template opaque_template(const TypeRow& row) {
    Template opaque{row.tag, link_fields(row.links), 0, row.size, row.checksum, row.checksum, true};
    if (row.element_size != 0) {
        opaque.fields.push_back(table::record("elements", row.size, row.element_size, link_fields(row.element_links))
                                    .list(row.counter, row.size - (row.counter == Kind::u16 ? 2 : 4)));
    }
    if (const auto* mac = find_named(mac_checksums, row.tag)) {
        opaque.mac_checksum = mac->value;
    }
    return opaque;
}

} // namespace

std::vector<Template> table::opaque_templates() {
    std::vector<Template> templates(type_rows.size());
    std::transform(type_rows.begin(), type_rows.end(), templates.begin(), opaque_template);
    return templates;
}

} // namespace troupe::oni
