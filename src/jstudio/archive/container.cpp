#include "jstudio/archive/container.hpp"

#include "core/bytes/bits.hpp"
#include "core/bytes/pieces.hpp"
#include "core/fail.hpp"
#include "core/paths.hpp"
#include "core/text/text.hpp"
#include "jstudio/archive/package.hpp"

namespace troupe::jstudio {
namespace {

std::vector<Member> list_parts(const File& file, const FileStore& /*files*/) {
    const auto package = std::make_shared<const Package>(file.read());
    if (!package->rarc && !package->yaz0) {
        fail("at 0x0: expected \"RARC\" or \"Yaz0\", but found {}", in_quotes(as_text(file.head(4))));
    }
    std::vector<Member> members;
    for (const Package::Part& part : package->parts()) {
        if (!package->rarc) {
            const std::string name =
                fmt::format("{}.{}", stem_of(file.path()), part.format.empty() ? "bin" : part.format);
            return {{name, std::nullopt, {name}, File(name, package->bare), true}};
        }
        const std::vector<std::string_view> path = split(part.name, '/');
        members.push_back(
            {part.name,
             package->rarc->entries[part.entry].id,
             {path.begin(), path.end()},
             lazy_file(part.name, [package, entry = part.entry] { return package->rarc->entries[entry].data; })});
    }
    return members;
}

void apply_change(Package& package, const Change& change) {
    if (!package.rarc && change.member == nullptr) {
        fail("it holds one compressed file and no archive, so {} can't be added", in_quotes(change.path));
    }
    const std::vector<Package::Part> parts = package.parts();
    const auto part = std::find_if(parts.begin(), parts.end(), [&](const Package::Part& each) {
        return !package.rarc || (change.member != nullptr && each.name == change.member->name);
    });
    if (part == parts.end()) {
        put_file(*package.rarc, change.path, change.content.read());
    } else if (package.rarc && change.content.starts_with("Yaz0")) {
        set_data(package.rarc->entries[part->entry], change.content.read());
    } else {
        package.replace(*part, change.content.read());
    }
}

std::vector<File> rebuild_with_parts(const File& file, std::span<const Change> changes, const FileStore& /*files*/) {
    const Package before(file.read());
    Package package = before;
    for (const Change& change : changes) {
        apply_change(package, change);
    }
    // Other tools pack differently from Nintendo's. Where nothing inside has changed, their bytes stay.
    return {package == before ? file : File(file.path(), package.write())};
}

} // namespace

const Container package_container{list_parts, rebuild_with_parts};

} // namespace troupe::jstudio
