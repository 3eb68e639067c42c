#include "core/bytes/bits.hpp"
#include "core/bytes/compare.hpp"
#include "core/bytes/pieces.hpp"
#include "disc/patch/patch.hpp"
#include "support/fuzz.hpp"

namespace troupe::fuzz {
namespace {

void ignore_progress(std::uint64_t /*done*/, std::uint64_t /*total*/) {}

/// A small compressed image may stand for gigabytes.
constexpr std::size_t most_read = 1U << 20U;

/// The Xbox's and the PS2's descriptors lie further in than an input may be long. One that opens the input goes
/// there.
File as_image(ByteView input) {
    const std::string_view text = as_text(input);
    Pieces image;
    image.append_zeros(text.starts_with("MICROSOFT") ? 0x10000 : text.starts_with("\1CD001") ? 0x8000 : 0);
    image.append(as_file(input));
    return image.file("input");
}

void disc_image(ByteView input) {
    static_cast<void>(disc::is_disc(as_image(input)));
    const auto read = accepted([&] { return disc::read_disc(as_image(input)); });
    if (!read) {
        return;
    }
    require(disc::free_bytes(*read) <= read->capacity, "the free space is within the disc");
    const auto is_whole = accepted([&] {
        static_cast<void>(disc::scrubbing_of(*read));
        return read->image.plain.head(most_read).size() == read->image.plain.size();
    });
    if (!is_whole.value_or(false) || read->files.empty()) {
        return;
    }
    const std::size_t chosen = input.size() % read->files.size();
    const std::vector<disc::Replacement> changes{{&read->files[chosen], as_file(input)}};
    const auto rebuild = accepted([&] { return disc::plan_rebuild(*read, changes); });
    if (!rebuild || rebuild->size > 4 * most_read) {
        return;
    }
    const File image = disc::rebuilt_image(*read, *rebuild);
    const disc::Vcdiff patch = disc::read_patch(disc::make_patch(*read, *rebuild, ignore_progress));
    require(have_same_bytes(disc::apply_patch(*read, patch, ignore_progress), image),
            "the patch makes the rebuilt image");
    if (read->files[chosen].path.starts_with("files/")) {
        const disc::Disc again = disc::read_disc(image);
        require(have_same_bytes(again.open(again.files.at(chosen)), changes[0].content), "the file reads back");
    }
}

void vcdiff(ByteView input) {
    const File file = as_file(input);
    const auto patch = accepted([&] { return disc::read_patch(file); });
    if (patch && patch->target_bytes() <= most_read) {
        Pieces source;
        source.append(file);
        source.append_zeros(most_read);
        static_cast<void>(accepted([&] { return disc::first_misfit(*patch, source.file(""), ignore_progress); }));
    }

    const File old = file.slice("old", 0, input.size() / 2);
    const File fresh = file.slice("new", input.size() / 3, input.size() - input.size() / 3);
    if (fresh.size() > 0) {
        const File made = disc::write_vcdiff(fresh, disc::find_copies(old, fresh), "", ignore_progress);
        require(have_same_bytes(disc::apply_vcdiff(disc::read_vcdiff(made), old), fresh), "a patch applies");
    }
}

} // namespace

std::vector<Target> targets() {
    return {{"disc_image", disc_image}, {"vcdiff", vcdiff}};
}

} // namespace troupe::fuzz
