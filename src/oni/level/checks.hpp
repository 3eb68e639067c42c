#pragma once

#include "oni/level/archive.hpp"
#include "oni/rules.hpp"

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
    template <class... Args>
    void add(const Rule& rule, std::string_view pointer, fmt::format_string<Args...> message, Args&&... args) const {
        findings.push_back(
            rule.at(fmt::format("/instances/{}{}", index, pointer), message, std::forward<Args>(args)...));
    }

    /// Runs a reader, and makes a finding of its refusal.
    void attempt(const Rule& rule, std::string_view pointer, std::string_view effect,
                 const std::function<void()>& read) const;
};

void check_tram(const Subject& subject);

/// One note on the instances, counted by tag, of which only the sizes and links were checked.
[[nodiscard]] Findings note_unchecked(const std::map<std::string, std::size_t>& tags);

/// A level's name index and template table, which aren't part of its InstanceFile.
[[nodiscard]] Findings check_tables(const Archive& level);

} // namespace troupe::oni
