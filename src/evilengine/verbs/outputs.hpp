#pragma once

#include "evilengine/verbs/archives.hpp"

/// Edited archives on their way back.
namespace troupe::evilengine::verbs {

/// Merges curves into an archive. If that creates a table, its name is one that no companion has taken:
/// the engine skips an asset whose ID is already loaded.
bool store_curves(Job& job, OpenArchive& target, std::span<const OpenArchive> others, const JawTable& curves);

/// Where the edited archive goes: to `-o`, or below it if that is a folder or there are several.
[[nodiscard]] std::string output_path(const Job& job, const Input& archive, std::size_t archive_count);

/// What is at `output_path` already, if that is an archive other than the input.
[[nodiscard]] std::optional<Input> earlier_output(const Job& job, const Input& archive, std::size_t archive_count);

/// The file to edit: the input or, if `-o` is a folder that has a copy of it, that copy. So a mod keeps what it has.
[[nodiscard]] Input archive_to_edit(const Job& job, const Input& archive);

} // namespace troupe::evilengine::verbs
