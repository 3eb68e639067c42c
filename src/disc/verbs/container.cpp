#include "disc/rebuild.hpp"
#include "disc/verbs/verbs.hpp"

namespace troupe::disc::verbs {
namespace {

std::vector<Member> list_disc(const File& image, const FileStore& /*files*/) {
    const Disc disc = read_disc(image);
    std::vector<Member> members;
    members.reserve(disc.files.size());
    for (const Entry& file : disc.files) {
        const std::vector<std::string_view> parts = split(file.path, '/');
        members.push_back({.name = file.path, .path = {parts.begin(), parts.end()}, .file = disc.open(file)});
    }
    return members;
}

std::vector<File> rebuild_disc(const File& image, std::span<const Change> changes, const FileStore& /*files*/) {
    const Disc disc = read_disc(image);
    if (disc.image.is_compressed()) {
        fail("{}: troupe can't write into a compressed image. Make a plain one with `troupe convert GAME -o game.iso`, "
             "or write a new image with `troupe put GAME FILES -o new.iso`",
             image.path());
    }
    std::vector<Replacement> replacements;
    for (const Change& change : changes) {
        const auto entry = std::find_if(disc.files.begin(), disc.files.end(), [&](const Entry& file) {
            return change.member != nullptr && file.path == change.member->name;
        });
        if (entry == disc.files.end()) {
            fail("{}: the disc has no file {}, and troupe can only replace a disc's files", image.path(),
                 in_quotes(change.path));
        }
        replacements.push_back({&*entry, change.content});
    }
    return {rebuilt_image(disc, plan_rebuild(disc, replacements))};
}

} // namespace

const Container container{list_disc, rebuild_disc, true};

} // namespace troupe::disc::verbs
