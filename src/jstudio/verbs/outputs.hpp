#pragma once

#include "jstudio/verbs/inputs.hpp"

namespace troupe::jstudio::verbs {

/// Replaces or adds a member of the package's archive, and says which. `as` is a path or an ID; without it, the
/// file goes by its own name.
void put_member(Job& job, Package& package, const Input& file, const std::optional<std::string>& as);

/// Writes a package with the wrappers that the output's extension asks for. `original` is the file that it was
/// read from, if any.
void write_package(Job& job, Package package, const Input* original);

} // namespace troupe::jstudio::verbs
