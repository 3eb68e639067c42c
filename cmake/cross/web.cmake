# Cross-builds for WebAssembly with Emscripten, against the libraries of scripts/build-libraries.
find_program(emcc emcc REQUIRED NO_CMAKE_FIND_ROOT_PATH)
file(REAL_PATH ${emcc} emcc_file)
cmake_path(GET emcc_file PARENT_PATH emscripten_folder)
find_file(
    emscripten_toolchain Emscripten.cmake
    PATHS ${emscripten_folder}/cmake/Modules/Platform /usr/share/emscripten/cmake/Modules/Platform
    REQUIRED NO_CMAKE_FIND_ROOT_PATH)
include(${emscripten_toolchain})
# mpg123 counts on TestBigEndian to bring this in, and Emscripten's doesn't.
include(CheckTypeSize)

set(cross_platform web)
include(${CMAKE_CURRENT_LIST_DIR}/libraries.cmake)
