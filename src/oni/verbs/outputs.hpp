#pragma once

#include "oni/level/library.hpp"
#include "oni/verbs/options.hpp"

/// Where assets go, and under which names.
namespace troupe::oni::verbs {

/// Whether `-o` is for any number of assets: a folder, a plug-in or a package.
[[nodiscard]] bool takes_many(const Job& job);

[[nodiscard]] bool is_package_output(const Job& job);

/// The name that `--as` or a single output's file name gives to an asset with this tag; or else `fallback`.
[[nodiscard]] std::string output_name(const Job& job, std::string_view tag, const std::string& fallback);

/// Writes a document, with a level's `.raw` and `.sep`, as bytes or as JSON.
void write_document(Job& job, const std::string& path, const InstanceFile& file);

/// Into a plug-in or a folder; or the first as the output, and the others beside it. `--trac` is applied here.
/// `sources` are the files that the assets were made from, of which none is replaced unless `-o` names it.
void write_assets(Job& job, std::vector<Asset> assets, Library& sources);

/// Into an Anniversary Edition package, which keeps what it has already.
void write_package(Job& job, std::span<const Asset> assets);

/// The file that holds this instance in the package that `-o` names, if there is one.
[[nodiscard]] std::optional<File> find_in_package(const Job& job, const std::string& name);

/// Each asset's file name, without its extension.
[[nodiscard]] std::vector<std::string> stems_of(std::span<const Asset> assets);

/// A level with these assets in place of their namesakes. The rest of it keeps its bytes.
void write_level_with(Job& job, const Input& level, std::span<const Asset> assets);

/// Adds animations to a collection, unless it has them. Returns how many were new.
std::size_t add_to_collection(const Job& job, Asset& trac, std::span<const std::string> animations);

} // namespace troupe::oni::verbs
