#include "disc/output/game_output.hpp"
#include "disc/rules.hpp"
#include "disc/verbs/verbs.hpp"

namespace troupe::disc::verbs {

void convert(Job& job) {
    refuse_unwritable(job);
    const Disc disc = read_disc(job.inputs.front());
    if (disc.image.lacks_blocks) {
        job.report.findings.push_back(rules::scrubbed.as(Severity::note)
                                          .in({disc.image.plain.path()},
                                              "this image is scrubbed: {}. They are zeros in the ISO",
                                              scrubbing_of(disc)));
    }
    job.write(job.request.output, disc.image.plain);
}

} // namespace troupe::disc::verbs
