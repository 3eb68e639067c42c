#pragma once

#include "jstudio/documents.hpp"
#include "support/support.hpp"

namespace troupe::jstudio {

/// A scene from the members of its JSON form.
inline Stb scene_of(const std::string& members) {
    const Json json = parse_json(R"({"schema": "troupe.stb/1", )" + members + "}");
    return stb_from_json(JsonView(json));
}

/// A scene with one object.
inline Stb solo(const std::string& type, const std::string& steps, int version = 4) {
    return scene_of(fmt::format(R"("version": {}, "objects": [{{"type": "{}", "name": "it", "sequence": [{}]}}])",
                                version, type, steps));
}

inline Stb through_json(const Stb& stb, const Json& files = {}) {
    const Json json = parse_json(format_json(jstudio::to_json(stb, files)));
    return stb_from_json(JsonView(json));
}

inline Bmg through_json(const Bmg& bmg) {
    const Json json = parse_json(format_json(to_json(bmg)));
    return bmg_from_json(JsonView(json));
}

inline Bytes member_of(const Rarc& rarc, std::string_view name) {
    for (const RarcEntry& entry : rarc.entries) {
        if (entry.name.bytes == name) {
            return entry.data;
        }
    }
    fail("no member {}", name);
}

} // namespace troupe::jstudio
