#include "jstudio/player/performance.hpp"

#include "jstudio/player/object_player.hpp"
#include "jstudio/rules.hpp"
#include "jstudio/stb/paragraph.hpp"
#include "jstudio/stb/pointers.hpp"

namespace troupe::jstudio {
namespace {

/// Copies an object's values into its lanes. A tick on which nothing changed is filled in later.
class Recorder {
public:
    Recorder(const ObjectPlayer& player, std::size_t block) {
        for (const std::uint8_t slot : player.slots()) {
            lanes_.push_back({block, slot});
            last_.push_back(player.shown(slot));
        }
    }

    void record(ObjectPlayer& player, std::size_t tick) {
        if (!player.take_change()) {
            return;
        }
        for (std::size_t i = 0; i < lanes_.size(); ++i) {
            lanes_[i].values.resize(tick - 1, last_[i]);
            last_[i] = player.shown(lanes_[i].slot);
            lanes_[i].values.push_back(last_[i]);
        }
    }

    void finish(Performance& performance) {
        for (std::size_t i = 0; i < lanes_.size(); ++i) {
            lanes_[i].values.resize(performance.ticks, last_[i]);
            performance.lanes.push_back(std::move(lanes_[i]));
        }
    }

private:
    std::vector<Lane> lanes_;
    std::vector<float> last_;
};

/// The game's part: it ticks the objects, and closes text boxes.
class Director {
public:
    Director(const Stb& stb, const Setting& setting, Recording recording,
             const std::function<bool(std::size_t)>& has_lanes, Performance& performance)
        : stage_{stb, setting, performance, recording} {
        const std::optional<std::size_t> control = control_block(stb);
        const auto cast = [&](std::size_t block) {
            players_.emplace_back(stage_, block);
            if (recording == Recording::everything && (!has_lanes || has_lanes(block))) {
                recorders_.emplace_back(players_.size() - 1, Recorder(players_.back(), block));
                channels_ += players_.back().slots().size();
            }
        };
        has_control_ = control.has_value();
        if (control) {
            cast(*control);
        }
        for_each_object(stb, [&](std::size_t block, const Object& object) {
            if (object.kind != Kind::control) {
                cast(block);
            }
        });
    }

    void run() {
        Performance& performance = stage_.performance;
        if (stage_.game != Game::pikmin2) {
            advance(0);
        }
        const std::size_t limit = std::min(stage_.setting.max_ticks, limits::take_values / channels_);
        bool running = true;
        while (running && stage_.tick < limit) {
            performance.ticks = ++stage_.tick;
            running = advance(1) && stage_.spend(players_.size());
            for (auto& [player, recorder] : recorders_) {
                recorder.record(players_[player], stage_.tick);
            }
            performance.frames.push_back(performance.frames.back() + (stage_.held ? 0 : 1));
            performance.holds.push_back(static_cast<float>(counter()));
            close_text_box();
        }
        if (running && limit < stage_.setting.max_ticks) {
            stage_.crash(rules::value_limit.at("",
                                               "playback stops at tick {}: the scene has {} values on each tick, "
                                               "and troupe holds {} in all",
                                               limit, channels_, limits::take_values));
        } else if (running) {
            stage_.crash(rules::tick_limit.at("", "the scene has not ended by the limit of {} ticks", limit));
        }
        for (auto& [player, recorder] : recorders_) {
            recorder.finish(performance);
        }
    }

private:
    [[nodiscard]] std::int64_t counter() const { return has_control_ ? players_.front().suspension : 0; }

    bool advance(std::uint32_t frames) {
        stage_.held = counter() > 0;
        bool running = false;
        for (ObjectPlayer& player : players_) {
            running |= player.advance(frames);
        }
        return running;
    }

    void close_text_box() {
        if (counter() > 0 && ++held_for_ >= hold()) {
            --players_.front().suspension;
            held_for_ = 0;
        }
    }

    /// Two seconds, and more at 15 characters a second for the latest message.
    std::size_t hold() {
        const Setting& setting = stage_.setting;
        if (setting.hold || setting.messages == nullptr) {
            return setting.hold.value_or(usual_hold);
        }
        for (const std::vector<Event>& events = stage_.performance.events; seen_ < events.size(); ++seen_) {
            if (events[seen_].property() == property::message) {
                const Message* message = find_message(*setting.messages, word_of(*events[seen_].paragraph));
                const std::size_t length = message != nullptr && message->text ? message->text->size() : 0;
                reading_time_ = 2 * ticks_per_second + 2 * length;
            }
        }
        return reading_time_;
    }

    Stage stage_;
    std::vector<ObjectPlayer> players_;                       ///< The control comes first.
    std::vector<std::pair<std::size_t, Recorder>> recorders_; ///< Each with the position of its player.
    bool has_control_ = false;
    std::size_t channels_ = 1;
    std::size_t held_for_ = 0;
    std::size_t seen_ = 0;
    std::size_t reading_time_ = usual_hold;
};

} // namespace

std::uint32_t Event::property() const {
    return paragraph != nullptr && paragraph->type > 0xFF ? paragraph->type >> 5U : 0;
}

const std::vector<float>* Performance::lane(std::size_t block, std::size_t slot) const {
    const auto found =
        std::lower_bound(lanes.begin(), lanes.end(), std::pair(block, slot),
                         [](const Lane& lane, const auto& key) { return std::pair(lane.block, lane.slot) < key; });
    return found != lanes.end() && found->block == block && found->slot == slot ? &found->values : nullptr;
}

std::size_t Performance::tick_of(std::uint64_t frame) const {
    return static_cast<std::size_t>(std::lower_bound(frames.begin(), frames.end(), frame) - frames.begin());
}

Performance perform(const Stb& stb, const Setting& setting, Recording recording,
                    const std::function<bool(std::size_t)>& has_lanes) {
    Performance performance;
    Director(stb, setting, recording, has_lanes, performance).run();
    return performance;
}

std::vector<std::uint64_t> restarts(const Performance& performance, std::size_t block, std::size_t first,
                                    std::size_t last) {
    std::vector<std::uint64_t> frames;
    for (const Event& event : performance.events) {
        const bool counts = event.block == block && event.property() >= first && event.property() <= last &&
                            assignment_of(*event.paragraph)->operation != Operation::stop;
        if (counts && event.frame > (frames.empty() ? 0 : frames.back())) {
            frames.push_back(event.frame);
        }
    }
    return frames;
}

} // namespace troupe::jstudio
