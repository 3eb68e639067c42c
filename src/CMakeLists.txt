# The layers, from the bottom up. An engine never uses another.
troupe_add_layer(core LINKS Threads::Threads PkgConfig::Utf8proc Csv::Csv PkgConfig::Zip PkgConfig::Zlib
                            $<$<NOT:$<PLATFORM_ID:Windows>>:Iconv::Iconv>)
troupe_add_layer(playback USES core)
troupe_add_layer(audio USES core LINKS PkgConfig::SndFile PkgConfig::Mpg123)
troupe_add_kernels(audio audio/vector/kernels.cpp)
troupe_add_layer(image USES core LINKS PkgConfig::Spng PkgConfig::Stb)
troupe_add_layer(scene USES core image)
troupe_add_layer(lipsync USES core audio scene)
troupe_add_layer(job USES core playback lipsync)
troupe_add_layer(disc USES core job LINKS PkgConfig::Zlib PkgConfig::Zstd pugixml::pugixml)
troupe_add_layer(dubbing USES core audio image lipsync job LINKS PkgConfig::Ebur128 Sonic::Sonic PkgConfig::Stb PkgConfig::Utf8proc)

set(shared_layers core playback audio image scene lipsync job disc dubbing)
troupe_add_layer(evilengine USES ${shared_layers})
troupe_add_layer(jstudio USES ${shared_layers})
troupe_add_layer(oni USES ${shared_layers} LINKS pugixml::pugixml PkgConfig::Stb)
troupe_add_layer(sonic USES ${shared_layers})
troupe_carry_dub_dll(troupe_sonic)

troupe_add_layer(toolkit USES ${shared_layers} evilengine jstudio oni sonic)
target_compile_definitions(troupe_toolkit PRIVATE TROUPE_VERSION="${PROJECT_VERSION}")
set_target_properties(troupe_toolkit PROPERTIES EXPORT_NAME troupe)
add_library(troupe::troupe ALIAS troupe_toolkit)
