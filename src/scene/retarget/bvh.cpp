#include "scene/retarget/bvh.hpp"

#include "core/bytes/bits.hpp"
#include "core/paths.hpp"
#include "core/text/names.hpp"
#include "core/text/unicode.hpp"
#include "troupe/core/limits.hpp"

namespace troupe::scene {
namespace {

constexpr std::size_t most_bvh_joints = 2000;

/// 0 to 2 are positions, and 3 to 5 rotations.
constexpr auto bvh_channels = std::to_array<Named<int>>(
    {{0, "Xposition"}, {1, "Yposition"}, {2, "Zposition"}, {3, "Xrotation"}, {4, "Yrotation"}, {5, "Zrotation"}});

class BvhReader {
public:
    explicit BvhReader(std::string text) : text_(std::move(text)) {}

    Scene read() {
        expect("HIERARCHY");
        while (equal_ignoring_case(peek(), "ROOT")) {
            next();
            read_joint(std::nullopt, rest_of_name(), 0);
        }
        expect(scene_.nodes.empty() ? "ROOT" : "MOTION");
        read_motion();
        return std::move(scene_);
    }

private:
    [[noreturn]] void fail_here(std::string_view cause) const {
        const std::string_view before = std::string_view(text_).substr(0, at_);
        fail("line {}: {}", 1 + std::count(before.begin(), before.end(), '\n'), cause);
    }

    /// A brace is a word of its own, and a colon ends one. Empty at the end of the file.
    std::string_view peek() {
        at_ = std::min(text_.find_first_not_of(" \t\r\n:\x1A", at_), text_.size());
        const std::string_view rest = std::string_view(text_).substr(at_);
        return rest.substr(0, std::max<std::size_t>(rest.find_first_of(" \t\r\n:{}"), 1));
    }

    std::string_view next() {
        const std::string_view word = peek();
        at_ += word.size();
        return word;
    }

    void expect(std::string_view wanted) {
        if (const std::string_view word = next(); !equal_ignoring_case(word, wanted)) {
            fail_here(fmt::format("expected {}, but found {}", wanted,
                                  word.empty() ? "the end of the file" : in_quotes(word)));
        }
    }

    /// A name may have spaces and colons in it.
    std::string rest_of_name() {
        const std::size_t start = std::exchange(at_, std::min(text_.find_first_of("\r\n{", at_), text_.size()));
        return std::string(trimmed(std::string_view(text_).substr(start, at_ - start)));
    }

    double number() {
        constexpr double largest = 1e9;
        const std::string_view word = next();
        const std::optional<double> value = parse_number(word);
        if (!value || std::abs(*value) > largest) {
            fail_here(
                word.empty()
                    ? "the file ends too early"
                    : fmt::format("{} is not a number{}", in_quotes(word),
                                  word.find(',') == std::string_view::npos ? "" : ". Write decimals with a point"));
        }
        return *value;
    }

    void read_joint(Link parent, std::string name, std::size_t depth) {
        check_limit(depth, limits::nesting, "joints inside one another");
        const std::size_t index = scene_.nodes.size();
        check_limit(index + 1, most_bvh_joints, "joints");
        expect("{");
        expect("OFFSET");
        scene_.nodes.push_back({std::move(name), parent, {glm::vec3{glm::dvec3{number(), number(), number()}}}});
        channels_.emplace_back();
        if (equal_ignoring_case(peek(), "CHANNELS")) {
            next();
            read_channels(channels_.back());
        }
        while (equal_ignoring_case(peek(), "JOINT") || equal_ignoring_case(peek(), "End")) {
            const bool is_end = equal_ignoring_case(next(), "End");
            std::string child = rest_of_name();
            read_joint(index, is_end ? scene_.nodes[index].name + " end" : std::move(child), depth + 1);
        }
        expect("}");
    }

    void read_channels(std::vector<int>& channels) {
        constexpr double most = 9;
        const double count = std::min(number(), most);
        for (int i = 0; i < count; ++i) {
            const std::string_view word = next();
            const auto* channel = find_named(bvh_channels, word);
            if (channel == nullptr && !lower_case(word).ends_with("scale")) {
                fail_here(no_such("channel", word, names_in(bvh_channels)));
            }
            channels.push_back(channel != nullptr ? channel->value : -1);
        }
    }

    /// Positions replace the offset, and rotations multiply in the order of their channels.
    void read_pose(std::size_t node, float time, Track& moves, Track& turns) {
        glm::vec3 place = scene_.nodes[node].local.translation;
        glm::quat turn(1, 0, 0, 0);
        for (const int channel : channels_[node]) {
            const auto value = static_cast<float>(number());
            if (channel >= 3) {
                turn *= glm::angleAxis(glm::radians(value), glm::mat3(1)[channel - 3]);
            } else if (channel >= 0) {
                place[channel] = value;
            }
        }
        turns.times.push_back(time);
        turns.values.insert(turns.values.end(), {turn.x, turn.y, turn.z, turn.w});
        if (moves.times.empty() || has_position(node)) {
            moves.times.push_back(time);
            moves.values.insert(moves.values.end(), {place.x, place.y, place.z});
        }
    }

    [[nodiscard]] bool has_position(std::size_t node) const {
        return std::any_of(channels_[node].begin(), channels_[node].end(), [](int c) { return c >= 0 && c < 3; });
    }

    void read_motion() {
        expect("Frames");
        const double claimed = number();
        expect("Frame");
        expect("Time");
        const double step = number();
        if (claimed < 1 || step <= 0) {
            fail_here("the motion needs at least one frame, and a frame time above 0");
        }
        const auto frames = static_cast<std::size_t>(claimed);
        Clip clip;
        for (std::size_t node = 0; node < channels_.size(); ++node) {
            if (!channels_[node].empty()) {
                clip.tracks.push_back({node, Property::translation});
                clip.tracks.push_back({node, Property::rotation});
            }
        }
        check_limit(std::uint64_t{frames} * clip.tracks.size() * 4, limits::gltf_values, "numbers in the motion");
        for (std::size_t frame = 0; frame < frames && !clip.tracks.empty(); ++frame) {
            if (peek().empty()) {
                fail_here(fmt::format("the file says that it has {} frames, but it ends after {}", frames, frame));
            }
            const auto time = static_cast<float>(static_cast<double>(frame) * step);
            for (std::size_t i = 0; i < clip.tracks.size(); i += 2) {
                read_pose(clip.tracks[i].node, time, clip.tracks[i], clip.tracks[i + 1]);
            }
        }
        if (!peek().empty()) {
            fail_here(fmt::format("the file says that it has {} frames, but more numbers follow them", frames));
        }
        scene_.clips.push_back(std::move(clip));
    }

    std::string text_;
    std::size_t at_ = 0;
    std::vector<std::vector<int>> channels_;
    Scene scene_;
};

} // namespace

bool is_bvh(const File& file) {
    // Without its zeros, UTF-16 reads as ASCII.
    constexpr std::size_t head_bytes = 128;
    Bytes head = file.head(head_bytes);
    std::erase(head, 0);
    const std::string_view text = as_text(head);
    const std::size_t start = std::min(text.find_first_not_of("\xEF\xBB\xBF\xFF\xFE \t\r\n"), text.size());
    return upper_case(text.substr(start)).starts_with("HIERARCHY");
}

Scene read_bvh(const File& file) {
    return within(file.path(), [&] {
        Scene scene = BvhReader(read_text(file)).read();
        scene.clips.front().name = stem_of(file.path());
        return scene;
    });
}

} // namespace troupe::scene
