#pragma once

#include "core/json/json.hpp"
#include "oni/templates/templates.hpp"

#include <pugixml.hpp>

#include <functional>
#include <set>

namespace troupe::oni {

/// Whether the file is XML, and has this element near its start.
[[nodiscard]] bool has_root_element(const File& file, std::string_view name);

/// Visits the parts of an element's text between its spaces. There may be millions.
void for_each_word(pugi::xml_node node, const std::function<void(std::string_view)>& visit);

/// Turns OniSplit's XML into the JSON form of the same fields. Every mistake is an Error that opens with its line.
class XmlReader {
public:
    explicit XmlReader(const File& file);

    [[nodiscard]] pugi::xml_node root() const { return document_.document_element(); }

    /// The element at an XPath, or a null node. It counts as read.
    pugi::xml_node find(pugi::xml_node parent, std::string_view path);

    /// The next element with the same name as this one, or a null node. It counts as read.
    pugi::xml_node find_next(pugi::xml_node node);

    /// The elements inside one, which count as read.
    std::vector<pugi::xml_node> children(pugi::xml_node parent);

    [[nodiscard]] std::vector<float> numbers(pugi::xml_node node) const;

    /// Exactly `count` numbers, between spaces.
    [[nodiscard]] std::vector<float> numbers(pugi::xml_node node, std::size_t count) const;

    /// The number in an element that must be there.
    float number(pugi::xml_node parent, std::string_view path);

    /// An object with those of the fields that `parent` has an element for, except the ones in `skipped`.
    Json fields(pugi::xml_node parent, const std::vector<Field>& fields,
                std::span<const std::string_view> skipped = {});

    /// Refuses any element below `node` that wasn't read, so that no typing slip is dropped silently.
    void require_all_read(pugi::xml_node node) const;

    [[noreturn]] void fail_at(pugi::xml_node node, std::string_view cause) const;

private:
    Json value(pugi::xml_node node, const Field& field);
    [[nodiscard]] Json integer(pugi::xml_node node, const Field& field) const;
    [[nodiscard]] std::size_t line_at(std::ptrdiff_t offset) const;

    std::string text_;
    pugi::xml_document document_;
    std::set<pugi::xml_node> read_;
};

} // namespace troupe::oni
