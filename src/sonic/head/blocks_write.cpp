#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "sonic/head/blocks.hpp"
#include "troupe/core/limits.hpp"

#include <set>

namespace troupe::sonic {
namespace {

/// A C identifier from a JSON Pointer: `nodes_0_attach_points`.
std::string label_for_part(std::string_view part) {
    std::string label(part.substr(1));
    std::replace(label.begin(), label.end(), '/', '_');
    return label;
}

void write_chunk(ByteWriter& writer, std::string_view tag, ByteView body) {
    writer.text(tag);
    writer.u32(narrow<std::uint32_t>(body.size(), "a chunk's size"));
    writer.bytes(body);
}

} // namespace

void write_vector(ByteWriter& writer, const Vector& vector) {
    writer.f32(vector.x);
    writer.f32(vector.y);
    writer.f32(vector.z);
}

Bytes vectors_as_bytes(std::span<const Vector> vectors) {
    ByteWriter writer(Endian::little);
    writer.reserve(vectors.size() * vector_bytes);
    for (const Vector& vector : vectors) {
        write_vector(writer, vector);
    }
    return writer.finish();
}

ContainerWriter::ContainerWriter(const ContainerKind& kind, const Layout& layout, bool keep)
    : kind_(&kind), layout_(&layout), keep_(keep), version_(keep ? layout.version : kind.newest_version) {
    check_limit(keep ? layout.data_end : 0, limits::sonic_model_bytes, "bytes");
    data_.resize(keep ? layout.data_end : kind.header_bytes);
    copy_to(0, as_bytes(kind.magic));
    copy_to(static_cast<std::uint32_t>(kind.magic.size()), Bytes{version_});
    for (std::size_t i = 0; i < layout.blocks.size(); ++i) {
        const Layout::Block& block = layout.blocks[i];
        if (!block.part.empty()) {
            unplaced_[block.part] = i;
        } else if (keep) {
            labels_.push_back({i, block.offset, block.label});
        }
    }
    if (keep) {
        for (const Layout::Gap& gap : layout.gaps) {
            copy_to(gap.offset, gap.bytes);
        }
    }
}

std::uint32_t ContainerWriter::put(const std::string& part, const Bytes& bytes, const std::string* label) {
    if (bytes.empty() && !(keep_ && unplaced_.count(part) != 0)) {
        return 0;
    }
    return keep_ ? put_in_place(part, bytes, label) : append(part, bytes, label);
}

std::uint32_t ContainerWriter::put_in_place(const std::string& part, const Bytes& bytes, const std::string* label) {
    const auto found = unplaced_.extract(part);
    if (!found || layout_->blocks[found.mapped()].size != bytes.size()) {
        fail("{} doesn't fit the layout", part);
    }
    const Layout::Block& block = layout_->blocks[found.mapped()];
    if (!bytes.empty()) {
        copy_to(block.offset, bytes);
    }
    labels_.push_back({found.mapped(), block.offset, label != nullptr ? *label : block.label});
    return block.offset;
}

std::uint32_t ContainerWriter::append(const std::string& part, const Bytes& bytes, const std::string* label) {
    const auto found = unplaced_.find(part);
    const Layout::Block* old = found != unplaced_.end() ? &layout_->blocks[found->second] : nullptr;
    const auto offset = static_cast<std::uint32_t>(data_.size());
    if (old != nullptr) {
        Bytes identity = bytes;
        if (label != nullptr) {
            identity.insert(identity.end(), label->begin(), label->end());
        }
        const auto [stored, is_new] = shared_.emplace(std::pair(old->offset, std::move(identity)), offset);
        if (!is_new) {
            return stored->second;
        }
    }
    check_limit(data_.size() + bytes.size(), limits::sonic_model_bytes, "bytes");
    data_.insert(data_.end(), bytes.begin(), bytes.end());
    data_.resize(round_up(data_.size(), 4));
    if (label != nullptr) {
        labels_.push_back({offset, offset, *label});
    } else {
        array_labels_.push_back(
            {offset, offset, old != nullptr && !old->label.empty() ? old->label : label_for_part(part)});
    }
    return offset;
}

void ContainerWriter::copy_to(std::uint32_t offset, ByteView bytes) {
    if (offset > data_.size() || bytes.size() > data_.size() - offset) {
        fail("the layout puts data at {:#x}, past its end", offset);
    }
    std::copy(bytes.begin(), bytes.end(), data_.begin() + static_cast<std::ptrdiff_t>(offset));
}

void ContainerWriter::set_header_word(std::uint32_t offset, std::uint32_t value) {
    ByteWriter word(Endian::little);
    word.u32(value);
    copy_to(offset, word.finish());
}

/// Makes the arrays' labels unique, drops the empty ones and those of shared structures, and sorts them all.
void ContainerWriter::settle_labels() {
    std::set<std::string> names;
    for (const Label& label : labels_) {
        names.insert(label.name);
    }
    for (Label& label : array_labels_) {
        while (!names.insert(label.name).second) {
            label.name += fmt::format("_{:08X}", label.offset);
        }
        labels_.push_back(std::move(label));
    }
    std::sort(labels_.begin(), labels_.end(), [](const Label& a, const Label& b) { return a.order < b.order; });
    std::set<std::pair<std::uint32_t, std::string>> written;
    std::vector<Label> settled;
    for (Label& label : labels_) {
        if (!label.name.empty() && written.emplace(label.offset, label.name).second) {
            settled.push_back(std::move(label));
        }
    }
    labels_ = std::move(settled);
}

Bytes ContainerWriter::label_chunk(std::size_t body_offset) const {
    const std::size_t origin = kind_->labels_count_from_file_start(version_) ? body_offset : 0;
    const std::size_t table_bytes = (labels_.size() + 1) * 8;
    ByteWriter table(Endian::little);
    ByteWriter names(Endian::little);
    for (const Label& label : labels_) {
        if (label.name.find('\0') != std::string::npos) {
            fail("the label {} holds a NUL", in_quotes(label.name));
        }
        check_limit(label.name.size(), limits::sonic_label_bytes, "bytes in a label");
        table.u32(label.offset);
        table.u32(narrow<std::uint32_t>(origin + table_bytes + names.size(), "a label's offset"));
        names.c_string(label.name);
        names.align(4);
    }
    table.u32(last_label_mark);
    table.u32(last_label_mark);
    table.bytes(names.finish());
    return table.finish();
}

void validate(std::span<const Chunk> chunks) {
    for (std::size_t i = 0; i < chunks.size(); ++i) {
        if (chunks[i].tag.size() != 4 || chunks[i].tag == label_tag || chunks[i].tag == end_tag) {
            fail("/chunks/{}: {} can't be a chunk's tag", i, in_quotes(chunks[i].tag));
        }
    }
}

void ContainerWriter::write_metadata(ByteWriter& writer, std::span<const Chunk> chunks) const {
    writer.patch(metadata_pointer_offset, static_cast<std::uint32_t>(writer.size()));
    const bool with_labels = !labels_.empty() || (keep_ && layout_->label_chunk);
    const std::size_t labels_at = keep_ ? std::min<std::size_t>(layout_->label_chunk.value_or(0), chunks.size()) : 0;
    for (std::size_t i = 0; i <= chunks.size(); ++i) {
        if (with_labels && i == labels_at) {
            write_chunk(writer, label_tag, label_chunk(writer.size() + 8));
        }
        if (i == chunks.size()) {
            write_chunk(writer, end_tag, {});
        } else {
            write_chunk(writer, chunks[i].tag, chunks[i].body);
        }
    }
}

Bytes ContainerWriter::finish(std::span<const Chunk> chunks) {
    if (keep_ && (!unplaced_.empty() || data_.size() < model_container.header_bytes)) {
        fail("the layout has room for more than the document holds");
    }
    settle_labels();
    ByteWriter writer(Endian::little);
    writer.bytes(data_);
    if (!keep_ || layout_->has_metadata) {
        write_metadata(writer, chunks);
    }
    if (keep_) {
        writer.bytes(layout_->tail);
    }
    check_limit(writer.size(), limits::sonic_model_bytes, "bytes");
    return writer.finish();
}

} // namespace troupe::sonic
