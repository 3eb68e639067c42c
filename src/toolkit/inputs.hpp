#pragma once

#include "job/job.hpp"

namespace troupe::toolkit {

/// Opens and identifies a request's inputs, with each folder replaced by the files below it.
/// Hidden files and troupe's own backups are passed over.
[[nodiscard]] std::vector<Input> gather_inputs(const Request& request, const FileStore& files);

/// The other files that an input is of no use without, such as an Oni level's `.raw`.
[[nodiscard]] std::vector<File> companions_of(const Input& input, const FileStore& files);

/// `--base`, unless it is absent or a folder.
[[nodiscard]] std::optional<Input> open_base(const Request& request, const FileStore& files);

/// `--to`, or else the output's extension.
[[nodiscard]] std::string target_of(const Request& request, const FileStore& files);

} // namespace troupe::toolkit
