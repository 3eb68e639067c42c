#pragma once

#include "disc/output/game_output.hpp"
#include "evilengine/sound/audio_memory.hpp"
#include "evilengine/verbs/archives.hpp"

#include <set>

/// Edited archives on their way back.
namespace troupe::evilengine::verbs {

/// Merges curves into an archive. If that creates a table, its name is one that no companion has taken:
/// the engine skips an asset whose ID is already loaded.
bool store_curves(Job& job, OpenArchive& target, std::span<const OpenArchive> others, const JawTable& curves);

/// Where edited archives go: to `-o`, below it if that is a folder or there are several, or into the zip, disc image,
/// patch or Dolphin mod that it names.
class ArchiveOutput {
public:
    /// `first` is one of the `count` archives in the job. A wrong `-o` is refused here.
    ArchiveOutput(Job& job, const Input& first, std::size_t count);

    void add(const Input& archive, Bytes bytes);
    void finish();

private:
    Job& job_;
    bool is_one_file_;
    std::optional<disc::GameOutput> game_;
    std::set<std::string> places_;
};

void write_one_archive(Job& job, const Input& archive, Bytes bytes);

/// Refuses new sounds that don't fit into audio memory. `loads` has what each of the archives would take.
void refuse_audio_overflow(Job& job, std::span<const OpenArchive> archives, std::vector<AudioLoad> loads);

/// What is already where the edited archive would go, if that is an archive other than the input.
[[nodiscard]] std::optional<Input> earlier_output(const Job& job, const Input& archive, std::size_t archive_count);

/// The file to edit: the input or, if `-o` is a folder that has a copy of it, that copy. So a mod keeps what it has.
[[nodiscard]] Input archive_to_edit(const Job& job, const Input& archive);

} // namespace troupe::evilengine::verbs
