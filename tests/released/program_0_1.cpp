// A program written against release 0.1.0: it dubs a line through its own FileStore, and reads the result back.
// It must keep working as it is: add a new file for a new release, and never edit this one.

#include "troupe/evilengine/jaw.hpp"
#include "troupe/toolkit/verbs.hpp"
#include "troupe/toolkit/workspace.hpp"

#include <fstream>
#include <iostream>
#include <iterator>
#include <stdexcept>

namespace {

class Examples : public troupe::FileStore {
public:
    explicit Examples(std::string folder) : folder_(std::move(folder)) {}

    [[nodiscard]] std::optional<troupe::File> find(const std::string& path) const override {
        if (path != "demo.HOP" && path != "hello.wav") {
            return std::nullopt;
        }
        std::ifstream in(folder_ + "/" + path, std::ios::binary);
        return troupe::File(path, troupe::Bytes(std::istreambuf_iterator<char>(in), {}));
    }

    [[nodiscard]] bool is_folder(const std::string& /*path*/) const override { return false; }

    [[nodiscard]] std::vector<std::string> list(const std::string& /*folder*/, bool /*recursive*/) const override {
        return {"demo.HOP", "hello.wav"};
    }

private:
    std::string folder_;
};

void expect(bool holds, const char* promise) {
    if (!holds) {
        throw std::runtime_error(promise);
    }
}

std::size_t frames_of(const troupe::File& file, std::string_view sound) {
    namespace hip = troupe::evilengine;
    const hip::Archive archive = hip::read_archive(file);
    const hip::JawTable table = hip::read_jaw(archive, *hip::assets_of_type(archive, "JAW ").at(0));
    for (const hip::JawCurve& curve : table.curves) {
        if (curve.sound == hip::asset_id(sound)) {
            return curve.openings.size();
        }
    }
    return 0;
}

void dub_a_line(const Examples& files) {
    troupe::Request request{troupe::Verb::dub, {"demo.HOP", "hello.wav"}, "out.HOP", {{"as", "CAPT001"}}};
    const troupe::Result result = troupe::run(request, files);
    const auto& [path, bytes] = result.outputs.at(0);
    expect(path == "out.HOP", "the result has the output");
    expect(result.json.find("\"troupe.dub/1\"") != std::string::npos, "the JSON has its schema");

    // A WAV file of 16-bit samples at 16 kHz, after a header of 44 bytes.
    const std::uint64_t frames = (files.open("hello.wav").size() - 44) / 2 * 60 / 16000;
    expect(frames_of(troupe::File(path, bytes), "CAPT001") == frames, "the curve is as long as the take");

    std::vector<troupe::Output> handed;
    request.on_output = [&](troupe::Output output) { handed.push_back(std::move(output)); };
    expect(troupe::run(request, files).outputs.empty(), "on_output takes the outputs");
    expect(handed.size() == 1 && handed[0].bytes == bytes, "on_output gets the bytes");

    troupe::Workspace workspace;
    workspace.add(troupe::File(path, bytes));
    const troupe::Request play{troupe::Verb::play, {"out.HOP/DEMO.jaw data"}};
    expect(troupe::run(play, workspace).take.has_value(), "a member has a path");
}

} // namespace

int main(int argc, char** argv) {
    try {
        dub_a_line(Examples(argc > 1 ? argv[1] : "."));
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
