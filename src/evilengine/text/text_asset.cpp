#include "evilengine/text/text_asset.hpp"

#include "core/bytes/byte_reader.hpp"
#include "core/bytes/byte_writer.hpp"
#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "core/text/unicode.hpp"
#include "evilengine/hip/archive_blocks.hpp"
#include "evilengine/rules.hpp"

namespace troupe::evilengine {
namespace {

constexpr std::size_t text_count_bytes = 4;

/// What a talk box shows, which goes by the NUL and not by the count.
std::string_view words_in(ByteView asset) {
    return before_nul(as_text(asset).substr(std::min(text_count_bytes, asset.size())));
}

bool has_right_count(ByteView asset, Endian endian) {
    return asset.size() >= text_count_bytes && ByteReader(asset, endian).u32() == words_in(asset).size();
}

/// No text is 16 MB long, so a count has a zero byte. Plain text has none, unless it is UTF-16 with its mark.
bool opens_with_count(const File& file) {
    return as_text(file.head(text_count_bytes)).find('\0') != std::string_view::npos && !file.starts_with("\xFF\xFE") &&
           !file.starts_with("\xFE\xFF");
}

} // namespace

std::string text_of(const Asset& asset, Endian endian) {
    const Bytes bytes = asset.data.read();
    if (bytes.size() < sizeof(std::uint32_t)) {
        return {};
    }
    ByteReader in(bytes, endian);
    const std::uint32_t length = in.u32();
    return std::string(before_nul(as_text(in.rest()).substr(0, length)));
}

Bytes text_asset_of(std::string_view words, Endian endian) {
    ByteWriter out(endian);
    out.u32(narrow<std::uint32_t>(words.size(), "the text's length"));
    out.c_string(words);
    out.align(4);
    return out.finish();
}

Bytes text_asset_from(const File& file, Endian endian) {
    Bytes bytes = file.read();
    if (has_right_count(bytes, endian)) {
        return bytes;
    }
    std::string words(words_in(bytes));
    if (!opens_with_count(file)) {
        words = to_windows_1252(read_text(file));
        // Editors end the last line, but in the game that would be one more line.
        words.erase(words.find_last_not_of('\n') + 1);
    }
    return text_asset_of(words, endian);
}

Findings check_texts(const Archive& archive) {
    Findings findings;
    const Endian endian = endian_of(archive.platform);
    for (const Asset* asset : assets_of_type(archive, text_type)) {
        if (const Bytes bytes = asset->data.read(); !bytes.empty() && !has_right_count(bytes, endian)) {
            findings.push_back(rules::text_length.in(
                {.member = label_of(*asset)},
                "its length field doesn't match its {}, so the game may show too little of it, or other data",
                counted(words_in(bytes).size(), "letter")));
        }
    }
    return findings;
}

} // namespace troupe::evilengine
