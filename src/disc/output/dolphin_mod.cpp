#include "disc/output/dolphin_mod.hpp"

#include "core/bytes/bits.hpp"
#include "core/fail.hpp"
#include "core/json/json.hpp"
#include "core/text/text.hpp"

#include <pugixml.hpp>

#include <sstream>

namespace troupe::disc {
namespace {

constexpr const char* riivolution_file = "dub.xml";
constexpr const char* section_name = "Dub";
constexpr const char* option_id = "dub";

pugi::xml_node add_element(pugi::xml_node parent, const char* name,
                           std::initializer_list<std::pair<const char*, std::string>> attributes = {}) {
    pugi::xml_node element = parent.append_child(name);
    for (const auto& [key, value] : attributes) {
        element.append_attribute(key) = value.c_str();
    }
    return element;
}

/// Riivolution was made for the Wii, but Dolphin applies its patches to GameCube games too.
Bytes riivolution_patch(const DolphinMod& mod) {
    constexpr std::string_view files_folder = "files";
    pugi::xml_document document;
    const pugi::xml_node root = add_element(document, "wiidisc", {{"version", "1"}});
    add_element(root, "id", {{"game", printable(mod.release.id)}});
    const pugi::xml_node section = add_element(add_element(root, "options"), "section", {{"name", section_name}});
    const pugi::xml_node option =
        add_element(section, "option", {{"name", printable(mod.name)}, {"id", option_id}, {"default", "1"}});
    add_element(add_element(option, "choice", {{"name", "On"}}), "patch", {{"id", option_id}});

    const pugi::xml_node patch = add_element(root, "patch", {{"id", option_id}});
    for (const std::string& path : mod.paths) {
        if (!lower_case(path).starts_with(fmt::format("{}/", files_folder))) {
            fail("{}: a Dolphin mod can replace only what is in the folder \"files\". Write an .iso or .xdelta instead",
                 printable(path));
        }
        add_element(patch, "file", {{"disc", path.substr(files_folder.size())}, {"external", '/' + safe_path(path)}});
    }
    std::ostringstream text;
    document.save(text, "  ");
    return to_bytes(text.str());
}

} // namespace

std::vector<File> describe_dolphin_mod(const DolphinMod& mod) {
    const Json choice{{"section-name", section_name}, {"option-id", option_id}, {"choice", 1}};
    const Json patch{{"xml", riivolution_file}, {"root", "."}, {"options", Json::array({choice})}};
    const Json descriptor{{"type", "dolphin-game-mod-descriptor"},
                          {"version", 1},
                          {"base-file", mod.game},
                          {"display-name", mod.name},
                          {"riivolution", {{"patches", Json::array({patch})}}}};
    return {File(std::string(dolphin_mod_file), write_json(descriptor)),
            File(riivolution_file, riivolution_patch(mod))};
}

} // namespace troupe::disc
