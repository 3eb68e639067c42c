#pragma once

#include "jstudio/verbs/inputs.hpp"

namespace troupe::jstudio::verbs {

/// Replaces or adds a member of the package's archive, and says which. `as` is a path or an ID; without it, the
/// file goes by its own name.
/// Returns its entry.
std::size_t put_member(Job& job, Package& package, const Input& file, const std::optional<std::string>& as);

/// Refuses a scene or text that can't be read, and warns of its faults. `sources` has the files that were put, by
/// entry.
void check_members(Job& job, const Package& package, const std::map<std::size_t, std::string>& sources,
                   Setting setting);

/// For an archive that was made without `--base`, where the output exists already.
void warn_of_lost_members(Job& job, const Package& package);

/// Writes a package with the wrappers that the output's extension asks for. `original` is the file that it was
/// read from, if any.
void write_package(Job& job, Package package, const Input* original);

} // namespace troupe::jstudio::verbs
