cmake_minimum_required(VERSION 3.22)

project(
    troupe
    VERSION 0.2.0
    DESCRIPTION "Lip-sync, cutscenes, bodies and faces for four classic game engines"
    LANGUAGES CXX)

option(TROUPE_BUILD_APPS "Build the command-line tool" ${PROJECT_IS_TOP_LEVEL})
option(TROUPE_BUILD_TESTS "Build the tests" OFF)
option(TROUPE_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(TROUPE_BUILD_FUZZERS "Build the fuzzers with the tests; needs Clang" OFF)
option(TROUPE_COVERAGE "Record which branches run; needs Clang" OFF)
option(TROUPE_FOLDER_UNITS "Compile each folder of the library as one unit" OFF)
option(TROUPE_PRECOMPILE "Compile the largest headers of other libraries once" OFF)
option(TROUPE_WARNINGS_AS_ERRORS "Treat compiler warnings as errors" OFF)
set(TROUPE_KERNEL_OPTIONS "" CACHE STRING "More compiler options for the vector kernels, such as -O2 in a debug build")

set(CMAKE_CXX_EXTENSIONS OFF)

find_package(nlohmann_json 3.10 REQUIRED)
find_package(glm REQUIRED)
find_path(Highway_INCLUDE_DIR hwy/highway.h REQUIRED)
include(GNUInstallDirs)
include(cmake/DubDll.cmake)
include(cmake/LinkedLibraries.cmake)
include(cmake/Targets.cmake)

troupe_precompile(library_headers HEADERS <algorithm> <cmath> <functional> <map> <numeric> <set> <span> <variant>
                  <fmt/format.h> <fmt/ranges.h> <nlohmann/json.hpp> <glm/gtc/quaternion.hpp>)
add_subdirectory(src)

if(EMSCRIPTEN AND TROUPE_BUILD_APPS)
    add_subdirectory(apps/studio/wasm)
elseif(TROUPE_BUILD_APPS)
    add_subdirectory(apps/cli)
endif()
if(TROUPE_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(TROUPE_BUILD_BENCHMARKS)
    add_subdirectory(bench)
endif()
if(PROJECT_IS_TOP_LEVEL)
    include(cmake/Install.cmake)
endif()
