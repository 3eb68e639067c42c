#include "toolkit/reading_store.hpp"

#include <algorithm>
#include <mutex>

namespace troupe::toolkit {

ReadingStore::ReadingStore(const FileStore& inner, const Request& request, Findings& findings) : inner_(&inner) {
    const auto report = [&findings, adding = std::make_shared<std::mutex>()](Finding finding) {
        const std::lock_guard lock(*adding);
        // Those of one kind stand in the order of their files, whichever thread came first.
        const auto next = std::find_if(findings.begin(), findings.end(), [&](const Finding& other) {
            return other.code == finding.code && other.place.file >= finding.place.file;
        });
        if (next == findings.end() || next->place.file != finding.place.file) {
            findings.insert(next, std::move(finding));
        }
    };
    reading_ = std::make_shared<Reading>(
        Reading{Options(request).get(option::encoding).value_or(nullptr), request.decode_audio, report});
}

std::optional<File> ReadingStore::find(const std::string& path) const {
    const std::optional<File> file = inner_->find(path);
    return file ? std::optional(file->with_reading(reading_)) : std::nullopt;
}

} // namespace troupe::toolkit
