#pragma once

#include "oni/templates/fields.hpp"
#include "oni/templates/fields_json.hpp"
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

/// An instance with the fields of a JSON object.
[[nodiscard]] inline Instance made(const std::string& name, std::string_view fields = "{}") {
    Instance instance = new_instance(name.substr(0, 4), name);
    set_fields(instance, parse_json(fields));
    return instance;
}

/// Passes if one of the findings has `expected` in its message.
[[nodiscard]] inline testing::AssertionResult says(const Findings& findings, std::string_view expected) {
    testing::AssertionResult result = testing::AssertionFailure() << "none says: " << expected;
    for (const Finding& finding : findings) {
        if (finding.message.find(expected) != std::string::npos) {
            return testing::AssertionSuccess();
        }
        result << '\n' << finding.message;
    }
    return result;
}

} // namespace troupe::oni
