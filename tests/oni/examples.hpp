#pragma once

#include "oni/templates/fields.hpp"
#include "support/support.hpp"

namespace troupe::oni {

[[nodiscard]] inline InstanceFile example(std::string_view name) {
    return read_instances(test::project_file(fmt::format("examples/oni/{}.oni", name)));
}

[[nodiscard]] inline InstanceFile reread(const FileSet& bytes) {
    return read_instances(File("x", bytes[0]), File("x.raw", bytes[1]), File("x.sep", bytes[2]));
}

[[nodiscard]] inline Instance& first_of(InstanceFile& file, std::string_view tag) {
    return *std::find_if(file.instances.begin(), file.instances.end(),
                         [&](const Instance& each) { return each.tag == tag; });
}

} // namespace troupe::oni
