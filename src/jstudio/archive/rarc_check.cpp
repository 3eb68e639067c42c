#include "core/text/text.hpp"
#include "jstudio/archive/rarc.hpp"
#include "jstudio/bmg/encoding.hpp"
#include "jstudio/rules.hpp"

#include <set>

namespace troupe::jstudio {

Findings check(const Rarc& rarc) {
    Findings findings;
    const std::vector<std::string> paths = entry_paths(rarc);
    std::set<std::uint16_t> ids;
    for (std::size_t i = 0; i < rarc.entries.size(); ++i) {
        const RarcEntry& entry = rarc.entries[i];
        if (!entry.is_file()) {
            continue;
        }
        const auto report = [&](const Rule& rule, std::string_view problem) {
            findings.push_back(rule.at(fmt::format("/files/{}", i), "{} {}", in_quotes(paths[i]), problem));
        };
        const std::string name = decode(entry.name.bytes);
        const bool is_escaped = name.find("{x") != std::string::npos;
        if (name != lower_case(name) && !is_escaped) {
            report(rules::unfindable_name, "has capitals, but the game looks names up in lower case");
        } else if (entry.name.hash != name_hash(entry.name.bytes)) {
            report(rules::unfindable_name, "is stored with the wrong hash, so the game can't find it by name");
        }
        if (!ids.insert(entry.id).second) {
            report(rules::wrong_id, "has the ID of an earlier file, so the game can't find it by ID");
        } else if (rarc.ids_are_positions && entry.id != i) {
            report(rules::wrong_id, "has an ID other than its position, though the archive says that they are equal");
        }
    }
    return findings;
}

} // namespace troupe::jstudio
