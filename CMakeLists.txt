cmake_minimum_required(VERSION 3.22)

project(
    troupe
    VERSION 0.1.0
    DESCRIPTION "Lip-sync, cutscenes, bodies and faces for four classic game engines"
    LANGUAGES CXX)

option(TROUPE_BUILD_APPS "Build the command-line tool" ${PROJECT_IS_TOP_LEVEL})
option(TROUPE_BUILD_TESTS "Build the tests" OFF)
option(TROUPE_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(TROUPE_WARNINGS_AS_ERRORS "Treat compiler warnings as errors" OFF)

set(CMAKE_CXX_EXTENSIONS OFF)

include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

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
