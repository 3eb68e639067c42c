#include "jstudio/pikmin2/pikmin2.hpp"
#include "jstudio/rules.hpp"
#include "jstudio/stb/pointers.hpp"
#include "jstudio/stb/scene/staged/directing.hpp"
#include "jstudio/stb/scene/staged/figure_edit.hpp"
#include "jstudio/stb/scene/staged/staged.hpp"

namespace troupe::jstudio {
namespace {

using pikmin2::Body;

/// One figure on its way back.
struct Returning {
    pikmin2::Figure figure;
    FigureFootage seen;
    std::optional<std::size_t> block{};
    std::vector<pikmin2::Moment> moments{};
    std::vector<pikmin2::Stint> stints{};
    pikmin2::Acting acting{};
    FigureEdit edit{};
};

/// As `orimaalive_1_90.bck`, for a clip that starts on frame 90.
std::string new_clip_name(const std::string& object, std::uint64_t frame, const Package& package) {
    std::string stem = lower_case(object);
    std::erase_if(stem, [](char c) { return !is_digit(c) && c != '_' && (c < 'a' || c > 'z'); });
    stem = fmt::format("{}_{}", stem.empty() ? "clip" : stem, frame);
    const std::vector<Package::Part> parts = package.parts();
    std::string name = stem + ".bck";
    for (int copy = 2; find_named(parts, name) != nullptr; ++copy) {
        name = fmt::format("{}_{}.bck", stem, copy);
    }
    return name;
}

class FigureImporter {
public:
    FigureImporter(Imported& imported, Package& package, const Footage& footage, Setting setting, double tolerance)
        : imported_(imported), stb_(imported.stb), package_(package), original_(package), clips_(original_),
          footage_(footage), setting_(std::move(setting)), tolerance_(tolerance) {}

    std::vector<WrittenClip> run(std::vector<pikmin2::Figure> figures) {
        for (pikmin2::Figure& figure : figures) {
            look_for(std::move(figure));
        }
        performance_ = perform_locally(stb_, setting_);
        make_room();
        compare();
        if (add_bystanders()) {
            compare();
        }
        ScriptEdits edits(stb_);
        count_users();
        for (const Returning& each : returning_) {
            if (each.block) {
                within(printable(each.figure.name), [&] { write_clips(each, edits); });
                choose_placement(each, edits);
            }
        }
        stb_ = edits.finish();
        refit_places();
        imported_.changed = scene::each_once(std::move(imported_.changed));
        return std::move(written_);
    }

private:
    void warn(const Rule& rule, const std::string& message) {
        imported_.findings.push_back(rule.at("", "{}", message));
    }

    /// A copy of a figure has the same extras as the figure, which alone keeps the name.
    void look_for(pikmin2::Figure figure) {
        const std::vector<scene::Node>& nodes = footage_.scene().nodes;
        std::vector<std::size_t> found;
        for (std::size_t node = 0; node < nodes.size(); ++node) {
            if (footage_.label(node, extra::figure) == figure.name) {
                found.insert(nodes[node].name == figure.name ? found.begin() : found.end(), node);
            }
        }
        if (found.empty() && !figure.object.empty()) {
            warn(rules::figure_unused,
                 fmt::format("{} is not in the file, so it stays as it was", in_quotes(figure.name)));
        }
        for (std::size_t copy = 1; copy < found.size(); ++copy) {
            warn(rules::figure_unused, fmt::format("{} is a copy of {}, and is left out",
                                                   in_quotes(nodes[found[copy]].name), in_quotes(figure.name)));
        }
        if (found.empty()) {
            return;
        }
        const std::optional<JsonView> ticks = footage_.extra(extra::ticks);
        FigureFootage seen = within(printable(figure.name), [&] {
            return footage_of(footage_, found.front(), figure.skeleton, ticks ? ticks->as<std::uint32_t>() : 0);
        });
        if (!seen.extra_bones.empty()) {
            warn(rules::extra_bones,
                 fmt::format("the game's model for {} has {}, so the added bones are left out: {}",
                             in_quotes(figure.name), counted(figure.skeleton.joints.size(), "joint"),
                             printable(joined(seen.extra_bones, ", "))));
        }
        returning_.push_back({std::move(figure), std::move(seen)});
    }

    /// An action may go on past the scene's end.
    void make_room() {
        std::size_t ticks = performance_.ticks;
        for (const Returning& each : returning_) {
            ticks = std::max(ticks, each.seen.places.size());
        }
        if (ticks == performance_.ticks) {
            return;
        }
        const std::uint64_t frames = performance_.frames.back() + ticks - performance_.ticks;
        for (Block& block : stb_.blocks) {
            auto* object = std::get_if<Object>(&block);
            if (object != nullptr &&
                (object->kind == Kind::camera || pikmin2::role_of(*object) == pikmin2::Role::creature)) {
                lengthen(*object, frames);
            }
        }
        performance_ = perform_locally(stb_, setting_);
    }

    void compare() {
        const std::vector<std::string> names = object_names(stb_);
        for (Returning& each : returning_) {
            const pikmin2::Figure& figure = each.figure;
            // What only stood there may have become an actor in an earlier import.
            const auto name =
                std::find(names.begin(), names.end(), figure.object.empty() ? figure.name : figure.object);
            const auto block = static_cast<std::size_t>(name - names.begin());
            const auto* object = name != names.end() ? std::get_if<Object>(&stb_.blocks[block]) : nullptr;
            each.block = object != nullptr && object->kind == Kind::actor ? std::optional(block) : std::nullopt;
            each.moments = moments_of(figure, each.block, performance_, footage_.origin());
            each.stints = stints_of(figure, each.block, performance_);
            each.acting = act(figure, each.stints, clips_);
            each.edit = find_edit(each.seen, figure, each.moments, each.acting, tolerance_);
        }
    }

    /// The ship or an Onion that was changed joins the scene. Returns whether any did.
    bool add_bystanders() {
        const std::size_t blocks = stb_.blocks.size();
        for (const Returning& each : returning_) {
            if (each.block || (!each.edit.has_moved && each.edit.poses == each.acting.poses)) {
                continue;
            }
            if (!each.figure.object.empty()) {
                warn(rules::other_scene,
                     fmt::format("the base has no actor {}, so it is left out", in_quotes(each.figure.name)));
                continue;
            }
            stb_.blocks.emplace_back(Object{
                .name = make_name(each.figure.name),
                .sequence = {{Code::wait, static_cast<std::uint32_t>(performance_.frames.back())}, {Code::end}}});
        }
        if (stb_.blocks.size() > blocks) {
            performance_ = perform_locally(stb_, setting_);
        }
        return stb_.blocks.size() > blocks;
    }

    /// Actors without a figure, such as fallen captains, use clips too.
    void count_users() {
        for_each_object(stb_, [&](std::size_t block, const Object& object) {
            const pikmin2::Role role = pikmin2::role_of(object);
            if (role != pikmin2::Role::creature && role != pikmin2::Role::model) {
                return;
            }
            const pikmin2::Figure any{.body = role == pikmin2::Role::model ? Body::prop : Body::walker};
            for (const pikmin2::Stint& stint : stints_of(any, block, performance_)) {
                users_[stint.number] += stint.is_scene_clip ? 1 : 0;
            }
        });
    }

    void write_clips(const Returning& each, ScriptEdits& edits) {
        for (const pikmin2::Stint& stint : each.stints) {
            const auto first = static_cast<std::ptrdiff_t>(stint.first_tick - 1);
            const auto poses = each.edit.poses.begin();
            if (!std::equal(poses + first, poses + static_cast<std::ptrdiff_t>(stint.last_tick),
                            each.acting.poses.begin() + first)) {
                write_clip(each, stint, edits);
            }
        }
        for (const pikmin2::FreePart& part : each.figure.free_parts) {
            const auto is_same = [&](const j3d::JointPoses& a, const j3d::JointPoses& b) {
                for (std::size_t joint = part.joint; joint < a.size(); ++joint) {
                    if (a[joint] != b[joint] && each.figure.skeleton.is_within(joint, part.joint)) {
                        return false;
                    }
                }
                return true;
            };
            if (!std::equal(each.edit.poses.begin(), each.edit.poses.end(), each.acting.poses.begin(), is_same)) {
                warn(rules::free_part,
                     fmt::format("the game moves {} of {} by itself, so it won't show your change there",
                                 in_quotes(each.figure.skeleton.joints[part.joint].name), in_quotes(each.figure.name)));
            }
        }
    }

    /// A clip that only this stint uses is replaced. Any other stays for its other users, and the stint gets a new one.
    void write_clip(const Returning& each, const pikmin2::Stint& stint, ScriptEdits& edits) {
        if (!package_.rarc) {
            fail("its action has changed, and a clip needs an archive: give demo.szs as --base");
        }
        const j3d::Clip* old = nullptr;
        try {
            old = stint.is_scene_clip ? &clips_.clip(stint.number, each.figure.skeleton.joints.size()) : nullptr;
        } catch (const Error&) {
            // It was shown at rest, and gets a clip that works.
        }
        Bytes bytes = j3d::write_bck(clip_for(each.edit, stint, each.figure.body, old));
        if (old != nullptr && users_[stint.number]-- == 1) {
            const Package::Part& part = *clips_.part(stint.number);
            package_.replace(part, std::move(bytes));
            written_.push_back({each.figure.object, part.name, part.entry, false});
        } else {
            const std::string name =
                new_clip_name(each.figure.name, performance_.frames[stint.first_tick - 1], package_);
            const std::size_t entry = put_file(*package_.rarc, name, std::move(bytes));
            edits.play_entry(*each.block, stint, each.figure.body, entry);
            written_.push_back({each.figure.object.empty() ? each.figure.name : each.figure.object, name, entry, true});
        }
    }

    void choose_placement(const Returning& each, ScriptEdits& edits) {
        if (each.edit.needs_placing) {
            const bool turns = each.figure.body == Body::walker;
            edits.place_throughout(*each.block, turns ? pikmin2::Mode::position_and_yaw : pikmin2::Mode::position);
            warn(rules::now_placed, fmt::format("the scene now places {}{} from start to end, counted from its origin",
                                                turns ? "and turns " : "", in_quotes(each.figure.name)));
        }
    }

    void refit_places() {
        for (const Returning& each : returning_) {
            if (!each.block || !each.edit.has_moved) {
                continue;
            }
            const Performance performance = perform_locally(stb_, setting_);
            Refitter refitter(stb_, Game::pikmin2, performance, true);
            std::vector<Wanted> wanted =
                wanted_values(each.edit, each.figure.body, each.moments, performance, *each.block, tolerance_);
            // Values that the script never set are the game's, whatever playback starts them at.
            std::for_each(wanted.begin(), wanted.end(), [&](Wanted& values) {
                values.is_forced = each.edit.needs_placing &&
                                   (values.property == property::translation || each.figure.body == Body::walker);
            });
            refitter.refit(*each.block, std::move(wanted), {});
            imported_.keys += refitter.keys();
            imported_.changed.push_back(object_names(stb_)[*each.block]);
            stb_ = refitter.finish();
        }
    }

    Imported& imported_;
    Stb& stb_;
    Package& package_;
    const Package original_;
    pikmin2::SceneClips clips_;
    const Footage& footage_;
    Setting setting_;
    double tolerance_;
    Performance performance_;
    std::vector<Returning> returning_;
    std::map<std::uint32_t, int> users_; ///< By entry: how many stints play it.
    std::vector<WrittenClip> written_;
};

} // namespace

std::vector<WrittenClip> take_back_figures(Imported& imported, Package& package, const scene::Scene& scene,
                                           Setting setting, double tolerance) {
    const Footage footage(scene, setting);
    const std::optional<JsonView> figures = footage.extra(extra::figures);
    if (!figures) {
        return {};
    }
    return FigureImporter(imported, package, footage, footage.with_hold(std::move(setting)), tolerance)
        .run(read_figures(figures->as<std::string>()));
}

} // namespace troupe::jstudio
