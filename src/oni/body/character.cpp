#include "oni/body/character.hpp"

#include "oni/templates/fields.hpp"

namespace troupe::oni {
namespace {

bool is_body(const Entry* entry) {
    return entry->tag() == "ONCC" || entry->tag() == "TRBS" || entry->tag() == "TRCM";
}

std::string linked_name(const InstanceFile& file, std::string_view key) {
    return name_behind(file, integer_of(file.instances[0], key));
}

/// A folder of animations goes with a body. A character has its own list, and may stand among thousands of others.
std::vector<const Entry*> given_animations(const Library& library, const Entry& body) {
    std::vector<const Entry*> entries = library.given({"TRAM", "TRAC"});
    std::erase_if(entries, [&](const Entry* entry) {
        return entry->origin == Entry::Origin::level ||
               (entry->origin == Entry::Origin::folder && body.tag() == "ONCC");
    });
    return entries;
}

/// Adds a collection's animations, then its parent's, and so on.
void add_collection(const InstanceFile& file, std::optional<std::size_t> trac, std::set<std::size_t>& seen,
                    std::vector<std::size_t>& animations) {
    for (; trac && seen.insert(*trac).second; trac = follow(file, file.instances[*trac], "parent")) {
        for (const LinkSite& site : links_of(file.instances[*trac])) {
            if (const std::optional<std::size_t> tram = follow(file, site.link, "TRAM");
                tram && seen.insert(*tram).second) {
                animations.push_back(*tram);
            }
        }
    }
}

std::size_t index_named(const InstanceFile& file, const std::string& name) {
    const auto found = std::find_if(file.instances.begin(), file.instances.end(),
                                    [&](const Instance& each) { return each.name == name; });
    return static_cast<std::size_t>(found - file.instances.begin());
}

void assign_textures(Character& character, std::optional<std::size_t> trma) {
    const InstanceFile& file = character.file;
    std::vector<std::uint32_t> links;
    if (trma) {
        character.textures_name = file.instances[*trma].name;
        links = integers_of(file.instances[*trma], "textures");
    }
    links.resize(character.body.bones.size());
    for (std::size_t bone = 0; bone < links.size(); ++bone) {
        const std::optional<std::size_t> linked = index_of(links[bone], file.instances.size());
        character.textures.push_back(
            linked && file.instances[*linked].tag == "TXMP" ? linked : character.body.bones[bone].geometry.texture);
    }
}

InstanceFile gather_looks(Library& library, std::span<const Entry* const> roots) {
    return library.gather(roots, {"TRBS", "TRCM", "TRGA", "TRTA", "TRIA", "M3GM", "TRMA", "TXMP"});
}

} // namespace

const Entry* textures_for(Library& library, const Entry& body) {
    for (const Entry* trma : library.given({"TRMA"})) {
        if (trma->origin == Entry::Origin::named_file) {
            return trma;
        }
    }
    if (const Entry* namesake = library.find("TRMA" + body.name.substr(body.tag().size()))) {
        return namesake;
    }
    for (const Entry* oncc : library.given({"ONCC"})) {
        if (const Asset asset = oncc->open(); linked_name(asset.file, "body_set") == body.name) {
            return library.find(linked_name(asset.file, "body_textures"));
        }
    }
    return nullptr;
}

InstanceFile gather_character(Library& library, std::span<const Entry* const> roots) {
    return library.gather(roots, {"TRBS", "TRCM", "TRGA", "TRTA", "TRIA", "M3GM", "TRMA", "TXMP", "TRAC", "TRAM"});
}

const Entry& choose_body(const Library& library, std::span<const Entry* const> selected) {
    if (const auto chosen = std::find_if(selected.begin(), selected.end(), is_body); chosen != selected.end()) {
        return **chosen;
    }
    std::vector<const Entry*> bodies = library.given({"ONCC"});
    const std::size_t characters = bodies.size();
    for (const Entry* body : library.given({"TRBS", "TRCM"})) {
        bodies.push_back(body);
    }
    std::vector<std::string> names;
    for (const Entry* body : bodies) {
        if (body->origin == Entry::Origin::named_file) {
            return *body;
        }
        names.push_back(printable(body->name));
    }
    if (bodies.empty()) {
        fail("an animation needs a body to move: add an ONCC, TRBS or TRCM file, or a level that has one");
    }
    if (characters != 1 && bodies.size() != 1) {
        constexpr std::size_t most_listed = 8;
        names.resize(std::min(names.size(), most_listed));
        fail_usage("there are several bodies; pick one with --select, such as {}", joined(names, ", "));
    }
    return *bodies.front();
}

std::size_t body_index(const InstanceFile& file) {
    const Instance& subject = file.instances.front();
    return subject.tag == "ONCC" ? static_cast<std::size_t>(&require(file, subject, "body_set") - file.instances.data())
                                 : 0;
}

Character load_character(Library& library, std::span<const Entry* const> selected, std::size_t lod,
                         bool has_animations) {
    const Entry& subject = choose_body(library, selected);
    std::vector<const Entry*> moves;
    const Entry* trma = subject.tag() == "ONCC" ? nullptr : textures_for(library, subject);
    for (const Entry* entry : selected) {
        trma = entry->tag() == "TRMA" ? entry : trma;
        if (entry->tag() == "TRAM" || entry->tag() == "TRAC") {
            moves.push_back(entry);
        }
    }
    const bool takes_all = moves.empty();
    moves = takes_all ? given_animations(library, subject) : moves;
    moves.resize(has_animations ? moves.size() : 0);

    std::vector<const Entry*> roots{&subject};
    roots.insert(roots.end(), moves.begin(), moves.end());
    if (trma != nullptr) {
        roots.push_back(trma);
    }
    Character character{subject.name, (has_animations ? gather_character : gather_looks)(library, roots)};
    const InstanceFile& file = character.file;
    within(subject.path, [&] {
        character.body_name = file.instances[body_index(file)].name;
        character.body = within(printable(character.body_name), [&] { return read_body(file, body_index(file), lod); });
    });
    character.lod = lod;

    std::set<std::size_t> seen;
    const bool is_class = subject.tag() == "ONCC";
    assign_textures(character, trma != nullptr ? index_named(file, trma->name)
                               : is_class      ? follow(file, file.instances[0], "body_textures")
                                               : std::nullopt);
    if (is_class && takes_all && has_animations) {
        add_collection(file, follow(file, file.instances[0], "animations"), seen, character.animations);
    }
    for (const Entry* entry : moves) {
        const std::size_t index = index_named(file, entry->name);
        if (entry->tag() == "TRAC") {
            add_collection(file, index, seen, character.animations);
        } else if (seen.insert(index).second) {
            character.animations.push_back(index);
        }
    }
    return character;
}

} // namespace troupe::oni
