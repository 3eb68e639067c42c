#pragma once

#include "core/json/json.hpp"
#include "core/text/names.hpp"

#include <array>
#include <limits>

namespace troupe {

/// Reads JSON that a person may have written. Every mistake is an Error that opens with its JSON Pointer,
/// and a misspelt key or name gets the nearest right one. It borrows the document, and is cheap to copy.
class JsonView {
public:
    explicit JsonView(const Json& document) : root_(&document), value_(&document) {}
    explicit JsonView(Json&&) = delete;

    /// Requires `"schema": "troupe.<format>/N"` with N up to `newest`, and returns N.
    int expect_schema(std::string_view format, int newest = 1) const; // NOLINT(modernize-use-nodiscard)

    /// Refuses every key but these, so that no typing slip is dropped silently.
    /// The document itself may also have `schema` and `$schema`.
    void allow_keys(std::initializer_list<std::string_view> keys) const;
    void allow_keys(std::span<const std::string> keys) const;

    /// A member that must be there.
    [[nodiscard]] JsonView operator[](std::string_view key) const;

    /// A member that may be missing or null.
    [[nodiscard]] std::optional<JsonView> find(std::string_view key) const;

    template <class T> [[nodiscard]] T get(std::string_view key, T fallback) const {
        const std::optional<JsonView> member = find(key);
        return member ? member->as<T>() : std::move(fallback);
    }

    /// An array's items; exactly `count` of them; or those of a member that may be missing.
    [[nodiscard]] std::vector<JsonView> items() const;
    [[nodiscard]] std::vector<JsonView> items(std::size_t count) const;
    [[nodiscard]] std::vector<JsonView> items_of(std::string_view key) const;

    [[nodiscard]] std::vector<std::pair<std::string_view, JsonView>> members() const;

    /// A bool, an integer within T's range, a float, a string, or a `std::vector` or `std::array` of those.
    template <class T> [[nodiscard]] T as() const {
        T value{};
        if constexpr (std::is_same_v<T, bool>) {
            value = boolean();
        } else if constexpr (std::is_same_v<T, std::uint64_t>) {
            value = unsigned_integer();
        } else if constexpr (std::is_integral_v<T>) {
            value = static_cast<T>(integer(std::numeric_limits<T>::min(), std::numeric_limits<T>::max()));
        } else if constexpr (std::is_floating_point_v<T>) {
            value = number();
        } else if constexpr (std::is_same_v<T, std::string>) {
            value = string();
        } else {
            if constexpr (requires { value.resize(0); }) {
                value.resize(value_->size());
            }
            auto out = value.begin();
            for (const JsonView& item : items(value.size())) {
                *out++ = item.as<typename T::value_type>();
            }
        }
        return value;
    }

    [[nodiscard]] std::int64_t integer(std::int64_t least, std::int64_t most) const;

    /// Bytes from a string of hexadecimal digits.
    [[nodiscard]] Bytes hex() const;

    /// The row of a table of names that this string picks.
    template <class Table> [[nodiscard]] const auto& one_of(const Table& table, std::string_view what) const {
        const auto* row = find_named(table, string());
        if (row == nullptr) {
            fail(no_such(what, string(), names_in(table)));
        }
        return *row;
    }

    [[nodiscard]] const Json& json() const { return *value_; }

    /// Found by searching the document, so keep it out of loops that succeed.
    [[nodiscard]] std::string pointer() const;

    [[noreturn]] void fail(std::string_view cause) const;

private:
    JsonView(const Json* root, const Json& value) : root_(root), value_(&value) {}

    [[nodiscard]] bool boolean() const;
    [[nodiscard]] std::uint64_t unsigned_integer() const;
    [[nodiscard]] float number() const;
    [[nodiscard]] const std::string& string() const;
    [[nodiscard]] const Json::object_t& object() const;
    [[noreturn]] void fail_expecting(std::string_view kind) const;

    const Json* root_;
    const Json* value_;
};

} // namespace troupe
