#include "stamp.hpp"

#include "core/bytes/bits.hpp"
#include "core/paths.hpp"
#include "disk.hpp"

#include <algorithm>

namespace troupe::cli {
namespace {

constexpr std::uint32_t command_stamps = 100;
constexpr std::uint32_t content_stamps = FileTime::period::den / command_stamps;

/// Never 0, which is the fraction of every file that came out of a zip.
std::uint32_t content_stamp(const File& file) {
    // Only an editor that puts the old time back gets as far as this test, so the start of a disc is enough.
    constexpr std::uint64_t most_bytes = 32U << 20U;
    constexpr std::uint64_t multiplier = 0x100000001B3;
    std::uint64_t hash = file.size();
    for_each_block(file.slice(file.path(), 0, std::min(file.size(), most_bytes)), [&](std::uint64_t, ByteView block) {
        hash = hash * multiplier + std::hash<std::string_view>()(as_text(block));
        return true;
    });
    return static_cast<std::uint32_t>(1 + hash % (content_stamps - 1));
}

} // namespace

std::uint32_t command_stamp(const Request& request) {
    // Folders are left out, because Blender's add-on and scripts pass their files through new temporary ones.
    std::string command = std::to_string(static_cast<int>(request.verb));
    for (const std::string& input : request.inputs) {
        command += '\n' + name_of_file(input.substr(0, input.find_last_not_of('/') + 1));
    }
    for (const auto& [name, value] : request.options) {
        if (name == "base" || name == "select" || name == "as") {
            command += '\n' + name + '=' + name_of_file(value);
        }
    }
    return static_cast<std::uint32_t>(std::hash<std::string>()(command) % command_stamps);
}

void stamp_file(const std::string& path, std::uint32_t command) {
    const FileTime written = status_of(path).time;
    const FileTime fraction(content_stamp(Disk().open(path)) * command_stamps + command);
    const FileTime stamped = std::chrono::floor<std::chrono::seconds>(written) + fraction;
    // Build tools complain of a time in the future.
    set_file_time(path, stamped > written ? stamped - std::chrono::seconds(1) : stamped);
}

Maker maker_of(const std::string& path, std::uint32_t command) {
    const FileStatus status = status_of(path);
    const auto fraction = (status.time % std::chrono::seconds(1)).count();
    if (status.kind != FileKind::file || fraction / command_stamps != content_stamp(Disk().open(path))) {
        return Maker::person;
    }
    return fraction % command_stamps == command ? Maker::same_command : Maker::other_command;
}

} // namespace troupe::cli
