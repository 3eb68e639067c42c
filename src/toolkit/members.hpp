#pragma once

#include "job/engine.hpp"

namespace troupe::toolkit {

/// The member with this name, path or eight-digit ID.
[[nodiscard]] Bytes read_member(const Input& archive, std::string_view name, const FileStore& files);

/// The `extract` verb. With several archives, each gets a folder of its own.
void extract(Job& job);

} // namespace troupe::toolkit
