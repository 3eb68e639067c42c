# The layers, from the bottom up. An engine never uses another.
troupe_add_layer(core LINKS Threads::Threads)
troupe_add_layer(audio USES core LINKS PkgConfig::SndFile PkgConfig::Soxr)
troupe_add_layer(lipsync USES core audio LINKS PkgConfig::KissFft)
troupe_add_layer(scene USES core LINKS PkgConfig::Stb)

troupe_add_layer(evilengine USES core audio lipsync scene)
troupe_add_layer(jstudio USES core scene LINKS $<$<NOT:$<PLATFORM_ID:Windows>>:Iconv::Iconv>)
troupe_add_layer(oni USES core scene LINKS pugixml::pugixml PkgConfig::Stb)
troupe_add_layer(sonic USES core audio lipsync scene)

troupe_add_layer(toolkit USES core audio lipsync scene evilengine jstudio oni sonic)
target_compile_definitions(troupe_toolkit PRIVATE TROUPE_VERSION="${PROJECT_VERSION}")
set_target_properties(troupe_toolkit PROPERTIES EXPORT_NAME troupe)
add_library(troupe::troupe ALIAS troupe_toolkit)
