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

/// What to do with an animation whose motion is in a COLLADA file: as a base for glTF, the rest of it is enough.
enum class Collada { refuse, without_motion };

/// OniSplit's XML as the `.oni` that OniSplit would make of it. The subject is named after the file.
[[nodiscard]] InstanceFile read_xml(const File& file, Collada collada = Collada::refuse);

} // namespace troupe::oni
