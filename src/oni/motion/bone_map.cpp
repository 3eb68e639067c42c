#include "core/json/json_view.hpp"
#include "core/text/unicode.hpp"
#include "oni/motion/retarget.hpp"
#include "oni/templates/templates.hpp"

namespace troupe::oni {
namespace {

/// Without the spaces, quotes and empty cells that editors and spreadsheets leave around it.
std::string_view bare_word(std::string_view text) {
    constexpr std::string_view no_break_space = "\xC2\xA0";
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        text.remove_prefix(std::min(text.find_first_not_of(" \t\r\"'"), text.size()));
        text = text.substr(0, text.find_last_not_of(" \t\r\"',;") + 1);
        text.remove_prefix(text.starts_with(no_break_space) ? no_break_space.size() : 0);
        text.remove_suffix(text.ends_with(no_break_space) ? no_break_space.size() : 0);
    }
    return text;
}

void map_bone(scene::Roles& roles, const scene::Scene& scene, std::string_view bone, std::string_view name) {
    scene::Link& role = roles.at(static_cast<std::size_t>(select_named(bone_names(), bone, "Oni bone").value));
    if (role) {
        fail("{} stands twice", in_quotes(bone));
    }
    if (!name.empty()) {
        role = static_cast<std::size_t>(&select_named(scene.nodes, name, "bone") - scene.nodes.data());
    }
}

} // namespace

scene::Roles read_bone_map(const File& file, const scene::Scene& scene) {
    return within(file.path(), [&] {
        const std::string text = read_text(file);
        scene::Roles roles;
        if (bare_word(trimmed(text)).starts_with('{')) {
            const Json json = parse_json(text);
            for (const auto& [bone, name] : JsonView(json).members()) {
                map_bone(roles, scene, bone, name.as<std::string>());
            }
            return roles;
        }
        int number = 0;
        for (const std::string_view whole : split(text, '\n')) {
            within(fmt::format("line {}", ++number), [&] {
                const std::string_view line = trimmed(whole);
                const std::size_t sign = line.find_first_of("=:,;\t");
                if (bare_word(line).empty() || line.starts_with('#')) {
                    return;
                }
                if (sign == std::string_view::npos) {
                    fail("expected an Oni bone, = and a bone of the clip, as in: left_thigh = LeftUpLeg");
                }
                map_bone(roles, scene, bare_word(line.substr(0, sign)), bare_word(line.substr(sign + 1)));
            });
        }
        return roles;
    });
}

std::string format_bone_map(const scene::Scene& scene, const scene::Roles& nodes) {
    std::string text;
    for (std::size_t bone = 0; bone < nodes.size(); ++bone) {
        const scene::Link node = nodes.at(bone);
        text += fmt::format("  {:<14} ={}\n", bone_name(bone), node ? ' ' + printable(scene.nodes[*node].name) : "");
    }
    return text;
}

void require_match(const scene::Humanoid& match) {
    std::vector<std::string> names;
    for (const std::size_t bone : scene::missing_roles(match.nodes)) {
        names.push_back(bone_name(bone));
    }
    if (!names.empty()) {
        fail("troupe can't find these bones in its skeleton: {}. If it has them, write lines like \"{} = ITS NAME\" in "
             "a text file, and give that file with --bones",
             joined(names, ", "), names.front());
    }
}

} // namespace troupe::oni
