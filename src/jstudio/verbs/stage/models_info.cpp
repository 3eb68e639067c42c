#include "core/paths.hpp"
#include "jstudio/j3d/check.hpp"
#include "jstudio/rules.hpp"
#include "jstudio/verbs/stage/models.hpp"

namespace troupe::jstudio::verbs {
namespace {

using j3d::FileKind;
using j3d::read_bti;

Description describe_texture(const j3d::Texture& texture) {
    const image::GxPicture& picture = texture.picture;
    return {fmt::format("{} by {}, {}{}", picture.width, picture.height, to_string(picture.format),
                        texture.levels > 1 ? ", with " + counted(texture.levels - 1, "mipmap") : ""),
            {{"name", texture.name},
             {"pixel_format", to_string(picture.format)},
             {"width", picture.width},
             {"height", picture.height},
             {"levels", texture.levels}}};
}

Description describe_model(const j3d::Model& model) {

    const std::vector<j3d::Joint>& joints = model.skeleton.joints;
    Json json{{"joints", names_in(joints)},
              {"parents", Json::array()},
              {"scale_rule", name_of(j3d::scale_rule_names, model.skeleton.rule)},
              {"shapes", model.shapes.size()},
              {"materials", names_in(model.materials)},
              {"triangles", model.triangles()},
              {"textures", Json::array()}};
    std::vector<std::vector<std::string>> joint_rows{{"joint", "name", "parent"}};
    for (const j3d::Joint& joint : joints) {
        json["parents"].push_back(joint.parent ? Json(*joint.parent) : Json(-1));
        joint_rows.push_back(
            {std::to_string(joint_rows.size() - 1), joint.name, joint.parent ? joints[*joint.parent].name : ""});
    }
    std::vector<std::vector<std::string>> texture_rows{{"texture", "picture"}};
    for (const j3d::Texture& texture : model.textures) {
        Description description = describe_texture(texture);
        texture_rows.push_back({texture.name, description.text});
        json["textures"].push_back(std::move(description.json));
    }
    return {fmt::format("{} model, {}, {}, {}, {}\n{}{}", model.is_bdl ? "BDL" : "BMD", counted(joints.size(), "joint"),
                        counted(model.triangles(), "triangle"), counted(model.materials.size(), "material"),
                        counted(model.textures.size(), "texture"), format_table(joint_rows),
                        model.textures.empty() ? "" : "\n" + format_table(texture_rows)),
            std::move(json)};
}

Description describe_asset(const Asset& asset) {
    if (asset.kind == FileKind::model) {
        return describe_model(asset.read(j3d::read_model));
    }
    if (asset.kind == FileKind::texture) {
        Description description = describe_texture(asset.read(read_bti));
        return {fmt::format("BTI texture, {}\n", description.text), std::move(description.json)};
    }
    const j3d::Clip clip = asset.read(j3d::read_clip);
    return {
        fmt::format("{} clip, {} ({:.2f} s) for {}\n", clip.is_keyed ? "BCK" : "BCA", counted(clip.frames, "frame"),
                    clip.frames / j3d::frames_per_second, counted(clip.joints(), "joint")),
        {{"keyed", clip.is_keyed}, {"frames", clip.frames}, {"joints", clip.joints()}, {"loop_mode", clip.loop_mode}}};
}

Findings check_asset(const Asset& asset) {
    return asset.kind == FileKind::model     ? j3d::check(j3d::read_model(asset.bytes))
           : asset.kind == FileKind::texture ? j3d::check(read_bti(asset.bytes))
                                             : j3d::check(j3d::read_clip(asset.bytes));
}

} // namespace

std::string Asset::name() const {
    return stem_of(member.empty() ? file : member);
}

std::vector<Asset> assets_in(const Job& job, const Input& input, const Package& package) {
    const std::vector<std::string> selected = job.options.all(option::select);
    std::vector<Asset> assets;
    for (const Package::Part& part : package.parts()) {
        const auto names_it = [&](const std::string& name) { return is_named(package, part, name); };
        const std::string name = package.rarc ? part.name : input.path();
        const FileKind kind = j3d::kind_of(package.rarc ? package.rarc->entries[part.entry].data : package.bare, name);
        if (part.format.empty() && kind != FileKind::other &&
            (!package.rarc || selected.empty() || std::any_of(selected.begin(), selected.end(), names_it))) {
            assets.push_back(
                {kind, input.path(), part.name, within(printable(part.name), [&] { return package.read(part); })});
        }
    }
    return assets;
}

void describe_assets(Job& job, const Input& input, const Package& package, Description& whole) {
    constexpr std::array keys{"", "models", "textures", "clips"};
    const bool is_wrapped = package.rarc || package.yaz0;
    // An archive may hold a whole map, which its listing has no need to read.
    if (package.rarc && !job.options.has(option::select)) {
        return;
    }
    for (const Asset& asset : assets_in(job, input, package)) {
        const Description part = describe_asset(asset);
        whole.text +=
            (is_wrapped ? "\n" : "") + (asset.member.empty() ? "" : printable(asset.member) + ": ") + part.text;
        Json entry{{"member", asset.member}};
        entry.update(part.json);
        whole.json[keys.at(static_cast<std::size_t>(asset.kind))].push_back(std::move(entry));
    }
}

void check_assets(Job& job, const Input& input, const Package& package) {
    for (const Asset& asset : assets_in(job, input, package)) {
        Findings findings;
        // Some games pack a member with Yay0, which troupe doesn't read.
        if (const std::string error = error_of([&] { findings = check_asset(asset); });
            !error.empty() && !as_text(asset.bytes).starts_with("Yay0")) {
            findings.push_back(rules::damaged_asset.at("", "{}", error));
        }
        job.add_findings(std::move(findings), input.path(), asset.member);
    }
}

void info_of_assets(Job& job) {
    for (const Input& input : job.inputs) {
        Description whole;
        within(input.path(), [&] { describe_assets(job, input, Package(input.read()), whole); });
        job.describe(input, whole.text, whole.json);
    }
}

void check_loose_assets(Job& job) {
    job.check_each(job.inputs, [&](const Input& input) { check_assets(job, input, Package(input.read())); });
}

} // namespace troupe::jstudio::verbs
