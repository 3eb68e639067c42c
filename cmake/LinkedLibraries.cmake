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
pkg_check_modules(Soxr REQUIRED IMPORTED_TARGET GLOBAL soxr)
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

# libcsv comes with no file for CMake or pkg-config.
if(NOT TARGET Csv::Csv)
    find_library(Csv_LIBRARY csv REQUIRED)
    find_path(Csv_INCLUDE_DIR csv.h REQUIRED)
    add_library(Csv::Csv UNKNOWN IMPORTED GLOBAL)
    set_target_properties(Csv::Csv PROPERTIES IMPORTED_LOCATION ${Csv_LIBRARY}
                                              INTERFACE_INCLUDE_DIRECTORIES ${Csv_INCLUDE_DIR})
endif()
