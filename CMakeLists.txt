cmake_minimum_required(VERSION 3.25)
# C is enabled because LLVM's package runs C feature checks.
project(Loopscope VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Profiler and IR explorer for tensor programs")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_LINK_DEPENDS_NO_SHARED ON)
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)
# Qt 6.4's moc cannot parse libstdc++'s <concepts> in every order of includes, and needs none of it.
set(CMAKE_AUTOMOC_MOC_OPTIONS -D_GLIBCXX_CONCEPTS)
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)
add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers
                    -fno-semantic-interposition)

# On AArch64, `char` would be unsigned, and `a * b + c` would be rounded once where x86-64 rounds twice.
if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  add_compile_options(-fsigned-char -ffp-contract=off)
endif()
# Since GCC 13 this warns of an empty variant or optional that is moved, which must not stop a build.
if(CMAKE_COMPILE_WARNING_AS_ERROR AND CMAKE_CXX_COMPILER_ID STREQUAL GNU
   AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
  add_compile_options(-Wno-maybe-uninitialized)
endif()

# Each folder is one translation unit, so that its heavy headers are compiled and linted once.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

# Clang leaves a sanitizer's functions to the program, so its libraries have undefined ones.
add_link_options($<$<CXX_COMPILER_ID:GNU>:LINKER:--no-undefined>)

find_program(CCACHE ccache)
if(CCACHE)
  # Without this sloppiness ccache refuses every file that uses a precompiled header.
  set(CMAKE_CXX_COMPILER_LAUNCHER
      ${CMAKE_COMMAND} -E env CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE})
endif()

find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

# Sets `variable` to every source and header below `folder`.
function(loopscope_sources variable folder)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
  set(${variable} ${files} PARENT_SCOPE)
endfunction()

# Makes a target that holds only a precompiled header, for others to take with REUSE_FROM.
function(loopscope_precompiled_header target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;LIBRARIES")
  file(CONFIGURE OUTPUT ${target}.cpp CONTENT "")
  add_library(${target} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp)
  target_link_libraries(${target} PRIVATE ${arg_LIBRARIES})
  target_precompile_headers(${target} PRIVATE
    <algorithm> <atomic> <chrono> <filesystem> <functional> <map> <memory> <mutex> <optional>
    <set> <span> <string> <unordered_map> <unordered_set> <variant> <vector> <fmt/format.h>
    ${arg_HEADERS})
endfunction()

# Records that `tree`/`folder` may include only from the folders named after it, and from what
# those may. The `layers` test holds every file to this.
function(loopscope_layer tree folder)
  set(allowed ${folder})
  foreach(used IN LISTS ARGN)
    get_property(inherited GLOBAL PROPERTY LAYER_${used})
    list(APPEND allowed ${inherited})
  endforeach()
  list(REMOVE_DUPLICATES allowed)
  set_property(GLOBAL PROPERTY LAYER_${folder} ${allowed})
  list(JOIN allowed "|" pattern)
  set_property(GLOBAL APPEND PROPERTY LOOPSCOPE_LAYERS "${tree}/${folder}=${pattern}")
endfunction()

add_subdirectory(engine)
if(SKBUILD)  # pip is building the wheel.
  return()
endif()

option(LOOPSCOPE_WINDOW "Build the window, which needs Qt Widgets and QCustomPlot" ON)
if(LOOPSCOPE_WINDOW)
  add_subdirectory(gui)
endif()
add_subdirectory(resources/packaging)

option(BUILD_TESTING "Build the tests, benchmarks and fuzzers" ON)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
