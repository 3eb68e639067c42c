find_package(benchmark REQUIRED)
find_package(ZLIB REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(troupe_bench ${sources})
troupe_configure(troupe_bench)
troupe_use_internals(troupe_bench)
target_link_libraries(troupe_bench PRIVATE troupe::troupe test_support benchmark::benchmark ZLIB::ZLIB)
set_target_properties(troupe_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
