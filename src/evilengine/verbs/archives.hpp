#pragma once

#include "evilengine/contents.hpp"
#include "evilengine/hip/asset_pool.hpp"
#include "evilengine/hip/load_order.hpp"
#include "evilengine/text/subtitles.hpp"
#include "evilengine/verbs/options.hpp"
#include "job/job.hpp"

/// A job's archives: opening them, and those that the game loads with them.
namespace troupe::evilengine::verbs {

[[nodiscard]] inline bool is_binary_archive(const Input& input) {
    return input.format == "hip" && !input.is_json;
}

/// `format`, with whatever `--game` and `--platform` ask for instead.
[[nodiscard]] JawFormat asked_format(const Job& job, JawFormat format);

/// Reads an archive. `--game` and `--platform` settle what it leaves open.
[[nodiscard]] Archive open_archive(const Job& job, const Input& input);

/// Refuses options that contradict an archive which is about to be edited: troupe can't port one.
void refuse_porting(const Job& job, const Input& input, const Archive& archive);

struct OpenArchive : Contents {
    Input input;

    [[nodiscard]] std::string place() const { return input.place(); }
};

[[nodiscard]] OpenArchive open_contents(const Job& job, const Input& input);

/// The archives among the inputs. One that is named, and is something else, is an Error, and so is finding none.
/// With `--skip-unmatched`, a damaged one in a folder is only a warning.
[[nodiscard]] std::vector<OpenArchive> open_archives(Job& job, std::span<const Input> inputs);

/// The readable archives, other than these, that lie beside them and that the game loads with them.
[[nodiscard]] std::vector<OpenArchive> open_companions(const Job& job, std::span<const OpenArchive> archives);

void sort_by_load_order(std::vector<Input>& inputs);

/// For `AssetPool` and `read_conversations`.
[[nodiscard]] std::vector<LoadedArchive> as_loaded(std::span<const OpenArchive> archives,
                                                   std::span<const OpenArchive> companions = {});

[[nodiscard]] AssetNames sound_names_of(std::span<const OpenArchive> archives);
[[nodiscard]] Subtitles subtitles_of(std::span<const OpenArchive> archives, std::span<const OpenArchive> companions);

/// Speech, as far as an archive shows it: a sound that is streamed, and doesn't loop.
[[nodiscard]] inline bool seems_spoken(const Sound& sound) {
    return sound.streamed && !sound.loops;
}

} // namespace troupe::evilengine::verbs
