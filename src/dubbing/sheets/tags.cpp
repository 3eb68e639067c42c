#include "dubbing/sheets/tags.hpp"

#include "core/text/text.hpp"
#include "dubbing/sheets/rules.hpp"

#include <algorithm>
#include <map>

namespace troupe::dubbing::sheets {
namespace {

/// Those of `tags` that `others` lack, each kind once.
std::vector<const KeptTag*> lacking_in(std::span<const KeptTag> others, std::span<const KeptTag> tags, Keep keep) {
    constexpr std::size_t most = 20;
    std::map<std::string_view, std::ptrdiff_t> left;
    for (const KeptTag& tag : others) {
        left[tag.key] += keep == Keep::at_least_once ? std::ssize(tags) : 1;
    }
    std::vector<const KeptTag*> lacking;
    for (const KeptTag& tag : tags) {
        if (--left[tag.key] == -1 && lacking.size() < most) {
            lacking.push_back(&tag);
        }
    }
    return lacking;
}

} // namespace

Findings compare_tags(std::span<const KeptTag> original, std::span<const KeptTag> translation, Keep keep,
                      const Place& place) {
    const auto is_same = [](const KeptTag& a, const KeptTag& b) { return a.key == b.key; };
    const auto [expected, found] =
        std::mismatch(original.begin(), original.end(), translation.begin(), translation.end(), is_same);
    if (expected == original.end() && found == translation.end()) {
        return {};
    }
    Findings findings;
    for (const KeptTag* tag : lacking_in(translation, original, keep)) {
        findings.push_back(rules::tag_dropped.as(tag->severity)
                               .in(place, "the translation lacks {}, so {}", printable(tag->written), tag->loss));
    }
    for (const KeptTag* tag : lacking_in(original, translation, keep)) {
        const bool is_known =
            std::any_of(original.begin(), original.end(), [&](const KeptTag& old) { return is_same(old, *tag); });
        findings.push_back(rules::tag_added.as(tag->severity)
                               .in(place, "the translation has {}{}", printable(tag->written),
                                   is_known ? " more often than the original" : ", which the original doesn't"));
    }
    if (findings.empty() && keep == Keep::in_order) {
        findings.push_back(rules::tag_order.as(std::max(expected->severity, found->severity))
                               .in(place, "{} now comes before {}, so things happen in another order",
                                   printable(found->written), printable(expected->written)));
    }
    return findings;
}

} // namespace troupe::dubbing::sheets
