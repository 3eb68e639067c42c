#pragma once

#include "troupe/core/file.hpp"

namespace troupe::cli {

/// The real files. None is held open, so a job may have any number of them, and may replace its own input.
class Disk : public FileStore {
public:
    [[nodiscard]] std::optional<File> find(const std::string& path) const override;
    [[nodiscard]] bool is_folder(const std::string& path) const override;
    [[nodiscard]] std::vector<std::string> list(const std::string& folder, bool recursive) const override;
    [[nodiscard]] bool leads_outside(const std::string& path, const std::string& folder) const override;
};

} // namespace troupe::cli
