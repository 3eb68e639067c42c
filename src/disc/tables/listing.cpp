#include "disc/tables/listing.hpp"

#include "core/bytes/bits.hpp"
#include "core/fail.hpp"
#include "core/paths.hpp"
#include "core/text/encoding.hpp"
#include "core/text/text.hpp"
#include "core/text/unicode.hpp"
#include "disc/storage/blocks.hpp"
#include "troupe/core/limits.hpp"

namespace troupe::disc {

std::string text_of(ByteView bytes, bool may_be_japanese) {
    const std::string_view text = before_nul(as_text(bytes));
    if (is_utf8(text)) {
        return std::string(text);
    }
    const std::optional<std::string> japanese = may_be_japanese ? to_utf8(text, encodings::shift_jis) : std::nullopt;
    return japanese ? *japanese : from_windows_1252(text);
}

std::string PathMaker::make(const std::string& folder, ByteView name, std::uint64_t at) {
    const std::string text = text_of(name);
    if (text.empty() || text == "." || text == ".." || text.find_first_of("/\\") != std::string::npos) {
        fail("at {:#x}: the table of files is damaged: {} can't be a name", at, in_quotes(text));
    }
    std::string path = join_path(folder, text);
    check_limit(++count_, limits::members, "files and folders");
    check_limit(bytes_ += path.size(), limits::disc_path_bytes, "bytes of paths");
    check_limit(static_cast<std::size_t>(std::count(path.begin(), path.end(), '/')), limits::nesting,
                "folders inside one another");
    return path;
}

void check_uses(const File& image, std::vector<Use> tables, std::span<const Entry> files) {
    std::vector<Use> uses = std::move(tables);
    for (const Entry& file : files) {
        uses.push_back({file.data, printable(file.path)});
    }
    std::erase_if(uses, [](const Use& use) { return use.range.size == 0; });
    std::stable_sort(uses.begin(), uses.end(),
                     [](const Use& a, const Use& b) { return a.range.offset < b.range.offset; });
    for (std::size_t i = 0; i < uses.size(); ++i) {
        require_length(image, uses[i].range.end(), uses[i].what);
        if (i > 0 && uses[i].range.offset < uses[i - 1].range.end()) {
            fail("the table of files is damaged: {}, from {:#x} to {:#x}, overlaps {}, from {:#x} to {:#x}",
                 uses[i].what, uses[i].range.offset, uses[i].range.end(), uses[i - 1].what, uses[i - 1].range.offset,
                 uses[i - 1].range.end());
        }
    }
}

const Entry* find_entry(std::span<const Entry> files, std::string_view path) {
    const auto found = std::find_if(files.begin(), files.end(),
                                    [&](const Entry& file) { return equal_ignoring_case(file.path, path); });
    return found == files.end() ? nullptr : &*found;
}

} // namespace troupe::disc
