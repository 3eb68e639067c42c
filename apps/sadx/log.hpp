#pragma once

#include "text.hpp"

/// The log in the mod's folder. docs/formats/sonic-dub.md says how to read each line.
namespace sadx {

/// Starts the file anew. If the folder can't be written, the lines go to the Mod Loader's own log.
void open_log();

void write_log(const Text& line);

template <class... Parts> void log(const Parts&... parts) {
    write_log(Text(parts...));
}

} // namespace sadx
