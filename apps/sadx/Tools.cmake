# The DLL's compiler and linker. They run on this machine, whatever the rest of the build is for.
find_program(TROUPE_DLL_CLANG NAMES clang NO_CMAKE_FIND_ROOT_PATH DOC "Compiles the DLL of Sonic Adventure's dubs")
find_program(TROUPE_DLL_LINKER NAMES lld-link NO_CMAKE_FIND_ROOT_PATH DOC "Links the DLL of Sonic Adventure's dubs")
