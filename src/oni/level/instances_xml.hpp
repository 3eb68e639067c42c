#pragma once

#include "troupe/core/error.hpp"
#include "troupe/oni/instances.hpp"

namespace troupe::oni {

/// The XML may be sound, but it is of a kind that only OniSplit reads.
class ForeignXml : public Error {
public:
    using Error::Error;
};

[[nodiscard]] bool is_onisplit_xml(const File& file);

/// Whether it is OniSplit's XML of a type that troupe can't compile.
[[nodiscard]] bool is_foreign_xml(const File& file);

/// For an animation whose motion is in a COLLADA file: as a base for other motion, the rest of it is enough.
enum class Collada { with_motion, without_motion };

/// OniSplit's XML as the `.oni` that OniSplit would make of it. The subject is named after the file.
/// The pictures and COLLADA files that it names come from `files`.
[[nodiscard]] InstanceFile read_xml(const File& file, const FileStore& files, Collada collada = Collada::with_motion);

/// The paths of those files, where they can be found.
[[nodiscard]] std::vector<std::string> xml_references(const File& file, const FileStore& files);

} // namespace troupe::oni
