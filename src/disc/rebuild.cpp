#include "disc/rebuild.hpp"

#include "core/bytes/byte_writer.hpp"
#include "core/bytes/pieces.hpp"
#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "disc/placement.hpp"
#include "disc/tables/tables.hpp"
#include "job/job.hpp"

#include <map>

namespace troupe::disc {
namespace {

/// Numbers as the console's tables hold them. ISO 9660 has each twice, once in each byte order.
Overlay fields_at(const Disc& disc, std::uint64_t offset, std::initializer_list<std::uint64_t> numbers) {
    ByteWriter out(disc.console == Console::gamecube ? Endian::big : Endian::little);
    for (const std::uint64_t number : numbers) {
        const auto field = narrow<std::uint32_t>(number, "a file's position or size");
        out.u32(field);
        if (disc.console == Console::ps2) {
            out.set_endian(Endian::big);
            out.u32(field);
            out.set_endian(Endian::little);
        }
    }
    return {offset - disc.base, File("", out.finish())};
}

Overlay record_of(const Disc& disc, const Placement& file) {
    const std::uint64_t record = file.entry->record;
    if (disc.console != Console::gamecube) {
        return fields_at(disc, record, {(file.data.offset - disc.base) / sector_bytes, file.data.size});
    }
    return record == gamecube_program_field ? fields_at(disc, record, {file.data.offset})
                                            : fields_at(disc, record, {file.data.offset, file.data.size});
}

/// A part of the GameCube's system area, less the fields that say where things lie.
Overlay fixed_part(const Replacement& part) {
    const Extent old = part.entry->data;
    if (part.entry->path == "sys/fst.bin") {
        fail("{}: troupe writes the disc's table of files itself. Leave this file out", part.content.path());
    }
    if (part.content.size() != old.size) {
        fail("{}: it has {}, but the disc's {} must keep its size of {}", part.content.path(),
             format_bytes(part.content.size()), part.entry->path, format_bytes(old.size));
    }
    const std::uint64_t size = old.offset == 0 ? gamecube_program_field : old.size;
    return {old.offset, part.content.slice(part.content.path(), 0, size), old};
}

/// On a disc that also lists its program as a file, both may have been written to one place.
void refuse_overlaps(std::span<const Overlay> overlays) {
    for (std::size_t i = 1; i < overlays.size(); ++i) {
        if (overlays[i].offset < overlays[i - 1].offset + overlays[i - 1].content.size()) {
            fail("{} and {} share their place on the disc, at {:#x}. Give only one of them",
                 printable(overlays[i - 1].content.path()), printable(overlays[i].content.path()), overlays[i].offset);
        }
    }
}

/// The GameCube's header, loader and program say how long they are, so a wrong one spoils the whole image.
void refuse_unreadable(const Disc& disc, const Rebuild& rebuild, std::span<const Replacement> replacements) {
    std::vector<std::string> parts;
    for (const Replacement& replacement : replacements) {
        const std::uint64_t offset = replacement.entry->data.offset;
        const auto holds = [&](const Extent& area) { return area.offset <= offset && offset < area.end(); };
        if (disc.console == Console::gamecube && std::any_of(disc.reserved.begin(), disc.reserved.end(), holds)) {
            parts.push_back(printable(replacement.content.path()));
        }
    }
    if (!parts.empty() && !error_of([&] { static_cast<void>(read_disc(rebuilt_image(disc, rebuild))); }).empty()) {
        fail("{}: the new disc couldn't be read with this in its system area. Check that it is the right file",
             joined(parts, ", "));
    }
}

} // namespace

Rebuild plan_rebuild(const Disc& disc, std::span<const Replacement> replacements) {
    Rebuild rebuild;
    std::map<const Entry*, File> contents;
    for (const Replacement& replacement : replacements) {
        if (replacement.entry->record == 0) {
            rebuild.overlays.push_back(fixed_part(replacement));
        } else {
            contents.emplace(replacement.entry, replacement.content);
        }
    }
    std::vector<Placement> files;
    for (const Entry& entry : disc.files) {
        if (const auto content = contents.find(&entry); content != contents.end()) {
            files.push_back({&entry, {entry.data.offset, content->second.size()}, true});
        } else if (entry.record != 0) {
            files.push_back({&entry, entry.data});
        }
    }
    rebuild.size = within(disc.image.plain.path(), [&] { return place_files(disc, files); });

    for (const Placement& file : files) {
        const Extent old = file.entry->data;
        const bool has_moved = file.data.offset != old.offset;
        rebuild.moved_files += has_moved ? 1 : 0;
        if (has_moved || file.data.size != old.size) {
            rebuild.overlays.push_back(record_of(disc, file));
        }
        if ((has_moved || file.is_changed) && file.data.size > 0) {
            rebuild.overlays.push_back({file.data.offset - disc.base,
                                        file.is_changed ? contents.at(file.entry) : disc.open(*file.entry), old,
                                        !file.is_changed});
        }
    }
    if (disc.console == Console::ps2 && rebuild.size > disc.image.plain.size()) {
        rebuild.overlays.push_back(fields_at(disc, iso9660_sector_count_field, {rebuild.size / sector_bytes}));
    }
    std::sort(rebuild.overlays.begin(), rebuild.overlays.end(),
              [](const Overlay& a, const Overlay& b) { return a.offset < b.offset; });
    refuse_overlaps(rebuild.overlays);
    refuse_unreadable(disc, rebuild, replacements);
    return rebuild;
}

std::vector<Extent> untouched_ranges(const Disc& disc, const Rebuild& rebuild) {
    const std::uint64_t old_size = disc.image.plain.size() - disc.base;
    std::vector<Extent> ranges;
    std::uint64_t from = 0;
    const auto add_up_to = [&](std::uint64_t end) {
        if (from < std::min(end, old_size)) {
            ranges.push_back({from, std::min(end, old_size) - from});
        }
    };
    for (const Overlay& overlay : rebuild.overlays) {
        add_up_to(overlay.offset);
        from = overlay.offset + overlay.content.size();
    }
    add_up_to(rebuild.size);
    return ranges;
}

File rebuilt_image(const Disc& disc, const Rebuild& rebuild) {
    const File& old = disc.image.plain;
    Pieces pieces;
    const auto keep_up_to = [&](std::uint64_t end) {
        if (const std::uint64_t kept_end = std::min(end, old.size() - disc.base); pieces.size() < kept_end) {
            pieces.append(old, disc.base + pieces.size(), kept_end - pieces.size());
        }
        pieces.append_zeros(end - pieces.size());
    };
    for (const Overlay& overlay : rebuild.overlays) {
        keep_up_to(overlay.offset);
        pieces.append(overlay.content);
    }
    keep_up_to(rebuild.size);
    return pieces.file(old.path());
}

} // namespace troupe::disc
