#pragma once

#include "jstudio/player/origin.hpp"
#include "jstudio/player/performance.hpp"
#include "jstudio/stb/curve.hpp"
#include "jstudio/stb/sequence.hpp"

namespace troupe::jstudio {

/// What the objects of one performance share.
struct Stage {
    const Stb& stb;
    const Setting& setting;
    Performance& performance;
    Recording recording;
    Game game = game_of(stb, setting);
    std::optional<Origin> origin = origin_for(stb, setting);
    Curves curves{stb};

    std::size_t tick = 0;
    bool held = false;
    bool crashed = false;
    std::uint64_t steps = 0;

    /// Ends the performance with this tick. Only the first reason is kept.
    void crash(Finding finding);

    /// Counts work against the limit, and says whether it may be done.
    [[nodiscard]] bool spend(std::uint64_t cost);
};

/// One object at play: its place in its sequence, and its values.
class ObjectPlayer {
public:
    ObjectPlayer(Stage& stage, std::size_t block);

    /// The engine's step. Returns whether the object is still running.
    bool advance(std::uint32_t frames);

    /// The values that the object has or sets, as positions for `shown`.
    [[nodiscard]] const std::vector<std::uint8_t>& slots() const { return slots_; }

    /// What the game has been handed, or NaN.
    [[nodiscard]] float shown(std::size_t slot) const { return shown_[slot]; }

    /// Whether `shown` may have changed since the last call.
    bool take_change() { return std::exchange(changed_, false); }

    std::int64_t suspension = 0;

private:
    struct Value {
        Operation drive = Operation::stop;
        float current = 0;
        float parameter = 0;
        std::uint32_t age = 0;
        std::size_t curve = 0;
        const Paragraph* source = nullptr;
    };

    void find_slots();
    void begin();
    void execute();
    void apply(const Paragraph& paragraph);
    void act(const Assignment& assignment);
    void drive(const Assignment& assignment, std::size_t component);
    void start(std::size_t slot, Operation operation);
    void update(std::uint32_t frames);
    void hand_over(std::size_t slot);
    void place();
    void aim_light();
    void record(const Paragraph* paragraph, std::optional<float> fired = std::nullopt);
    [[nodiscard]] float clip_frame(float frame);
    [[nodiscard]] Vector current(std::size_t first) const;
    [[nodiscard]] std::string pointer() const;

    Stage* stage_;
    const Object* object_;
    std::size_t block_;
    std::vector<Flow> flows_;

    std::optional<std::size_t> next_ = 0; ///< Nothing once the end has run.
    std::size_t command_ = 0;
    std::uint32_t wait_ = 0;
    std::uint64_t frame_ = 0;
    std::uint16_t flags_ = 0;
    bool running_ = false;

    std::array<Value, property::count> values_{};
    std::array<float, slot_count> shown_{};
    std::vector<std::uint8_t> slots_;
    std::vector<std::uint8_t> driven_; ///< Ascending, as the engine updates them.
    std::uint32_t animation_mode_ = 0;
    float clip_frames_ = 0;
    bool aims_by_angles_ = false;
    bool changed_ = false;
    bool reparented_ = false;
};

} // namespace troupe::jstudio
