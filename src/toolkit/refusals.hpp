#pragma once

#include "toolkit/routing.hpp"

/// What troupe says when no job fits a request.
namespace troupe::toolkit {

/// Says why, and what the inputs can become.
[[noreturn]] void refuse(const Job& job, const Candidates& candidates);

/// For a folder with files of several games, and an output that holds only one.
[[noreturn]] void refuse_several_games(const Job& job, std::span<const EngineRow> rows);

} // namespace troupe::toolkit
