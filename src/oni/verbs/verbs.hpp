#pragma once

#include "core/engine.hpp"
#include "oni/library.hpp"
#include "oni/texture.hpp"

namespace troupe::oni::verbs {

void info(Job& job);
void check(Job& job);
[[nodiscard]] Take play(Job& job);
void convert(Job& job);
[[nodiscard]] std::vector<Member> members(Job& job, const Input& archive);
void put(Job& job);
[[nodiscard]] std::vector<File> companions(Job& job);

/// What `--select` names.
[[nodiscard]] std::vector<const Entry*> selected_entries(const Job& job, Library& library);

/// Whether `-o` is for any number of assets: a folder or a plug-in.
[[nodiscard]] bool takes_many(const Job& job);

/// The name that `--as` or a single output's file name gives to an asset with this tag; or else `fallback`.
[[nodiscard]] std::string output_name(const Job& job, std::string_view tag, const std::string& fallback);

/// Writes a document, with a level's `.raw` and `.sep`, as bytes or as JSON.
void write_document(Job& job, const std::string& path, const InstanceFile& file);

/// Into a plug-in or a folder; or the first as the output, and the others beside it. `--trac` is applied here.
/// `sources` are the files that the assets were made from, of which none is replaced unless `-o` names it.
void write_assets(Job& job, std::vector<Asset> assets, Library& sources);

/// A level with these assets in place of their namesakes. If none differs, it keeps its bytes.
void write_level_with(Job& job, const Input& level, std::span<const Asset> assets);

/// Adds animations to a collection, unless it has them. Returns how many were new.
std::size_t add_to_collection(const Job& job, Asset& trac, std::span<const std::string> animations);

/// Moves the bones that `--offset` names, in every level of detail of these assets.
void apply_offset_options(const Job& job, std::span<Asset> assets);

/// The assets that a glTF file or a picture gives, on the basis of their namesakes in `base`.
[[nodiscard]] std::vector<Asset> import_gltf(Job& job, const Input& input, Library& base);
[[nodiscard]] Asset import_texture(const Job& job, const std::string& name, const scene::Image& image,
                                   const Entry* base);

/// The base's own entry, if `--base` is a single file with this tag; or else the one with this name, if any.
[[nodiscard]] const Entry* base_entry(const Job& job, Library& base, const std::string& name);

} // namespace troupe::oni::verbs
