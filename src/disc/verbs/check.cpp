#include "disc/output/game_output.hpp"
#include "disc/patch/patch.hpp"
#include "disc/verbs/verbs.hpp"

namespace troupe::disc::verbs {
namespace {

void unpack_all(const Job& job, const File& image) {
    constexpr std::uint64_t step = 2U << 20U;
    const OnProgress report = progress_of(job, "Reading the disc");
    for (std::uint64_t at = 0; at < image.size(); at += step) {
        report(at, image.size());
        static_cast<void>(image.read(at, std::min(step, image.size() - at)));
    }
}

} // namespace

void check(Job& job) {
    job.check_each(job.inputs, [&](const Input& input) {
        if (input.format == patch_format) {
            static_cast<void>(read_patch(input));
        } else if (const Disc disc = read_disc(input); disc.image.is_compressed()) {
            unpack_all(job, disc.image.plain);
        }
    });
}

} // namespace troupe::disc::verbs
