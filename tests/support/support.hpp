#pragma once

#include "troupe/core/error.hpp"
#include "troupe/core/file.hpp"
#include "troupe/core/finding.hpp"

#include <gtest/gtest.h>

#include <functional>

/// Skips the test where the real game files are absent. In CI, that fails it.
#define REQUIRE_SAMPLES()                                                                                              \
    if (!troupe::test::have_samples()) {                                                                               \
        ASSERT_FALSE(troupe::test::in_ci()) << "the samples are missing: " << troupe::test::sample_path("");           \
        GTEST_SKIP() << "no samples in " << troupe::test::sample_path("");                                             \
    }

namespace troupe::test {

[[nodiscard]] bool have_samples();
[[nodiscard]] bool in_ci();

/// A path below `TROUPE_SAMPLES`, or below `../shared/samples` beside the checkout.
[[nodiscard]] std::string sample_path(std::string_view relative);
[[nodiscard]] File sample(std::string_view relative);

/// The sorted paths, as `sample` takes them, of the files below a folder with one of these lower-case extensions.
[[nodiscard]] std::vector<std::string> samples_in(std::string_view folder,
                                                  std::initializer_list<std::string_view> extensions);

/// A file of the checkout, such as `examples/sonic/cues.json`.
[[nodiscard]] File project_file(std::string_view relative);

[[nodiscard]] File text_file(std::string path, std::string_view text);

/// Passes if `work` throws an Error whose message holds `expected`.
[[nodiscard]] testing::AssertionResult fails_with(std::string_view expected, const std::function<void()>& work);

[[nodiscard]] std::vector<std::string> codes_of(const Findings& findings);

} // namespace troupe::test
