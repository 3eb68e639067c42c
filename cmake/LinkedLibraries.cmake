# The compiled libraries that troupe links, and so must a program that uses it.
# docs/architecture.md says what each is for.
find_package(fmt 8 REQUIRED)
find_package(pugixml REQUIRED)
find_package(Threads REQUIRED)
if(NOT WIN32)
    find_package(Iconv REQUIRED)
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(SndFile REQUIRED IMPORTED_TARGET GLOBAL sndfile)
pkg_check_modules(Ebur128 REQUIRED IMPORTED_TARGET GLOBAL libebur128)
pkg_check_modules(Stb REQUIRED IMPORTED_TARGET GLOBAL stb)
pkg_check_modules(Mpg123 REQUIRED IMPORTED_TARGET GLOBAL libmpg123)
pkg_check_modules(Utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)
pkg_check_modules(Spng REQUIRED IMPORTED_TARGET GLOBAL spng)
pkg_check_modules(Zlib REQUIRED IMPORTED_TARGET GLOBAL zlib)
pkg_check_modules(Zip REQUIRED IMPORTED_TARGET GLOBAL libzip)
pkg_check_modules(Zstd REQUIRED IMPORTED_TARGET GLOBAL libzstd)

# libmpg123's own file for pkg-config leaves this out.
if(WIN32)
    set_property(TARGET PkgConfig::Mpg123 APPEND PROPERTY INTERFACE_LINK_LIBRARIES shlwapi)
endif()

# These come with no file for CMake or pkg-config.
foreach(package IN ITEMS Csv Sonic)
    if(NOT TARGET ${package}::${package})
        string(TOLOWER ${package} troupe_library)
        find_library(${package}_LIBRARY ${troupe_library} REQUIRED)
        find_path(${package}_INCLUDE_DIR ${troupe_library}.h REQUIRED)
        add_library(${package}::${package} UNKNOWN IMPORTED GLOBAL)
        set_target_properties(${package}::${package} PROPERTIES IMPORTED_LOCATION ${${package}_LIBRARY}
                                                                INTERFACE_INCLUDE_DIRECTORIES ${${package}_INCLUDE_DIR})
    endif()
endforeach()
