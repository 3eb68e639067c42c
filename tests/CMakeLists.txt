find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

add_library(test_support STATIC support/support.cpp)
troupe_configure(test_support)
troupe_use_internals(test_support)
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PRIVATE TROUPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC troupe_core GTest::gtest_main rapidcheck)

# Optimising the tests' own code would take far longer than running it.
add_library(test_settings INTERFACE)
target_compile_options(test_settings INTERFACE -O0)
target_link_libraries(test_settings INTERFACE GTest::gtest)
troupe_precompile(test_headers LINKS test_settings HEADERS <gmock/gmock.h> <rapidcheck.h> <fmt/format.h>
                  <nlohmann/json.hpp> <glm/gtc/quaternion.hpp>)

# One program for each layer, from the folder of the same name.
file(GLOB layers RELATIVE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/src/*)
foreach(layer IN LISTS layers)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*.cpp)
    if(NOT sources)
        continue()
    endif()
    add_executable(${layer}_tests ${sources})
    troupe_configure(${layer}_tests)
    troupe_use_internals(${layer}_tests)
    troupe_use_precompiled(${layer}_tests test_headers)
    target_link_libraries(${layer}_tests PRIVATE troupe_${layer} test_support test_settings)
    gtest_discover_tests(${layer}_tests TEST_PREFIX ${layer}. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endforeach()

# What a user wrote against an earlier release. It sees only the public headers.
add_executable(released_program released/names_0_1.cpp released/program_0_1.cpp)
troupe_configure(released_program)
target_link_libraries(released_program PRIVATE troupe::troupe)
add_test(NAME released.program COMMAND released_program ${PROJECT_SOURCE_DIR}/examples/evilengine)

# One program for each file in fuzz/, with several targets in it. scripts/fuzz runs them.
if(TROUPE_BUILD_FUZZERS)
    add_library(fuzz_support STATIC support/fuzz.cpp)
    troupe_configure(fuzz_support)
    troupe_use_internals(fuzz_support)
    target_include_directories(fuzz_support PUBLIC .)
    target_compile_definitions(fuzz_support PRIVATE TROUPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    target_link_libraries(fuzz_support PUBLIC troupe_core)

    file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/*_fuzz.cpp)
    foreach(source IN LISTS fuzzers)
        cmake_path(GET source STEM program)
        string(REPLACE "_fuzz" "" layer ${program})
        add_executable(${program} ${source})
        troupe_configure(${program})
        troupe_use_internals(${program})
        troupe_use_precompiled(${program} library_headers)
        target_link_libraries(${program} PRIVATE troupe_${layer} fuzz_support)
        target_link_options(${program} PRIVATE -fsanitize=fuzzer)
    endforeach()
    # The DLL's parser runs here too, where the sanitizers can watch it.
    target_sources(sonic_fuzz PRIVATE ${PROJECT_SOURCE_DIR}/apps/sadx/dub_data.cpp)
    target_include_directories(sonic_fuzz PRIVATE ${PROJECT_SOURCE_DIR}/apps)
endif()
