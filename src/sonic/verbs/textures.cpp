#include "sonic/verbs/textures.hpp"

#include "core/paths.hpp"
#include "core/text/unicode.hpp"
#include "job/extract.hpp"
#include "sonic/rules.hpp"
#include "sonic/texture/archive.hpp"
#include "sonic/texture/pack.hpp"
#include "sonic/texture/prs.hpp"
#include "sonic/texture/stock.hpp"

#include <numeric>

namespace troupe::sonic::verbs {
namespace {

std::string utf8_name(const std::string& name) {
    return is_utf8(name) ? name : printable(name);
}

void describe_archive(Job& job, const Input& input) {
    const Unpacked archive = unpacked(input);
    if (archive.format.empty()) {
        job.describe(input, fmt::format("PRS compressed file of {}", counted(archive.file.size(), "byte")),
                     {{"unpacked_bytes", archive.file.size()}});
        return;
    }
    const std::vector<Texture> textures = textures_in(archive, job.files);
    std::vector<std::vector<std::string>> rows{{"ID", "Name", "Global index", "Size", "Format"}};
    Json list = Json::array();
    for (const Texture& texture : textures) {
        TextureHeader header{.format = "damaged or missing", .can_decode = false};
        static_cast<void>(error_of([&] { header = read_texture_header(texture.file); }));
        rows.push_back({std::to_string(list.size()), texture.name,
                        texture.global_index ? std::to_string(*texture.global_index) : "",
                        fmt::format("{} × {}", header.size[0], header.size[1]), header.format});
        list.push_back({{"id", list.size()},
                        {"name", utf8_name(texture.name)},
                        {"file", utf8_name(texture.file.path())},
                        {"global_index", texture.global_index ? Json(*texture.global_index) : Json()},
                        {"width", header.size[0]},
                        {"height", header.size[1]},
                        {"format", header.format},
                        {"readable", header.can_decode}});
    }
    const std::optional<Release> release = provenance_of(textures).release;
    const bool by_name = archive.format == pack_format && replaces_by_name(input.path());
    job.describe(input,
                 fmt::format("{}{}, {}{}{}\n{}", select_named(texture_formats(), archive.format, "format").title,
                             input.format == prs_format ? " in PRS" : "", counted(list.size(), "texture"),
                             release ? fmt::format(", in the order of the {} Sonic", title_of(*release)) : "",
                             by_name ? ", matched by name" : "", format_table(rows)),
                 {{"name", utf8_name(archive_name(input.path()))},
                  {"release", release ? Json(lower_case(title_of(*release))) : Json()},
                  {"by_name", by_name},
                  {"textures", list}});
}

void describe_archives(Job& job) {
    for (const Input& input : job.inputs) {
        within(input.path(), [&] { describe_archive(job, input); });
    }
}

void check_archive(Job& job, const Input& input) {
    const Unpacked archive = unpacked(input);
    const std::vector<Texture> textures =
        archive.format.empty() ? std::vector<Texture>{} : textures_in(archive, job.files);
    check_pixel_limit(textures);
    for (std::size_t i = 0; i < textures.size(); ++i) {
        const Place place{input.path(), utf8_name(textures[i].file.path())};
        const std::string damage = error_of([&] {
            const TextureHeader header = read_texture_header(textures[i].file);
            if (header.can_decode) {
                static_cast<void>(decode_texture(textures[i].file));
            } else {
                job.add(rules::unchecked_texture.in(place, "troupe doesn't read the format of texture {}, which is {}",
                                                    i, header.format));
            }
        });
        if (!damage.empty()) {
            job.add(rules::damaged_texture.in(place, "texture {} can't be read: {}", i, damage));
        }
    }
}

void check_archives(Job& job) {
    job.check_each(job.inputs, [&](const Input& input) { check_archive(job, input); });
}

/// An archive in a PRS file gives its textures, as it would without the compression.
void extract_textures(Job& job) {
    for (const Input& input : job.inputs) {
        extract_members(job, input, within(input.path(), [&] {
                            const Unpacked archive = unpacked(input);
                            const Format* format = find_named(texture_formats(), archive.format);
                            return format != nullptr && format->container != nullptr
                                       ? format->container->list(archive.file, job.files)
                                       : prs_container.list(input, job.files);
                        }));
    }
}

/// By its name, with or without an extension, or else by its ID.
std::optional<std::size_t> texture_named(std::span<const Texture> textures, std::string_view name) {
    for (const std::string& wanted : {std::string(name), stem_of(name)}) {
        for (std::size_t i = 0; i < textures.size(); ++i) {
            if (equal_ignoring_case(textures[i].name, wanted)) {
                return i;
            }
        }
    }
    const std::optional<std::int64_t> id = parse_integer(name);
    return id && *id >= 0 && *id < std::ssize(textures) ? std::optional(static_cast<std::size_t>(*id)) : std::nullopt;
}

std::size_t require_texture(std::span<const Texture> textures, std::string_view name) {
    const std::optional<std::size_t> position = texture_named(textures, name);
    if (!position) {
        fail("{}", no_such("texture", name, names_in(textures)));
    }
    return *position;
}

std::vector<std::size_t> selected_textures(const Job& job, std::span<const Texture> textures) {
    std::set<std::size_t> selected;
    for (const std::string& name : job.options.all(option::select)) {
        selected.insert(require_texture(textures, name));
    }
    std::vector<std::size_t> all(textures.size());
    std::iota(all.begin(), all.end(), std::size_t{0});
    return selected.empty() ? all : std::vector(selected.begin(), selected.end());
}

std::vector<Texture> textures_to_convert(const Job& job, const Input& input) {
    std::vector<Texture> textures = textures_in(unpacked(input), job.files);
    check_pixel_limit(textures);
    fill_global_indices(textures, archive_name(input.path()));
    return textures;
}

void write_pack(Job& job, const Input& input, const std::string& folder) {
    const std::vector<Texture> textures = textures_to_convert(job, input);
    const std::vector<std::size_t> selected = selected_textures(job, textures);
    std::vector<Texture> listed;
    UniquePaths names;
    for (const std::size_t i : selected) {
        job.progress("Converting textures", listed.size(), selected.size());
        std::string name = safe_file_name(fmt::format("{}.png", trimmed(textures[i].name)));
        std::replace(name.begin(), name.end(), ',', '_');
        Texture png = within(texture_label(i, textures[i]), [&] { return as_png(textures[i], names.claim(name)); });
        job.write(join_path(folder, png.file.path()), png.file);
        job.report.json["textures"].push_back({{"id", i}, {"path", join_path(folder, png.file.path())}});
        png.file = File(png.file.path(), Bytes{});
        listed.push_back(std::move(png));
    }
    job.write(join_path(folder, pack_index_name), write_pack_index(listed));
    job.report.text += fmt::format(
        "{}: {}{}\n", printable(input.path()), counted(listed.size(), "texture"),
        listed.size() < textures.size() ? ". Only a mod's replacetex folder takes a part of an archive" : "");
}

void export_packs(Job& job) {
    UniquePaths folders;
    for (const Input& input : job.inputs) {
        within(input.path(), [&] {
            if (!input.in_folder.empty() && unpacked(input).format.empty()) {
                job.leave_out(std::span(&input, 1));
                return;
            }
            const std::string own = folders.claim(safe_file_name(archive_name(input.path())));
            write_pack(job, input, job.inputs.size() > 1 ? join_path(job.request.output, own) : job.request.output);
        });
    }
}

/// One texture becomes a PNG, a PVR or a GVR.
void export_texture(Job& job) {
    if (job.target == "png" && job.may_write_folder()) {
        export_packs(job);
        return;
    }
    const Input& input = job.inputs.front();
    within(input.path(), [&] {
        const std::vector<Texture> textures =
            input.format == "png" ? std::vector<Texture>{{"", File(name_of_file(input.path()), input.source())}}
                                  : textures_in(unpacked(input), job.files);
        const std::vector<std::size_t> selected = selected_textures(job, textures);
        if (selected.size() != 1) {
            fail_usage("there are {}; pick one with --select, or give a folder as -o",
                       counted(selected.size(), "texture"));
        }
        const Texture& texture = textures[selected.front()];
        job.write(job.request.output, within(texture_label(selected.front(), texture), [&] {
                      if (job.target == "png") {
                          return as_png(texture, "").file;
                      }
                      const Console console = job.target == pvr_format ? Console::dreamcast : Console::gamecube;
                      return write_console_texture(
                          {console, texture.global_index, for_console(texture.file, console, true).chunk}, "");
                  }));
    });
}

void write_archive(Job& job, const File& archive, bool is_packed) {
    job.write(job.request.output, is_packed ? File("", pack_prs(archive.read())) : archive);
}

/// `X.GVM.PRS` says what it holds. `X.PRS` holds the input as it is, or a PVM of a pack.
void convert_archive(Job& job) {
    const Input& input = job.inputs.front();
    within(input.path(), [&] {
        const Unpacked source = unpacked(input);
        const std::string inner = job.target == prs_format ? extension_of(stem_of(job.request.output)) : job.target;
        const bool is_named = inner == pvm_format || inner == gvm_format || inner == pvmx_format;
        const std::string_view unnamed = source.format == pack_format ? pvm_format : source.format;
        const std::string_view format = is_named ? inner : unnamed;
        const std::vector<Texture> textures = textures_to_convert(job, input);
        write_archive(job, format == source.format ? source.file : make_archive(format, textures, ""),
                      job.target == prs_format);
        job.report.text += fmt::format("{}: {}\n", printable(input.path()), counted(textures.size(), "texture"));
    });
}

std::vector<Change> texture_changes(Job& job, std::span<const Texture> textures, std::span<const Member> members) {
    const std::optional<std::string> as = job.options.get(option::as);
    std::vector<Input> pictures(job.inputs.begin() + 1, job.inputs.end());
    std::erase_if(pictures, [](const Input& input) { return input.format == pack_format && !input.in_folder.empty(); });
    if (as && pictures.size() != 1) {
        fail_usage("--as names the place of one picture, but there are {}", pictures.size());
    }
    std::vector<Change> changes;
    std::map<std::string, std::string> sources;
    for (const Input& picture : pictures) {
        const std::string name = as.value_or(name_of_file(picture.path()));
        const std::optional<std::size_t> id = texture_named(textures, name);
        const std::string place = id ? fmt::format("texture {}", *id) : lower_case(stem_of(name));
        if (const auto [other, is_new] = sources.emplace(place, picture.path()); !is_new) {
            fail_usage("{} and {} are both for one texture", other->second, picture.path());
        }
        if (!id) {
            job.add(rules::added_texture.in({picture.path()},
                                            "the archive had no texture {}, so it is added at the end{}",
                                            in_quotes(stem_of(name)), did_you_mean(stem_of(name), names_in(textures))));
        }
        changes.push_back({id ? &members[*id] : nullptr, id ? picture.path() : name, picture});
        job.report.text += fmt::format("{}: {}\n", printable(picture.path()),
                                       id ? "replaces " + texture_label(*id, textures[*id]) : "added");
    }
    return changes;
}

void put_textures(Job& job) {
    const Input& input = job.inputs.front();
    within(input.path(), [&] {
        const Unpacked archive = unpacked(input);
        const std::vector<Texture> textures = textures_in(archive, job.files);
        const std::vector<Member> members = texture_container.list(archive.file, job.files);
        const File rebuilt =
            texture_container.rebuild(archive.file, texture_changes(job, textures, members), job.files).front();
        write_archive(job, rebuilt,
                      job.target == prs_format || (input.format == prs_format && job.target != archive.format));
    });
}

} // namespace

std::vector<Row> texture_rows() {
    const Kinds& all = texture_kinds();
    const Kinds archives{pvm_format, gvm_format, pvmx_format, prs_format};
    return {
        {.verb = Verb::info,
         .does = "List the textures of an archive or a pack",
         .from = all,
         .run = describe_archives},
        {.verb = Verb::check, .does = "Check that every texture can be read", .from = all, .run = check_archives},
        {.verb = Verb::extract,
         .does = "Copy out an archive's textures as they are stored",
         .from = archives,
         .options = {option::select},
         .run = extract_textures},
        {.verb = Verb::put,
         .does = "Replace or add textures",
         .from = archives,
         .with = {anything},
         .count = Count::one,
         .options = {option::as},
         .run = put_textures},
        {.verb = Verb::convert,
         .does = "Make a texture pack: PNG pictures and index.txt",
         .from = all,
         .to = {a_folder},
         .options = {option::select},
         .run = export_packs},
        {.verb = Verb::convert,
         .does = "Export one texture",
         .from = all,
         .count = Count::one,
         .to = {"png", pvr_format, gvr_format},
         .options = {option::select},
         .run = export_texture},
        {.verb = Verb::convert,
         .does = "Make a texture of a picture",
         .from = {"png"},
         .count = Count::one,
         .to = {pvr_format, gvr_format},
         .run = export_texture},
        {.verb = Verb::convert,
         .does = "Make a texture archive, or add or remove PRS compression",
         .from = all,
         .count = Count::one,
         .to = archives,
         .run = convert_archive},
    };
}

} // namespace troupe::sonic::verbs
