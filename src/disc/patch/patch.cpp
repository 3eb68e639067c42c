#include "disc/patch/patch.hpp"

#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "disc/placement.hpp"

#include <algorithm>

namespace troupe::disc {
namespace {

constexpr std::string_view bps_magic = "BPS1";

/// The comment has four lines: this, the sizes of the source and of the target, and the release.
constexpr std::string_view label_schema = "troupe.patch 1";

/// xdelta3 would take a comment with slashes for the names of its files.
std::string label_text(const Release& release) {
    std::string text = to_string(release);
    std::replace_if(
        text.begin(), text.end(), [](char c) { return c == '/' || c == '\n'; }, ' ');
    return text;
}

std::vector<Copy> copies_for(const Disc& disc, const Rebuild& rebuild) {
    std::vector<Copy> copies;
    for (const Extent& range : untouched_ranges(disc, rebuild)) {
        copies.push_back({range.offset, disc.base + range.offset, range.size});
    }
    for (const Overlay& overlay : rebuild.overlays) {
        const Extent origin = overlay.origin;
        if (overlay.is_kept) {
            copies.push_back({overlay.offset, origin.offset, origin.size});
        } else if (origin.size > 0) {
            const File old = disc.image.plain.slice(disc.image.plain.path(), origin.offset, origin.size);
            for (const Copy& copy : find_copies(old, overlay.content)) {
                copies.push_back({overlay.offset + copy.to, origin.offset + copy.from, copy.size});
            }
        }
    }
    std::sort(copies.begin(), copies.end(), [](const Copy& a, const Copy& b) { return a.to < b.to; });
    return copies;
}

[[noreturn]] void refuse_misfit(const Disc& disc, const Vcdiff& patch, std::uint64_t offset) {
    const std::optional<PatchLabel> label = label_of(patch);
    const std::string scrubbing = scrubbing_of(disc);
    std::string cause = "The patch is for another release or another copy of the game, the image is patched already, "
                        "or one of the two files is damaged";
    if (!scrubbing.empty()) {
        cause = fmt::format("The image is not the whole disc: {}. Use a full copy of the disc", scrubbing);
    } else if (label && label->source_bytes != disc.image.plain.size()) {
        cause = fmt::format("The patch is for an image of {}, but this one has {}", format_bytes(label->source_bytes),
                            format_bytes(disc.image.plain.size()));
    }
    fail("{}: this patch doesn't fit {}: the result is wrong in the part that starts at {:#x}. {}. Nothing was written",
         patch.file.path(), disc.image.plain.path(), offset, cause);
}

} // namespace

std::optional<PatchLabel> label_of(const Vcdiff& patch) {
    const std::vector<std::string_view> lines = split(patch.comment, '\n');
    if (lines.size() < 4 || lines[0] != label_schema) {
        return std::nullopt;
    }
    const auto size = [](std::string_view line) { return static_cast<std::uint64_t>(parse_integer(line).value_or(0)); };
    return PatchLabel{std::string(lines[3]), size(lines[1]), size(lines[2])};
}

bool is_patch(const File& file) {
    return is_vcdiff(file) || file.starts_with(bps_magic);
}

Vcdiff read_patch(const File& file) {
    if (file.starts_with(bps_magic)) {
        fail("{}: this is a BPS patch, which troupe can't read. Apply it to the plain image with Flips", file.path());
    }
    Vcdiff patch = read_vcdiff(file);
    if (const std::optional<PatchLabel> label = label_of(patch); label && label->target_bytes != patch.target_bytes()) {
        fail("{}: the patch is cut short: it ends at {:#x}, and makes only {} of {}. Download it again", file.path(),
             file.size(), format_bytes(patch.target_bytes()), format_bytes(label->target_bytes));
    }
    return patch;
}

File make_patch(const Disc& disc, const Rebuild& rebuild, const OnProgress& on_progress) {
    const std::string comment =
        fmt::format("{}\n{}\n{}\n{}", label_schema, disc.image.plain.size(), rebuild.size, label_text(disc.release));
    return write_vcdiff(rebuilt_image(disc, rebuild), copies_for(disc, rebuild), comment, on_progress);
}

File apply_patch(const Disc& disc, const Vcdiff& patch, const OnProgress& on_progress) {
    const File& source = disc.image.plain;
    // Only the ID, region and numbers count, since a later troupe may show the title in another way.
    const auto details = [](const std::string& release) { return release.substr(release.rfind('(') + 1); };
    const std::optional<PatchLabel> label = label_of(patch);
    if (label && details(label->release) != details(label_text(disc.release))) {
        fail("{}: this patch is for another release. It needs {}, but {} is {}. Nothing was written", patch.file.path(),
             printable(label->release), source.path(), printable(to_string(disc.release)));
    }
    if (const std::optional<std::uint64_t> offset = first_misfit(patch, source, on_progress)) {
        refuse_misfit(disc, patch, *offset);
    }
    return apply_vcdiff(patch, source);
}

} // namespace troupe::disc
