#include "jstudio/stb/scene/staged/directing.hpp"

#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "jstudio/pikmin2/pikmin2.hpp"
#include "jstudio/stb/pointers.hpp"
#include "jstudio/stb/records.hpp"
#include "jstudio/stb/sequence.hpp"

namespace troupe::jstudio {
namespace {

/// A jump is a distance in bytes, which anything new between its ends would make wrong.
void refuse_jumps(const Object& object) {
    const std::vector<Flow> flow = flow_of(object);
    if (std::any_of(flow.begin(), flow.end(), [](const Flow& step) { return step.jumps; })) {
        fail("{} has changed, but its sequence has jumps, so troupe can't add to it", in_quotes(text_of(object.name)));
    }
}

} // namespace

ScriptEdits::Address ScriptEdits::address_of(const Event& event) const {
    const Command& command = object_at(stb_, event.block).sequence[event.command];
    return {event.block, event.command, static_cast<std::size_t>(event.paragraph - command.paragraphs.data())};
}

Paragraph& ScriptEdits::paragraph_at(const Address& address) {
    return std::get<Object>(result_.blocks[address[0]]).sequence[address[1]].paragraphs[address[2]];
}

void ScriptEdits::play_entry(std::size_t block, const pikmin2::Stint& stint, pikmin2::Body body, std::size_t entry) {
    if (body == pikmin2::Body::prop) {
        const Address address = address_of(*stint.command);
        (stint.is_scene_clip ? paragraph_at(address) : followers_[address]) = id_paragraph(property::animation, entry);
        return;
    }
    const std::vector<Paragraph> paragraphs =
        pikmin2::command_with(pikmin2::play_clip, narrow<std::uint16_t>(entry, "the clip's entry"));
    if (stint.command == nullptr) {
        openings_[block].insert(openings_[block].end(), paragraphs.begin(), paragraphs.end());
        return;
    }
    if (stored_size(*stint.data->paragraph, false) != stored_size(paragraphs.back(), false)) {
        refuse_jumps(object_at(stb_, block));
    }
    paragraph_at(address_of(*stint.command)).content = paragraphs.front().content;
    paragraph_at(address_of(*stint.data)) = paragraphs.back();
}

void ScriptEdits::place_throughout(std::size_t block, pikmin2::Mode mode) {
    const Paragraph placement = id_paragraph(property::shape, static_cast<std::size_t>(mode));
    bool has_waited = false;
    bool opens_with_it = false;
    for (Command& command : std::get<Object>(result_.blocks[block]).sequence) {
        has_waited |= command.code == Code::wait && command.argument > 0;
        for (Paragraph& paragraph : command.paragraphs) {
            if (paragraph.type == placement.type) {
                paragraph.content = placement.content;
                opens_with_it |= !has_waited;
            }
        }
    }
    if (!opens_with_it) {
        openings_[block].insert(openings_[block].begin(), placement);
    }
}

Stb ScriptEdits::finish() {
    for (auto& [address, paragraph] : followers_) {
        auto& object = std::get<Object>(result_.blocks[address[0]]);
        refuse_jumps(object);
        std::vector<Paragraph>& run = object.sequence[address[1]].paragraphs;
        run.insert(run.begin() + static_cast<std::ptrdiff_t>(address[2]) + 1, std::move(paragraph));
    }
    for (auto& [block, paragraphs] : openings_) {
        std::vector<Command>& sequence = std::get<Object>(result_.blocks[block]).sequence;
        sequence.insert(sequence.begin(), {.code = Code::run, .paragraphs = std::move(paragraphs)});
    }
    return std::move(result_);
}

void lengthen(Object& object, std::uint64_t frames) {
    const Route route = route_of(object);
    if (route.ending == Ending::end && route.frames < frames) {
        refuse_jumps(object);
        object.sequence.insert(object.sequence.begin() + static_cast<std::ptrdiff_t>(route.visits.back().command),
                               {Code::wait, static_cast<std::uint32_t>(frames - route.frames)});
    }
}

} // namespace troupe::jstudio
