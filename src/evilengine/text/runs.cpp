#include "evilengine/text/runs.hpp"

#include "core/bytes/byte_reader.hpp"
#include "core/text/text.hpp"

namespace troupe::evilengine {

TextRun next_run(std::string_view& text) {
    const std::size_t open = std::min(text.find('{'), text.size());
    const std::size_t close = std::min(text.find('}', open), text.size());
    TextRun run{.words = text.substr(0, open)};
    const std::string_view tag = open < close ? text.substr(open + 1, close - open - 1) : "";
    const std::size_t semicolon = std::min(tag.find(';'), tag.size());
    const std::size_t colon = std::min(tag.find(':'), semicolon);
    run.name = lower_case(trimmed(tag.substr(0, colon)));
    run.argument = colon < semicolon ? trimmed(tag.substr(colon + 1, semicolon - colon - 1)) : "";
    run.options = tag.substr(semicolon);
    text.remove_prefix(std::min(close + 1, text.size()));
    return run;
}

std::string_view option_in(std::string_view options, std::string_view name) {
    for (const std::string_view option : split(options, ';')) {
        const std::size_t equals = option.find('=');
        if (equals != std::string_view::npos && equal_ignoring_case(trimmed(option.substr(0, equals)), name)) {
            return trimmed(option.substr(equals + 1));
        }
    }
    return {};
}

std::vector<AssetId> sounds_in_group(const Asset& asset, Endian endian) {
    constexpr std::size_t count_offset = 0x0C;
    constexpr std::size_t first_entry_offset = 0x20;
    constexpr std::size_t entry_bytes = 16;
    const Bytes bytes = asset.data.read();
    std::vector<AssetId> sounds;
    for (std::size_t at = first_entry_offset; at + entry_bytes <= bytes.size() && sounds.size() < bytes[count_offset];
         at += entry_bytes) {
        sounds.push_back(ByteReader(ByteView(bytes).subspan(at), endian).u32());
    }
    return sounds;
}

} // namespace troupe::evilengine
