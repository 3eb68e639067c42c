#pragma once

#include "job/engine.hpp"

namespace troupe::disc::verbs {

inline constexpr std::string_view disc_format = "disc";
inline constexpr std::string_view patch_format = "patch";

/// Stands for the whole folder that `put` is given first.
inline constexpr std::string_view folder_format = "game-folder";

inline constexpr Option<bool> skip_unmatched{"skip-unmatched", "", "Skip files that the game doesn't have"};

extern const Container container;

/// Describes a disc from its tables alone, or a patch.
void info(Job& job);

/// Reads the whole of a disc or a patch, which finds a damaged block anywhere.
void check(Job& job);

/// Writes a compressed image as a plain one.
void convert(Job& job);

/// Replaces files of a game, which is a disc or a folder, with the other inputs. Or applies a patch to a disc.
void put(Job& job, CheckLimits check_limits);

} // namespace troupe::disc::verbs
