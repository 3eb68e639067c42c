# Fails if one of SOURCES includes a layer that is not in ALLOWED.
cmake_minimum_required(VERSION 3.22)

foreach(source IN LISTS SOURCES)
    file(STRINGS ${source} includes REGEX "^#include \"")
    foreach(include IN LISTS includes)
        string(REGEX REPLACE "^#include \"(troupe/)?([^/]*)/.*" "\\2" layer "${include}")
        if(NOT layer IN_LIST ALLOWED)
            message(SEND_ERROR "${source}: ${include} points the wrong way; this layer may use only ${ALLOWED}")
        endif()
    endforeach()
endforeach()
