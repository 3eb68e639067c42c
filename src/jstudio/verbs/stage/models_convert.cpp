#include "core/bytes/checksum.hpp"
#include "core/paths.hpp"
#include "jstudio/j3d/rig.hpp"
#include "jstudio/rules.hpp"
#include "jstudio/verbs/stage/models.hpp"
#include "scene/gltf/gltf.hpp"

#include <map>

namespace troupe::jstudio::verbs {
namespace {

/// Every asset of the inputs, whatever `--select` says.
std::vector<Asset> all_assets(const Job& job) {
    const Request plain;
    Job unselected = job;
    unselected.options = Options(plain);
    std::vector<Asset> assets;
    std::uint64_t held = 0;
    for (const Input& input : job.inputs) {
        std::vector<Asset> own =
            within(input.path(), [&] { return assets_in(unselected, input, Package(input.read())); });
        for (Asset& asset : own) {
            within(input.path(),
                   [&] { check_limit(held += asset.bytes.size(), limits::file_bytes, "bytes of J3D files"); });
            assets.push_back(std::move(asset));
        }
    }
    return assets;
}

bool has_name(const Asset& asset, std::string_view name) {
    const std::string& path = asset.member.empty() ? asset.file : asset.member;
    return equal_ignoring_case(path, name) || equal_ignoring_case(name_of_file(path), name) ||
           equal_ignoring_case(asset.name(), name);
}

std::vector<std::string> file_names(std::span<const Asset> assets) {
    std::vector<std::string> names;
    for (const Asset& asset : assets) {
        names.push_back(name_of_file(asset.member.empty() ? asset.file : asset.member));
    }
    return names;
}

/// Those of one kind. If `--select` names any of that kind, only those.
std::vector<Asset> chosen_assets(const Job& job, std::span<const Asset> assets, j3d::FileKind kind) {
    const std::vector<std::string> selected = job.options.all(option::select);
    std::vector<Asset> all;
    std::vector<Asset> named;
    for (const Asset& asset : assets) {
        if (asset.kind == kind) {
            const auto names_it = [&](const std::string& name) { return has_name(asset, name); };
            (std::any_of(selected.begin(), selected.end(), names_it) ? named : all).push_back(asset);
        }
    }
    return named.empty() ? all : named;
}

void refuse_unknown_names(const Job& job, std::span<const Asset> assets, std::span<const std::string> others = {}) {
    for (const std::string& name : job.options.all(option::select)) {
        if (std::none_of(assets.begin(), assets.end(), [&](const Asset& asset) { return has_name(asset, name); }) &&
            std::count(others.begin(), others.end(), name) == 0) {
            std::vector<std::string> known = file_names(assets);
            known.insert(known.end(), others.begin(), others.end());
            fail("--select: {}", no_such("model, clip or texture", name, known));
        }
    }
}

/// `if_none` is the message for when there is none.
const Asset& only_asset(std::span<const Asset> assets, std::string_view what, std::string_view if_none) {
    if (assets.empty()) {
        fail_usage("{}", if_none);
    }
    if (assets.size() > 1) {
        fail_usage("this takes one {}, but there are {}; pick one with --select", what,
                   printable(joined(file_names(assets), ", ")));
    }
    return assets.front();
}

/// A model's textures often stand twice, with the same name and pixels.
std::vector<j3d::Texture> textures_in(const Job& job, std::span<const Asset> assets) {
    const std::vector<std::string> selected = job.options.all(option::select);
    std::vector<j3d::Texture> textures;
    std::vector<std::string> names;
    std::map<std::pair<std::string, std::uint32_t>, std::vector<std::size_t>> alike; // By name and checksum.
    std::uint64_t stored = 0;
    for (const Asset& asset : assets) {
        std::vector<j3d::Texture> own;
        if (asset.kind == j3d::FileKind::model) {
            own = asset.read(j3d::read_model).textures;
        } else if (asset.kind == j3d::FileKind::texture) {
            own.push_back(asset.read(j3d::read_bti));
            own.back().name = asset.name();
        }
        for (j3d::Texture& texture : own) {
            names.push_back(texture.name);
            const auto picks = [&](const std::string& name) { return name == texture.name || has_name(asset, name); };
            std::vector<std::size_t>& kept = alike[{texture.name, crc32(texture.data)}];
            const auto is_twin = [&](std::size_t index) {
                const j3d::Texture& other = textures[index];
                return other.data == texture.data && other.picture.width == texture.picture.width &&
                       other.picture.format == texture.picture.format &&
                       other.picture.palette == texture.picture.palette;
            };
            if ((selected.empty() || std::any_of(selected.begin(), selected.end(), picks)) &&
                std::none_of(kept.begin(), kept.end(), is_twin)) {
                check_limit(stored += texture.data.size(), limits::file_bytes / 2, "bytes of textures");
                kept.push_back(textures.size());
                textures.push_back(std::move(texture));
            }
        }
    }
    refuse_unknown_names(job, assets, names);
    return textures;
}

const scene::Clip& chosen_action(const Job& job, const scene::Scene& scene) {
    if (const std::optional<std::string> name = job.options.get(option::select)) {
        return select_named(scene.clips, *name, "action");
    }
    if (const scene::Clip* namesake = find_named(scene.clips, stem_of(job.request.output))) {
        return *namesake;
    }
    if (scene.clips.size() != 1) {
        fail_usage("it has {}", scene.clips.empty()
                                    ? "no animation"
                                    : printable(joined(names_in(scene.clips), ", ")) + "; pick one with --select");
    }
    return scene.clips.front();
}

j3d::Clip clip_from_gltf(Job& job, const Input& source) {
    if (!job.base) {
        fail_usage("a clip goes by the order of a model's joints, so give that .bmd or .bdl file as --base");
    }
    const j3d::Model model = within(job.base->path(), [&] { return j3d::read_model(job.base->read()); });
    const scene::Scene scene = scene::read_gltf(source, job.files);
    job.add_findings(scene.findings, source.path());
    return within(source.path(), [&] {
        if (const std::vector<std::string> extra = j3d::RigReader(scene, {}, model.skeleton).extra_bones();
            !extra.empty()) {
            job.add_findings({rules::extra_bones.at("", "the model lacks these bones, so they are left out: {}",
                                                    printable(joined(extra, ", ")))},
                             source.path());
        }
        return j3d::from_scene(scene, chosen_action(job, scene), model.skeleton);
    });
}

} // namespace

bool has_assets(const Job& job) {
    const std::vector<std::string> selected = job.options.all(option::select);
    bool has_scene = false;
    bool has_any = false;
    for (const Input& input : job.inputs) {
        if (input.format != "rarc" && input.format != "yaz0") {
            return true;
        }
        // If it can't be read, the job that takes it says why.
        static_cast<void>(error_of([&] {
            const Package package(input.read());
            for (const Package::Part& part : package.parts()) {
                const auto names_it = [&](const std::string& name) { return is_named(package, part, name); };
                has_scene |= part.format == "stb" &&
                             (selected.empty() || std::any_of(selected.begin(), selected.end(), names_it));
                has_any |= j3d::kind_of(package.bare, package.rarc ? part.name : input.path()) != j3d::FileKind::other;
            }
        }));
    }
    return has_any && (!has_scene || job.inputs.size() > 1 || !scene::container_for(job.target));
}

bool has_textures(const Job& job) {
    const auto shows_it = [](const Input& input) {
        return input.in_folder.empty() || input.format == "bmd" || input.format == "bti";
    };
    return std::any_of(job.inputs.begin(), job.inputs.end(), shows_it) && has_assets(job);
}

void export_model(Job& job) {
    const std::vector<Asset> assets = all_assets(job);
    refuse_unknown_names(job, assets);
    const std::vector<Asset> models = chosen_assets(job, assets, j3d::FileKind::model);
    const Asset& source = only_asset(
        models, "model", "a model is missing. A clip names no joints, so give its .bmd or .bdl file with it");
    const j3d::Model model = source.read(j3d::read_model);

    std::vector<j3d::NamedClip> clips;
    UniquePaths names;
    for (const Asset& asset : chosen_assets(job, assets, j3d::FileKind::clip)) {
        j3d::Clip clip = asset.read(j3d::read_clip);
        const std::string why = why_unplayable(clip, model.skeleton.joints.size());
        if (why.empty()) {
            clips.push_back({names.claim(asset.name()), std::move(clip)});
        } else if (asset.member.empty()) {
            fail("{}: it {}, so it is for another model", asset.file, why);
        } else {
            job.add_findings({rules::other_model.at("", "it {}, so it is left out", why)}, asset.file, asset.member);
        }
    }
    const scene::Scene scene = source.read([&](const Bytes&) { return j3d::to_scene(model, source.name(), clips); });
    job.write(scene::write_gltf(scene, scene::container_for(job.target).value(), scene::Pictures::compressed));
}

void export_textures(Job& job) {
    const std::vector<j3d::Texture> textures = textures_in(job, all_assets(job));
    if (textures.empty()) {
        fail("{}: holds no texture", joined(job.request.inputs, ", "));
    }
    if (!job.may_write_folder()) {
        if (textures.size() > 1) {
            fail_usage("there are {}: give a folder as -o, or pick one with --select",
                       counted(textures.size(), "texture"));
        }
        job.write(image::write_png(j3d::image_of(textures.front())));
        return;
    }
    UniquePaths paths;
    for (const j3d::Texture& texture : textures) {
        job.write(join_path(job.request.output, paths.claim(safe_file_name(texture.name) + ".png")),
                  image::write_png(j3d::image_of(texture)));
    }
}

void convert_to_clip(Job& job) {
    if (job.inputs.front().format == "gltf") {
        job.write(j3d::write_bck(clip_from_gltf(job, job.inputs.front())));
        return;
    }
    const std::vector<Asset> assets = all_assets(job);
    refuse_unknown_names(job, assets);
    const std::vector<Asset> clips = chosen_assets(job, assets, j3d::FileKind::clip);
    const Asset& source = only_asset(clips, "clip", job.inputs.front().path() + ": holds no clip");
    job.write(source.read([](const Bytes& bytes) {
        const j3d::Clip clip = j3d::read_clip(bytes);
        if (clip.is_keyed) {
            return j3d::write_bck(clip);
        }
        check_limit(std::uint64_t{clip.frames} * clip.tracks.size(), limits::take_values, "values of joints");
        std::vector<j3d::JointPoses> poses;
        for (std::size_t frame = 0; frame <= clip.frames; ++frame) {
            poses.push_back(clip.pose(static_cast<float>(frame), clip.joints()));
        }
        return j3d::write_bck(j3d::fit_clip(poses, clip.frames, &clip));
    }));
}

} // namespace troupe::jstudio::verbs
