#pragma once

#include "dubbing/script/work_list.hpp"
#include "dubbing/takes/labels.hpp"

/// What the actors sent: recordings, their labels, and work lists.
namespace troupe::dubbing {

/// One take: a file, or a labelled part of one.
struct Recording {
    Input file;
    std::optional<Label> label;

    /// The label's text, or else the file's name without its extension.
    [[nodiscard]] std::string title() const;

    /// For people: the path, and where the part starts.
    [[nodiscard]] std::string shown() const;

    [[nodiscard]] Place place() const;
};

struct LabelledFile {
    Input file;
    std::vector<Label> labels;
};

struct WorkList {
    Input file;
    std::vector<Wish> wishes;
};

/// Something that was sent, and can't be used.
struct Refused {
    Place place;
    std::string cause;
};

struct Delivery {
    std::vector<Recording> recordings; ///< The parts of one file stand together, in the order of their starts.
    std::vector<LabelledFile> labelled;
    std::vector<WorkList> lists;
    std::vector<Refused> refused;
    Findings findings;
    std::vector<std::string> side_files; ///< The paths of the labels and the work lists.
};

/// Sorts the files. In a folder, those that are none of the three kinds are left out. Labels belong to the recording
/// of their own name, or else to the only one in their folder of which `is_nameless` is true.
[[nodiscard]] Delivery read_delivery(std::span<const Input> files, std::span<const std::string> own_columns,
                                     const std::function<bool(const Input&)>& is_nameless);

/// Where the sounds of the review's page lie.
[[nodiscard]] std::string sounds_folder_of(std::string_view page);

} // namespace troupe::dubbing
