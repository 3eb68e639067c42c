#include "jstudio/stb/scene/import/refit.hpp"

#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "jstudio/stb/paragraph.hpp"
#include "jstudio/stb/pointers.hpp"
#include "jstudio/stb/scene/import/fit.hpp"
#include "jstudio/stb/scene/pose.hpp"
#include "jstudio/stb/sequence.hpp"

#include <cmath>

namespace troupe::jstudio {
namespace {

/// An object's commands by frame, without its waits, jumps and end.
using Timeline = std::map<std::uint64_t, std::vector<Command>>;

Timeline timeline_of(const Object& object, const Route& route) {
    if (route.ending != Ending::end) {
        fail("{} has moved, but its sequence never ends, so troupe can't give it new curves",
             in_quotes(text_of(object.name)));
    }
    Timeline timeline;
    for (const Visit& visit : route.visits) {
        Command command = object.sequence[visit.command];
        std::erase_if(command.paragraphs, [](const Paragraph& paragraph) {
            return paragraph.type == reserved::wait || paragraph.type == reserved::jump;
        });
        if (command.code != Code::wait && command.code != Code::jump && command.code != Code::end) {
            timeline[visit.frame].push_back(std::move(command));
        }
    }
    return timeline;
}

std::vector<Command> sequence_of(Timeline timeline, std::uint64_t length) {
    timeline[length].push_back({Code::end});
    std::vector<Command> sequence;
    std::uint64_t now = 0;
    for (const auto& [frame, commands] : timeline) {
        for (const Command& command : commands) {
            if (command.code == Code::run && command.paragraphs.empty()) {
                continue;
            }
            while (now < frame) {
                sequence.push_back(
                    {Code::wait, static_cast<std::uint32_t>(std::min<std::uint64_t>(frame - now, argument_mask))});
                now += sequence.back().argument;
            }
            sequence.push_back(command);
        }
    }
    return sequence;
}

/// Takes out what sets any part of a property, and puts `replacement` where the first of that stood.
void replace_in(std::vector<Command>& commands, const Property& property, std::optional<Paragraph> replacement) {
    for (Command& command : commands) {
        std::vector<Paragraph> kept;
        for (Paragraph& paragraph : command.paragraphs) {
            const std::uint32_t number = paragraph.type >> 5U;
            if (number < property.first || number > property.value) {
                kept.push_back(std::move(paragraph));
            } else if (replacement) {
                kept.push_back(*std::exchange(replacement, std::nullopt));
            }
        }
        command.paragraphs = std::move(kept);
    }
    if (replacement) {
        if (commands.empty() || commands.front().code != Code::run) {
            commands.insert(commands.begin(), {Code::run});
        }
        commands.front().paragraphs.insert(commands.front().paragraphs.begin(), *std::move(replacement));
    }
}

/// Passes every curve index in the scene's sequences through `change`.
template <class Change> void change_indices(Stb& stb, Change change) {
    for (Block& block : stb.blocks) {
        auto* object = std::get_if<Object>(&block);
        for (Command& command : object != nullptr ? std::span(object->sequence) : std::span<Command>()) {
            for (Paragraph& paragraph : command.paragraphs) {
                const std::optional<Assignment> set = assignment_of(paragraph);
                for (std::size_t i = 0; set && set->operation == Operation::curve && i < paragraph.content.size() / 4;
                     ++i) {
                    const Bytes index = to_word(change(word_of(paragraph, i)));
                    std::copy(index.begin(), index.end(), &paragraph.content[4 * i]);
                }
            }
        }
    }
}

std::set<std::uint32_t> indices_in(Stb stb) {
    std::set<std::uint32_t> indices;
    change_indices(stb, [&](std::uint32_t index) { return *indices.insert(index).first; });
    return indices;
}

} // namespace

bool Refitter::differs(std::size_t block, const Wanted& wanted) const {
    const std::size_t first = find_property(wanted.property)->first;
    for (std::size_t i = 0; i < wanted.components.size(); ++i) {
        for (std::size_t tick = 1; tick <= wanted.components[i].size(); ++tick) {
            if (std::abs(wanted.components[i][tick - 1] - value_at(performance_, block, first + i, tick)) >
                wanted.tolerance) {
                return true;
            }
        }
    }
    return false;
}

/// An object's values stop with it, so it must run for as long as they move.
std::uint64_t Refitter::frames_needed(const Wanted& wanted) const {
    std::size_t settled = 1;
    for (const std::vector<double>& values : wanted.components) {
        const auto moving = std::find_if(values.rbegin(), values.rend(), [&](double value) {
            return std::abs(value - values.back()) > wanted.tolerance / 4;
        });
        settled = std::max(settled, static_cast<std::size_t>(values.rend() - moving) + 1);
    }
    return performance_.frames[settled - 1] + 1;
}

std::vector<Refitter::Shot> Refitter::shots_of(std::set<std::uint64_t> frames, std::uint64_t length,
                                               std::size_t ticks) const {
    const std::size_t last = std::min(ticks, performance_.tick_of(length));
    frames.insert(0);
    std::vector<Shot> shots;
    for (const std::uint64_t frame : frames) {
        const std::size_t start = performance_.tick_of(frame);
        if (frame < length && start <= last) {
            if (!shots.empty()) {
                shots.back().last = start - 1;
            }
            shots.push_back({frame, start, last});
        }
    }
    std::erase_if(shots, [](const Shot& shot) { return shot.last == 0; });
    return shots;
}

std::optional<std::size_t> Refitter::old_curve(const std::vector<Command>& commands, std::size_t slot) const {
    std::optional<std::size_t> found;
    for (const Command& command : commands) {
        for (const Paragraph& paragraph : command.paragraphs) {
            const std::optional<Assignment> set = assignment_of(paragraph);
            if (!set || !set->covers(slot) || !set->drives(game_) || paragraph.content.size() < set->payload_size()) {
                continue;
            }
            found = set->operation == Operation::curve_name ? curves_.find(as_text(paragraph.content)) : std::nullopt;
            if (set->operation == Operation::curve) {
                found = word_of(paragraph, slot - set->property->first);
            }
        }
    }
    return found && *found < curves_.size() && curves_.cost(*found) < limits::nesting ? found : std::nullopt;
}

std::uint32_t Refitter::curve_for(const Shot& shot, const std::vector<double>& ticks, std::optional<std::size_t> old,
                                  double tolerance) {
    const std::size_t first_age = shot.start == 0 ? 1 : 0;
    const std::span<const double> shown = std::span(ticks).first(shot.last).subspan(shot.start + first_age - 1);
    std::vector<double> values(shown.begin(), shown.end());
    const auto old_value = [&](std::size_t i) {
        return curves_.evaluate(*old, static_cast<double>(first_age + i) * seconds_per_tick);
    };

    bool old_fits = old.has_value();
    for (std::size_t i = 0; old_fits && i < values.size(); ++i) {
        old_fits = std::abs(old_value(i) - values[i]) <= tolerance;
    }
    if (old_fits) {
        return static_cast<std::uint32_t>(*old);
    }

    const auto holds = std::span(performance_.holds).first(std::min(shot.last, performance_.holds.size()));
    const bool is_held = std::any_of(holds.begin() + static_cast<std::ptrdiff_t>(std::min(shot.start, holds.size())),
                                     holds.end(), [](float count) { return count > 0; });
    if (continues_ && is_held && old && curves_[*old].range) {
        const double offset = values.back() - old_value(values.size() - 1);
        const double end = std::min<double>((*curves_[*old].range)[1] * ticks_per_second + 1, limits::cutscene_ticks);
        while (static_cast<double>(values.size()) < end && std::isfinite(old_value(values.size()) + offset)) {
            values.push_back(old_value(values.size()) + offset);
        }
    }
    added_.push_back(fit_curve(values, first_age, tolerance));
    return static_cast<std::uint32_t>(curves_.size() + added_.size() - 1);
}

Paragraph Refitter::paragraph_for(const Shot& shot, const Wanted& wanted, const std::vector<Command>& old) {
    const std::size_t first = find_property(wanted.property)->first;
    std::vector<std::uint32_t> indices;
    std::vector<float> constants;
    bool had_curve = false;
    for (std::size_t i = 0; i < wanted.components.size(); ++i) {
        const std::optional<std::size_t> curve = old_curve(old, first + i);
        had_curve |= curve.has_value();
        indices.push_back(curve_for(shot, wanted.components[i], curve, wanted.tolerance));
        if (!had_curve && added_.back().type == CurveType::constant) {
            constants.push_back(added_.back().data->values.front());
        }
    }
    if (constants.size() < indices.size()) {
        return {paragraph_type(wanted.property, Operation::curve), to_words(indices)};
    }
    added_.resize(added_.size() - constants.size());
    return {paragraph_type(wanted.property, Operation::immediate), to_words(constants)};
}

bool Refitter::refit(std::size_t block, std::vector<Wanted> wanted, const std::set<std::uint64_t>& cuts) {
    std::erase_if(wanted, [&](const Wanted& property) { return !property.is_forced && !differs(block, property); });
    if (wanted.empty()) {
        return false;
    }
    const Object& object = object_at(base_, block);
    const Route route = route_of(object);
    Timeline timeline = timeline_of(object, route);
    std::uint64_t length = route.frames;
    for (const Wanted& property : wanted) {
        length = std::max(length, frames_needed(property));
    }

    for (const Wanted& values : wanted) {
        const Property& property = *find_property(values.property);
        const std::vector<std::uint64_t> old_shots = restarts(performance_, block, property.first, property.value);
        std::set<std::uint64_t> frames = cuts;
        frames.insert(old_shots.begin(), old_shots.end());

        std::map<std::uint64_t, std::optional<Paragraph>> paragraphs;
        for (const Shot& shot : shots_of(frames, length, values.components.front().size())) {
            paragraphs[shot.frame] = paragraph_for(shot, values, timeline[shot.frame]);
        }
        for (auto& [frame, commands] : timeline) {
            replace_in(commands, property, paragraphs[frame]);
        }
    }
    std::get<Object>(result_.blocks[block]).sequence = sequence_of(std::move(timeline), length);
    return true;
}

Stb Refitter::finish() {
    std::set<std::uint32_t> idle = indices_in(base_);
    for (const std::uint32_t index : indices_in(result_)) {
        idle.erase(index);
    }
    std::vector<Curve*> old;
    for (Block& block : result_.blocks) {
        auto* table = std::get_if<CurveTable>(&block);
        for (Curve& curve : table != nullptr ? std::span(table->entries) : std::span<Curve>()) {
            for (const std::size_t input : curves_.inputs(old.size())) {
                idle.erase(static_cast<std::uint32_t>(input));
            }
            old.push_back(&curve);
        }
    }
    std::erase_if(idle, [&](std::uint32_t index) { return index >= old.size() || !old[index]->name.bytes.empty(); });

    std::vector<std::uint32_t> places(idle.begin(), idle.end());
    places.resize(std::min(places.size(), added_.size()));
    const std::size_t reused = places.size();
    for (std::size_t i = 0; i < reused; ++i) {
        *old[places[i]] = added_[i];
    }
    for (std::size_t i = reused; i < added_.size(); ++i) {
        places.push_back(static_cast<std::uint32_t>(old.size() + i - reused));
        last_curve_table(result_.blocks).entries.push_back(added_[i]);
    }
    change_indices(result_, [&](std::uint32_t index) {
        return index >= old.size() && index - old.size() < places.size() ? places[index - old.size()] : index;
    });
    return std::move(result_);
}

std::size_t Refitter::keys() const {
    std::size_t count = 0;
    for (const Curve& curve : added_) {
        count += curve.data->values.size() / curve.data->stride;
    }
    return count;
}

} // namespace troupe::jstudio
