#pragma once

#include "job/job.hpp"
#include "oni/level/instances_xml.hpp"

#include <deque>
#include <set>

namespace troupe::oni {

/// A named instance with its unnamed descendants: what a `.oni` holds.
struct Asset {
    std::string name; ///< For a file, its own name decides, whatever the name inside.
    InstanceFile file;

    [[nodiscard]] const Instance& subject() const { return file.instances.front(); }
    [[nodiscard]] Instance& subject() { return file.instances.front(); }

    /// The file, with the subject under the asset's name.
    [[nodiscard]] InstanceFile renamed() const;
};

/// Any of the engine's inputs, whole: binary, JSON or XML.
[[nodiscard]] InstanceFile read_document(const Input& input, const FileStore& files,
                                         Collada collada = Collada::with_motion);

/// The inputs, with the levels of each folder in the order in which the game loads them.
[[nodiscard]] std::vector<Input> in_load_order(std::span<const Input> inputs);

/// Whether it holds instances: as they are stored, as JSON or XML, or as the COLLADA file of a body.
[[nodiscard]] bool is_oni_input(const Input& input);

/// The name that a file's subject goes by.
[[nodiscard]] std::string asset_name(std::string_view path, const Instance& subject);

/// An asset that hasn't been read yet.
struct Entry {
    enum class Origin { named_file, folder, level, neighbour };

    std::string name;
    std::string path;
    Origin origin = Origin::named_file;
    std::function<InstanceFile()> read;

    [[nodiscard]] std::string_view tag() const { return std::string_view(name).substr(0, 4); }
    [[nodiscard]] Asset open() const;
};

/// Finds assets by name as the game would: in the files given, the earliest first, and then beside them.
class Library {
public:
    Library(const Job& job, std::span<const Input> inputs, Collada collada = Collada::with_motion);

    /// All that the inputs hold, in order; a name may stand twice.
    [[nodiscard]] const std::deque<Entry>& given() const { return given_; }

    /// Those with one of these tags, each name once.
    [[nodiscard]] std::vector<const Entry*> given(std::initializer_list<std::string_view> tags) const;

    [[nodiscard]] const Entry* find(const std::string& name);

    /// For a name that a user typed, who may leave the tag out. A wrong one is an Error with the nearest right ones.
    [[nodiscard]] const Entry& select(const std::string& name);

    /// What `--select` names.
    [[nodiscard]] std::vector<const Entry*> selected();

    /// For an option that takes a file or a name.
    [[nodiscard]] Asset open_file_or_name(const std::string& text, std::string_view tag);

    /// These assets in one file, with all that they lead to by links to the given tags. What can't be found or
    /// read stays a placeholder, and `unreadable` then has the reason.
    [[nodiscard]] InstanceFile gather(std::span<const Entry* const> roots,
                                      std::initializer_list<std::string_view> tags);

    std::map<std::string, std::string> unreadable;

private:
    void add_input(const Input& input);
    void add_level(const Input& input, Entry::Origin origin);
    void add(Entry entry);
    void add_neighbours(const std::string& folder);

    const Job& job_;
    Collada collada_;
    std::deque<Entry> given_;
    std::deque<Entry> neighbours_;
    std::map<std::string, const Entry*> by_name_;
    std::vector<std::string> unlisted_folders_;
    std::set<std::uint32_t> level_numbers_{0};
};

} // namespace troupe::oni
