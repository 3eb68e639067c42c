#include "core/bytes/byte_reader.hpp"
#include "core/bytes/checksum.hpp"
#include "core/fail.hpp"
#include "disc/patch/vcdiff.hpp"
#include "disc/patch/vcdiff_codes.hpp"
#include "disc/storage/blocks.hpp"
#include "troupe/core/limits.hpp"

namespace troupe::disc {
namespace {

constexpr std::size_t longest_patch_header = 128;

std::uint64_t read_number(ByteReader& in) {
    constexpr int most_bytes = 8;
    std::uint64_t number = 0;
    for (int i = 0; i < most_bytes; ++i) {
        const std::uint8_t byte = in.u8();
        number = number << 7U | (byte & 0x7FU);
        if (byte < 0x80) {
            return number;
        }
    }
    in.fail("a number is too long, so the patch is damaged");
}

[[noreturn]] void refuse_feature(std::string_view what) {
    fail("this patch uses {}, which troupe can't read. Apply it with `xdelta3 -d -s GAME.iso PATCH NEW.iso`, or ask "
         "its maker for one that was made with `xdelta3 -e -S none`",
         what);
}

[[noreturn]] void fail_cut_short(const File& file) {
    fail("the patch is cut short: it ends at {:#x}. Download it again", file.size());
}

/// Runs `read` on the bytes from `offset` on, and returns where it stopped. A header that the file's end cuts is read
/// with zeros after it, so that all such files get one message.
template <class Read> std::uint64_t read_header_at(const File& file, std::uint64_t offset, const Read& read) {
    Bytes bytes = file.read(offset, std::min<std::uint64_t>(longest_patch_header, file.size() - offset));
    bytes.resize(longest_patch_header);
    ByteReader in(bytes, Endian::big, "the header");
    read(in);
    if (offset + in.position() > file.size()) {
        fail_cut_short(file);
    }
    return offset + in.position();
}

/// Returns where the window ends.
std::uint64_t read_window(const File& file, Window& window) {
    std::uint64_t stated_end = 0;
    std::array<std::uint64_t, 4> sizes{};
    window.sections_offset = read_header_at(file, window.offset, [&](ByteReader& in) {
        const std::uint8_t flags = in.u8();
        if (flags > (vcdiff::copies_source | vcdiff::copies_target | vcdiff::has_checksum)) {
            fail("its flags are {:#x}, so the patch is damaged", flags);
        }
        if ((flags & vcdiff::copies_target) != 0) {
            refuse_feature("copies from its own earlier windows");
        }
        if ((flags & vcdiff::copies_source) != 0) {
            window.segment_bytes = read_number(in);
            window.segment_offset = read_number(in);
        }
        stated_end = read_number(in);
        stated_end += window.offset + in.position();
        sizes[0] = read_number(in);
        if (in.u8() != 0) {
            refuse_feature("xdelta3's own compression");
        }
        std::generate(sizes.begin() + 1, sizes.end(), [&] { return read_number(in); });
        if ((flags & vcdiff::has_checksum) != 0) {
            window.checksum = in.u32();
        }
    });
    if (stated_end != window.sections_offset + sizes[1] + sizes[2] + sizes[3]) {
        fail("its sizes don't add up, so the patch is damaged");
    }
    if (stated_end > file.size()) {
        fail_cut_short(file);
    }
    check_limit(*std::max_element(sizes.begin(), sizes.end()), limits::patch_window_bytes, "bytes in a window");
    window.target_bytes = static_cast<std::size_t>(sizes[0]);
    window.data_bytes = static_cast<std::size_t>(sizes[1]);
    window.instruction_bytes = static_cast<std::size_t>(sizes[2]);
    window.address_bytes = static_cast<std::size_t>(sizes[3]);
    return stated_end;
}

struct Instruction {
    enum class Kind : std::uint8_t { none, run, add, copy };
    Kind kind = Kind::none;
    unsigned size = 0; ///< With 0, the size follows the code.
    unsigned mode = 0;
};

using CodeTable = std::array<std::array<Instruction, 2>, 256>;

/// The RFC's table of one or two instructions for each code.
constexpr CodeTable make_code_table() {
    using Kind = Instruction::Kind;
    CodeTable table{};
    std::size_t code = 0;
    table[code++][0] = {Kind::run};
    for (unsigned size = 0; size <= 17; ++size) {
        table[code++][0] = {Kind::add, size};
    }
    for (unsigned mode = 0; mode < vcdiff::mode_count; ++mode) {
        table[code++][0] = {Kind::copy, 0, mode};
        for (unsigned size = 4; size <= 18; ++size) {
            table[code++][0] = {Kind::copy, size, mode};
        }
    }
    for (unsigned mode = 0; mode < vcdiff::mode_count; ++mode) {
        for (unsigned added = 1; added <= 4; ++added) {
            for (unsigned copied = 4; copied <= (mode < vcdiff::first_same_mode ? 6U : 4U); ++copied) {
                table[code++] = {{{Kind::add, added}, {Kind::copy, copied, mode}}};
            }
        }
    }
    for (unsigned mode = 0; mode < vcdiff::mode_count; ++mode) {
        table[code++] = {{{Kind::copy, 4, mode}, {Kind::add, 1}}};
    }
    return table;
}

constexpr CodeTable code_table = make_code_table();

class WindowDecoder {
public:
    WindowDecoder(const Window& window, const ByteReader& sections, const File& source, std::span<std::uint8_t> piece)
        : window_(window), source_(source), piece_(piece), data_(sections.slice(0, window.data_bytes, "the data")),
          instructions_(sections.slice(data_.size(), window.instruction_bytes, "the instructions")),
          addresses_(sections.slice(data_.size() + instructions_.size(), window.address_bytes, "the addresses")) {}

    void decode() {
        while (!instructions_.at_end()) {
            for (const Instruction& instruction : code_table[instructions_.u8()]) {
                if (instruction.kind != Instruction::Kind::none) {
                    carry_out(instruction);
                }
            }
        }
        if (made_ != piece_.size()) {
            fail("it makes {} bytes, but promises {}, so the patch is damaged", made_, piece_.size());
        }
    }

private:
    void carry_out(const Instruction& instruction) {
        const std::uint64_t size = instruction.size > 0 ? instruction.size : read_number(instructions_);
        if (size > piece_.size() - made_) {
            fail("it makes more than its {} bytes, so the patch is damaged", piece_.size());
        }
        const std::span<std::uint8_t> into = piece_.subspan(made_, static_cast<std::size_t>(size));
        if (instruction.kind == Instruction::Kind::run) {
            std::fill(into.begin(), into.end(), data_.u8());
        } else if (instruction.kind == Instruction::Kind::add) {
            std::copy_n(data_.bytes(size).data(), into.size(), into.data());
        } else {
            copy(read_address(instruction.mode), into);
        }
        made_ += into.size();
    }

    std::uint64_t read_address(unsigned mode) {
        const std::uint64_t here = window_.segment_bytes + made_;
        std::uint64_t address = 0;
        if (mode >= vcdiff::first_same_mode) {
            address = cache_.same[(mode - vcdiff::first_same_mode) * 256 + addresses_.u8()];
        } else if (mode >= vcdiff::first_near_mode) {
            address = cache_.nearby[mode - vcdiff::first_near_mode] + read_number(addresses_);
        } else {
            address = mode == vcdiff::here_mode ? here - read_number(addresses_) : read_number(addresses_);
        }
        if (address >= here) {
            fail("it copies bytes that aren't made yet, so the patch is damaged");
        }
        cache_.remember(address);
        return address;
    }

    /// Addresses count through the segment and on into the piece, where a copy may overlap what it makes.
    void copy(std::uint64_t address, std::span<std::uint8_t> into) {
        if (address < window_.segment_bytes) {
            const auto count =
                static_cast<std::size_t>(std::min<std::uint64_t>(into.size(), window_.segment_bytes - address));
            source_.read_into(window_.segment_offset + address, into.first(count));
            into = into.subspan(count);
            address = window_.segment_bytes;
        }
        auto from = static_cast<std::size_t>(address - window_.segment_bytes);
        for (std::uint8_t& byte : into) {
            byte = piece_[from++];
        }
    }

    const Window& window_;
    const File& source_;
    std::span<std::uint8_t> piece_;
    std::size_t made_ = 0;
    ByteReader data_;
    ByteReader instructions_;
    ByteReader addresses_;
    vcdiff::AddressCache cache_;
};

std::string place_of_window(const Window& window) {
    return fmt::format("the window at {:#x}", window.offset);
}

void decode_window(const File& patch, const Window& window, const File& source, std::span<std::uint8_t> piece) {
    const Bytes sections =
        patch.read(window.sections_offset, window.data_bytes + window.instruction_bytes + window.address_bytes);
    within(place_of_window(window),
           [&] { WindowDecoder(window, ByteReader(sections, Endian::big), source, piece).decode(); });
}

Vcdiff read_windows(const File& file) {
    constexpr std::uint64_t longest_comment = 1U << 20U;
    std::uint64_t comment_bytes = 0;
    std::uint64_t at = read_header_at(file, 0, [&](ByteReader& in) {
        in.expect(vcdiff::magic);
        const std::uint8_t flags = in.u8();
        in.skip((flags & vcdiff::has_compressor) != 0 ? 1 : 0); // Each window says whether it uses it.
        if ((flags & vcdiff::has_code_table) != 0) {
            refuse_feature("its own table of codes");
        }
        comment_bytes = (flags & vcdiff::has_comment) != 0 ? read_number(in) : 0;
    });
    if (at + comment_bytes >= file.size()) {
        fail_cut_short(file);
    }
    check_limit(comment_bytes, longest_comment, "bytes of comment");
    Vcdiff patch{file, std::string(as_text(file.read(at, comment_bytes)))};
    std::uint64_t target_bytes = 0;
    for (at += comment_bytes; at < file.size();) {
        check_limit(patch.windows.size() + 1, limits::disc_blocks, "windows");
        Window& window = patch.windows.emplace_back(Window{at});
        at = within(place_of_window(window), [&] { return read_window(file, window); });
        check_limit(target_bytes += window.target_bytes, limits::disc_bytes, "bytes of patched image");
    }
    return patch;
}

} // namespace

std::uint64_t Vcdiff::target_bytes() const {
    std::uint64_t total = 0;
    for (const Window& window : windows) {
        total += window.target_bytes;
    }
    return total;
}

bool is_vcdiff(const File& file) {
    return file.starts_with(vcdiff::magic);
}

Vcdiff read_vcdiff(const File& file) {
    return within(file.path(), [&] { return read_windows(file); });
}

std::optional<std::uint64_t> first_misfit(const Vcdiff& patch, const File& source, const OnProgress& on_progress) {
    const std::uint64_t total = patch.target_bytes();
    std::uint64_t done = 0;
    Bytes piece;
    for (const Window& window : patch.windows) {
        if (window.segment_offset + window.segment_bytes > source.size()) {
            return done;
        }
        piece.resize(window.target_bytes);
        within(patch.file.path(), [&] { decode_window(patch.file, window, source, piece); });
        if (window.checksum && *window.checksum != adler32(piece)) {
            return done;
        }
        on_progress(done += piece.size(), total);
    }
    return std::nullopt;
}

File apply_vcdiff(const Vcdiff& patch, const File& source) {
    std::vector<std::uint64_t> ends;
    ends.reserve(patch.windows.size());
    for (const Window& window : patch.windows) {
        ends.push_back((ends.empty() ? 0 : ends.back()) + window.target_bytes);
    }
    return file_of_blocks(patch.file.path(), std::move(ends),
                          [patch, source](std::size_t i, std::span<std::uint8_t> piece) {
                              decode_window(patch.file, patch.windows[i], source, piece);
                          });
}

} // namespace troupe::disc
