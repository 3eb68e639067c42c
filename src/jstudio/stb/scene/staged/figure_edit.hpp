#pragma once

#include "jstudio/pikmin2/stage/acting.hpp"
#include "jstudio/stb/scene/import/footage.hpp"
#include "jstudio/stb/scene/import/refit.hpp"

/// How one figure in a glTF scene differs from what the game would show.
namespace troupe::jstudio {

/// What the footage shows of a figure, by tick from 1.
struct FigureFootage {
    std::size_t first_tick = 1; ///< The ticks before it say nothing.
    std::vector<Pose> places;
    std::vector<std::vector<glm::dmat4>> joints; ///< Within the figure's own node.
    std::vector<std::string> extra_bones;
};

/// Past `exported_ticks`, it goes on only for as long as the figure moves.
[[nodiscard]] FigureFootage footage_of(const Footage& footage, std::size_t node, const j3d::Skeleton& skeleton,
                                       std::size_t exported_ticks);

/// By tick from 1, for the whole scene.
struct FigureEdit {
    std::vector<Placement> places;
    bool has_moved = false;
    bool needs_placing = false; ///< The scene's placements can't put it there.
    std::vector<j3d::JointPoses> poses;
};

/// What a placement can't do, such as a tilt, goes into the top joint's pose. The tolerance is in units and degrees.
[[nodiscard]] FigureEdit find_edit(const FigureFootage& seen, const pikmin2::Figure& figure,
                                   std::span<const pikmin2::Moment> moments, const pikmin2::Acting& acting,
                                   double tolerance);

/// The values that the script must give the actor for those places.
[[nodiscard]] std::vector<Wanted> wanted_values(const FigureEdit& edit, pikmin2::Body body,
                                                std::span<const pikmin2::Moment> moments,
                                                const Performance& performance, std::size_t block, double tolerance);

/// The clip that shows a stint's poses. It is `old` with only those changes, and is longer if they go on past its end.
[[nodiscard]] j3d::Clip clip_for(const FigureEdit& edit, const pikmin2::Stint& stint, pikmin2::Body body,
                                 const j3d::Clip* old);

} // namespace troupe::jstudio
