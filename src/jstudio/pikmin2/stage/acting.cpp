#include "jstudio/pikmin2/stage/acting.hpp"

#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "jstudio/pikmin2/pikmin2.hpp"
#include "jstudio/player/origin.hpp"
#include "jstudio/stb/records.hpp"

namespace troupe::jstudio::pikmin2 {
namespace {

std::vector<const Event*> events_of(std::optional<std::size_t> block, const Performance& performance) {
    std::vector<const Event*> events;
    for (const Event& event : performance.events) {
        if (event.block == block && event.paragraph != nullptr) {
            events.push_back(&event);
        }
    }
    return events;
}

/// A creature's values start as the game has them, which playback doesn't know.
struct Directions {
    Mode mode = Mode::none;
    std::uint32_t shape = std::numeric_limits<std::uint32_t>::max();
    bool has_translation = false;
    bool has_rotation = false;

    void follow(const Event& event) {
        const std::uint32_t set = event.property();
        has_translation |= set >= property::translation_x && set <= property::translation;
        has_rotation |= set == property::rotation_y || set == property::rotation;
        if (set == property::shape) {
            shape = word_of(*event.paragraph);
            mode = shape <= 5 && shape != halting_placement ? static_cast<Mode>(shape) : Mode::none;
        }
    }
};

/// A creature that isn't placed stays where it was.
void place_creature(Placement& place, const Placement& scripted, const Directions& directions, Body body) {
    if (directions.mode == Mode::none) {
        return;
    }
    if (directions.mode == Mode::origin || directions.has_translation) {
        place.translation = directions.mode == Mode::origin ? glm::dvec3(0) : scripted.translation;
    }
    if (body == Body::walker && directions.mode != Mode::position_and_yaw) {
        place.rotation.y = 0;
    } else if (body == Body::walker && directions.has_rotation) {
        place.rotation.y = scripted.rotation.y;
    }
}

/// The frame after some ticks of playing.
std::uint32_t frame_of_motion(const Motion& motion, std::size_t ticks) {
    if (motion.loop && ticks > motion.loop->back() && motion.loop->back() >= motion.loop->front()) {
        const auto [start, end] = *motion.loop;
        return start + static_cast<std::uint32_t>((ticks - end - 1) % (std::uint64_t{end} - start + 1));
    }
    return static_cast<std::uint32_t>(std::min<std::size_t>(ticks, last_frame_of(motion.clip, Body::walker)));
}

void move_free_parts(const Figure& figure, std::size_t tick, j3d::JointPoses& pose) {
    for (const FreePart& part : figure.free_parts) {
        if (const auto found = figure.motions.find(part.motion); found != figure.motions.end()) {
            const auto frame = static_cast<float>(part.runs ? frame_of_motion(found->second, tick) : 0);
            for (std::size_t joint = part.joint; joint < pose.size(); ++joint) {
                for (std::size_t i = 0; i < j3d::tracks_a_joint && figure.skeleton.is_within(joint, part.joint); ++i) {
                    pose[joint][i] = found->second.clip.value(joint * j3d::tracks_a_joint + i, frame);
                }
            }
        }
    }
}

void play_own_motion(Acting& acting, const Figure& figure, const Stint& stint) {
    const auto found = figure.motions.find(stint.number);
    const Motion* motion = found != figure.motions.end() ? &found->second : nullptr;
    const bool is_still = motion == nullptr || (stint.command == nullptr && figure.idles_still);
    for (std::size_t tick = stint.first_tick; tick <= stint.last_tick; ++tick) {
        acting.frames.push_back(is_still ? 0 : frame_of_motion(*motion, tick - stint.first_tick + 1));
        acting.poses.push_back(motion != nullptr ? motion->clip.pose(static_cast<float>(acting.frames.back()),
                                                                     figure.skeleton.joints.size())
                                                 : figure.skeleton.rest());
        move_free_parts(figure, tick, acting.poses.back());
    }
}

void play_scene_clip(Acting& acting, const Figure& figure, const Stint& stint, const j3d::Clip& clip) {
    const std::size_t last = last_frame_of(clip, figure.body);
    for (std::size_t tick = stint.first_tick; tick <= stint.last_tick; ++tick) {
        const auto frame = static_cast<std::uint32_t>(std::min(stint.first_frame + tick - stint.first_tick, last));
        const bool is_held = tick > stint.first_tick && frame == acting.frames.back();
        acting.poses.push_back(is_held ? acting.poses.back()
                                       : clip.pose(static_cast<float>(frame), figure.skeleton.joints.size()));
        acting.frames.push_back(frame);
    }
}

} // namespace

const Package::Part* SceneClips::part(std::uint32_t entry) const {
    const auto found =
        std::find_if(parts_.begin(), parts_.end(), [&](const auto& each) { return each.entry == entry; });
    return package_.rarc && found != parts_.end() ? &*found : nullptr;
}

const Package::Part& SceneClips::needed_part(std::uint32_t entry) const {
    const Package::Part* file = part(entry);
    if (file == nullptr) {
        fail("the scene's archive has no entry {}", entry);
    }
    return *file;
}

const j3d::Clip& SceneClips::clip(std::uint32_t entry, std::size_t joints) {
    const Package::Part& file = needed_part(entry);
    auto found = clips_.find(entry);
    if (found == clips_.end()) {
        found = clips_.emplace(entry, within(printable(file.name), [&] { return j3d::read_clip(package_.read(file)); }))
                    .first;
    }
    if (const std::string why = j3d::why_unplayable(found->second, joints); !why.empty()) {
        fail("{} {}", printable(file.name), why);
    }
    return found->second;
}

std::uint32_t last_frame_of(const j3d::Clip& clip, Body body) {
    return body == Body::prop || clip.frames == 0 ? clip.frames : clip.frames - 1U;
}

std::vector<Moment> moments_of(const Figure& figure, std::optional<std::size_t> block, const Performance& performance,
                               const Origin& origin) {
    const std::vector<const Event*> events = events_of(block, performance);
    const Vector home = to_local(origin, {figure.home.x, figure.home.y, figure.home.z});
    Placement place{{home[0], home[1], home[2]}, {0, figure.home.yaw - origin.yaw, 0}, glm::dvec3(figure.scale)};
    const std::size_t lead = figure.body == Body::prop ? 1 : 0;
    Directions directions;
    auto event = events.begin();
    std::vector<Moment> moments;
    for (std::size_t tick = 1; tick <= performance.ticks; ++tick) {
        for (; event != events.end() && (*event)->tick <= tick + lead; ++event) {
            directions.follow(**event);
        }
        const Placement scripted = block ? placement_at(performance, *block, tick + lead) : place;
        if (figure.body == Body::prop) {
            moments.push_back(
                {{scripted.translation, scripted.rotation}, Mode::position_and_yaw, directions.shape == figure.entry});
            continue;
        }
        place_creature(place, scripted, directions, figure.body);
        if (directions.mode == Mode::on_ground && !figure.heights.empty()) {
            place.translation.y = double{figure.heights[std::min(tick, figure.heights.size()) - 1]} - origin.y;
        }
        moments.push_back({place, directions.mode});
    }
    return moments;
}

std::vector<Stint> stints_of(const Figure& figure, std::optional<std::size_t> block, const Performance& performance) {
    std::vector<Stint> stints{{.number = figure.idle}};
    const auto begin = [&](Stint stint) {
        stints.back().last_tick = stint.first_tick - 1;
        stints.push_back(stint);
    };
    const Event* command = nullptr;
    for (const Event* event : events_of(block, performance)) {
        const bool is_command = event->property() == property::animation;
        if (figure.body == Body::prop) {
            if (is_command || (event->property() == property::shape && !stints.back().is_scene_clip)) {
                begin({std::max<std::size_t>(event->tick, 2) - 1, 0, is_command,
                       is_command ? word_of(*event->paragraph) : 0, event->tick <= 1 ? 2U : 1U, event});
            }
        } else if (is_command) {
            command = word_of(*event->paragraph) <= play_clip ? event : nullptr;
        } else if (event->is_data() && command != nullptr && command->tick == event->tick) {
            begin({std::max<std::size_t>(event->tick, 1), 0, word_of(*command->paragraph) == play_clip,
                   static_cast<std::uint32_t>(integer_in(*event->paragraph).value_or(-1)), 1, command, event});
        }
    }
    stints.back().last_tick = performance.ticks;
    std::erase_if(stints, [](const Stint& stint) { return stint.last_tick < stint.first_tick; });
    return stints;
}

Acting act(const Figure& figure, std::span<Stint> stints, SceneClips& clips) {
    const std::size_t joints = figure.skeleton.joints.size();
    check_limit(std::uint64_t{stints.empty() ? 0 : stints.back().last_tick} * joints, limits::body_elements,
                "poses of joints");
    Acting acting;
    bool has_played = false;
    for (Stint& stint : stints) {
        if (!stint.is_scene_clip) {
            play_own_motion(acting, figure, stint);
            continue;
        }
        // A prop's next clip goes on from the frame that the last one reached.
        if (figure.body == Body::prop && std::exchange(has_played, true)) {
            stint.first_frame = acting.frames.back() + 1;
        }
        try {
            play_scene_clip(acting, figure, stint, clips.clip(stint.number, joints));
        } catch (const Error& error) {
            acting.problems.emplace_back(error.what());
            acting.poses.resize(stint.last_tick, figure.skeleton.rest());
            acting.frames.resize(stint.last_tick);
        }
    }
    acting.problems = scene::each_once(std::move(acting.problems));
    return acting;
}

} // namespace troupe::jstudio::pikmin2
