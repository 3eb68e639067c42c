#include "troupe/toolkit/verbs.hpp"

#include "support/support.hpp"
#include "troupe/toolkit/workspace.hpp"

namespace troupe {
namespace {

using Paths = std::vector<std::string>;

Workspace dubbing_workspace() {
    Workspace workspace;
    workspace.add(File("game/demo.HOP", test::project_file("examples/evilengine/demo.HOP").read()));
    workspace.add(File("takes/CAPT001.wav", test::project_file("examples/evilengine/hello.wav").read()));
    return workspace;
}

const Request dub_request{Verb::dub, {"game/demo.HOP", "takes"}, "game/demo.HOP"};

TEST(Workspace, LiesOverAnotherStore) {
    Workspace workspace(std::make_shared<Workspace>(dubbing_workspace()));
    workspace.add(test::text_file("game/demo.HOP", "edited"));
    workspace.add(test::text_file("game/sub/b", ""));
    workspace.add(test::text_file("games", ""));

    EXPECT_EQ(workspace.open("game/demo.HOP").size(), 6U);
    EXPECT_EQ(workspace.list("game", false), Paths{"game/demo.HOP"});
    EXPECT_EQ(workspace.list("game", true), (Paths{"game/demo.HOP", "game/sub/b"}));
    EXPECT_TRUE(workspace.is_folder("takes"));
    EXPECT_FALSE(workspace.is_folder("games"));
    EXPECT_TRUE(test::fails_with("is a folder", [&] { static_cast<void>(workspace.open("game")); }));

    workspace.remove("game/demo.HOP");
    EXPECT_TRUE(workspace.open("game/demo.HOP").starts_with("HIPA"));
}

TEST(Verbs, ReturnTheirOutputsAndChangeNothing) {
    Workspace workspace = dubbing_workspace();
    const Request play{Verb::play, {"game/demo.HOP"}, "", {{"select", "CAPT001"}}};
    const std::size_t old_ticks = run(play, workspace).take.value().ticks;

    const Result result = run(dub_request, workspace);
    ASSERT_EQ(result.outputs.size(), 1U);
    EXPECT_EQ(run(play, workspace).take.value().ticks, old_ticks);

    workspace.add(File(result.outputs[0].path, result.outputs[0].bytes));
    EXPECT_EQ(run(play, workspace).take.value().ticks, 189U) << "the take lasts 3.16 s";
}

TEST(Verbs, CanBeCancelled) {
    Request request = dub_request;
    request.on_progress = [](const Progress&) { return false; };
    EXPECT_THROW(static_cast<void>(run(request, dubbing_workspace())), Cancelled);
}

TEST(Verbs, RefuseAnOptionThatTheyLack) {
    Request request = dub_request;
    request.options.emplace("gian", "2");
    EXPECT_TRUE(test::fails_with("dub has no option --gian; did you mean \"--gain\"",
                                 [&] { static_cast<void>(run(request, dubbing_workspace())); }));
}

} // namespace
} // namespace troupe
