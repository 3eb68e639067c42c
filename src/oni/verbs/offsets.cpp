#include "oni/verbs/offsets.hpp"

#include "oni/templates/fields_json.hpp"
#include "oni/verbs/options.hpp"

namespace troupe::oni::verbs {
namespace {

void set_offset(Instance& trta, const option::Offset& offset) {
    Json translations = get_field(trta, "translations");
    std::vector<std::string> names;
    for (std::size_t bone = 0; bone < translations.size(); ++bone) {
        names.push_back(bone_name(bone, translations.size()));
        if (equal_ignoring_case(names.back(), offset.bone)) {
            translations[bone] = offset.translation;
            set_fields(trta, Json{{"translations", translations}});
            return;
        }
    }
    fail_usage("--offset: {}", no_such("bone", offset.bone, names));
}

} // namespace

option::Offset option::parse_offset(std::string_view text) {
    const std::size_t equals = text.find('=');
    const std::vector<std::string_view> words = split(text.substr(equals + 1), ',');
    Offset parsed{std::string(trimmed(text.substr(0, equals)))};
    for (const std::string_view word : words) {
        const std::optional<double> value = parse_number(trimmed(word));
        if (value && std::abs(*value) <= std::numeric_limits<float>::max()) {
            parsed.translation.push_back(static_cast<float>(*value));
        }
    }
    if (equals == std::string_view::npos || words.size() != 3 || parsed.translation.size() != 3) {
        fail("give a bone and three numbers, as in head=1.2,0,0, not {}", in_quotes(text));
    }
    return parsed;
}

void apply_offset_options(const Job& job, std::span<Asset> assets) {
    for (const option::Offset& offset : job.options.all(option::offset)) {
        bool has_skeleton = false;
        for (Asset& asset : assets) {
            for (Instance& instance : asset.file.instances) {
                if (instance.tag == "TRTA" && !instance.is_placeholder()) {
                    set_offset(instance, offset);
                    has_skeleton = true;
                }
            }
        }
        if (!has_skeleton) {
            fail_usage("--offset needs the body itself: a TRBS or a TRCM");
        }
    }
}

} // namespace troupe::oni::verbs
