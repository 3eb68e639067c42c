#pragma once

#include "job/job.hpp"
#include "jstudio/archive/package.hpp"
#include "jstudio/pikmin2/demos.hpp"
#include "jstudio/verbs/options.hpp"

/// What the verbs share: inputs opened through their wrappers, and options turned into a Setting.
namespace troupe::jstudio::verbs {

/// An input that is no JSON. One that only its extension identifies fails as its format's reader would.
[[nodiscard]] Package open_package(const Input& input);

/// Whether a user's word is a member's path, file name or ID.
[[nodiscard]] bool is_named(const Package& package, const Package::Part& part, std::string_view name);

/// The scenes and texts in a package: all, or those that `--select` names.
[[nodiscard]] std::vector<Package::Part> chosen_parts(const Job& job, const Package& package);

/// The only part with this format, or the one that `name` picks by path, file name or ID.
[[nodiscard]] Package::Part pick_part(const Package& package, std::string_view format,
                                      const std::optional<std::string>& name, std::string_view option);

/// Runs `work` on a part's content, and names the part in an Error.
template <class Work> auto with_part(const Package& package, const Package::Part& part, Work work) {
    return within(printable(part.name), [&] { return work(package.read(part)); });
}

/// A scene with where it came from.
struct OpenScene {
    Stb stb;
    std::string member;
    std::optional<std::vector<Resource>> resources;
};

/// The scene of a JSON file, an STB or an archive.
[[nodiscard]] OpenScene open_scene(const Job& job, const Input& input);
[[nodiscard]] OpenScene open_scene(const Package& package, const Package::Part& part);

/// What `--encoding` says about a text whose file doesn't say.
[[nodiscard]] Encoding assumed_encoding(const Job& job);

/// The text of a JSON file, a BMG or an archive.
[[nodiscard]] Bmg open_text(const Job& job, const Input& input);
[[nodiscard]] Bmg open_text(const Job& job, const Package& package, const Package::Part& part);

/// A note, if the text may be shown in the wrong encoding.
[[nodiscard]] Findings check_encoding(const Bmg& bmg);

/// One language of the game's messages.
struct Language {
    std::string path;
    Bmg text;
};

/// The options that say how scenes are played.
class Settings {
public:
    explicit Settings(Job& job);

    /// For a scene of this input. It borrows from this object.
    [[nodiscard]] Setting of(const Input& input, const OpenScene& scene) const;

    /// For no scene in particular.
    [[nodiscard]] Setting plain() const;

    /// Those of `--messages`, or else for `check` the `mesRes` files among the inputs. A Setting has the first.
    [[nodiscard]] const std::vector<Language>& languages() const { return languages_; }

private:
    Job& job_;
    std::vector<Language> languages_;
};

/// A list of scenes, or its JSON form: as a document, and as the game reads it.
[[nodiscard]] DemoList open_demo_list(const Input& input);
[[nodiscard]] File as_demos_txt(const Input& input);

/// The origin that `demos.txt` gives the input's scene, if that file was named.
[[nodiscard]] std::optional<Origin> origin_in_demos(Job& job, const Input& scene);

} // namespace troupe::jstudio::verbs
