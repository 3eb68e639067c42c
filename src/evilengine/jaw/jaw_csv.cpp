#include "evilengine/jaw/jaw_csv.hpp"

#include "core/bytes/bits.hpp"
#include "core/fail.hpp"
#include "core/text/csv.hpp"
#include "troupe/core/limits.hpp"
#include "troupe/evilengine/jaw.hpp"

#include <cmath>

namespace troupe::evilengine {
namespace {

constexpr double csv_widest = widest_opening(JawVariant::classic);

struct KeyFrame {
    double frame = 0;
    double opening = 0;
};

std::vector<KeyFrame> key_frames(const std::vector<NumberRow>& rows) {
    if (rows.empty()) {
        fail("has no rows below its header");
    }
    std::vector<KeyFrame> keys;
    for (const NumberRow& row : rows) {
        const double time = row.values[0];
        const KeyFrame key{time * jaw_frames_per_second, row.values[1]};
        if (time < 0 || time > limits::audio_seconds) {
            fail("line {}: the time is {}, but must be 0 to {} seconds", row.line, time, limits::audio_seconds);
        }
        if (!keys.empty() && key.frame <= keys.back().frame) {
            fail("line {}: the time, {}, isn't later than that of the row before", row.line, time);
        }
        if (key.opening < 0 || key.opening > csv_widest) {
            fail("line {}: the opening is {}, but must be 0 to 255", row.line, key.opening);
        }
        keys.push_back(key);
    }
    const auto is_small = [](const KeyFrame& key) { return key.opening <= 1; };
    const auto is_whole = [](const KeyFrame& key) { return key.opening == std::floor(key.opening); };
    if (std::all_of(keys.begin(), keys.end(), is_small) && !std::all_of(keys.begin(), keys.end(), is_whole)) {
        fail("the openings are fractions up to 1, but they must run from 0 to 255; multiply them by 255");
    }
    return keys;
}

/// A spreadsheet may have rounded the times.
bool is_one_a_frame(const std::vector<KeyFrame>& keys) {
    for (std::size_t i = 0; i < keys.size(); ++i) {
        if (std::abs(keys[i].frame - static_cast<double>(i)) >= 0.5) {
            return false;
        }
    }
    return true;
}

Bytes sample_keys(std::vector<KeyFrame> keys) {
    if (is_one_a_frame(keys)) {
        for (std::size_t i = 0; i < keys.size(); ++i) {
            keys[i].frame = static_cast<double>(i);
        }
    }
    Bytes openings(static_cast<std::size_t>(std::lround(keys.back().frame)) + 1);
    std::size_t next = 0;
    for (std::size_t i = 0; i < openings.size(); ++i) {
        const auto frame = static_cast<double>(i);
        while (next + 1 < keys.size() && keys[next].frame < frame) {
            ++next;
        }
        const KeyFrame& from = keys[next > 0 ? next - 1 : 0];
        const KeyFrame& to = keys[next];
        const double share = next > 0 ? std::min((frame - from.frame) / (to.frame - from.frame), 1.0) : 0;
        openings[i] = static_cast<std::uint8_t>(std::lround(from.opening + share * (to.opening - from.opening)));
    }
    return openings;
}

} // namespace

Bytes write_curve_csv(ByteView openings) {
    std::string text = "time,opening\n";
    for (std::size_t i = 0; i < openings.size(); ++i) {
        text += fmt::format("{:.6f},{}\n", static_cast<double>(i) / jaw_frames_per_second, openings[i]);
    }
    return to_bytes(text);
}

Bytes read_curve_csv(const File& file) {
    constexpr auto columns = std::to_array<std::string_view>({"time", "opening"});
    return within(file.path(), [&] { return sample_keys(key_frames(read_csv_numbers(file, columns))); });
}

} // namespace troupe::evilengine
