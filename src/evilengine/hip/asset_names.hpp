#pragma once

#include "troupe/evilengine/archive.hpp"

#include <map>
#include <set>

namespace troupe::evilengine {

/// The ID that a user's word stands for by itself: `NAME [ID]`, eight hexadecimal digits, or else a name to hash.
[[nodiscard]] AssetId id_for(std::string_view word);

/// The word without a closing ` [ID]`. Empty if it is only an ID.
[[nodiscard]] std::string name_in(std::string_view word);

/// Between IDs and the names that users know them by. Stored names are cut short, so some repeat,
/// and some don't hash to their ID.
class AssetNames {
public:
    /// An ID keeps the first name that isn't empty.
    void add(AssetId id, std::string_view name);
    void add(const AssetNames& others);

    /// By name in any letter case, by ID, or by the name that was hashed. A name that several IDs share is an Error.
    [[nodiscard]] std::optional<AssetId> find(std::string_view word) const;

    /// As `find`, but a wrong word is an Error that suggests right ones.
    [[nodiscard]] AssetId select(std::string_view word, std::string_view what) const;

    /// Empty if it has none.
    [[nodiscard]] std::string name(AssetId id) const;

    /// Its name, or else its ID.
    [[nodiscard]] std::string label(AssetId id) const;
    [[nodiscard]] std::vector<std::string> labels() const;

    /// A safe file name, without extension, that `find` leads back to the ID: `NAME [ID]` where the name won't do.
    [[nodiscard]] std::string file_name(AssetId id) const;

private:
    std::map<AssetId, std::string> names_;
    std::map<std::string, std::set<AssetId>> ids_; ///< By name in lower case.
};

[[nodiscard]] AssetNames names_of(const Archive& archive);

} // namespace troupe::evilengine
