# A program outside troupe that uses its library: an installed one, or with -DTROUPE_GIT=URL one that it fetches.
cmake_minimum_required(VERSION 3.22)
project(widest LANGUAGES CXX)

if(TROUPE_GIT)
    include(FetchContent)
    set(TROUPE_TAG main CACHE STRING "The branch, tag or commit to fetch")
    FetchContent_Declare(troupe GIT_REPOSITORY ${TROUPE_GIT} GIT_TAG ${TROUPE_TAG})
    FetchContent_MakeAvailable(troupe)
else()
    find_package(troupe 0.1 REQUIRED)
endif()

add_executable(widest widest.cpp)
target_link_libraries(widest PRIVATE troupe::troupe)
