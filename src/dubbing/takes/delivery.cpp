#include "dubbing/takes/delivery.hpp"

#include "core/paths.hpp"
#include "core/text/lists.hpp"
#include "core/text/unicode.hpp"
#include "dubbing/rules.hpp"

#include <algorithm>
#include <set>

namespace troupe::dubbing {
namespace {

struct LabelFile {
    const Input* file;
    std::vector<Label> labels;
};

bool has_extension(const Input& file, std::initializer_list<std::string_view> kinds) {
    return lists(kinds, extension_of(file.path()));
}

class DeliveryReader {
public:
    DeliveryReader(std::span<const Input> files, std::span<const std::string> own_columns) : own_columns_(own_columns) {
        for (const Input& file : files) {
            if (has_extension(file, {"html", "htm"})) {
                page_folders_.insert(sounds_folder_of(file.path()));
            }
        }
        for (const Input& file : files) {
            refuse_if_bad(file, [&] { sort_out(file); });
        }
    }

    Delivery finish(const std::function<bool(const Input&)>& is_nameless) {
        // Labels that have their recording's name go first, so that it is no longer free for others.
        std::vector<const LabelFile*> others;
        for (const LabelFile& labels : label_files_) {
            refuse_if_bad(*labels.file, [&] {
                if (!attach(labels, [&](const Input& sound) { return is_named_after(*labels.file, sound); })) {
                    others.push_back(&labels);
                }
            });
        }
        for (const LabelFile* labels : others) {
            refuse_if_bad(*labels->file, [&] {
                if (!attach(*labels, [&](const Input& sound) { return is_nameless(sound); })) {
                    fail("these labels have no recording; put one of the same name beside them");
                }
            });
        }
        for (const Input* sound : sounds_) {
            if (const auto found = labels_of_.find(sound); found != labels_of_.end()) {
                delivery_.labelled.push_back({*sound, found->second->labels});
                for (const Label& label : found->second->labels) {
                    delivery_.recordings.push_back({*sound, label});
                }
            } else {
                delivery_.recordings.push_back({*sound});
                const auto text = other_texts_.find(folded_case(with_extension(sound->path(), "txt")));
                if (text != other_texts_.end() && is_nameless(*sound)) {
                    delivery_.refused.push_back({{text->second->path()},
                                                 "its first line is no label, which has a start and an end in seconds, "
                                                 "and then a name; export the labels from Audacity again"});
                }
            }
        }
        return std::move(delivery_);
    }

private:
    template <class Work> void refuse_if_bad(const Input& file, const Work& work) {
        if (const std::string error = error_of(work); !error.empty()) {
            delivery_.refused.push_back({{file.path()}, cause_in(error, file)});
        }
    }

    void leave_out(const Input& file, std::string_view cause, std::string_view advice) {
        if (file.in_folder.empty()) {
            fail("{}. {}", cause, advice);
        }
        delivery_.findings.push_back(rules::left_out.advising(advice).in({file.path()}, "{}", cause));
    }

    /// What is meant as audio must not be missed, even if it can't be read.
    void sort_out(const Input& file) {
        const bool is_named = file.in_folder.empty();
        const bool is_table = has_extension(file, {"csv", "tsv"});
        if (file.format == "audio" || has_extension(file, {"aac", "aif", "aiff", "m4a", "oga", "wave", "wma"})) {
            if (is_named || !page_folders_.contains(folder_of(folder_of(file.path())))) {
                sounds_.push_back(&file);
            }
        } else if (has_extension(file, {"bik"})) {
            leave_out(file, "this is a finished film, and no take", "Put it into the game with `troupe put`.");
        } else if (has_extension(file, {"zip", "rar", "7z"})) {
            leave_out(file, "troupe doesn't look for takes inside this file", "Unpack it.");
        } else if (is_table || has_extension(file, {"txt"})) {
            if (read_side_file(file, is_table)) {
                delivery_.side_files.push_back(file.path());
            } else if (is_named) {
                fail("it is no recording, and holds neither Audacity's labels nor the columns \"name\" and \"take\"");
            } else if (!is_table) {
                other_texts_.emplace(folded_case(with_extension(file.path(), "txt")), &file);
            }
        } else if (is_named) {
            sounds_.push_back(&file);
        }
    }

    /// A folder may also hold notes and transcripts in any encoding, which deserve no warning. So a file is first
    /// read without one.
    bool read_side_file(const Input& file, bool is_table) {
        constexpr std::size_t opening_bytes = 1U << 16U;
        const std::string opening = decode_text(file.head(opening_bytes));
        const std::string_view first_row = trimmed(opening).substr(0, trimmed(opening).find('\n'));
        if (!is_table && parse_labels(first_row)) {
            label_files_.push_back({&file, parse_labels(read_text(file)).value_or(std::vector<Label>())});
            return true;
        }
        if (!opens_as_work_list(opening, own_columns_)) {
            return false;
        }
        delivery_.lists.push_back({file, parse_wishes(read_text(file), own_columns_).value_or(std::vector<Wish>())});
        return true;
    }

    /// `a.txt`, `a.wav.txt` and `a.labels.txt` all go with `a.wav`.
    static bool is_named_after(const Input& labels, const Input& sound) {
        const std::string name = folded_case(stem_of(labels.path()));
        const std::string stem = folded_case(stem_of(sound.path()));
        const std::string_view rest = std::string_view(name).substr(std::min(stem.size() + 1, name.size()));
        return name == stem || (name.starts_with(stem) && (rest == "labels" || rest == extension_of(sound.path())));
    }

    template <class Test> bool attach(const LabelFile& labels, const Test& belongs) {
        const std::string folder = folder_of(labels.file->path());
        std::vector<const Input*> found;
        std::copy_if(sounds_.begin(), sounds_.end(), std::back_inserter(found), [&](const Input* sound) {
            return folder_of(sound->path()) == folder && !labels_of_.contains(sound) && belongs(*sound);
        });
        if (found.size() > 1) {
            fail("these labels could be for {} or for {}; give them the name of one recording, and of no other",
                 in_quotes(name_of_file(found[0]->path())), in_quotes(name_of_file(found[1]->path())));
        }
        return !found.empty() && labels_of_.emplace(found.front(), &labels).second;
    }

    std::span<const std::string> own_columns_;
    Delivery delivery_;
    std::set<std::string> page_folders_;
    std::vector<const Input*> sounds_;
    std::vector<LabelFile> label_files_;
    std::map<std::string, const Input*> other_texts_;
    std::map<const Input*, const LabelFile*> labels_of_;
};

} // namespace

std::string Recording::title() const {
    return label ? label->text : stem_of(file.path());
}

std::string Recording::shown() const {
    return label ? fmt::format("{} at {:.1f} s", file.path(), label->start) : file.path();
}

Place Recording::place() const {
    return {file.path(), label ? fmt::format("label {} at {:.1f} s", in_quotes(label->text), label->start) : ""};
}

Delivery read_delivery(std::span<const Input> files, std::span<const std::string> own_columns,
                       const std::function<bool(const Input&)>& is_nameless) {
    return DeliveryReader(files, own_columns).finish(is_nameless);
}

std::string sounds_folder_of(std::string_view page) {
    return join_path(folder_of(page), stem_of(page) + "_files");
}

} // namespace troupe::dubbing
