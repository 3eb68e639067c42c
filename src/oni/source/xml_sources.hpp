#pragma once

#include "oni/level/xml_reader.hpp"
#include "troupe/oni/instances.hpp"

/// The parts of OniSplit's XML that bring in other files.
namespace troupe::oni {

/// A `<Texture>`, with its picture or, if it is animated, its pictures.
[[nodiscard]] InstanceFile read_xml_texture(XmlReader& xml, pugi::xml_node texture, const std::string& name,
                                            const File& file, const FileStore& files);

/// Gives `tram` the motion of the COLLADA file that an `<Import>` names, measured on that file's meshes.
void import_xml_motion(XmlReader& xml, pugi::xml_node import, Instance& tram, const File& file, const FileStore& files);

/// A COLLADA file's parts as a TRBS with one body for all levels of detail, or as a TRCM. Its textures are left to a
/// TRMA.
[[nodiscard]] InstanceFile read_collada_body(const File& file, const std::string& name, Findings& findings);

} // namespace troupe::oni
