#pragma once

#include <exception>
#include <string>
#include <string_view>
#include <utility>

namespace troupe {

/// Bad input. The message reads from the outside in: `file: member: place: cause`.
class Error : public std::exception {
public:
    explicit Error(std::string cause) : message_(std::move(cause)) {}

    [[nodiscard]] const char* what() const noexcept override { return message_.c_str(); }

    /// Puts the file or part that was being read in front, unless the message already opens with it.
    void add_context(std::string_view place);

private:
    std::string message_;
};

/// The request is at fault, not a file: a missing argument, say, or an option's value.
class UsageError : public Error {
public:
    using Error::Error;
};

/// The progress callback asked to stop.
class Cancelled : public std::exception {
public:
    [[nodiscard]] const char* what() const noexcept override { return "cancelled"; }
};

/// Runs `work`, and names `place` in any Error that it throws.
template <class Work> decltype(auto) within(std::string_view place, Work&& work) {
    try {
        return std::forward<Work>(work)();
    } catch (Error& error) {
        error.add_context(place);
        throw;
    }
}

} // namespace troupe
