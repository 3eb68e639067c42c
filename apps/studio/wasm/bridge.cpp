// The library, as the studio's worker calls it. Each call has a name, some bytes, and answers that go back
// through `reply` before it returns. apps/studio/src/library/module.ts is the other side.
#include "core/bytes/bits.hpp"
#include "core/json/json_view.hpp"
#include "toolkit/catalogue.hpp"
#include "toolkit/identify.hpp"
#include "troupe/toolkit/verbs.hpp"
#include "troupe/toolkit/workspace.hpp"

#include <emscripten.h>

// clang-format off
EM_JS(void, reply_to_worker, (const char* kind, const char* name, const void* data, std::size_t size), {
    Module["onReply"](UTF8ToString(kind), UTF8ToString(name), HEAPU8.slice(data, data + size));
});
// clang-format on

namespace troupe::studio {
namespace {

Workspace workspace;

void reply(const char* kind, const std::string& name, ByteView data) {
    reply_to_worker(kind, name.c_str(), data.data(), data.size());
}

void reply_json(const char* kind, const Json& json) {
    reply(kind, "", write_json(json));
}

/// The channels go as raw floats, and the rest as the usual JSON.
void reply_take(Take take) {
    for (Channel& channel : take.channels) {
        const std::vector<float> values = std::exchange(channel.values, {});
        reply_to_worker("channel", channel.name.c_str(), values.data(), values.size() * sizeof(float));
    }
    reply("take", "", as_bytes(take_json(take)));
}

void add_file(const std::string& path, ByteView content) {
    workspace.add(File(path, to_bytes(content)));
}

void remove_file(const std::string& path, ByteView /*nothing*/) {
    workspace.remove(path);
}

void identify_file(const std::string& path, ByteView /*nothing*/) {
    const Input input = toolkit::identify(workspace.open(path));
    const Engine* engine = toolkit::owner_of(input.format);
    reply_json("report", {{"format", input.format}, {"engine", engine != nullptr ? engine->name : ""}});
}

/// Applies a JSON Patch here, because JavaScript's own JSON would lose a negative zero and reorder numeric keys.
void patch_file(const std::string& path, ByteView patch) {
    workspace.add(File(path, write_json(read_json(workspace.open(path)).patch(parse_json(as_text(patch))))));
}

void run_verb(const std::string& verb, ByteView arguments) {
    const Json json = parse_json(as_text(arguments));
    const JsonView given(json);
    Request request{select_named(toolkit::verbs(), verb, "verb").value, given["inputs"].as<std::vector<std::string>>(),
                    given["output"].as<std::string>()};
    for (const JsonView& option : given["options"].items()) {
        const auto [name, value] = option.as<std::array<std::string, 2>>();
        request.options.emplace(name, value);
    }
    request.on_output = [](const Output& output) { reply("output", output.path, output.bytes); };
    request.on_progress = [](const Progress& progress) {
        reply_json("progress", {{"task", progress.task}, {"done", progress.done}, {"total", progress.total}});
        return true;
    };

    Result result = run(request, workspace);
    reply("text", "", as_bytes(result.text));
    if (!result.json.empty()) {
        reply("report", "", as_bytes(result.json));
    }
    if (result.take) {
        reply_take(*std::move(result.take));
    }
}

using Call = void (*)(const std::string& name, ByteView data);

constexpr auto calls = std::to_array<Named<Call>>({{add_file, "add"},
                                                   {remove_file, "remove"},
                                                   {identify_file, "identify"},
                                                   {patch_file, "patch"},
                                                   {run_verb, "run"}});

} // namespace
} // namespace troupe::studio

extern "C" EMSCRIPTEN_KEEPALIVE void troupe_call(const char* call, const char* name, const std::uint8_t* data,
                                                 std::size_t size) {
    using namespace troupe;
    try {
        select_named(studio::calls, call, "call").value(name, {data, size});
    } catch (const std::exception& error) {
        studio::reply("error", "", as_bytes(error.what()));
    }
}
