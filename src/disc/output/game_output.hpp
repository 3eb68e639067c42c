#pragma once

#include "disc/rebuild.hpp"
#include "job/job.hpp"

namespace troupe::disc {

/// Takes the files that a verb changed in a game, and makes of them what `-o` and `--to` ask for: a folder, a zip,
/// a disc image, a patch or a Dolphin mod.
class GameOutput {
public:
    /// `original` is any file of the game. It shows the disc, if the game is on one. An output that can't be made
    /// from this game is refused here, before the work.
    GameOutput(Job& job, const File& original);

    /// Whether `-o` or `--to` asks for more than a folder of files.
    [[nodiscard]] static bool is_asked_for(const Job& job);

    /// Whether they ask for a disc image.
    [[nodiscard]] static bool is_image_asked_for(const Job& job) { return kind_asked_for(job) == Kind::image; }

    /// `place` is the file's path in a folder or zip.
    void add(const File& original, const std::string& place, const File& content);

    /// As `add`, for content that is in memory. Only its new bytes stay there.
    void add(const File& original, const std::string& place, Bytes content);

    void finish();

private:
    enum class Kind { folder, zip, image, patch, dolphin };

    struct Changed {
        std::string original; ///< Its path, through the disc if it is on one.
        std::string place;
        File content;
    };

    static Kind kind_asked_for(const Job& job);
    [[nodiscard]] std::vector<Replacement> replacements() const;
    void write_files(std::span<const File> files, bool as_zip);
    void write_disc();
    void write_dolphin_mod();

    Job& job_;
    Kind kind_;
    std::optional<Disc> disc_;
    std::string root_; ///< The image, or the extracted game's folder that has `sys` and `files`.
    std::vector<Changed> changed_;
};

/// Whether an output of this type would be a disc image, even a compressed one.
[[nodiscard]] bool names_an_image(std::string_view type);

/// Refuses an output that has the name of a compressed image, or of another kind of patch.
void refuse_unwritable(const Job& job);

/// Reports progress in megabytes.
[[nodiscard]] std::function<void(std::uint64_t, std::uint64_t)> progress_of(const Job& job, std::string_view task);

} // namespace troupe::disc
