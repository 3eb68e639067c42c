#include "evilengine/text/tag_check.hpp"

#include "core/text/text.hpp"
#include "dubbing/sheets/tags.hpp"

#include <array>

namespace troupe::evilengine::texts {
namespace {

using dubbing::sheets::Keep;
using dubbing::sheets::KeptTag;

struct TagRule {
    std::string_view names; ///< Each between spaces.
    Keep keep;
    Severity severity;
    std::string_view loss;
};

constexpr std::string_view free_tags = " n pb c r g b a f w h ~ pulse ";

constexpr auto tag_rules = std::to_array<TagRule>({
    {" signal teleport trap aq show resethide triggerpads ", Keep::in_order, Severity::error,
     "an event of the level doesn't happen, and the level may be impossible to finish"},
    {" sound ", Keep::in_order, Severity::warning, "that voice line doesn't play"},
    {" wait auto_wait prompt ", Keep::in_order, Severity::warning, "the talk doesn't wait there as it should"},
    {" i ih var timer racetimer counter tex model ", Keep::at_least_once, Severity::warning,
     "the player doesn't see what it shows"},
    {" xs ys li ri ts xj yj wrap t wb ", Keep::in_any_order, Severity::warning, "the text is placed differently"},
    {"", Keep::at_least_once, Severity::warning, "it can't do its work, if it has any"},
});

/// A wait's seconds may change, and so may the spaces and the letter case of any tag.
std::string key_of(const Tag& tag) {
    if (tag.inserted() != 0) {
        return format_id(tag.inserted());
    }
    std::string key = lower_case(tag.value);
    std::erase(key, ' ');
    if ((tag.name == "wait" || tag.name == "auto_wait") && parse_number(tag.argument())) {
        key = "seconds" + key.substr(std::min(key.find(';'), key.size()));
    }
    return tag.name + ':' + key;
}

/// An insertion such as `{i:keyword}` may hold nothing but a colour.
bool only_formats(const Tag& tag, const Inserts& inserts) {
    const auto is_free = [](const Tag& each) {
        return free_tags.find(' ' + each.name + ' ') != std::string_view::npos;
    };
    if (tag.inserted() == 0) {
        return is_free(tag);
    }
    const Markup* text = inserts(tag.inserted());
    return text == nullptr ? tag.inserted() == asset_id("keyword")
                           : text->symbols.size() == text->tags.size() &&
                                 std::all_of(text->tags.begin(), text->tags.end(), is_free);
}

std::array<std::vector<KeptTag>, 3> kept_tags(const Markup& text, const Inserts& inserts) {
    std::array<std::vector<KeptTag>, 3> kept;
    for (const Tag& tag : text.tags) {
        if (only_formats(tag, inserts)) {
            continue;
        }
        const std::string name = ' ' + tag.name + ' ';
        const TagRule& rule = *std::find_if(tag_rules.begin(), tag_rules.end() - 1, [&](const TagRule& each) {
            return each.names.find(name) != std::string_view::npos;
        });
        std::string key = key_of(tag);
        const bool is_question = key.find("prompt=yesno") != std::string::npos;
        kept.at(static_cast<std::size_t>(rule.keep))
            .push_back({std::move(key), tag.written, is_question ? "the player is never asked" : rule.loss,
                        is_question ? Severity::error : rule.severity});
    }
    return kept;
}

} // namespace

Findings check_tags(const Markup& original, const Markup& translation, const Inserts& inserts, const Place& place) {
    const auto is_same = [](const Tag& a, const Tag& b) { return a.written == b.written; };
    if (std::equal(original.tags.begin(), original.tags.end(), translation.tags.begin(), translation.tags.end(),
                   is_same)) {
        return {};
    }
    const auto before = kept_tags(original, inserts);
    const auto after = kept_tags(translation, inserts);
    Findings findings;
    for (std::size_t keep = 0; keep < before.size(); ++keep) {
        const Findings own =
            dubbing::sheets::compare_tags(before.at(keep), after.at(keep), static_cast<Keep>(keep), place);
        findings.insert(findings.end(), own.begin(), own.end());
    }
    return findings;
}

} // namespace troupe::evilengine::texts
