# What `cmake --install` and CPack give: the library, the tool, its manual, the add-on and the studio.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/troupe)
install(DIRECTORY include/troupe TYPE INCLUDE)
install(EXPORT troupe NAMESPACE troupe:: FILE troupe-targets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(troupe-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/troupe-config.cmake cmake/LinkedLibraries.cmake ${PROJECT_BINARY_DIR}/troupe-config-version.cmake
        DESTINATION ${package_folder})
install(FILES LICENSE NOTICE.md README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

if(NOT TARGET troupe)
    return()
endif()

file(GLOB addon_sources CONFIGURE_DEPENDS apps/blender/troupe_blender/*.py apps/blender/troupe_blender/*.toml)
add_custom_command(
    OUTPUT troupe_blender.zip
    COMMAND ${CMAKE_COMMAND} -E rm -rf troupe_blender
    COMMAND ${CMAKE_COMMAND} -E make_directory troupe_blender
    COMMAND ${CMAKE_COMMAND} -E copy ${addon_sources} ${PROJECT_SOURCE_DIR}/LICENSE troupe_blender
    COMMAND ${CMAKE_COMMAND} -E tar cf troupe_blender.zip --format=zip troupe_blender
    DEPENDS ${addon_sources} LICENSE)
add_custom_target(blender_addon DEPENDS troupe_blender.zip)
add_dependencies(troupe blender_addon)

set(data_folder ${CMAKE_INSTALL_DATADIR}/troupe)
install(TARGETS troupe)

# The launcher for add-ons that expect Rhubarb. It is kept off PATH, where it would hide the real one.
set(launcher_folder ${CMAKE_INSTALL_LIBEXECDIR}/troupe)
file(RELATIVE_PATH launched /${launcher_folder} /${CMAKE_INSTALL_BINDIR}/troupe)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/launcher)
file(CREATE_LINK ${launched} ${PROJECT_BINARY_DIR}/launcher/rhubarb SYMBOLIC)
install(DIRECTORY ${PROJECT_BINARY_DIR}/launcher/ DESTINATION ${launcher_folder})

install(FILES ${PROJECT_BINARY_DIR}/troupe_blender.zip DESTINATION ${data_folder})
install(FILES build/studio/studio.html DESTINATION ${data_folder} OPTIONAL)
install(DIRECTORY build/licences/web/ DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences OPTIONAL)
install(DIRECTORY examples schemas DESTINATION ${data_folder} PATTERN "__pycache__" EXCLUDE)

if(NOT CMAKE_CROSSCOMPILING)
    install(CODE "execute_process(COMMAND \"$<TARGET_FILE:troupe>\" --manual OUTPUT_FILE \"${PROJECT_BINARY_DIR}/troupe.1\"
                                  COMMAND_ERROR_IS_FATAL ANY)")
    install(FILES ${PROJECT_BINARY_DIR}/troupe.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The troupe authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# A program that links the library needs the -dev packages.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "blender, ffmpeg, xdg-utils, libcsv-dev, libebur128-dev, libfmt-dev, libmpg123-dev, libpugixml-dev, \
libsndfile1-dev, libsonic-dev, libspng-dev, libstb-dev, libutf8proc-dev, \
libzip-dev, libzstd-dev, zlib1g-dev")
include(CPack)
