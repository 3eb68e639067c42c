#pragma once

#include "oni/level/archive.hpp"

#include <functional>

/// `check`, type by type.
namespace troupe::oni {

/// One instance under check, and where its findings go.
struct Subject {
    const InstanceFile& file;
    std::size_t index;
    Findings& findings;

    [[nodiscard]] const Instance& instance() const { return file.instances[index]; }

    /// `pointer` lies below the instance.
    void add(Severity severity, std::string_view code, std::string_view pointer, std::string message,
             std::string_view fix) const;

    /// Runs a reader, and makes an error finding of its refusal. Returns whether it passed.
    bool attempt(std::string_view code, std::string_view pointer, std::string_view effect, std::string_view fix,
                 const std::function<void()>& read) const;
};

void check_tram(const Subject& subject);

/// A level's name index and template table, which aren't part of its InstanceFile.
[[nodiscard]] Findings check_tables(const Archive& level);

} // namespace troupe::oni
