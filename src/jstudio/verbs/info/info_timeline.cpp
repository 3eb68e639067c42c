#include "jstudio/verbs/info/info_timeline.hpp"

#include "core/text/text.hpp"
#include "jstudio/bmg/bmg_text.hpp"
#include "jstudio/player/performance.hpp"
#include "jstudio/stb/curve.hpp"
#include "jstudio/stb/paragraph.hpp"
#include "jstudio/stb/pointers.hpp"

#include <fmt/format.h>

#include <set>

namespace troupe::jstudio::verbs {
namespace {

/// A stretch of ticks over which one assignment drives one channel.
struct Drive {
    const Event* event = nullptr;
    const Property* property = nullptr;
    std::size_t component = 0;
    std::optional<std::size_t> curve;
    std::size_t end = 0; ///< The first tick on which it no longer does.
};

/// The tick on which the values that an event sets have age 0. The opening ones already have age 1 in tick 1.
std::size_t start_of(const Event& event) {
    return event.frame == 0 && event.tick == 1 ? 0 : event.tick;
}

std::optional<std::size_t> curve_followed(const Assignment& assignment, std::size_t component, const Curves& curves) {
    if (assignment.operation == Operation::curve_name) {
        return curves.find(as_text(assignment.paragraph->content));
    }
    const bool is_there =
        assignment.operation == Operation::curve && word_of(*assignment.paragraph, component) < curves.size();
    return is_there ? std::optional<std::size_t>(word_of(*assignment.paragraph, component)) : std::nullopt;
}

/// Whether a key at time t is met at age t, at least once.
bool keys_follow_age(const Curve& curve) {
    const bool is_forward = static_cast<Direction>(curve.progress.value_or(0)) == Direction::forward;
    return curve.type >= CurveType::keyed && is_forward &&
           static_cast<Adjust>(curve.adjust.value_or(0)) == Adjust::none;
}

class TimelineWriter {
public:
    TimelineWriter(const Stb& stb, const Setting& setting)
        : stb_(stb), setting_(setting), game_(game_of(stb, setting)), curves_(stb), names_(object_names(stb)),
          performance_(perform(stb, setting, Recording::events)) {}

    Description write() {
        find_holds();
        find_drives();
        Json holds = Json::array();
        for (const auto& [start, end] : holds_) {
            holds.push_back({{"start", start}, {"end", end}});
        }
        const Json tracks = tracks_json();
        return {table_of(tracks),
                {{"rate", ticks_per_second},
                 {"ticks", performance_.ticks},
                 {"frames", performance_.frames},
                 {"holds", std::move(holds)},
                 {"captions", captions_json()},
                 {"steps", steps_json()},
                 {"tracks", tracks}}};
    }

private:
    void find_holds() {
        const std::vector<std::size_t>& frames = performance_.frames;
        for (std::size_t tick = 1; tick < frames.size(); ++tick) {
            if (frames[tick] != frames[tick - 1]) {
                continue;
            }
            if (holds_.empty() || holds_.back().second != tick) {
                holds_.emplace_back(tick, tick);
            }
            ++holds_.back().second;
        }
    }

    void find_drives() {
        std::map<std::pair<std::size_t, std::size_t>, std::size_t> latest; // By block and slot.
        for (const Event& event : performance_.events) {
            const auto assignment = event.property() != 0 ? assignment_of(*event.paragraph) : std::nullopt;
            if (!assignment || assignment->property->form != Form::value) {
                continue;
            }
            for (std::size_t i = 0; i < assignment->property->components; ++i) {
                const std::pair slot(event.block, assignment->property->first + i);
                if (const auto earlier = latest.extract(slot)) {
                    drives_[earlier.mapped()].end = event.tick;
                }
                if (assignment->operation != Operation::stop) {
                    latest.emplace(slot, drives_.size());
                    drives_.push_back({&event, assignment->property, i, curve_followed(*assignment, i, curves_),
                                       performance_.ticks + 1});
                }
            }
        }
    }

    /// By curve: how many assignments and composites follow it.
    [[nodiscard]] std::vector<std::size_t> count_followers() const {
        std::vector<std::size_t> followers(curves_.size());
        std::set<std::pair<const Paragraph*, std::size_t>> seen;
        for (const Drive& drive : drives_) {
            if (drive.curve && seen.emplace(drive.event->paragraph, drive.component).second) {
                ++followers[*drive.curve];
            }
        }
        for (std::size_t curve = 0; curve < curves_.size(); ++curve) {
            for (const std::size_t input : curves_.inputs(curve)) {
                ++followers[input];
            }
        }
        return followers;
    }

    [[nodiscard]] Json tracks_json() const {
        const std::vector<std::string> pointers = curve_pointers(stb_);
        const std::vector<std::size_t> followers = count_followers();
        std::set<std::pair<const Paragraph*, std::size_t>> told;
        Json tracks = Json::array();
        for (const Drive& drive : drives_) {
            if (!told.emplace(drive.event->paragraph, drive.component).second) {
                continue;
            }
            Json track{
                {"object", names_[drive.event->block]},
                {"channel", find_property(static_cast<std::uint32_t>(drive.property->first + drive.component))->name},
                {"start", start_of(*drive.event)},
                {"end", drive.end},
                {"step", step_pointer(stb_, drive.event->block, drive.event->command)},
                {"key", drive.property->name}};
            if (drive.property->components > 1) {
                track["component"] = drive.component;
            }
            if (drive.curve) {
                track["curve"] = pointers[*drive.curve];
                track["shared"] = followers[*drive.curve] > 1;
                track["keyed"] = keys_follow_age(curves_[*drive.curve]);
            }
            tracks.push_back(std::move(track));
        }
        return tracks;
    }

    [[nodiscard]] Json steps_json() const {
        std::set<std::pair<std::size_t, std::size_t>> told;
        Json steps = Json::array();
        for (const Event& event : performance_.events) {
            if (told.emplace(event.block, event.command).second) {
                steps.push_back({{"object", names_[event.block]},
                                 {"pointer", step_pointer(stb_, event.block, event.command)},
                                 {"frame", event.frame},
                                 {"tick", start_of(event)}});
            }
        }
        return steps;
    }

    /// A caption's `text` and `pages`. Both are empty without the game's messages.
    [[nodiscard]] Json words_of(std::uint32_t reference) const {
        const Bmg* bmg = game_ == Game::pikmin2 ? setting_.messages : nullptr;
        const Message* message = bmg != nullptr ? find_message(*bmg, reference) : nullptr;
        Json pages = Json::array();
        if (message == nullptr) {
            return {{"text", ""}, {"pages", pages}};
        }
        for (const std::vector<TextPart>& page : pages_of(*bmg, *message)) {
            Json& parts = pages.emplace_back(Json::array());
            for (const TextPart& part : page) {
                parts.push_back(part.button.empty() ? Json(part.words) : Json{{"button", part.button}});
            }
        }
        return {{"text", plain_text(*bmg, *message)}, {"pages", pages}};
    }

    /// A text box stays until the next hold ends or, if there is none, for as long as a hold would last.
    [[nodiscard]] Json captions_json() const {
        std::set<const Paragraph*> told;
        Json captions = Json::array();
        for (const Event& event : performance_.events) {
            if (event.property() != property::message || !told.insert(event.paragraph).second) {
                continue;
            }
            const auto hold = std::partition_point(holds_.begin(), holds_.end(),
                                                   [&](const auto& each) { return each.second <= event.tick + 1; });
            captions.push_back(
                {{"start", event.tick},
                 {"end", hold != holds_.end() ? hold->second : event.tick + setting_.hold.value_or(usual_hold)},
                 {"step", step_pointer(stb_, event.block, event.command)},
                 {"message", word_of(*event.paragraph)}});
            captions.back().update(words_of(word_of(*event.paragraph)));
        }
        return captions;
    }

    static std::string table_of(const Json& tracks) {
        std::vector<std::vector<std::string>> rows{{"from tick", "until", "channel", "set at", "follows"}};
        for (const Json& track : tracks) {
            rows.push_back({track["start"].dump(), track["end"].dump(),
                            fmt::format("{}/{}", track.value("object", ""), track.value("channel", "")),
                            track.value("step", ""), track.value("curve", "")});
        }
        return format_table(rows);
    }

    const Stb& stb_;
    const Setting& setting_;
    Game game_;
    Curves curves_;
    std::vector<std::string> names_;
    Performance performance_;
    std::vector<std::pair<std::size_t, std::size_t>> holds_; ///< The first held tick, and the first free one after it.
    std::vector<Drive> drives_;
};

} // namespace

Description timeline_of(const Stb& stb, const Setting& setting) {
    return TimelineWriter(stb, setting).write();
}

} // namespace troupe::jstudio::verbs
