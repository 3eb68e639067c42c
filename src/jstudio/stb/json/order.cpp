#include "jstudio/stb/json/order.hpp"

#include "jstudio/stb/properties.hpp"

#include <bitset>

namespace troupe::jstudio {
namespace {

/// Plain values can be set in any order, unless two keys set the same one.
bool order_matters(const Json& group) {
    std::bitset<property::count> slots;
    for (const auto& member : group.items()) {
        const Property* set = find_named(properties(), member.key());
        // The vectors of `color2` write to `color`.
        if (set == nullptr || set->form != Form::value || set->name.starts_with("color2")) {
            return group.size() > 1;
        }
        for (std::size_t slot = set->first; slot < set->first + std::size_t{set->components}; ++slot) {
            if (slots[slot]) {
                return true;
            }
            slots.set(slot);
        }
    }
    return false;
}

Json keys_of(const Json& group) {
    Json keys = Json::array();
    for (const auto& member : group.items()) {
        keys.push_back(member.key());
    }
    return keys;
}

} // namespace

Json order_of(const Json& set) {
    if (set.is_object()) {
        return order_matters(set) ? keys_of(set) : Json();
    }
    Json lists = Json::array();
    std::transform(set.begin(), set.end(), std::back_inserter(lists), keys_of);
    return std::any_of(set.begin(), set.end(), order_matters) ? lists : Json();
}

std::vector<std::pair<std::string_view, JsonView>> members_in_order(std::span<const JsonView> groups,
                                                                    const std::optional<JsonView>& order) {
    const bool is_nested = order && order->json().is_array() && !order->json().empty() && order->json()[0].is_array();
    const std::vector<JsonView> lists = is_nested ? order->items()
                                        : order   ? std::vector{*order}
                                                  : std::vector<JsonView>{};
    std::vector<std::pair<std::string_view, JsonView>> all;
    for (std::size_t i = 0; i < groups.size(); ++i) {
        const auto members = groups[i].members();
        const auto keys = i < lists.size() ? lists[i].as<std::vector<std::string>>() : std::vector<std::string>{};
        const auto rank = [&](const auto& member) { return std::find(keys.begin(), keys.end(), member.first); };
        const auto is_listed = [&](const auto& member) { return rank(member) != keys.end(); };

        std::vector<std::pair<std::string_view, JsonView>> listed;
        std::copy_if(members.begin(), members.end(), std::back_inserter(listed), is_listed);
        std::sort(listed.begin(), listed.end(), [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
        auto next = listed.begin();
        for (const auto& member : members) {
            all.push_back(is_listed(member) ? *next++ : member);
        }
    }
    return all;
}

} // namespace troupe::jstudio
