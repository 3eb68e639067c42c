# Builds troupe-dub.dll in the current folder: cmake -P apps/sadx/Build.cmake
# It needs no Windows headers or libraries. The same sources and tools give the same bytes, at any time and place.
cmake_minimum_required(VERSION 3.22)
include(${CMAKE_CURRENT_LIST_DIR}/Tools.cmake)
if(NOT TROUPE_DLL_CLANG OR NOT TROUPE_DLL_LINKER)
    message(FATAL_ERROR "The DLL needs clang and lld-link")
endif()

function(run)
    execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/compile_flags.txt flags)
if(TROUPE_WARNINGS_AS_ERRORS)
    list(APPEND flags -Werror)
endif()

file(GLOB sources RELATIVE ${CMAKE_CURRENT_LIST_DIR} ${CMAKE_CURRENT_LIST_DIR}/*.cpp)
list(TRANSFORM sources REPLACE "cpp$" "o" OUTPUT_VARIABLE objects)
list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_LIST_DIR}/)
run(${TROUPE_DLL_CLANG} ${flags} -c ${sources})

run(${TROUPE_DLL_LINKER} /machine:x86 /def:${CMAKE_CURRENT_LIST_DIR}/kernel32.def /out:kernel32.lib)
# It must keep its relocations, since the game's CHRMODELS.dll prefers the same address.
run(${TROUPE_DLL_LINKER} /machine:x86 /dll /noentry /nodefaultlib /safeseh:no /dynamicbase /fixed:no /Brepro
    /subsystem:windows,5.01 /out:troupe-dub.dll ${objects} kernel32.lib)
