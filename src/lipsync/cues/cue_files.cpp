#include "lipsync/cues/cue_files.hpp"

#include "core/json/json.hpp"
#include "core/text/text.hpp"

#include <fmt/format.h>

namespace troupe::lipsync {
namespace {

constexpr std::array<std::string_view, shape_letters.size()> preston_blair_names{"MBP", "etc", "E", "AI",  "O",
                                                                                 "U",   "FV",  "L", "rest"};

std::string in_seconds(std::uint64_t hundredths) {
    return fmt::format("{}.{:02}", hundredths / 100, hundredths % 100);
}

std::uint64_t end_of_cue(const Cues& cues, std::size_t index) {
    return index + 1 < cues.cues.size() ? cues.cues[index + 1].start : cues.end;
}

std::string cues_as_tsv(const Cues& cues) {
    std::string text;
    for (const Cue& cue : cues.cues) {
        text += fmt::format("{}\t{}\n", in_seconds(cue.start), cue.shape);
    }
    return text + fmt::format("{}\t{}\n", in_seconds(cues.end), cues.closing);
}

std::string cues_as_json(const Cues& cues, const CueFile& file) {
    std::string text = fmt::format("{{\n  \"metadata\": {{\n    \"soundFile\": {},\n    \"duration\": {}\n  }},\n"
                                   "  \"mouthCues\": [\n",
                                   json_string(file.sound_path), in_seconds(cues.end));
    for (std::size_t i = 0; i < cues.cues.size(); ++i) {
        text +=
            fmt::format("    {{ \"start\": {}, \"end\": {}, \"value\": \"{}\" }}{}\n", in_seconds(cues.cues[i].start),
                        in_seconds(end_of_cue(cues, i)), cues.cues[i].shape, i + 1 < cues.cues.size() ? "," : "");
    }
    return text + "  ]\n}\n";
}

std::string cues_as_xml(const Cues& cues, const CueFile& file) {
    std::string text = fmt::format("<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<rhubarbResult>\n  <metadata>\n"
                                   "    <soundFile>{}</soundFile>\n    <duration>{}</duration>\n  </metadata>\n"
                                   "  <mouthCues>\n",
                                   xml_text(file.sound_path), in_seconds(cues.end));
    for (std::size_t i = 0; i < cues.cues.size(); ++i) {
        text += fmt::format("    <mouthCue start=\"{}\" end=\"{}\">{}</mouthCue>\n", in_seconds(cues.cues[i].start),
                            in_seconds(end_of_cue(cues, i)), cues.cues[i].shape);
    }
    return text + "  </mouthCues>\n</rhubarbResult>\n";
}

/// Moho's switch data. Of the cues that start in one frame, only the first is written.
std::string cues_as_dat(const Cues& cues, const CueFile& file) {
    std::string text = "MohoSwitch1\n";
    std::uint64_t last_frame = 0;
    const auto frame_at = [&](std::uint64_t hundredths) {
        return 1 + static_cast<std::uint64_t>(file.fps * (static_cast<double>(hundredths) / 100));
    };
    const auto add_row = [&](std::uint64_t frame, char shape) {
        const std::string_view name =
            file.preston_blair ? preston_blair_names.at(shape_letters.find(shape)) : std::string_view(&shape, 1);
        text += fmt::format("{} {}\n", frame, name);
        last_frame = frame;
    };
    for (const Cue& cue : cues.cues) {
        if (frame_at(cue.start) != last_frame && cue.start < cues.end) {
            add_row(frame_at(cue.start), cue.shape);
        }
    }
    add_row(std::max(frame_at(cues.end), last_frame + 1), cues.closing);
    return text;
}

std::string cues_as_text(const Cues& cues, const CueFile& file) {
    switch (file.format) {
    case CueFormat::json:
        return cues_as_json(cues, file);
    case CueFormat::xml:
        return cues_as_xml(cues, file);
    case CueFormat::dat:
        return cues_as_dat(cues, file);
    case CueFormat::tsv:
        break;
    }
    return cues_as_tsv(cues.end > 0 ? cues : Cues{.closing = cues.closing});
}

} // namespace

Bytes write_cues(const Cues& cues, const CueFile& file) {
    const std::string text = cues_as_text(cues, file);
    return {text.begin(), text.end()};
}

std::string json_string(std::string_view text) {
    return Json(text).dump(-1, ' ', true, Json::error_handler_t::replace);
}

} // namespace troupe::lipsync
