#pragma once

#include "job/job.hpp"
#include "sonic/mod/mod.hpp"

#include <map>
#include <set>

namespace troupe::sonic {

/// The mod that `-o` names: a folder or a zip, which may exist already and then keeps all that it had.
/// A place is a path from the mod's own folder. Places match without regard to case, as they do in the game.
class ModOutput {
public:
    /// An output that can't be a mod is refused here, before the work. A new mod gets this `description`.
    ModOutput(Job& job, std::string description);

    [[nodiscard]] bool is_zip() const { return is_zip_; }

    /// The places of the files that it had, or has inherited.
    [[nodiscard]] std::vector<std::string> places() const;

    /// A file that it had, or has inherited.
    [[nodiscard]] std::optional<File> find(const std::string& place) const;

    /// `find`, for the functions that make a mod's files.
    [[nodiscard]] ModFiles files() const {
        return [this](const std::string& place) { return find(place); };
    }

    /// For people: where the file is, or will be.
    [[nodiscard]] std::string path_of(const std::string& place) const;

    /// Its `mod.ini`, which `finish` writes.
    [[nodiscard]] Ini& ini() { return ini_; }

    /// A folder's file is handed to the app at once. A zip's is read in `finish`, twice and in this order.
    void add(const std::string& place, const File& content);
    void add(const std::string& place, Bytes content) { add(place, File(place, std::move(content))); }

    /// Another mod's file, which this one gets unless `add` has given it a newer one.
    void inherit(const std::string& place, const File& content);

    /// Returns whether the mod is now without the file. A folder can't lose one that it had.
    bool leave_out(const std::string& place);

    void finish();

private:
    void open_zip();
    void note_place(const std::string& place);
    [[nodiscard]] std::string spelled(const std::string& place) const;

    Job& job_;
    std::string description_;
    bool is_zip_;
    std::string name_;
    std::string root_; ///< The mod's folder: on the disk, or in the zip.
    Ini ini_{""};

    // The keys are places in small letters.
    std::map<std::string, std::string> spellings_; ///< Of folders too.
    std::map<std::string, File> had_;
    std::map<std::string, File> inherited_;
    std::set<std::string> settled_; ///< Added or left out.

    std::vector<File> zip_members_; ///< With their paths in the zip.
};

/// A path as the system would resolve it, apart from links, so that two can be compared.
[[nodiscard]] std::string resolved_path(const Request& request, std::string_view path);

} // namespace troupe::sonic
