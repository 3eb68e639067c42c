#include "disc/patch/patch.hpp"
#include "disc/placement.hpp"
#include "disc/verbs/verbs.hpp"

namespace troupe::disc::verbs {
namespace {

using Rows = std::vector<std::vector<std::string>>;

/// A real disc has thousands of files, so a long list shows only its start.
std::string list_of_files(const Disc& disc) {
    constexpr std::size_t most_listed = 60;
    Rows rows{{"file", "bytes"}};
    for (const Entry& file : std::span(disc.files).first(std::min(disc.files.size(), most_listed))) {
        rows.push_back({file.path, std::to_string(file.data.size)});
    }
    const std::size_t rest = disc.files.size() + 1 - rows.size();
    return format_table(rows) + (rest > 0 ? fmt::format("  and {} more; --json lists them all\n", rest) : "");
}

void describe_disc(Job& job, const Input& input) {
    const Disc disc = read_disc(input);
    const Release& release = disc.release;
    const std::string scrubbing = scrubbing_of(disc);
    const std::uint64_t free = free_bytes(disc);
    Rows rows{{"game", release.title},
              {"ID", release.id},
              {"region", release.region},
              {"revision", release.revision > 0 ? std::to_string(release.revision) : ""},
              {"disc", release.number > 1 ? std::to_string(release.number) : ""},
              {"image", fmt::format("{}, {}", disc.image.storage, format_bytes(disc.image.plain.size()))},
              {"free space", fmt::format("{}, of {} on a full disc", format_bytes(free), format_bytes(disc.capacity))},
              {"scrubbed", scrubbing}};
    std::erase_if(rows, [](const std::vector<std::string>& row) { return row.back().empty(); });

    Json files = Json::array();
    for (const Entry& file : disc.files) {
        files.push_back({{"path", file.path}, {"offset", file.data.offset}, {"size", file.data.size}});
    }
    job.describe(input,
                 fmt::format("{} disc image\n{}\n{}", title_of(disc.console), format_table(rows), list_of_files(disc)),
                 {{"title", text_or_null(release.title)},
                  {"id", text_or_null(release.id)},
                  {"region", text_or_null(release.region)},
                  {"revision", release.revision},
                  {"disc", release.number},
                  {"console", lower_case(title_of(disc.console))},
                  {"storage", lower_case(disc.image.storage)},
                  {"image_bytes", disc.image.plain.size()},
                  {"capacity_bytes", disc.capacity},
                  {"free_bytes", free},
                  {"scrubbed", !scrubbing.empty()},
                  {"members", std::move(files)}});
}

void describe_patch(Job& job, const Input& input) {
    const Vcdiff patch = read_patch(input);
    const std::optional<PatchLabel> label = label_of(patch);
    const Rows rows{{"for", label ? printable(label->release) : "the patch doesn't say which game"},
                    {"makes", fmt::format("an image of {}", format_bytes(patch.target_bytes()))}};
    job.describe(input, "xdelta patch\n" + format_table(rows),
                 {{"release", label ? Json(printable(label->release)) : Json()},
                  {"source_bytes", label ? Json(label->source_bytes) : Json()},
                  {"image_bytes", patch.target_bytes()}});
}

} // namespace

void info(Job& job) {
    for (const Input& input : job.inputs) {
        (input.format == disc_format ? describe_disc : describe_patch)(job, input);
    }
}

} // namespace troupe::disc::verbs
