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
pkg_check_modules(KissFft REQUIRED IMPORTED_TARGET GLOBAL kissfft-float)
pkg_check_modules(Stb REQUIRED IMPORTED_TARGET GLOBAL stb)
