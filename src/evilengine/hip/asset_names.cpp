#include "evilengine/hip/asset_names.hpp"

#include "core/paths.hpp"
#include "core/text/names.hpp"
#include "core/text/unicode.hpp"

namespace troupe::evilengine {
namespace {

constexpr std::size_t id_suffix_length = std::string_view(" [01234567]").size();

std::optional<AssetId> suffixed_id(std::string_view word) {
    if (word.size() < id_suffix_length || !word.ends_with(']')) {
        return std::nullopt;
    }
    const std::string_view suffix = word.substr(word.size() - id_suffix_length);
    return suffix.starts_with(" [") ? parse_id(suffix.substr(2, 8)) : std::nullopt;
}

/// The games hash 8-bit text. A name that has no such form is hashed as it stands.
AssetId hash_of(std::string_view name) {
    try {
        return asset_id(to_windows_1252(name));
    } catch (const Error&) {
        return asset_id(name);
    }
}

} // namespace

AssetId id_for(std::string_view word) {
    return suffixed_id(word).value_or(parse_id(word).value_or(hash_of(word)));
}

std::string name_in(std::string_view word) {
    if (suffixed_id(word)) {
        word.remove_suffix(id_suffix_length);
    }
    return parse_id(word) ? "" : std::string(word);
}

void AssetNames::add(AssetId id, std::string_view name) {
    std::string& known = names_[id];
    if (known.empty()) {
        known = name;
    }
    if (!name.empty()) {
        ids_[folded_case(name)].insert(id);
    }
}

void AssetNames::add(const AssetNames& others) {
    for (const auto& [id, name] : others.names_) {
        add(id, name);
    }
}

std::optional<AssetId> AssetNames::find(std::string_view word) const {
    const auto named = ids_.find(folded_case(word));
    if (named == ids_.end()) {
        for (const AssetId id : {id_for(word), hash_of(word)}) {
            if (names_.contains(id)) {
                return id;
            }
        }
        return std::nullopt;
    }
    const std::set<AssetId>& ids = named->second;
    if (ids.size() > 1) {
        fail("{} assets are called {}; give the ID instead, such as {} or {}", ids.size(), in_quotes(word),
             format_id(*ids.begin()), format_id(*ids.rbegin()));
    }
    return *ids.begin();
}

AssetId AssetNames::select(std::string_view word, std::string_view what) const {
    if (const std::optional<AssetId> id = find(word)) {
        return *id;
    }
    throw Error(no_such(what, word, labels()));
}

std::string AssetNames::name(AssetId id) const {
    const auto found = names_.find(id);
    return found == names_.end() ? "" : found->second;
}

std::string AssetNames::label(AssetId id) const {
    const std::string known = name(id);
    return known.empty() ? format_id(id) : known;
}

std::vector<std::string> AssetNames::labels() const {
    std::vector<std::string> all;
    all.reserve(names_.size());
    for (const auto& entry : names_) {
        all.push_back(label(entry.first));
    }
    return all;
}

std::string AssetNames::file_name(AssetId id) const {
    constexpr std::size_t longest_name = 120;
    const std::string known = name(id);
    if (known.empty() || known.size() > longest_name) {
        return format_id(id);
    }
    // A leading dot would hide the file.
    const std::string safe = safe_file_name(known.starts_with('.') ? '_' + known : known);
    const bool leads_back = safe == known && ids_.at(folded_case(known)).size() == 1;
    return leads_back ? known : fmt::format("{} [{}]", safe, format_id(id));
}

AssetNames names_of(const Archive& archive) {
    AssetNames names;
    for (const Asset& asset : archive.assets) {
        names.add(asset.id, asset.name);
    }
    return names;
}

} // namespace troupe::evilengine
