find_package(CLI11 2.1 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(troupe ${sources})
troupe_configure(troupe)
troupe_use_internals(troupe)
target_link_libraries(troupe PRIVATE troupe::troupe CLI11::CLI11)
set_target_properties(troupe PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
