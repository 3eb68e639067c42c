#pragma once

#include "oni/body/character.hpp"
#include "oni/verbs/options.hpp"

/// Which of the files at hand a job works on.
namespace troupe::oni::verbs {

/// What `--select` names or, without it, everything that was given. Of two with one name, the first counts.
[[nodiscard]] std::vector<const Entry*> chosen_entries(Job& job, Library& library);

/// `--base`, and then the Oni files among the inputs.
[[nodiscard]] Library base_library(const Job& job);

/// The body that an option names: as a file, which has its own neighbours, or by its name in `library`.
class NamedBody {
public:
    NamedBody(const Job& job, Library& others, const std::string& text);

    std::unique_ptr<Library> own;
    Library& library;
    const Entry& entry;
};

/// The skeleton and meshes of an ONCC, TRBS or TRCM.
[[nodiscard]] Body load_body(Library& library, const Entry& subject);

/// The selected animation, or the only one. Of a throw's two, it is the thrower's.
[[nodiscard]] const Entry& choose_animation(const Library& library, std::span<const Entry* const> selected,
                                            bool is_throw);

/// The animation that the victim of this throw plays: among the inputs, in the thrower's collection, or beside them.
[[nodiscard]] const Entry& choose_target(Library& library, const Entry& thrower, const Asset& source);

/// Null if there is none with the type that the throw names.
[[nodiscard]] const Entry* find_target(Library& library, const Asset& source, std::vector<const Entry*> candidates);

} // namespace troupe::oni::verbs
