# Writes OUTPUT, the source of dub_dll(), with the bytes of the file DLL. If DLL is empty, there are none.
cmake_minimum_required(VERSION 3.22)

set(body "return {};")
if(DLL)
    file(READ ${DLL} hex HEX)
    string(REPEAT "." 64 row)
    string(REGEX REPLACE "(${row})" "\\1\n" hex ${hex})
    string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes ${hex})
    set(body "static const std::uint8_t bytes[] = {\n${bytes}};\nreturn bytes;")
endif()
file(WRITE ${OUTPUT} "#include \"sonic/mod/dub_dll.hpp\"\ntroupe::ByteView troupe::sonic::dub_dll() {\n${body}\n}\n")
