#include "core/bytes/bits.hpp"
#include "core/json/json.hpp"
#include "core/text/text.hpp"
#include "core/text/unicode.hpp"

#include <fmt/format.h>

#include <cmath>

namespace troupe {
namespace {

constexpr std::size_t json_line_width = 110;

void append_string(std::string& out, std::string_view text) {
    const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
    auto at = static_cast<std::size_t>(std::find_if_not(text.begin(), text.end(), is_plain) - text.begin());
    out += '"';
    out += text.substr(0, at);
    while (at < text.size()) {
        const char32_t code = next_code_point(text, at).value_or(U'\uFFFD');
        if (code == '"' || code == '\\') {
            out += {'\\', static_cast<char>(code)};
        } else if (code == '\n') {
            out += "\\n";
        } else if (is_control(code)) {
            out += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(code));
        } else {
            append_utf8(out, code);
        }
    }
    out += '"';
}

void append_float(std::string& out, float value) {
    if (!std::isfinite(value)) {
        out += fmt::format("\"f32:{:08x}\"", bit_cast<std::uint32_t>(value));
        return;
    }
    const std::string digits = format_float(value);
    out += digits;
    out += digits.find_first_of(".e") == std::string::npos ? ".0" : "";
}

void append_scalar(std::string& out, const Json& value) {
    if (value.is_string()) {
        append_string(out, value.get_ref<const std::string&>());
    } else if (value.is_number_float()) {
        append_float(out, value.get<float>());
    } else if (value.is_number_unsigned()) {
        out += std::to_string(value.get<std::uint64_t>());
    } else if (value.is_number_integer()) {
        out += std::to_string(value.get<std::int64_t>());
    } else {
        out += value.dump();
    }
}

void append_key(std::string& out, const Json& container, const Json::const_iterator& item) {
    if (container.is_object()) {
        append_string(out, item.key());
        out += ": ";
    }
}

/// Appends the value without a line break, and gives up once `out` is longer than `limit`.
bool append_on_one_line(std::string& out, const Json& value, std::size_t limit) {
    if (!value.is_structured()) {
        append_scalar(out, value);
        return out.size() <= limit;
    }
    out += value.is_object() ? '{' : '[';
    for (auto item = value.begin(); item != value.end(); ++item) {
        out += item == value.begin() ? "" : ", ";
        append_key(out, value, item);
        if (!append_on_one_line(out, *item, limit)) {
            return false;
        }
    }
    out += value.is_object() ? '}' : ']';
    return out.size() <= limit;
}

void append_value(std::string& out, const Json& value, std::size_t indent) {
    const std::size_t start = out.size();
    const bool is_document = indent == 0 && value.is_object() && !value.empty();
    if (!is_document && (append_on_one_line(out, value, out.rfind('\n') + json_line_width) || !value.is_structured() ||
                         value.empty())) {
        return;
    }
    out.resize(start);

    const bool wraps = value.is_array() && std::all_of(value.begin(), value.end(), [](const Json& item) {
                           return item.is_number() || item.is_null();
                       });
    std::size_t line_start = 0;
    out += value.is_object() ? '{' : '[';
    for (auto item = value.begin(); item != value.end(); ++item) {
        const bool first = item == value.begin();
        out += first ? "" : ",";
        if (wraps && !first && out.size() - line_start < json_line_width - 10) {
            out += ' ';
        } else {
            line_start = out.size();
            out.append(1, '\n').append(indent + 2, ' ');
        }
        append_key(out, value, item);
        if (item->is_structured()) {
            append_value(out, *item, indent + 2);
        } else {
            append_scalar(out, *item);
        }
    }
    out.append(1, '\n').append(indent, ' ');
    out += value.is_object() ? '}' : ']';
}

} // namespace

std::string format_json(const Json& json) {
    std::string out;
    append_value(out, json, 0);
    return out += '\n';
}

Bytes write_json(const Json& json) {
    return to_bytes(format_json(json));
}

Json new_document(std::string_view format, int version) {
    return {{"schema", fmt::format("troupe.{}/{}", format, version)}};
}

} // namespace troupe
