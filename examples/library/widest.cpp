// Says when the mouth is widest in each line of a Heavy Iron archive.
#include <troupe/toolkit/verbs.hpp>
#include <troupe/toolkit/workspace.hpp>

#include <algorithm>
#include <fstream>
#include <iostream>
#include <iterator>

int main(int argc, char** argv) {
    if (argc != 2) {
        std::cerr << "usage: widest ARCHIVE\n";
        return 2;
    }
    // The library opens no path, so the program hands it the bytes.
    std::ifstream in(argv[1], std::ios::binary);
    troupe::Workspace files;
    files.add(troupe::File(argv[1], troupe::Bytes(std::istreambuf_iterator<char>(in), {})));

    try {
        const troupe::Result result = troupe::run({.verb = troupe::Verb::play, .inputs = {argv[1]}}, files);
        for (const troupe::Channel& jaw : result.take->channels) {
            const auto widest = std::max_element(jaw.values.begin(), jaw.values.end());
            std::cout << jaw.name << ": tick " << widest - jaw.values.begin() << '\n';
        }
    } catch (const troupe::Error& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
