#include "oni/motion/throws.hpp"
#include "oni/templates/fields.hpp"
#include "oni/verbs/choices.hpp"
#include "oni/verbs/verbs.hpp"

namespace troupe::oni::verbs {
namespace {

bool links_directly(const InstanceFile& previous, const std::string& name) {
    const std::vector<LinkSite> links = links_of(previous.instances.front());
    return std::any_of(links.begin(), links.end(),
                       [&](const LinkSite& site) { return name_behind(previous, site.link) == name; });
}

} // namespace

Take play(Job& job) {
    Library library(job, job.inputs);
    const std::vector<const Entry*> selected = library.selected();
    const Entry& subject = choose_body(library, selected);
    const Body body = load_body(library, subject);
    const std::optional<std::string> victim = job.options.get(option::victim);
    const Entry& entry = choose_animation(library, selected, victim.has_value());
    const Asset move{entry.name, entry.open().renamed()};

    Staging staging;
    Asset overlay;
    if (const std::optional<std::string> given = job.options.get(option::overlay)) {
        overlay = library.open_file_or_name(*given, "TRAM");
        staging.overlay = &overlay.subject();
        if (!has_flag(overlay.subject(), "Overlay")) {
            fail("{}: this is no overlay, because it doesn't have the flag Overlay", printable(*given));
        }
    }
    InstanceFile previous;
    if (const std::optional<std::string> given = job.options.get(option::after)) {
        previous = library.open_file_or_name(*given, "TRAM").renamed();
        staging.previous = &previous.instances.front();
        staging.follows_directly = links_directly(previous, move.name);
    }
    if (!victim) {
        return within(entry.path, [&] { return oni::play(body, move.subject(), staging); });
    }
    const InstanceFile target = choose_target(library, subject, move).open().renamed();
    Body other = body;
    if (!victim->empty()) {
        const NamedBody named(job, library, *victim);
        other = load_body(named.library, named.entry);
    }
    return within(entry.path,
                  [&] { return play_throw(body, move.subject(), staging, other, target.instances.front()); });
}

} // namespace troupe::oni::verbs
