#pragma once

#include "lipsync/cues/cues.hpp"

namespace troupe::lipsync {

enum class CueFormat { tsv, json, xml, dat };

struct CueFile {
    CueFormat format = CueFormat::tsv;
    std::string sound_path;     ///< JSON and XML name their sound.
    double fps = 24;            ///< Moho's switch data counts in frames.
    bool preston_blair = false; ///< Whether that has Preston Blair's names in place of the letters.
};

/// The same bytes as Rhubarb Lip Sync 1.14 writes for these cues.
[[nodiscard]] Bytes write_cues(const Cues& cues, const CueFile& file);

/// Text as a JSON string, in quotes and all in ASCII.
[[nodiscard]] std::string json_string(std::string_view text);

} // namespace troupe::lipsync
