#include "oni/level/xml_reader.hpp"

#include "core/text/unicode.hpp"
#include "oni/templates/fields_json.hpp"
#include "troupe/core/limits.hpp"

namespace troupe::oni {
namespace {

std::string xpath_of(const Field& field) {
    std::string path(field.xpath);
    for (const std::string_view word : split(path.empty() ? field.key : "", '_')) {
        path += word.empty() ? "" : upper_case(word.substr(0, 1)) + std::string(word.substr(1));
    }
    return path;
}

Json word_to_json(const std::string& word) {
    const std::optional<std::int64_t> number = parse_integer(word);
    return number ? Json(*number) : Json(word);
}

} // namespace

void for_each_word(pugi::xml_node node, const std::function<void(std::string_view)>& visit) {
    constexpr std::string_view no_break_space = "\xC2\xA0"; // As text copied from a wiki has.
    const std::string_view text = node.text().get();
    for (std::size_t start = 0, at = 0; at <= text.size(); ++at) {
        const bool is_wide = text.substr(at).starts_with(no_break_space);
        if (at == text.size() || is_wide || static_cast<std::uint8_t>(text[at]) <= ' ') {
            if (at > start) {
                visit(text.substr(start, at - start));
            }
            start = at + (is_wide ? no_break_space.size() : 1);
        }
    }
}

bool has_root_element(const File& file, std::string_view name) {
    // Without its zeros, UTF-16 reads as ASCII.
    constexpr std::size_t head_bytes = 4096;
    Bytes head = file.head(head_bytes);
    std::erase(head, 0);
    const std::string_view text = as_text(head);
    const std::size_t start = text.find_first_not_of("\xEF\xBB\xBF\xFF\xFE \t\r\n");
    const auto has = [&](char after) { return text.find(fmt::format("<{}{}", name, after)) != std::string_view::npos; };
    return start != std::string_view::npos && text[start] == '<' && (has('>') || has(' ') || has('\r') || has('\n'));
}

XmlReader::XmlReader(const File& file) : text_(read_text(file)) {
    const auto opens_node = [](char c) { return c == '<' || c == '='; };
    check_limit(static_cast<std::uint64_t>(std::count_if(text_.begin(), text_.end(), opens_node)), limits::xml_nodes,
                "XML tags and attributes");
    const pugi::xml_parse_result result = document_.load_buffer(
        text_.data(), text_.size(), pugi::parse_default | pugi::parse_trim_pcdata, pugi::encoding_utf8);
    if (!result) {
        fail("line {}: this isn't well-formed XML: {}", line_at(result.offset), lower_case(result.description()));
    }
}

pugi::xml_node XmlReader::find(pugi::xml_node parent, std::string_view path) {
    const pugi::xml_node node = parent.select_node(std::string(path).c_str()).node();
    for (pugi::xml_node above = node; !above.empty() && above != parent; above = above.parent()) {
        read_.insert(above);
    }
    return node;
}

pugi::xml_node XmlReader::find_next(pugi::xml_node node) {
    return *read_.insert(node.next_sibling(node.name())).first;
}

std::vector<pugi::xml_node> XmlReader::children(pugi::xml_node parent) {
    std::vector<pugi::xml_node> elements;
    for (const pugi::xml_node child : parent.children()) {
        if (child.type() != pugi::node_element) {
            fail_at(parent, "expected elements, not text");
        }
        elements.push_back(child);
        read_.insert(child);
    }
    return elements;
}

std::vector<float> XmlReader::numbers(pugi::xml_node node) const {
    std::vector<float> values;
    for_each_word(node, [&](std::string_view word) {
        const std::optional<double> value = parse_number(word);
        if (!value || std::abs(*value) > std::numeric_limits<float>::max()) {
            fail_at(node, fmt::format("{} is no number{}", in_quotes(word),
                                      word.find(',') == std::string::npos ? "" : "; write decimals with a point"));
        }
        values.push_back(static_cast<float>(*value));
    });
    return values;
}

std::vector<float> XmlReader::numbers(pugi::xml_node node, std::size_t count) const {
    std::vector<float> values = numbers(node);
    if (values.size() != count) {
        fail_at(node, fmt::format("expected {}, but found {}", counted(count, "number"), values.size()));
    }
    return values;
}

float XmlReader::number(pugi::xml_node parent, std::string_view path) {
    const pugi::xml_node node = find(parent, path);
    if (node.empty()) {
        fail_at(parent, fmt::format("<{}> is missing", path));
    }
    return numbers(node, 1).front();
}

Json XmlReader::integer(pugi::xml_node node, const Field& field) const {
    try {
        if (!field.is_mask) {
            const Json json = word_to_json(node.text().get());
            return integer_from_json(field, JsonView(json));
        }
        std::int64_t mask = 0;
        for_each_word(node, [&](std::string_view word) {
            const Json name = word;
            mask |= word == "None" ? 0 : std::int64_t{1} << JsonView(name).one_of(*field.names, "name").value;
        });
        return mask;
    } catch (const Error& error) {
        fail_at(node, error.what());
    }
}

Json XmlReader::value(pugi::xml_node node, const Field& field) {
    switch (field.kind) {
    case Kind::f32:
        return numbers(node, 1).front();
    case Kind::vec2:
    case Kind::vec3:
        return numbers(node, field.size / sizeof(float));
    case Kind::text:
    case Kind::link:
        return node.text().get();
    case Kind::record:
        return fields(node, field.fields);
    default:
        return integer(node, field);
    }
}

Json XmlReader::fields(pugi::xml_node parent, const std::vector<Field>& fields,
                       std::span<const std::string_view> skipped) {
    Json object = Json::object();
    for (const Field& field : fields) {
        if (std::find(skipped.begin(), skipped.end(), field.key) != skipped.end()) {
            continue;
        }
        const pugi::xml_node node = find(parent, xpath_of(field));
        if (node.empty() || (field.shape != Shape::one && node.first_child().empty())) {
            continue;
        }
        Json json = Json::array();
        if (field.shape == Shape::one || field.shape == Shape::part_alone) {
            json = value(node, field);
        } else {
            for (const pugi::xml_node child : children(node)) {
                json.push_back(value(child, field));
            }
        }
        while (field.kind == Kind::link && json.size() < field.count) {
            json.push_back(nullptr);
        }
        if (field.shape == Shape::array && json.size() != field.count) {
            fail_at(node, fmt::format("expected {} elements, but found {}", field.count, json.size()));
        }
        object[std::string(field.key)] = std::move(json);
    }
    return object;
}

void XmlReader::require_all_read(pugi::xml_node node) const {
    for (const pugi::xml_node child : node.children()) {
        if (child.type() == pugi::node_element && !read_.contains(child)) {
            fail_at(child, fmt::format("<{}> has no such element, or has it twice", printable(node.name())));
        }
        require_all_read(child);
    }
}

std::size_t XmlReader::line_at(std::ptrdiff_t offset) const {
    const auto end = text_.begin() + std::clamp<std::ptrdiff_t>(offset, 0, std::ssize(text_));
    return 1 + static_cast<std::size_t>(std::count(text_.begin(), end, '\n'));
}

void XmlReader::fail_at(pugi::xml_node node, std::string_view cause) const {
    fail("line {}: <{}>: {}", line_at(node.offset_debug()), printable(node.name()), cause);
}

} // namespace troupe::oni
