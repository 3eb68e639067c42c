// Shows the fitting scripts the inside of the lip-sync, so that they work on exactly what troupe computes.
// It reads an audio file on standard input, and writes rows of 32-bit floats, one a frame.
//
//   lipsync_probe levels            swing, pitch, gate
//   lipsync_probe inputs            the jaw network's inputs
//   lipsync_probe phone-inputs      the phone network's inputs
//   lipsync_probe natural WEIGHTS   the jaw and the natural style's opening, with the jaw network in that file
#include "lipsync/natural_style.hpp"
#include "lipsync/network/phone_inputs.hpp"

#include <fstream>
#include <iostream>

namespace {

using namespace troupe;
using namespace troupe::lipsync;

void write_row(std::span<const float> row) {
    std::fwrite(row.data(), sizeof(float), row.size(), stdout);
}

File read_standard_input() {
    Bytes bytes;
    std::array<std::uint8_t, 1U << 16U> block{};
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), stdin)) {
        bytes.insert(bytes.end(), block.data(), block.data() + count);
    }
    return {"standard input", std::move(bytes)};
}

} // namespace

int main(int argc, char** argv) {
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    Analysis analysis = analyse(audio::open_audio(read_standard_input()), Detail::spectrum, std::nullopt);
    const std::size_t frames = analysis.gate.size();

    if (arguments.at(0) == "levels") {
        for (std::size_t i = 0; i < frames; ++i) {
            write_row(std::array{analysis.levels.swing[i], analysis.levels.pitch[i], analysis.gate[i]});
        }
    } else if (arguments.at(0) == "inputs") {
        const Features features(analysis.spectrum, measured_frames(analysis));
        for (std::size_t i = 0; i < frames; ++i) {
            write_row(features.at(i));
        }
    } else if (arguments.at(0) == "phone-inputs") {
        const PhoneInputs inputs(analysis);
        for (std::size_t i = 0; i < frames; ++i) {
            write_row(inputs.at(static_cast<std::ptrdiff_t>(i)));
        }
    } else {
        JawNetwork network{};
        if (!std::ifstream(arguments.at(1), std::ios::binary).read(reinterpret_cast<char*>(&network), sizeof network)) {
            std::cerr << arguments[1] << ": holds too few weights\n";
            return 1;
        }
        const Hearing hearing = hear(analysis);
        const Articulation mouth = articulate(std::move(analysis), hearing, network);
        for (std::size_t i = 0; i < frames; ++i) {
            write_row(std::array{mouth.jaw[i], mouth.opening(i)});
        }
    }
}
