#pragma once

#include "disk.hpp"
#include "notice.hpp"
#include "troupe/core/request.hpp"

namespace troupe::cli {

struct Written {
    std::string path;
    std::string backup;     ///< Where the old file went, if it needed a copy.
    bool unchanged = false; ///< The file had these bytes already, and was left alone.
};

/// What to tell the user.
[[nodiscard]] std::string describe(std::span<const Written> files);

/// Writes all of a job's outputs, or none. Each goes to a temporary file beside its place, and `commit` backs up the
/// old files and renames the new ones. Until then, a failure or a kill leaves every old file whole, and so an output
/// may be read from the very file that it replaces.
class Transaction {
public:
    /// The job must read through `disk`. Both arguments must outlive the transaction.
    Transaction(const Request& request, const Disk& disk);
    ~Transaction();

    Transaction(const Transaction&) = delete;
    Transaction& operator=(const Transaction&) = delete;

    /// Reads the file in blocks, and writes it for the place that its path names.
    void stage(const File& output);

    /// Fails if another program has changed one of the places since the job first looked at it.
    std::vector<Written> commit();

private:
    void stage_at(const std::string& place, const File& output);
    void make_folders(const std::string& folder);
    [[nodiscard]] bool replaces_an_input() const;
    [[nodiscard]] const std::string& name_at(const std::string& place) const;
    void require_unchanged() const;

    const Request& request_;
    const Disk& disk_;
    std::vector<Written> outputs_;
    std::map<std::string, std::size_t> output_at_; ///< By the real path of its place.
    std::vector<Rename> renames_;
    std::vector<std::string> new_folders_;
};

/// If a run with these outputs was killed between its renames, does the rest of them. Returns whether there were any.
bool finish_stopped_run(const Request& request);

} // namespace troupe::cli
