#include "oni/verbs/choices.hpp"

#include "core/paths.hpp"
#include "oni/level/instances_json.hpp"
#include "oni/level/names.hpp"
#include "oni/motion/throws.hpp"
#include "oni/rules.hpp"
#include "oni/templates/fields.hpp"
#include "oni/verbs/outputs.hpp"

namespace troupe::oni::verbs {
namespace {

bool has_throw(const Entry* entry) {
    return entry->tag() == "TRAM" && throw_of(entry->open().subject());
}

} // namespace

std::vector<const Entry*> chosen_entries(Job& job, Library& library) {
    std::vector<const Entry*> entries = library.selected();
    if (!entries.empty()) {
        return entries;
    }
    for (const Entry& entry : library.given()) {
        const Entry* first = library.find(entry.name);
        if (first == &entry) {
            entries.push_back(&entry);
        } else if (is_package_output(job) && entry.origin == Entry::Origin::folder && first->origin == entry.origin) {
            fail("{} and {} have the same name, and a package can hold only one of them. Remove one", first->path,
                 entry.path);
        } else {
            job.report.findings.push_back(
                rules::shadowed_name.in({entry.path}, "{} is left out, because {} has that name too and comes first",
                                        printable(entry.name), printable(first->path)));
        }
    }
    return entries;
}

Library base_library(const Job& job) {
    std::vector<Input> inputs;
    if (job.base) {
        inputs.push_back(*job.base);
    } else if (const std::optional<std::string> folder = job.options.get(option::base)) {
        for (const std::string& path : job.files.list(*folder, true)) {
            if (const std::string type = extension_of(path);
                type == "oni" || type == "dat" || type == "xml" || type == "json") {
                inputs.push_back(job.open(path));
                inputs.back().in_folder = path;
            }
        }
    }
    std::copy_if(job.inputs.begin(), job.inputs.end(), std::back_inserter(inputs),
                 [](const Input& input) { return input.format != collada_format; });
    return {job, inputs, Collada::without_motion};
}

NamedBody::NamedBody(const Job& job, Library& others, const std::string& text)
    : own(text.find('.') != std::string::npos || job.files.find(text)
              ? std::make_unique<Library>(job, std::array{job.open(text)})
              : nullptr),
      library(own ? *own : others), entry(within(printable(text), [&]() -> const Entry& {
          const std::vector<const Entry*> named =
              own ? std::vector<const Entry*>() : std::vector{&library.select(text)};
          if (!own && named[0]->tag() != "ONCC" && !is_body_name(named[0]->name)) {
              fail("this is not a body. Give an ONCC, a TRBS or a TRCM");
          }
          return choose_body(library, named);
      })) {}

Body load_body(Library& library, const Entry& subject) {
    const InstanceFile file = library.gather(std::array{&subject}, {"TRBS", "TRCM", "TRGA", "TRTA", "TRIA", "M3GM"});
    return within(subject.path, [&] { return read_body(file, body_index(file)); });
}

const Entry& choose_animation(const Library& library, std::span<const Entry* const> selected, bool is_throw) {
    std::vector<const Entry*> given(selected.begin(), selected.end());
    std::erase_if(given, [](const Entry* entry) { return entry->tag() != "TRAM"; });
    const bool is_selected = !given.empty();
    given = is_selected ? given : library.given({"TRAM"});
    const auto keep_any = [&](const std::function<bool(const Entry*)>& is_wanted) {
        if (std::any_of(given.begin(), given.end(), is_wanted)) {
            std::erase_if(given, std::not_fn(is_wanted));
        }
    };
    keep_any([&](const Entry* entry) { return is_selected || entry->origin == Entry::Origin::named_file; });
    keep_any([&](const Entry* entry) { return !is_throw || has_throw(entry); });
    if (given.empty()) {
        fail_usage("there is no animation. Give a TRAM file after the body, or choose one with --select");
    }
    if (given.size() > 1 && !is_selected) {
        fail_usage("there are {} animations; pick one with --select, such as {}", given.size(),
                   printable(given.front()->name));
    }
    if (is_throw && !has_throw(given.front())) {
        fail("{}: {} is not a throw, so it has no victim", given.front()->path, printable(given.front()->name));
    }
    return *given.front();
}

const Entry* find_target(Library& library, const Asset& source, std::vector<const Entry*> candidates) {
    const std::optional<ThrowPart> part = throw_of(source.subject());
    // A new throw has no types yet, and so would pass for its own victim.
    std::erase_if(candidates, [&](const Entry* each) { return each == nullptr || each->name == source.name; });
    if (const Entry* partner = library.find(source.name + "_tgt")) {
        candidates.insert(std::find_if(candidates.begin(), candidates.end(),
                                       [](const Entry* each) { return each->origin != Entry::Origin::named_file; }),
                          partner);
    }
    for (const Entry* candidate : candidates) {
        if (part && integer_of(candidate->open().subject(), "type") == part->target_type) {
            return candidate;
        }
    }
    return nullptr;
}

const Entry& choose_target(Library& library, const Entry& thrower, const Asset& source) {
    std::vector<const Entry*> candidates = library.given({"TRAM"});
    std::erase_if(candidates, [](const Entry* entry) { return entry->origin != Entry::Origin::named_file; });
    for (const Instance& instance : library.gather(std::array{&thrower}, {"TRAC"}).instances) {
        candidates.push_back(instance.tag == "TRAM" ? library.find(instance.name) : nullptr);
    }
    for (const Entry* entry : library.given({"TRAM"})) {
        candidates.push_back(entry);
    }
    const Entry* target = find_target(library, source, std::move(candidates));
    if (target == nullptr) {
        fail("{}: its victim needs an animation of type {}, and none was found. Add that TRAM file to the command",
             printable(source.name), type_name(throw_of(source.subject()).value().target_type));
    }
    return *target;
}

} // namespace troupe::oni::verbs
