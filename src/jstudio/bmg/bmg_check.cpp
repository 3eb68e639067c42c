#include "jstudio/bmg/bmg_text.hpp"
#include "jstudio/rules.hpp"
#include "jstudio/texts/translator.hpp"

#include <map>

namespace troupe::jstudio {

Findings check(const Bmg& bmg) {
    Findings findings = texts::check_pikmin2_text(bmg);
    if (!has_ids(bmg)) {
        return findings;
    }
    const bool claims_sorted = bmg.id_order >> 4U != 0;
    std::map<std::uint32_t, std::size_t> first_with;
    for (std::size_t i = 0; i < bmg.messages.size(); ++i) {
        const Message& message = bmg.messages[i];
        const std::string pointer = fmt::format("/messages/{}/id", i);
        if (const auto [first, is_new] = first_with.emplace(message.id, i); !is_new) {
            findings.push_back(rules::duplicate_id.at(pointer,
                                                      "message {} has the ID {} too, and the game finds only one",
                                                      first->second, id_text(bmg, message)));
        } else if (claims_sorted && i > 0 && message.id < bmg.messages[i - 1].id) {
            findings.push_back(rules::unsorted_ids.at(
                pointer, "the ID {} is lower than the one before, so the game's search by ID may miss messages",
                id_text(bmg, message)));
        }
    }
    return findings;
}

} // namespace troupe::jstudio
