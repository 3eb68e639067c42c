#include "evilengine/character/tables.hpp"

#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "evilengine/character/animation.hpp"

namespace troupe::evilengine {
namespace {

std::vector<AssetId> read_grid(const ByteReader& table, ByteReader record, std::span<const AssetId> clips) {
    constexpr std::size_t size_offset = 12;
    constexpr std::size_t largest_grid = 64; // The games' largest is 3 × 2.
    record.seek(size_offset);
    const std::size_t width = record.u16();
    const std::size_t places = width * record.u16();
    if (places == 0 || places > largest_grid) {
        record.fail(fmt::format("a state has a grid of {} clips", places));
    }
    ByteReader indices = table.slice(record.u32(), places * sizeof(std::uint32_t), "a state's clips");
    std::vector<AssetId> grid(places);
    for (AssetId& clip : grid) {
        const std::uint32_t index = indices.u32();
        clip = index < clips.size() ? clips[index] : 0;
    }
    return grid;
}

} // namespace

ModelInfo read_model_info(ByteView asset) {
    constexpr std::size_t instance_bytes = 56;
    ByteReader in = open_signed(asset, "MINF", "the model info");
    const std::uint32_t instances = in.u32();
    ModelInfo info{.table = in.u32()};
    in.skip(2 * sizeof(AssetId));
    info.models.resize(in.count(instances, instance_bytes, "models"));
    for (AssetId& model : info.models) {
        model = in.take(instance_bytes, "the model info").u32();
    }
    while (in.remaining() >= 2 * sizeof(AssetId)) {
        const AssetId name = in.u32();
        const std::size_t size = 3 + std::size_t{4} * in.u8();
        const std::string_view text = as_text(in.bytes(std::min(size, in.remaining())));
        info.parameters.emplace(name, before_nul(text));
    }
    return info;
}

AnimationTable read_animation_table(ByteView asset) {
    constexpr std::size_t record_bytes = 32;
    constexpr std::size_t state_bytes = 28;
    ByteReader in = open_signed(asset, "ATBL", "the animation table");
    const std::uint32_t clip_count = in.u32();
    const std::uint64_t record_count = in.u32();
    const std::uint32_t state_count = in.u32();
    AnimationTable table{.kind = in.u32()};
    table.clips.resize(in.count(clip_count, sizeof(AssetId), "clips"));
    std::generate(table.clips.begin(), table.clips.end(), [&] { return in.u32(); });
    const ByteReader records = in.take(record_count * record_bytes, "the animation table");
    for (std::size_t left = in.count(state_count, state_bytes, "states"); left > 0; --left) {
        ByteReader state = in.take(state_bytes, "the animation table");
        const AssetId name = state.u32();
        const std::uint64_t record = state.u32();
        if (record >= record_count) {
            state.fail(fmt::format("a state uses record {}, but there are {}", record, record_count));
        }
        table.states.emplace(
            name, read_grid(in, records.slice(record * record_bytes, record_bytes, "a record"), table.clips));
    }
    return table;
}

std::vector<TalkState> talk_states(const ModelInfo& info, const AnimationTable& table) {
    constexpr int last_number = 9;
    const bool has_one_talk = table.kind == 4 || table.kind == 35; // The plainer kinds of villager.
    const auto reserved = info.parameters.find(asset_id("NonRandomTalkAnims"));
    const std::vector<std::string_view> asked =
        reserved == info.parameters.end() ? std::vector<std::string_view>() : split(reserved->second, ',');
    std::vector<TalkState> states;
    for (int number = 1; number <= last_number; ++number) {
        std::string name = fmt::format("Talk{:02}", number);
        if (const auto found = table.states.find(asset_id(name)); found != table.states.end()) {
            const bool is_asked = std::any_of(asked.begin(), asked.end(), [&](std::string_view each) {
                return parse_integer(trimmed(each)) == number;
            });
            const StateUse use = is_asked ? StateUse::asked : StateUse::random;
            states.push_back({std::move(name), found->second, has_one_talk && number > 1 ? StateUse::never : use});
        }
    }
    return states;
}

} // namespace troupe::evilengine
