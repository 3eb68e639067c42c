#pragma once

#include "job/container.hpp"
#include "job/job.hpp"

namespace troupe {

/// Writes out these members of an input, or those of them that `--select` names. With several archives, each gets
/// a folder of its own.
void extract_members(Job& job, const Input& archive, std::vector<Member> members);

/// For `Row::run`: the `extract` job of a Container.
template <const Container& Kind> void extract(Job& job) {
    for (const Input& archive : job.inputs) {
        extract_members(job, archive, within(archive.path(), [&] { return Kind.list(archive, job.files); }));
    }
}

} // namespace troupe
