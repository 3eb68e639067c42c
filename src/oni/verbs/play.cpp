#include "oni/body/character.hpp"
#include "oni/templates/fields.hpp"
#include "oni/verbs/options.hpp"
#include "oni/verbs/verbs.hpp"

namespace troupe::oni::verbs {
namespace {

const Entry& choose_animation(const Library& library, std::span<const Entry* const> selected) {
    for (const Entry* entry : selected) {
        if (entry->tag() == "TRAM") {
            return *entry;
        }
    }
    std::vector<const Entry*> given = library.given({"TRAM"});
    const auto is_loose = [](const Entry* entry) { return entry->origin != Entry::Origin::named_file; };
    if (!std::all_of(given.begin(), given.end(), is_loose)) {
        std::erase_if(given, is_loose);
    }
    if (given.empty()) {
        fail_usage("there is no animation to play: troupe play BODY ANIMATION, or --select TRAM…");
    }
    if (given.size() > 1) {
        fail_usage("there are {} animations; pick one with --select, such as {}", given.size(),
                   printable(given.front()->name));
    }
    return *given.front();
}

} // namespace

Take play(Job& job) {
    Library library(job, job.inputs);
    const std::vector<const Entry*> selected = library.selected();
    const Entry& subject = choose_body(library, selected);
    const InstanceFile file = library.gather(std::array{&subject}, {"TRBS", "TRCM", "TRGA", "TRTA", "TRIA", "M3GM"});
    const Body body = within(subject.path, [&] { return read_body(file, body_index(file)); });

    const Entry& animation = choose_animation(library, selected);
    std::optional<Asset> overlay;
    if (const std::optional<std::string> given = job.options.get(option::overlay)) {
        overlay = library.open_file_or_name(*given, "TRAM");
        if (!has_flag(overlay->subject(), "Overlay")) {
            fail("{}: this is no overlay: its flags lack Overlay", printable(*given));
        }
    }
    return within(animation.path, [&] {
        return oni::play(body, animation.open().renamed().instances.front(), overlay ? &overlay->subject() : nullptr);
    });
}

} // namespace troupe::oni::verbs
