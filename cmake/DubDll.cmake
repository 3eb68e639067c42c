# Builds the DLL of apps/sadx, and gives `target` the function dub_dll(), which returns its bytes.
# The DLL is always for 32-bit Windows, so it has its own compiler. Without that, the function returns no bytes.
function(troupe_carry_dub_dll target)
    set(source_folder ${PROJECT_SOURCE_DIR}/apps/sadx)
    set(folder ${PROJECT_BINARY_DIR}/sadx)
    file(MAKE_DIRECTORY ${folder})
    include(${source_folder}/Tools.cmake)

    set(dll "")
    if(TROUPE_DLL_CLANG AND TROUPE_DLL_LINKER)
        set(dll ${folder}/troupe-dub.dll)
        file(GLOB sources CONFIGURE_DEPENDS ${source_folder}/*)
        add_custom_command(
            OUTPUT ${dll}
            COMMAND ${CMAKE_COMMAND} -DTROUPE_DLL_CLANG=${TROUPE_DLL_CLANG} -DTROUPE_DLL_LINKER=${TROUPE_DLL_LINKER}
                    -DTROUPE_WARNINGS_AS_ERRORS=${TROUPE_WARNINGS_AS_ERRORS} -P ${source_folder}/Build.cmake
            DEPENDS ${sources}
            WORKING_DIRECTORY ${folder}
            COMMENT "Building the DLL of Sonic Adventure's dubs"
            VERBATIM)
    else()
        message(WARNING "clang or lld-link is missing, so this build leaves out the DLL that moves the mouths of a "
                        "Sonic Adventure dub. All else works. To have it, install clang and lld, and run CMake again.")
    endif()

    set(script ${PROJECT_SOURCE_DIR}/cmake/EmbedDubDll.cmake)
    add_custom_command(
        OUTPUT ${folder}/dub_dll.cpp
        COMMAND ${CMAKE_COMMAND} -DDLL=${dll} -DOUTPUT=${folder}/dub_dll.cpp -P ${script}
        DEPENDS ${dll} ${script}
        VERBATIM)
    target_sources(${target} PRIVATE ${folder}/dub_dll.cpp)
    set_source_files_properties(${folder}/dub_dll.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
endfunction()
