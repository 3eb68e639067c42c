#pragma once

#include "audio/stream.hpp"
#include "dubbing/options.hpp"
#include "dubbing/takes/choice.hpp"

namespace troupe::dubbing {

/// Call it before any take is decoded. Opening a take is quick, so if the dub is about to stop at takes that match no
/// line, those that can't be read move to `refused` too, and one message names them all.
template <class Take> void refuse_unreadable(const Job& job, Choice& choice, std::vector<Take>& takes) {
    if (choice.refused.empty() || job.options.has(option::skip_unmatched)) {
        return;
    }
    std::map<std::string, bool> is_unreadable;
    std::erase_if(takes, [&](const Take& take) {
        const Input& file = take.recording.file;
        const auto [known, is_new] = is_unreadable.emplace(file.path(), false);
        const std::string error = is_new ? error_of([&] { static_cast<void>(audio::open_audio(file)); }) : "";
        if (!error.empty()) {
            choice.refused.push_back({{file.path()}, cause_in(error, file)});
            known->second = true;
        }
        return known->second;
    });
}

} // namespace troupe::dubbing
