#include "sonic/face/cues.hpp"

#include "sonic/face/table.hpp"
#include "troupe/core/limits.hpp"

#include <algorithm>
#include <numeric>

namespace troupe::sonic {
namespace {

/// How long a face that never resets is shown idling: eight chances to blink.
constexpr std::size_t idle_ticks = 64;

/// One character on stage.
struct Actor {
    Character character;
    FaceTask task;
    std::size_t first_channel = 0;
    std::size_t idled = 0;

    [[nodiscard]] Pose pose() const { return expression_count(character) > 0 ? task.pose() : Pose{}; }

    /// Whether there is nothing more to see without another call.
    [[nodiscard]] bool finished() const {
        const bool at_rest = task.mode() == FaceTask::Mode::idle && !task.pose().event_head &&
                             task.work().frame_count == 0 && task.player_face().table == nullptr;
        return at_rest || idled >= idle_ticks;
    }
};

struct ActorChannel {
    std::string_view name;
    std::string_view unit;
    bool discrete;
    float (*value)(const Actor& actor);
};

template <class T> float as_float(T value) {
    return static_cast<float>(value);
}

constexpr std::size_t pose_channel_count = 4;
constexpr auto actor_channels = std::to_array<ActorChannel>({
    {"from", "expression", true, [](const Actor& a) { return as_float(a.pose().from); }},
    {"to", "expression", true, [](const Actor& a) { return as_float(a.pose().to); }},
    {"weight", "", false, [](const Actor& a) { return a.pose().weight; }},
    {"event_head", "", true, [](const Actor& a) { return as_float(a.pose().event_head); }},
    {"mouth", "", false, [](const Actor& a) { return mouth_opening(a.character, a.pose()); }},
    {"mode", "", true, [](const Actor& a) { return as_float(static_cast<int>(a.task.mode())); }},
    {"old", "expression", true, [](const Actor& a) { return as_float(a.task.work().old_face); }},
    {"new", "expression", true, [](const Actor& a) { return as_float(a.task.work().new_face); }},
    {"nbFrame", "ticks", true, [](const Actor& a) { return as_float(a.task.work().frame_count); }},
    {"frame", "ticks", false, [](const Actor& a) { return as_float(a.task.work().frame); }},
});

bool has_face_task(Character character) {
    return character != Character::eggman && character != Character::gamma;
}

std::string describe_letter(char letter) {
    const int number = animation_number(letter);
    return std::string(number < 0 ? "back to the normal head"
                                  : animations().at(static_cast<std::size_t>(number)).description);
}

class Stage {
public:
    Stage(const CueSheet& sheet, const FaceTable& table, bool with_state)
        : random_{sheet.seed}, shown_(actor_channels.data(), with_state ? actor_channels.size() : pose_channel_count) {
        take_.rate = sheet.rate;
        for (const FaceCue& cue : sheet.cues) {
            if (find(cue.character) == actors_.end()) {
                add_actor(cue.character, table);
            }
        }
    }

    void call(const FaceCue& cue) {
        Actor& actor = *find(cue.character);
        note_call(actor, cue);
        if (!has_face_task(cue.character)) {
            return;
        }
        actor.idled = 0;
        switch (cue.call) {
        case Call::set:
            actor.task.set_face(cue.string);
            break;
        case Call::clear:
            actor.task.clear_face();
            break;
        case Call::change:
            actor.task.change_face(cue.animation);
            break;
        case Call::cancel:
            actor.task.cancel_face();
            break;
        case Call::steps:
            actor.task.set_steps(cue.steps);
            break;
        }
    }

    void tick() {
        for (Actor& actor : actors_) {
            if (const std::optional<char> letter = actor.task.tick(random_)) {
                note(actor, "letter", printable(std::string(1, *letter)), describe_letter(*letter));
            }
            const bool idling = actor.task.mode() == FaceTask::Mode::event && !actor.task.work().data;
            actor.idled = idling ? actor.idled + 1 : 0;
            for (std::size_t i = 0; i < shown_.size(); ++i) {
                take_.channels[actor.first_channel + i].values.push_back(shown_[i].value(actor));
            }
        }
        require_room(++take_.ticks);
    }

    void require_room(std::uint64_t ticks) const {
        check_limit(ticks * std::max(take_.channels.size(), pose_channel_count), limits::take_values, "played values");
    }

    [[nodiscard]] bool finished() const {
        return std::all_of(actors_.begin(), actors_.end(), [](const Actor& actor) { return actor.finished(); });
    }

    [[nodiscard]] std::size_t ticks() const { return take_.ticks; }
    [[nodiscard]] Take finish() { return std::move(take_); }

private:
    std::vector<Actor>::iterator find(Character character) {
        return std::find_if(actors_.begin(), actors_.end(), [&](const Actor& a) { return a.character == character; });
    }

    void add_actor(Character character, const FaceTable& table) {
        actors_.push_back({character, FaceTask(table), take_.channels.size()});
        for (const ActorChannel& channel : shown_) {
            take_.channels.push_back({.name = fmt::format("{}/{}", info_of(character).name, channel.name),
                                      .unit = std::string(channel.unit),
                                      .discrete = channel.discrete});
        }
    }

    void note_call(const Actor& actor, const FaceCue& cue) {
        if (!cue.voice.empty()) {
            note(actor, "voice", cue.voice);
        }
        if (cue.call == Call::set) {
            note(actor, "set", printable(cue.string));
        } else if (cue.call == Call::change && cue.animation < animation_count) {
            note(actor, "change", static_cast<std::int64_t>(cue.animation),
                 std::string(animations()[cue.animation].description));
        } else {
            note(actor, name_of(calls, cue.call), {});
        }
    }

    void note(const Actor& actor, std::string_view kind, CueValue value, std::string text = {}) {
        take_.cues.push_back({static_cast<std::int64_t>(take_.ticks), std::string(info_of(actor.character).name),
                              std::string(kind), std::move(value), std::move(text)});
    }

    Random random_;
    std::span<const ActorChannel> shown_;
    std::vector<Actor> actors_;
    Take take_;
};

} // namespace

std::vector<std::size_t> cue_order(const CueSheet& sheet) {
    std::vector<std::size_t> order(sheet.cues.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
        return std::pair(sheet.cues[a].tick, a) < std::pair(sheet.cues[b].tick, b);
    });
    return order;
}

Take play(const CueSheet& sheet, const FaceTable& table, bool with_state) {
    Stage stage(sheet, table, with_state);
    const std::vector<std::size_t> order = cue_order(sheet);
    stage.require_room(sheet.ticks.value_or(order.empty() ? 0 : sheet.cues[order.back()].tick));

    auto next = order.begin();
    try {
        while (sheet.ticks ? stage.ticks() < *sheet.ticks : (next != order.end() || !stage.finished())) {
            for (; next != order.end() && sheet.cues[*next].tick == stage.ticks(); ++next) {
                stage.call(sheet.cues[*next]);
            }
            stage.tick();
        }
    } catch (Error& error) {
        error.add_context(fmt::format("tick {}", stage.ticks()));
        throw;
    }
    return stage.finish();
}

std::vector<Pose> poses_in(const Take& take, std::string_view target) {
    const auto values = [&](std::string_view name) {
        return std::span(take.channel(fmt::format("{}/{}", target, name)).values);
    };
    const auto event_head = values("event_head");
    const auto from = values("from");
    const auto to = values("to");
    const auto weight = values("weight");
    std::vector<Pose> poses(take.ticks);
    for (std::size_t t = 0; t < take.ticks; ++t) {
        poses[t] = {event_head[t] != 0, static_cast<int>(from[t]), static_cast<int>(to[t]), weight[t]};
    }
    return poses;
}

std::vector<Pose> play_alone(FaceCue cue, const FaceTable& table) {
    cue.tick = 0;
    const std::string_view target = info_of(cue.character).name;
    CueSheet sheet;
    sheet.cues.push_back(std::move(cue));
    return poses_in(play(sheet, table), target);
}

std::int64_t string_ticks(std::string_view string, const FaceTable& table) {
    std::int64_t ticks = 0;
    for (const char letter : string) {
        const auto id = static_cast<std::size_t>(animation_number(letter));
        if (letter == '\0' || id >= animation_count) {
            break;
        }
        ticks += animation_ticks(table, id);
    }
    return ticks;
}

} // namespace troupe::sonic
