// The library, as the studio's worker calls it. Each call has a name, some JSON, and answers that go back
// through `reply` before it returns. apps/studio/src/library/module.ts is the other side.
#include "core/bytes/bits.hpp"
#include "core/fail.hpp"
#include "core/json/json_view.hpp"
#include "disc/disc.hpp"
#include "toolkit/catalogue.hpp"
#include "toolkit/identify.hpp"
#include "troupe/toolkit/verbs.hpp"
#include "troupe/toolkit/workspace.hpp"

#include <emscripten.h>

// clang-format off
EM_JS(void, reply_to_worker, (const char* kind, const char* name, const void* data, std::size_t size), {
    Module["onReply"](UTF8ToString(kind), UTF8ToString(name), HEAPU8.slice(data, data + size));
});
EM_JS(bool, read_blob, (int handle, double offset, void* into, std::size_t size), {
    return Module["readBlob"](handle, offset, HEAPU8.subarray(into, into + size));
});
EM_JS(void, release_blob, (int handle), {
    Module["releaseBlob"](handle);
});
// clang-format on

namespace troupe::studio {
namespace {

/// An output leaves in parts of this size, so that it is never in memory whole.
constexpr std::uint64_t part_bytes = 8U << 20U;

/// A Blob that the worker holds.
class BlobSource final : public Source {
public:
    BlobSource(std::string path, const JsonView& blob)
        : path_(std::move(path)), handle_(blob["handle"].as<int>()), size_(blob["size"].as<std::uint64_t>()) {}
    BlobSource(const BlobSource&) = delete;
    BlobSource& operator=(const BlobSource&) = delete;
    ~BlobSource() override { release_blob(handle_); }

    [[nodiscard]] std::uint64_t size() const override { return size_; }

    void read(std::uint64_t offset, std::span<std::uint8_t> into) const override {
        if (!read_blob(handle_, static_cast<double>(offset), into.data(), into.size())) {
            fail("{} was changed or moved after you opened it. Open it again", path_);
        }
    }

private:
    std::string path_;
    int handle_;
    std::uint64_t size_;
};

const auto workspace = std::make_shared<Workspace>();

/// The open files, and over them those that only the next verb sees.
Workspace attached(workspace);

/// The last verb's outputs, if the page asked to read them at its own pace.
Workspace kept_outputs;

void reply(const char* kind, const std::string& name, ByteView data) {
    reply_to_worker(kind, name.c_str(), data.data(), data.size());
}

void reply_json(const char* kind, const std::string& name, const Json& json) {
    reply(kind, name, write_json(json));
}

/// The channels go as raw floats, and the rest as the usual JSON.
void reply_take(Take take) {
    for (Channel& channel : take.channels) {
        const std::vector<float> values = std::exchange(channel.values, {});
        reply_to_worker("channel", channel.name.c_str(), values.data(), values.size() * sizeof(float));
    }
    reply("take", "", as_bytes(take_json(take)));
}

void reply_part(const File& file, std::uint64_t offset) {
    reply("part", file.path(), file.read(offset, std::min(part_bytes, file.size() - offset)));
}

/// A disc's files arrive one by one, so the tables of the last disc are kept.
File file_on_disc(const File& image, const JsonView& place) {
    static std::optional<std::pair<int, disc::Disc>> last;
    if (const int id = place["disc"].as<int>(); !last || last->first != id) {
        last.emplace(id, disc::read_disc(image));
    }
    return last->second.open(last->second.files.at(place["index"].as<std::size_t>()));
}

File blob_file(const std::string& path, const Json& blob) {
    const JsonView given(blob);
    const bool is_on_disc = blob.contains("onDisc");
    const std::string name = is_on_disc ? given["onDisc"]["name"].as<std::string>() : path;
    const File whole(name, std::make_shared<BlobSource>(name, given));
    return is_on_disc ? File(path, file_on_disc(whole, given["onDisc"]).source()) : whole;
}

void add_file(const std::string& path, const Json& blob) {
    workspace->add(blob_file(path, blob));
}

void attach_file(const std::string& path, const Json& blob) {
    attached.add(blob_file(path, blob));
}

void detach_files(const std::string& /*no name*/, const Json& /*nothing*/) {
    attached = Workspace(workspace);
}

void remove_file(const std::string& path, const Json& /*nothing*/) {
    workspace->remove(path);
}

/// A file that can't be read has no format. The verb that is then run on it says why.
void identify_file(const std::string& path, const Json& /*nothing*/) {
    std::string_view format;
    try {
        format = toolkit::identify(attached.open(path)).format;
    } catch (const Error&) {
        format = "";
    }
    const Engine* engine = toolkit::owner_of(format);
    reply_json("identity", path, {{"format", format}, {"engine", engine != nullptr ? engine->name : ""}});
}

/// Applies a JSON Patch here, because JavaScript's own JSON would lose a negative zero and reorder numeric keys.
void patch_file(const std::string& path, const Json& patch) {
    attached.add(File(path, write_json(read_json(attached.open(path)).patch(patch))));
}

void read_output(const std::string& path, const Json& offset) {
    reply_part(kept_outputs.open(path), JsonView(offset).as<std::uint64_t>());
}

void send_output(const File& file) {
    std::uint64_t offset = 0;
    do {
        reply_part(file, offset);
        offset += part_bytes;
    } while (offset < file.size());
}

void keep_output(const File& file) {
    kept_outputs.add(file);
    reply_json("kept", file.path(), file.size());
}

void run_verb(const std::string& verb, const Json& arguments) {
    const JsonView given(arguments);
    Request request{select_named(toolkit::verbs(), verb, "verb").value, given["inputs"].as<std::vector<std::string>>(),
                    given["output"].as<std::string>()};
    for (const JsonView& option : given["options"].items()) {
        const auto [name, value] = option.as<std::array<std::string, 2>>();
        request.options.emplace(name, value);
    }
    kept_outputs = Workspace();
    request.on_file = given.get("keep", false) ? keep_output : send_output;
    request.on_progress = [](const Progress& progress) {
        reply_json("progress", "", {{"task", progress.task}, {"done", progress.done}, {"total", progress.total}});
        return true;
    };

    Result result = run(request, attached);
    reply("text", "", as_bytes(result.text));
    if (!result.json.empty()) {
        reply("report", "", as_bytes(result.json));
    }
    if (result.take) {
        reply_take(*std::move(result.take));
    }
}

using Call = void (*)(const std::string& name, const Json& data);

constexpr auto calls = std::to_array<Named<Call>>({{add_file, "add"},
                                                   {remove_file, "remove"},
                                                   {attach_file, "attach"},
                                                   {detach_files, "detach"},
                                                   {identify_file, "identify"},
                                                   {patch_file, "patch"},
                                                   {run_verb, "run"},
                                                   {read_output, "read"}});

} // namespace
} // namespace troupe::studio

extern "C" EMSCRIPTEN_KEEPALIVE void troupe_call(const char* call, const char* name, const char* json) {
    using namespace troupe;
    try {
        select_named(studio::calls, call, "call").value(name, parse_json(json));
    } catch (const std::bad_alloc&) {
        studio::reply("error", "", as_bytes(std::string_view("The browser has too little memory for this.")));
    } catch (const std::exception& error) {
        studio::reply("error", "", as_bytes(error.what()));
    }
}
