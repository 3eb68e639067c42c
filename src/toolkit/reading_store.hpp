#pragma once

#include "core/reading.hpp"
#include "job/options.hpp"

namespace troupe::option {

inline constexpr Option<const TextEncoding*> encoding{
    .name = "encoding",
    .unit = "NAME",
    .help = "The encoding of text that isn't UTF-8, such as windows-1251 or shift-jis",
    .parse = [](std::string_view name) { return &encoding_named(name); }};

} // namespace troupe::option

namespace troupe::toolkit {

/// Gives each file that a command opens the command's Reading. What readers report is added to `findings`, once.
class ReadingStore : public FileStore {
public:
    ReadingStore(const FileStore& inner, const Request& request, Findings& findings);

    [[nodiscard]] std::optional<File> find(const std::string& path) const override;
    [[nodiscard]] bool is_folder(const std::string& path) const override { return inner_->is_folder(path); }

    [[nodiscard]] std::vector<std::string> list(const std::string& folder, bool recursive) const override {
        return inner_->list(folder, recursive);
    }

    [[nodiscard]] bool leads_outside(const std::string& path, const std::string& folder) const override {
        return inner_->leads_outside(path, folder);
    }

private:
    const FileStore* inner_;
    std::shared_ptr<const Reading> reading_;
};

} // namespace troupe::toolkit
