#include "oni/level/instances_json.hpp"

#include "core/text/unicode.hpp"
#include "oni/level/archive.hpp"
#include "oni/motion/keys.hpp"
#include "oni/templates/fields_json.hpp"
#include "troupe/core/limits.hpp"

#include <set>

namespace troupe::oni {
namespace {

constexpr auto filler_keys = std::to_array<std::string_view>({"file", "raw", "sep"});

Json filler_to_json(const Filler& filler) {
    Json runs = Json::array();
    for (const auto& [offset, bytes] : filler) {
        runs.push_back(Json::array({offset, to_hex(bytes)}));
    }
    return runs;
}

Filler filler_from_json(JsonView json) {
    Filler filler;
    for (const JsonView& run : json.items()) {
        const std::vector<JsonView> pair = run.items(2);
        filler[pair[0].as<std::uint32_t>()] = pair[1].hex();
    }
    return filler;
}

Json placement_to_json(const Placement& placement) {
    Json json{{"shape", format_id(placement.shape)},
              {"blocks", placement.blocks},
              {"sizes", placement.sizes},
              {"offsets", placement.offsets}};
    for (std::size_t slot = 0; slot < filler_keys.size(); ++slot) {
        if (!placement.filler.at(slot).empty()) {
            json[std::string(filler_keys.at(slot))] = filler_to_json(placement.filler.at(slot));
        }
    }
    return json;
}

std::uint32_t id_from_json(JsonView json) {
    const std::optional<std::uint32_t> id = parse_id(json.as<std::string>());
    if (!id) {
        json.fail("expected eight hexadecimal digits");
    }
    return *id;
}

Placement placement_from_json(JsonView json) {
    json.allow_keys({"shape", "blocks", "sizes", "offsets", "file", "raw", "sep"});
    Placement placement{id_from_json(json["shape"]), json["blocks"].as<std::array<std::uint32_t, 3>>(),
                        json["sizes"].as<std::array<std::uint32_t, 3>>(),
                        json["offsets"].as<std::vector<std::uint32_t>>()};
    for (std::size_t slot = 0; slot < filler_keys.size(); ++slot) {
        if (const std::optional<JsonView> runs = json.find(filler_keys.at(slot))) {
            placement.filler.at(slot) = filler_from_json(*runs);
        }
    }
    return placement;
}

constexpr std::string_view stored_rotations = "stored_rotations";

/// Whether the streams follow one another, as they do once they have been through JSON.
bool has_plain_streams(const Instance& tram) {
    const Rotations rotations = read_rotations(tram);
    std::size_t next = rotations.streams.size() * sizeof(std::uint16_t);
    for (std::size_t bone = 0; bone < rotations.streams.size(); ++bone) {
        if (rotations.offsets[bone] != next) {
            return false;
        }
        next += rotations.streams[bone].size() * (key_format(tram).size + 1) - 1;
    }
    return true;
}

/// Streams that lie in an unusual way keep their stored bytes, until their keys are edited.
void restore_streams(Instance& tram, JsonView json) {
    Instance stored = tram;
    stored.parts["rotations"] = json[stored_rotations].hex();
    if (format_json(get_field(stored, "rotations")) == format_json(get_field(tram, "rotations"))) {
        tram = std::move(stored);
    }
}

void apply_padding(Instance& instance, JsonView json) {
    for (const auto& [key, runs] : json.members()) {
        const auto part = instance.parts.find(key);
        if (key != "data" && part == instance.parts.end()) {
            continue;
        }
        Bytes& bytes = key == "data" ? instance.data : part->second;
        for (const auto& [offset, run] : filler_from_json(runs)) {
            if (offset < bytes.size()) {
                std::copy_n(run.begin(), std::min(run.size(), bytes.size() - offset), &bytes[offset]);
            }
        }
    }
}

std::size_t needed_size(const Instance& instance) {
    const Template* described = find_described(instance.tag);
    return described == nullptr ? id_bytes : used_size(*described, instance.data);
}

/// An ONCV or a TRAS that gives none of its fields but the link counts its spare bytes from that link.
std::size_t size_with_spare(const Instance& instance, JsonView json) {
    const auto spare = static_cast<std::size_t>(json["spare"].integer(0, limits::text_bytes));
    if (instance.tag == "ONCV" || instance.tag == "TRAS") {
        const std::vector<Field>& fields = find_template(instance.tag)->fields;
        if (std::none_of(fields.begin() + 1, fields.end(), [&](const Field& field) { return json.find(field.key); })) {
            return std::max(needed_size(instance), fields[1].offset + spare);
        }
    }
    return needed_size(instance) + spare;
}

/// A type without named fields lists its links and parts by their offsets.
void set_opaque(Instance& instance, JsonView json, const LinkFinder& finder) {
    const auto offset_in = [&](const JsonView& entry) {
        return static_cast<std::size_t>(entry.items(2)[0].integer(id_bytes, std::ssize(instance.data) - 4));
    };
    for (const JsonView& entry : json.items_of("links")) {
        store_integer(instance.data, offset_in(entry), Kind::link, finder(entry.items(2)[1], Field()));
    }
    for (const JsonView& entry : json.items_of("parts")) {
        if (Bytes part = entry.items(2)[1].hex(); !part.empty()) {
            instance.parts[part_key(offset_in(entry))] = std::move(part);
        }
    }
}

Instance head_from_json(JsonView json) {
    const std::optional<JsonView> given = json.find("name");
    const std::string name = given ? from_windows_1252(stored_text(*given)) : "";
    const auto tag = json.get<std::string>("tag", name.substr(0, 4));
    Instance head{tag, name, name.empty() ? Instance::unnamed : 0};
    head.flags |= json.get("placeholder", false) ? Instance::placeholder : 0;
    head.flags = json.get("descriptor_flags", head.flags);
    if (tag.empty()) {
        json.fail(R"(an instance needs a "tag", such as "TRAM")");
    }
    return head;
}

/// Fields under a tag that has none are most likely under a misspelt tag.
void refuse_fields(const std::string& tag, JsonView json, std::span<const std::string> other_keys) {
    for (const auto& member : json.members()) {
        if (std::count(other_keys.begin(), other_keys.end(), member.first) == 0) {
            std::vector<std::string> tags;
            for (const Template& each : all_templates()) {
                if (!each.is_opaque) {
                    tags.emplace_back(each.tag);
                }
            }
            json.find("tag").value_or(json).fail(
                fmt::format("troupe knows no fields of the tag {}{}", in_quotes(tag), did_you_mean(tag, tags)));
        }
    }
}

Instance instance_from_json(JsonView json, const LinkFinder& finder) {
    Instance instance = head_from_json(json);
    if (instance.is_placeholder()) {
        json.allow_keys({"tag", "name", "id", "placeholder", "descriptor_flags"});
        return instance;
    }
    const Template* described = find_described(instance.tag);
    std::vector<std::string> keys = described == nullptr ? std::vector<std::string>() : keys_of(described->fields);
    keys.insert(keys.end(), {"tag", "name", "id", "descriptor_flags", "spare", "padding"});
    if (instance.tag == "TRAM") {
        keys.emplace_back(stored_rotations);
    }
    if (described == nullptr) {
        if (find_template(instance.tag) != nullptr) {
            keys.insert(keys.end(), {"links", "parts"});
        }
        refuse_fields(instance.tag, json, keys);
    }
    json.allow_keys(keys);

    const auto set_all = [&] {
        if (described != nullptr) {
            set_fields(instance, json, finder);
        }
    };
    instance.data = new_instance(instance.tag).data;
    set_all();
    if (json.find("spare")) {
        instance.data.resize(size_with_spare(instance, json));
    }
    if (const std::optional<JsonView> padding = json.find("padding")) {
        // The fields are set again, so that padding never covers an edit.
        apply_padding(instance, *padding);
        set_all();
    }
    if (described == nullptr) {
        set_opaque(instance, json, finder);
    }
    if (json.find(stored_rotations)) {
        restore_streams(instance, json);
    }
    return instance;
}

/// Spells a link as its target's name or, where that wouldn't find it, as `#` and its id.
class LinkSpelling {
public:
    explicit LinkSpelling(const InstanceFile& file) {
        std::set<std::string_view> names;
        for (const Instance& instance : file.instances) {
            const bool by_name =
                !instance.name.empty() && instance.name[0] != '#' && names.insert(instance.name).second;
            spelt_.push_back(by_name ? instance.name : fmt::format("#{}", spelt_.size()));
            links_[spelt_.back()] = id_of(spelt_.size() - 1);
        }
    }

    [[nodiscard]] bool needs_id(std::size_t index) const { return spelt_[index][0] == '#'; }

    [[nodiscard]] Json spell(std::uint32_t link) const {
        const std::optional<std::size_t> index = index_of(link, spelt_.size());
        return index ? Json(spelt_[*index]) : link == 0 ? Json() : Json(link);
    }

    [[nodiscard]] std::uint32_t find(JsonView json) const {
        return json.json().is_string() ? links_.at(json.as<std::string>())
               : json.json().is_null() ? 0
                                       : json.as<std::uint32_t>();
    }

private:
    std::vector<std::string> spelt_;
    std::map<std::string, std::uint32_t> links_;
};

/// Adds whatever bytes the fields in `json` don't account for.
void add_padding(Json& json, const Instance& instance, const LinkSpelling& links) {
    const Instance rebuilt =
        instance_from_json(JsonView(json), [&](JsonView link, const Field&) { return links.find(link); });
    const auto add = [&](const std::string& key, const Bytes& original, const Bytes& other) {
        if (original != other && original.size() == other.size()) {
            json["padding"][key] = filler_to_json(differences(original, other, 0));
        }
    };
    add("data", instance.data, rebuilt.data);
    for (const auto& [key, part] : instance.parts) {
        add(key, part, rebuilt.parts.at(key));
    }
}

void add_opaque(Json& json, const Instance& instance, const LinkSpelling& links, Layout layout) {
    for (const LinkSite& site : links_of(instance)) {
        json["links"].push_back(Json::array({site.offset, links.spell(site.link)}));
    }
    for (const PartSite& site : part_sites(instance, Container::level, layout)) {
        if (const auto part = instance.parts.find(site.key); part != instance.parts.end()) {
            json["parts"].push_back(Json::array({site.offset, to_hex(part->second)}));
        }
    }
}

Json instance_to_json(const Instance& instance, std::size_t index, const LinkSpelling& links, Layout layout) {
    Json json{{"tag", instance.tag}};
    if (!instance.name.empty()) {
        json["name"] = instance.name;
    }
    if (links.needs_id(index)) {
        json["id"] = index;
    }
    if (instance.is_placeholder()) {
        json["placeholder"] = true;
    }
    if (head_from_json(JsonView(json)).flags != instance.flags) {
        json["descriptor_flags"] = instance.flags;
    }
    if (instance.is_placeholder()) {
        return json;
    }
    const Template* described = find_described(instance.tag);
    if (described != nullptr) {
        for (const Field& field : described->fields) {
            json[std::string(field.key)] =
                get_field(instance, field.key, [&](std::uint32_t link) { return links.spell(link); });
        }
    } else {
        add_opaque(json, instance, links, layout);
    }
    if (const std::size_t spare = instance.data.size() - needed_size(instance); spare != 0 || instance.tag == "TXCA") {
        json["spare"] = spare;
    }
    if (instance.tag == "TRAM" && !has_plain_streams(instance)) {
        json[std::string(stored_rotations)] = to_hex(instance.parts.at("rotations"));
    }
    add_padding(json, instance, links);
    return json;
}

std::map<std::string, std::uint32_t> link_targets(const std::vector<JsonView>& items) {
    std::map<std::string, std::uint32_t> targets;
    for (std::size_t i = 0; i < items.size(); ++i) {
        const std::optional<JsonView> id = items[i].find("id");
        if (id && !targets.emplace(fmt::format("#{}", id->as<std::uint32_t>()), id_of(i)).second) {
            id->fail("an earlier instance has this id");
        }
        if (const auto name = items[i].get<std::string>("name", ""); !name.starts_with('#')) {
            targets.emplace(name, id_of(i));
        }
    }
    targets[""] = 0;
    return targets;
}

InstanceFile build_instances(JsonView json) {
    const bool is_level = json.get<std::string>("schema", "").starts_with(fmt::format("troupe.{}/", level_format));
    json.expect_schema(is_level ? level_format : oni_format);
    if (json.find("listing")) {
        json.fail("this is only a listing of what a level holds, so no level can be made from it");
    }
    json.allow_keys({"layout", "level_id", "instances", "placement"});

    InstanceFile file{is_level ? Container::level : Container::oni};
    if (const std::optional<JsonView> layout = json.find("layout")) {
        file.layout = layout->one_of(layouts, "layout").value;
    }
    if (const std::optional<JsonView> id = json.find("level_id")) {
        file.level_id = id_from_json(*id);
    }
    if (const std::optional<JsonView> placement = json.find("placement")) {
        file.placement = placement_from_json(*placement);
    }

    const std::vector<JsonView> items = json["instances"].items();
    check_limit(items.size(), limits::members, "instances");
    std::map<std::string, std::uint32_t> targets = link_targets(items);
    std::vector<Instance> placeholders;
    const LinkFinder finder = [&](JsonView link, const Field& field) {
        if (!link.json().is_string()) {
            return link.json().is_null() ? 0 : link.as<std::uint32_t>();
        }
        auto name = link.as<std::string>();
        if (!targets.contains(name)) {
            if (name.starts_with('#')) {
                link.fail(fmt::format("no instance has the id {}", printable(name.substr(1))));
            }
            name = from_windows_1252(stored_text(link));
            name.insert(0, name.starts_with(field.target) ? "" : field.target);
            if (targets.emplace(name, id_of(items.size() + placeholders.size())).second) {
                placeholders.push_back(new_placeholder(name));
            }
        }
        return targets.at(name);
    };
    std::uint64_t size = 0;
    for (const JsonView& item : items) {
        size += stored_size(file.instances.emplace_back(instance_from_json(item, finder)));
        check_limit(size, limits::file_bytes, "bytes of instances");
    }
    file.instances.insert(file.instances.end(), placeholders.begin(), placeholders.end());
    return file;
}

} // namespace

Json to_json(const InstanceFile& file) {
    Json json = new_document(file.container == Container::oni ? oni_format : level_format);
    json["layout"] = std::string(name_of(layouts, file.layout));
    if (file.level_id != 0) {
        json["level_id"] = format_id(file.level_id);
    }
    const LinkSpelling links(file);
    Json instances = Json::array();
    for (std::size_t i = 0; i < file.instances.size(); ++i) {
        within(label_of(file.instances[i], i),
               [&] { instances.push_back(instance_to_json(file.instances[i], i, links, file.layout)); });
    }
    json["instances"] = std::move(instances);
    if (file.placement) {
        json["placement"] = placement_to_json(*file.placement);
    }
    return json;
}

InstanceFile instances_from_json(JsonView json) {
    // Through the bytes, so that the result is what the game would find in them.
    FileSet bytes = write_instances(build_instances(json));
    const auto companion = [&](FileSlot slot) { return File("", std::move(bytes.at(slot))); };
    return read_instances(companion(main_file), companion(raw_file), companion(sep_file));
}

} // namespace troupe::oni
