#include "core/text/text.hpp"
#include "jstudio/archive/resources.hpp"
#include "jstudio/pikmin2/pikmin2.hpp"
#include "jstudio/rules.hpp"
#include "jstudio/stb/paragraph.hpp"
#include "jstudio/stb/pointers.hpp"
#include "jstudio/stb/records.hpp"

#include <set>
#include <tuple>

namespace troupe::jstudio::pikmin2 {
namespace {

constexpr std::size_t creature_commands_a_tick = 4;
constexpr std::size_t game_commands_a_tick = 16;
constexpr std::uint32_t last_game_command = 400;

class Checker {
public:
    Checker(const Stb& stb, const Setting& setting) : stb_(stb), setting_(setting) {}

    Findings run(const Performance& performance) {
        for (const Event& event : performance.events) {
            if (event.block != moment_.block || event.tick != moment_.tick) {
                moment_ = {event.block, event.tick};
            }
            event_ = &event;
            check_event(object_at(stb_, event.block), event);
        }
        for_each_object(stb_, [&](std::size_t block, const Object& object) { check_object(block, object); });
        return std::move(findings_);
    }

private:
    /// What one object has been told within one tick.
    struct Moment {
        std::size_t block = 0;
        std::size_t tick = 0;
        std::size_t commands = 0;
        std::optional<std::uint32_t> latest;
    };

    /// Reports the event's step, once however often a loop repeats it.
    template <class... Args> void report(const Rule& rule, fmt::format_string<Args...> message, Args&&... args) {
        if (reported_.emplace(event_->block, event_->command, rule.code).second) {
            const std::string pointer = step_pointer(stb_, event_->block, event_->command);
            findings_.push_back(rule.at(pointer, message, std::forward<Args>(args)...));
        }
    }

    void check_object(std::size_t block, const Object& object) {
        const std::string name = text_of(object.name);
        const std::string pointer = block_pointer(stb_, block) + "/name";
        if (object.kind == Kind::camera && !is_view(object)) {
            findings_.push_back(rules::camera_name.at(
                pointer, "the game looks only through \"camera\" or \"MyCamera\", so {} is never seen",
                in_quotes(name)));
        } else if (object.kind == Kind::sound) {
            check_sound_name(name, pointer);
        } else if (role_of(object) == Role::creature) {
            check_creature(name.substr(1), rules::unknown_creature, pointer, "drops " + in_quotes(name));
        } else if (role_of(object) == Role::model && !shaped_.contains(block)) {
            findings_.push_back(rules::no_model.at(
                pointer, "{} is a model from the archive, but gets no shape, so it shows nothing", in_quotes(name)));
        }
    }

    void check_sound_name(const std::string& name, const std::string& pointer) {
        const std::size_t last = name.rfind('_');
        if (!name.starts_with('#') || last == std::string::npos) {
            findings_.push_back(
                rules::sound_name.at(pointer, "{} names no creature, so the game drops the sound", in_quotes(name)));
        } else {
            check_creature(name.substr(1, last - 1), rules::sound_name, pointer, "drops the sound " + in_quotes(name));
        }
    }

    void check_creature(const std::string& name, const Rule& absent, const std::string& pointer,
                        const std::string& outcome) {
        const Lookup lookup = look_up_creature(name);
        if (lookup == Lookup::halts) {
            findings_.push_back(rules::bad_selector.at(pointer, "{} is not one of the two captains, so the game halts",
                                                       in_quotes(name)));
        } else if (lookup == Lookup::absent) {
            findings_.push_back(absent.at(pointer, "the game knows no creature {}, so it {}{}", in_quotes(name),
                                          outcome, creature_hint(name)));
        }
    }

    void check_event(const Object& object, const Event& event) {
        if (event.property() == property::message) {
            check_message(word_of(*event.paragraph));
        }
        switch (role_of(object)) {
        case Role::creature:
            check_creature_event(object, event);
            break;
        case Role::game:
            check_game_event(event);
            break;
        case Role::model:
            check_model_event(event);
            break;
        case Role::effect:
            check_effect_event(event);
            break;
        case Role::none:
            break;
        }
    }

    void check_message(std::uint32_t reference) {
        const Bmg* bmg = setting_.messages;
        const Message* message = bmg != nullptr ? find_message(*bmg, reference) : nullptr;
        if (bmg != nullptr && message == nullptr) {
            report(rules::message_range, "message {} of group {} is out of range: the text has {} in group {}",
                   reference & 0xFFFFU, reference >> 16U, counted(bmg->messages.size(), "message"), bmg->group);
        } else if (message != nullptr && (!message->text || message->text->empty())) {
            report(rules::empty_message, "message {} has no text", reference);
        }
    }

    void count_command(const Event& event, std::size_t most) {
        moment_.latest = word_of(*event.paragraph);
        if (++moment_.commands == most + 1) {
            report(rules::too_many_commands, "more than {} commands run in tick {}, so the game halts", most,
                   event.tick);
        }
    }

    void check_creature_event(const Object& creature, const Event& event) {
        if (event.property() == property::shape && word_of(*event.paragraph) == halting_placement) {
            report(rules::bad_placement, "placement {} halts the game", halting_placement);
        } else if (event.property() == property::animation) {
            count_command(event, creature_commands_a_tick);
        } else if (event.is_data() && !moment_.latest) {
            report(rules::data_without_command,
                   "{} gets data with no command before it in that tick, so the game halts",
                   in_quotes(text_of(creature.name)));
        } else if (event.is_data() && moment_.latest == play_clip) {
            check_file(integer_in(*event.paragraph).value_or(-1), rules::not_a_clip, is_clip, "clip");
        }
    }

    void check_game_event(const Event& event) {
        if (event.property() == property::animation) {
            count_command(event, game_commands_a_tick);
            if (*moment_.latest > last_game_command) {
                report(rules::bad_command, "command {} is above {}, so the game halts", *moment_.latest,
                       last_game_command);
            }
        } else if (event.is_data()) {
            report(rules::ignored, "the game ignores data for a + actor");
        }
    }

    void check_model_event(const Event& event) {
        const std::uint32_t set = event.property();
        if (set == property::shape) {
            shaped_.insert(event.block);
            check_file(word_of(*event.paragraph), rules::not_a_model, is_model, "model");
        } else if (set == property::animation) {
            check_file(word_of(*event.paragraph), rules::not_a_clip, is_clip, "clip");
        } else if (set == property::animation_frame ||
                   (set >= property::scale_x && set <= property::scale && !is_unit_scale(event))) {
            report(rules::ignored, "Pikmin 2 ignores a model's {}", find_property(set)->name);
        }
    }

    static bool is_unit_scale(const Event& event) {
        const Assignment scale = *assignment_of(*event.paragraph);
        return scale.operation == Operation::immediate &&
               event.paragraph->content == to_words(std::vector(scale.property->components, 1.0F));
    }

    void check_effect_event(const Event& event) {
        const std::vector<std::string> texts =
            event.is_data() ? texts_in(*event.paragraph) : std::vector<std::string>{};
        if (texts.empty() || !texts.front().starts_with('*')) {
            return;
        }
        const std::string name = texts.front().substr(1);
        if (look_up_creature(name) == Lookup::halts) {
            report(rules::bad_selector, "{} is not one of the two captains, so the game halts", in_quotes(name));
        } else if (look_up_creature(name) == Lookup::absent) {
            report(rules::unknown_creature, "the game knows no creature {} for the effect to follow{}", in_quotes(name),
                   creature_hint(name));
        }
    }

    void check_file(std::int64_t position, const Rule& rule, bool (*is_right)(const Resource*), std::string_view what) {
        const Resource* resource = resource_at(setting_, position);
        if (setting_.resources && !is_right(resource)) {
            report(rule, "entry {} of the archive is {}, and loading it as a {} crashes the game", position,
                   resource != nullptr ? in_quotes(resource->name) : "no file", what);
        }
    }

    const Stb& stb_;
    const Setting& setting_;
    const Event* event_ = nullptr;
    Moment moment_;
    std::set<std::size_t> shaped_;
    std::set<std::tuple<std::size_t, std::size_t, std::string_view>> reported_;
    Findings findings_;
};

} // namespace

Findings check(const Stb& stb, const Setting& setting, const Performance& performance) {
    return Checker(stb, setting).run(performance);
}

} // namespace troupe::jstudio::pikmin2
