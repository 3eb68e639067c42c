# The settings that every troupe target shares.
function(troupe_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    # Playback matches the engines to the bit, so no multiply and add may be fused.
    target_compile_options(${target} PRIVATE -ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow
                                             -Wno-missing-field-initializers)
    if(TROUPE_WARNINGS_AS_ERRORS)
        target_compile_options(${target} PRIVATE -Werror)
    endif()
    if(TROUPE_COVERAGE)
        target_compile_options(${target} PRIVATE -fprofile-instr-generate -fcoverage-mapping)
        target_link_options(${target} PRIVATE -fprofile-instr-generate)
    endif()
    # GCC 12 reports overflows that can't happen in inlined std::string and std::vector code.
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        target_compile_options(${target} PRIVATE -Wno-restrict -Wno-stringop-overflow -Wno-stringop-overread
                                                 -Wno-array-bounds -Wno-maybe-uninitialized)
    endif()
endfunction()

# Lets a target see the headers in src/, which are no part of the public interface.
function(troupe_use_internals target)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(${target} PRIVATE fmt::fmt $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
                                            $<BUILD_INTERFACE:glm::glm>)
endfunction()

# Compiles some headers once, for the targets that name them with troupe_use_precompiled.
# Reading them again in each unit would take a third of the build's time.
function(troupe_precompile name)
    cmake_parse_arguments(ARG "" "" "HEADERS;LINKS" ${ARGN})
    if(TROUPE_PRECOMPILE)
        file(CONFIGURE OUTPUT troupe_${name}.cpp CONTENT "")
        add_library(troupe_${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/troupe_${name}.cpp)
        troupe_configure(troupe_${name})
        troupe_use_internals(troupe_${name})
        target_link_libraries(troupe_${name} PRIVATE ${ARG_LINKS})
        target_precompile_headers(troupe_${name} PRIVATE ${ARG_HEADERS})
    endif()
endfunction()

function(troupe_use_precompiled target name)
    if(TROUPE_PRECOMPILE)
        target_precompile_headers(${target} REUSE_FROM troupe_${name})
    endif()
endfunction()

# Compiles each folder as one unit, so that an edit recompiles little.
function(troupe_make_folder_units target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    foreach(source IN LISTS ARGN)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
        string(MAKE_C_IDENTIFIER ${folder} unit)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${unit})
    endforeach()
endfunction()

# Makes the folder src/<layer> a library. The build fails if it includes a layer that USES doesn't name.
function(troupe_add_layer layer)
    cmake_parse_arguments(ARG "" "" "USES;LINKS" ${ARGN})
    set(target troupe_${layer})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*.cpp ${layer}/*.hpp
         ${PROJECT_SOURCE_DIR}/include/troupe/${layer}/*.hpp)

    set(checked ${CMAKE_CURRENT_BINARY_DIR}/${layer}.includes)
    add_custom_command(
        OUTPUT ${checked}
        COMMAND ${CMAKE_COMMAND} "-DALLOWED=${layer};${ARG_USES}" "-DSOURCES=${sources}" -P
                ${PROJECT_SOURCE_DIR}/cmake/CheckIncludes.cmake
        COMMAND ${CMAKE_COMMAND} -E touch ${checked}
        DEPENDS ${sources}
        COMMENT "Checking the includes of ${layer}"
        VERBATIM)

    add_library(${target} STATIC ${sources} ${checked})
    troupe_configure(${target})
    troupe_use_internals(${target})
    troupe_use_precompiled(${target} library_headers)
    if(TROUPE_FOLDER_UNITS)
        troupe_make_folder_units(${target} ${sources})
    endif()
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    list(TRANSFORM ARG_USES PREPEND troupe_)
    target_link_libraries(${target} PUBLIC ${ARG_USES} PRIVATE ${ARG_LINKS})
    if(PROJECT_IS_TOP_LEVEL)
        install(TARGETS ${target} EXPORT troupe)
    endif()
endfunction()

# Marks a layer's file that Highway compiles once for each instruction set, and so must be a unit of its own.
function(troupe_add_kernels layer source)
    target_include_directories(troupe_${layer} SYSTEM PRIVATE ${Highway_INCLUDE_DIR})
    set(options ${TROUPE_KERNEL_OPTIONS})
    # On Windows, GCC puts wide registers on the stack with instructions that need more alignment than the stack has.
    if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        list(APPEND options -Wa,-muse-unaligned-vector-move)
    endif()
    set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON
                                                     COMPILE_OPTIONS "${options}")
endfunction()
