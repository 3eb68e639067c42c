add_executable(troupe_wasm bridge.cpp)
troupe_configure(troupe_wasm)
troupe_use_internals(troupe_wasm)
target_link_libraries(troupe_wasm PRIVATE troupe::troupe)
target_link_options(
    troupe_wasm PRIVATE --no-entry -sMODULARIZE -sEXPORT_ES6 -sUSE_ES6_IMPORT_META=0 -sENVIRONMENT=worker
    -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0 -sALLOW_MEMORY_GROWTH -sEXPORTED_FUNCTIONS=_malloc,_free)
set_target_properties(troupe_wasm PROPERTIES OUTPUT_NAME troupe RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
