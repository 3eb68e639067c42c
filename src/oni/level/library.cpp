#include "oni/level/library.hpp"

#include "core/paths.hpp"
#include "oni/level/instances_json.hpp"
#include "oni/level/linking.hpp"
#include "oni/source/xml_sources.hpp"
#include "oni/templates/fields.hpp"

namespace troupe::oni {
namespace {

bool opens_with_tag(std::string_view name) {
    return find_template(name.substr(0, 4)) != nullptr;
}

} // namespace

InstanceFile Asset::renamed() const {
    InstanceFile copy = file;
    copy.instances.front().name = name;
    copy.instances.front().flags &= ~Instance::unnamed;
    return copy;
}

bool is_oni_input(const Input& input) {
    return input.format == oni_format || input.format == level_format || input.format == xml_format ||
           (input.format == collada_format && (input.in_folder.empty() || is_body_name(name_of_file(input.path()))));
}

std::vector<Input> in_load_order(std::span<const Input> inputs) {
    const auto is_moved = [](const Input& input) { return input.format == level_format && !input.in_folder.empty(); };
    std::vector<Input> levels;
    std::copy_if(inputs.begin(), inputs.end(), std::back_inserter(levels), is_moved);
    std::stable_sort(levels.begin(), levels.end(), [](const Input& a, const Input& b) {
        const std::pair first(a.argument, folder_of(a.path()));
        const std::pair second(b.argument, folder_of(b.path()));
        return first != second ? first < second : loads_before(a.path(), b.path());
    });
    std::vector<Input> ordered;
    auto level = levels.begin();
    for (const Input& input : inputs) {
        ordered.push_back(is_moved(input) ? *level++ : input);
    }
    return ordered;
}

InstanceFile read_document(const Input& input, const FileStore& files, Collada collada) {
    return within(input.path(), [&] {
        if (!is_oni_input(input)) {
            fail("this is not a .oni file, or its JSON or XML");
        }
        if (input.is_json) {
            const Json json = read_json(input);
            return instances_from_json(JsonView(json));
        }
        if (input.format == collada_format) {
            const std::string name = name_from_path(input.path());
            Findings findings;
            return read_collada_body(input, is_body_name(name) ? name : "TRBS" + name, findings);
        }
        return input.format == xml_format ? read_xml(input, files, collada) : Archive(input, files).load_all();
    });
}

std::string asset_name(std::string_view path, const Instance& subject) {
    std::string name = name_from_path(path);
    if (name.starts_with(subject.tag)) {
        return name;
    }
    return subject.name.starts_with(subject.tag) ? subject.name : subject.tag + name;
}

Asset Entry::open() const {
    Asset asset{name, within(path, read)};
    if (!name.starts_with(asset.subject().tag)) {
        fail("{}: it holds a {}, but its name is {}", path, printable(asset.subject().tag), in_quotes(name));
    }
    return asset;
}

Library::Library(const Job& job, std::span<const Input> inputs, Collada collada) : job_(job), collada_(collada) {
    for (const Input& input : in_load_order(inputs)) {
        if (!is_oni_input(input)) {
            continue;
        }
        add_input(input);
        const std::string folder = folder_of(input.path());
        if (input.in_folder.empty() && std::count(unlisted_folders_.begin(), unlisted_folders_.end(), folder) == 0) {
            unlisted_folders_.push_back(folder);
        }
    }
}

void Library::add(Entry entry) {
    std::deque<Entry>& list = entry.origin == Entry::Origin::neighbour ? neighbours_ : given_;
    list.push_back(std::move(entry));
    by_name_.emplace(list.back().name, &list.back());
}

void Library::add_input(const Input& input) {
    const Entry::Origin origin = input.in_folder.empty() ? Entry::Origin::named_file : Entry::Origin::folder;
    if (input.format == level_format) {
        level_numbers_.insert(level_number(level_id_of(input.path()).value_or(0)));
        add_level(input, Entry::Origin::level);
    } else if (const std::string name = name_from_path(input.path());
               origin == Entry::Origin::folder && (opens_with_tag(name) || is_foreign_xml(input))) {
        add({name, input.path(), origin, [this, input] { return read_document(input, job_.files, collada_); }});
    } else {
        const InstanceFile file = read_document(input, job_.files, collada_);
        add({asset_name(input.path(), file.instances.at(0)), input.path(), origin,
             [file] { return InstanceFile(file); }});
    }
}

void Library::add_level(const Input& input, Entry::Origin origin) {
    const auto add_member = [&](const Instance& head, std::function<InstanceFile()> read) {
        if (head.is_named() && !head.is_placeholder()) {
            add({head.name, input.path(), origin, std::move(read)});
        }
    };
    if (input.is_json) {
        const auto level = std::make_shared<const InstanceFile>(read_document(input, job_.files));
        for (std::size_t i = 0; i < level->instances.size(); ++i) {
            add_member(level->instances[i], [level, i] { return unpack(*level, i); });
        }
    } else {
        const auto level = std::make_shared<const Archive>(input, job_.files);
        for (std::size_t i = 0; i < level->descriptors.size(); ++i) {
            add_member(level->descriptors[i].head, [level, i] { return unpack(*level, i); });
        }
    }
}

void Library::add_neighbours(const std::string& folder) {
    std::vector<std::string> paths =
        folder.empty() || job_.files.is_folder(folder) ? job_.files.list(folder, false) : std::vector<std::string>();
    for (const std::string_view extension : {"oni", "json", "xml", "dae"}) {
        for (const std::string& path : paths) {
            if (extension_of(path) == extension && (extension != "dae" || collada_ == Collada::with_motion)) {
                add({name_from_path(path), path, Entry::Origin::neighbour,
                     [this, path] { return read_document(job_.open(path), job_.files, collada_); }});
            }
        }
    }
    std::stable_sort(paths.begin(), paths.end(), loads_before);
    // Level 0 stays loaded under every other, and a level's plug-ins load with it.
    for (const std::string& path : paths) {
        const std::optional<std::uint32_t> id = level_id_of(path);
        if (extension_of(path) == "dat" && id && level_numbers_.contains(level_number(*id))) {
            try {
                add_level(job_.open(path), Entry::Origin::neighbour);
            } catch (const Error& error) {
                unreadable[path] = error.what();
            }
        }
    }
}

std::vector<const Entry*> Library::given(std::initializer_list<std::string_view> tags) const {
    std::vector<const Entry*> entries;
    for (const Entry& entry : given_) {
        if (std::count(tags.begin(), tags.end(), entry.tag()) > 0 && by_name_.at(entry.name) == &entry) {
            entries.push_back(&entry);
        }
    }
    return entries;
}

const Entry* Library::find(const std::string& name) {
    if (!by_name_.contains(name)) {
        for (const std::string& folder : std::exchange(unlisted_folders_, {})) {
            add_neighbours(folder);
        }
    }
    const auto found = by_name_.find(name);
    return found == by_name_.end() ? nullptr : found->second;
}

const Entry& Library::select(const std::string& name) {
    if (const Entry* exact = find(name)) {
        return *exact;
    }
    std::vector<std::string> names;
    std::vector<const Entry*> matches;
    for (const auto& [known, entry] : by_name_) {
        if (entry->origin != Entry::Origin::neighbour || opens_with_tag(known)) {
            names.push_back(known);
            if (equal_ignoring_case(known, name) || equal_ignoring_case(known.substr(entry->tag().size()), name)) {
                matches.push_back(entry);
            }
        }
    }
    if (matches.size() > 1) {
        std::vector<std::string> whole(matches.size());
        std::transform(matches.begin(), matches.end(), whole.begin(),
                       [](const Entry* entry) { return in_quotes(entry->name); });
        fail("{} could be {}. Give the whole name", in_quotes(name), joined(whole, " or "));
    }
    if (matches.empty()) {
        throw Error(no_such("instance", name, names));
    }
    return *matches.front();
}

std::vector<const Entry*> Library::selected() {
    std::vector<const Entry*> entries;
    for (const std::string& name : job_.options.all(option::select)) {
        entries.push_back(&select(name));
    }
    return entries;
}

Asset Library::open_file_or_name(const std::string& text, std::string_view tag) {
    Asset asset;
    if (job_.files.find(text) || text.find('.') != std::string::npos) {
        asset.file = read_document(job_.open(text), job_.files, collada_);
        asset.name = asset.file.container == Container::oni ? asset_name(text, asset.subject()) : "";
    } else {
        asset = select(text).open();
    }
    if (!asset.name.starts_with(tag)) {
        fail("{}: a {} is needed here, as a file of its own or by its name", printable(text), tag);
    }
    return asset;
}

InstanceFile Library::gather(std::span<const Entry* const> roots, std::initializer_list<std::string_view> tags) {
    std::vector<InstanceFile> files;
    std::set<std::string> seen;
    for (const Entry* root : roots) {
        if (seen.insert(root->name).second) {
            files.push_back(root->open().renamed());
        }
    }
    for (std::size_t i = 0; i < files.size(); ++i) {
        std::vector<std::string> wanted;
        for (const Instance& instance : files[i].instances) {
            if (instance.is_placeholder() && std::count(tags.begin(), tags.end(), instance.tag) > 0 &&
                seen.insert(instance.name).second) {
                wanted.push_back(instance.name);
            }
        }
        for (const std::string& name : wanted) {
            try {
                if (const Entry* entry = find(name)) {
                    files.push_back(entry->open().renamed());
                }
            } catch (const Error& error) {
                unreadable[name] = error.what();
            }
        }
    }
    return within(roots.front()->path, [&] { return join(files); });
}

} // namespace troupe::oni
