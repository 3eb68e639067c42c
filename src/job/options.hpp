#pragma once

#include "core/text/names.hpp"
#include "troupe/core/request.hpp"

namespace troupe {

enum class Arity { flag, one, many, optional };

struct Range {
    double least = 0;
    double most = 0;
};

/// These throw a UsageError that names the option.
[[nodiscard]] double number_option(std::string_view name, std::string_view text, Range range);
[[nodiscard]] std::int64_t integer_option(std::string_view name, std::string_view text, Range range);

/// An option with its type: a flag (`bool`), text, a number in `range`, or whatever `parse` makes.
template <class T> struct Option {
    std::string_view name; ///< Without dashes.
    std::string_view unit; ///< As `--help` shows the value. `FILE`, `DIR` and `PATH` are paths.
    std::string_view help;
    Range range{};
    std::string_view usual{}; ///< The default, as a user would type it.
    Arity arity = std::is_same_v<T, bool> ? Arity::flag : Arity::one;
    T (*parse)(std::string_view text) = nullptr; ///< Throws an Error with the cause.

    /// A wrong value is a UsageError.
    [[nodiscard]] T read(std::string_view text) const {
        if constexpr (std::is_same_v<T, bool>) {
            return true;
        } else if constexpr (std::is_integral_v<T> || std::is_floating_point_v<T> || std::is_same_v<T, std::string>) {
            return parse != nullptr ? parsed(text) : plain(text);
        } else {
            return parsed(text);
        }
    }

private:
    [[nodiscard]] T plain(std::string_view text) const {
        if constexpr (std::is_integral_v<T>) {
            return static_cast<T>(integer_option(name, text, range));
        } else if constexpr (std::is_floating_point_v<T>) {
            return static_cast<T>(number_option(name, text, range));
        } else {
            return T(text);
        }
    }

    [[nodiscard]] T parsed(std::string_view text) const {
        try {
            return parse(text);
        } catch (const Error& error) {
            fail_usage("--{}: {}", name, error.what());
        }
    }
};

/// An Option's `parse` for a table of names.
template <const auto& Table> [[nodiscard]] auto one_of(std::string_view text) {
    return select_named(Table, text, "choice").value;
}

/// An Option without its type, for rows and `--help`.
struct AnyOption {
    template <class T>
    AnyOption(const Option<T>& option) // NOLINT(*-explicit-*): a row lists options of mixed types.
        : name(option.name), unit(option.unit), help(option.help), usual(option.usual), arity(option.arity),
          check([option](std::string_view text) { static_cast<void>(option.read(text)); }) {}

    std::string_view name;
    std::string_view unit;
    std::string_view help;
    std::string_view usual;
    Arity arity;
    std::function<void(std::string_view)> check;
};

/// A request's options. The toolkit has checked every value before a job starts.
class Options {
public:
    explicit Options(const Request& request) : values_(&request.options) {}

    template <class AnyKind> [[nodiscard]] bool has(const AnyKind& option) const {
        return values_->find(option.name) != values_->end();
    }

    /// Nothing if it isn't given. Giving it twice is a UsageError.
    template <class T> [[nodiscard]] std::optional<T> get(const Option<T>& option) const {
        const std::optional<std::string_view> text = only(option.name);
        return text ? std::optional(option.read(*text)) : std::nullopt;
    }

    /// For an option that has a default.
    template <class T> [[nodiscard]] T value(const Option<T>& option) const {
        return option.read(only(option.name).value_or(option.usual));
    }

    template <class T> [[nodiscard]] std::vector<T> all(const Option<T>& option) const {
        std::vector<T> values;
        for (auto [at, end] = values_->equal_range(option.name); at != end; ++at) {
            values.push_back(option.read(at->second));
        }
        return values;
    }

    /// Throws a UsageError if the option is given with a wrong value, or too often.
    void check(const AnyOption& option) const;

private:
    [[nodiscard]] std::optional<std::string_view> only(std::string_view name) const;

    const decltype(Request::options)* values_;
};

/// The options that jobs of several games have.
namespace option {

inline constexpr Option<std::string> select{
    .name = "select",
    .unit = "NAME",
    .help = "The member, sound, object or animation to use, by its name or eight-digit ID. You can give several",
    .arity = Arity::many};
inline constexpr Option<std::string> as{"as", "NAME", "The sound, member or shape key to write to"};
inline constexpr Option<std::string> base{"base", "FILE",
                                          "The file to put the input into. All the rest of that file is kept"};
inline constexpr Option<std::string> to{"to", "TYPE", "The type of the output, if its name doesn't show it"};
inline constexpr Option<std::string> game{"game", "GAME", "The game, if the files don't show it"};
inline constexpr Option<std::size_t> jobs{.name = "jobs",
                                          .unit = "N",
                                          .help = "How many threads to use. The default is one for each core",
                                          .range = {1, 256}};

} // namespace option
} // namespace troupe
