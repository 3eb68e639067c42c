#include "jstudio/stb/sequence.hpp"

#include "jstudio/stb/paragraph.hpp"

namespace troupe::jstudio {

std::uint16_t apply_flags(std::uint16_t flags, std::uint32_t argument) {
    const auto operand = static_cast<std::uint16_t>(argument);
    switch (static_cast<FlagOperation>(argument >> 16U & 0xFFU)) {
    case FlagOperation::set:
        return flags | operand;
    case FlagOperation::keep:
        return flags & operand;
    case FlagOperation::toggle:
        return flags ^ operand;
    }
    return flags;
}

std::int32_t signed_argument(const Command& command) {
    return static_cast<std::int32_t>(command.argument << 8U) >> 8;
}

std::size_t stored_size(const Command& command) {
    std::size_t size = 4 + command.payload.size();
    for (const Paragraph& paragraph : command.paragraphs) {
        size += stored_size(paragraph, &paragraph == &command.paragraphs.back());
    }
    return size;
}

Offsets::Offsets(const std::vector<Command>& sequence) {
    std::int64_t start = 0;
    for (const Command& command : sequence) {
        starts_.push_back(start);
        start += static_cast<std::int64_t>(stored_size(command));
    }
}

std::optional<std::size_t> Offsets::target(std::size_t from, std::int64_t distance) const {
    const std::int64_t wanted = starts_[from] + distance;
    const auto found = std::lower_bound(starts_.begin(), starts_.end(), wanted);
    if (found == starts_.end() || *found != wanted) {
        return std::nullopt;
    }
    return static_cast<std::size_t>(found - starts_.begin());
}

std::vector<Flow> flow_of(const Object& object) {
    const Offsets offsets(object.sequence);
    std::vector<Flow> flows;
    for (const Command& command : object.sequence) {
        const std::size_t i = flows.size();
        Flow flow{.wait = command.code == Code::wait ? command.argument : 0};
        if (command.code == Code::jump) {
            flow = {0, offsets.target(i, signed_argument(command)), true};
        } else if (command.code != Code::end && i + 1 < object.sequence.size()) {
            flow.next = i + 1;
        }
        for (const Paragraph& paragraph : command.paragraphs) {
            if (paragraph.type == reserved::wait && paragraph.content.size() >= 4) {
                flow.wait = word_of(paragraph);
            } else if (paragraph.type == reserved::jump && paragraph.content.size() >= 4) {
                flow = {flow.wait, offsets.target(i, word_of<std::int32_t>(paragraph)), true};
            }
        }
        flows.push_back(flow);
    }
    return flows;
}

Route route_of(const Object& object) {
    const std::vector<Flow> flows = flow_of(object);
    std::vector<std::optional<std::uint64_t>> first_frame(flows.size());
    Route route{.ending = Ending::no_end};
    for (std::size_t at = 0; at < flows.size(); at = *flows[at].next) {
        if (first_frame[at]) {
            route.ending = *first_frame[at] == route.frames ? Ending::loop_without_wait : Ending::loop;
            break;
        }
        first_frame[at] = route.frames;
        route.visits.push_back({at, route.frames});
        route.frames += flows[at].wait;
        if (!flows[at].next) {
            const Ending broken = flows[at].jumps ? Ending::bad_jump : Ending::no_end;
            route.ending = object.sequence[at].code == Code::end ? Ending::end : broken;
            break;
        }
    }
    return route;
}

} // namespace troupe::jstudio
