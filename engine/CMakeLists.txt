find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(trace_libraries REQUIRED IMPORTED_TARGET
                  libarchive libisal liblz4 libutf8proc libzstd nettle re2 sqlite3>=3.38)
find_package(CLI11 REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_library(CSV_LIBRARY csv REQUIRED)

# What every folder, and every user of the engine, compiles with.
add_library(engine_headers INTERFACE)
target_include_directories(engine_headers INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_compile_features(engine_headers INTERFACE cxx_std_20)
target_link_libraries(engine_headers INTERFACE fmt::fmt nlohmann_json::nlohmann_json)
loopscope_precompiled_header(engine_pch LIBRARIES engine_headers)

# The engine is two shared libraries, so that each registry exists once. The trace half reads and
# analyses what was measured. The program half compiles and runs programs, and the plugins link to it.
# The wheel has only the first, inside its one library.
if(SKBUILD)
  add_library(loopscope_traces STATIC)
else()
  add_library(loopscope_traces SHARED)
endif()
target_link_libraries(loopscope_traces PUBLIC engine_headers
                      PRIVATE PkgConfig::trace_libraries ${CSV_LIBRARY} Threads::Threads ${CMAKE_DL_LIBS} rt)
# The command line is no part of the engine that is embedded, and each executable links it.
add_library(loopscope_cli STATIC)
target_link_libraries(loopscope_cli PUBLIC loopscope_traces)

function(engine_folder library folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "USES;LIBRARIES")
  loopscope_layer(engine ${folder} ${arg_USES})
  set_property(GLOBAL APPEND PROPERTY LOOPSCOPE_ENGINE_FOLDERS ${folder})
  loopscope_sources(sources ${folder})
  list(FILTER sources EXCLUDE REGEX "/(main|operator_new|preloaded_timer|schedule_commands)\\.cpp$")
  add_library(engine_${folder} OBJECT ${sources})
  target_link_libraries(engine_${folder} PRIVATE engine_headers ${arg_LIBRARIES})
  # A library may bring compiler flags of its own, which a shared precompiled header lacks.
  if(NOT arg_LIBRARIES)
    target_precompile_headers(engine_${folder} REUSE_FROM engine_pch)
  endif()
  target_link_libraries(${library} PRIVATE engine_${folder})
endfunction()

engine_folder(loopscope_traces platform)
engine_folder(loopscope_traces support USES platform)
engine_folder(loopscope_traces trace USES support)
engine_folder(loopscope_traces formats USES trace)
engine_folder(loopscope_traces analysis USES trace)
engine_folder(loopscope_traces record USES formats)
engine_folder(loopscope_traces attribution USES record analysis)
engine_folder(loopscope_traces query USES formats analysis)
engine_folder(loopscope_traces report USES attribution query)
engine_folder(loopscope_traces native USES record analysis)
engine_folder(loopscope_traces session USES report native)
engine_folder(loopscope_cli cli USES session)

# The probe of peak speed needs its multiplications and additions fused.
# A probe that a debug build slowed would put the roofs below what generated kernels reach.
set_source_files_properties(platform/peak_probe.cpp PROPERTIES COMPILE_OPTIONS "-O2;-ffp-contract=fast;-fno-sanitize=all"
                            SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
target_compile_definitions(engine_support PRIVATE LOOPSCOPE_VERSION="${PROJECT_VERSION}")

file(GLOB catalogues CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/translations/*.ts)
add_custom_command(OUTPUT translations.cpp DEPENDS ${PROJECT_SOURCE_DIR}/translations/embed.py ${catalogues}
                                                   ${PROJECT_SOURCE_DIR}/translations/stored_messages.py
  COMMAND Python3::Interpreter -B ${PROJECT_SOURCE_DIR}/translations/embed.py translations.cpp ${catalogues})
target_sources(loopscope_traces PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/translations.cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/translations.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_subdirectory(python)
if(SKBUILD)
  return()
endif()

find_package(dlpack REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(Protobuf CONFIG QUIET)  # ONNX's package needs it first. Debian's has only CMake's module.
if(NOT Protobuf_FOUND)
  find_package(Protobuf REQUIRED)
endif()
find_package(ONNX REQUIRED)
if(NOT TARGET onnx_proto)
  add_library(onnx_proto ALIAS ONNX::onnx_proto)
endif()
pkg_check_modules(program_libraries REQUIRED IMPORTED_TARGET libarchive nettle re2)
# LLVM exports a copy of isl too. This one is loaded first, with the engine, so its symbols are the
# ones that are found. Debian's static isl cannot be linked into a shared library.
pkg_check_modules(isl REQUIRED IMPORTED_TARGET isl)
target_link_libraries(engine_headers INTERFACE dlpack::dlpack)
add_library(loopscope_engine SHARED)
target_link_libraries(loopscope_engine PUBLIC loopscope_traces PRIVATE Threads::Threads PkgConfig::program_libraries PkgConfig::isl)

engine_folder(loopscope_engine object USES support)
engine_folder(loopscope_engine runtime USES object LIBRARIES OpenMP::OpenMP_CXX)
engine_folder(loopscope_engine ir USES runtime)
engine_folder(loopscope_engine arith USES ir)
engine_folder(loopscope_engine builder USES arith)
engine_folder(loopscope_engine ops USES builder)
engine_folder(loopscope_engine frontend USES ops LIBRARIES onnx_proto protobuf::libprotobuf)
engine_folder(loopscope_engine passes USES builder)
engine_folder(loopscope_engine schedule USES passes frontend)
engine_folder(loopscope_engine backend USES passes)
engine_folder(loopscope_engine vm USES backend)
engine_folder(loopscope_engine diagnose USES schedule backend native attribution)
engine_folder(loopscope_engine profiler USES vm diagnose)
engine_folder(loopscope_engine tune USES profiler)
engine_folder(loopscope_engine worker USES tune cli)

# A large program is millions of small objects, and opens a quarter sooner with this allocator.
# The sanitizers bring their own.
add_library(allocator INTERFACE)
if(NOT CMAKE_CXX_FLAGS MATCHES "sanitize")
  find_library(MIMALLOC_LIBRARY mimalloc REQUIRED)
  find_file(MIMALLOC_HEADER mimalloc.h REQUIRED)
  # Debian 13's version 3.0.1 forgets that a full page holds aligned blocks, such as tensors. After
  # one of them is freed, it hands out memory that is still in use.
  file(STRINGS ${MIMALLOC_HEADER} is_faulty REGEX "define MI_MALLOC_VERSION 30[0-9] ")
  if(is_faulty)
    message(STATUS "mimalloc 3.0 corrupts memory, so the C library's allocator is used")
  else()
    target_link_libraries(allocator INTERFACE ${MIMALLOC_LIBRARY})
    target_sources(allocator INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/cli/operator_new.cpp)
  endif()
endif()

# `loopscope` links only the trace half. It finds its helpers, and the bundled files, beside that.
add_executable(loopscope cli/main.cpp)
target_link_libraries(loopscope PRIVATE loopscope_cli allocator)
add_executable(loopscope-worker worker/main.cpp worker/schedule_commands.cpp)
target_link_libraries(loopscope-worker PRIVATE loopscope_cli loopscope_engine allocator)
set_target_properties(loopscope-worker PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
file(MAKE_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/resources ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/resources SYMBOLIC)

# A recorded program loads this where perf events are denied. It must not bring a C++ library or a
# sanitizer of its own into that program.
# Recording reads the registers and the code of x86-64 only.
string(COMPARE EQUAL ${CMAKE_SYSTEM_PROCESSOR} x86_64 can_record)
add_custom_target(backends)
if(can_record)
  add_library(loopscope_timer MODULE platform/preloaded_timer.cpp)
  target_include_directories(loopscope_timer PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_options(loopscope_timer PRIVATE -fno-exceptions -fno-sanitize=all)
  target_link_options(loopscope_timer PRIVATE -fno-sanitize=all LINKER:--as-needed LINKER:-z,now)
  target_link_libraries(loopscope_timer PRIVATE Threads::Threads ${CMAKE_DL_LIBS} rt)
  add_dependencies(backends loopscope_timer)
endif()

loopscope_layer(engine plugins vm native ops)

function(engine_plugin id)
  loopscope_sources(sources plugins/${id})
  add_library(backend_${id} MODULE ${sources})
  target_link_libraries(backend_${id} PRIVATE loopscope_engine ${ARGN})
  set_target_properties(backend_${id} PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/backends)
  add_dependencies(backends backend_${id})
endfunction()

# Each plugin is left out if its library is not found.
find_package(LLVM 22.1 CONFIG QUIET)
if(LLVM_FOUND)
  engine_plugin(llvm LLVM)
  target_include_directories(backend_llvm SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
endif()

pkg_check_modules(elfutils QUIET IMPORTED_TARGET libdw libelf)
if(can_record AND LLVM_FOUND AND elfutils_FOUND)
  loopscope_sources(binaries_sources plugins/binaries)
  add_library(loopscope_binaries MODULE ${binaries_sources})
  target_link_libraries(loopscope_binaries PRIVATE loopscope_traces LLVM PkgConfig::elfutils)
  target_include_directories(loopscope_binaries SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
  set_source_files_properties(plugins/binaries/unwinder.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  add_dependencies(backends loopscope_binaries)
else()
  message(STATUS "Recording and perf.data are left out, because they need x86-64, LLVM and libdw")
endif()

# oneDNN's own package is a fatal error without OpenCL's development files.
find_library(DNNL_LIBRARY dnnl)
if(DNNL_LIBRARY)
  engine_plugin(onednn ${DNNL_LIBRARY})
  cmake_path(SET dnnl_headers NORMALIZE ${DNNL_LIBRARY}/../../include)
  target_include_directories(backend_onednn SYSTEM PRIVATE ${dnnl_headers})
endif()

# Where ./dev unpacks Debian 13's packages. They must come first: Debian 12's cpuinfo has a broken
# package, and would silently put ruy on a slower path.
list(PREPEND CMAKE_PREFIX_PATH ${PROJECT_SOURCE_DIR}/build/ruy/usr)
find_package(ruy CONFIG QUIET)
if(ruy_FOUND)
  get_target_property(cpuinfo cpuinfo::cpuinfo LOCATION)
  set_property(GLOBAL PROPERTY LOOPSCOPE_CPUINFO ${cpuinfo})
  engine_plugin(ruy ruy::ruy)
  target_compile_options(backend_ruy PRIVATE $<$<CONFIG:Release>:-O3>)  # Vectorises the epilogues.
endif()

# Only the header is needed, since the plugin loads the user's own library. ./dev unpacks Debian 13's.
find_path(ONNXRUNTIME_HEADERS onnxruntime_c_api.h PATH_SUFFIXES onnxruntime
          HINTS ${PROJECT_SOURCE_DIR}/build/onnxruntime/usr/include)
if(ONNXRUNTIME_HEADERS)
  engine_plugin(onnxruntime ${CMAKE_DL_LIBS})
  target_include_directories(backend_onnxruntime SYSTEM PRIVATE ${ONNXRUNTIME_HEADERS})
endif()

find_package(CUDAToolkit QUIET)
if(TARGET CUDA::nvrtc)
  # By its path, since the target would link the driver too, without which nothing would load.
  engine_plugin(cuda ${CUDA_nvrtc_LIBRARY} ${CMAKE_DL_LIBS} Threads::Threads)
  target_include_directories(backend_cuda SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
endif()

# All that a user needs.
add_custom_target(product)
add_dependencies(product loopscope loopscope-worker backends)

foreach(id llvm onednn onnxruntime ruy cuda)
  if(NOT TARGET backend_${id})
    message(STATUS "The backend ${id} is left out, because its library was not found")
  endif()
endforeach()
